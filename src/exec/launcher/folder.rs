//! A launcher's working folder, which is reused from run to run.

use std::fs;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use walkdir::WalkDir;

const MAX_ENTRIES: usize = 10_000;
const MAX_DEPTH: usize = 64;

pub fn is_empty(folder: &Path) -> bool {
    fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none())
}

/// How much a folder may hold.
pub struct Quota<'a> {
    folder: &'a Path,
    bytes: u64,
    entries: usize,
}

impl<'a> Quota<'a> {
    /// What the caller `has_initial_files` it with is not the program's doing.
    pub fn new(folder: &'a Path, bytes: u64, has_initial_files: bool) -> Self {
        let mut quota = Self {
            folder,
            bytes,
            entries: MAX_ENTRIES,
        };
        for entry in has_initial_files
            .then(|| WalkDir::new(folder).min_depth(1))
            .into_iter()
            .flatten()
            .flatten()
        {
            quota.bytes += size(&entry);
            quota.entries += 1;
        }
        quota
    }

    pub fn is_exceeded(&self) -> bool {
        let mut bytes = 0;
        WalkDir::new(self.folder)
            .min_depth(1)
            .into_iter()
            .enumerate()
            .any(|(seen, entry)| match entry {
                Ok(entry) => {
                    bytes += size(&entry);
                    bytes > self.bytes || seen >= self.entries || entry.depth() > MAX_DEPTH
                }
                // A folder that cannot be listed could hide any amount.
                Err(error) => error
                    .io_error()
                    .is_some_and(|cause| cause.kind() == io::ErrorKind::PermissionDenied),
            })
    }
}

fn size(entry: &walkdir::DirEntry) -> u64 {
    entry
        .metadata()
        .ok()
        .filter(|metadata| metadata.is_file())
        .map_or(0, |metadata| metadata.len())
}

pub fn empty(folder: &Path) -> io::Result<()> {
    // A program may have made a folder that its owner cannot list.
    fs::set_permissions(folder, fs::Permissions::from_mode(0o700))?;
    for entry in fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()? {
        if entry.file_type()?.is_dir() {
            empty(&entry.path())?;
            fs::remove_dir(entry.path())?;
        } else {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}
