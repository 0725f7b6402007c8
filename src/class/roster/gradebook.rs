//! The *gradebook*: the roster with the marks filled in, and every other byte as it was.

use super::Roster;
use super::mark_columns::{ColumnKind, MarkColumn, number};
use super::table::Row;
use crate::class::problem_names::simplified;
use crate::class::students::Student;
use crate::model::{ClassNote, Points};
use crate::text::format_score;
use anyhow::{Result, bail, ensure};
use std::collections::{BTreeMap, HashSet};

/// The heading of the column that is added to a roster which has none for marks.
const NEW_HEADING: &str = "mark";

pub struct Gradebook<'a> {
    roster: &'a Roster,
    targets: Vec<Target>,
}

/// What one student got for one problem.
pub struct Mark {
    pub points: Points,
    /// False if there was nothing to judge.
    pub is_for_a_program: bool,
}

/// A column that is to be filled in.
struct Target {
    column: MarkColumn,
    /// The problems whose scores add up to its mark.
    problems: Vec<String>,
}

impl<'a> Gradebook<'a> {
    /// `wanted` is the heading that the user named, or its title.
    pub fn new(roster: &'a Roster, problems: &[&str], wanted: Option<&str>) -> Result<Self> {
        ensure!(
            !roster.is_graded_by_scale(),
            "{} takes the words of a scale, and not points; set the assignment's grade type to Point",
            roster.name
        );
        let columns = roster.mark_columns();
        let targets = if let Some(wanted) = wanted {
            vec![Target::new(
                &named_column(roster, &columns, wanted)?,
                problems,
            )]
        } else if let Some(targets) = column_for_each(&columns, problems) {
            targets
        } else {
            vec![Target::new(&only_column(roster, &columns)?, problems)]
        };
        Ok(Self { roster, targets })
    }

    pub fn notes(&self, students: &[Student]) -> Vec<ClassNote> {
        let with_hand_in = students.iter().filter(|student| student.hand_in.is_some());
        let rows = with_hand_in.flat_map(|student| &student.roster_rows);
        let mut notes = Vec::new();
        for Target { column, .. } in &self.targets {
            let cells = rows
                .clone()
                .map(|&row| self.roster.table.rows[row].value(column.index));
            notes.push(ClassNote::GradebookColumn {
                heading: column.heading.clone(),
                max_points: column.max_points,
                earlier_marks: cells.filter_map(number).count(),
            });
        }
        notes
    }

    /// Whether `other` is this roster, or a gradebook that was made from an earlier state of it.
    /// Another class's gradebook has the same columns, but other people.
    pub fn is_like(&self, other: &Roster) -> bool {
        let first_cells = |roster: &Roster| -> HashSet<String> {
            roster.body().map(|(_, row)| row.value(0).into()).collect()
        };
        other.headings().starts_with(&self.roster.headings())
            && first_cells(other).is_subset(&first_cells(self.roster))
    }

    /// `mark_of` gives a student's mark for a problem, or `None` if it is unknown.
    pub fn filled_in(
        &self,
        students: &[Student],
        mark_of: impl Fn(&Student, &str) -> Option<Mark>,
    ) -> Vec<u8> {
        let rows = &self.roster.table.rows;
        // The new values, by row and then by column.
        let mut changes = BTreeMap::<usize, BTreeMap<usize, String>>::new();
        for Target { column, problems } in &self.targets {
            if column.index >= self.roster.headings().len() {
                for (row, _) in self.roster.body() {
                    changes
                        .entry(row)
                        .or_default()
                        .insert(column.index, String::new());
                }
                if let Some(header) = self.roster.header {
                    let heading = column.heading.clone();
                    changes
                        .entry(header)
                        .or_default()
                        .insert(column.index, heading);
                }
            }
            for student in students {
                let marks = problems.iter().map(|problem| mark_of(student, problem));
                let Some(marks) = marks.collect::<Option<Vec<_>>>() else {
                    continue;
                };
                for &row in &student.roster_rows {
                    if may_replace(rows[row].value(column.index), student, &marks) {
                        let mark = mark_text(&marks, column);
                        changes.entry(row).or_default().insert(column.index, mark);
                    }
                }
            }
        }
        self.roster.saved.encode(&self.text_with(changes))
    }

    fn text_with(&self, changes: BTreeMap<usize, BTreeMap<usize, String>>) -> String {
        let old = &self.roster.saved.text;
        let mut new = String::new();
        let mut copied_up_to = 0;
        for (row, mut values) in changes {
            let row = &self.roster.table.rows[row];
            let width = values.keys().last().map_or(0, |last| last + 1);
            for column in 0..width {
                let value = values.remove(&column);
                match (row.cells.get(column), value) {
                    (Some(cell), Some(value)) => {
                        new += &old[copied_up_to..cell.range.start];
                        new += &self.cell_text(&value, old[cell.range.clone()].starts_with('"'));
                        copied_up_to = cell.range.end;
                    }
                    (Some(_), None) => {}
                    (None, value) => {
                        new += &old[copied_up_to..end_of(row)];
                        new.push(self.roster.table.delimiter);
                        new += &self.cell_text(&value.unwrap_or_default(), false);
                        copied_up_to = end_of(row);
                    }
                }
            }
        }
        new + &old[copied_up_to..]
    }

    fn cell_text(&self, value: &str, was_quoted: bool) -> String {
        if was_quoted || value.contains(self.roster.table.delimiter) {
            format!("\"{value}\"")
        } else {
            value.into()
        }
    }
}

impl Target {
    fn new(column: &MarkColumn, problems: &[&str]) -> Self {
        Self {
            column: column.clone(),
            problems: problems.iter().map(|name| name.to_string()).collect(),
        }
    }
}

fn end_of(row: &Row) -> usize {
    row.cells.last().map_or(0, |cell| cell.range.end)
}

fn titled<'c>(columns: &'c [MarkColumn], title: &str) -> Vec<&'c MarkColumn> {
    let has_title = |column: &&MarkColumn| simplified(&column.title) == simplified(title);
    columns.iter().filter(has_title).collect()
}

/// `None` unless each problem has a column of its name to itself.
fn column_for_each(columns: &[MarkColumn], problems: &[&str]) -> Option<Vec<Target>> {
    let mut taken = HashSet::new();
    let own_column = |problem: &&str| match titled(columns, problem)[..] {
        [column] if taken.insert(column.index) => Some(Target::new(column, &[problem])),
        _ => None,
    };
    problems.iter().map(own_column).collect()
}

fn named_column(roster: &Roster, columns: &[MarkColumn], wanted: &str) -> Result<MarkColumn> {
    let mut found: Vec<_> = columns.iter().filter(|c| c.heading == wanted).collect();
    if found.is_empty() {
        found = titled(columns, wanted);
    }
    match found[..] {
        [column] => Ok(column.clone()),
        [] => bail!(
            "{} has no column \"{wanted}\" for marks; it has {}",
            roster.name,
            headings_of(&Vec::from_iter(columns))
        ),
        _ => ask_for_column(roster, &found),
    }
}

/// The column for the total, if none is named after the problems.
fn only_column(roster: &Roster, columns: &[MarkColumn]) -> Result<MarkColumn> {
    let for_marks: Vec<_> = columns
        .iter()
        .filter(|c| c.kind != ColumnKind::Other)
        .collect();
    // The marks in it may be those of another assignment.
    let has_marks = |column: &MarkColumn| {
        let rows = roster.body().map(|(_, row)| row);
        let mut of_people = rows.filter(|row| !row.has_points_possible());
        of_people.any(|row| number(row.value(column.index)).is_some())
    };
    match for_marks[..] {
        [column] if column.kind == ColumnKind::General || !has_marks(column) => Ok(column.clone()),
        [] => Ok(MarkColumn {
            index: roster.width(),
            heading: NEW_HEADING.into(),
            title: NEW_HEADING.into(),
            kind: ColumnKind::General,
            max_points: None,
            has_decimal_comma: roster.table.delimiter == ';',
        }),
        _ => ask_for_column(roster, &for_marks),
    }
}

fn ask_for_column<T>(roster: &Roster, columns: &[&MarkColumn]) -> Result<T> {
    bail!(
        "which column of {} is for these marks? Pass --column with one of {}",
        roster.name,
        headings_of(columns)
    )
}

fn headings_of(columns: &[&MarkColumn]) -> String {
    let quoted = columns.iter().map(|c| format!("\"{}\"", c.heading));
    quoted.collect::<Vec<_>>().join(", ")
}

/// An excused student stays excused. And what a teacher entered for someone who has nothing to
/// judge is not replaced with a zero.
fn may_replace(value: &str, student: &Student, marks: &[Mark]) -> bool {
    if marks.iter().any(|mark| mark.is_for_a_program) {
        return !["ex", "excused", "exempt"].contains(&value.to_lowercase().as_str());
    }
    let may_have_lost_hand_in = student.hand_in.is_none() && !student.review.is_empty();
    (value.is_empty() || value == "-") && !may_have_lost_hand_in
}

/// The sum of the points, scaled to what the column is out of.
fn mark_text(marks: &[Mark], column: &MarkColumn) -> String {
    let earned: f64 = marks.iter().map(|mark| mark.points.earned).sum();
    let max: Option<f64> = marks.iter().map(|mark| mark.points.max).sum();
    let text = match (max.filter(|&max| max > 0.0), column.max_points) {
        (Some(max), Some(out_of)) => format_score(earned / max * out_of, Some(out_of)),
        _ => format_score(earned, max),
    };
    if column.has_decimal_comma {
        text.replace('.', ",")
    } else {
        text
    }
}
