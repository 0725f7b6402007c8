//! Time limits: deriving one from the submissions, and measuring their margins around one.

use crate::build::Role;
use crate::engine::{
    BuildStatus, Checkers, GRACE, Gate, Judgement, Run, Task, UnbuildablePolicy, Worker,
};
use crate::model::{Finding, Limits, Problem, Rule, Severity, SolutionResult, TimeBounds, Verdict};
use crate::text::{duration, millis};
use crate::workflow::Context;
use anyhow::Result;
use std::time::Duration;

/// What the submissions get while there is no limit yet.
const TRIAL_LIMIT: Duration = Duration::from_secs(60);

/// Gives the tasks of each problem that states no time limit the one that its format derives.
pub fn derive(context: Context<'_>, tasks: &mut [Task<'_>]) -> Vec<Finding> {
    let wanted = |problem: &&Problem| {
        problem.time_rules.derived && tasks.iter().any(|task| task.problem.name == problem.name)
    };
    let problems: Vec<_> = context.loaded.problems.iter().filter(wanted).collect();
    let trials: Vec<_> = problems
        .iter()
        .flat_map(|problem| trials(context, problem))
        .collect();
    let judgements = context
        .engine
        .judge(&trials, false, |_, judgement| judgement);
    let mut findings = Vec::new();
    for problem in problems
        .into_iter()
        .filter(|_| !context.engine.is_cancelled())
    {
        let tried = || {
            trials
                .iter()
                .zip(&judgements)
                .filter(|(trial, _)| trial.problem.name == problem.name)
        };
        let own = tasks
            .iter_mut()
            .filter(|task| task.problem.name == problem.name);
        let times = tried().filter_map(|(trial, judgement)| {
            slowest(
                trial,
                judgement,
                |_| true,
                |run| run.verdict != Verdict::Tle,
            )
        });
        let Some(slowest) = times.reduce(f64::max) else {
            let fault = tried().find_map(|(_, judgement)| match &judgement.standing {
                BuildStatus::NotJudged(_, why) => Some(format!(" ({why})")),
                _ => None,
            });
            let why = format!(
                "the package states no time limit, and no accepted submission runs here to derive one{}; pass --time-limit",
                fault.unwrap_or_default()
            );
            own.for_each(|task| task.absent = Some((Verdict::Je, why.clone())));
            continue;
        };
        let time = Duration::from_secs_f64(problem.time_rules.limit_for(slowest));
        findings.push(Severity::Note.of(
            &problem.name,
            format!(
                "time limit {}, derived from the times of its submissions",
                duration(time)
            ),
        ));
        for task in own {
            task.limits.time = time;
            if let Some((_, judgement)) =
                tried().find(|(trial, _)| trial.source.path == task.source.path)
            {
                let still_holds = |run: &Run| {
                    run.cpu <= time && run.wall <= task.limits.wall() && run.verdict != Verdict::Tle
                };
                task.known = judgement
                    .runs
                    .iter()
                    .map(|run| run.clone().filter(still_holds))
                    .collect();
            }
        }
    }
    findings
}

fn trials<'a>(context: Context<'a>, problem: &'a Problem) -> impl Iterator<Item = Task<'a>> {
    problem.submissions.iter().filter_map(move |submission| {
        let rules = &submission.expectation.rules;
        let selected: Vec<_> = (0..problem.suite.cases.len())
            .map(|case| {
                rules
                    .iter()
                    .any(|rule| rule.bounds_time_below && rule.covers(case))
            })
            .collect();
        selected.contains(&true).then(|| Task {
            limits: Limits {
                time: TRIAL_LIMIT,
                ..problem.limits.solution
            },
            selected: Some(selected),
            gate: Gate::Expect(&submission.expectation),
            lenience: UnbuildablePolicy::Package,
            ..context.task(problem, submission.source.clone())
        })
    })
}

/// In seconds, as the time limit counts them for its language.
fn slowest(
    task: &Task<'_>,
    judgement: &Judgement,
    covers: impl Fn(usize) -> bool,
    counts: impl Fn(&Run) -> bool,
) -> Option<f64> {
    let BuildStatus::Built(factor) = judgement.standing else {
        return None;
    };
    let runs = counted_runs(task, judgement)
        .into_iter()
        .filter(|(case, run)| covers(*case) && counts(run));
    Some(runs.map(|(_, run)| run.cpu).max()?.as_secs_f64() / factor)
}

/// Without those that ran only because a rejection before them was not yet known.
fn counted_runs<'j>(task: &Task<'_>, judgement: &'j Judgement) -> Vec<(usize, &'j Run)> {
    let scored = task
        .problem
        .suite
        .scoring
        .score(&task.marks(&judgement.runs));
    let counted =
        (0..scored.cases.len()).filter(|&case| scored.cases[case].verdict != Verdict::Skip);
    counted
        .filter_map(|case| Some((case, judgement.runs[task.runner(case)].as_ref()?)))
        .collect()
}

/// What a submission says about the limit. One that was stopped is timed again, for longer.
pub fn measure(
    worker: &mut Worker<'_>,
    task: &Task<'_>,
    judgement: &Judgement,
) -> Result<Option<TimeBounds>> {
    let (Gate::Expect(expectation), &BuildStatus::Built(factor)) = (task.gate, &judgement.standing)
    else {
        return Ok(None);
    };
    let (problem, timing) = (task.problem, task.problem.time_rules);
    let below = |case| {
        expectation
            .rules
            .iter()
            .any(|rule| rule.bounds_time_below && rule.covers(case))
    };
    let accepted = slowest(task, judgement, below, |_| true);
    let ample = task.limits.time.mul_f64(timing.too_slow_margin);

    let mut too_slow = |rule: &Rule| -> Result<Option<(f64, bool)>> {
        let Some(mut seconds) = slowest(task, judgement, |case| rule.covers(case), |_| true) else {
            return Ok(None);
        };
        let stopped = counted_runs(task, judgement)
            .into_iter()
            .filter(|(case, run)| rule.covers(*case) && run.stopped && run.verdict == Verdict::Tle);
        for (case, run) in stopped {
            // One that was stopped while idle would never end.
            if run.cpu > task.limits.time.mul_f64(factor) {
                let (referee, program) = (
                    Checkers::new(worker, problem)?,
                    worker.require(problem, &task.source, Role::Solution)?,
                );
                let again = worker.judge(
                    &referee,
                    &program,
                    &problem.suite.cases[case],
                    &Limits {
                        time: ample.div_f64(GRACE),
                        ..task.limits
                    },
                )?;
                seconds = seconds.max(again.cpu.as_secs_f64() / factor);
                if !again.stopped {
                    continue;
                }
            }
            return Ok(Some((seconds.max(ample.as_secs_f64()), true)));
        }
        Ok(Some((seconds, false)))
    };
    let each = expectation
        .rules
        .iter()
        .filter(|rule| rule.bounds_time_above)
        .map(&mut too_slow)
        .collect::<Result<Vec<_>>>()?;
    let too_slow = each
        .into_iter()
        .flatten()
        .min_by(|a, b| a.0.total_cmp(&b.0));
    let in_ms = |seconds: f64| (seconds * 1e6).round() / 1e3;
    Ok(Some(TimeBounds {
        accepted_ms: accepted.map(in_ms),
        least_limit_ms: accepted.map(|seconds| in_ms(timing.limit_for(seconds))),
        too_slow_ms: too_slow.map(|(seconds, _)| in_ms(seconds)),
        too_slow_stopped: too_slow.is_some_and(|(_, stopped)| stopped),
        greatest_limit_ms: too_slow.map(|(seconds, _)| in_ms(seconds / timing.too_slow_margin)),
    }))
}

/// How a submission that got its verdict came too near the limit to be sure of it elsewhere.
pub fn narrow_margin(problem: &Problem, result: &SolutionResult) -> Option<String> {
    let (bounds, timing, limit) = (
        result.time_bounds?,
        problem.time_rules,
        result.time_limit_ms,
    );
    if let Some(ms) = bounds
        .accepted_ms
        .filter(|ms| ms * timing.accepted_margin > limit)
    {
        return Some(format!(
            "takes {}, and the limit of {} should be at least {} times that",
            millis(ms),
            millis(limit),
            timing.accepted_margin
        ));
    }
    let ms = bounds
        .too_slow_ms
        .filter(|ms| !bounds.too_slow_stopped && *ms < limit * timing.too_slow_margin)?;
    Some(format!(
        "takes {}, and should take at least {} times the limit of {}",
        millis(ms),
        timing.too_slow_margin,
        millis(limit)
    ))
}
