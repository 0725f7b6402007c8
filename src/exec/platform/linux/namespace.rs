//! Gives a launcher a *mount namespace*: its own table of mounts, which its programs inherit and
//! no other process sees. In it, empty file systems are mounted over the folders to be covered.
//!
//! Making one takes a privilege. An ordinary user gets it inside a *user namespace*, and the
//! launcher gives it up again before it starts any program.

use crate::exec::command::{SHARED_MEMORY, View};
use crate::files::if_exists;
use anyhow::{Context, Result};
use rustix::fs::{Mode, OFlags};
use rustix::process::{getegid, geteuid};
use std::ffi::{CStr, CString, c_ulong};
use std::fs::{self, File};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// What a program leaves there unmapped is not counted as its memory, so the room is small.
const SHARED_MEMORY_OPTIONS: &CStr = c"mode=1777,size=64m,nr_inodes=4096";

/// The calling process must have only one thread. After an error it is of no further use.
pub fn enter(view: &View) -> Result<()> {
    unshare().context("cannot make a mount namespace")?;
    // Without this, the mounts below could spread to the rest of the system.
    let root = Path::new("/");
    mount(root, root, libc::MS_SLAVE | libc::MS_REC, c"").context("cannot separate the mounts")?;
    // The set is sorted, so a folder is covered before those that are revealed inside it.
    for folder in &view.covered {
        if folder.is_dir() {
            cover(folder, view).with_context(|| format!("cannot hide {}", folder.display()))?;
        }
    }
    Ok(())
}

/// Mounts an empty `/dev/shm` for this launcher alone. The caller must have called [`enter`].
/// Returns false if there is no such folder, or if the system's one has to stay, because programs
/// need something in it. They could write to whatever was revealed in theirs.
pub fn mount_shared_memory(view: &View) -> Result<bool> {
    let folder = Path::new(SHARED_MEMORY);
    let is_needed = view.revealed.iter().any(|path| path.starts_with(folder));
    if is_needed || folder.is_symlink() || !folder.is_dir() {
        return Ok(false);
    }
    mount_empty(folder, SHARED_MEMORY_OPTIONS).context("cannot mount /dev/shm")?;
    Ok(true)
}

/// Programs can make only plain files there.
pub fn empty_shared_memory() -> io::Result<()> {
    for entry in fs::read_dir(SHARED_MEMORY)? {
        fs::remove_file(entry?.path())?;
    }
    Ok(())
}

fn unshare() -> io::Result<()> {
    let (user, group) = (geteuid(), getegid());
    // In a user namespace, root would lose its right to read other users' files.
    let flags = if user.is_root() {
        libc::CLONE_NEWNS
    } else {
        libc::CLONE_NEWNS | libc::CLONE_NEWUSER
    };
    // SAFETY: The call takes no pointers, and these flags leave memory and descriptors as they are.
    if unsafe { libc::unshare(flags) } < 0 {
        return Err(io::Error::last_os_error());
    }
    if !user.is_root() {
        // The user keeps the same ids. The kernel demands the first write before the last.
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", format!("{0} {0} 1", user.as_raw()))?;
        fs::write("/proc/self/gid_map", format!("{0} {0} 1", group.as_raw()))?;
    }
    Ok(())
}

fn cover(folder: &Path, view: &View) -> io::Result<()> {
    // Through a descriptor, the folder's real contents can still be reached once it is covered.
    let real = rustix::fs::open(folder, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    let real_folder = PathBuf::from(format!("/proc/self/fd/{}", real.as_raw_fd()));
    mount_empty(folder, c"mode=755")?;
    for path in &view.revealed {
        if path.parent() == Some(folder)
            && let Some(name) = path.file_name()
        {
            reveal(&real_folder.join(name), path)?;
        }
    }
    Ok(())
}

fn reveal(real: &Path, path: &Path) -> io::Result<()> {
    let Some(metadata) = if_exists(real.symlink_metadata())? else {
        return Ok(());
    };
    if metadata.is_symlink() {
        return std::os::unix::fs::symlink(fs::read_link(real)?, path);
    }
    if metadata.is_dir() {
        fs::create_dir(path)?;
    } else {
        File::create(path)?;
    }
    mount(real, path, libc::MS_BIND | libc::MS_REC, c"")
}

fn mount_empty(folder: &Path, options: &CStr) -> io::Result<()> {
    let flags = libc::MS_NOSUID | libc::MS_NODEV | libc::MS_NOEXEC;
    mount(Path::new("tmpfs"), folder, flags, options)
}

/// Unless `flags` asks for a change to existing mounts, this mounts a new file system in memory.
fn mount(source: &Path, target: &Path, flags: c_ulong, options: &CStr) -> io::Result<()> {
    let source = CString::new(source.as_os_str().as_bytes())?;
    let target = CString::new(target.as_os_str().as_bytes())?;
    let (kind, options) = (c"tmpfs".as_ptr(), options.as_ptr().cast());
    // SAFETY: Each pointer is to a string that ends in a null byte and outlives the call.
    if unsafe { libc::mount(source.as_ptr(), target.as_ptr(), kind, flags, options) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}
