//! The first thing that a launcher does: it separates itself from whatever started `judge`, so
//! that programs start in the same state however `judge` was called.

use crate::exec::command::OPEN_FILES;
use crate::files::if_exists;
use crate::text::parse_number;
use rustix::process::{Resource, getrlimit, setrlimit};
use std::io;
use std::os::fd::RawFd;
use std::os::unix::ffi::OsStrExt;

/// The signals other than the real-time ones.
const STANDARD_SIGNALS: std::ops::RangeInclusive<libc::c_int> = 1..=31;

/// The calling process must have only one thread.
pub fn detach() -> io::Result<()> {
    // A new session has no terminal, so Ctrl-C reaches only `judge`, and programs cannot open it.
    rustix::process::setsid()?;
    raise_soft_limits()?;
    close_inherited_descriptors_on_exec()?;
    block_all_signals();
    restore_default_signal_actions();
    Ok(())
}

/// Raises the soft limits that are not set anew for each run, as far as the hard limits allow.
fn raise_soft_limits() -> io::Result<()> {
    for resource in [
        #[cfg(not(target_os = "openbsd"))]
        Resource::As,
        Resource::Data,
        Resource::Nproc,
    ] {
        let mut limit = getrlimit(resource);
        limit.current = limit.maximum;
        setrlimit(resource, limit)?;
    }
    // This one is raised no further than is usual, because some programs close every descriptor
    // up to the limit.
    let mut open_files = getrlimit(Resource::Nofile);
    let wanted = OPEN_FILES.min(open_files.maximum.unwrap_or(u64::MAX));
    open_files.current = open_files.current.map(|current| current.max(wanted));
    Ok(setrlimit(Resource::Nofile, open_files)?)
}

/// The sandbox checks a file only when it is opened, so a descriptor that `judge` inherited from
/// its caller would give a program access that it should not have.
fn close_inherited_descriptors_on_exec() -> io::Result<()> {
    // A system without `/dev/fd` offers no portable way to list the descriptors.
    let Some(entries) = if_exists(std::fs::read_dir("/dev/fd"))? else {
        return Ok(());
    };
    for entry in entries {
        if let Some(descriptor) = parse_number::<RawFd>(entry?.file_name().as_bytes())
            && descriptor > libc::STDERR_FILENO
        {
            // SAFETY: The call takes no pointers, and closes nothing in this process. It can fail
            // only if the descriptor is not open, and then there is nothing to inherit.
            unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
        }
    }
    Ok(())
}

/// A launcher that a signal ended would leave its program's processes behind. It should exit only
/// when its socket closes, because then it kills them first.
fn block_all_signals() {
    // SAFETY: All zeros is a valid `sigset_t`, the pointer is to a live local, and the old mask may
    // be null. Neither call can fail with these arguments.
    unsafe {
        let mut all_signals = std::mem::zeroed();
        libc::sigfillset(&mut all_signals);
        libc::sigprocmask(libc::SIG_SETMASK, &all_signals, std::ptr::null_mut());
    }
}

/// An ignored signal stays ignored across exec, and Rust itself ignores SIGPIPE. This also removes
/// Rust's handlers, which must not run in a child that shares the launcher's memory.
fn restore_default_signal_actions() {
    for signal in STANDARD_SIGNALS {
        // SAFETY: The default action runs no code in this process. The call fails only for SIGKILL
        // and SIGSTOP, which always have their default action.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
}
