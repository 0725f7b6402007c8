//! What `judge grade` shows: the scoreboard, the submissions that could not be run, and the cases
//! that failed most often.

use crate::report::common::scoreboard::Scoreboard;
use crate::report::document::Report;
use crate::report::style::{self, BOLD, Cell, DIM, PLAIN, YELLOW, cell, paint};
use crate::text::count;

pub fn render(report: &Report) -> String {
    let scoreboard = Scoreboard::of(report);
    let mut text = scores_table(&scoreboard);
    text += &section("Could not be run", &not_run_rows(&scoreboard));
    text += &section("Failed most often", &hardest_case_rows(&scoreboard));
    text
}

fn scores_table(scoreboard: &Scoreboard<'_>) -> String {
    if scoreboard.rows.is_empty() {
        return String::new();
    }
    let shows_total = scoreboard.problems.len() > 1;
    let mut headings = vec![cell(DIM, "student")];
    for problem in &scoreboard.problems {
        headings.push(cell(DIM, problem).right());
    }
    if shows_total {
        headings.push(cell(DIM, "total").right());
    }
    let mut rows = vec![headings];
    for row in &scoreboard.rows {
        let mut cells = vec![cell(BOLD, row.student)];
        for score in &row.scores {
            cells.push(match score {
                Some(score) => cell(style::of_verdict(score.verdict), &score.text).right(),
                None => cell(PLAIN, ""),
            });
        }
        if shows_total {
            cells.push(cell(BOLD, row.total_text.as_str()).right());
        }
        rows.push(cells);
    }
    style::table(&rows).concat()
}

fn not_run_rows(scoreboard: &Scoreboard<'_>) -> Vec<Vec<Cell>> {
    let names_problem = scoreboard.problems.len() > 1;
    let mut rows = Vec::new();
    for not_run in &scoreboard.not_run {
        let result = not_run.result;
        // After an interruption, the unfinished submissions could be most of the class.
        if !result.finished {
            continue;
        }
        rows.push(vec![
            cell(DIM, "-"),
            cell(PLAIN, result.author()),
            cell(DIM, if names_problem { &result.problem } else { "" }),
            cell(YELLOW, &not_run.reason),
        ]);
    }
    rows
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
