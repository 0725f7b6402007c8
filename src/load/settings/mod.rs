//! The settings files: `judge.toml` for a workspace, `problem.toml` for a problem, and `CASE.toml`.
//!
//! - `keys` declares what each file may contain.
//! - `file` reads a file, and makes errors that quote a line of it.
//! - `comparison` combines the keys about comparing outputs with what a table inherits.

mod comparison;
mod file;
mod keys;
mod locate;

pub use file::SettingsFile;
pub use keys::{
    CaseFileSettings, GroupSettings, ProblemSettings, Scoring, StatedScore, StatedVerdicts,
    WorkspaceSettings,
};
pub use locate::{is_present, locate, locate_among};
