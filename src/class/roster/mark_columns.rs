//! Finds the columns of a roster that take marks, and what each is out of.
//!
//! | From | Heading | Its points |
//! |---|---|---|
//! | Canvas | `Lab 1 (5501)` | In the row `Points Possible` |
//! | Moodle's grading worksheet | `Grade` | In the column `Maximum Grade` |
//! | Moodle's export of grades | `Assignment: Lab 1 (Real)` | Not given |
//! | Blackboard | `Lab 1 [Total Pts: 10 Score] \|5501` | In the heading |

use super::Roster;
use super::headings::meaning;
use super::people::participant_number;
use crate::text::{folded, parse_number};
use regex::Regex;
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

/// A column with one of these headings is for whatever is being graded. They are folded.
const GENERAL_HEADINGS: [&str; 5] = ["grade", "mark", "marks", "points", "score"];
const MAXIMUM_HEADINGS: [&str; 2] = ["maximumgrade", "maxpoints"];
/// Moodle's worksheet has at least this many.
const WORKSHEET_COLUMNS: usize = 5;

static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?xs) ^ (?:
        (?<canvas>.+) \s \( [0-9]+ \)
      | (?<blackboard>.+) \s \[ [^:\]]+ : [^0-9\]]* (?<points>[0-9][0-9.,]*) [^\]]* \] \s* \| \s* [0-9]+
      | [^:]+ : \s (?<moodle>.+) \s \( Real \)
    ) $";
    Regex::new(pattern).expect("the pattern is fixed, and valid")
});

#[derive(Clone)]
pub struct MarkColumn {
    pub index: usize,
    pub heading: String,
    /// The heading without what the LMS added to the assignment's name.
    pub title: String,
    pub kind: ColumnKind,
    pub max_points: Option<f64>,
    pub has_decimal_comma: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ColumnKind {
    /// An LMS made it for one assignment.
    Assignment,
    /// Such as `Grade`.
    General,
    /// Only its heading or the user can say that it is for marks.
    Other,
}

impl Roster {
    /// All columns but those about the person, and those that the LMS computes.
    pub(super) fn mark_columns(&self) -> Vec<MarkColumn> {
        let mut columns = Vec::new();
        for (index, heading) in self.headings().into_iter().enumerate() {
            let normalized: String = heading.nfkc().collect();
            let (kind, title, points_in_heading) = match ASSIGNMENT.captures(&normalized) {
                Some(parts) => {
                    let titles = ["canvas", "blackboard", "moodle"].map(|lms| parts.name(lms));
                    let title = titles.into_iter().flatten().next();
                    let points = parts.name("points").map(|points| points.as_str());
                    let title = title.map_or(heading, |title| title.as_str());
                    (ColumnKind::Assignment, title, points)
                }
                None if self.is_general(index, heading) => (ColumnKind::General, heading, None),
                None => (ColumnKind::Other, heading, None),
            };
            let points = points_in_heading.or_else(|| self.points_outside_heading(index, kind));
            let is_computed = heading.contains(": up to ") || points == Some("(read only)");
            if meaning(heading).is_some() || is_computed || heading.is_empty() {
                continue;
            }
            columns.push(MarkColumn {
                index,
                heading: heading.into(),
                title: title.into(),
                kind,
                max_points: points.and_then(number).filter(|&points| points > 0.0),
                has_decimal_comma: self.has_decimal_comma(index, points),
            });
        }
        columns
    }

    /// Moodle's worksheet then lists the words that a grade may be, in place of a maximum.
    pub(super) fn is_graded_by_scale(&self) -> bool {
        let headings = self.headings();
        headings.windows(2).any(|pair| pair == ["Grade", "Scale"])
    }

    fn is_general(&self, column: usize, heading: &str) -> bool {
        GENERAL_HEADINGS.contains(&folded(heading).as_str())
            || self.maximum_column_of_worksheet() == Some(column + 1)
    }

    fn maximum_column(&self) -> Option<usize> {
        let is_maximum = |heading: &&str| MAXIMUM_HEADINGS.contains(&folded(heading).as_str());
        let by_heading = self.headings().iter().position(is_maximum);
        by_heading.or_else(|| self.maximum_column_of_worksheet())
    }

    /// The headings of Moodle's worksheet are translated. In any language, the grade comes before
    /// the last column that has one number for everyone.
    fn maximum_column_of_worksheet(&self) -> Option<usize> {
        let mut rows = self.body().map(|(_, row)| row);
        let first = rows
            .next()
            .filter(|row| row.cells.len() >= WORKSHEET_COLUMNS)?;
        participant_number(first.value(0))?;
        (1..first.cells.len()).rev().find(|&column| {
            let value = first.value(column);
            number(value).is_some() && rows.clone().all(|row| row.value(column) == value)
        })
    }

    fn points_outside_heading(&self, column: usize, kind: ColumnKind) -> Option<&str> {
        let mut rows = self.body().map(|(_, row)| row);
        if let Some(row) = rows.clone().find(|row| row.has_points_possible()) {
            return Some(row.value(column));
        }
        let maximum = self
            .maximum_column()
            .filter(|_| kind == ColumnKind::General)?;
        rows.find_map(|row| Some(row.value(maximum)).filter(|value| !value.is_empty()))
    }

    /// The numbers that are there show the custom. With none, the delimiter does.
    fn has_decimal_comma(&self, column: usize, points: Option<&str>) -> bool {
        let values = self.body().map(|(_, row)| row.value(column));
        let numbers = points
            .into_iter()
            .chain(values)
            .filter(|v| number(v).is_some());
        let mut separators = numbers.filter_map(|value| value.rmatches([',', '.']).next());
        match separators.next() {
            Some(separator) => separator == ",",
            None => self.table.delimiter == ';',
        }
    }
}

/// As in Canvas's importer, the last point or comma is the decimal one.
pub fn number(text: &str) -> Option<f64> {
    match text.rsplit_once([',', '.']) {
        Some((whole, decimals)) => {
            parse_number(format!("{}.{decimals}", whole.replace([',', '.'], "")))
        }
        None => parse_number(text),
    }
}
