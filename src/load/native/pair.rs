//! The paths of one case, before any of its files is read.

use super::part_paths::PartPaths;
use std::path::PathBuf;

/// The files of one case.
#[derive(Default)]
pub struct Pair {
    /// Such as `large/trees/1`.
    pub name: String,
    pub input: Option<PathBuf>,
    pub expected: Option<PathBuf>,
    pub parts: PartPaths,
}
