//! Reading settings and the data of cases, within limits.

use super::shown;
use crate::model::{Data, DataKind};
use crate::text;
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::Path;
use std::sync::Arc;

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

/// Writes a case's data to `sink` as programs get it: cleaned if it is text.
pub fn copy_data(data: &Data, sink: &mut impl Write) -> Result<()> {
    match data {
        Data::Bytes(bytes) => Ok(sink.write_all(bytes)?),
        Data::File { path, kind } => {
            let (file, length) = open(path, MAX_DATA_BYTES)?;
            copy_file(file, length, *kind, sink).with_context(|| cannot_read(path))
        }
    }
}

/// A case's data as programs get it.
pub fn read_data(data: &Data) -> Result<Vec<u8>> {
    match data {
        Data::Bytes(bytes) => Ok(bytes.to_vec()),
        Data::File { path, kind } => {
            let (file, length) = open(path, MAX_DATA_BYTES)?;
            // Cleaning may add a final newline.
            let mut bytes = Vec::with_capacity(length as usize + 1);
            copy_file(file, length, *kind, &mut bytes).with_context(|| cannot_read(path))?;
            Ok(bytes)
        }
    }
}

/// The first bytes of some data, and its whole length.
pub struct DataStart {
    pub bytes: Vec<u8>,
    pub total_bytes: u64,
    max_bytes: usize,
}

impl Write for DataStart {
    fn write(&mut self, chunk: &[u8]) -> io::Result<usize> {
        let room = self.max_bytes - self.bytes.len();
        self.bytes.extend(chunk.iter().take(room));
        self.total_bytes += chunk.len() as u64;
        Ok(chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// All of the data is read, because cleaning changes its length.
pub fn read_data_start(data: &Data, max_bytes: usize) -> Result<DataStart> {
    let mut start = DataStart {
        bytes: Vec::new(),
        total_bytes: 0,
        max_bytes,
    };
    copy_data(data, &mut start)?;
    Ok(start)
}

fn copy_file(mut file: File, length: u64, kind: DataKind, sink: &mut impl Write) -> io::Result<()> {
    match kind {
        DataKind::Text => text::copy_clean(file, length, sink),
        DataKind::Binary | DataKind::NotText => io::copy(&mut file, sink).map(drop),
    }
}

/// What programs would get from a file of this kind that held `bytes`.
pub fn as_if_read(bytes: &[u8], kind: DataKind) -> Arc<[u8]> {
    match kind {
        DataKind::Text => text::clean(bytes).into(),
        DataKind::Binary | DataKind::NotText => bytes.into(),
    }
}
