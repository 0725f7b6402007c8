//! The diff for a comparison that lets lines differ, such as a pattern.
//!
//! Aligning the two texts would mark wording that is free. So this shows only the line of each side
//! that failed to match, after the lines of output that led up to it.

use super::line_text::{Mark, Spelling, line_text};
use super::mismatch::Mismatch;
use super::numbers_in_text::numbers_in;
use crate::model::{Diff, DiffLine, Layout};
use bstr::ByteSlice;

const CONTEXT_LINES: usize = 2;

/// The line of one side that holds the mismatch.
struct FailedLine<'a> {
    text_before: &'a [u8],
    /// `None` if this side had ended.
    line: Option<&'a [u8]>,
    /// From 1.
    number: usize,
    column: usize,
    lines_after: usize,
}

pub fn diff(layout: Layout, expected: &[u8], output: &[u8], mismatch: Mismatch) -> Diff {
    let expected = FailedLine::at(expected, mismatch.expected);
    let output = FailedLine::at(output, mismatch.output);

    let mut lines = Vec::new();
    let nearest_first = output.text_before.lines_with_terminator().rev();
    for (steps_back, line) in (1..).zip(nearest_first.take(CONTEXT_LINES)) {
        lines.push(DiffLine {
            // Several lines of output may have matched the first line of the expected file.
            expected: Some(expected.number.saturating_sub(steps_back).max(1)),
            output: Some(output.number - steps_back),
            text: line_text(line, None, layout),
        });
    }
    lines.reverse();

    let columns = Mismatch {
        expected: expected.column,
        output: output.column,
    };
    let both = expected.line.zip(output.line);
    let spelling = both.map(|(left, right)| Spelling::to_tell_apart(left, right, columns));
    let marked_text = |line: &[u8], column: usize| {
        let mark = match layout {
            Layout::Numbers => numbers_in(&line[column..]).next().map(|number| Mark {
                column,
                spelling: Spelling::Natural,
                length: Some(number.len()),
            }),
            _ => spelling.map(|spelling| Mark {
                column,
                spelling,
                length: None,
            }),
        };
        line_text(line, mark, layout)
    };
    lines.extend(expected.line.map(|line| DiffLine {
        expected: Some(expected.number),
        output: None,
        text: marked_text(line, expected.column),
    }));
    lines.extend(output.line.map(|line| DiffLine {
        expected: None,
        output: Some(output.number),
        text: marked_text(line, output.column),
    }));
    Diff {
        lines,
        more_expected: expected.lines_after,
        more_output: output.lines_after,
    }
}

impl<'a> FailedLine<'a> {
    fn at(text: &'a [u8], offset: usize) -> Self {
        let start = match text[..offset].rfind_byte(b'\n') {
            _ if offset == text.len() => offset,
            Some(line_end) => line_end + 1,
            None => 0,
        };
        let (text_before, rest) = text.split_at(start);
        let mut lines = rest.lines_with_terminator();
        Self {
            text_before,
            line: lines.next(),
            number: text_before.lines().count() + 1,
            column: offset - start,
            lines_after: lines.count(),
        }
    }
}
