//! Colours and columns for a terminal.
//!
//! Names and messages can come from a student's program. So every function here that takes text
//! makes its control characters visible, and they cannot act on the terminal.

use crate::model::Verdict;
use crate::text::{visible, visible_prose};
use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const RED: Style = AnsiColor::Red.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

/// The width at which lists wrap. It is fixed, so that a log reads the same as the screen.
const LINE_WIDTH: usize = 96;
const COLUMN_GAP: &str = "  ";
const LIST_SEPARATOR: &str = " · ";

/// Always adds the colour codes. They are stripped on the way out if colour is off.
pub fn paint(style: Style, text: impl AsRef<str>) -> String {
    let text = visible(text.as_ref());
    if text.is_empty() {
        text
    } else {
        format!("{style}{text}{style:#}")
    }
}

pub fn of_verdict(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Ac => GREEN,
        Verdict::Skip => DIM,
        Verdict::Pc | Verdict::Tle | Verdict::Mle | Verdict::Ole => YELLOW,
        Verdict::Wa | Verdict::Re | Verdict::Ce => RED,
        Verdict::Je => AnsiColor::Magenta.on_default(),
    }
}

/// A message of several lines after a label. The later lines are indented, so that none of them
/// can pass for a line of `judge`'s own.
pub fn labelled(style: Style, label: &str, message: &str) -> String {
    let label = paint(style.bold(), format!("{label}:"));
    let message = visible_prose(message);
    let lines: Vec<_> = message.lines().collect();
    format!("{label} {}\n", lines.join("\n  · "))
}

/// Text in a table or a list. Its style is kept apart, so that its width can be measured.
pub struct Cell {
    style: Style,
    text: String,
    aligned_right: bool,
}

pub fn cell(style: Style, text: impl AsRef<str>) -> Cell {
    Cell {
        style,
        text: visible(text.as_ref()),
        aligned_right: false,
    }
}

pub fn verdict_cell(verdict: Verdict) -> Cell {
    cell(of_verdict(verdict), verdict.code())
}

impl Cell {
    /// Aligns the cell to the right of its column.
    pub fn right(self) -> Self {
        Self {
            aligned_right: true,
            ..self
        }
    }

    fn padded_to(&self, width: usize) -> String {
        let text = paint(self.style, &self.text);
        let padding = " ".repeat(width - self.text.width());
        if self.aligned_right {
            padding + &text
        } else {
            text + &padding
        }
    }
}

/// One line for each row, with its line end. A column that is empty in every row takes no room.
pub fn table(rows: &[Vec<Cell>]) -> Vec<String> {
    let widths = column_widths(rows);
    let mut lines = Vec::new();
    for row in rows {
        let mut padded = Vec::new();
        for (cell, &width) in row.iter().zip(&widths) {
            if width > 0 {
                padded.push(cell.padded_to(width));
            }
        }
        lines.push(format!("{}\n", padded.join(COLUMN_GAP).trim_end()));
    }
    lines
}

fn column_widths(rows: &[Vec<Cell>]) -> Vec<usize> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut widths = vec![0; columns];
    for row in rows {
        for (column, cell) in row.iter().enumerate() {
            widths[column] = widths[column].max(cell.text.width());
        }
    }
    widths
}

pub fn indented_table(rows: &[Vec<Cell>], indent: usize) -> String {
    let mut text = String::new();
    for line in table(rows) {
        text += &" ".repeat(indent);
        text += &line;
    }
    text
}

/// Cells side by side, on as many indented lines as they need.
pub fn wrapped_list(cells: &[Cell], indent: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    let mut next_column = indent;
    for cell in cells {
        let painted = paint(cell.style, &cell.text);
        if let Some(line) = lines.last_mut()
            && next_column + cell.text.width() <= LINE_WIDTH
        {
            *line += &paint(DIM, LIST_SEPARATOR);
            *line += &painted;
        } else {
            lines.push(" ".repeat(indent) + &painted);
            next_column = indent;
        }
        next_column += cell.text.width() + LIST_SEPARATOR.width();
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

/// Without the colours, for the formats that quote what the terminal shows.
pub fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
