//! The tables of the overview that are about a class.

use super::scoreboard::{Scoreboard, StudentRow};
use super::table::ColumnKind::{Name, Number, Sentence, Word};
use super::table::{Subject, Table, TableCell, TableRow};
use crate::report::document::{MarkChange, Regrade, Report};
use crate::text::{count, format_points, visible};

/// The columns of the table of marks that are left out if no student has anything in them.
struct OptionalColumns {
    id: bool,
    late: bool,
    review: bool,
}

/// The tables that call for a decision by the teacher come first.
pub fn class_tables(report: &Report) -> Vec<Table<'_>> {
    let scoreboard = Scoreboard::of(report);
    let mut tables = vec![review_table(report)];
    tables.extend(report.regrade.as_ref().map(changed_marks_table));
    tables.push(marks_table(&scoreboard));
    tables.push(not_run_table(&scoreboard));
    tables.push(hardest_cases_table(&scoreboard));
    tables
}

fn student_cell(student: &str) -> TableCell<'_> {
    TableCell::plain(student).about(Subject::Student(student))
}

fn review_table(report: &Report) -> Table<'_> {
    let columns = [("Student", Name), ("Problem", Name), ("Reason", Sentence)];
    let mut table = Table::new("To review", &columns);
    for result in &report.results {
        for reason in result.review() {
            table.rows.push(TableRow {
                cells: vec![
                    student_cell(result.author()),
                    TableCell::plain(&result.problem).about(Subject::Result(result)),
                    TableCell::plain(reason),
                ],
                is_highlighted: true,
            });
        }
    }
    table
}

fn changed_marks_table(regrade: &Regrade) -> Table<'_> {
    let columns = [
        ("Student", Name),
        ("Problem", Name),
        ("Before", Number),
        ("After", Number),
        ("Change", Number),
    ];
    let mut table = Table::new("Changed marks", &columns);
    let against = visible(&regrade.against);
    table.note = Some(match regrade.changes.len() {
        0 => format!("No mark has changed since {against}."),
        changes => format!("{} changed since {against}.", count(changes, "mark")),
    });
    let mark_cell =
        |mark: Option<f64>| TableCell::plain(mark.map_or("no mark".into(), format_points));
    for change in &regrade.changes {
        table.add_row(vec![
            student_cell(&change.student),
            TableCell::plain(&change.problem),
            mark_cell(change.before),
            mark_cell(change.after),
            TableCell::plain(signed_difference(change)),
        ]);
    }
    table
}

/// Such as `+20` or `-5`. Empty if either mark is missing.
fn signed_difference(change: &MarkChange) -> String {
    let (Some(before), Some(after)) = (change.before, change.after) else {
        return String::new();
    };
    let sign = if after > before { "+" } else { "" };
    format!("{sign}{}", format_points(after - before))
}

fn marks_table<'a>(scoreboard: &Scoreboard<'a>) -> Table<'a> {
    let rows = &scoreboard.rows;
    let optional = OptionalColumns {
        id: rows.iter().any(|row| row.id.is_some()),
        late: rows.iter().any(|row| row.late.is_some()),
        review: rows.iter().any(|row| row.needs_review),
    };
    let mut columns = vec![("Student", Name)];
    columns.extend(optional.id.then_some(("ID", Word)));
    columns.extend(scoreboard.problems.iter().map(|name| (*name, Number)));
    columns.push(("Total", Number));
    columns.extend(optional.late.then_some(("Late", Word)));
    columns.extend(optional.review.then_some(("Review", Word)));

    let mut table = Table::new("Marks", &columns);
    table.is_searchable = true;
    for row in rows {
        table.rows.push(TableRow {
            cells: marks_cells(row, &optional),
            is_highlighted: row.needs_review,
        });
    }
    table
}

fn marks_cells<'a>(row: &StudentRow<'a>, optional: &OptionalColumns) -> Vec<TableCell<'a>> {
    let word_if = |is_so: bool, word: &str| TableCell::plain(if is_so { word } else { "" });
    let mut cells = vec![student_cell(row.student)];
    if optional.id {
        cells.push(TableCell::plain(row.id.unwrap_or("")));
    }
    for score in &row.scores {
        cells.push(match score {
            Some(score) => TableCell::coloured(score.verdict, &score.text)
                .about(Subject::Result(score.result))
                .sorted_by(score.result.settled_score()),
            None => TableCell::default(),
        });
    }
    let total = TableCell::plain(&row.total_text).sorted_by(row.total);
    cells.push(total.about(Subject::Student(row.student)));
    if optional.late {
        cells.push(word_if(row.late == Some(true), "late"));
    }
    if optional.review {
        cells.push(word_if(row.needs_review, "to review"));
    }
    cells
}

fn not_run_table<'a>(scoreboard: &Scoreboard<'a>) -> Table<'a> {
    let columns = [("Student", Name), ("Problem", Name), ("Reason", Sentence)];
    let mut table = Table::new("Could not be run", &columns);
    for not_run in &scoreboard.not_run {
        let result = not_run.result;
        table.add_row(vec![
            student_cell(result.author()),
            TableCell::plain(&result.problem).about(Subject::Result(result)),
            TableCell::plain(&not_run.reason),
        ]);
    }
    table
}

fn hardest_cases_table<'a>(scoreboard: &Scoreboard<'a>) -> Table<'a> {
    let columns = [("Problem", Name), ("Case", Name), ("Failed", Number)];
    let mut table = Table::new("Failed most often", &columns);
    for hard in &scoreboard.hardest_cases {
        table.add_row(vec![
            TableCell::plain(hard.problem),
            TableCell::plain(hard.case),
            TableCell::plain(format!("{} of {}", hard.failed, hard.judged)),
        ]);
    }
    table
}
