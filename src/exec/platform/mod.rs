//! The boundary around everything that differs between operating systems.
//!
//! There are two platforms. Linux has the sandbox, and can measure a program while it runs. Plain
//! Unix has neither. `JUDGE_PLATFORM=unix` selects plain Unix on Linux too, so that it can be
//! tested there.
//!
//! This file chooses the platform and forwards calls to it. `interface` says what each call means.

mod child_setup;
mod interface;
#[cfg(target_os = "linux")]
mod linux;
mod unix;

pub use interface::{Child, Sample, Spawner, Wait};

use crate::exec::command::Setup;
use interface::Platform;
use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::fd::BorrowedFd;
use std::path::PathBuf;
use std::sync::LazyLock;

static PLATFORM: LazyLock<&dyn Platform> = LazyLock::new(|| {
    #[cfg(target_os = "linux")]
    if std::env::var_os("JUDGE_PLATFORM").is_none_or(|platform| platform != "unix") {
        return &linux::Linux;
    }
    &unix::Unix
});

/// The environment variables that steer this module, with their values. A launcher starts with an
/// empty environment, and must be given these so that it makes the same choices as `judge`.
pub fn launcher_environment() -> impl Iterator<Item = (&'static str, OsString)> {
    ["JUDGE_PLATFORM", "JUDGE_LANDLOCK_ABI"]
        .into_iter()
        .filter_map(|name| Some((name, std::env::var_os(name)?)))
}

pub fn prepare_launcher(setup: &Setup) -> anyhow::Result<Box<dyn Spawner>> {
    PLATFORM.prepare_launcher(setup)
}

pub fn judge_executable() -> io::Result<PathBuf> {
    PLATFORM.judge_executable()
}

pub fn enlarge_pipe(pipe: BorrowedFd<'_>) {
    PLATFORM.enlarge_pipe(pipe);
}

pub fn is_working(launcher: &std::process::Child) -> bool {
    PLATFORM.is_working(launcher)
}

pub fn waits_for(launcher: &std::process::Child) -> Wait {
    PLATFORM.waits_for(launcher)
}

pub fn bytes_written(launcher: &std::process::Child) -> Option<u64> {
    PLATFORM.bytes_written(launcher)
}

pub fn cores() -> Vec<usize> {
    PLATFORM.cores()
}

pub fn anonymous_file() -> io::Result<File> {
    PLATFORM.anonymous_file()
}

pub fn make_read_only(file: &File) -> io::Result<()> {
    PLATFORM.make_read_only(file)
}

pub fn reopen_for_reading(file: &File) -> io::Result<Option<File>> {
    PLATFORM.reopen_for_reading(file)
}
