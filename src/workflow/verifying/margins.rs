//! Measures how far a submission's times are from the time limit.

use crate::build::Role;
use crate::engine::{CaseRun, Checkers, OVERRUN_FACTOR, Worker};
use crate::model::{
    BuildFacts, BuildStatus, Case, Gate, Judgement, Limits, Outcome, Problem, Rule, SolutionScore,
    Source, TimeBounds, Usage, Verdict,
};
use crate::workflow::planning::{PlannedSolution, slowest_seconds};
use anyhow::Result;
use std::time::Duration;

/// A submission that met its expectation.
struct TimedSubmission<'a> {
    problem: &'a Problem,
    source: &'a Source,
    limits: Limits,
    score: SolutionScore<'a>,
    time_factor: f64,
}

/// How long a submission takes that must be too slow.
#[derive(Clone, Copy)]
struct SlowTime {
    seconds: f64,
    /// True if it was stopped, and so takes longer than this.
    stopped: bool,
}

/// `None` unless the submission ran and met its expectation, since only then do its times count.
pub fn measure(
    worker: &mut Worker<'_>,
    planned: &PlannedSolution<'_>,
    judgement: &Judgement,
) -> Result<Option<TimeBounds>> {
    let to_judge = &planned.to_judge;
    let (
        Gate::Expect(expectation),
        &BuildStatus::Built(BuildFacts { time_factor, .. }),
        Some(source),
    ) = (to_judge.gate, &judgement.build, to_judge.source())
    else {
        return Ok(None);
    };
    let score = planned.score(judgement);
    if !to_judge.gate.check(&score).passed {
        return Ok(None);
    }
    let fast_seconds = slowest_seconds(&score, time_factor, |case| {
        expectation.must_be_fast_on(case.index)
    });

    let submission = TimedSubmission {
        problem: to_judge.problem,
        source,
        limits: planned.limits(),
        score,
        time_factor,
    };
    let mut slow_times = Vec::new();
    for rule in &expectation.rules {
        if rule.must_be_too_slow {
            slow_times.extend(submission.slow_time(worker, rule)?);
        }
    }
    // Each of those rules must hold, so the shortest time is the one that bounds the limit.
    let slow = slow_times
        .into_iter()
        .min_by(|a, b| a.seconds.total_cmp(&b.seconds));

    let rules = to_judge.problem.time_rules;
    let milliseconds = |seconds: f64| (seconds * 1e6).round() / 1e3;
    Ok(Some(TimeBounds {
        accepted_ms: fast_seconds.map(milliseconds),
        least_limit_ms: fast_seconds.map(|seconds| milliseconds(rules.limit_for(seconds))),
        too_slow_ms: slow.map(|slow| milliseconds(slow.seconds)),
        too_slow_stopped: slow.is_some_and(|slow| slow.stopped),
        greatest_limit_ms: slow.map(|slow| milliseconds(slow.seconds / rules.too_slow_margin)),
    }))
}

impl TimedSubmission<'_> {
    /// The time of the slowest case that `rule` covers. A case that was stopped just past the limit
    /// is run again for longer, to see whether it has the whole margin.
    fn slow_time(&self, worker: &mut Worker<'_>, rule: &Rule) -> Result<Option<SlowTime>> {
        let slowest = slowest_seconds(&self.score, self.time_factor, |case| {
            rule.covers(case.index)
        });
        let Some(mut seconds) = slowest else {
            return Ok(None);
        };
        let with_margin = self
            .limits
            .time
            .mul_f64(self.problem.time_rules.too_slow_margin);
        for scored in &self.score.cases {
            let Some(outcome) = scored.outcome else {
                continue;
            };
            let was_stopped = scored.verdict == Verdict::Tle && outcome.usage.stop.is_some();
            if !was_stopped || !rule.covers(scored.index) {
                continue;
            }
            // A program that was stopped while idle would never end, so it is not run again.
            let was_busy = outcome.usage.cpu > self.limits.time.mul_f64(self.time_factor);
            if was_busy {
                let usage = self.run_for_at_most(worker, scored.case, with_margin)?;
                seconds = seconds.max(usage.cpu.as_secs_f64() / self.time_factor);
                if usage.stop.is_none() {
                    continue;
                }
            }
            return Ok(Some(SlowTime {
                seconds: seconds.max(with_margin.as_secs_f64()),
                stopped: true,
            }));
        }
        Ok(Some(SlowTime {
            seconds,
            stopped: false,
        }))
    }

    fn run_for_at_most(
        &self,
        worker: &mut Worker<'_>,
        case: &Case,
        time: Duration,
    ) -> Result<Usage> {
        let checkers = Checkers::build(worker, self.problem)?;
        let program = worker.build_required(self.problem, self.source, Role::Solution)?;
        let limits = self.limits.with_time(time.div_f64(OVERRUN_FACTOR));
        let run = CaseRun {
            checkers: &checkers,
            solution: &program,
            case,
            limits,
            explains_failure: false,
        };
        // The key has the time limit, so that this does not replace the run which gave the verdict.
        let log = checkers.open_log(worker.engine(), Some(&program));
        let is_reusable = |outcome: &Outcome| !outcome.may_depend_on_machine();
        let outcome = log.reuse_or_run(case, &limits, is_reusable, || run.judge(worker))?;
        Ok(outcome.usage)
    }
}
