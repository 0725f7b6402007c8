//! CSV for spreadsheets. A class has a row for each student, and any other report has a row for
//! each solution. A score that is unknown is an empty cell, so that it is not taken for a zero.

use super::common::failure_summary::failure_summary;
use super::common::ranking::{self, StudentTotal};
use super::document::{Command, Report, SolutionResult};
use crate::model::Severity;
use crate::text::{format_points, format_score, visible};
use anyhow::Result;
use std::io::Write;

/// Without this, Excel takes the file for a legacy encoding and garbles accents.
const BYTE_ORDER_MARK: &str = "\u{feff}";

const SOLUTION_HEADINGS: [&str; 11] = [
    "problem",
    "solution",
    "verdict",
    "score",
    "max_score",
    "passed",
    "cases_accepted",
    "cases",
    "max_cpu_ms",
    "max_memory_kib",
    "notes",
];

pub fn write(report: &Report, out: &mut dyn Write) -> Result<()> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(out);
    if report.command == Command::Grade {
        writer.write_record(student_headings(report))?;
        for student in ranking::student_totals(report) {
            writer.write_record(student_row(&student))?;
        }
    } else {
        writer.write_record(SOLUTION_HEADINGS)?;
        for result in &report.results {
            writer.write_record(solution_row(result))?;
        }
    }
    for reason in reasons_for_stopping(report) {
        writer.write_record(note_row(report, &reason))?;
    }
    Ok(writer.flush()?)
}

/// Why the command stopped early, unless the other rows show that it did.
fn reasons_for_stopping(report: &Report) -> Vec<String> {
    let mut reasons = Vec::new();
    if !report.has_results() {
        for finding in &report.findings {
            if finding.severity == Severity::Error {
                reasons.push(finding.text());
            }
        }
    } else if report.interrupted && report.results.iter().all(|result| result.finished) {
        reasons.push("the run was interrupted".into());
    }
    reasons
}

/// A row that is empty but for its last cell, `notes`.
fn note_row(report: &Report, note: &str) -> Vec<String> {
    let columns = match report.command {
        Command::Grade => student_headings(report).len(),
        _ => SOLUTION_HEADINGS.len(),
    };
    let mut row = vec![String::new(); columns - 1];
    row.push(text_cell(note));
    row
}

fn student_headings(report: &Report) -> Vec<String> {
    let mut headings = vec!["student"];
    headings.extend(report.problems());
    headings.extend(["total", "notes"]);
    headings.into_iter().map(text_cell).collect()
}

fn student_row(student: &StudentTotal<'_>) -> Vec<String> {
    let mut row = vec![text_cell(student.student)];
    let mut notes = Vec::new();
    for result in &student.results {
        let Some(result) = result else {
            row.push(String::new());
            continue;
        };
        row.push(score_cell(result.settled_score(), result.max_score));
        if let Some(summary) = failure_summary(result) {
            notes.push(format!("{}: {summary}", result.problem));
        }
    }
    row.push(score_cell(student.total, student.max_total));
    row.push(text_cell(&notes.join("; ")));
    row
}

fn solution_row(result: &SolutionResult) -> Vec<String> {
    let max_cpu_ms = result.slowest().map(|case| case.cpu_ms.to_string());
    vec![
        text_cell(&result.problem),
        text_cell(&result.solution),
        result.verdict.to_string(),
        score_cell(result.settled_score(), result.max_score),
        result.max_score.map(format_points).unwrap_or_default(),
        result.passed.to_string(),
        result.accepted_cases().to_string(),
        result.cases.len().to_string(),
        max_cpu_ms.unwrap_or_default(),
        result.peak_memory_kib().to_string(),
        text_cell(&failure_summary(result).unwrap_or_default()),
    ]
}

fn score_cell(score: Option<f64>, max_score: Option<f64>) -> String {
    match score {
        Some(score) => format_score(score, max_score),
        None => String::new(),
    }
}

/// Text that a spreadsheet will not run as a formula. In many locales a semicolon also starts a
/// cell, so the text after each one is guarded too.
fn text_cell(text: &str) -> String {
    let parts: Vec<_> = visible(text).split(';').map(guard_formula).collect();
    parts.join(";")
}

/// A leading apostrophe tells a spreadsheet that the cell is text.
fn guard_formula(text: &str) -> String {
    let content = text.trim_start_matches([' ', '"']);
    if content.starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}
