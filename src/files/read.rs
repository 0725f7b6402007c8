//! Reading files and settings, within limits.

use super::shown;
use crate::text;
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::Read;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::Path;

pub const MAX_DATA_BYTES: u64 = 2 << 30;
/// How scripts start, and machine code on Linux and on macOS.
const PROGRAM_STARTS: [&[u8]; 4] = [b"#!/", b"#! /", b"\x7fELF", b"\xcf\xfa\xed\xfe"];
const MAX_SETTINGS_BYTES: u64 = 1 << 20;

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", shown(path))
}

/// Opens a regular file of at most `limit` bytes, and gives its length too.
pub fn open(path: &Path, limit: u64) -> Result<(File, u64)> {
    // Without this flag, opening a named pipe would wait for a writer for ever.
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
    let (mut file, _) = open(path, limit)?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)
        .with_context(|| cannot_read(path))?;
    Ok(bytes)
}

/// Whether the system could start this file: it is machine code or a script, and has the mode.
pub fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.mode() & 0o111 != 0) && starts_as_program(path)
}

/// Whether the content shows a program or an object file, which may have any name.
pub fn starts_as_program(path: &Path) -> bool {
    let mut start = Vec::new();
    let read =
        open(path, u64::MAX).and_then(|(file, _)| Ok(file.take(4).read_to_end(&mut start)?));
    if let Err(error) = read {
        // The file then counts as data, and whatever needs it reports the error.
        tracing::debug!("cannot tell whether {path:?} is a program: {error:#}");
    }
    PROGRAM_STARTS
        .iter()
        .any(|program| start.starts_with(program))
}

pub fn read_settings(path: &Path) -> Result<String> {
    let cleaned = text::clean(&read(path, MAX_SETTINGS_BYTES)?);
    Ok(String::from_utf8_lossy(&cleaned).into())
}
