//! Hashes, which serve as cache keys and tell whether two things are equal.

use super::copy_data;
use crate::model::Data;
use anyhow::Result;
use blake3::{Hash, Hasher};
use serde::Serialize;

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
