//! Naming several files in one message.

use super::shown;
use std::path::PathBuf;

const MAX_NAMED: usize = 10;

/// The first few paths, separated by commas, and a count of the rest.
pub fn shown_list(paths: &[PathBuf]) -> String {
    let mut names = Vec::new();
    for path in paths.iter().take(MAX_NAMED) {
        names.push(shown(path));
    }
    if paths.len() > MAX_NAMED {
        names.push(format!("and {} more", paths.len() - MAX_NAMED));
    }
    names.join(", ")
}
