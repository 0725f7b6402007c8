//! The temporary folder in which a class's archives are unpacked.
//!
//! It lies in the cache, which is hidden from programs, and which clears out what a killed process
//! leaves behind.

use crate::build::Cache;
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use tempfile::TempDir;

pub struct Scratch {
    dir: TempDir,
    folders_made: AtomicUsize,
    /// Its lock keeps other processes from clearing `dir`, so it is dropped after that.
    _cache: Cache,
}

impl Scratch {
    pub fn new(cache: Cache) -> Result<Self> {
        Ok(Self {
            dir: cache.draft()?,
            folders_made: AtomicUsize::new(0),
            _cache: cache,
        })
    }

    pub(super) fn new_folder(&self) -> Result<PathBuf> {
        let number = self.folders_made.fetch_add(1, Ordering::Relaxed);
        let folder = self.dir.path().join(number.to_string());
        std::fs::create_dir(&folder)
            .with_context(|| format!("cannot write {}", folder.display()))?;
        Ok(folder)
    }
}
