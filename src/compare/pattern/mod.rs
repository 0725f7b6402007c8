//! Matches an output against a *pattern*: an expected file in which `[..]` stands for any text
//! within a line, and a line `...` for any lines.
//!
//! The `...` lines cut the pattern into *blocks*. The first block must match the start of the
//! output, and the last one its end. Each block between them is matched at the earliest place,
//! which leaves the most room for the rest. So nothing is ever tried twice.

mod block_search;
mod line;

use super::mismatch::Mismatch;
use super::white_space::trim_line_end;
use crate::model::LetterCase;
use block_search::{Search, search};
use bstr::ByteSlice;
use line::LinePattern;

const ANY_LINES: &[u8] = b"...";
/// How many lines of the output are looked at to find the one most like a missing line.
const MAX_LINES_FOR_NEAREST: usize = 10_000;

/// The part of the output that is still to be matched. It starts at the start of a line.
#[derive(Clone, Copy)]
struct Rest<'a> {
    text: &'a [u8],
    /// Where it lies in the whole output.
    offset: usize,
}

pub fn first_mismatch(letter_case: LetterCase, pattern: &[u8], output: &[u8]) -> Option<Mismatch> {
    if letter_case != LetterCase::Matters {
        let (pattern, output) = (lowercase(pattern), lowercase(output));
        return first_mismatch(LetterCase::Matters, &pattern, &output);
    }
    let pattern = without_blank_end(pattern);
    let lines = LinePattern::all_in(pattern);
    let content = without_blank_end(output);
    let mismatch = match_blocks(&lines, pattern.len(), content).err()?;

    // Blank lines at the end are ignored, but a pattern's last lines may be meant to match them.
    let may_be_blank = |line: &&LinePattern<'_>| line.text == ANY_LINES || line.matches(b"");
    let last_lines = lines.iter().rev().take_while(may_be_blank);
    let wanted = last_lines.filter(|line| line.text != ANY_LINES).count();
    let blank_lines = output[content.len()..].lines_with_terminator().take(wanted);
    let end = content.len() + blank_lines.map(<[u8]>::len).sum::<usize>();
    if end > content.len() && match_blocks(&lines, pattern.len(), &output[..end]).is_ok() {
        return None;
    }
    Some(mismatch)
}

fn match_blocks(
    lines: &[LinePattern<'_>],
    pattern_end: usize,
    text: &[u8],
) -> Result<(), Mismatch> {
    let mut blocks = lines.split(|line| line.text == ANY_LINES);
    let first = blocks.next().expect("a split gives at least one part");
    let mut rest = match_at_start(first, Rest { text, offset: 0 })?;
    if let Some(last) = blocks.next_back() {
        for block in blocks {
            rest = match_anywhere(block, rest)?;
        }
        if match_at_start(last, rest.last_lines(last.len())).is_ok() {
            return Ok(());
        }
        // If the last block is found elsewhere, then what follows it is the fault.
        rest = match_anywhere(last, rest)?;
    }
    if rest.text.is_empty() {
        return Ok(());
    }
    Err(Mismatch {
        expected: pattern_end,
        output: rest.offset,
    })
}

/// Returns what follows the block.
fn match_at_start<'a>(block: &[LinePattern<'_>], mut rest: Rest<'a>) -> Result<Rest<'a>, Mismatch> {
    for pattern in block {
        let mut columns = Mismatch {
            expected: 0,
            output: 0,
        };
        if let Some(line) = rest.text.lines_with_terminator().next() {
            if pattern.matches(trim_line_end(line)) {
                rest = rest.after(line.len());
                continue;
            }
            columns = pattern.mismatch(trim_line_end(line));
        }
        return Err(Mismatch {
            expected: pattern.offset + columns.expected,
            output: rest.offset + columns.output,
        });
    }
    Ok(rest)
}

fn match_anywhere<'a>(block: &[LinePattern<'_>], rest: Rest<'a>) -> Result<Rest<'a>, Mismatch> {
    match search(block, rest.text) {
        Search::Found { end } => Ok(rest.after(end)),
        Search::Partial { lines: 0, .. } => match_at_start(block, nearest_line(&block[0], rest)),
        Search::Partial { lines, end } => match_at_start(&block[lines..], rest.after(end)),
    }
}

/// Starts at the line that matches the most of `pattern`, or at the end if none matches any.
fn nearest_line<'a>(pattern: &LinePattern<'_>, mut rest: Rest<'a>) -> Rest<'a> {
    let mut nearest = rest.after(rest.text.len());
    let mut most_matched = if pattern.matches(b"") {
        0
    } else {
        pattern.mismatch(b"").expected
    };
    for line in rest
        .text
        .lines_with_terminator()
        .take(MAX_LINES_FOR_NEAREST)
    {
        let matched = pattern.mismatch(trim_line_end(line)).expected;
        if matched > most_matched {
            (nearest, most_matched) = (rest, matched);
        }
        rest = rest.after(line.len());
    }
    nearest
}

impl Rest<'_> {
    fn after(self, bytes: usize) -> Self {
        Self {
            text: &self.text[bytes..],
            offset: self.offset + bytes,
        }
    }

    fn last_lines(self, count: usize) -> Self {
        let lines = self.text.lines_with_terminator().rev().take(count);
        self.after(self.text.len() - lines.map(<[u8]>::len).sum::<usize>())
    }
}

fn without_blank_end(text: &[u8]) -> &[u8] {
    let from_the_end = text.lines_with_terminator().rev();
    let blank_lines = from_the_end.take_while(|line| trim_line_end(line).is_empty());
    &text[..text.len() - blank_lines.map(<[u8]>::len).sum::<usize>()]
}

/// Offsets must stay as they are, so the few letters whose lower case has another length are kept.
fn lowercase(text: &[u8]) -> Vec<u8> {
    let mut lowered = text.to_ascii_lowercase();
    for (start, end, character) in text.char_indices() {
        if !character.is_ascii() && character.is_uppercase() {
            let lower = character.to_lowercase().to_string();
            if lower.len() == end - start {
                lowered[start..end].copy_from_slice(lower.as_bytes());
            }
        }
    }
    lowered
}
