//! What each platform must provide.
//!
//! A `Platform` has no state, and both `judge` and its launchers use it. A `Spawner` exists only
//! inside a launcher, and holds what that launcher keeps from one run to the next.
//!
//! A program's *tree* is its first process and all that descend from it. A launcher runs one
//! program at a time, so the tree is the same as the launcher's descendants. A thread is
//! *runnable* if it is running, or is ready to run and only waits for a core.

use crate::exec::command::{Command, Setup};
use rustix::process::Pid;
use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::PathBuf;
use std::time::Duration;

/// The services of one kind of operating system.
pub trait Platform: Sync {
    /// Makes the calling process ready to start programs. This cannot be undone, and the process
    /// must have only one thread from here on.
    fn prepare_launcher(&self, setup: &Setup) -> anyhow::Result<Box<dyn Spawner>>;

    /// The path to execute in order to start another copy of `judge`.
    fn judge_executable(&self) -> io::Result<PathBuf>;

    /// An empty file that has no path.
    fn anonymous_file(&self) -> io::Result<File>;

    /// Forbids any further change to an anonymous file, if the platform can.
    fn make_read_only(&self, file: &File) -> io::Result<()>;

    /// Another descriptor of an anonymous file, through which that cannot be changed. `None` if the
    /// platform has no way to make one.
    fn reopen_for_reading(&self, file: &File) -> io::Result<Option<File>>;

    /// Gives a pipe a larger buffer, if the platform can, so that its writer blocks less often.
    fn enlarge_pipe(&self, pipe: BorrowedFd<'_>);

    /// True if the launcher's program has a runnable thread, or the launcher is busy starting it
    /// or cleaning up after it. False if the platform cannot tell.
    fn is_working(&self, launcher: &std::process::Child) -> bool;

    /// What the launcher's program is blocked on.
    fn waits_for(&self, launcher: &std::process::Child) -> Wait;

    /// How many bytes all of the launcher's programs have written so far, to pipes and files
    /// together. It is exact only between two runs. `None` if the platform cannot tell.
    fn bytes_written(&self, launcher: &std::process::Child) -> Option<u64>;

    /// The cores that programs may run on, with the calling thread's first. Empty if the platform
    /// cannot keep a program on one core.
    fn cores(&self) -> Vec<usize>;
}

/// Starts a launcher's programs, and inspects the one that is running.
pub trait Spawner {
    /// Names the mechanisms that confine the programs, for the report. Empty if there are none.
    fn isolation(&self) -> String;

    /// Starts a program as the leader of a new process group, with `stdio` as its standard input,
    /// output and error.
    fn spawn(&mut self, command: &Command, stdio: [OwnedFd; 3]) -> io::Result<Child>;

    /// Measures the tree. `None` if it is empty, or the platform cannot measure it.
    ///
    /// Counting only once the memory that several processes share is slow, so that is done only
    /// when the plain sum is above `memory_bound`.
    fn sample(&self, memory_bound: u64) -> Option<Sample>;

    /// The processes of the tree, parents first. Empty if the platform cannot list them.
    fn descendants(&self) -> Vec<Pid>;

    /// The size of the files that the tree holds open after removing them from the working folder.
    /// 0 if the platform cannot tell.
    fn unlinked_bytes(&self) -> u64;

    /// For a traced process that has stopped at a segmentation fault, how far below the top of its
    /// stack the address lies. `None` if the platform cannot tell.
    fn fault_depth(&self, pid: Pid) -> Option<u64>;

    /// Lets a traced process go on, and receive the signal that it has stopped at.
    fn resume(&self, pid: Pid, signal: i32);
}

/// The first process of a program.
pub struct Child {
    pub pid: Pid,
    /// A descriptor that becomes readable when the process ends, if the platform has such a thing.
    pub exit_notice: Option<OwnedFd>,
}

/// The state of a tree at one moment.
#[derive(Default)]
pub struct Sample {
    /// CPU time so far, without that of the processes that the launcher has already reaped.
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
    pub processes: usize,
    /// The threads of all the processes together.
    pub threads: usize,
    /// True if any thread is runnable.
    pub runnable: bool,
}

/// What an idle program is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    /// A thread sleeps or waits for a signal, and no thread waits for a descriptor.
    Time,
    /// Every thread is blocked on a pipe, whether reading or writing.
    Pipe,
    /// A thread is blocked reading a pipe, and no thread is runnable.
    Input,
    /// Something else, or the platform cannot tell.
    Unknown,
}
