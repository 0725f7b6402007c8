//! Explains a mismatch with a few lines from each side.
//!
//! Only a *window* of lines, which starts at the mismatch, is aligned. The rest are only
//! counted, so a diff of a million wrong lines is still quick.

use super::first_difference;
use super::line_text::{Mark, Spelling, line_text};
use super::matching::first_mismatch;
use super::mismatch::Mismatch;
use crate::model::{Comparison, Diff, DiffLine, Layout};
use bstr::ByteSlice;
use similar::{Algorithm, DiffOp, DiffTag};
use std::ops::Range;

/// How many equal lines are shown before a change, and after it.
const CONTEXT_LINES: usize = 2;
const WINDOW_LINES: usize = 24;
/// The most lines of each side that are shown of one change.
const LINES_PER_CHANGE: usize = 4;
/// No further change is shown once the diff has this many lines.
const ENOUGH_LINES: usize = 12;

pub fn diff(comparison: &Comparison, expected: &[u8], output: &[u8], mismatch: Mismatch) -> Diff {
    if matches!(comparison.layout, Layout::Numbers | Layout::Pattern) {
        return first_difference::diff(comparison.layout, expected, output, mismatch);
    }
    let expected_at = Position::new(expected, mismatch.expected);
    let output_at = Position::new(output, mismatch.output);
    let windows = Windows {
        comparison,
        expected: Window::new(expected_at, output_at, comparison.layout),
        output: Window::new(output_at, expected_at, comparison.layout),
    };

    let mut diff = Diff {
        lines: windows.context_before(),
        more_expected: windows.expected.lines_to_end,
        more_output: windows.output.lines_to_end,
    };
    for operation in windows.align() {
        let block = Block::shown_part_of(&operation);
        diff.lines.extend(windows.lines_of(&block));
        diff.more_expected = windows.expected.lines_to_end - block.expected.end;
        diff.more_output = windows.output.lines_to_end - block.output.end;
        if block.is_cut_short || diff.lines.len() >= ENOUGH_LINES {
            break;
        }
    }
    diff
}

/// An offset in a text.
#[derive(Clone, Copy)]
struct Position<'a> {
    text: &'a [u8],
    offset: usize,
}

impl<'a> Position<'a> {
    fn new(text: &'a [u8], offset: usize) -> Self {
        Self { text, offset }
    }

    fn line_start(self) -> usize {
        let line_end_before = self.text[..self.offset].rfind_byte(b'\n');
        line_end_before.map_or(0, |line_end| line_end + 1)
    }

    fn is_at_line_start(self) -> bool {
        self.offset == 0 || self.text[self.offset - 1] == b'\n'
    }
}

/// The window of one side.
struct Window<'a> {
    text_before: &'a [u8],
    /// The number of the window's first line, from 1.
    first_number: usize,
    lines: Vec<&'a [u8]>,
    /// How many lines there are from the start of the window to the end of the text.
    lines_to_end: usize,
    /// The offset of the mismatch within the first line.
    column: usize,
}

impl<'a> Window<'a> {
    fn new(mismatch: Position<'a>, other_side: Position<'_>, layout: Layout) -> Self {
        // If a text ends where the other starts a new line, its last line is not wrong. It would
        // be only under a layout in which its missing line end is the difference.
        let has_only_run_out = mismatch.offset == mismatch.text.len()
            && other_side.is_at_line_start()
            && matches!(layout, Layout::Lines | Layout::Tokens);
        let start = if has_only_run_out {
            mismatch.offset
        } else {
            mismatch.line_start()
        };
        let (text_before, rest) = mismatch.text.split_at(start);
        Self {
            text_before,
            first_number: count_lines(text_before) + 1,
            lines: rest.lines_with_terminator().take(WINDOW_LINES).collect(),
            lines_to_end: count_lines(rest),
            column: mismatch.offset - start,
        }
    }
}

fn count_lines(text: &[u8]) -> usize {
    let has_unended_line = !text.is_empty() && !text.ends_with(b"\n");
    memchr::memchr_iter(b'\n', text).count() + usize::from(has_unended_line)
}

/// Lines of the two windows that are all equal, or that replace each other.
struct Block {
    is_equal: bool,
    expected: Range<usize>,
    output: Range<usize>,
    is_cut_short: bool,
}

impl Block {
    fn shown_part_of(operation: &DiffOp) -> Self {
        let (tag, expected, output) = operation.as_tag_tuple();
        let is_equal = tag == DiffTag::Equal;
        let length = expected.len().max(output.len());
        let shown = match is_equal {
            // One more equal line is worth showing if it leads on to the next change.
            true if length <= CONTEXT_LINES + 1 => length,
            true => CONTEXT_LINES,
            false => length.min(LINES_PER_CHANGE),
        };
        let start_of = |lines: Range<usize>| lines.start..lines.end.min(lines.start + shown);
        Self {
            is_equal,
            expected: start_of(expected),
            output: start_of(output),
            is_cut_short: shown < length,
        }
    }
}

struct Windows<'a> {
    comparison: &'a Comparison,
    expected: Window<'a>,
    output: Window<'a>,
}

impl Windows<'_> {
    fn context_before(&self) -> Vec<DiffLine> {
        let wanted = CONTEXT_LINES.min(self.expected.first_number - 1);
        let nearest_first = self.output.text_before.lines_with_terminator().rev();
        let mut lines = Vec::new();
        for (steps_back, line) in (1..).zip(nearest_first.take(wanted)) {
            lines.push(DiffLine {
                expected: Some(self.expected.first_number - steps_back),
                output: Some(self.output.first_number - steps_back),
                text: line_text(line, None, self.comparison.layout),
            });
        }
        lines.reverse();
        lines
    }

    /// Lines that the comparison takes for equal must align, even if their bytes differ. So each
    /// line is replaced by the index of the first expected line that it matches.
    fn align(&self) -> Vec<DiffOp> {
        let first_match = |line: &&[u8]| {
            let mut candidates = self.expected.lines.iter();
            candidates
                .position(|expected| first_mismatch(self.comparison, expected, line).is_none())
        };
        let expected: Vec<_> = self.expected.lines.iter().map(first_match).collect();
        let output: Vec<_> = self.output.lines.iter().map(first_match).collect();
        similar::capture_diff_slices(Algorithm::Myers, &expected, &output)
    }

    fn lines_of(&self, block: &Block) -> Vec<DiffLine> {
        let layout = self.comparison.layout;
        let mut lines = Vec::new();
        for (step, index) in block.expected.clone().enumerate() {
            let mark = self.marks(block, step).map(|marks| marks.expected);
            let output_number = self.output.first_number + block.output.start + step;
            lines.push(DiffLine {
                expected: Some(self.expected.first_number + index),
                output: block.is_equal.then_some(output_number),
                text: line_text(self.expected.lines[index], mark, layout),
            });
        }
        if block.is_equal {
            return lines;
        }
        for (step, index) in block.output.clone().enumerate() {
            let mark = self.marks(block, step).map(|marks| marks.output);
            lines.push(DiffLine {
                expected: None,
                output: Some(self.output.first_number + index),
                text: line_text(self.output.lines[index], mark, layout),
            });
        }
        lines
    }

    /// The first difference between the block's expected line and output line at `step`. `None` if
    /// they are equal, or if one side has no such line.
    fn marks(&self, block: &Block, step: usize) -> Option<Marks> {
        let expected_index = block.expected.clone().nth(step)?;
        let output_index = block.output.clone().nth(step)?;
        let expected = self.expected.lines[expected_index];
        let output = self.output.lines[output_index];
        let mut columns = first_mismatch(self.comparison, expected, output)?;
        // Words may be spread over lines differently on the two sides, so for the first lines only
        // the comparison of the whole texts knows which word is wrong.
        if expected_index == 0 && output_index == 0 {
            columns = Mismatch {
                expected: self.expected.column,
                output: self.output.column,
            };
        }
        let spelling = Spelling::to_tell_apart(expected, output, columns);
        let mark_at = |column| Mark {
            column,
            spelling,
            length: None,
        };
        Some(Marks {
            expected: mark_at(columns.expected),
            output: mark_at(columns.output),
        })
    }
}

struct Marks {
    expected: Mark,
    output: Mark,
}
