//! Landlock: the files that a program may touch, and that it signals and traces only its own.

use crate::exec::command::Access as Wanted;
use anyhow::{Context, Result, ensure};
use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    Scope, path_beneath_rules,
};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::Path;

/// Later versions add nothing that seccomp does not already close.
const NEWEST_ABI: i32 = 6;
const KEPT_RULESETS: usize = 8;

pub struct Landlock {
    abi: i32,
    /// One program runs many cases, so its ruleset is made once.
    rulesets: Vec<(Wanted, OwnedFd)>,
}

impl Landlock {
    pub fn new() -> Result<Self> {
        // SAFETY: with this flag the call reads no memory, and only returns the ABI version.
        let kernel = unsafe {
            libc::syscall(
                libc::SYS_landlock_create_ruleset,
                std::ptr::null::<u8>(),
                0usize,
                1u32,
            )
        };
        ensure!(
            kernel > 0,
            "the kernel offers no Landlock; it needs Linux 5.13 or later with Landlock enabled"
        );
        let cap = std::env::var("JUDGE_LANDLOCK_ABI")
            .ok()
            .and_then(|cap| cap.parse().ok());
        Ok(Self {
            abi: (kernel as i32).min(cap.unwrap_or(NEWEST_ABI).clamp(1, NEWEST_ABI)),
            rulesets: Vec::new(),
        })
    }

    pub fn abi(&self) -> i32 {
        self.abi
    }

    pub fn ruleset(&mut self, wanted: &Wanted, folder: &Path) -> Result<BorrowedFd<'_>> {
        let place = match self.rulesets.iter().position(|(known, _)| known == wanted) {
            Some(place) => place,
            None => {
                self.rulesets.truncate(KEPT_RULESETS - 1);
                self.rulesets
                    .insert(0, (wanted.clone(), self.create(wanted, folder)?));
                0
            }
        };
        Ok(self.rulesets[place].1.as_fd())
    }

    fn create(&self, wanted: &Wanted, folder: &Path) -> Result<OwnedFd> {
        let abi = ABI::from(self.abi);
        let read = AccessFs::from_read(abi);
        let write = AccessFs::from_all(abi) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
        // A hard requirement makes anything short of full enforcement an error.
        let mut ruleset = Ruleset::default()
            .set_compatibility(CompatLevel::HardRequirement)
            .handle_access(AccessFs::from_all(abi))?;
        if !Scope::from_all(abi).is_empty() {
            ruleset = ruleset.scope(Scope::from_all(abi))?;
        }
        let created = ruleset
            .create()?
            .add_rules(path_beneath_rules(&wanted.read, read))?
            .add_rules(path_beneath_rules(&wanted.write, write))?
            .add_rules(path_beneath_rules(["/dev/null"], write))?
            .add_rules(path_beneath_rules(
                [folder],
                if wanted.read_only_folder { read } else { write },
            ))?;
        Option::from(created).context("Landlock is not enforced")
    }
}
