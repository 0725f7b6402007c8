//! The plain Unix platform. A program gets rlimits and a process group, but no sandbox. Its time
//! and memory are known only once it has ended.

use super::child_setup::{Rlimits, cannot_start, environment, unblock_signals};
use super::interface::{Child, Platform, Sample, Spawner, Wait};
use crate::exec::command::{Command, Confinement, Setup};
use bstr::ByteSlice;
use rustix::process::Pid;
use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;

pub struct Unix;

impl Platform for Unix {
    fn prepare_launcher(&self, setup: &Setup) -> anyhow::Result<Box<dyn Spawner>> {
        anyhow::ensure!(
            setup.confinement == Confinement::None,
            "the sandbox needs Linux"
        );
        Ok(Box::new(UnixSpawner {
            working_folder: setup.folder.clone(),
        }))
    }

    fn judge_executable(&self) -> io::Result<PathBuf> {
        std::env::current_exe()
    }

    fn anonymous_file(&self) -> io::Result<File> {
        tempfile::tempfile()
    }

    fn make_read_only(&self, _file: &File) -> io::Result<()> {
        Ok(())
    }

    fn reopen_for_reading(&self, _file: &File) -> io::Result<Option<File>> {
        Ok(None)
    }

    fn enlarge_pipe(&self, _pipe: BorrowedFd<'_>) {}

    fn is_working(&self, _launcher: &std::process::Child) -> bool {
        false
    }

    fn waits_for(&self, _launcher: &std::process::Child) -> Wait {
        Wait::Unknown
    }

    fn bytes_written(&self, _launcher: &std::process::Child) -> Option<u64> {
        None
    }

    fn cores(&self) -> Vec<usize> {
        Vec::new()
    }
}

struct UnixSpawner {
    working_folder: PathBuf,
}

impl Spawner for UnixSpawner {
    fn isolation(&self) -> String {
        String::new()
    }

    fn spawn(&mut self, command: &Command, stdio: [OwnedFd; 3]) -> io::Result<Child> {
        let [stdin, stdout, stderr] = stdio;
        let cwd = command.cwd.as_ref().unwrap_or(&self.working_folder);
        let mut process = std::process::Command::new(cwd.join(&command.argv[0]));
        process
            .args(&command.argv[1..])
            .current_dir(cwd)
            .process_group(0)
            .stdin(stdin)
            .stdout(stdout)
            .stderr(stderr)
            .env_clear();
        for variable in environment(command, &self.working_folder) {
            if let Some((name, value)) = variable.as_bytes().split_once_str("=") {
                process.env(OsStr::from_bytes(name), OsStr::from_bytes(value));
            }
        }
        let rlimits = Rlimits::new(&command.bounds);
        // SAFETY: The closure runs between fork and exec, where it must not allocate or take a
        // lock. It only makes system calls.
        unsafe {
            process.pre_exec(move || {
                unblock_signals();
                rlimits.apply()
            });
        }
        let child = process
            .spawn()
            .map_err(|cause| cannot_start(command, &cause))?;
        Ok(Child {
            pid: Pid::from_child(&child),
            exit_notice: None,
        })
    }

    fn sample(&self, _memory_bound: u64) -> Option<Sample> {
        None
    }

    fn descendants(&self) -> Vec<Pid> {
        Vec::new()
    }

    fn unlinked_bytes(&self) -> u64 {
        0
    }

    fn fault_depth(&self, _pid: Pid) -> Option<u64> {
        None
    }

    fn resume(&self, _pid: Pid, _signal: i32) {}
}
