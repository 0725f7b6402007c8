//! What a launcher is told to start. Every path and number in it is final.

use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::time::Duration;

/// How many files a program may have open at least, unless the hard limit is lower.
pub const OPEN_FILES: u64 = 1024;

/// Where libc keeps named semaphores and shared memory.
pub const SHARED_MEMORY: &str = "/dev/shm";

/// Which system-call filter a launcher's programs run under. It is fixed for the launcher's life,
/// because a filter cannot be removed once it is installed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Confinement {
    /// No sandbox at all.
    None,
    /// The program may start threads, but not processes.
    OneProcess,
    /// The program may start processes too.
    Processes,
    /// Like `Processes`, but with no shared memory.
    Compiler,
}

/// The first message to a new launcher.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub confinement: Confinement,
    /// The working folder of every program that the launcher starts.
    pub folder: PathBuf,
    /// `None` if the programs see the same files as `judge`.
    pub view: Option<View>,
}

/// What a launcher's programs see of the file system. No path has a symbolic link before its end.
#[derive(Serialize, Deserialize)]
pub struct View {
    /// These folders look empty, apart from what is revealed.
    pub covered: BTreeSet<PathBuf>,
    /// Entries that lie directly in a covered folder.
    pub revealed: BTreeSet<PathBuf>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Command {
    /// The first word is an absolute path, or a path from `cwd`.
    pub argv: Vec<OsString>,
    /// The whole environment, except for `HOME` and `TMPDIR`, which name the working folder.
    pub env: Vec<OsString>,
    /// Where the program starts. `None` means the launcher's working folder.
    pub cwd: Option<PathBuf>,
    pub access: Access,
    pub bounds: Bounds,
    pub tracing: Tracing,
    /// The one core that it is to run on. `None` leaves that to the system.
    pub core: Option<usize>,
}

impl Command {
    /// The folders on its `PATH`.
    pub fn search_folders(&self) -> Vec<PathBuf> {
        for variable in &self.env {
            if let Some(value) = variable.as_bytes().strip_prefix(b"PATH=") {
                return std::env::split_paths(OsStr::from_bytes(value)).collect();
            }
        }
        Vec::new()
    }
}

/// Whether the launcher follows the program as a debugger would, to see where it crashes. That is
/// slow, so it is done only to explain a crash that has already happened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tracing {
    Off,
    On,
}

/// What a sandboxed program may touch besides its working folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Access {
    pub read: Vec<PathBuf>,
    pub write: Vec<PathBuf>,
    /// Other ways to reach what it may read. Unlike those paths, these may lead through links.
    pub named: Vec<PathBuf>,
    /// True if even the working folder may only be read.
    pub read_only_folder: bool,
}

/// The points at which a program is stopped. They can lie beyond the limits that it is judged by.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Bounds {
    pub cpu: Duration,
    /// Time spent waiting for a core does not count towards this.
    pub wall: Duration,
    pub memory: u64,
    pub stack: u64,
    /// Applies separately to standard output, to any one file, and to the whole working folder.
    pub output: u64,
}
