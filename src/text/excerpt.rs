//! Cuts the start or the end of a text down to what fits in a report.
//!
//! *Data* is an input or an output, in which every space may matter. A *message* is prose from a
//! compiler or a program, in which tabs and trailing spaces are only layout.

use super::{visible, visible_prose};
use crate::model::{Excerpt, Omitted, Stderr, Tail};
use bstr::ByteSlice;

/// The most characters that are kept of one line.
const DATA_WIDTH: usize = 100;
const MESSAGE_WIDTH: usize = 300;

/// How many lines of an input or an output a failure usually shows.
pub const DATA_LINES: usize = 8;

/// The first lines of some data. `start` is the data, or at least its start.
pub fn data_start(start: &[u8], total_bytes: u64, max_lines: usize) -> Excerpt {
    first_lines(start, total_bytes, max_lines, data_line)
}

/// The data as it is, if `start` is all of it and it is plain text. Other data would grow to
/// several times its size when its bytes are escaped.
pub fn whole_text(start: &[u8], total_bytes: u64) -> Option<String> {
    let is_whole = start.len() as u64 == total_bytes;
    let is_plain = |byte: &u8| !byte.is_ascii_control() || b"\t\r\n".contains(byte);
    match str::from_utf8(start) {
        Ok(text) if is_whole && !text.is_empty() && start.iter().all(is_plain) => Some(text.into()),
        _ => None,
    }
}

pub fn message_start(message: &[u8], max_lines: usize) -> Excerpt {
    let message = message.trim_ascii_end();
    first_lines(message, message.len() as u64, max_lines, message_line)
}

pub fn message_end(message: &[u8], max_lines: usize) -> Excerpt {
    last_lines(message, 0, max_lines)
}

/// Like [`message_end`], for a message whose start is already lost.
pub fn tail_end(tail: &Tail, max_lines: usize) -> Excerpt {
    last_lines(&tail.bytes, tail.dropped, max_lines)
}

/// Up to `max_lines` from each end. Python names an error last, while Java and the sanitizers name
/// it first.
pub fn both_ends(stderr: &Stderr, max_lines: usize) -> Excerpt {
    let first: Vec<_> = stderr
        .start
        .lines_with_terminator()
        .take(max_lines)
        .collect();
    let first_bytes = length_of(&first);
    let overlap = first_bytes.saturating_sub(stderr.end.dropped) as usize;
    let gap = stderr.end.dropped.saturating_sub(first_bytes);
    // Paths may have been shortened in both ends, so their lengths need not add up.
    let rest = stderr.end.bytes.get(overlap..).unwrap_or(&[]);
    let last = last_lines(rest, gap, max_lines);

    let mut lines: Vec<_> = first.into_iter().map(message_line).collect();
    let omitted = match last.omitted {
        Omitted::Start { bytes } => Omitted::Middle {
            lines_before: lines.len(),
            bytes,
        },
        _ => Omitted::Nothing,
    };
    lines.extend(last.lines);
    while omitted == Omitted::Nothing && lines.last().is_some_and(String::is_empty) {
        lines.pop();
    }
    Excerpt { lines, omitted }
}

fn first_lines(
    text: &[u8],
    total_bytes: u64,
    max_lines: usize,
    show_line: fn(&[u8]) -> String,
) -> Excerpt {
    let kept: Vec<_> = text.lines_with_terminator().take(max_lines).collect();
    Excerpt {
        omitted: if total_bytes > length_of(&kept) {
            Omitted::End { total_bytes }
        } else {
            Omitted::Nothing
        },
        lines: kept.into_iter().map(show_line).collect(),
    }
}

fn last_lines(message: &[u8], already_dropped: u64, max_lines: usize) -> Excerpt {
    let message = message.trim_ascii_end();
    let lines_from_the_end = message.lines_with_terminator().rev();
    let mut kept: Vec<_> = lines_from_the_end.take(max_lines).collect();
    kept.reverse();
    Excerpt {
        omitted: match already_dropped + message.len() as u64 - length_of(&kept) {
            0 => Omitted::Nothing,
            bytes => Omitted::Start { bytes },
        },
        lines: kept.into_iter().map(message_line).collect(),
    }
}

fn length_of(lines: &[&[u8]]) -> u64 {
    lines.iter().map(|line| line.len() as u64).sum()
}

/// Spaces at the end are shown as dots, since they could not be seen otherwise.
fn data_line(line: &[u8]) -> String {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    let shown = visible(clip(line, DATA_WIDTH));
    let trimmed = shown.trim_end_matches(' ');
    format!("{trimmed}{}", "·".repeat(shown.len() - trimmed.len()))
}

fn message_line(line: &[u8]) -> String {
    visible_prose(clip(line.trim_ascii_end(), MESSAGE_WIDTH))
}

fn clip(line: &[u8], max_characters: usize) -> Vec<u8> {
    match line.char_indices().nth(max_characters) {
        Some((cut, ..)) => [&line[..cut], "…".as_bytes()].concat(),
        None => line.to_vec(),
    }
}
