//! Sentences that say why points were lost, for a reader who has never used `judge`.

use crate::model::{KEPT_FAILURES, Verdict, WHOLE_INPUT_BYTES};
use crate::report::document::{CaseResult, GroupResult, SolutionResult};
use crate::text::{count, millis, size, visible};

/// How far the sum of the groups' points may lie from the score through rounding alone.
const ROUNDING_SLACK: f64 = 1e-3;

/// What the scoring rules did to the problem as a whole, if its groups do not show that.
pub fn of_problem(result: &SolutionResult) -> Option<&'static str> {
    if !result.has_judged_cases() || result.settled_score().is_none() {
        return None;
    }
    let sum: Option<f64> = result.groups.iter().map(|group| group.score).sum();
    match sum {
        None if result.verdict != Verdict::Ac => {
            Some("This problem is all or nothing: it earns points only if every case passes.")
        }
        Some(sum) if (sum - result.score).abs() > ROUNDING_SLACK => Some(
            "The mark is not the sum of the groups' points, because this problem has its own \
             rules for combining them.",
        ),
        _ => None,
    }
}

/// What the scoring rules did to a group, beyond the points of its failed cases.
pub fn of_group(result: &SolutionResult, group: &GroupResult) -> Vec<String> {
    let mut sentences = Vec::new();
    let has_failure = result.cases_in(group).any(|case| case.verdict.is_failure());
    let has_points = group.score.is_some() && group.max_score != Some(0.0);
    if group.all_or_nothing && has_points && has_failure && group.cases > 1 {
        sentences.push(match group.verdict {
            Verdict::Pc => "This group earns only as much as its weakest case.".into(),
            _ => "This group is all or nothing: one failed case loses all of its points.".into(),
        });
    }
    if group.requirement_unmet {
        let required = required_cases(&group.unmet_groups);
        sentences.push(format!("This group does not count until {required}."));
    }
    let not_run = result
        .cases_in(group)
        .filter(|case| case.verdict == Verdict::Skip)
        .count();
    if not_run > 0 && result.finished {
        sentences.push(format!(
            "An earlier failure had already decided the points, which left {} not run.",
            count(not_run, "case")
        ));
    }
    sentences
}

fn required_cases(groups: &[String]) -> String {
    let quoted: Vec<_> = groups
        .iter()
        .map(|name| format!("“{}”", visible(name)))
        .collect();
    match quoted.as_slice() {
        // A saved report need not name the groups, since that field is optional in version 1.
        [] => "the cases that it requires from other groups pass".into(),
        [only] => format!("every case of the group {only} passes"),
        [others @ .., last] => {
            format!(
                "every case of the groups {} and {last} passes",
                others.join(", ")
            )
        }
    }
}

/// What the verdict of a failed case means. It tells nothing about the case itself, so it may be
/// shown for a hidden one.
pub fn of_verdict(result: &SolutionResult, case: &CaseResult) -> String {
    match case.verdict {
        Verdict::Wa => "Your program finished, but its answer was not the right one.".into(),
        Verdict::Pc => "Your program's answer earned only a part of the points.".into(),
        Verdict::Tle => format!(
            "Your program did not finish within the limit of {}. Look for an endless loop, or for \
             a faster method.",
            millis(result.time_limit_ms)
        ),
        Verdict::Mle => format!(
            "Your program used more memory than the limit of {}.",
            size(result.memory_limit_kib * 1024)
        ),
        Verdict::Ole => {
            "Your program wrote far too much. Look for a loop that keeps printing.".into()
        }
        Verdict::Re => {
            "Your program crashed, or ended with an exit code that means an error.".into()
        }
        Verdict::Ac | Verdict::Ce | Verdict::Je | Verdict::Skip => String::new(),
    }
}

/// Why a failed case has no input and no diff, if it has none.
pub fn of_missing_evidence(case: &CaseResult) -> Option<String> {
    // A judge error may have had no run to take evidence from.
    if case.failure.is_some() || case.verdict == Verdict::Je {
        return None;
    }
    let kind = if case.public { "public" } else { "hidden" };
    Some(format!(
        "The input and the diff of this case were not kept. They are kept only for the first \
         {KEPT_FAILURES} {kind} cases that a solution fails."
    ))
}

pub fn of_shortened_input() -> String {
    format!(
        "This is the start of the input. Only plain text of up to {} is shown whole.",
        size(WHOLE_INPUT_BYTES as u64)
    )
}
