//! Naming several files in one message.

use super::shown;
use crate::text::short_list;
use std::path::PathBuf;

/// The first few paths, separated by commas, and a count of the rest.
pub fn shown_list(paths: &[PathBuf]) -> String {
    short_list(&Vec::from_iter(paths.iter().map(|path| shown(path))))
}
