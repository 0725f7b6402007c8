//! Whether the folders that a program may write in had room for it.

use super::ended_run::EndedRun;
use crate::model::{MIB, MachineFault};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// With less room than this, a file system counts as full.
const MIN_FREE_BYTES: u64 = MIB;
const MIN_FREE_FILES: u64 = 16;
/// How much is written to find out whether the user's disk quota has room.
const QUOTA_PROBE_BYTES: u64 = 32 * MIB;

const NO_SPACE_MESSAGES: &[&str] = &["no space left on device", "quota exceeded"];

/// Fails if the folder's file system is full.
pub fn require_space(folder: &Path) -> Result<(), MachineFault> {
    require_free_bytes(folder, MIN_FREE_BYTES)
}

pub fn rule_out(run: &EndedRun<'_>) -> Result<(), MachineFault> {
    if run.is_explained() {
        return Ok(());
    }
    if !run.has_failed() {
        // A program can ignore a failed write, and go on to give a wrong answer.
        return match run.file_bytes {
            Some(_) => require_space(run.working_folder),
            None => Ok(()),
        };
    }
    let has_symptom = run.printed_any(NO_SPACE_MESSAGES);
    let other_folders = run.other_folders.iter().map(PathBuf::as_path);
    for folder in other_folders.chain([run.working_folder]) {
        require_space(folder)?;
        // A program that fails often removes its files, so the disk need not be full any more.
        if has_symptom {
            let allowed_bytes = run.observation.limits.output;
            require_free_bytes(folder, allowed_bytes)?;
            require_quota(folder, allowed_bytes.min(QUOTA_PROBE_BYTES))?;
        }
    }
    Ok(())
}

fn require_free_bytes(folder: &Path, wanted_bytes: u64) -> Result<(), MachineFault> {
    let status = match rustix::fs::statvfs(folder) {
        Ok(status) => status,
        Err(error) => {
            // Some file systems cannot tell, and a program without a sandbox can remove its folder.
            tracing::debug!(%error, ?folder, "cannot measure the free space");
            return Ok(());
        }
    };
    let free_blocks = if rustix::process::geteuid().is_root() {
        status.f_bfree
    } else {
        status.f_bavail
    };
    // A total of 0 means that the file system has no such limit.
    let lacks_bytes =
        status.f_blocks > 0 && free_blocks.saturating_mul(status.f_frsize) < wanted_bytes;
    let lacks_files = status.f_files > 0 && status.f_ffree < MIN_FREE_FILES;
    if lacks_bytes || lacks_files {
        return Err(no_space(folder));
    }
    Ok(())
}

/// A user's quota does not show in the free space, so the only test is to write.
fn require_quota(folder: &Path, wanted_bytes: u64) -> Result<(), MachineFault> {
    let write = || {
        let mut file = tempfile::tempfile_in(folder)?;
        io::copy(&mut io::repeat(1).take(wanted_bytes), &mut file)?;
        // A network file system reports the error only once the data is sent.
        file.sync_data()
    };
    match write().map_err(|error| error.kind()) {
        Err(io::ErrorKind::QuotaExceeded | io::ErrorKind::StorageFull) => Err(no_space(folder)),
        // Any other error says nothing about space.
        Ok(()) | Err(_) => Ok(()),
    }
}

/// The folder itself is temporary, so the fault names the one that it was made in.
fn no_space(folder: &Path) -> MachineFault {
    MachineFault::NoSpace {
        folder: folder.parent().unwrap_or(folder).to_owned(),
    }
}
