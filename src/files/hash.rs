//! Hashes, which serve as cache keys and tell whether two things are equal.

use super::{Links, copy_data, walk};
use crate::model::{CaseContent, Data, DataKind};
use anyhow::Result;
use blake3::{Hash, Hasher};
use serde::Serialize;
use std::path::Path;

/// The hash of a value. It is the same on every machine.
///
/// Pass a path as an `OsStr`, because serde refuses a `Path` that is not UTF-8.
pub fn hash_value(value: &impl Serialize) -> Hash {
    let hasher = postcard::to_io(value, Hasher::new());
    hasher.expect("plain values always serialize").finalize()
}

/// The hash of what programs get from this data.
pub fn hash_data(data: &Data) -> Result<Hash> {
    let mut hasher = Hasher::new();
    copy_data(data, &mut hasher)?;
    Ok(hasher.finalize())
}

pub fn hash_content(content: CaseContent<'_>) -> Result<Hash> {
    match content {
        CaseContent::Data(data) => hash_data(data),
        CaseContent::Folder(dir) => hash_folder(dir),
    }
}

/// Covers the names and the bytes of all files below `dir`, but not where `dir` lies.
fn hash_folder(dir: &Path) -> Result<Hash> {
    let mut files = Vec::new();
    for entry in walk(dir, Links::Follow) {
        let entry = entry?;
        let content = hash_data(&DataKind::Binary.file(entry.path()))?;
        files.push((entry.relative_path().as_os_str().to_owned(), content));
    }
    files.sort_by(|(a, _), (b, _)| a.cmp(b));
    Ok(hash_value(&files))
}
