//! Linux: the sandbox, adoption of orphans, and measuring through `/proc`.

mod filesystem;
mod procfs;
mod spawn;
mod syscalls;

use super::{Child, Command, Confinement, Platform, Sample, Setup, System, Wait};
use anyhow::Context;
use filesystem::Landlock;
use rustix::fs::{MemfdFlags, SealFlags};
use rustix::process::Pid;
use rustix::thread::{CapabilitySet, CapabilitySets};
use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::PathBuf;

pub struct Linux;

struct Launching {
    folder: PathBuf,
    sandbox: Option<Sandbox>,
}

struct Sandbox {
    landlock: Landlock,
    filters: syscalls::Filters,
}

impl System for Linux {
    fn start(&self, setup: &Setup) -> anyhow::Result<(Box<dyn Platform>, String)> {
        // Orphans come back here, to be counted and killed.
        rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
        let mut launching = Launching {
            folder: setup.folder.clone(),
            sandbox: None,
        };
        let mut isolation = String::new();
        if setup.confinement != Confinement::None {
            let landlock = Landlock::new()?;
            drop_capabilities().context("cannot drop privileges")?;
            let filters = syscalls::install(setup.confinement, landlock.abi())
                .context("seccomp is not available")?;
            isolation = format!("Landlock ABI {} and seccomp", landlock.abi());
            launching.sandbox = Some(Sandbox { landlock, filters });
        }
        procfs::shed_resident_code();
        Ok((Box::new(launching), isolation))
    }

    fn own_executable(&self) -> io::Result<PathBuf> {
        // Still works after the file has been replaced by a rebuild or an upgrade.
        Ok("/proc/self/exe".into())
    }

    fn blank_file(&self) -> io::Result<File> {
        Ok(
            rustix::fs::memfd_create("input", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?
                .into(),
        )
    }

    fn make_read_only(&self, file: &File) -> io::Result<()> {
        Ok(rustix::fs::fcntl_add_seals(
            file,
            SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK | SealFlags::SEAL,
        )?)
    }

    fn enlarge_pipe(&self, pipe: BorrowedFd<'_>) {
        // Only a matter of speed, and a user's pipes have a quota.
        let _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 19);
    }

    fn is_working(&self, launcher: u32) -> bool {
        procfs::is_working(launcher as i32)
    }

    fn waits_for(&self, launcher: u32) -> Wait {
        procfs::waits_for(launcher as i32)
    }
}

impl Platform for Launching {
    fn spawn(&mut self, command: &Command, stdio: [OwnedFd; 3]) -> io::Result<Child> {
        let jail = match &mut self.sandbox {
            Some(Sandbox { landlock, filters }) => Some((
                landlock
                    .ruleset(&command.access, &self.folder)
                    .map_err(io::Error::other)?,
                filters,
            )),
            None => None,
        };
        spawn::spawn(command, &self.folder, &stdio, jail)
    }

    fn sample(&self, memory_bound: u64) -> Option<Sample> {
        procfs::sample(std::process::id() as i32, memory_bound)
    }

    fn descendants(&self) -> Vec<Pid> {
        procfs::descendants(std::process::id() as i32)
            .into_iter()
            .filter_map(Pid::from_raw)
            .collect()
    }
}

/// Root keeps only its way past file modes, so that it can use another user's toolchain.
fn drop_capabilities() -> io::Result<()> {
    let kept = rustix::thread::capabilities(None)?.effective & CapabilitySet::DAC_OVERRIDE;
    let sets = CapabilitySets {
        effective: kept,
        permitted: kept,
        inheritable: CapabilitySet::empty(),
    };
    rustix::thread::set_capabilities(None, sets)?;
    // Without this, exec would hand root everything back.
    Ok(rustix::thread::set_no_new_privs(true)?)
}
