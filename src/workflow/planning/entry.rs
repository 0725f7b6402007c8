//! One solution that a command wants judged, and what the command demands of it.

use crate::engine::{Task, TaskSolution};
use crate::model::{
    Gate, Judgement, Limits, NoHandIn, NotJudged, Outcome, Problem, Selection, SolutionScore,
    Source, UnbuildablePolicy,
};
use crate::report::ResultHeading;
use crate::report::document::SolutionResult;
use crate::report::rerun::RunCommand;
use crate::workflow::Context;
use std::time::Duration;

#[derive(Clone)]
pub struct Entry<'a> {
    pub problem: &'a Problem,
    /// A student who handed in nothing that can be used still gets an entry.
    pub solution: Result<Source, NoHandIn>,
    pub student: Option<String>,
    pub selection: Selection,
    pub gate: Gate<'a>,
    pub if_unbuildable: UnbuildablePolicy,
}

/// An entry whose time limit is settled.
#[derive(Clone)]
pub struct PlannedEntry<'a> {
    pub entry: Entry<'a>,
    pub time_limit: TimeLimit,
}

#[derive(Clone)]
pub enum TimeLimit {
    /// The problem or a flag states it.
    Stated,
    Derived {
        time: Duration,
        /// This solution's outcomes from when the limit was derived, where they hold under it.
        reusable: Vec<Option<Outcome>>,
    },
    /// None could be derived, so the solution cannot be judged.
    Unknown(NotJudged),
}

impl<'a> Entry<'a> {
    /// The solution must earn full marks on all cases.
    pub fn new(problem: &'a Problem, source: Source) -> Self {
        Self {
            problem,
            solution: Ok(source),
            student: None,
            selection: Selection::All,
            gate: Gate::FullMarks,
            if_unbuildable: UnbuildablePolicy::JudgeError,
        }
    }

    pub fn source(&self) -> Option<&Source> {
        self.solution.iter().next()
    }

    /// True if `judge run` judges this solution without being told to.
    fn is_only_reference(&self) -> bool {
        match (self.problem.references.candidates(), self.source()) {
            ([only], Some(source)) => only.source.path == source.path,
            _ => false,
        }
    }

    /// The command that judges this solution again.
    pub fn rerun(&self, context: Context<'_>) -> Option<String> {
        let path = self.source()?.path.as_path();
        let command = RunCommand {
            problem: context.problem_argument(self.problem),
            solution: (!self.is_only_reference()).then_some(path),
            flags: context.rerun_flags,
        };
        Some(command.to_string())
    }
}

impl PlannedEntry<'_> {
    pub fn limits(&self) -> Limits {
        let stated = self.entry.problem.limits.solution;
        match self.time_limit {
            TimeLimit::Derived { time, .. } => stated.with_time(time),
            TimeLimit::Stated | TimeLimit::Unknown(_) => stated,
        }
    }

    /// `None` if there is no solution, or no time limit to run it under.
    pub fn source_to_run(&self) -> Option<&Source> {
        match self.time_limit {
            TimeLimit::Unknown(_) => None,
            _ => self.entry.source(),
        }
    }

    pub fn task(&self) -> Task<'_> {
        Task {
            problem: self.entry.problem,
            solution: match (&self.time_limit, &self.entry.solution) {
                (TimeLimit::Unknown(why), _) => TaskSolution::NotJudged(why.clone()),
                (_, Err(why)) => TaskSolution::NotJudged(NotJudged::NoHandIn(why.clone())),
                (_, Ok(source)) => TaskSolution::Source(source),
            },
            selection: &self.entry.selection,
            limits: self.limits(),
            reusable: match &self.time_limit {
                TimeLimit::Derived { reusable, .. } => reusable,
                TimeLimit::Stated | TimeLimit::Unknown(_) => &[],
            },
        }
    }

    pub fn score<'s>(&'s self, judgement: &'s Judgement) -> SolutionScore<'s> {
        let entry = &self.entry;
        let suite = &entry.problem.suite;
        SolutionScore::new(suite, &entry.selection, judgement, entry.if_unbuildable)
    }

    /// Scores the judgement, holds it against the gate, and puts both into words.
    pub fn result(&self, context: Context<'_>, judgement: &Judgement) -> SolutionResult {
        let score = self.score(judgement);
        let gate = self.entry.gate.check(&score);
        SolutionResult::new(self.heading(context), &score, &gate)
    }

    pub fn heading(&self, context: Context<'_>) -> ResultHeading<'_> {
        let entry = &self.entry;
        ResultHeading {
            problem: &entry.problem.name,
            solution: entry.source().map_or("", |source| &source.name),
            student: entry.student.as_deref(),
            path: self.source_to_run().map(|source| source.path.as_path()),
            is_reference: entry.is_only_reference(),
            expectation_label: match entry.gate {
                Gate::Expect(expectation) => Some(&expectation.label),
                Gate::FullMarks | Gate::Percent(_) => None,
            },
            limits: self.limits(),
            time_bounds: None,
            rerun: entry.rerun(context),
        }
    }
}

impl<'a> From<Entry<'a>> for PlannedEntry<'a> {
    /// With the time limit that the problem states.
    fn from(entry: Entry<'a>) -> Self {
        Self {
            entry,
            time_limit: TimeLimit::Stated,
        }
    }
}
