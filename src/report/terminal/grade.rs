//! What `judge grade` shows: the marks, the submissions that could not be run, and the cases that
//! failed most often. What the teacher must act on comes last, so that it stays on the screen.

use crate::report::common::scoreboard::{NotRun, Scoreboard};
use crate::report::document::{Regrade, Report};
use crate::report::style::{self, BOLD, Cell, DIM, PLAIN, YELLOW, cell, paint};
use crate::text::{count, format_points, visible};

pub fn render(report: &Report) -> String {
    let scoreboard = Scoreboard::of(report);
    let mut text = scores_table(&scoreboard);
    text += &section("Could not be run", &not_run_rows(&scoreboard));
    text += &section("Failed most often", &hardest_case_rows(&scoreboard));
    if let Some(regrade) = &report.regrade {
        text += &changes_section(regrade, &scoreboard);
    }
    text += &section("To review", &review_rows(&scoreboard));
    text
}

fn scores_table(scoreboard: &Scoreboard<'_>) -> String {
    if scoreboard.rows.is_empty() {
        return String::new();
    }
    let shows_total = scoreboard.problems.len() > 1;
    let has_ids = scoreboard.rows.iter().any(|row| row.id.is_some());
    let mut headings = vec![
        cell(DIM, "student"),
        cell(DIM, if has_ids { "id" } else { "" }),
    ];
    for problem in &scoreboard.problems {
        headings.push(cell(DIM, problem).right());
    }
    if shows_total {
        headings.push(cell(DIM, "total").right());
    }
    let mut rows = vec![headings];
    for row in &scoreboard.rows {
        let mut cells = vec![
            cell(BOLD, row.student),
            cell(DIM, row.id.unwrap_or_default()),
        ];
        for score in &row.scores {
            cells.push(match score {
                Some(score) => cell(style::of_verdict(score.verdict), &score.text).right(),
                None => cell(PLAIN, ""),
            });
        }
        if shows_total {
            cells.push(cell(BOLD, row.total_text.as_str()).right());
        }
        for (applies, word) in [
            (row.late == Some(true), "late"),
            (row.needs_review, "review"),
        ] {
            cells.push(cell(YELLOW, if applies { word } else { "" }));
        }
        rows.push(cells);
    }
    style::table(&rows).concat()
}

fn not_run_rows(scoreboard: &Scoreboard<'_>) -> Vec<Vec<Cell>> {
    let mut rows = Vec::new();
    for NotRun { result, reason } in &scoreboard.not_run {
        // After an interruption, the unfinished submissions could be most of the class.
        if result.finished && !result.review().contains(reason) {
            rows.push(reason_row(
                result.author(),
                &result.problem,
                reason,
                scoreboard,
            ));
        }
    }
    rows
}

fn review_rows(scoreboard: &Scoreboard<'_>) -> Vec<Vec<Cell>> {
    let mut rows = Vec::new();
    for row in &scoreboard.rows {
        let results: Vec<_> = row.scores.iter().flatten().map(|s| s.result).collect();
        for (position, result) in results.iter().enumerate() {
            for reason in result.review() {
                // A reason that holds for all of a student's problems is given once.
                let is_general = results.iter().all(|other| other.review().contains(reason));
                if !is_general {
                    rows.push(reason_row(row.student, &result.problem, reason, scoreboard));
                } else if position == 0 {
                    rows.push(reason_row(row.student, "", reason, scoreboard));
                }
            }
        }
    }
    rows
}

fn changes_section(regrade: &Regrade, scoreboard: &Scoreboard<'_>) -> String {
    let mark = |score: Option<f64>| score.map_or("none".into(), format_points);
    let mut rows = Vec::new();
    for change in &regrade.changes {
        let marks = format!("{} → {}", mark(change.before), mark(change.after));
        rows.push(reason_row(
            &change.student,
            &change.problem,
            &marks,
            scoreboard,
        ));
    }
    if rows.is_empty() {
        rows.push(vec![cell(PLAIN, "no mark changed")]);
    }
    section(
        &format!("Changed since {}", visible(&regrade.against)),
        &rows,
    )
}

/// It starts with a dash, so that no student's name can start a line that passes for a command.
fn reason_row(student: &str, problem: &str, text: &str, scoreboard: &Scoreboard<'_>) -> Vec<Cell> {
    let names_problem = scoreboard.problems.len() > 1;
    vec![
        cell(DIM, "-"),
        cell(PLAIN, student),
        cell(DIM, if names_problem { problem } else { "" }),
        cell(YELLOW, text),
    ]
}

fn hardest_case_rows(scoreboard: &Scoreboard<'_>) -> Vec<Vec<Cell>> {
    let mut rows = Vec::new();
    for hard in &scoreboard.hardest_cases {
        let students = count(hard.judged, "student");
        rows.push(vec![
            cell(PLAIN, format!("{} of {students}", hard.failed)).right(),
            cell(PLAIN, format!("{} › {}", hard.problem, hard.case)),
        ]);
    }
    rows
}

fn section(heading: &str, rows: &[Vec<Cell>]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let table = style::indented_table(rows, 2);
    format!("\n{}\n{table}", paint(BOLD, heading))
}
