//! The *gate*: what a command demands of a solution for it to pass.

use super::{Expectation, NarrowMargin, Points, SolutionScore, UnmetRule, Verdict};
use serde::Serialize;

#[derive(Clone, Copy, Serialize)]
pub enum Gate<'a> {
    /// Every case is accepted, and every point is earned.
    FullMarks,
    /// At least this percentage of the points is earned. 100 is the same as `FullMarks`.
    Percent(f64),
    Expect(&'a Expectation),
}

pub struct GateResult {
    pub passed: bool,
    /// Why it failed. This is empty where the verdicts of the cases already show why.
    pub reasons: Vec<GateReason>,
}

#[derive(Clone, Debug)]
pub enum GateReason {
    Unmet(UnmetRule),
    /// Every case is accepted, and still the points are too few.
    TooFewPoints(Points),
    NarrowMargin(NarrowMargin),
}

impl GateResult {
    fn unexplained(passed: bool) -> Self {
        Self {
            passed,
            reasons: Vec::new(),
        }
    }

    pub fn failed(reasons: Vec<GateReason>) -> Self {
        Self {
            passed: false,
            reasons,
        }
    }
}

impl Gate<'_> {
    pub fn check(self, score: &SolutionScore<'_>) -> GateResult {
        match score.verdict {
            Verdict::Skip => return GateResult::unexplained(score.is_excused),
            Verdict::Ce => return GateResult::unexplained(matches!(self, Self::Percent(0.0))),
            Verdict::Je => return GateResult::unexplained(false),
            _ if !score.finished => return GateResult::unexplained(false),
            _ => {}
        }
        let every_case_is_ac = score.every_case_is_ac();
        let reaches = |points: Points, percent: f64| match points.max {
            // The last factor forgives an error of rounding.
            Some(max) if max > 0.0 => points.earned * 100.0 >= max * percent * (1.0 - 1e-12),
            _ => every_case_is_ac,
        };
        let passed = match self {
            Self::Expect(expectation) => return check_expectation(expectation, score),
            // A case can be worth no points, so all of the points is not yet all of the cases.
            Self::FullMarks | Self::Percent(100.0) => {
                every_case_is_ac && reaches(score.selected, 100.0)
            }
            // A failure in a partly selected group can cost nothing among the selected cases, and
            // yet would cost the group's points in a whole run. The second test covers that.
            Self::Percent(percent) => {
                reaches(score.selected, percent) && reaches(score.at_best, percent)
            }
        };
        if !passed && every_case_is_ac {
            return GateResult::failed(vec![GateReason::TooFewPoints(score.selected)]);
        }
        GateResult::unexplained(passed)
    }
}

fn check_expectation(expectation: &Expectation, score: &SolutionScore<'_>) -> GateResult {
    let mut reasons = Vec::new();
    for rule in &expectation.rules {
        reasons.extend(rule.unmet(score).into_iter().map(GateReason::Unmet));
    }
    GateResult {
        passed: reasons.is_empty(),
        reasons,
    }
}
