//! The points of one accepted case.
//!
//! An *award* is a grade that a checker gives to an output, in place of a plain yes or no.

use crate::model::Verdict;
use serde::{Deserialize, Serialize};

/// What an accepted case earns, and what a checker's award does to that.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum CasePoints {
    /// This much. An award is ignored.
    Fixed(f64),
    /// This much. An award is an error.
    PassFail(f64),
    /// This much, or less if the checker awards less.
    UpTo(f64),
    /// Like `UpTo(max)`, but the checker's points are out of `scale`.
    Scaled { max: f64, scale: f64 },
    /// The points that the checker awards, however many, or this much if it awards none.
    DefaultPoints(f64),
    /// The points that the checker awards. It is an error if it awards none.
    Awarded,
}

impl Default for CasePoints {
    fn default() -> Self {
        Self::Fixed(0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Award {
    /// A share of the case's points, from 0 to 1.
    Fraction(f64),
    Points(f64),
    /// The award could not be read. That matters only in a group where awards count.
    Invalid(AwardError),
}

/// A checker's mistake in giving an award. It makes the case a judge error.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum AwardError {
    BothPointsAndFraction,
    UnreadablePoints,
    UnreadableFraction,
    InPassFailGroup,
    OutOfRange,
    Negative,
    Missing,
    ForRejectedOutput,
}

/// The result of an accepted case, once its award has been applied.
pub(super) struct Earned {
    /// AC, or PC if some of the points were withheld.
    pub verdict: Verdict,
    pub points: f64,
}

impl Earned {
    fn full(points: f64) -> Self {
        Self {
            verdict: Verdict::Ac,
            points,
        }
    }

    fn partial(points: f64) -> Self {
        Self {
            verdict: Verdict::Pc,
            points,
        }
    }
}

impl CasePoints {
    pub fn is_earned_in_full(self, award: Option<Award>) -> bool {
        self.earned(award)
            .is_ok_and(|earned| earned.verdict == Verdict::Ac)
    }

    pub(super) fn earned(self, award: Option<Award>) -> Result<Earned, AwardError> {
        match (self, award) {
            (Self::Fixed(points), _) => Ok(Earned::full(points)),
            (_, Some(Award::Invalid(error))) => Err(error),

            (Self::PassFail(points), None) => Ok(Earned::full(points)),
            (Self::PassFail(_), Some(_)) => Err(AwardError::InPassFailGroup),

            (Self::UpTo(max), None | Some(Award::Fraction(1.0))) => Ok(Earned::full(max)),
            (Self::UpTo(max), Some(Award::Fraction(share))) => Ok(Earned::partial(max * share)),
            (Self::UpTo(max), Some(Award::Points(points))) => points_out_of(points, max),

            (Self::Scaled { max, scale }, Some(Award::Points(points))) if scale > 0.0 => {
                let mut earned = points_out_of(points, scale)?;
                earned.points = earned.points / scale * max;
                Ok(earned)
            }
            (Self::Scaled { max, .. }, _) => Self::UpTo(max).earned(award),

            (Self::DefaultPoints(points), None) => Ok(Earned::full(points)),
            (Self::DefaultPoints(_), Some(Award::Points(points))) => Ok(Earned::full(points)),
            (Self::DefaultPoints(_), Some(Award::Fraction(_))) => Err(AwardError::Missing),

            (Self::Awarded, Some(Award::Points(..0.0))) => Err(AwardError::Negative),
            (Self::Awarded, Some(Award::Points(points))) => Ok(Earned::full(points)),
            (Self::Awarded, None | Some(Award::Fraction(_))) => Err(AwardError::Missing),
        }
    }
}

fn points_out_of(points: f64, max: f64) -> Result<Earned, AwardError> {
    // A case that is worth nothing, such as a sample, has no points to withhold.
    if max == 0.0 {
        return Ok(Earned::full(0.0));
    }
    // A checker can print a third of the points only to a limited number of digits.
    let slack = max * 1e-6;
    if points < 0.0 || points > max + slack {
        Err(AwardError::OutOfRange)
    } else if points >= max - slack {
        Ok(Earned::full(max))
    } else {
        Ok(Earned::partial(points))
    }
}

/// Removes the rounding error from a sum of floats, so that seven sevenths of 100 are exactly 100.
pub fn without_noise(points: f64) -> f64 {
    let rounded = (points * 1e6).round() / 1e6;
    if (rounded - points).abs() <= points.abs() * 1e-11 {
        rounded
    } else {
        points
    }
}
