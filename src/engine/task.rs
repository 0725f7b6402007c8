//! A *task*: one solution that is to be judged on the cases of one problem.

use crate::model::{Limits, NotJudged, Outcome, Problem, Selection, Source};

#[derive(Clone)]
pub struct Task<'a> {
    pub problem: &'a Problem,
    pub solution: TaskSolution<'a>,
    pub selection: &'a Selection,
    pub limits: Limits,
    /// True if the solution is meant to fail, so that a failure needs no run to explain it.
    pub is_failure_expected: bool,
    /// Outcomes that still hold from an earlier run, by case. Those cases are not run again. It
    /// may be shorter than the suite.
    pub reusable: &'a [Option<Outcome>],
}

#[derive(Clone)]
pub enum TaskSolution<'a> {
    Source(&'a Source),
    /// There is nothing to run. The task only keeps its place among the others.
    NotJudged(NotJudged),
}

/// What the first failure does to the rest of the tasks.
#[derive(Clone, Copy, PartialEq)]
pub enum OnFailure {
    Continue,
    /// Nothing that comes later in the order counts, even if it has already run.
    Stop,
}
