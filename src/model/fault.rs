//! Why a program could not be built or run, when the program itself is not to blame.
//!
//! A fault is the `Err` of `execute`, so there is no observation to assess. The only verdict that
//! a fault can be given is JE.

use super::CompileError;
use std::io;

/// Why a run gave no observation.
#[derive(Clone, Debug)]
pub enum RunError {
    /// Its result was no longer wanted, as after Ctrl-C.
    Cancelled,
    Machine(MachineFault),
}

#[derive(Clone, Debug, PartialEq)]
pub enum MachineFault {
    /// A file or a process could not be used. This holds the error's message.
    System(String),
    /// The language's own hello program does not compile either.
    BrokenToolchain {
        language: String,
        error: Box<CompileError>,
    },
    /// The language's compile command succeeded, but did not make what its run command needs.
    NoExecutable { language: String },
}

impl std::error::Error for RunError {}

impl From<MachineFault> for RunError {
    fn from(fault: MachineFault) -> Self {
        Self::Machine(fault)
    }
}

impl From<anyhow::Error> for RunError {
    fn from(error: anyhow::Error) -> Self {
        Self::Machine(MachineFault::System(format!("{error:#}")))
    }
}

impl From<io::Error> for RunError {
    fn from(error: io::Error) -> Self {
        Self::Machine(MachineFault::System(error.to_string()))
    }
}
