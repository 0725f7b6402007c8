//! The boundary around everything that only Linux has. Beside it lies a plain Unix path, which
//! `JUDGE_PLATFORM=unix` selects on Linux too.

#[cfg(target_os = "linux")]
mod linux;
mod unix;

use super::command::{Bounds, Command, Confinement, Setup};
use rustix::process::{Pid, Resource, Rlimit};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

/// The launcher's view of the system.
pub trait Platform {
    /// The child leads a process group of its own.
    fn spawn(&mut self, command: &Command, stdio: [OwnedFd; 3]) -> io::Result<Child>;

    /// Looks at the living tree; shared memory is counted once if that decides `memory_bound`.
    fn sample(&self, memory_bound: u64) -> Option<Sample>;

    fn descendants(&self) -> Vec<Pid>;
}

pub struct Child {
    pub pid: Pid,
    /// Becomes readable when the child ends.
    pub exit_notice: Option<OwnedFd>,
}

#[derive(Default)]
pub struct Sample {
    pub cpu: Duration,
    pub memory: u64,
    pub processes: usize,
    pub tasks: usize,
    pub runnable: bool,
}

/// What an idle program is waiting for.
#[derive(Clone, Copy, PartialEq)]
pub enum Wait {
    Time,
    /// Every one of its threads is blocked on a pipe.
    Pipe,
    /// One of its threads is reading, and none is ready to run.
    Input,
    Unknown,
}

/// What a system can offer beyond plain Unix, whose behaviour the defaults are.
trait System: Sync {
    /// Turns this process into a launcher, and names the isolation in force.
    fn start(&self, setup: &Setup) -> anyhow::Result<(Box<dyn Platform>, String)> {
        anyhow::ensure!(
            setup.confinement == Confinement::None,
            "the sandbox needs Linux"
        );
        Ok((Box::new(unix::Plain::new(setup)), String::new()))
    }

    fn own_executable(&self) -> io::Result<PathBuf> {
        std::env::current_exe()
    }

    fn blank_file(&self) -> io::Result<File> {
        tempfile::tempfile()
    }

    fn make_read_only(&self, _file: &File) -> io::Result<()> {
        Ok(())
    }

    fn enlarge_pipe(&self, _pipe: BorrowedFd<'_>) {}

    /// Whether the launcher, or anything below it, is running or ready to.
    fn is_working(&self, _launcher: u32) -> bool {
        false
    }

    fn waits_for(&self, _launcher: u32) -> Wait {
        Wait::Unknown
    }
}

struct Unix;
impl System for Unix {}

static SYSTEM: LazyLock<&dyn System> = LazyLock::new(|| {
    #[cfg(target_os = "linux")]
    if std::env::var_os("JUDGE_PLATFORM").is_none_or(|platform| platform != "unix") {
        return &linux::Linux;
    }
    &Unix
});

/// The variables that a launcher needs to choose as `judge` did.
pub fn switches() -> impl Iterator<Item = (&'static str, OsString)> {
    ["JUDGE_PLATFORM", "JUDGE_LANDLOCK_ABI"]
        .into_iter()
        .filter_map(|name| Some((name, std::env::var_os(name)?)))
}

pub fn start(setup: &Setup) -> anyhow::Result<(Box<dyn Platform>, String)> {
    SYSTEM.start(setup)
}

pub fn own_executable() -> io::Result<PathBuf> {
    SYSTEM.own_executable()
}

pub fn enlarge_pipe(pipe: BorrowedFd<'_>) {
    SYSTEM.enlarge_pipe(pipe);
}

pub fn is_working(launcher: &std::process::Child) -> bool {
    SYSTEM.is_working(launcher.id())
}

pub fn waits_for(launcher: &std::process::Child) -> Wait {
    SYSTEM.waits_for(launcher.id())
}

/// A nameless file for standard input: it tells a program nothing of where its case is kept.
pub fn input_file(fill: impl FnOnce(&mut File) -> anyhow::Result<()>) -> anyhow::Result<File> {
    let mut file = SYSTEM.blank_file()?;
    fill(&mut file)?;
    file.rewind()?;
    SYSTEM.make_read_only(&file)?;
    Ok(file)
}

/// Memory has no rlimit: runtimes that reserve address space would fail under one.
fn rlimits(bounds: &Bounds) -> [(Resource, Rlimit); 4] {
    let limit = |resource, wanted: u64, above: u64| {
        let hard = rustix::process::getrlimit(resource)
            .maximum
            .unwrap_or(u64::MAX);
        let (current, maximum) = (Some(wanted.min(hard)), Some((wanted + above).min(hard)));
        (resource, Rlimit { current, maximum })
    };
    [
        // The kernel's count runs up to 7% ahead, so this is only a backstop.
        limit(
            Resource::Cpu,
            (bounds.cpu.as_secs_f64() * 1.1).ceil() as u64 + 1,
            1,
        ),
        // Solutions often raise their own; the memory limit still holds them.
        (
            Resource::Stack,
            Rlimit {
                current: Some(bounds.stack),
                maximum: rustix::process::getrlimit(Resource::Stack).maximum,
            },
        ),
        // One byte over shows that the bound was crossed, even if the signal is ignored.
        limit(Resource::Fsize, bounds.output + 1, 0),
        limit(Resource::Core, 0, 0),
    ]
}

fn environment(command: &Command, folder: &Path) -> Vec<OsString> {
    let own =
        ["HOME=", "TMPDIR="].map(|name| OsString::from_iter([name.as_ref(), folder.as_os_str()]));
    command.env.iter().cloned().chain(own).collect()
}

fn cannot_start(command: &Command, cause: &io::Error) -> io::Error {
    io::Error::other(format!(
        "cannot start {}: {cause}",
        command.argv[0].display()
    ))
}

/// Undoes the launcher's blocking of every signal. Safe to call between fork and exec.
fn unblock_signals() {
    // SAFETY: `sigemptyset` initialises the set, and both calls are async-signal-safe.
    unsafe {
        let mut none = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
    }
}
