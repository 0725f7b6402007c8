//! The words for what went wrong in scoring.

use crate::model::{
    AwardError, GateReason, LimitSide, NarrowMargin, ScoreBounds, ScoreOutOfRange, Shortfall,
    UnmetRule, Verdict,
};
use crate::text::{format_points, format_score_of, millis};
use std::fmt::{Display, Formatter, Result};
use std::ops::Bound;

impl Display for AwardError {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::BothPointsAndFraction => {
                "the checker wrote both score.txt and score_multiplier.txt"
            }
            Self::UnreadablePoints => "the checker's score.txt does not hold one number",
            Self::UnreadableFraction => {
                "the checker's score_multiplier.txt is not a number from 0 to 1"
            }
            Self::InPassFailGroup => "the checker gave a score in a pass-fail group",
            Self::OutOfRange => "the checker's score is not between 0 and what the case is worth",
            Self::Negative => "the checker's score is negative",
            Self::Missing => "the checker accepted the output but wrote no score.txt",
            Self::ForRejectedOutput => "the checker rejected the output, yet gave it a score",
        })
    }
}

impl Display for ScoreOutOfRange {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(
            f,
            "group \"{}\" scores {}, outside its range of {} to {}",
            self.group, self.points, self.range.low, self.range.high
        )
    }
}

impl Display for GateReason {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Unmet(rule) => rule.fmt(f),
            Self::TooFewPoints(points) => write!(
                f,
                "every case is accepted, but the score is {}",
                format_score_of(points.earned, points.max)
            ),
            Self::NarrowMargin(margin) => margin.fmt(f),
        }
    }
}

impl Display for UnmetRule {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let scope = match &self.scope {
            Some(pattern) => format!(" in {pattern}"),
            None => String::new(),
        };
        match &self.shortfall {
            Shortfall::VerdictNotPermitted {
                case,
                verdict,
                permitted,
            } => write!(
                f,
                "{case} is {verdict}, but only {} is permitted{scope}",
                any_of(permitted)
            ),
            Shortfall::RequiredVerdictMissing(required) => {
                write!(f, "no case{scope} is {}", any_of(required))
            }
            Shortfall::NotAcceptedOverall(verdict) => {
                write!(f, "the overall verdict is {verdict}, not AC")
            }
            Shortfall::ScoreOutOfBounds { score, bounds } => write!(
                f,
                "scores {}{scope}, but should score {}",
                format_points(*score),
                describe_bounds(*bounds)
            ),
            Shortfall::MessageMissing(message) => {
                write!(f, "no checker message{scope} holds \"{message}\"")
            }
        }
    }
}

fn any_of(verdicts: &[Verdict]) -> String {
    let codes: Vec<_> = verdicts.iter().map(|verdict| verdict.code()).collect();
    codes.join(" or ")
}

fn describe_bounds((lowest, highest): ScoreBounds) -> String {
    let mut parts = Vec::new();
    match lowest {
        Bound::Included(points) => parts.push(format!("at least {}", format_points(points))),
        Bound::Excluded(points) => parts.push(format!("more than {}", format_points(points))),
        Bound::Unbounded => {}
    }
    match highest {
        Bound::Included(points) => parts.push(format!("at most {}", format_points(points))),
        Bound::Excluded(points) => parts.push(format!("less than {}", format_points(points))),
        Bound::Unbounded => {}
    }
    parts.join(" and ")
}

impl Display for NarrowMargin {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let time = millis(self.time_ms);
        let limit = millis(self.limit_ms);
        let margin = self.wanted_margin;
        match self.side {
            LimitSide::Within => write!(
                f,
                "takes {time}, and the limit of {limit} should be at least {margin} times that"
            ),
            LimitSide::Beyond => write!(
                f,
                "takes {time}, and should take at least {margin} times the limit of {limit}"
            ),
        }
    }
}
