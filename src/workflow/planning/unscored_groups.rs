//! Finds the groups whose cases are judged but cannot change a score.

use crate::model::{CaseState, Group, Notice, Problem, Suite, Verdict};
use crate::report::document::Finding;
use std::path::Path;

/// One finding for each such group. Samples are left out, since they seldom have points.
pub fn unscored_groups(problems: &[Problem]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for problem in problems {
        let mut pending = vec![&problem.suite.scoring];
        while let Some(group) = pending.pop() {
            pending.extend(group.subgroups());
            let is_sample = Path::new(&group.name).starts_with("sample");
            if !is_sample && earns_nothing(&problem.suite, group) {
                let group = group.name.clone();
                findings.push(Finding::about(
                    &problem.name,
                    &Notice::GroupEarnsNothing { group },
                ));
            }
        }
    }
    findings
}

/// A group with no points of its own can still count, as when another group requires it. So this
/// compares a perfect solution with one that fails just this group.
fn earns_nothing(suite: &Suite, group: &Group) -> bool {
    if group.max != Some(0.0) || group.own_cases().next().is_none() {
        return false;
    }
    let mut states = vec![CaseState::ACCEPTED; suite.cases.len()];
    let perfect_points = suite.scoring.score(&states).points;
    for case in group.own_cases() {
        states[case] = CaseState::Judged(Verdict::Wa, None);
    }
    suite.scoring.score(&states).points == perfect_points
}
