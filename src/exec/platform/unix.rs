//! Plain Unix: rlimits and a process group. Time and memory are known only once a program ends.

use super::{
    Child, Command, Platform, Sample, Setup, cannot_start, environment, rlimits, unblock_signals,
};
use bstr::ByteSlice;
use rustix::process::Pid;
use std::ffi::OsStr;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;

pub struct Plain {
    folder: PathBuf,
}

impl Plain {
    pub fn new(setup: &Setup) -> Self {
        Self {
            folder: setup.folder.clone(),
        }
    }
}

impl Platform for Plain {
    fn spawn(
        &mut self,
        command: &Command,
        [stdin, stdout, stderr]: [OwnedFd; 3],
    ) -> io::Result<Child> {
        let cwd = command.cwd.as_ref().unwrap_or(&self.folder);
        let mut process = std::process::Command::new(cwd.join(&command.argv[0]));
        process
            .args(&command.argv[1..])
            .current_dir(cwd)
            .env_clear()
            .process_group(0);
        process.stdin(stdin).stdout(stdout).stderr(stderr);
        for variable in environment(command, &self.folder) {
            if let Some((name, value)) = variable.as_bytes().split_once_str("=") {
                process.env(OsStr::from_bytes(name), OsStr::from_bytes(value));
            }
        }
        let limits = rlimits(&command.bounds);
        // SAFETY: the closure only makes system calls, and the launcher has one thread.
        unsafe {
            process.pre_exec(move || {
                unblock_signals();
                Ok(limits.iter().try_for_each(|&(resource, limit)| {
                    rustix::process::setrlimit(resource, limit)
                })?)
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
}
