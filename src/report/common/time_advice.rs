//! The time limit that the times of a problem's submissions suggest.
//!
//! A good limit lies above the slowest submission that must be accepted, and below the fastest one
//! that must be too slow, with a margin on each side. Only `judge check` measures those times.

use crate::model::TimeBounds;
use crate::report::document::SolutionResult;
use crate::text::millis;

/// The run of a submission that bounds the limit from one side.
struct BoundingRun<'a> {
    solution: &'a str,
    time_ms: f64,
    bounds: TimeBounds,
}

/// The times that bound the limit, then the limit in force and the one suggested. Empty if no
/// accepted submission was timed. All `results` must be of one problem.
pub fn advice_lines(results: &[&SolutionResult]) -> Vec<String> {
    let Some(accepted) = slowest_accepted(results) else {
        return Vec::new();
    };
    let Some(least_limit_ms) = accepted.bounds.least_limit_ms else {
        return Vec::new();
    };
    let mut lines = vec![format!("slowest accepted: {}", accepted.text())];
    let too_slow = fastest_too_slow(results);
    if let Some(too_slow) = &too_slow {
        let was_stopped = too_slow.bounds.too_slow_stopped;
        let over = if was_stopped { "over " } else { "" };
        lines.push(format!("fastest too slow: {over}{}", too_slow.text()));
    }
    lines.push(format!(
        "time limit: {}; suggested: {}",
        millis(results[0].time_limit_ms),
        suggestion(least_limit_ms, too_slow.as_ref())
    ));
    lines
}

fn suggestion(least_limit_ms: f64, too_slow: Option<&BoundingRun<'_>>) -> String {
    let least = millis(least_limit_ms);
    let Some(too_slow) = too_slow else {
        return format!("{least} or more");
    };
    match too_slow.bounds.greatest_limit_ms {
        Some(greatest_ms) if greatest_ms >= least_limit_ms => {
            // A run that was stopped would have taken longer, so a higher limit might do as well.
            let was_stopped = too_slow.bounds.too_slow_stopped;
            let at_least = if was_stopped { " at least" } else { "" };
            format!("{least} to {}{at_least}", millis(greatest_ms))
        }
        _ => format!("{least}, with larger cases, since no limit now parts the two safely"),
    }
}

fn slowest_accepted<'a>(results: &[&'a SolutionResult]) -> Option<BoundingRun<'a>> {
    let runs = timed_runs(results, |bounds| bounds.accepted_ms);
    runs.into_iter()
        .max_by(|left, right| left.time_ms.total_cmp(&right.time_ms))
}

fn fastest_too_slow<'a>(results: &[&'a SolutionResult]) -> Option<BoundingRun<'a>> {
    let runs = timed_runs(results, |bounds| bounds.too_slow_ms);
    runs.into_iter()
        .min_by(|left, right| left.time_ms.total_cmp(&right.time_ms))
}

/// One run for each result that has the time which `time_of` selects.
fn timed_runs<'a>(
    results: &[&'a SolutionResult],
    time_of: fn(TimeBounds) -> Option<f64>,
) -> Vec<BoundingRun<'a>> {
    let mut runs = Vec::new();
    for result in results {
        if let Some(bounds) = result.time_bounds
            && let Some(time_ms) = time_of(bounds)
        {
            runs.push(BoundingRun {
                solution: &result.solution,
                time_ms,
                bounds,
            });
        }
    }
    runs
}

impl BoundingRun<'_> {
    fn text(&self) -> String {
        format!("{} ({})", millis(self.time_ms), self.solution)
    }
}
