//! Turns a text file, however it was saved, into its clean twin: no byte-order mark, no UTF-16,
//! LF line ends and a final newline. All other bytes pass unchanged.

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::{self, BufRead, BufReader, Read, Write};

/// `length` is the source's size, so that a tiny file does not pay for a large buffer.
pub fn copy_clean(source: impl Read, length: u64, sink: &mut impl Write) -> io::Result<()> {
    let decoded = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source);
    let mut reader = BufReader::with_capacity(length.clamp(256, 1 << 17) as usize, decoded);
    let mut stripped = Vec::new();
    // Carriage returns wait here until it is known whether a line feed follows them.
    let mut held_returns = 0;
    let mut last = b'\n';
    loop {
        let chunk = reader.fill_buf()?;
        let Some(&end) = chunk.last() else { break };
        last = end;
        if held_returns == 0 && memchr::memchr(b'\r', chunk).is_none() {
            sink.write_all(chunk)?;
        } else {
            stripped.clear();
            for &byte in chunk {
                if byte == b'\r' {
                    held_returns += 1;
                    continue;
                }
                if byte != b'\n' {
                    stripped.extend(std::iter::repeat_n(b'\r', held_returns));
                }
                held_returns = 0;
                stripped.push(byte);
            }
            sink.write_all(&stripped)?;
        }
        let used = chunk.len();
        reader.consume(used);
    }
    if last != b'\n' {
        sink.write_all(b"\n")?;
    }
    Ok(())
}

pub fn clean(bytes: &[u8]) -> Vec<u8> {
    let mut cleaned = Vec::with_capacity(bytes.len() + 1);
    copy_clean(bytes, bytes.len() as u64, &mut cleaned).expect("copying within memory cannot fail");
    cleaned
}
