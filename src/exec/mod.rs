//! Runs one program under limits and says what happened. Knows nothing of problems or verdicts.
//!
//! A child of `judge` would inherit its peak memory and be slow to start, so each worker has a
//! launcher: `judge` re-executed, small and single-threaded. `judge` sends it a command and three
//! descriptors over a socket, and reads the program's pipes while the launcher starts, watches
//! and reaps it. When the socket closes, for any reason, the launcher kills what it started.
#![allow(unsafe_code)]

mod command;
mod interaction;
mod launcher;
mod pipes;
mod platform;
mod poll;

pub use crate::model::{Exit, MAX_TASKS, Stop, Termination};
pub use command::{Access, Bounds, Command, Confinement};
pub use interaction::{Dialogue, Party, Stall, converse};
pub use launcher::{Finished, Launcher, serve_if_launcher};
pub use platform::input_file;

/// A launcher with the sandbox in force, or why this system cannot have one.
pub fn sandbox_available() -> anyhow::Result<Launcher> {
    Launcher::start(Confinement::OneProcess)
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
