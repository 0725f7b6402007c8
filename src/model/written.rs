//! What a command that writes cases did to the workspace.

use super::{Diff, ScoringEffect};
use std::path::PathBuf;

#[derive(Default)]
pub struct Written {
    pub files: Vec<FileChange>,
    /// Files that differ from what would be written, and were left as they are.
    pub kept: Vec<FileChange>,
    /// True if an expected file that will be read as a pattern was written.
    pub has_new_pattern: bool,
    /// Set if the user should know what the new case does to the scoring.
    pub scoring_effect: Option<ScoringEffect>,
}

pub struct FileChange {
    pub path: PathBuf,
    /// From the old content to the new. `None` for a new file.
    pub diff: Option<Diff>,
}
