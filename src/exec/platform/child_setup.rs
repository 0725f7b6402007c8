//! The steps of starting a program that are the same on every platform.
//!
//! An *rlimit* is a limit that the kernel enforces on one process. It has a soft value, which is
//! the one in force, and a hard value, up to which the process may raise the soft one.

use crate::exec::command::{Bounds, Command};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::ffi::OsString;
use std::io;
use std::path::Path;

/// The rlimits of a program.
///
/// Memory has none, because the only one that works limits address space. Java, Node and the
/// sanitizers reserve far more of that than they use, and would fail to start.
pub struct Rlimits {
    cpu_seconds: Rlimit,
    stack: Rlimit,
    file_size: Rlimit,
    core_dump_size: Rlimit,
}

impl Rlimits {
    pub fn new(bounds: &Bounds) -> Self {
        // The kernel's count for this limit runs up to 7% ahead of the CPU time that it reports.
        // So the limit has a margin, and only stops a program that sampling has not stopped.
        let cpu_seconds = (bounds.cpu.as_secs_f64() * 1.1).ceil() as u64 + 1;
        // A file one byte too long shows that the bound was crossed, even if the program ignores
        // the signal that the kernel sends it.
        let file_size = bounds.output + 1;
        Self {
            // The soft limit sends a signal that can be caught. The hard one kills.
            cpu_seconds: capped(Resource::Cpu, cpu_seconds, cpu_seconds + 1),
            // Solutions often raise their own stack limit, so the hard limit is left as it is.
            // The memory limit still applies to the stack.
            stack: Rlimit {
                current: Some(bounds.stack),
                maximum: getrlimit(Resource::Stack).maximum,
            },
            file_size: capped(Resource::Fsize, file_size, file_size),
            core_dump_size: capped(Resource::Core, 0, 0),
        }
    }

    /// Sets the limits on the calling process. Safe to call between fork and exec.
    pub fn apply(&self) -> io::Result<()> {
        setrlimit(Resource::Cpu, self.cpu_seconds)?;
        setrlimit(Resource::Stack, self.stack)?;
        setrlimit(Resource::Fsize, self.file_size)?;
        setrlimit(Resource::Core, self.core_dump_size)?;
        Ok(())
    }
}

/// An rlimit no higher than the launcher's hard limit, which a child would not be allowed to pass.
fn capped(resource: Resource, soft: u64, hard: u64) -> Rlimit {
    let ceiling = getrlimit(resource).maximum.unwrap_or(u64::MAX);
    Rlimit {
        current: Some(soft.min(ceiling)),
        maximum: Some(hard.min(ceiling)),
    }
}

/// The program's whole environment, as `NAME=value` strings.
pub fn environment(command: &Command, working_folder: &Path) -> Vec<OsString> {
    let mut variables = command.env.clone();
    for prefix in ["HOME=", "TMPDIR="] {
        let mut variable = OsString::from(prefix);
        variable.push(working_folder);
        variables.push(variable);
    }
    variables
}

/// A launcher blocks every signal, and its child would keep that mask across exec. This clears
/// the mask. Safe to call between fork and exec.
pub fn unblock_signals() {
    // SAFETY: All zeros is a valid `sigset_t`, the pointer is to a live local, and the old mask may
    // be null. Both calls are async-signal-safe, and cannot fail with these arguments.
    unsafe {
        let mut no_signals = std::mem::zeroed();
        libc::sigemptyset(&mut no_signals);
        libc::sigprocmask(libc::SIG_SETMASK, &no_signals, std::ptr::null_mut());
    }
}

pub fn cannot_start(command: &Command, cause: &io::Error) -> io::Error {
    let program = command.argv[0].display();
    io::Error::other(format!("cannot start {program}: {cause}"))
}
