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
use crate::report::style::{DIM, GREEN, PLAIN, RED, paint};
use unicode_width::UnicodeWidthStr;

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
