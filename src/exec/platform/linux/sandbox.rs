//! The sandbox, which joins two features of the kernel. Landlock decides which files a program
//! may use (`filesystem`), and seccomp decides which system calls it may make (`syscalls`).
//! Where the system allows it, a mount namespace also hides some folders altogether (`namespace`).
//!
//! It goes on in two steps. What is the same for every program is applied to the launcher once,
//! and children inherit it. What depends on the program is applied by each child to itself, just
//! before exec.

use super::filesystem::{self, Landlock};
use super::namespace;
use super::syscalls::{self, ForkPassword, SignalFilter};
use crate::exec::command::{Access, Confinement, Setup};
use anyhow::{Context, Result};
use rustix::thread::{CapabilitySet, CapabilitySets};
use std::io;
use std::os::fd::BorrowedFd;
use std::path::Path;

/// What a launcher keeps in order to confine each of its children.
pub struct Sandbox {
    landlock: Landlock,
    filters: syscalls::Filters,
    has_namespace: bool,
    has_shared_memory: bool,
}

/// The part of the sandbox that one child applies to itself.
pub struct ChildSandbox<'a> {
    pub fork_password: ForkPassword,
    ruleset: BorrowedFd<'a>,
    signal_filter: Option<&'a mut SignalFilter>,
}

impl Sandbox {
    /// Applies the first step to the calling process, for the rest of its life.
    pub fn install(setup: &Setup) -> Result<Self> {
        let confinement = setup.confinement;
        let mut landlock = Landlock::detect()?;
        // This is asked first, because a user namespace grants every capability within itself.
        let kept = rustix::thread::capabilities(None)?.effective & CapabilitySet::DAC_OVERRIDE;
        let mut has_shared_memory = false;
        if let Some(view) = &setup.view {
            namespace::enter(view)?;
            if confinement == Confinement::Processes && namespace::mount_shared_memory(view)? {
                has_shared_memory = true;
                landlock.allow_shared_memory();
            }
        }
        drop_capabilities(kept).context("cannot drop privileges")?;
        let filters =
            syscalls::install(confinement, landlock.abi()).context("seccomp is not available")?;
        Ok(Self {
            landlock,
            filters,
            has_namespace: setup.view.is_some(),
            has_shared_memory,
        })
    }

    pub fn password(&self) -> ForkPassword {
        self.filters.fork_password
    }

    pub fn description(&self) -> String {
        let abi = self.landlock.abi();
        if self.has_namespace {
            format!("Landlock ABI {abi}, seccomp and a mount namespace")
        } else {
            format!("Landlock ABI {abi} and seccomp")
        }
    }

    /// Prepares the second step, for a program that may use `access` and its working folder.
    pub fn for_child(
        &mut self,
        access: &Access,
        working_folder: &Path,
    ) -> io::Result<ChildSandbox<'_>> {
        if self.has_shared_memory {
            namespace::empty_shared_memory()?;
        }
        let ruleset = self.landlock.ruleset(access, working_folder);
        Ok(ChildSandbox {
            fork_password: self.filters.fork_password,
            ruleset: ruleset.map_err(io::Error::other)?,
            signal_filter: self.filters.signal_filter.as_mut(),
        })
    }
}

impl ChildSandbox<'_> {
    /// Confines the calling process. It allocates nothing, so a child may call it before exec.
    pub fn enter(&mut self) -> io::Result<()> {
        filesystem::restrict_self(self.ruleset)?;
        if let Some(filter) = &mut self.signal_filter {
            filter.apply_to_self()?;
        }
        Ok(())
    }
}

/// Gives up root's privileges, if the launcher has them. The right to ignore file modes is kept,
/// so that root can use a toolchain in another user's home folder. Landlock still applies to it.
fn drop_capabilities(kept: CapabilitySet) -> io::Result<()> {
    let sets = CapabilitySets {
        effective: kept,
        permitted: kept,
        inheritable: CapabilitySet::empty(),
    };
    rustix::thread::set_capabilities(None, sets)?;
    // Without this, exec would give root all its capabilities back.
    Ok(rustix::thread::set_no_new_privs(true)?)
}
