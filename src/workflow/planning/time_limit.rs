//! Derives a time limit for a problem that states none.
//!
//! Each submission that must be fast gets a *trial* under a generous limit. The problem's limit is
//! then the slowest of those runs, times the problem's margin.

use super::solution::{PlannedSolution, SolutionToJudge, TimeLimit};
use crate::engine::{OnFailure, Task, TaskSolution};
use crate::model::{
    BuildFacts, BuildStatus, CaseScore, Judgement, NotJudged, Notice, Outcome, Problem, Selection,
    SolutionScore, Submission, Unbuildable, UnbuildablePolicy, Verdict,
};
use crate::report::document::Finding;
use crate::workflow::Context;
use std::collections::HashMap;
use std::time::Duration;

const TRIAL_LIMIT: Duration = Duration::from_secs(60);

struct Trial<'a> {
    problem: &'a Problem,
    submission: &'a Submission,
    /// The cases on which the submission must be fast.
    selection: Selection,
}

/// A trial that has been judged.
struct TrialResult<'a> {
    trial: Trial<'a>,
    judgement: Judgement,
}

pub fn settle_time_limits<'a>(
    context: Context<'a>,
    solutions: Vec<SolutionToJudge<'a>>,
    findings: &mut Vec<Finding>,
) -> Vec<PlannedSolution<'a>> {
    let mut problems = Vec::new();
    for problem in &context.loaded.problems {
        let is_wanted = |to_judge: &SolutionToJudge<'_>| to_judge.problem.name == problem.name;
        if problem.time_rules.derived && solutions.iter().any(is_wanted) {
            problems.push(problem);
        }
    }
    let results = run_trials(context, &problems);
    if context.engine.is_cancelled() {
        // Nothing more will be run, so the limits do not matter.
        return solutions.into_iter().map(PlannedSolution::from).collect();
    }

    let mut limits = HashMap::new();
    for problem in problems {
        let limit = derive(problem, &results);
        if let Ok(time) = limit {
            findings.push(Finding::about(
                &problem.name,
                &Notice::DerivedTimeLimit(time),
            ));
        }
        limits.insert(&problem.name, limit);
    }

    let mut planned = Vec::new();
    for to_judge in solutions {
        let time_limit = match limits.get(&to_judge.problem.name) {
            None => TimeLimit::Stated,
            Some(Err(why)) => TimeLimit::Unknown(why.clone()),
            Some(&Ok(time)) => TimeLimit::Derived {
                time,
                reusable: reusable_outcomes(&to_judge, time, &results),
            },
        };
        planned.push(PlannedSolution {
            to_judge,
            time_limit,
        });
    }
    planned
}

fn run_trials<'a>(context: Context<'_>, problems: &[&'a Problem]) -> Vec<TrialResult<'a>> {
    let mut trials = Vec::new();
    for &problem in problems {
        for submission in &problem.submissions {
            let must_be_fast = |case| submission.expectation.must_be_fast_on(case);
            let selected: Vec<_> = (0..problem.suite.cases.len()).map(must_be_fast).collect();
            if selected.contains(&true) {
                trials.push(Trial {
                    problem,
                    submission,
                    selection: Selection::Only(selected),
                });
            }
        }
    }
    let tasks: Vec<_> = trials.iter().map(Trial::task).collect();
    let engine = context.engine;
    let judgements = engine.judge(&tasks, OnFailure::Continue, |_, judgement| judgement);
    let judged = trials.into_iter().zip(judgements);
    judged
        .map(|(trial, judgement)| TrialResult { trial, judgement })
        .collect()
}

impl Trial<'_> {
    fn task(&self) -> Task<'_> {
        Task {
            problem: self.problem,
            solution: TaskSolution::Source(&self.submission.source),
            selection: &self.selection,
            limits: self.problem.limits.solution.with_time(TRIAL_LIMIT),
            is_failure_expected: self.submission.expectation.allows_failure(),
            reusable: &[],
        }
    }
}

fn derive(problem: &Problem, results: &[TrialResult<'_>]) -> Result<Duration, NotJudged> {
    let mut times = Vec::new();
    let mut first_obstacle = None;
    for TrialResult { trial, judgement } in results {
        if trial.problem.name != problem.name {
            continue;
        }
        match &judgement.build {
            BuildStatus::Built(BuildFacts { time_factor, .. }) => {
                let policy = UnbuildablePolicy::SkipUnavailableLanguage;
                let score = SolutionScore::new(&problem.suite, &trial.selection, judgement, policy);
                let finished = |case: &CaseScore<'_>| case.verdict != Verdict::Tle;
                times.extend(slowest_seconds(&score, *time_factor, finished));
            }
            // A compiler's message is too long to quote within the reason.
            BuildStatus::NotJudged(NotJudged::Unbuildable(Unbuildable::DoesNotCompile(_))) => {}
            BuildStatus::NotJudged(why) => first_obstacle = first_obstacle.or(Some(why)),
            BuildStatus::NotReached => {}
        }
    }
    match times.into_iter().reduce(f64::max) {
        Some(slowest) => Ok(Duration::from_secs_f64(
            problem.time_rules.limit_for(slowest),
        )),
        None => Err(NotJudged::NoTimeLimit {
            cause: first_obstacle.cloned().map(Box::new),
        }),
    }
}

/// The most CPU time among the judged cases that `counts` picks. It is divided by the language's
/// `time_factor`, so that it can be held against the problem's own limit.
pub fn slowest_seconds(
    score: &SolutionScore<'_>,
    time_factor: f64,
    counts: impl Fn(&CaseScore<'_>) -> bool,
) -> Option<f64> {
    let counted = score.cases.iter().filter(|case| counts(case));
    let outcomes = counted.filter_map(|case| case.outcome);
    let slowest = outcomes.map(|outcome| outcome.usage.cpu).max()?;
    Some(slowest.as_secs_f64() / time_factor)
}

/// The outcomes of this solution's trial that would be the same under the limit of `time`.
fn reusable_outcomes(
    to_judge: &SolutionToJudge<'_>,
    time: Duration,
    results: &[TrialResult<'_>],
) -> Vec<Option<Outcome>> {
    let is_own_trial = |result: &&TrialResult<'_>| {
        result.trial.problem.name == to_judge.problem.name
            && to_judge
                .source()
                .is_some_and(|source| source.path == result.trial.submission.source.path)
    };
    let Some(result) = results.iter().find(is_own_trial) else {
        return Vec::new();
    };
    let limits = to_judge.problem.limits.solution.with_time(time);
    let still_holds = |outcome: &Outcome| outcome.holds_under(&limits);
    let outcomes = result.judgement.outcomes.iter().cloned();
    outcomes
        .map(|outcome| outcome.filter(still_holds))
        .collect()
}
