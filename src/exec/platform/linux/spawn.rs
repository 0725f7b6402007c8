//! Starts a program. This happens once for every run, so it has to be fast.
//!
//! `fork` would copy the launcher's page tables, only for exec to throw them away. So the child is
//! cloned in the manner of `vfork`: it shares the launcher's memory, and the launcher is suspended
//! until the child has called exec or exited. `posix_spawn` works the same way, but it cannot set
//! rlimits or enter a sandbox.
//!
//! Code that runs in the child must not allocate, take a lock or panic. The child can be killed at
//! any instruction, and the launcher would be left with whatever it had half done.

use super::child_stack::ChildStack;
use super::sandbox::ChildSandbox;
use super::trace::Tracer;
use crate::exec::command::{Command, Tracing};
use crate::exec::platform::child_setup::{Rlimits, cannot_start, environment, unblock_signals};
use crate::exec::platform::interface::Child;
use rustix::process::{Pid, PidfdFlags, Signal, WaitOptions};
use rustix::thread::{CpuSet, sched_setaffinity};
use std::convert::Infallible;
use std::ffi::{CString, OsString, c_char, c_int, c_void};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// The exit code of a child that could not exec, as in a shell.
const EXEC_FAILED: c_int = 127;

/// All that the child needs, prepared beforehand because the child must not allocate.
struct ExecArgs<'a> {
    argv: CStringArray,
    env: CStringArray,
    cwd: CString,
    stdio: &'a [OwnedFd; 3],
    rlimits: Rlimits,
    sandbox: Option<ChildSandbox<'a>>,
    tracing: Tracing,
    core: Option<usize>,
    /// The child writes here why it could not exec. An exit code alone could be mistaken for the
    /// program's own.
    failure: Option<io::Error>,
}

pub fn spawn(
    command: &Command,
    working_folder: &Path,
    stdio: &[OwnedFd; 3],
    sandbox: Option<ChildSandbox<'_>>,
    stack: &mut ChildStack,
) -> io::Result<Child> {
    let cwd = command.cwd.as_deref().unwrap_or(working_folder);
    let mut args = ExecArgs {
        argv: CStringArray::new(&command.argv)?,
        env: CStringArray::new(&environment(command, working_folder))?,
        cwd: CString::new(cwd.as_os_str().as_bytes())?,
        stdio,
        rlimits: Rlimits::new(&command.bounds),
        sandbox,
        tracing: command.tracing,
        core: command.core,
        failure: None,
    };
    let pid = clone_child(&mut args, stack).map_err(|cause| cannot_start(command, &cause))?;
    if let Some(cause) = args.failure {
        rustix::process::waitpid(Some(pid), WaitOptions::empty())?;
        return Err(cannot_start(command, &cause));
    }
    Ok(Child {
        pid,
        exit_notice: open_exit_notice(pid),
    })
}

/// Creates the child, and returns once it has called exec or exited.
fn clone_child(args: &mut ExecArgs<'_>, stack: &mut ChildStack) -> io::Result<Pid> {
    // musl reads `clone`'s optional arguments only as far as the flags call for. CLONE_CHILD_SETTID
    // calls for the last of them, so every libc has to pass on the password, which is the first.
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_CHILD_SETTID | libc::SIGCHLD;
    let mut unused_child_id: libc::pid_t = 0;
    // Without a sandbox there is no filter to look at the password, and any value will do.
    let fork_password = match &args.sandbox {
        Some(sandbox) => sandbox.fork_password.as_argument(),
        None => 0,
    };
    // SAFETY:
    // - CLONE_VFORK suspends this thread, the launcher's only one, until the child has called exec
    //   or exited. So `args`, `stack` and this thread's `errno` are the child's alone meanwhile,
    //   and they outlive its use of them.
    // - The child cannot overflow its stack into other memory. Rust touches each page of a large
    //   frame in order, and libc's system call wrappers have small frames, so it would fault on
    //   the guard page first.
    // - No signal handler can run in the child, because the launcher has removed them all.
    // - The password takes the place of the `parent_tid` pointer, which the kernel ignores unless
    //   CLONE_PARENT_SETTID or CLONE_PIDFD is among the flags.
    // - The kernel writes to `unused_child_id` before the child runs, while this thread waits.
    let result = unsafe {
        libc::clone(
            child_main,
            stack.top(),
            flags,
            std::ptr::from_mut(args).cast(),
            fork_password,
            std::ptr::null_mut::<c_void>(),
            &raw mut unused_child_id,
        )
    };
    if result < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(Pid::from_raw(result).expect("clone returns a positive id to the parent"))
}

fn open_exit_notice(pid: Pid) -> Option<OwnedFd> {
    let Ok(pidfd) = rustix::process::pidfd_open(pid, PidfdFlags::empty()) else {
        // Kernels before 5.3 lack this call, and some containers forbid it. The supervisor then
        // checks for the exit at short intervals.
        return None;
    };
    Some(pidfd)
}

/// The function that the child starts in. It returns only if the program could not be started.
extern "C" fn child_main(args: *mut c_void) -> c_int {
    // SAFETY: `clone_child` passes a pointer made from its `&mut ExecArgs`, and stays suspended
    // for as long as this function runs.
    let args = unsafe { &mut *args.cast::<ExecArgs<'_>>() };
    let Err(failure) = set_up_and_exec(args);
    args.failure = Some(failure);
    EXEC_FAILED
}

fn set_up_and_exec(args: &mut ExecArgs<'_>) -> io::Result<Infallible> {
    // A process group of its own lets the launcher kill the program's processes with one call.
    rustix::process::setpgid(None, None)?;
    // The program must not live on if the launcher is killed.
    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
    rustix::process::chdir(args.cwd.as_c_str())?;
    let [stdin, stdout, stderr] = args.stdio;
    redirect(libc::STDIN_FILENO, stdin)?;
    redirect(libc::STDOUT_FILENO, stdout)?;
    redirect(libc::STDERR_FILENO, stderr)?;
    args.rlimits.apply()?;
    if let Some(core) = args.core {
        stay_on_core(core);
    }
    if args.tracing == Tracing::On {
        let password = args.sandbox.as_ref().map(|sandbox| sandbox.fork_password);
        Tracer::new(password).attach_to_self();
    }
    if let Some(sandbox) = &mut args.sandbox {
        sandbox.enter()?;
    }
    unblock_signals();
    let argv = &args.argv.pointers;
    // SAFETY: A `CStringArray` ends in a null pointer, and owns the strings that it points to.
    unsafe { libc::execve(argv[0], argv.as_ptr(), args.env.pointers.as_ptr()) };
    Err(io::Error::last_os_error())
}

fn stay_on_core(core: usize) {
    let mut cores = CpuSet::new();
    cores.set(core);
    match sched_setaffinity(None, &cores) {
        Ok(()) => {}
        // The core may have been taken away meanwhile. The program is then only slower.
        Err(_unavailable) => {}
    }
}

fn redirect(standard_stream: c_int, file: &OwnedFd) -> io::Result<()> {
    // SAFETY: The child was cloned without CLONE_FILES, so it has its own table of descriptors,
    // and this closes none of the launcher's.
    if unsafe { libc::dup2(file.as_raw_fd(), standard_stream) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

/// A list of strings in the form that `execve` takes.
struct CStringArray {
    /// One pointer to each string, and then a null pointer.
    pointers: Vec<*const c_char>,
    /// Keeps the strings alive.
    _strings: Vec<CString>,
}

impl CStringArray {
    fn new(words: &[OsString]) -> io::Result<Self> {
        let mut strings = Vec::with_capacity(words.len());
        for word in words {
            strings.push(CString::new(word.as_bytes())?);
        }
        let mut pointers = Vec::with_capacity(words.len() + 1);
        pointers.extend(strings.iter().map(|string| string.as_ptr()));
        pointers.push(std::ptr::null());
        Ok(Self {
            pointers,
            _strings: strings,
        })
    }
}
