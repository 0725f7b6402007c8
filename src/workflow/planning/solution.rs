//! One solution that a command wants judged, and what the command demands of it.

use super::authorship::authorship;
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
pub struct SolutionToJudge<'a> {
    pub problem: &'a Problem,
    /// A student who handed in nothing that can be used still gets a result.
    pub solution: Result<Source, NoHandIn>,
    pub student: Option<String>,
    pub selection: Selection,
    pub gate: Gate<'a>,
    pub if_unbuildable: UnbuildablePolicy,
}

/// A solution whose time limit is settled.
#[derive(Clone)]
pub struct PlannedSolution<'a> {
    pub to_judge: SolutionToJudge<'a>,
    pub time_limit: TimeLimit,
}

#[derive(Clone)]
pub enum TimeLimit {
    /// The problem or a flag states it.
    Stated,
    Derived {
        time: Duration,
        /// The outcomes of this solution's trial that are still valid under the derived limit.
        reusable: Vec<Option<Outcome>>,
    },
    /// None could be derived, so the solution cannot be judged.
    Unknown(NotJudged),
}

impl<'a> SolutionToJudge<'a> {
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

    /// True if this is the problem's reference, and the problem has no other candidate for one.
    fn is_only_reference(&self) -> bool {
        match (self.problem.references.candidates(), self.source()) {
            ([only], Some(source)) => only.source.path == source.path,
            _ => false,
        }
    }

    /// The command that judges this solution again.
    pub fn rerun(&self, context: Context<'_>) -> Option<String> {
        let path = self.source()?.path_for_rerun()?;
        let command = RunCommand {
            problem: context.problem_argument(self.problem),
            solution: (!self.is_only_reference()).then_some(path),
            flags: context.rerun_flags,
        };
        Some(command.to_string())
    }
}

impl PlannedSolution<'_> {
    pub fn limits(&self) -> Limits {
        let stated = self.to_judge.problem.limits.solution;
        match self.time_limit {
            TimeLimit::Derived { time, .. } => stated.with_time(time),
            TimeLimit::Stated | TimeLimit::Unknown(_) => stated,
        }
    }

    /// `None` if there is no solution, or no time limit to run it under.
    pub fn source_to_run(&self) -> Option<&Source> {
        match self.time_limit {
            TimeLimit::Unknown(_) => None,
            _ => self.to_judge.source(),
        }
    }

    pub fn task(&self) -> Task<'_> {
        Task {
            problem: self.to_judge.problem,
            solution: match (&self.time_limit, &self.to_judge.solution) {
                (TimeLimit::Unknown(why), _) => TaskSolution::NotJudged(why.clone()),
                (_, Err(why)) => TaskSolution::NotJudged(NotJudged::NoHandIn(why.clone())),
                (_, Ok(source)) => TaskSolution::Source(source),
            },
            selection: &self.to_judge.selection,
            limits: self.limits(),
            is_failure_expected: matches!(self.to_judge.gate, Gate::Expect(of) if of.allows_failure()),
            reusable: match &self.time_limit {
                TimeLimit::Derived { reusable, .. } => reusable,
                TimeLimit::Stated | TimeLimit::Unknown(_) => &[],
            },
        }
    }

    pub fn score<'s>(&'s self, judgement: &'s Judgement) -> SolutionScore<'s> {
        let to_judge = &self.to_judge;
        let suite = &to_judge.problem.suite;
        SolutionScore::new(
            suite,
            &to_judge.selection,
            judgement,
            to_judge.if_unbuildable,
        )
    }

    /// Scores the judgement, holds it against the gate, and puts both into words.
    pub fn result(&self, context: Context<'_>, judgement: &Judgement) -> SolutionResult {
        let score = self.score(judgement);
        let gate = self.to_judge.gate.check(&score);
        let mut result = SolutionResult::new(self.heading(context), &score, &gate);
        if let Some(source) = self.source_to_run()
            && (result.failures().next().is_some() || !result.compiler_message.is_empty())
        {
            let authorship = authorship(&context.engine.builder, self.to_judge.problem, source);
            result.add_texts_for_student(&score, &authorship);
        }
        result
    }

    pub fn heading(&self, context: Context<'_>) -> ResultHeading<'_> {
        let to_judge = &self.to_judge;
        ResultHeading {
            problem: &to_judge.problem.name,
            solution: to_judge.source().map_or("", |source| &source.name),
            student: to_judge.student.as_deref(),
            path: self.source_to_run().map(Source::shown_path),
            is_reference: to_judge.is_only_reference(),
            expectation_label: match to_judge.gate {
                Gate::Expect(expectation) => Some(&expectation.label),
                Gate::FullMarks | Gate::Percent(_) => None,
            },
            limits: self.limits(),
            time_bounds: None,
            rerun: to_judge.rerun(context),
        }
    }
}

impl<'a> From<SolutionToJudge<'a>> for PlannedSolution<'a> {
    /// With the time limit that the problem states.
    fn from(to_judge: SolutionToJudge<'a>) -> Self {
        Self {
            to_judge,
            time_limit: TimeLimit::Stated,
        }
    }
}
