//! Lists the contents of folders.
//!
//! *Clutter* is what a user did not put in a folder on purpose: hidden files, editors' backups, and
//! what archivers and file managers leave behind. Listings leave it out. Walks have limits on depth
//! and size, so that pointing `judge` at the wrong folder gives an error instead of a long wait.

use super::{cannot_read, file_name, if_exists, shown};
use anyhow::{Context, Result, anyhow};
use std::cmp::Ordering;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};
use walkdir::{DirEntry, WalkDir};

pub const MAX_DEPTH: usize = 32;
const MAX_ENTRIES: usize = 500_000;

/// `~$` starts the name of a Microsoft Office lock file.
const CLUTTER_PREFIXES: [&str; 2] = [".", "~$"];
/// `:zone.identifier` is the mark that Windows puts on a download, which WSL shows as a file.
const CLUTTER_SUFFIXES: [&str; 6] = ["~", ".bak", ".orig", ".swp", ".swo", ":zone.identifier"];
const CLUTTER_NAMES: [&str; 4] = ["__macosx", "__pycache__", "thumbs.db", "desktop.ini"];

pub fn is_clutter(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_ascii_lowercase();
    let is_emacs_autosave = name.starts_with('#') && name.ends_with('#');
    is_emacs_autosave
        || CLUTTER_PREFIXES.iter().any(|start| name.starts_with(start))
        || CLUTTER_SUFFIXES.iter().any(|end| name.ends_with(end))
        || CLUTTER_NAMES.contains(&name.as_str())
}

fn is_clutter_path(path: &Path) -> bool {
    path.file_name().is_some_and(is_clutter)
}

/// What is directly in `dir`, in natural order, without clutter. A missing folder counts as empty.
pub fn children(dir: &Path) -> Result<Vec<PathBuf>> {
    children_named(dir, |name| !is_clutter(name))
}

/// Like `children`, but `keep` alone decides what is listed, even for clutter.
pub fn children_named(dir: &Path, keep: impl Fn(&OsStr) -> bool) -> Result<Vec<PathBuf>> {
    let with_name = |path: PathBuf| (file_name(&path), path);
    let mut named: Vec<_> = list(dir, keep)?.into_iter().map(with_name).collect();
    named.sort_by(|(left, _), (right, _)| natural(left, right));
    Ok(named.into_iter().map(|(_, path)| path).collect())
}

/// Like [`children_named`], for a choice that needs the whole path.
pub fn children_where(dir: &Path, keep: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    children_named(dir, |name| keep(&dir.join(name)))
}

/// Sorting takes longer than listing, which matters in a folder of thousands of files.
pub fn unsorted_children(dir: &Path) -> Result<Vec<PathBuf>> {
    list(dir, |name| !is_clutter(name))
}

/// With the clutter.
pub fn all_unsorted_children(dir: &Path) -> Result<Vec<PathBuf>> {
    list(dir, |_| true)
}

fn list(dir: &Path, keep: impl Fn(&OsStr) -> bool) -> Result<Vec<PathBuf>> {
    let Some(entries) = if_exists(fs::read_dir(dir)).with_context(|| cannot_read(dir))? else {
        return Ok(Vec::new());
    };
    let mut paths = Vec::new();
    for entry in entries {
        let name = entry.with_context(|| cannot_read(dir))?.file_name();
        if keep(&name) {
            paths.push(dir.join(name));
        }
    }
    Ok(paths)
}

/// *Natural order* compares runs of digits as numbers, so `case2` comes before `case10`. Names that
/// tie are compared byte by byte, so that the order is always the same.
pub fn natural(left: &str, right: &str) -> Ordering {
    alphanumeric_sort::compare_str(left, right).then_with(|| left.cmp(right))
}

/// What a walk does with a symbolic link.
#[derive(Clone, Copy, PartialEq)]
pub enum Links {
    /// Treat it as the file or folder that it leads to.
    Follow,
    /// List the link itself, and do not look behind it.
    DoNotFollow,
}

/// Everything below `dir` that is neither a folder nor clutter, in no particular order.
pub fn walk(dir: &Path, links: Links) -> impl Iterator<Item = Result<DirEntry>> {
    walk_except(dir, links, |_| false)
}

/// Like [`walk`], but a folder whose name `is_whole` picks is listed itself, and not entered.
pub fn walk_except(
    dir: &Path,
    links: Links,
    is_whole: fn(&OsStr) -> bool,
) -> impl Iterator<Item = Result<DirEntry>> {
    // The walk goes one step past each limit, to find out whether the limit is exceeded.
    let mut walk = WalkDir::new(dir)
        .min_depth(1)
        .max_depth(MAX_DEPTH + 1)
        .follow_links(links == Links::Follow)
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry.file_name()));
    let entries = std::iter::from_fn(move || {
        let entry = walk.next()?;
        if entry
            .as_ref()
            .is_ok_and(|entry| entry.file_type().is_dir() && is_whole(entry.file_name()))
        {
            walk.skip_current_dir();
        }
        Some(entry)
    });
    let entries = entries.take(MAX_ENTRIES + 1);
    entries.enumerate().filter_map(move |(index, entry)| {
        if index == MAX_ENTRIES {
            return Some(Err(too_many_files(dir)));
        }
        match entry {
            Ok(entry) if entry.depth() > MAX_DEPTH => Some(Err(too_deep(entry.path()))),
            Ok(entry) if entry.file_type().is_dir() && !is_whole(entry.file_name()) => None,
            Ok(entry) => Some(Ok(entry)),
            // Clutter need not be readable: an editor's lock file is a link that leads nowhere.
            Err(error) if error.path().is_some_and(is_clutter_path) => None,
            Err(error) => Some(Err(walk_error(&error, dir))),
        }
    })
}

/// `dir` and what is below it, following links, but without clutter and tools' caches. Unlike
/// `walk`, this lists folders too, and leaves it to the caller which errors matter.
pub(super) fn walk_with_folders(
    dir: &Path,
) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> {
    let is_cache =
        |entry: &DirEntry| entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
    WalkDir::new(dir)
        .max_depth(MAX_DEPTH)
        .follow_links(true)
        .into_iter()
        .filter_entry(move |entry| {
            entry.depth() == 0 || !(is_clutter(entry.file_name()) || is_cache(entry))
        })
}

fn too_many_files(dir: &Path) -> anyhow::Error {
    anyhow!(
        "{} holds more than {MAX_ENTRIES} files; split it up",
        shown(dir)
    )
}

pub fn too_deep(path: &Path) -> anyhow::Error {
    anyhow!(
        "{} lies more than {MAX_DEPTH} folders deep; move it up",
        shown(path)
    )
}

/// Explains an error from a walk that started at `root`.
pub fn walk_error(error: &walkdir::Error, root: &Path) -> anyhow::Error {
    let path = error.path().unwrap_or(root);
    match error.io_error() {
        Some(cause) => unreadable(path, cause),
        // A loop is the only error of a walk that does not come from the operating system.
        None => anyhow!(
            "{} is a symbolic link that makes a loop; remove it",
            shown(path)
        ),
    }
}

pub fn unreadable(path: &Path, cause: &io::Error) -> anyhow::Error {
    anyhow!(
        "cannot read {}: {cause}; check its permissions, and where it leads if it is a link",
        shown(path)
    )
}
