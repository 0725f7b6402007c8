//! A launcher's working folder: how much a program may put in it, and emptying it for the next.

use std::fs;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use walkdir::{DirEntry, WalkDir};

/// How many files and folders a program may create.
const MAX_ENTRIES: usize = 10_000;
/// How deeply a program may nest folders.
const MAX_DEPTH: usize = 64;

/// How much a folder may hold.
pub struct Quota<'a> {
    folder: &'a Path,
    max_bytes: u64,
    max_entries: usize,
    /// The size of the files that were there before the program started.
    initial_bytes: u64,
    peak_bytes: Option<u64>,
}

impl<'a> Quota<'a> {
    pub fn new(folder: &'a Path, max_bytes: u64) -> Self {
        Self {
            folder,
            max_bytes,
            max_entries: MAX_ENTRIES,
            initial_bytes: 0,
            peak_bytes: None,
        }
    }

    /// Raises the quota by what the folder already holds, so that the files which `judge` put
    /// there do not count against the program.
    pub fn allow_existing_files(&mut self) {
        for entry in WalkDir::new(self.folder).min_depth(1) {
            // What cannot be listed has no known size to allow for. `is_exceeded` meets the same
            // error, and decides what it means.
            let Ok(entry) = entry else {
                continue;
            };
            self.initial_bytes += file_size(&entry);
            self.max_entries += 1;
        }
    }

    /// The most that the program's files held at any check. `None` if no check met a file.
    pub fn peak_bytes(&self) -> Option<u64> {
        self.peak_bytes
    }

    /// This may be asked while the program is still changing the folder. `unlinked_bytes` is the
    /// size of the files that it has removed from the folder, but still holds open.
    pub fn is_exceeded(&mut self, unlinked_bytes: u64) -> bool {
        let mut bytes = unlinked_bytes;
        let mut has_files = unlinked_bytes > 0;
        let walk = WalkDir::new(self.folder).min_depth(1);
        for (index, entry) in walk.into_iter().enumerate() {
            let entry = match entry {
                Ok(entry) => entry,
                // A folder that the program has made unreadable could hide any amount.
                Err(error) if is_permission_denied(&error) => return true,
                // The program can remove or rename an entry in the middle of the walk.
                Err(_) => continue,
            };
            bytes = bytes.saturating_add(file_size(&entry));
            has_files = true;
            if index >= self.max_entries || entry.depth() > MAX_DEPTH {
                return true;
            }
        }
        let programs_bytes = bytes.saturating_sub(self.initial_bytes);
        if has_files {
            self.peak_bytes = self.peak_bytes.max(Some(programs_bytes));
        }
        programs_bytes > self.max_bytes
    }
}

fn is_permission_denied(error: &walkdir::Error) -> bool {
    error
        .io_error()
        .is_some_and(|cause| cause.kind() == io::ErrorKind::PermissionDenied)
}

/// The length of a regular file, and 0 for any other kind of entry.
fn file_size(entry: &DirEntry) -> u64 {
    match entry.metadata() {
        Ok(metadata) if metadata.is_file() => metadata.len(),
        Ok(_) => 0,
        // The program can remove a file just after it was listed.
        Err(_) => 0,
    }
}

/// A folder that cannot be listed does not count as empty, so that it is checked and cleaned.
pub fn is_empty(folder: &Path) -> bool {
    fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none())
}

/// Removes everything in `folder`, and leaves the folder accessible only to its owner.
pub fn clear(folder: &Path) -> io::Result<()> {
    // A program can make a folder that even its owner may not list, and `remove_dir_all` would
    // fail on that.
    fs::set_permissions(folder, fs::Permissions::from_mode(0o700))?;
    // Listing the folder first closes it, so deep nesting does not use up descriptors.
    let entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    for entry in entries {
        let path = entry.path();
        if entry.file_type()?.is_dir() {
            clear(&path)?;
            fs::remove_dir(&path)?;
        } else {
            fs::remove_file(&path)?;
        }
    }
    Ok(())
}
