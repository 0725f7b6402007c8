//! The Linux platform. Beyond what plain Unix offers, it confines a program (`sandbox`), starts
//! it without copying the launcher (`spawn`), and measures it while it runs (`process_tree`).

mod child_stack;
mod filesystem;
mod namespace;
mod process_tree;
mod resident_memory;
mod sandbox;
mod spawn;
mod syscalls;
mod trace;
mod unlinked_files;

use super::interface::{Child, Platform, Sample, Spawner, Wait};
use crate::exec::command::{Command, Confinement, Setup};
use anyhow::Context;
use child_stack::ChildStack;
use rustix::fs::{MemfdFlags, SealFlags};
use rustix::process::{Pid, getpid};
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu};
use sandbox::Sandbox;
use std::fs::{File, Permissions};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use trace::Tracer;

const LARGE_PIPE_BYTES: usize = 512 << 10;

pub struct Linux;

impl Platform for Linux {
    fn prepare_launcher(&self, setup: &Setup) -> anyhow::Result<Box<dyn Spawner>> {
        let launcher = getpid();
        // A process whose parent has ended normally becomes a child of init. This makes it a child
        // of the launcher instead, so that it is still measured and killed.
        rustix::process::set_child_subreaper(Some(launcher))?;
        let stack = ChildStack::map().context("cannot allocate a stack")?;
        let sandbox = match setup.confinement {
            Confinement::None => {
                keep_output_blocking_if_possible();
                None
            }
            _ => Some(Sandbox::install(setup)?),
        };
        let real_working_folder = setup.folder.canonicalize()?;
        resident_memory::minimize();
        Ok(Box::new(LinuxSpawner {
            launcher,
            working_folder: setup.folder.clone(),
            real_working_folder,
            stack,
            sandbox,
        }))
    }

    fn judge_executable(&self) -> io::Result<PathBuf> {
        // This path still works after a rebuild or an upgrade has replaced the file.
        Ok("/proc/self/exe".into())
    }

    fn anonymous_file(&self) -> io::Result<File> {
        let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
        Ok(rustix::fs::memfd_create("input", flags)?.into())
    }

    fn make_read_only(&self, file: &File) -> io::Result<()> {
        let seals = SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK | SealFlags::SEAL;
        Ok(rustix::fs::fcntl_add_seals(file, seals)?)
    }

    fn reopen_for_reading(&self, file: &File) -> io::Result<Option<File>> {
        // Otherwise a program could open `/dev/stdin` for writing.
        file.set_permissions(Permissions::from_mode(0o400))?;
        File::open(format!("/proc/self/fd/{}", file.as_raw_fd())).map(Some)
    }

    fn enlarge_pipe(&self, pipe: BorrowedFd<'_>) {
        if let Err(error) = rustix::pipe::fcntl_setpipe_size(pipe, LARGE_PIPE_BYTES) {
            // Each user has a quota of pipe memory. A small pipe is slower, but works the same.
            tracing::debug!("cannot enlarge a pipe: {error}");
        }
    }

    fn is_working(&self, launcher: &std::process::Child) -> bool {
        process_tree::is_working(Pid::from_child(launcher))
    }

    fn waits_for(&self, launcher: &std::process::Child) -> Wait {
        process_tree::waits_for(Pid::from_child(launcher))
    }

    fn bytes_written(&self, launcher: &std::process::Child) -> Option<u64> {
        process_tree::bytes_written(Pid::from_child(launcher))
    }

    fn cores(&self) -> Vec<usize> {
        // The call fails on a machine with more cores than the set has room for.
        let allowed = sched_getaffinity(None).unwrap_or_default();
        let mut cores = Vec::from_iter((0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)));
        let current = sched_getcpu();
        cores.sort_by_key(|&core| core != current);
        cores
    }
}

/// This filter is no part of the sandbox, so it is wanted without one too.
fn keep_output_blocking_if_possible() {
    match syscalls::keep_output_blocking() {
        Ok(()) => {}
        // A kernel without seccomp can still run programs, as any other Unix does.
        Err(_unsupported) => {}
    }
}

struct LinuxSpawner {
    launcher: Pid,
    working_folder: PathBuf,
    /// Its path without symbolic links, which is the one that `/proc` shows.
    real_working_folder: PathBuf,
    stack: ChildStack,
    sandbox: Option<Sandbox>,
}

impl LinuxSpawner {
    fn tracer(&self) -> Tracer {
        Tracer::new(self.sandbox.as_ref().map(Sandbox::password))
    }
}

impl Spawner for LinuxSpawner {
    fn isolation(&self) -> String {
        match &self.sandbox {
            Some(sandbox) => sandbox.description(),
            None => String::new(),
        }
    }

    fn spawn(&mut self, command: &Command, stdio: [OwnedFd; 3]) -> io::Result<Child> {
        let folder = &self.working_folder;
        let sandbox = match &mut self.sandbox {
            Some(sandbox) => Some(sandbox.for_child(&command.access, folder)?),
            None => None,
        };
        spawn::spawn(command, folder, &stdio, sandbox, &mut self.stack)
    }

    fn sample(&self, memory_bound: u64) -> Option<Sample> {
        process_tree::sample(self.launcher, memory_bound)
    }

    fn descendants(&self) -> Vec<Pid> {
        process_tree::descendants(self.launcher)
    }

    fn unlinked_bytes(&self) -> u64 {
        unlinked_files::total_bytes(&self.descendants(), &self.real_working_folder)
    }

    fn fault_depth(&self, pid: Pid) -> Option<u64> {
        self.tracer().fault_depth(pid)
    }

    fn resume(&self, pid: Pid, signal: i32) {
        self.tracer().resume(pid, signal);
    }
}
