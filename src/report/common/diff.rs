//! A diff as text. The *gutter* on the left has each line's number in the expected file and in
//! the output.
//!
//! ```text
//! 1 1 │   YES
//! 2   │ - 3 4
//!   2 │ + 3 5
//!     │     ^
//! ```

use crate::report::document::{DiffLineText, DiffSide, DiffText};
use crate::report::style::{DIM, GREEN, PLAIN, RED, paint, plain};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// However narrow the terminal, this much is shown on each side of a marked word.
const LEAST_CONTEXT_COLUMNS: usize = 16;

pub fn diff_text(diff: &DiffText) -> String {
    let gutter = Gutter::for_lines(&diff.lines);
    let underlined = line_to_underline(&diff.lines);
    let mut text = String::new();
    for (index, line) in diff.lines.iter().enumerate() {
        let colour = match line.side() {
            DiffSide::Expected => GREEN,
            DiffSide::Output => RED,
            DiffSide::Both => PLAIN,
        };
        let [before, word, after] = &line.text;
        let start = format!("{} {before}", line.side().sign());
        text += &format!(
            "{} {}{}{}\n",
            gutter.numbered(line),
            paint(colour, &start),
            paint(colour.bold().invert(), word),
            paint(colour, after)
        );
        // The wrong word is underlined as well, because colour is lost in a pipe or a log.
        if underlined == Some(index) {
            let indent = " ".repeat(start.width());
            let carets = paint(RED.bold(), "^".repeat(word.width().max(1)));
            text += &format!("{} {indent}{carets}\n", gutter.blank('│'));
        }
    }
    if let Some(omitted) = &diff.omitted {
        text += &format!("{} {}\n", gutter.blank('┊'), paint(DIM, omitted));
    }
    text
}

/// Cuts the lines around their marked words, so that they take no more than `width` columns.
pub fn fit_to_width(diff: &mut DiffText, width: usize) {
    let room = width.saturating_sub(Gutter::for_lines(&diff.lines).width_with_sign());
    // All lines get the same room before their words, so that the words stay above each other.
    let mut widest_end = 0;
    for DiffLineText { text, .. } in &diff.lines {
        let [_, word, after] = text;
        widest_end = widest_end.max(word.width() + after.width());
    }
    let room_before = room
        .saturating_sub(widest_end)
        .max(room / 3)
        .max(LEAST_CONTEXT_COLUMNS);

    // A line that merely ends where its counterpart goes on has an empty marked word.
    let is_replacement = diff.lines.iter().any(DiffLineText::has_marked_word);
    for line in &mut diff.lines {
        let keeps_end = line.has_marked_word() || (is_replacement && line.side() != DiffSide::Both);
        let [before, word, after] = &mut line.text;
        if keeps_end {
            *before = end_within(before, room_before);
            let room_after = room.saturating_sub(before.width() + word.width());
            *after = start_within(after, room_after.max(LEAST_CONTEXT_COLUMNS));
        } else {
            *before = start_within(before, room.max(LEAST_CONTEXT_COLUMNS));
        }
    }
}

fn start_within(text: &str, columns: usize) -> String {
    characters_within(text.chars(), columns)
        .into_iter()
        .collect()
}

fn end_within(text: &str, columns: usize) -> String {
    let from_the_end = characters_within(text.chars().rev(), columns);
    from_the_end.into_iter().rev().collect()
}

/// All of `characters` if they fit, and otherwise the first of them and an ellipsis.
fn characters_within(characters: impl Iterator<Item = char>, columns: usize) -> Vec<char> {
    let width_of = |character: char| character.width().unwrap_or(0);
    let mut kept: Vec<_> = characters.collect();
    let mut width: usize = kept.iter().copied().map(width_of).sum();
    if width <= columns {
        return kept;
    }
    while width >= columns
        && let Some(last) = kept.pop()
    {
        width -= width_of(last);
    }
    kept.push('…');
    kept
}

/// The index of the first wrong line of output. `None` if the first difference marks no word, as
/// when whole lines are missing or extra.
fn line_to_underline(lines: &[DiffLineText]) -> Option<usize> {
    let mut first_difference = lines
        .iter()
        .skip_while(|line| line.side() == DiffSide::Both)
        .take_while(|line| line.side() != DiffSide::Both);
    if !first_difference.any(DiffLineText::has_marked_word) {
        return None;
    }
    lines
        .iter()
        .position(|line| line.side() == DiffSide::Output)
}

/// Empty on the side that does not have the line.
pub fn line_number(number: Option<usize>) -> String {
    match number {
        Some(number) => number.to_string(),
        None => String::new(),
    }
}

struct Gutter {
    /// The width of each of the two numbers.
    digits: usize,
}

impl Gutter {
    fn for_lines(lines: &[DiffLineText]) -> Self {
        let mut highest = 0;
        for line in lines {
            highest = highest.max(line.expected.unwrap_or(0));
            highest = highest.max(line.output.unwrap_or(0));
        }
        Self {
            digits: highest.to_string().len(),
        }
    }

    /// How many columns come before the text of a line.
    fn width_with_sign(&self) -> usize {
        plain(&self.blank('│')).width() + " + ".len()
    }

    fn numbered(&self, line: &DiffLineText) -> String {
        self.text(&line_number(line.expected), &line_number(line.output), '│')
    }

    fn blank(&self, bar: char) -> String {
        self.text("", "", bar)
    }

    fn text(&self, expected: &str, output: &str, bar: char) -> String {
        let digits = self.digits;
        paint(
            DIM,
            format!("    {expected:>digits$} {output:>digits$} {bar}"),
        )
    }
}
