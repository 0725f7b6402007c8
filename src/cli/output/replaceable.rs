//! Which files a report may replace: only an earlier report.
//!
//! This is decided from the file itself, and not from a list of what must be kept. So it protects
//! the files of every problem, solution and hand-in, whatever links lead to them, and it can be
//! decided before any of them has been loaded.

use super::signatures::starts_like_report;
use crate::files;
use crate::report::html;
use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;
use std::io::Read;
use std::os::unix::fs::FileExt;
use std::path::Path;

/// How much of a file's start is searched for a signature.
const START_BYTES: u64 = 64 << 10;

/// A zip ends in its comment, by which one of feedback pages is known.
pub const FEEDBACK_ZIP_COMMENT: &str = "Feedback pages, written by judge";

/// Succeeds if there is nothing at `path`, or else something that a report may replace.
pub fn check_replaceable(path: &Path) -> Result<()> {
    let shown = files::shown(path);
    let metadata = files::if_exists(path.metadata());
    let Some(metadata) = metadata.with_context(|| format!("cannot write {shown}"))? else {
        return Ok(());
    };
    ensure!(
        !metadata.is_dir(),
        "{shown} is a folder; name a file for the report"
    );
    ensure!(
        metadata.is_file() && (is_report(path)? || is_reserved_for_report(path)?),
        "{shown} is not a report, so it is not replaced with one; choose another name, or remove \
         the file"
    );
    Ok(())
}

/// Whether all that `dir` holds is reports. A missing folder holds nothing.
pub fn holds_only_reports(dir: &Path) -> Result<bool> {
    for path in files::children(dir)? {
        if !path.is_file() || !is_report(&path)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether `path` is a report, or a folder of nothing else. One that cannot be read is neither.
pub fn is_made_of_reports(path: &Path) -> bool {
    if path.is_dir() {
        let has_files = files::children(path).is_ok_and(|children| !children.is_empty());
        has_files && holds_only_reports(path).is_ok_and(|holds| holds)
    } else {
        is_report(path).is_ok_and(|is_report| is_report)
    }
}

/// False for a page under another name than its student's, which the teacher must have given it.
pub fn is_feedback_page(path: &Path) -> bool {
    let name = files::file_name(path);
    let Some(title) = name.strip_suffix(".html").map(html::feedback_title) else {
        return false;
    };
    let has_title = || read_start(path).is_ok_and(|start| start.contains_str(&title));
    path.is_file() && is_made_of_reports(path) && has_title()
}

fn ends_with_feedback_comment(path: &Path) -> Result<bool> {
    let (file, length) = files::open(path, u64::MAX)?;
    let mut end = [0; FEEDBACK_ZIP_COMMENT.len()];
    let Some(offset) = length.checked_sub(end.len() as u64) else {
        return Ok(false);
    };
    file.read_exact_at(&mut end, offset)
        .with_context(|| files::cannot_read(path))?;
    Ok(end == FEEDBACK_ZIP_COMMENT.as_bytes())
}

fn is_report(path: &Path) -> Result<bool> {
    let start = read_start(path)?;
    if start.starts_with(b"PK") {
        return ends_with_feedback_comment(path);
    }
    Ok(starts_like_report(&start))
}

/// A script may make the file first: empty, as `mktemp` does, or with the results that Gradescope
/// is to show if grading fails. The name is checked too, since an expected file can look the same.
fn is_reserved_for_report(path: &Path) -> Result<bool> {
    let start = read_start(path)?;
    let real_path = files::real_path(path);
    let extension = real_path.extension().unwrap_or_default();
    let has_extension = |wanted: &str| extension.eq_ignore_ascii_case(wanted);
    if start.is_empty() {
        let is_from_mktemp = files::file_name(&real_path).starts_with("tmp.");
        let extensions = ["json", "xml", "html", "htm", "md", "csv", "zip"];
        return Ok(is_from_mktemp || extensions.into_iter().any(has_extension));
    }
    Ok(real_path.ends_with("results.json") && start.starts_with(b"{"))
}

/// Without a byte-order mark, or white space at either end.
fn read_start(path: &Path) -> Result<Vec<u8>> {
    let (file, _) = files::open(path, u64::MAX)?;
    let mut start = Vec::new();
    file.take(START_BYTES)
        .read_to_end(&mut start)
        .with_context(|| files::cannot_read(path))?;
    let text = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&start);
    Ok(text.trim_ascii().to_vec())
}
