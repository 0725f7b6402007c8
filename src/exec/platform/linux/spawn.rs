//! Starts a child that borrows the launcher's memory until it execs, so nothing is copied.

use super::super::{cannot_start, environment, rlimits, unblock_signals};
use super::syscalls::Filters;
use super::{Child, Command};
use rustix::process::{Pid, PidfdFlags, Resource, Rlimit, Signal};
use std::ffi::{CString, OsStr, OsString, c_char, c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// All that the child needs, prepared beforehand because it must not allocate.
struct ExecArgs<'a> {
    argv: Vec<*const c_char>,
    env: Vec<*const c_char>,
    cwd: CString,
    stdio: &'a [OwnedFd; 3],
    limits: [(Resource, Rlimit); 4],
    jail: Option<(BorrowedFd<'a>, &'a mut Filters)>,
    /// Set by the child, so that a failure to start is never taken for the program's own.
    failure: Option<io::Error>,
}

#[repr(align(16))]
struct Stack([MaybeUninit<u8>; 64 << 10]);

pub fn spawn<'a>(
    command: &Command,
    folder: &Path,
    stdio: &'a [OwnedFd; 3],
    jail: Option<(BorrowedFd<'a>, &'a mut Filters)>,
) -> io::Result<Child> {
    let (argv, env) = (
        c_strings(&command.argv)?,
        c_strings(&environment(command, folder))?,
    );
    let pointers = |strings: &[CString]| {
        strings
            .iter()
            .map(|string| string.as_ptr())
            .chain([std::ptr::null()])
            .collect()
    };
    let password = jail
        .as_ref()
        .map_or(0, |(_, filters)| filters.fork_password);
    let mut birth = ExecArgs {
        argv: pointers(&argv),
        env: pointers(&env),
        cwd: c_string(command.cwd.as_deref().unwrap_or(folder).as_os_str())?,
        stdio,
        limits: rlimits(&command.bounds),
        jail,
        failure: None,
    };
    let mut stack = Stack([MaybeUninit::uninit(); _]);
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: CLONE_VFORK suspends this thread, the only one, until the child execs or exits, so
    // `birth` and `stack` are the child's alone and outlive its use of them. Signals are blocked.
    // Without CLONE_PARENT_SETTID the kernel ignores the argument that carries the password.
    let pid = unsafe {
        libc::clone(
            child,
            stack.0.as_mut_ptr_range().end.cast(),
            flags,
            (&raw mut birth).cast(),
            password,
        )
    };
    let pid = Pid::from_raw(pid.max(0))
        .ok_or_else(|| cannot_start(command, &io::Error::last_os_error()))?;
    if let Some(cause) = birth.failure {
        rustix::process::waitpid(Some(pid), rustix::process::WaitOptions::empty())?;
        return Err(cannot_start(command, &cause));
    }
    let exit_notice = rustix::process::pidfd_open(pid, PidfdFlags::empty()).ok();
    Ok(Child { pid, exit_notice })
}

extern "C" fn child(birth: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its `ExecArgs` and does not touch it until this process is done with it.
    let birth = unsafe { &mut *birth.cast::<ExecArgs<'_>>() };
    let Err(failure) = birth.become_program();
    birth.failure = Some(failure);
    127
}

impl ExecArgs<'_> {
    fn become_program(&mut self) -> io::Result<std::convert::Infallible> {
        let checked = |result: i64| {
            if result < 0 {
                Err(io::Error::last_os_error())
            } else {
                Ok(())
            }
        };
        rustix::process::setpgid(None, None)?;
        rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
        rustix::process::chdir(self.cwd.as_c_str())?;
        for (target, fd) in (0..).zip(self.stdio) {
            // SAFETY: this process has a descriptor table of its own.
            checked(unsafe { libc::dup2(fd.as_raw_fd(), target) }.into())?;
        }
        for (resource, limit) in self.limits {
            rustix::process::setrlimit(resource, limit)?;
        }
        if let Some((ruleset, filters)) = &mut self.jail {
            // SAFETY: the call takes a live descriptor and no pointers.
            checked(unsafe {
                libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0)
            } as _)?;
            filters.confine_signals_to_self()?;
        }
        unblock_signals();
        // SAFETY: both arrays end in null, and point into strings that `spawn` keeps alive.
        unsafe { libc::execve(self.argv[0], self.argv.as_ptr(), self.env.as_ptr()) };
        Err(io::Error::last_os_error())
    }
}

fn c_string(word: &OsStr) -> io::Result<CString> {
    Ok(CString::new(word.as_bytes())?)
}

fn c_strings(words: &[OsString]) -> io::Result<Vec<CString>> {
    words.iter().map(|word| c_string(word)).collect()
}
