//! Why a program could not be built or run, when the program itself is not to blame.
//!
//! A fault is the `Err` of `execute`, so there is no observation to assess. The only verdict that
//! a fault can be given is JE.

use super::CompileError;
use std::io;
use std::path::PathBuf;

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
    /// Even an empty program fails, with this line about a file that cannot be opened.
    StarvedToolchain { language: String, line: String },
    /// Cargo could not get a package's dependencies. This holds its message.
    NoDependencies(String),
    /// The language's compile command succeeded, but did not make what its run command needs.
    NoExecutable { language: String },
    /// A run failed in a way that this limit can cause.
    InheritedLimit(InheritedLimit),
    /// A program could not write all that it may in this folder.
    NoSpace { folder: PathBuf },
    /// This file of a build, or this working folder, was removed or changed while it was in use.
    Damaged(PathBuf),
    /// The kernel killed a program that was within its own limit.
    OutOfMemory,
    /// Each time that a run was repeated, `judge` was suspended and the run took too long.
    Suspended,
}

/// A hard limit that `judge` was started under, as set by `ulimit`. No process can raise it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InheritedLimit {
    pub resource: Resource,
    /// In seconds, in bytes or as a count, whichever suits the resource.
    pub value: u64,
}

/// What an inherited limit applies to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resource {
    Stack,
    CpuTime,
    FileSize,
    AddressSpace,
    DataSize,
    Processes,
    /// The processes of the container, or other control group, that `judge` runs in.
    GroupProcesses,
    OpenFiles,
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
