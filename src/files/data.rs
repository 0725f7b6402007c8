//! Reads a case's data as programs get it: cleaned if it is text.

use super::{MAX_DATA_BYTES, cannot_read, open};
use crate::model::{Data, DataKind};
use crate::text::{self, CleanReader};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::fs::FileExt;
use std::sync::Arc;

/// Gives some data chunk by chunk, so that it need not fit in memory.
pub struct DataReader<'a> {
    data: &'a Data,
    reader: Box<dyn BufRead + 'a>,
    stored_length: u64,
}

/// The first bytes of some data, and its whole length.
pub struct DataStart {
    pub bytes: Vec<u8>,
    pub total_bytes: u64,
}

/// Reads a file without moving the position that its other readers share.
struct SharedFile<'a> {
    file: &'a File,
    position: u64,
}

impl<'a> DataReader<'a> {
    pub fn open(data: &'a Data) -> Result<Self> {
        let (reader, stored_length): (Box<dyn BufRead>, _) = match data {
            Data::Bytes(bytes) => (Box::new(&bytes[..]), bytes.len() as u64),
            Data::File { path, kind } => {
                let (file, length) = open(path, MAX_DATA_BYTES)?;
                (as_kind(file, length, *kind), length)
            }
            Data::Temporary { file, kind } => {
                let length = file.metadata()?.len();
                (
                    as_kind(SharedFile { file, position: 0 }, length, *kind),
                    length,
                )
            }
        };
        Ok(Self {
            data,
            reader,
            stored_length,
        })
    }

    /// The length before cleaning.
    pub fn stored_length(&self) -> u64 {
        self.stored_length
    }

    /// The next bytes, which stay next until they are consumed. Empty at the end.
    pub fn chunk(&mut self) -> Result<&[u8]> {
        let chunk = self.reader.fill_buf();
        chunk.with_context(|| match self.data.path() {
            Some(path) => cannot_read(path),
            None => "cannot read a temporary file".into(),
        })
    }

    pub fn consume(&mut self, length: usize) {
        self.reader.consume(length);
    }

    /// Writes the next bytes to `sink`, up to `limit`, and returns how many there were.
    pub fn copy_to(&mut self, sink: &mut (impl Write + ?Sized), limit: u64) -> Result<u64> {
        let mut copied = 0;
        while copied < limit {
            let chunk = self.chunk()?;
            let length = (chunk.len() as u64).min(limit - copied);
            if length == 0 {
                break;
            }
            sink.write_all(&chunk[..length as usize])?;
            self.consume(length as usize);
            copied += length;
        }
        Ok(copied)
    }
}

fn as_kind<'a>(file: impl Read + 'a, length: u64, kind: DataKind) -> Box<dyn BufRead + 'a> {
    match kind {
        DataKind::Text => Box::new(CleanReader::new(file, length)),
        DataKind::Binary | DataKind::NotText => Box::new(BufReader::with_capacity(
            text::buffer_size_for(length),
            file,
        )),
    }
}

impl Read for SharedFile<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read_at(buffer, self.position)?;
        self.position += length as u64;
        Ok(length)
    }
}

pub fn copy_data(data: &Data, sink: &mut (impl Write + ?Sized)) -> Result<()> {
    DataReader::open(data)?.copy_to(sink, u64::MAX).map(drop)
}

/// All of the data is read, because cleaning changes its length.
pub fn read_data_start(data: &Data, max_bytes: usize) -> Result<DataStart> {
    let mut reader = DataReader::open(data)?;
    let mut bytes = Vec::new();
    let start_length = reader.copy_to(&mut bytes, max_bytes as u64)?;
    let total_bytes = start_length + reader.copy_to(&mut io::sink(), u64::MAX)?;
    Ok(DataStart { bytes, total_bytes })
}

/// Whether the data has nothing but white space.
pub fn is_blank(data: &Data) -> Result<bool> {
    let mut reader = DataReader::open(data)?;
    loop {
        let chunk = reader.chunk()?;
        if chunk.is_empty() || !chunk.trim_ascii().is_empty() {
            return Ok(chunk.is_empty());
        }
        let length = chunk.len();
        reader.consume(length);
    }
}

/// What programs would get from a file of this kind that held `bytes`.
pub fn as_if_read(bytes: &[u8], kind: DataKind) -> Arc<[u8]> {
    match kind {
        DataKind::Text => text::clean(bytes).into(),
        DataKind::Binary | DataKind::NotText => bytes.into(),
    }
}
