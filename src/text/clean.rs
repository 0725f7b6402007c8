//! Cleans a text file, so that it does not matter which editor or system saved it.
//!
//! *Clean* text has no byte-order mark, is not UTF-16, has no carriage return at the end of a line,
//! and ends in a line feed unless it is empty. All other bytes are left as they are, even those
//! that are not valid UTF-8.

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, BufRead, BufReader, Read, Write};

const MIN_BUFFER_SIZE: u64 = 256;
const MAX_BUFFER_SIZE: u64 = 128 * 1024;

/// Cleans `source` as it is copied to `sink`. `length` is the size of the source, and only serves
/// to give a small file a small buffer.
pub fn copy_clean(source: impl Read, length: u64, sink: &mut impl Write) -> io::Result<()> {
    let decoded = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source);
    let buffer_size = length.clamp(MIN_BUFFER_SIZE, MAX_BUFFER_SIZE) as usize;
    let mut reader = BufReader::with_capacity(buffer_size, decoded);
    let mut line_ends = LineEndConverter::default();
    let mut needs_final_line_feed = false;
    loop {
        let chunk = reader.fill_buf()?;
        let Some(&last_byte) = chunk.last() else {
            break;
        };
        needs_final_line_feed = last_byte != b'\n';
        sink.write_all(line_ends.convert(chunk))?;
        let chunk_length = chunk.len();
        reader.consume(chunk_length);
    }
    if needs_final_line_feed {
        sink.write_all(b"\n")?;
    }
    Ok(())
}

pub fn clean(bytes: &[u8]) -> Vec<u8> {
    let mut cleaned = Vec::with_capacity(bytes.len() + 1);
    copy_clean(bytes, bytes.len() as u64, &mut cleaned).expect("copying within memory cannot fail");
    cleaned
}

/// Removes the carriage returns at the ends of lines, from text that arrives in chunks.
#[derive(Default)]
struct LineEndConverter {
    /// How many carriage returns ended the previous chunk. Whether they are kept depends on the
    /// byte that follows them.
    pending_returns: usize,
    converted: Vec<u8>,
}

impl LineEndConverter {
    fn convert<'a>(&'a mut self, chunk: &'a [u8]) -> &'a [u8] {
        // Most files have no carriage return at all, and need not be copied.
        if self.pending_returns == 0 && memchr::memchr(b'\r', chunk).is_none() {
            return chunk;
        }
        self.converted.clear();
        let mut returns = self.pending_returns;
        for &byte in chunk {
            if byte == b'\r' {
                returns += 1;
                continue;
            }
            if returns > 0 && byte != b'\n' {
                self.converted.extend(std::iter::repeat_n(b'\r', returns));
            }
            returns = 0;
            self.converted.push(byte);
        }
        self.pending_returns = returns;
        &self.converted
    }
}
