//! Listing folders, within limits and without clutter.

use super::{cannot_read, if_exists, shown};
use anyhow::{Context, Result, anyhow};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};
use walkdir::WalkDir;

pub const MAX_DEPTH: usize = 32;
const MAX_ENTRIES: usize = 500_000;

/// Hidden files, editors' backups, and what archivers and file managers leave behind.
pub fn is_clutter(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_ascii_lowercase();
    name.starts_with('.')
        || name.starts_with("~$")
        || (name.starts_with('#') && name.ends_with('#'))
        || ["~", ".bak", ".orig", ".swp", ".swo", ":zone.identifier"]
            .iter()
            .any(|end| name.ends_with(end))
        || ["__macosx", "__pycache__", "thumbs.db", "desktop.ini"].contains(&name.as_str())
}

/// What is directly in `dir`, in natural order, without clutter. A missing folder is empty.
pub fn children(dir: &Path) -> Result<Vec<PathBuf>> {
    children_where(dir, |path| !path.file_name().is_some_and(is_clutter))
}

pub fn children_where(dir: &Path, keep: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let Some(listing) = if_exists(fs::read_dir(dir)).with_context(|| cannot_read(dir))? else {
        return Ok(Vec::new());
    };
    let entries: io::Result<Vec<_>> = listing.collect();
    let entries = entries.with_context(|| cannot_read(dir))?;
    let mut paths: Vec<_> = entries
        .iter()
        .map(|entry| entry.path())
        .filter(|path| keep(path))
        .collect();
    paths.sort_by(|a, b| natural(&a.to_string_lossy(), &b.to_string_lossy()));
    Ok(paths)
}

pub fn natural(a: &str, b: &str) -> std::cmp::Ordering {
    alphanumeric_sort::compare_str(a, b).then_with(|| a.cmp(b))
}

/// Every entry below `dir` that is not a folder or clutter, in no set order.
pub fn walk(dir: &Path, follow_links: bool) -> impl Iterator<Item = Result<walkdir::DirEntry>> {
    let entries = WalkDir::new(dir)
        .min_depth(1)
        .max_depth(MAX_DEPTH + 1)
        .follow_links(follow_links);
    let entries = entries
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry.file_name()));
    entries
        .take(MAX_ENTRIES + 1)
        .enumerate()
        .filter_map(move |(seen, entry)| match entry {
            _ if seen == MAX_ENTRIES => Some(Err(anyhow!(
                "{} holds more than {MAX_ENTRIES} files; split it up",
                shown(dir)
            ))),
            Ok(entry) if entry.depth() > MAX_DEPTH => Some(Err(too_deep(entry.path()))),
            Ok(entry) => (!entry.file_type().is_dir()).then_some(Ok(entry)),
            // An editor's lock file is a link that leads nowhere.
            Err(error)
                if error
                    .path()
                    .and_then(Path::file_name)
                    .is_some_and(is_clutter) =>
            {
                None
            }
            Err(error) => Some(Err(walk_error(&error, dir))),
        })
}

pub fn too_deep(path: &Path) -> anyhow::Error {
    anyhow!(
        "{} lies more than {MAX_DEPTH} folders deep; move it up",
        shown(path)
    )
}

pub fn walk_error(error: &walkdir::Error, root: &Path) -> anyhow::Error {
    let path = error.path().unwrap_or(root);
    error.io_error().map_or_else(
        || {
            anyhow!(
                "{} is a symbolic link that makes a loop; remove it",
                shown(path)
            )
        },
        |cause| unreadable(path, cause),
    )
}

pub fn unreadable(path: &Path, cause: &io::Error) -> anyhow::Error {
    anyhow!(
        "cannot read {}: {cause}; check its permissions, and where it leads if it is a link",
        shown(path)
    )
}
