//! Colours and columns. All text goes through here, and comes out harmless to a terminal.

use crate::model::Verdict;
use crate::text::visible;
use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const RED: Style = AnsiColor::Red.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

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
    let lines: Vec<_> = crate::text::visible_prose(message)
        .lines()
        .map(String::from)
        .collect();
    format!(
        "{} {}\n",
        paint(style.bold(), format!("{label}:")),
        lines.join("\n  · ")
    )
}

pub struct Cell {
    style: Style,
    text: String,
    right: bool,
}

pub fn cell(style: Style, text: impl AsRef<str>) -> Cell {
    Cell {
        style,
        text: visible(text.as_ref()),
        right: false,
    }
}

impl Cell {
    pub fn right(self) -> Self {
        Self {
            right: true,
            ..self
        }
    }
}

/// One line for each row, with the columns aligned.
pub fn table(rows: &[Vec<Cell>]) -> Vec<String> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell: &Cell| cell.text.width())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<_> = (0..columns).map(widest).collect();
    let line = |row: &Vec<Cell>| {
        let cells = row
            .iter()
            .zip(&widths)
            .filter(|(_, width)| **width > 0)
            .map(|(cell, width)| {
                let (text, padding) = (
                    paint(cell.style, &cell.text),
                    " ".repeat(width - cell.text.width()),
                );
                if cell.right {
                    padding + &text
                } else {
                    text + &padding
                }
            });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// Cells side by side, on as many indented lines as they need.
pub fn flow(cells: &[Cell], indent: usize, width: usize) -> String {
    let (mut text, mut used) = (String::new(), usize::MAX);
    for cell in cells {
        if used.saturating_add(cell.text.width()) > width {
            text += if text.is_empty() { "" } else { "\n" };
            text += &" ".repeat(indent);
            used = indent;
        } else {
            text += &paint(DIM, " · ");
        }
        text += &paint(cell.style, &cell.text);
        used += cell.text.width() + 3;
    }
    if text.is_empty() { text } else { text + "\n" }
}

/// Without the colours, for the formats that quote what the terminal shows.
pub fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
