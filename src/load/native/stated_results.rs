//! Reads the `[submissions]` tables of `problem.toml`, which state a submission's score, or its
//! verdict in each group.

use crate::load::settings::{ProblemSettings, SettingsFile, StatedScore, StatedVerdicts};
use crate::model::{Case, Rule, Scope, ScoreBounds, Submission, Verdict};
use anyhow::Result;
use std::ops::Bound;

/// A score such as a third of 100 is stated as it is shown, with two decimals.
const ROUNDING: f64 = 0.005;

pub fn add_rules(
    submissions: &mut [Submission],
    cases: &[Case],
    settings: &ProblemSettings,
    file: &SettingsFile,
) -> Result<()> {
    for (path, stated) in &settings.submissions {
        let name = format!("submissions/{}", path.get_ref().trim_end_matches('/'));
        let Some(submission) = submissions.iter_mut().find(|one| one.source.name == name) else {
            let message = "there is no such submission; write its path within submissions/";
            return Err(file.error(path.span(), message));
        };
        let rules = &mut submission.expectation.rules;
        if matches!(stated.score, Some(StatedScore::Between([low, high])) if low.0 > high.0) {
            return Err(file.error(
                path.span(),
                "write the range of its score with the lowest first",
            ));
        }
        rules.extend(stated.score.map(|score| Rule {
            score: Some(bounds_of(score)),
            ..Rule::default()
        }));
        for (group, verdicts) in &stated.groups {
            let scope = Scope::of_group(group.get_ref(), cases);
            if scope.cases.is_empty() {
                return Err(file.error(group.span(), "no group of this name has cases"));
            }
            if matches!(verdicts, StatedVerdicts::AnyOf(list) if list.is_empty()) {
                return Err(file.error(group.span(), "this list has no verdict"));
            }
            rules.push(rule_for_group(scope, verdicts));
        }
    }
    Ok(())
}

fn bounds_of(score: StatedScore) -> ScoreBounds {
    let (low, high) = match score {
        StatedScore::Exactly(points) if points.0.fract() == 0.0 => (points.0, points.0),
        StatedScore::Exactly(points) => (points.0 - ROUNDING, points.0 + ROUNDING),
        StatedScore::Between([low, high]) => (low.0, high.0),
    };
    (Bound::Included(low), Bound::Included(high))
}

/// Each case is AC or has one of the verdicts. Unless AC is among those, some case must fail.
fn rule_for_group(scope: Scope, stated: &StatedVerdicts) -> Rule {
    let mut verdicts = match stated {
        StatedVerdicts::One(verdict) => vec![*verdict],
        StatedVerdicts::AnyOf(verdicts) => verdicts.clone(),
    };
    let may_pass = verdicts.contains(&Verdict::Ac);
    verdicts.retain(|&verdict| verdict != Verdict::Ac);
    let failing = Rule::failing_with(&verdicts, &[]);
    Rule {
        scope: Some(scope),
        must_be_fast: may_pass && verdicts.is_empty(),
        must_be_too_slow: !may_pass && verdicts == [Verdict::Tle],
        required: failing.required.clone().filter(|_| !may_pass),
        ..failing
    }
}
