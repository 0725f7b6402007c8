//! Names drafts, and removes those that were abandoned.
//!
//! A draft is *abandoned* if its process was killed before it could publish or delete it. A draft's
//! name says which process on which machine made it, so a later process can tell.

use super::hash::hash_value;
use super::paths::file_name;
use super::walk::{children_where, walk_with_folders};
use crate::text::parse_number;
use rustix::io::Errno;
use rustix::process::{Pid, test_kill_process};
use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, SystemTime};
use tracing::debug;

const PREFIX: &str = ".judge-draft-";
const MACHINE_DIGITS: usize = 8;
/// A process on another machine cannot be looked for, so its drafts are left for this long.
const FOREIGN_DRAFT_LIFETIME: Duration = Duration::from_secs(24 * 60 * 60);

/// Tells apart the machines and containers that share a folder, as each has its own process ids.
static MACHINE: LazyLock<String> = LazyLock::new(|| {
    let host = fs::read("/proc/sys/kernel/hostname");
    let namespace = fs::read_link("/proc/self/ns/pid");
    let hash = match (host, namespace) {
        (Ok(host), Ok(namespace)) => hash_value(&(host, namespace.as_os_str())),
        // Only Linux has these. Elsewhere, all drafts are taken to be from this machine.
        _ => hash_value(&()),
    };
    hash.to_hex()[..MACHINE_DIGITS].to_owned()
});

/// The folders that this process has already cleared.
static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// How the names of this process's drafts start. Random letters and digits follow.
pub(super) fn draft_prefix() -> String {
    format!("{PREFIX}{}-{}-", *MACHINE, std::process::id())
}

/// Removes the abandoned drafts in `dir` and in every folder below it.
pub fn remove_abandoned_drafts_below(dir: &Path) {
    for entry in walk_with_folders(dir) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => remove_abandoned_drafts(entry.path()),
            Ok(_) => {}
            // A draft that stays only takes up space.
            Err(error) => debug!(%error, "cannot look for abandoned drafts"),
        }
    }
}

/// Removes the abandoned drafts that lie directly in `dir`. Each folder is listed only once.
pub(super) fn remove_abandoned_drafts(dir: &Path) {
    let mut cleared = CLEARED.lock().unwrap_or_else(PoisonError::into_inner);
    if !cleared.insert(dir.to_owned()) {
        return;
    }
    let is_draft = |path: &Path| maker_of(&file_name(path)).is_some();
    // A draft that stays only takes up space, so no failure here stops the command.
    match children_where(dir, is_draft) {
        Ok(drafts) => {
            for draft in drafts {
                if let Err(error) = remove_if_abandoned(&draft) {
                    debug!(?draft, %error, "cannot remove an abandoned draft");
                }
            }
        }
        Err(error) => debug!(?error, "cannot look for abandoned drafts"),
    }
}

enum Maker {
    OnThisMachine(Pid),
    Elsewhere,
}

/// `None` if this is not the name of a draft.
fn maker_of(name: &str) -> Option<Maker> {
    let parts: Vec<_> = name.strip_prefix(PREFIX)?.split('-').collect();
    let [machine, process, _random] = parts[..] else {
        return None;
    };
    let process = Pid::from_raw(parse_number(process)?)?;
    if machine == *MACHINE {
        return Some(Maker::OnThisMachine(process));
    }
    let is_hex = machine.bytes().all(|digit| digit.is_ascii_hexdigit());
    (is_hex && machine.len() == MACHINE_DIGITS).then_some(Maker::Elsewhere)
}

fn remove_if_abandoned(draft: &Path) -> io::Result<()> {
    let is_abandoned = match maker_of(&file_name(draft)) {
        Some(Maker::OnThisMachine(process)) => test_kill_process(process) == Err(Errno::SRCH),
        Some(Maker::Elsewhere) => {
            draft.symlink_metadata()?.modified()? < SystemTime::now() - FOREIGN_DRAFT_LIFETIME
        }
        None => false,
    };
    if is_abandoned {
        fs::remove_file(draft)?;
    }
    Ok(())
}
