//! Cuts the start or the end of a text down to what fits in a report.

use super::{size, visible, visible_prose};
use crate::model::Excerpt;
use bstr::ByteSlice;

const DATA_LINES: usize = 8;
const DATA_WIDTH: usize = 100;
const PROSE_WIDTH: usize = 300;

/// The start of some data. `bytes` may itself be just the start of `total` bytes.
pub fn data(bytes: &[u8], total: u64) -> Excerpt {
    head(bytes, total, DATA_LINES, data_line)
}

pub fn data_lines(bytes: &[u8], lines: usize) -> Excerpt {
    head(bytes, bytes.len() as u64, lines, data_line)
}

fn data_line(line: &[u8]) -> String {
    let shown = visible(clip(line.strip_suffix(b"\n").unwrap_or(line), DATA_WIDTH));
    let trimmed = shown.trim_end_matches(' ');
    format!("{trimmed}{}", "·".repeat(shown.len() - trimmed.len()))
}

pub fn message_start(bytes: &[u8], lines: usize) -> Excerpt {
    let bytes = bytes.trim_ascii_end();
    head(bytes, bytes.len() as u64, lines, prose_line)
}

/// The end of a message. `bytes` may itself be just the end of `total` bytes.
pub fn message_end(bytes: &[u8], total: u64, lines: usize) -> Excerpt {
    let trimmed = bytes.trim_ascii_end();
    let mut kept: Vec<_> = trimmed.lines_with_terminator().rev().take(lines).collect();
    kept.reverse();
    let shown = kept.iter().map(|line| line.len()).sum::<usize>() + bytes.len() - trimmed.len();
    let earlier = total.saturating_sub(shown as u64);
    Excerpt {
        before: (earlier > 0).then(|| format!("{} before this", size(earlier))),
        lines: kept.into_iter().map(prose_line).collect(),
        after: None,
    }
}

fn head(bytes: &[u8], total: u64, lines: usize, show: impl Fn(&[u8]) -> String) -> Excerpt {
    let kept: Vec<_> = bytes.lines_with_terminator().take(lines).collect();
    let shown: usize = kept.iter().map(|line| line.len()).sum();
    Excerpt {
        before: None,
        lines: kept.into_iter().map(show).collect(),
        after: (total > shown as u64).then(|| format!("{} in all", size(total))),
    }
}

fn prose_line(line: &[u8]) -> String {
    visible_prose(clip(line.trim_ascii_end(), PROSE_WIDTH))
}

fn clip(line: &[u8], width: usize) -> Vec<u8> {
    match line.char_indices().nth(width) {
        Some((cut, ..)) => [&line[..cut], "…".as_bytes()].concat(),
        None => line.to_vec(),
    }
}
