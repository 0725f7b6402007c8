//! Explains a mismatch with a window of lines around it. The work is bounded by the window, so
//! a million wrong lines cost no more than one.

use super::mismatch::{Mismatch, first_mismatch, is_space, trim_line_end};
use crate::model::{Comparison, Diff, DiffLine, Layout, LetterCase};
use crate::text::{count, visible};
use bstr::ByteSlice;
use similar::{Algorithm, DiffTag};

const CONTEXT: usize = 2;
/// Lines of each side that are aligned; fewer are shown.
const WINDOW: usize = 24;
const SHOWN_PER_CHANGE: usize = 4;
const SHOWN: usize = 12;
/// Bytes shown before the marked word, of the word, and after it.
const LEAD: usize = 32;
const WORD: usize = 24;
const TRAIL: usize = 24;

struct Side<'a> {
    before: &'a [u8],
    first_number: usize,
    window: Vec<&'a [u8]>,
    /// Lines from the start of the window to the end of the text.
    remaining: usize,
    /// Of the mismatch within the first line.
    column: usize,
}

impl<'a> Side<'a> {
    fn new(text: &'a [u8], offset: usize, other_starts_line: bool, layout: Layout) -> Self {
        let line_start = text[..offset].rfind_byte(b'\n').map_or(0, |end| end + 1);
        // A text that simply ran out has no wrong line, unless its missing line end is the fault.
        let ran_out = offset == text.len()
            && other_starts_line
            && matches!(layout, Layout::Lines | Layout::Tokens);
        let start = if ran_out { offset } else { line_start };
        let (before, rest) = text.split_at(start);
        Self {
            before,
            first_number: count_lines(before) + 1,
            window: rest.lines_with_terminator().take(WINDOW).collect(),
            remaining: count_lines(rest),
            column: offset - start,
        }
    }
}

fn count_lines(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
        + usize::from(!text.is_empty() && !text.ends_with(b"\n"))
}

pub fn diff(comparison: &Comparison, expected: &[u8], output: &[u8], mismatch: Mismatch) -> Diff {
    let layout = comparison.layout;
    let starts_line = |text: &[u8], offset: usize| offset == 0 || text[offset - 1] == b'\n';
    let old = Side::new(
        expected,
        mismatch.expected,
        starts_line(output, mismatch.output),
        layout,
    );
    let new = Side::new(
        output,
        mismatch.output,
        starts_line(expected, mismatch.expected),
        layout,
    );
    let show = |line, column| show(line, column, layout);
    let context: Vec<_> = new
        .before
        .lines_with_terminator()
        .rev()
        .take(CONTEXT.min(old.first_number - 1))
        .collect();
    let mut lines: Vec<_> = context
        .iter()
        .enumerate()
        .rev()
        .map(|(back, line)| DiffLine {
            expected: Some(old.first_number - back - 1),
            output: Some(new.first_number - back - 1),
            text: show(line, None),
        })
        .collect();

    // Lines that the comparison takes for equal get one number, so that they align.
    let number = |line: &&[u8]| {
        old.window
            .iter()
            .position(|other| first_mismatch(comparison, other, line).is_none())
    };
    let (old_numbers, new_numbers): (Vec<_>, Vec<_>) = (
        old.window.iter().map(number).collect(),
        new.window.iter().map(number).collect(),
    );
    let (mut old_shown, mut new_shown) = (0, 0);
    for operation in similar::capture_diff_slices(Algorithm::Myers, &old_numbers, &new_numbers) {
        let (tag, olds, news) = operation.as_tag_tuple();
        let most = if tag == DiffTag::Equal {
            CONTEXT + 1
        } else {
            SHOWN_PER_CHANGE
        };
        let cut = olds.len().max(news.len()) > most;
        let most = if cut && tag == DiffTag::Equal {
            CONTEXT
        } else {
            most
        };
        let (olds, news) = (
            olds.start..olds.end.min(olds.start + most),
            news.start..news.end.min(news.start + most),
        );
        let columns = |step: usize| {
            let (at_old, at_new) = (olds.clone().nth(step)?, news.clone().nth(step)?);
            let within = first_mismatch(comparison, old.window[at_old], new.window[at_new])?;
            Some(if (at_old, at_new) == (0, 0) {
                (old.column, new.column)
            } else {
                (within.expected, within.output)
            })
        };
        for (step, at) in olds.clone().enumerate() {
            lines.push(DiffLine {
                expected: Some(old.first_number + at),
                output: (tag == DiffTag::Equal).then_some(new.first_number + news.start + step),
                text: show(old.window[at], columns(step).map(|(column, _)| column)),
            });
        }
        for (step, at) in news.clone().enumerate().filter(|_| tag != DiffTag::Equal) {
            lines.push(DiffLine {
                expected: None,
                output: Some(new.first_number + at),
                text: show(new.window[at], columns(step).map(|(_, column)| column)),
            });
        }
        (old_shown, new_shown) = (olds.end, news.end);
        if cut || lines.len() >= SHOWN {
            break;
        }
    }
    let left = (old.remaining - old_shown, new.remaining - new_shown);
    let omitted = (left != (0, 0)).then(|| {
        format!(
            "not shown: {} expected, {} printed",
            count(left.0, "more line"),
            left.1
        )
    });
    Diff { lines, omitted }
}

/// A line as three parts, of which the middle one is the word at `column`.
fn show(whole: &[u8], column: Option<usize>, layout: Layout) -> [String; 3] {
    let ends_matter = matches!(layout, Layout::Exact | Layout::SpacedTokens);
    let line = if ends_matter {
        whole.strip_suffix(b"\n").unwrap_or(whole)
    } else {
        trim_line_end(whole)
    };
    let ending = if ends_matter && !whole.ends_with(b"\n") {
        " (no line end)"
    } else {
        ""
    };
    let Some(column) = column else {
        return [
            cut_after(line, LEAD + WORD + TRAIL) + ending,
            String::new(),
            String::new(),
        ];
    };
    let column = column.min(line.len());
    let (before, after) = line.split_at(column);
    let on_space = after.first().is_some_and(|&byte| is_space(byte));
    let in_word = |byte: &&u8| is_space(**byte) == on_space;
    let start = boundary(
        line,
        column
            - before
                .iter()
                .rev()
                .take(WORD / 2)
                .take_while(in_word)
                .count(),
    );
    let end = boundary(
        line,
        column + after.iter().take(WORD / 2).take_while(in_word).count(),
    )
    .max(start);
    let from = boundary(line, start.saturating_sub(LEAD));
    let lead = if from > 0 {
        format!("[{}…]", count(from, "byte"))
    } else {
        String::new()
    };
    [
        lead + &visible(&line[from..start]),
        visible(&line[start..end]).replace(' ', "·"),
        cut_after(&line[end..], TRAIL) + ending,
    ]
}

fn cut_after(text: &[u8], most: usize) -> String {
    if text.len() <= most + 16 {
        return visible(text);
    }
    let end = boundary(text, most);
    format!(
        "{}[…{}]",
        visible(&text[..end]),
        count(text.len() - end, "byte")
    )
}

/// The start of the character that holds `offset`.
fn boundary(text: &[u8], offset: usize) -> usize {
    let inside = text.get(offset).is_some_and(|byte| byte & 0xc0 == 0x80);
    let back = text[..offset]
        .iter()
        .rev()
        .take(3)
        .position(|byte| byte & 0xc0 == 0xc0);
    back.filter(|_| inside)
        .map_or(offset, |back| offset - back - 1)
}

/// Names the kind of difference, where it is one that is easy to overlook.
pub fn hint(comparison: &Comparison, expected: &[u8], output: &[u8]) -> Option<String> {
    let passes = |relaxed: Comparison| first_mismatch(&relaxed, expected, output).is_none();
    let hint = if output.is_empty() {
        "the solution printed nothing"
    } else if passes(Comparison {
        layout: Layout::Tokens,
        ..*comparison
    }) {
        "only white space differs"
    } else if passes(Comparison {
        letter_case: LetterCase::Ignore,
        ..*comparison
    }) {
        "only letter case differs"
    } else {
        return None;
    };
    Some(hint.into())
}
