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

pub fn is_overfull(folder: &Path, max_bytes: u64) -> bool {
    let mut bytes = 0;
    WalkDir::new(folder).min_depth(1).into_iter().enumerate().any(|(seen, entry)| match entry {
        Ok(entry) => {
            if entry.file_type().is_file() {
                bytes += entry.metadata().map_or(0, |metadata| metadata.len());
            }
            bytes > max_bytes || seen >= MAX_ENTRIES || entry.depth() > MAX_DEPTH
        }
        // A folder that cannot be listed could hide any amount.
        Err(error) => error.io_error().is_some_and(|cause| cause.kind() == io::ErrorKind::PermissionDenied),
    })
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
