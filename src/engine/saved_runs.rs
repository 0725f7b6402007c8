//! Keeps the results of single runs in the cache, for `--resume`.
//!
//! A *log* holds the runs of one set of programs, such as a solution and its checkers. Each run is
//! filed under a hash of its case's content. A run that cannot be saved or read back is simply made
//! again, so such errors are only logged.

use super::{Engine, lock};
use crate::build::{Cache, FileState};
use crate::exec::Program;
use crate::files::{self, Draft, Existing};
use crate::model::{Case, Data, DataKind};
use anyhow::{Context, Result};
use blake3::Hash;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use tracing::debug;

const FILE_NAME: &str = "runs";

#[derive(Clone, Copy, PartialEq)]
pub enum SavedRuns {
    Off,
    /// Every run is made, and saved for a later command.
    Save,
    SaveAndReuse,
}

/// Hashes each of the cases' files once, however many programs run on it.
#[derive(Default)]
pub(super) struct DataHashes(Mutex<HashMap<(PathBuf, DataKind), (FileState, Hash)>>);

/// It is written to the cache when it is dropped.
pub struct RunLog<'a> {
    engine: &'a Engine,
    /// `None` if runs are not saved.
    key: Option<Hash>,
    reusable: SerializedRuns,
    /// `None` stands for a run whose earlier result no longer counts.
    new_runs: Mutex<HashMap<Hash, Option<Vec<u8>>>>,
    reused: AtomicUsize,
}

type SerializedRuns = HashMap<Hash, Vec<u8>>;

impl Engine {
    /// `settings` must hold all else that can change a result and is the same for every case.
    pub fn open_log<'p>(
        &self,
        programs: impl IntoIterator<Item = &'p Program>,
        settings: &impl Serialize,
    ) -> RunLog<'_> {
        let key = (self.saved_runs != SavedRuns::Off).then(|| {
            let programs: Vec<_> = programs.into_iter().map(Program::identity).collect();
            files::hash_value(&(env!("CARGO_PKG_VERSION"), FILE_NAME, programs, settings))
        });
        let to_reuse = key.filter(|_| self.saved_runs == SavedRuns::SaveAndReuse);
        RunLog {
            engine: self,
            key,
            reusable: to_reuse.map_or_else(HashMap::new, |key| load(&self.builder.cache, &key)),
            new_runs: Mutex::default(),
            reused: AtomicUsize::new(0),
        }
    }

    /// The hash of what programs get from this data.
    pub fn hash_data(&self, data: &Data) -> Result<Hash> {
        let Data::File { path, kind } = data else {
            return files::hash_data(data);
        };
        let Some(state) = FileState::of(path) else {
            return files::hash_data(data);
        };
        let (hashes, file) = (&self.data_hashes.0, (path.clone(), *kind));
        if let Some(&(hashed_state, hash)) = lock(hashes).get(&file)
            && hashed_state == state
        {
            return Ok(hash);
        }
        let hash = files::hash_data(data)?;
        lock(hashes).insert(file, (state, hash));
        Ok(hash)
    }

    /// How many of the solutions' runs were reused. `None` unless reusing was asked for.
    pub fn reused_runs(&self) -> Option<usize> {
        let count = self.reused_runs.load(Ordering::Relaxed);
        (self.saved_runs == SavedRuns::SaveAndReuse).then_some(count)
    }
}

impl RunLog<'_> {
    /// The saved result of the run on `case`, or else the one that `run` gives. `details` must hold
    /// all that differs from run to run, besides the case. Only a result that `is_reusable` accepts
    /// is saved or reused.
    pub fn reuse_or_run<T: Serialize + DeserializeOwned, E>(
        &self,
        case: &Case,
        details: &impl Serialize,
        is_reusable: impl Fn(&T) -> bool,
        run: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let Some(key) = self.key_of_run(case, details) else {
            return run();
        };
        if let Some(bytes) = self.reusable.get(&key)
            && let Ok(saved) = postcard::from_bytes(bytes)
            && is_reusable(&saved)
        {
            self.reused.fetch_add(1, Ordering::Relaxed);
            return Ok(saved);
        }
        lock(&self.new_runs).insert(key, None);
        let result = run()?;
        // If a file changed meanwhile, either version of it may have been used.
        if is_reusable(&result) && self.key_of_run(case, details) == Some(key) {
            match postcard::to_stdvec(&result) {
                Ok(bytes) => drop(lock(&self.new_runs).insert(key, Some(bytes))),
                Err(error) => debug!(%error, "cannot save a run"),
            }
        }
        Ok(result)
    }

    /// Adds what was reused from this log to [`Engine::reused_runs`].
    pub(super) fn count_as_solutions_runs(&self) {
        let reused = self.reused.swap(0, Ordering::Relaxed);
        self.engine.reused_runs.fetch_add(reused, Ordering::Relaxed);
    }

    fn key_of_run(&self, case: &Case, details: &impl Serialize) -> Option<Hash> {
        self.key?;
        match case.identity(|data| self.engine.hash_data(data)) {
            // A public case keeps more evidence.
            Ok(identity) => Some(files::hash_value(&(identity, case.public, details))),
            Err(error) => {
                debug!(%error, "cannot hash a case; running it will say why");
                None
            }
        }
    }

    /// The file is read afresh, since another log of the same programs may have added to it.
    fn save(&self, key: &Hash) -> Result<()> {
        let new_runs = std::mem::take(&mut *lock(&self.new_runs));
        if new_runs.is_empty() {
            return Ok(());
        }
        let cache = &self.engine.builder.cache;
        let mut runs = load(cache, key);
        for (run, result) in new_runs {
            match result {
                Some(bytes) => runs.insert(run, bytes),
                None => runs.remove(&run),
            };
        }
        let bytes = files::with_checksum(&postcard::to_stdvec(&runs)?);
        Draft::of(&cache.folder(key)?.join(FILE_NAME), &bytes)?.publish(Existing::Replace)
    }
}

impl Drop for RunLog<'_> {
    fn drop(&mut self) {
        if let Some(key) = &self.key
            && let Err(error) = self.save(key)
        {
            debug!(%error, "cannot save runs");
        }
    }
}

fn load(cache: &Cache, key: &Hash) -> SerializedRuns {
    let read = || -> Result<SerializedRuns> {
        let entry = cache.get(key).context("there are none")?;
        let bytes = std::fs::read(entry.join(FILE_NAME))?;
        Ok(postcard::from_bytes(files::verified(&bytes)?)?)
    };
    read().unwrap_or_else(|error| {
        debug!(%error, "no saved runs");
        HashMap::new()
    })
}
