//! The folder of finished builds and gradings. An entry is a folder named by a hash; it appears
//! whole, by a rename, and the least recently used go first.

use crate::files;
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;
use tempfile::TempDir;
use walkdir::WalkDir;

const ENTRY: &str = "judge-entry-";
const DRAFT: &str = "judge-draft-";
const HASH_LENGTH: usize = 32;

pub struct Cache {
    dir: PathBuf,
    limit: u64,
    /// Held shared by every `judge` that may be running a cached program.
    lock: File,
    grew: AtomicBool,
}

impl Cache {
    pub fn open(limit: u64) -> Result<Self> {
        let chosen = std::env::var_os("JUDGE_CACHE_DIR")
            .filter(|dir| !dir.is_empty())
            .map(PathBuf::from);
        let dir = chosen
            .or_else(|| Some(dirs::cache_dir()?.join("judge")))
            .context("there is no home folder for the cache; set JUDGE_CACHE_DIR")?;
        let open = || -> std::io::Result<_> {
            fs::create_dir_all(&dir)?;
            let lock = File::options()
                .read(true)
                .append(true)
                .create(true)
                .open(dir.join("judge.lock"))?;
            // Some network file systems have no locks; there, nothing is ever evicted.
            let _ = lock.lock_shared();
            Ok((dir.canonicalize()?, lock))
        };
        let (dir, lock) = open().with_context(|| {
            format!(
                "cannot use {} as the cache; set JUDGE_CACHE_DIR to a writable folder",
                dir.display()
            )
        })?;
        Ok(Self {
            dir,
            limit,
            lock,
            grew: AtomicBool::new(false),
        })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    fn entry(&self, key: &blake3::Hash) -> PathBuf {
        self.dir
            .join(format!("{ENTRY}{}", &key.to_hex()[..HASH_LENGTH]))
    }

    pub fn get(&self, key: &blake3::Hash) -> Option<PathBuf> {
        let entry = self.entry(key);
        let _ = File::open(&entry).ok()?.set_modified(SystemTime::now());
        Some(entry)
    }

    /// A folder to fill; it is removed unless it is published.
    pub fn draft(&self) -> Result<TempDir> {
        self.grew.store(true, Ordering::Relaxed);
        let draft = tempfile::Builder::new().prefix(DRAFT).tempdir_in(&self.dir);
        draft.with_context(|| {
            format!(
                "cannot write to the cache in {}; set JUDGE_CACHE_DIR to a writable folder",
                self.dir.display()
            )
        })
    }

    pub fn publish(&self, draft: TempDir, key: &blake3::Hash) -> Result<PathBuf> {
        let entry = self.entry(key);
        match fs::rename(draft.path(), &entry) {
            Ok(()) => drop(draft.keep()),
            // Someone else built the same thing meanwhile.
            Err(_) if entry.is_dir() => {}
            Err(cause) => bail!("cannot write {}: {cause}", entry.display()),
        }
        Ok(entry)
    }

    /// An entry that its users change in place.
    pub fn folder(&self, key: &blake3::Hash) -> Result<PathBuf> {
        self.get(key)
            .map_or_else(|| self.publish(self.draft()?, key), Ok)
    }

    pub fn size(&self) -> u64 {
        self.entries().iter().map(|entry| size_of(entry)).sum()
    }

    /// Returns the bytes freed.
    pub fn clear(&self) -> Result<u64> {
        if !self.lock_alone() {
            bail!(
                "another judge is using the cache in {}; try again when it has finished",
                self.dir.display()
            );
        }
        let freed = self.size();
        for entry in self.entries() {
            self.remove(&entry)
                .with_context(|| format!("cannot remove {}", entry.display()))?;
        }
        Ok(freed)
    }

    /// Takes the entry out of sight first, so that half of one is never found.
    pub fn remove(&self, entry: &Path) -> Result<()> {
        let bin = self.draft()?;
        fs::rename(entry, bin.path().join("entry"))?;
        Ok(bin.close()?)
    }

    /// Only what `judge` made: the folder may be one that holds other things.
    fn entries(&self) -> Vec<PathBuf> {
        let ours = |name: String| name.starts_with(ENTRY) || name.starts_with(DRAFT);
        let mut entries = files::children(&self.dir).unwrap_or_default();
        entries.retain(|entry| ours(files::file_name(entry)) && entry.is_dir());
        entries
    }

    fn lock_alone(&self) -> bool {
        self.lock.unlock().is_ok() && self.lock.try_lock().is_ok()
    }

    fn evict(&self) {
        let mut entries = self.entries();
        entries.sort_by_cached_key(|entry| {
            std::cmp::Reverse(entry.metadata().and_then(|entry| entry.modified()).ok())
        });
        let mut kept = 0;
        for entry in entries {
            let size = size_of(&entry);
            if files::file_name(&entry).starts_with(DRAFT) || kept + size > self.limit {
                let _ = self.remove(&entry);
            } else {
                kept += size;
            }
        }
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        if *self.grew.get_mut() && self.lock_alone() {
            self.evict();
        }
    }
}

fn size_of(entry: &Path) -> u64 {
    WalkDir::new(entry)
        .into_iter()
        .flatten()
        .filter_map(|file| file.metadata().ok())
        .map(|file| file.len())
        .sum()
}
