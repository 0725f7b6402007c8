//! The folder in which finished builds and saved results are kept from one run to the next.
//!
//! An *entry* is a folder that is named by a hash, its *key*. It is filled as a *draft* and then
//! *published* by a rename, so nobody sees half of one. When the cache is over its limit, the least
//! recently used entries are *evicted*. An entry's time of modification records its last use.
//!
//! Several `judge` processes may use the cache at once, and each holds a shared lock on it. Entries
//! are evicted only under an exclusive lock, so never while another process may be running one.

use crate::files;
use anyhow::{Context, Result, bail};
use blake3::Hash;
use std::cmp::Reverse;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;
use tempfile::TempDir;
use tracing::debug;
use walkdir::WalkDir;

const ENTRY_PREFIX: &str = "judge-entry-";
const DRAFT_PREFIX: &str = "judge-draft-";
/// How many hexadecimal digits of its key are in an entry's name.
const KEY_DIGITS: usize = 32;
/// How many random letters and digits are in a draft's name. No person names a folder like that.
const DRAFT_CHARACTERS: usize = 32;

pub struct Cache {
    dir: PathBuf,
    max_bytes: u64,
    lock: File,
    /// Measuring the cache is slow, so a run that has added nothing does not look for evictions.
    may_have_grown: AtomicBool,
}

impl Cache {
    pub fn open(max_bytes: u64) -> Result<Self> {
        let dir = location()?;
        Self::open_in(&dir, max_bytes).with_context(|| {
            format!(
                "cannot use {} as the cache; set JUDGE_CACHE_DIR to a writable folder",
                dir.display()
            )
        })
    }

    fn open_in(dir: &Path, max_bytes: u64) -> io::Result<Self> {
        fs::create_dir_all(dir)?;
        let lock = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(dir.join("judge.lock"))?;
        if let Err(error) = lock.lock_shared() {
            // Some network file systems have no locks. Nobody can get the exclusive lock there
            // either, so nothing is ever evicted.
            debug!(%error, "cannot lock the cache");
        }
        Ok(Self {
            dir: dir.canonicalize()?,
            max_bytes,
            lock,
            may_have_grown: AtomicBool::new(false),
        })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// The folder of the entry with this key, if there is one. This counts as a use of the entry.
    pub fn get(&self, key: &Hash) -> Option<PathBuf> {
        let entry = self.peek(key)?;
        self.record_use(&entry);
        Some(entry)
    }

    /// Like [`Self::get`], but this does not count as a use.
    pub(super) fn peek(&self, key: &Hash) -> Option<PathBuf> {
        let entry = self.entry_path(key);
        entry.exists().then_some(entry)
    }

    pub(super) fn record_use(&self, entry: &Path) {
        let now = SystemTime::now();
        if let Err(error) = File::open(entry).and_then(|folder| folder.set_modified(now)) {
            // The entry may be another user's. At worst, it is evicted sooner than it should be.
            debug!(?entry, %error, "cannot record the use of the entry");
        }
    }

    /// An empty folder to fill. It is removed when it is dropped, unless it has been published.
    pub fn draft(&self) -> Result<TempDir> {
        self.may_have_grown.store(true, Ordering::Relaxed);
        let draft = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .rand_bytes(DRAFT_CHARACTERS)
            .tempdir_in(&self.dir);
        draft.with_context(|| {
            format!(
                "cannot write to the cache in {}; set JUDGE_CACHE_DIR to a writable folder",
                self.dir.display()
            )
        })
    }

    /// Makes the draft the entry with this key, and returns the entry's folder.
    pub fn publish(&self, mut draft: TempDir, key: &Hash) -> Result<PathBuf> {
        let entry = self.entry_path(key);
        match fs::rename(draft.path(), &entry) {
            Ok(()) => draft.disable_cleanup(true),
            // Another thread or process has published the same content first.
            Err(_) if entry.is_dir() => {}
            Err(error) => bail!("cannot write {}: {error}", entry.display()),
        }
        Ok(entry)
    }

    /// The entry with this key, which is created empty if need be. The caller may write in it.
    pub fn folder(&self, key: &Hash) -> Result<PathBuf> {
        match self.get(key) {
            Some(entry) => Ok(entry),
            None => self.publish(self.draft()?, key),
        }
    }

    /// In bytes.
    pub fn size(&self) -> u64 {
        let folders = self.entries_and_drafts_if_listable();
        folders.iter().map(|folder| folder_size(folder)).sum()
    }

    /// Removes everything, and returns the number of bytes that this frees.
    pub fn clear(&self) -> Result<u64> {
        if !self.try_lock_exclusively() {
            bail!(
                "another judge is using the cache in {}; try again when it has finished",
                self.dir.display()
            );
        }
        let mut freed = 0;
        for folder in self.entries_and_drafts()? {
            freed += folder_size(&folder);
            // Unlike `remove`, this needs no new folder, so it works on a full disk.
            fs::remove_dir_all(&folder)
                .with_context(|| format!("cannot remove {}", folder.display()))?;
        }
        Ok(freed)
    }

    /// The entry is moved into a draft first, so that nobody finds it half removed.
    pub fn remove(&self, entry: &Path) -> Result<()> {
        let draft = self.draft()?;
        fs::rename(entry, draft.path().join("entry"))?;
        Ok(draft.close()?)
    }

    fn entry_path(&self, key: &Hash) -> PathBuf {
        self.dir.join(entry_name(key))
    }

    /// Where the entry with this key lies, or will lie. This does not open the cache.
    pub fn place_of_entry(key: &Hash) -> Result<PathBuf> {
        Ok(std::path::absolute(location()?)?.join(entry_name(key)))
    }

    /// `JUDGE_CACHE_DIR` may name a folder that holds other things too. Those are left alone.
    fn entries_and_drafts(&self) -> Result<Vec<PathBuf>> {
        let mut folders = files::children(&self.dir)?;
        folders.retain(|path| {
            (is_entry(path) || is_draft(path)) && path.is_dir() && !path.is_symlink()
        });
        Ok(folders)
    }

    fn entries_and_drafts_if_listable(&self) -> Vec<PathBuf> {
        self.entries_and_drafts().unwrap_or_else(|error| {
            // Builds work even if the cache cannot be measured or kept within its limit.
            debug!(?error, "cannot list the cache");
            Vec::new()
        })
    }

    /// Gives up the shared lock, and returns whether the exclusive one could be taken instead.
    fn try_lock_exclusively(&self) -> bool {
        self.lock.unlock().is_ok() && self.lock.try_lock().is_ok()
    }

    /// Keeps the most recently used entries that fit within the limit. This needs the exclusive
    /// lock, under which any draft must have been left behind by a process that was killed.
    fn evict(&self) {
        let mut folders = self.entries_and_drafts_if_listable();
        folders.sort_by_cached_key(|folder| Reverse(last_used(folder)));
        let mut kept_bytes = 0;
        for folder in folders {
            let bytes = folder_size(&folder);
            if is_draft(&folder) {
                debug!(?folder, bytes, "evicting an abandoned draft");
            } else if kept_bytes + bytes > self.max_bytes {
                debug!(?folder, bytes, "evicting an entry, as the cache is full");
            } else {
                kept_bytes += bytes;
                continue;
            }
            if let Err(error) = self.remove(&folder) {
                // It only takes up space, and the next eviction tries again.
                debug!(?folder, %error, "cannot evict the folder");
            }
        }
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        if *self.may_have_grown.get_mut() && self.try_lock_exclusively() {
            self.evict();
        }
    }
}

fn location() -> Result<PathBuf> {
    if let Some(dir) = std::env::var_os("JUDGE_CACHE_DIR")
        && !dir.is_empty()
    {
        return Ok(dir.into());
    }
    let users_cache =
        dirs::cache_dir().context("there is no home folder for the cache; set JUDGE_CACHE_DIR")?;
    Ok(users_cache.join("judge"))
}

fn entry_name(key: &Hash) -> String {
    format!("{ENTRY_PREFIX}{}", &key.to_hex()[..KEY_DIGITS])
}

fn is_entry(path: &Path) -> bool {
    let name = files::file_name(path);
    name.strip_prefix(ENTRY_PREFIX).is_some_and(|key| {
        key.len() == KEY_DIGITS && key.bytes().all(|byte| byte.is_ascii_hexdigit())
    })
}

fn is_draft(path: &Path) -> bool {
    let name = files::file_name(path);
    name.strip_prefix(DRAFT_PREFIX).is_some_and(|rest| {
        rest.len() == DRAFT_CHARACTERS && rest.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
}

fn last_used(folder: &Path) -> SystemTime {
    match folder.metadata().and_then(|metadata| metadata.modified()) {
        Ok(time) => time,
        Err(error) => {
            // Counting it as the oldest costs one more build at worst.
            debug!(?folder, %error, "cannot tell when the folder was last used");
            SystemTime::UNIX_EPOCH
        }
    }
}

fn folder_size(folder: &Path) -> u64 {
    let mut bytes = 0;
    for file in WalkDir::new(folder) {
        match file.and_then(|file| file.metadata()) {
            Ok(metadata) => bytes += metadata.len(),
            // Another process may be removing the file, and the size need not be exact.
            Err(error) => debug!(%error, "a file is left out of the cache's size"),
        }
    }
    bytes
}
