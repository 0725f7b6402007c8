//! Keeps what a tool answered in the cache, because asking takes longer than most runs do.
//!
//! An answer is kept together with the state of the files that it depends on, and is used only
//! while none of them has changed, appeared or gone.

use super::cache::Cache;
use super::file_state::FileState;
use crate::files::{self, Draft, Existing};
use anyhow::{Context, Result, ensure};
use blake3::Hash;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use tracing::debug;

const FILE_NAME: &str = "answer";

pub struct Answer<T> {
    pub value: T,
    /// `None` if it is not known what the answer depends on. It is then not kept.
    pub depends_on: Option<Vec<PathBuf>>,
}

#[derive(Serialize, Deserialize)]
struct Kept<T> {
    states: Vec<(OsString, Option<FileState>)>,
    value: T,
}

/// The kept answer to `question`, or else the one that `ask` gives.
pub fn remembered<T: Serialize + DeserializeOwned, E>(
    cache: &Cache,
    question: &impl Serialize,
    ask: impl FnOnce() -> Result<Answer<T>, E>,
) -> Result<T, E> {
    let key = files::hash_value(&(env!("CARGO_PKG_VERSION"), FILE_NAME, question));
    match recall(cache, &key) {
        Ok(value) => return Ok(value),
        Err(error) => debug!(%error, "asking a tool"),
    }
    let Answer { value, depends_on } = ask()?;
    if let Some(paths) = depends_on
        && let Err(error) = keep(cache, &key, &value, paths)
    {
        // The tool is asked again the next time.
        debug!(%error, "cannot keep a tool's answer");
    }
    Ok(value)
}

fn recall<T: DeserializeOwned>(cache: &Cache, key: &Hash) -> Result<T> {
    let entry = cache.get(key).context("no answer is kept")?;
    let kept: Kept<T> =
        postcard::from_bytes(files::verified(&std::fs::read(entry.join(FILE_NAME))?)?)?;
    for (path, state) in &kept.states {
        ensure!(
            FileState::of(Path::new(path)) == *state,
            "{} has changed",
            path.display()
        );
    }
    Ok(kept.value)
}

fn keep(cache: &Cache, key: &Hash, value: &impl Serialize, paths: Vec<PathBuf>) -> Result<()> {
    let with_state = |path: PathBuf| (path.clone().into(), FileState::of(&path));
    let states = paths.into_iter().map(with_state).collect();
    let bytes = files::with_checksum(&postcard::to_stdvec(&Kept { states, value })?);
    Draft::of(&cache.folder(key)?.join(FILE_NAME), &bytes)?.publish(Existing::Replace)
}
