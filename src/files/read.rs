//! Reading settings and the data of cases, within limits.

use super::shown;
use crate::model::Data;
use crate::text;
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

pub const MAX_DATA_BYTES: u64 = 2 << 30;
const MAX_SETTINGS_BYTES: u64 = 1 << 20;

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", shown(path))
}

/// Opens a regular file of at most `limit` bytes, and gives its length. Never waits on a FIFO.
pub fn open(path: &Path, limit: u64) -> Result<(File, u64)> {
    let file = File::options()
        .read(true)
        .custom_flags(libc::O_NONBLOCK)
        .open(path)
        .with_context(|| cannot_read(path))?;
    let metadata = file.metadata().with_context(|| cannot_read(path))?;
    ensure!(
        metadata.is_file(),
        "{} is not a regular file; replace it with one",
        shown(path)
    );
    ensure!(
        metadata.len() <= limit,
        "{} is larger than the limit of {}; make it smaller",
        shown(path),
        text::size(limit)
    );
    Ok((file, metadata.len()))
}

pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path, limit)?
        .0
        .read_to_end(&mut bytes)
        .with_context(|| cannot_read(path))?;
    Ok(bytes)
}

pub fn read_settings(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&text::clean(&read(path, MAX_SETTINGS_BYTES)?)).into())
}

/// Copies a case's data as programs see it: cleaned, unless it is `binary`.
pub fn copy_data(data: &Data, binary: bool, sink: &mut impl Write) -> Result<()> {
    match data {
        Data::Bytes(bytes) if binary => sink.write_all(bytes)?,
        Data::Bytes(bytes) => text::copy_clean(&bytes[..], bytes.len() as u64, sink)?,
        Data::File(path) => {
            let (mut file, length) = open(path, MAX_DATA_BYTES)?;
            let copied = if binary {
                io::copy(&mut file, sink).map(drop)
            } else {
                text::copy_clean(file, length, sink)
            };
            copied.with_context(|| cannot_read(path))?;
        }
    }
    Ok(())
}

pub fn read_data(data: &Data, binary: bool) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    copy_data(data, binary, &mut bytes)?;
    Ok(bytes)
}

pub fn hash_data(data: &Data, binary: bool) -> Result<blake3::Hash> {
    let mut hasher = blake3::Hasher::new();
    copy_data(data, binary, &mut hasher)?;
    Ok(hasher.finalize())
}
