//! The words for what went wrong in scoring.

use crate::model::{AwardError, ScoreOutOfRange};
use std::fmt::{Display, Formatter, Result};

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
