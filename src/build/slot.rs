//! Finds a valid build in the cache, or the key under which to put a new one.
//!
//! A build that is no longer valid is not replaced, because another thread or process may be
//! running it. The new build goes into the next *slot*, whose key is the hash of the one before.
//! Passing over an entry is no use of it, so it is among the first to be evicted.

use super::cache::Cache;
use super::manifest::Manifest;
use blake3::Hash;
use std::path::PathBuf;
use tracing::debug;

pub struct Slot {
    pub key: Hash,
    /// `None` if the slot is free.
    pub build: Option<ValidBuild>,
}

pub struct ValidBuild {
    pub root: PathBuf,
    pub manifest: Manifest,
}

impl Slot {
    /// The first slot that is free or holds a valid build.
    pub fn find(cache: &Cache, first_key: Hash) -> Self {
        let mut key = first_key;
        while let Some(root) = cache.peek(&key) {
            match Manifest::of_valid_build(&root) {
                Ok(manifest) => {
                    cache.record_use(&root);
                    let build = Some(ValidBuild { root, manifest });
                    return Self { key, build };
                }
                Err(error) => debug!(entry = ?root, %error, "passing over a build"),
            }
            key = blake3::hash(key.as_bytes());
        }
        Self { key, build: None }
    }
}
