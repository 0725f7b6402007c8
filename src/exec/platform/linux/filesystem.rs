//! Landlock, the half of the sandbox that decides which files a program may use. It also keeps a
//! program from tracing processes outside its own tree and, from ABI 6, from signalling them.
//!
//! The *ABI* is the version of Landlock that the kernel offers; each one guards more than the
//! last. A *ruleset* is a kernel object, held by a descriptor, that lists the allowed paths.

use crate::exec::command::{Access, SHARED_MEMORY};
use crate::text::parse_number;
use anyhow::{Context, Result, ensure};
use landlock::{
    ABI, Access as _, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    Scope, path_beneath_rules,
};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

/// Later versions guard nothing that the seccomp filters do not already forbid.
const NEWEST_USEFUL_ABI: i32 = 6;
const MAX_CACHED_RULESETS: usize = 8;

pub struct Landlock {
    abi: i32,
    allows_shared_memory: bool,
    /// One program usually runs on many cases, so its ruleset is kept. The newest comes first.
    cache: Vec<CachedRuleset>,
}

struct CachedRuleset {
    access: Access,
    ruleset: OwnedFd,
}

impl Landlock {
    /// Chooses the ABI to use, or fails if the kernel has no Landlock.
    pub fn detect() -> Result<Self> {
        Ok(Self {
            abi: kernel_abi()?.min(highest_wanted_abi()),
            allows_shared_memory: false,
            cache: Vec::new(),
        })
    }

    /// Lets programs keep files in `/dev/shm`, which must be the launcher's own.
    pub fn allow_shared_memory(&mut self) {
        self.allows_shared_memory = true;
    }

    pub fn abi(&self) -> i32 {
        self.abi
    }

    /// The ruleset that allows `access` and the working folder. The folder is not part of the
    /// cache's key, because a launcher has only one.
    pub fn ruleset(&mut self, access: &Access, working_folder: &Path) -> Result<BorrowedFd<'_>> {
        if let Some(index) = self.cache.iter().position(|entry| entry.access == *access) {
            return Ok(self.cache[index].ruleset.as_fd());
        }
        self.cache.truncate(MAX_CACHED_RULESETS - 1);
        let entry = CachedRuleset {
            access: access.clone(),
            ruleset: create_ruleset(self, access, working_folder)?,
        };
        self.cache.insert(0, entry);
        Ok(self.cache[0].ruleset.as_fd())
    }
}

/// Puts the calling process under `ruleset`. The `landlock` crate's own call for this consumes
/// the ruleset, which would rule out using it for the next child.
pub fn restrict_self(ruleset: BorrowedFd<'_>) -> io::Result<()> {
    // SAFETY: The call takes an open descriptor and flags, and touches no memory of this process.
    let result = unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) };
    if result < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

fn kernel_abi() -> Result<i32> {
    const LANDLOCK_CREATE_RULESET_VERSION: u32 = 1;
    // SAFETY: With this flag the call reads no memory and creates nothing. It returns the ABI.
    let abi = unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            std::ptr::null::<u8>(),
            0usize,
            LANDLOCK_CREATE_RULESET_VERSION,
        )
    };
    ensure!(
        abi > 0,
        "the kernel offers no Landlock; it needs Linux 5.13 or later with Landlock enabled"
    );
    Ok(abi as i32)
}

/// `JUDGE_LANDLOCK_ABI` lowers the ABI, so that the code for old kernels can be tested on new ones.
fn highest_wanted_abi() -> i32 {
    if let Some(value) = std::env::var_os("JUDGE_LANDLOCK_ABI")
        && let Some(abi) = parse_number::<i32>(value.as_bytes())
    {
        return abi.clamp(1, NEWEST_USEFUL_ABI);
    }
    NEWEST_USEFUL_ABI
}

fn create_ruleset(landlock: &Landlock, access: &Access, working_folder: &Path) -> Result<OwnedFd> {
    let abi = ABI::from(landlock.abi);
    let read = AccessFs::from_read(abi);
    // A device file of the program's own making would give it a way around the rules.
    let write = AccessFs::from_all(abi) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    let folder_rights = if access.read_only_folder { read } else { write };

    // Every right that is "handled" is denied unless a rule grants it. The hard requirement makes
    // it an error if the kernel cannot enforce one of them.
    let mut ruleset = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(abi))?;
    // Scopes keep signals and abstract sockets inside the tree. Older ABIs have none.
    let scopes = Scope::from_all(abi);
    if !scopes.is_empty() {
        ruleset = ruleset.scope(scopes)?;
    }
    let mut created = ruleset
        .create()?
        .add_rules(path_beneath_rules(&access.read, read))?
        .add_rules(path_beneath_rules(&access.write, write))?
        .add_rules(path_beneath_rules(["/dev/null"], write))?
        .add_rules(path_beneath_rules([working_folder], folder_rights))?;
    if landlock.allows_shared_memory {
        let plain_files = AccessFs::from_file(abi) | AccessFs::MakeReg | AccessFs::RemoveFile;
        created = created.add_rules(path_beneath_rules([SHARED_MEMORY], plain_files))?;
    }
    Option::<OwnedFd>::from(created).context("Landlock is not enforced")
}
