//! Unpacks the zip that holds a whole class.
//!
//! An entry that is not unpacked leaves an empty file or folder, so that its student has a row.

use super::layout::GRADESCOPE_METADATA;
use crate::class::ClassContext;
use crate::class::archive::{self, Archive, Entry, EntryKind, UnpackError};
use crate::class::file_kinds::{content_matters, is_tool_folder};
use crate::class::work::MAX_HAND_IN_BYTES;
use crate::files;
use crate::model::{FileFault, MIB, UnusableFile};
use anyhow::{Result, anyhow};
use std::path::{Path, PathBuf};

const MAX_BYTES: u64 = 16 * 1024 * MIB;

pub struct Unpacked {
    pub folder: PathBuf,
    /// The entries that could not be unpacked, by their paths.
    pub faults: Vec<(PathBuf, FileFault)>,
}

/// What is made of one entry.
enum Action {
    Extract,
    MakeFolder(PathBuf),
    MakeEmptyFile,
    Refuse(FileFault),
}

/// `origin` is where the user finds the zip.
pub fn unpack(zip: &Path, origin: &Path, context: ClassContext<'_>) -> Result<Unpacked> {
    let refusal = |fault| {
        let name = files::shown(origin);
        anyhow!("{}", UnusableFile { name, fault })
    };
    let mut archive = Archive::open(zip).map_err(refusal)?;
    let entries = archive.entries().map_err(refusal)?;
    let actions: Vec<_> = entries.iter().map(|e| action_for(e, context)).collect();
    let mut total_bytes = 0;
    for (entry, action) in entries.iter().zip(&actions) {
        if matches!(action, Action::Extract) {
            total_bytes += entry.size;
        }
    }
    if total_bytes > MAX_BYTES {
        let max_bytes = MAX_BYTES;
        return Err(refusal(FileFault::TooLarge { max_bytes }));
    }

    let folder = context.scratch.new_folder()?;
    let mut faults = Vec::new();
    for (entry, action) in entries.iter().zip(actions) {
        if let Err(error) = perform(action, entry, &mut archive, &folder) {
            faults.push((folder.join(&entry.name), error.into_fault()?));
        }
    }
    Ok(Unpacked { folder, faults })
}

fn perform(
    action: Action,
    entry: &Entry,
    archive: &mut Archive,
    folder: &Path,
) -> Result<(), UnpackError> {
    let path = folder.join(&entry.name);
    match action {
        Action::Extract => archive.extract(entry, folder),
        Action::MakeFolder(name) => archive::create_folder(&folder.join(name)),
        Action::MakeEmptyFile => archive::create_file(&path).map(drop),
        Action::Refuse(fault @ FileFault::Escapes { .. }) => {
            archive::create_folder(&path).and(Err(fault.into()))
        }
        Action::Refuse(fault) => archive::create_file(&path).and(Err(fault.into())),
    }
}

fn action_for(entry: &Entry, context: ClassContext<'_>) -> Action {
    let is_skipped = |folder: &&Path| {
        let name = folder.file_name().unwrap_or_default();
        is_tool_folder(name) || name == ".git" || name == "__MACOSX"
    };
    if let Some(skipped) = entry.name.ancestors().filter(is_skipped).last() {
        return Action::MakeFolder(skipped.to_owned());
    }
    let is_needed = content_matters(&entry.name, entry.size, context.languages)
        || entry.name.ends_with(GRADESCOPE_METADATA);
    match &entry.kind {
        EntryKind::Folder => Action::MakeFolder(entry.name.clone()),
        EntryKind::SymbolicLink => Action::Refuse(FileFault::SymbolicLink),
        EntryKind::Escaping(name) => Action::Refuse(FileFault::Escapes {
            entry: name.clone(),
        }),
        EntryKind::File if !is_needed => Action::MakeEmptyFile,
        EntryKind::File if entry.size > MAX_HAND_IN_BYTES => Action::Refuse(FileFault::TooLarge {
            max_bytes: MAX_HAND_IN_BYTES,
        }),
        EntryKind::File => Action::Extract,
    }
}
