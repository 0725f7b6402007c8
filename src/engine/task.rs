//! One solution to be judged on one problem, and the raw result.

use super::Run;
use crate::build::{CompileError, Unbuildable};
use crate::model::{CaseState, Expectation, Limits, Problem, Source, Verdict};

#[derive(Clone)]
pub struct Task<'p> {
    pub problem: &'p Problem,
    pub source: Source,
    pub student: Option<String>,
    /// When set, there is nothing to build, for this reason.
    pub absent: Option<(Verdict, String)>,
    pub limits: Limits,
    /// By case; `None` selects them all.
    pub selected: Option<Vec<bool>>,
    pub gate: Gate<'p>,
    pub lenience: UnbuildablePolicy,
    /// The command that judges this solution again.
    pub rerun: String,
    /// Runs that need not be repeated, by case.
    pub known: Vec<Option<Run>>,
}

#[derive(Clone, Copy)]
pub enum Gate<'p> {
    FullMarks,
    Percent(f64),
    Expect(&'p Expectation),
}

/// What to make of a solution that cannot be given to a compiler.
#[derive(Clone, Copy, PartialEq)]
pub enum UnbuildablePolicy {
    /// The job cannot be done.
    Strict,
    /// Packages hold submissions in every language; those that this machine lacks are passed over.
    Package,
    /// The student's own mistake is the student's result.
    Class,
}

#[derive(Clone, Debug, Default)]
pub enum BuildStatus {
    #[default]
    Unbuilt,
    /// With the factor by which its language multiplies the time limit.
    Built(f64),
    CompileError(CompileError),
    NotJudged(Verdict, String),
}

#[derive(Clone, Debug, Default)]
pub struct Judgement {
    pub standing: BuildStatus,
    /// By case. Of cases that are the same as an earlier one, only that one has a run.
    pub runs: Vec<Option<Run>>,
}

impl<'p> Task<'p> {
    pub fn new(problem: &'p Problem, source: Source, rerun: String) -> Self {
        Self {
            problem,
            source,
            student: None,
            absent: None,
            limits: problem.limits.solution,
            selected: None,
            gate: Gate::FullMarks,
            lenience: UnbuildablePolicy::Strict,
            rerun,
            known: Vec::new(),
        }
    }

    pub fn selects(&self, case: usize) -> bool {
        self.selected.as_ref().is_none_or(|selected| selected[case])
    }

    /// The case whose run stands for this one.
    pub fn runner(&self, case: usize) -> usize {
        self.problem.suite.cases[case].same_as.unwrap_or(case)
    }

    pub fn marks(&self, runs: &[Option<Run>]) -> Vec<CaseState> {
        let mark = |case| match runs.get(self.runner(case)) {
            _ if !self.selects(case) => CaseState::Unselected,
            Some(Some(run)) => CaseState::Judged(run.verdict, run.award),
            _ => CaseState::Pending,
        };
        (0..self.problem.suite.cases.len()).map(mark).collect()
    }
}

impl UnbuildablePolicy {
    pub fn standing(self, why: Unbuildable) -> BuildStatus {
        let verdict = match (self, &why) {
            (Self::Package, Unbuildable::UnknownLanguage(_) | Unbuildable::NotInstalled(_)) => {
                Verdict::Skip
            }
            (Self::Package, Unbuildable::Refused(_)) => Verdict::Ce,
            (Self::Class, Unbuildable::UnknownLanguage(_) | Unbuildable::Refused(_)) => {
                Verdict::Skip
            }
            _ => Verdict::Je,
        };
        BuildStatus::NotJudged(verdict, why.to_string())
    }
}

impl Gate<'_> {
    pub fn needs_messages(self) -> bool {
        matches!(self, Self::Expect(expectation) if expectation.needs_messages())
    }
}
