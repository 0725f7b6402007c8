//! The verdict of a case, a group or a solution.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

// `docs/running.md` explains each. A doc comment here would change the report's schema.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    // Accepted.
    Ac,
    // Partly correct: a checker gave only some of the points.
    Pc,
    // Wrong answer.
    Wa,
    // Time, memory and output limit exceeded.
    Tle,
    Mle,
    Ole,
    // Run-time error.
    Re,
    // Compile error.
    Ce,
    // Judge error: the problem or the machine is at fault, not the solution.
    Je,
    // Not judged.
    Skip,
}

impl Verdict {
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Ac | Self::Skip)
    }

    /// True if the output was right, whether or not it earned every point.
    pub fn is_ac_or_pc(self) -> bool {
        matches!(self, Self::Ac | Self::Pc)
    }
}
