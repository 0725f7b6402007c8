//! The *roster*: a class list, as a gradebook exports it or a teacher types it.
//!
//! | Module | Job |
//! |---|---|
//! | `table`, `headings` | The file's cells, and what its columns mean |
//! | `people` | The names and ids in its rows |
//! | `matching` | Which hand-in is whose |
//! | `mark_columns`, `gradebook` | Where the marks go, and the file with them filled in |

mod gradebook;
mod headings;
mod mark_columns;
mod matching;
mod people;
mod table;

pub use gradebook::{Gradebook, Mark};
pub(super) use matching::{Owner, match_hand_ins};
pub(super) use people::Person;

use crate::files;
use anyhow::{Result, bail};
use headings::{Meaning, meaning};
use std::path::Path;
use table::{Row, SavedText, Table};

/// A title and some remarks may stand above the header.
const MAX_ROWS_ABOVE_HEADER: usize = 20;

pub struct Roster {
    /// The file, as the user would type it.
    pub(super) name: String,
    saved: SavedText,
    table: Table,
    /// The index of the row with the headings. `None` if the file has none.
    header: Option<usize>,
}

impl Roster {
    pub fn read(path: &Path) -> Result<Self> {
        let name = files::shown(path);
        let saved = SavedText::read(path)?;
        // Of equally good delimiters, the last is taken.
        let tables = ['|', '\t', ';', ','].map(|delimiter| Table::parse(&saved.text, delimiter));
        let best = tables.into_iter().max_by_key(how_well_split);
        let Some(table) = best.filter(|table| !table.rows.is_empty()) else {
            bail!("{name} is empty; it must list the class, with a column of names or ids");
        };
        if let Some(line) = table.unclosed_quote(&saved.text) {
            bail!("line {line} of {name} has a quote that is never closed");
        }
        Ok(Self {
            name,
            saved,
            header: find_header(&table),
            table,
        })
    }

    fn headings(&self) -> Vec<&str> {
        match self.header {
            Some(header) => self.table.rows[header].values().collect(),
            None => Vec::new(),
        }
    }

    fn has_known_headings(&self) -> bool {
        let header = self.header.map(|header| &self.table.rows[header]);
        header.is_some_and(|row| person_headings(row) > 0)
    }

    fn columns_meaning(&self, wanted: Meaning) -> Vec<usize> {
        let headings = self.headings();
        let columns = 0..headings.len();
        let has_meaning = |column: &usize| meaning(headings[*column]) == Some(wanted);
        columns.filter(has_meaning).collect()
    }

    /// The rows below the header, each with its index.
    fn body(&self) -> impl Iterator<Item = (usize, &Row)> + Clone {
        let first = self.header.map_or(0, |header| header + 1);
        self.table.rows.iter().enumerate().skip(first)
    }

    fn width(&self) -> usize {
        let widths = self.table.rows.iter().map(|row| row.cells.len());
        widths.max().unwrap_or(0)
    }
}

/// The right delimiter gives the most known headings, and then the most rows of equal width. In a
/// list under the one heading `Name`, that keeps `Lee, Ann` in one piece.
fn how_well_split(table: &Table) -> (usize, usize, usize) {
    let Some(first) = table.rows.get(find_header(table).unwrap_or(0)) else {
        return (0, 0, 0);
    };
    let width = first.cells.len();
    let as_wide = table.rows.iter().filter(|row| row.cells.len() == width);
    let headings = person_headings(first);
    // A whole line such as `ID,Section` passes for one heading too.
    let is_unsplit = width == 1 && (headings == 0 || first.value(0).contains([',', ';', '\t']));
    (
        headings,
        if is_unsplit { 0 } else { as_wide.count() },
        width,
    )
}

fn find_header(table: &Table) -> Option<usize> {
    let top = table.rows.iter().take(MAX_ROWS_ABOVE_HEADER).enumerate();
    let with_headings = top.filter(|(_, row)| person_headings(row) > 0);
    // A header may be repeated further down, so the first of the best counts.
    let best = with_headings.min_by_key(|(_, row)| {
        let filled = row.values().filter(|value| !value.is_empty()).count();
        std::cmp::Reverse((person_headings(row), filled))
    });
    let known = best.map(|(index, _)| index);
    known.or_else(|| has_unknown_headings(table).then_some(0))
}

fn person_headings(row: &Row) -> usize {
    let meanings = row.values().filter_map(meaning);
    meanings.filter(|one| one.identifies_person()).count()
}

/// In any language, a heading over a column of numbers shows by having no digit.
fn has_unknown_headings(table: &Table) -> bool {
    let has_digit = |value: &str| value.contains(|character: char| character.is_ascii_digit());
    let [first, others @ ..] = &table.rows[..] else {
        return false;
    };
    let is_of_numbers = |column| others.iter().all(|row| has_digit(row.value(column)));
    others.len() > 1 && !first.values().any(has_digit) && (0..first.cells.len()).any(is_of_numbers)
}
