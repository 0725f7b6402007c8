//! Runs one program under limits and says what happened. Knows nothing of problems or verdicts.
//!
//! A child of `judge` would inherit its peak memory and be slow to start, so each worker has a
//! launcher: `judge` re-executed, small and single-threaded. `judge` sends it a command and three
//! descriptors over a socket, and reads the program's pipes while the launcher starts, watches
//! and reaps it. When the socket closes, for any reason, the launcher kills what it started.
#![allow(unsafe_code)]

mod dialogue;
mod folder;
mod launcher;
mod pipes;
mod platform;
mod serve;
mod supervise;
mod wire;

pub use dialogue::{Dialogue, Party, Stall, converse};
pub use launcher::{Finished, Launcher};
pub use platform::{input_file, sandbox_available};
pub use serve::serve_if_launcher;

use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// Processes and threads together.
pub const MAX_TASKS: usize = 1024;

/// Fixed for a launcher's life, because the system-call filter is installed once.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Confinement {
    None,
    OneProcess,
    Processes,
    Compiler,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Command {
    /// The first word is an absolute path, or one from `cwd`.
    pub argv: Vec<OsString>,
    /// The whole environment, but for `HOME` and `TMPDIR`, which name the working folder.
    pub env: Vec<OsString>,
    /// The working folder, unless this is set.
    pub cwd: Option<PathBuf>,
    pub access: Access,
    pub bounds: Bounds,
}

/// What a confined program may touch besides its working folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Access {
    pub read: Vec<PathBuf>,
    pub write: Vec<PathBuf>,
    pub read_only_folder: bool,
}

/// The points at which a program is stopped.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Bounds {
    pub cpu: Duration,
    /// Leaves out the time spent waiting for a core.
    pub wall: Duration,
    pub memory: u64,
    pub stack: u64,
    /// For standard output, for any one file, and for the working folder.
    pub output: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Execution {
    pub exit: Exit,
    pub stop: Option<Stop>,
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// Whether waiting for a core could be told from sleeping.
    pub sampled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}

/// Why a program was not left to finish, or what it overran as it did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stop {
    Cpu,
    Wall,
    Memory,
    Output,
    Files,
    Tasks,
    /// The caller had no more use for it.
    Asked,
}

/// The error of a run whose result was no longer wanted.
#[derive(Debug)]
pub struct Abandoned;

impl std::fmt::Display for Abandoned {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Abandoned {}

/// Asked every so often during a run; true abandons it.
pub type Abandon<'a> = &'a (dyn Fn() -> bool + Sync);

/// The stack that a program gets when it asks for `wanted`: no process can raise its hard limit.
pub fn stack_granted(wanted: u64) -> u64 {
    let hard = rustix::process::getrlimit(rustix::process::Resource::Stack).maximum;
    hard.map_or(wanted, |hard| hard.min(wanted))
}

fn timespec(time: Duration) -> rustix::event::Timespec {
    rustix::event::Timespec {
        tv_sec: time.as_secs() as _,
        tv_nsec: time.subsec_nanos() as _,
    }
}

/// `poll`, for which a signal is just an early return.
fn wait_for(fds: &mut [rustix::event::PollFd<'_>], timeout: Duration) -> std::io::Result<()> {
    match rustix::event::poll(fds, Some(&timespec(timeout))) {
        Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}
