//! The build cache that the tests of one run share, since many of them compile the same programs.
//!
//! A *run* is one `cargo test` or `cargo nextest run`. Each run starts with an empty cache, because
//! a program that an earlier run compiled would hide a change to how `judge` compiles.
//!
//! Every run has a folder under `target/tmp/build-caches`, and each test process holds a shared
//! lock on its run's folder. A process starts by removing the other folders that nobody has locked.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{SystemTime, UNIX_EPOCH};

struct LockedFolder {
    path: PathBuf,
    _lock: File,
}

pub fn shared_cache_dir() -> &'static Path {
    // A static is never dropped, so the lock lasts until the process ends.
    static FOLDER: LazyLock<LockedFolder> = LazyLock::new(lock_folder_of_this_run);
    &FOLDER.path
}

fn lock_folder_of_this_run() -> LockedFolder {
    let all_runs = Path::new(env!("CARGO_TARGET_TMPDIR")).join("build-caches");
    fs::create_dir_all(&all_runs).unwrap();
    // Processes take turns here, so that none removes a folder that another is about to lock.
    let turn = File::open(&all_runs).unwrap();
    turn.lock().unwrap();

    let path = all_runs.join(run_id());
    fs::create_dir_all(&path).unwrap();
    let lock = File::open(&path).unwrap();
    lock.lock_shared().unwrap();
    remove_unlocked_folders(&all_runs);
    LockedFolder { path, _lock: lock }
}

/// nextest starts a process for each test and gives them one id. Otherwise a run is one process.
fn run_id() -> String {
    if let Ok(id) = std::env::var("NEXTEST_RUN_ID") {
        return id;
    }
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap();
    format!("{}-{}", now.as_nanos(), std::process::id())
}

fn remove_unlocked_folders(all_runs: &Path) {
    for entry in fs::read_dir(all_runs).unwrap() {
        let path = entry.unwrap().path();
        let folder = File::open(&path).unwrap();
        match folder.try_lock() {
            Ok(()) => {
                // A `judge` that outlived a killed run may still write here. A later run retries.
                if let Err(error) = fs::remove_dir_all(&path) {
                    eprintln!("cannot remove {}: {error}", path.display());
                }
            }
            Err(TryLockError::WouldBlock) => {}
            Err(TryLockError::Error(error)) => panic!("cannot lock {}: {error}", path.display()),
        }
    }
}
