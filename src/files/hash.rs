//! Hashes, which serve as cache keys and tell whether two things are equal.

use super::copy_data;
use crate::model::Data;
use anyhow::{Result, bail};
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

/// The bytes with their hash in front, for a file that may later be damaged.
pub fn with_checksum(bytes: &[u8]) -> Vec<u8> {
    [blake3::hash(bytes).as_bytes(), bytes].concat()
}

/// Undoes [`with_checksum`].
pub fn verified(file: &[u8]) -> Result<&[u8]> {
    match file.split_first_chunk::<{ blake3::OUT_LEN }>() {
        Some((checksum, bytes)) if blake3::hash(bytes) == *checksum => Ok(bytes),
        _ => bail!("it is damaged"),
    }
}
