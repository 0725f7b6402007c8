//! Cleans a text file, so that it does not matter which editor or system saved it.
//!
//! *Clean* text has no byte-order mark, is not UTF-16, has no carriage return at the end of a line,
//! and ends in a line feed unless it is empty. All other bytes are left as they are, even those
//! that are not valid UTF-8.

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{self, BufRead, BufReader, Read};

const MIN_BUFFER_SIZE: u64 = 256;
const MAX_BUFFER_SIZE: u64 = 128 * 1024;

/// Cleans a text as it is read.
pub struct CleanReader<R> {
    decoded: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    line_ends: LineEndConverter,
    /// The part of the present chunk that is still to be given out, if it had to be converted.
    /// Most files have no carriage return at all, and their chunks are given out as they are.
    converted: io::Cursor<Vec<u8>>,
    needs_final_line_feed: bool,
}

/// A small file gets a small buffer.
pub fn buffer_size_for(length: u64) -> usize {
    length.clamp(MIN_BUFFER_SIZE, MAX_BUFFER_SIZE) as usize
}

impl<R: Read> CleanReader<R> {
    /// `length` is the size of the source.
    pub fn new(source: R, length: u64) -> Self {
        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(source);
        Self {
            decoded: BufReader::with_capacity(buffer_size_for(length), decoded),
            line_ends: LineEndConverter::default(),
            converted: io::Cursor::default(),
            needs_final_line_feed: false,
        }
    }

    fn has_converted_bytes(&self) -> bool {
        self.converted.position() < self.converted.get_ref().len() as u64
    }
}

impl<R: Read> BufRead for CleanReader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while !self.has_converted_bytes() && self.decoded.buffer().is_empty() {
            let chunk = self.decoded.fill_buf()?;
            let Some(&last_byte) = chunk.last() else {
                if std::mem::take(&mut self.needs_final_line_feed) {
                    self.converted = io::Cursor::new(b"\n".into());
                }
                break;
            };
            self.needs_final_line_feed = last_byte != b'\n';
            if let Some(converted) = self.line_ends.convert(chunk) {
                let chunk_length = chunk.len();
                self.decoded.consume(chunk_length);
                self.converted = io::Cursor::new(converted);
            }
        }
        match self.has_converted_bytes() {
            true => self.converted.fill_buf(),
            false => Ok(self.decoded.buffer()),
        }
    }

    fn consume(&mut self, length: usize) {
        match self.has_converted_bytes() {
            true => self.converted.consume(length),
            false => self.decoded.consume(length),
        }
    }
}

impl<R: Read> Read for CleanReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

pub fn clean(bytes: &[u8]) -> Vec<u8> {
    let mut cleaned = Vec::with_capacity(bytes.len() + 1);
    let mut reader = CleanReader::new(bytes, bytes.len() as u64);
    let read = reader.read_to_end(&mut cleaned);
    read.expect("reading from memory cannot fail");
    cleaned
}

/// Removes the carriage returns at the ends of lines, from text that arrives in chunks.
#[derive(Default)]
struct LineEndConverter {
    /// How many carriage returns ended the previous chunk. Whether they are kept depends on the
    /// byte that follows them.
    pending_returns: usize,
}

impl LineEndConverter {
    /// `None` if the chunk stays as it is.
    fn convert(&mut self, chunk: &[u8]) -> Option<Vec<u8>> {
        if self.pending_returns == 0 && memchr::memchr(b'\r', chunk).is_none() {
            return None;
        }
        let mut converted = Vec::with_capacity(chunk.len());
        let mut returns = self.pending_returns;
        for &byte in chunk {
            if byte == b'\r' {
                returns += 1;
                continue;
            }
            if returns > 0 && byte != b'\n' {
                converted.extend(std::iter::repeat_n(b'\r', returns));
            }
            returns = 0;
            converted.push(byte);
        }
        self.pending_returns = returns;
        Some(converted)
    }
}
