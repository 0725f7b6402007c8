//! The lines of the debug log that say why each file was or was not taken for a case.
//!
//! Nothing is formatted or read while the log is off. Paths and names are quoted, so that a
//! control character in one cannot act on the terminal.

use crate::files;
use crate::model::Case;
use std::path::Path;
use tracing::{Level, debug};
use walkdir::WalkDir;

pub fn taken(case: &Case) {
    let name = &case.name;
    let Some(input) = case.input_path() else {
        return;
    };
    match case.expected_path() {
        Some(expected) => {
            debug!("{input:?} is the input of the case {name:?}, paired with {expected:?}");
        }
        None => debug!("{input:?} is the input of the case {name:?}, and has no expected file"),
    }
}

/// `part` is what the file is to its case, such as "the settings".
pub fn taken_as(path: &Path, part: &str, case_name: &str) {
    debug!("{path:?} is taken as {part} of the case {case_name:?}");
}

pub fn not_taken(path: &Path, reason: &str) {
    debug!("{path:?} is not taken as a case: {reason}");
}

pub fn not_searched(dir: &Path, reason: &str) {
    debug!("{dir:?} is not searched for cases: {reason}");
}

/// Logs the clutter directly in `dir`, which `files::children` leaves out.
pub fn clutter_in(dir: &Path) {
    log_clutter(dir, 1);
}

/// Logs the clutter at any depth below `dir`, which `files::walk` leaves out.
pub fn clutter_below(dir: &Path) {
    log_clutter(dir, files::MAX_DEPTH);
}

fn log_clutter(dir: &Path, max_depth: usize) {
    const REASON: &str = "it is clutter (hidden, a backup, or left behind by a tool)";
    if !tracing::enabled!(Level::DEBUG) || !dir.is_dir() {
        return;
    }
    let walk = WalkDir::new(dir).min_depth(1).max_depth(max_depth);
    let mut entries = walk.follow_links(true).into_iter();
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) if files::is_clutter(entry.file_name()) => {
                not_taken(entry.path(), REASON);
                if entry.file_type().is_dir() {
                    entries.skip_current_dir();
                }
            }
            Ok(_) => {}
            // The loader's own listing reports the error, unless it is about clutter.
            Err(error) => match error.path() {
                Some(path) if path.file_name().is_some_and(files::is_clutter) => {
                    not_taken(path, REASON);
                }
                path => debug!("{:?} cannot be read as a case", path.unwrap_or(dir)),
            },
        }
    }
}
