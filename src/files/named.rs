//! Lists the files that a case gives to a solution, or expects from it.

use super::{MAX_DATA_BYTES, MAX_DEPTH, cannot_read, open, too_deep, walk_error};
use crate::model::{DataKind, NamedFile};
use anyhow::{Context, Result};
use std::ffi::OsStr;
use std::io::Read;
use std::path::{Component, Path};
use walkdir::WalkDir;

/// Like Git, `judge` takes a file for text unless there is a zero byte among this many.
pub const SEARCHED_BYTES: u64 = 8000;
const UTF16_MARKS: [&[u8]; 2] = [b"\xff\xfe", b"\xfe\xff"];

/// Far fewer than the usual clutter, since a program may well be asked to write `notes.bak`.
const JUNK_NAMES: [&str; 4] = [".ds_store", "__macosx", "thumbs.db", "desktop.ini"];
const JUNK_PREFIXES: [&str; 2] = ["._", ".#"];
const JUNK_SUFFIXES: [&str; 3] = ["~", ".swp", ":zone.identifier"];

/// The file at `path`, or the files at any depth in that folder, each named by its path from
/// `base`. `kind` is that of the problem's files.
pub fn named_files(base: &Path, path: &Path, kind: DataKind) -> Result<Vec<NamedFile>> {
    let mut named = Vec::new();
    let entries = WalkDir::new(path).follow_links(true).into_iter();
    for entry in entries.filter_entry(|entry| !is_junk(entry.file_name())) {
        let entry = entry.map_err(|error| walk_error(&error, path))?;
        let path = entry.path();
        if entry.depth() > MAX_DEPTH {
            return Err(too_deep(path));
        }
        if entry.file_type().is_dir() {
            continue;
        }
        let mut start = Vec::new();
        let (file, _) = open(path, MAX_DATA_BYTES)?;
        let read = file.take(SEARCHED_BYTES).read_to_end(&mut start);
        read.with_context(|| cannot_read(path))?;
        named.push(NamedFile {
            name: path.strip_prefix(base)?.to_owned(),
            data: kind_of_content(&start, kind).file(path),
        });
    }
    named.sort_by(|left, right| left.name.cmp(&right.name));
    Ok(named)
}

/// Cleaning would damage a picture, so a file that is not text is spared even in a problem of text.
pub fn kind_of_content(content: &[u8], problems_kind: DataKind) -> DataKind {
    let start = &content[..content.len().min(SEARCHED_BYTES as usize)];
    let is_text = !start.contains(&0) || UTF16_MARKS.iter().any(|mark| start.starts_with(mark));
    if is_text {
        problems_kind
    } else {
        DataKind::NotText
    }
}

/// Whether a path such as `out/report.txt` stays within the folder that it starts from.
pub fn is_inner_path(name: &Path) -> bool {
    name.file_name().is_some()
        && name
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
}

fn is_junk(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_ascii_lowercase();
    JUNK_NAMES.contains(&name.as_str())
        || JUNK_PREFIXES.iter().any(|start| name.starts_with(start))
        || JUNK_SUFFIXES.iter().any(|end| name.ends_with(end))
}
