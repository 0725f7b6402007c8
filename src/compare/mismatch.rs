//! The built-in comparisons. They work on bytes, so two different invalid bytes never match.

use super::number;
use crate::model::{Comparison, Layout, LetterCase};
use bstr::ByteSlice;

/// Where the first difference lies, as an offset into each side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mismatch {
    pub expected: usize,
    pub output: usize,
}

/// A line, a word or a run of white space, with its offset.
type Piece<'a> = (usize, &'a [u8]);

/// `None` means that the output is right.
pub fn first_mismatch(comparison: &Comparison, expected: &[u8], output: &[u8]) -> Option<Mismatch> {
    if expected == output {
        return None;
    }
    let same = |wanted: &[u8], got: &[u8]| {
        wanted == got
            || match comparison.letter_case {
                LetterCase::Matters => false,
                LetterCase::IgnoreAscii => wanted.eq_ignore_ascii_case(got),
                LetterCase::Ignore => wanted.to_lowercase() == got.to_lowercase(),
            }
            || comparison
                .tolerance
                .is_some_and(|tolerance| number::within(tolerance, wanted, got))
    };
    let (mut wanted, mut got) = (
        pieces(comparison.layout, expected),
        pieces(comparison.layout, output),
    );
    loop {
        let (wanted, got) = match (wanted.next(), got.next()) {
            (None, None) => return None,
            (Some(wanted), Some(got)) if same(wanted.1, got.1) => continue,
            // Blank lines may be left over, though not the lines that follow them.
            (Some((_, b"")), None) | (None, Some((_, b""))) => continue,
            (wanted, got) => (
                wanted.unwrap_or((expected.len(), b"")),
                got.unwrap_or((output.len(), b"")),
            ),
        };
        let alike = |(a, b): &(&u8, &u8)| {
            a == b || (comparison.letter_case != LetterCase::Matters && a.eq_ignore_ascii_case(b))
        };
        let common = wanted.1.iter().zip(got.1).take_while(alike).count();
        return Some(Mismatch {
            expected: wanted.0 + common,
            output: got.0 + common,
        });
    }
}

/// Rust's own test leaves out the vertical tab.
pub fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x0b
}

/// A line without what the `lines` comparison ignores.
pub fn trim_line_end(line: &[u8]) -> &[u8] {
    fn without<'a>(line: &'a [u8], ends: &[u8]) -> &'a [u8] {
        &line[..line
            .iter()
            .rposition(|byte| !ends.contains(byte))
            .map_or(0, |last| last + 1)]
    }
    without(without(line, b"\r\n"), b" \t")
}

fn pieces(layout: Layout, text: &[u8]) -> Box<dyn Iterator<Item = Piece<'_>> + '_> {
    let located = move |piece: &[u8]| piece.as_ptr().addr() - text.as_ptr().addr();
    let runs = text
        .chunk_by(|&a, &b| is_space(a) == is_space(b))
        .map(move |run| (located(run), run));
    match layout {
        Layout::Exact => Box::new(
            text.lines_with_terminator()
                .map(move |line| (located(line), line)),
        ),
        Layout::Lines => Box::new(
            text.lines_with_terminator()
                .map(move |line| (located(line), trim_line_end(line))),
        ),
        Layout::Tokens => Box::new(runs.filter(|(_, run)| !is_space(run[0]))),
        Layout::SpacedTokens => Box::new(runs),
    }
}
