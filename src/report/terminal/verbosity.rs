//! How much the terminal shows, as chosen with `--quiet` and `--verbose`.

use crate::report::document::SolutionResult;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Verbosity {
    Quiet,
    Normal,
    Verbose,
}

impl Verbosity {
    /// Whether `result` gets a row in a table of solutions.
    pub(super) fn lists(self, result: &SolutionResult) -> bool {
        self > Self::Quiet || !result.passed
    }
}
