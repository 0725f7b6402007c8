//! Compares an output with the expected text, and finds the first difference.
//!
//! The comparison's `Layout` splits each text into *pieces*: lines, numbers, words, or words and
//! the white space between them. The pieces are then compared in pairs. All of this works on bytes, because
//! decoding would make any two bytes that are not valid UTF-8 look the same.

use super::mismatch::Mismatch;
use super::numbers_in_text::{numbers_in, plain_spelling};
use super::white_space::{is_space, trim_line_end};
use super::{number, pattern};
use crate::model::{Comparison, Layout, LetterCase};
use bstr::ByteSlice;

/// Returns `None` if the output is right.
pub fn first_mismatch(comparison: &Comparison, expected: &[u8], output: &[u8]) -> Option<Mismatch> {
    compare_pairs(comparison, expected, output, |_, _| {})
}

/// Like [`first_mismatch`], and `visit` gets each pair of pieces before it is compared.
pub fn compare_pairs<'a>(
    comparison: &Comparison,
    expected: &'a [u8],
    output: &'a [u8],
    mut visit: impl FnMut(&'a [u8], &'a [u8]),
) -> Option<Mismatch> {
    if expected == output {
        return None;
    }
    if comparison.layout == Layout::Pattern {
        return pattern::first_mismatch(comparison.letter_case, expected, output);
    }
    // An answer such as "no solution" has no numbers, but printing nothing is not that answer.
    if comparison.layout == Layout::Numbers
        && output.trim_ascii().is_empty()
        && !expected.trim_ascii().is_empty()
    {
        let first_number = numbers_in(expected).next().unwrap_or(expected);
        return Some(Mismatch {
            expected: offset_in(expected, first_number),
            output: output.len(),
        });
    }
    let mut expected_pieces = pieces(comparison.layout, expected);
    let mut output_pieces = pieces(comparison.layout, output);
    loop {
        let pair = (expected_pieces.next(), output_pieces.next());
        if let (Some(expected_piece), Some(output_piece)) = pair {
            visit(expected_piece, output_piece);
        }
        match pair {
            (None, None) => return None,
            (Some(expected_piece), Some(output_piece))
                if pieces_match(comparison, expected_piece, output_piece) => {}
            // Either text may have extra blank lines at its end.
            (Some(b""), None) | (None, Some(b"")) => {}
            (expected_piece, output_piece) => {
                // A text that has run out differs at its very end.
                let expected_piece = expected_piece.unwrap_or(&expected[expected.len()..]);
                let output_piece = output_piece.unwrap_or(&output[output.len()..]);
                let common = match comparison.layout {
                    // A number is wrong as a whole.
                    Layout::Numbers => 0,
                    _ => common_prefix(comparison.letter_case, expected_piece, output_piece),
                };
                return Some(Mismatch {
                    expected: offset_in(expected, expected_piece) + common,
                    output: offset_in(output, output_piece) + common,
                });
            }
        }
    }
}

/// Every piece is a slice of `text`, so that `offset_in` can locate it.
fn pieces(layout: Layout, text: &[u8]) -> Box<dyn Iterator<Item = &[u8]> + '_> {
    let words_and_spaces = text.chunk_by(|&left, &right| is_space(left) == is_space(right));
    match layout {
        Layout::Exact => Box::new(text.lines_with_terminator()),
        Layout::Numbers => Box::new(numbers_in(text)),
        Layout::Lines | Layout::Pattern => {
            Box::new(text.lines_with_terminator().map(trim_line_end))
        }
        Layout::Tokens => Box::new(words_and_spaces.filter(|piece| !is_space(piece[0]))),
        Layout::SpacedTokens => Box::new(words_and_spaces),
    }
}

fn pieces_match(comparison: &Comparison, expected: &[u8], output: &[u8]) -> bool {
    if expected == output {
        return true;
    }
    if comparison.layout == Layout::Numbers {
        let (expected, output) = (plain_spelling(expected), plain_spelling(output));
        return match comparison.tolerance {
            Some(tolerance) => number::within(tolerance, &expected, &output),
            None => number::equal(&expected, &output),
        };
    }
    let differ_only_in_case = match comparison.letter_case {
        LetterCase::Matters => false,
        LetterCase::IgnoreAscii => expected.eq_ignore_ascii_case(output),
        LetterCase::Ignore => expected.to_lowercase() == output.to_lowercase(),
    };
    differ_only_in_case
        || comparison
            .tolerance
            .is_some_and(|tolerance| number::within(tolerance, expected, output))
}

/// How many bytes at the start of the two pieces agree.
pub fn common_prefix(letter_case: LetterCase, expected: &[u8], output: &[u8]) -> usize {
    let pairs = expected.iter().zip(output);
    pairs
        .take_while(|(left, right)| match letter_case {
            LetterCase::Matters => left == right,
            LetterCase::IgnoreAscii | LetterCase::Ignore => left.eq_ignore_ascii_case(right),
        })
        .count()
}

/// Where `piece`, which must be a slice of `text`, starts.
pub fn offset_in(text: &[u8], piece: &[u8]) -> usize {
    piece.as_ptr().addr() - text.as_ptr().addr()
}
