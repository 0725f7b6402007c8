//! Finds the files that a program has removed but still holds open. They take up space, although
//! no listing of its working folder shows them.

use rustix::process::Pid;
use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// The size of the unlinked files from `folder` that these processes hold. Each counts once.
pub fn total_bytes(pids: &[Pid], folder: &Path) -> u64 {
    let mut sizes_by_inode = BTreeMap::new();
    // At any moment a process can end or close a descriptor, and then it holds nothing there.
    for pid in pids {
        let Ok(descriptors) = fs::read_dir(format!("/proc/{}/fd", pid.as_raw_pid())) else {
            continue;
        };
        for descriptor in descriptors {
            let file = descriptor.and_then(|entry| unlinked_file(&entry.path(), folder));
            if let Ok(Some(file)) = file {
                sizes_by_inode.insert(file.ino(), file.len());
            }
        }
    }
    sizes_by_inode.into_values().fold(0, u64::saturating_add)
}

fn unlinked_file(descriptor: &Path, folder: &Path) -> io::Result<Option<Metadata>> {
    // The link still shows where the file was.
    if !fs::read_link(descriptor)?.starts_with(folder) {
        return Ok(None);
    }
    let file = fs::metadata(descriptor)?;
    Ok((file.is_file() && file.nlink() == 0).then_some(file))
}
