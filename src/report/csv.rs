//! CSV for spreadsheets. A class has a row for each student, and any other report has a row for
//! each solution. A score that is unknown is an empty cell, so that it is not taken for a zero.

use super::common::failure_summary::failure_summary;
use super::common::totals::{self, StudentTotal};
use super::document::{Command, Report, SolutionResult};
use crate::model::Severity;
use crate::text::{format_points, format_score, short_list, visible};
use anyhow::Result;
use indexmap::{IndexMap, IndexSet};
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

/// A column of a class's CSV that comes after `notes`.
struct ExtraColumn {
    heading: &'static str,
    values: fn(&SolutionResult) -> Vec<String>,
}

const EXTRA_COLUMNS: [ExtraColumn; 3] = [
    ExtraColumn {
        heading: "id",
        values: |result| Vec::from_iter(result.student_id().map(String::from)),
    },
    ExtraColumn {
        heading: "late",
        values: |result| Vec::from_iter(result.late().map(|late| late.to_string())),
    },
    ExtraColumn {
        heading: "review",
        values: |result| result.review().to_vec(),
    },
];

pub fn write(report: &Report, out: &mut dyn Write) -> Result<()> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(out);
    if report.command == Command::Grade {
        writer.write_record(student_headings(report))?;
        let extra_columns = extra_columns(report);
        for student in totals::student_totals(report) {
            writer.write_record(student_row(&student, &extra_columns))?;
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

/// A row that is empty but for `notes`.
fn note_row(report: &Report, note: &str) -> Vec<String> {
    let headings = match report.command {
        Command::Grade => student_headings(report),
        _ => SOLUTION_HEADINGS.map(String::from).into(),
    };
    let mut row = vec![String::new(); headings.len()];
    if let Some(column) = headings.iter().rposition(|heading| heading == "notes") {
        row[column] = text_cell(note);
    }
    row
}

fn student_headings(report: &Report) -> Vec<String> {
    let mut headings = vec!["student"];
    headings.extend(report.problems());
    headings.extend(["total", "notes"]);
    headings.extend(extra_columns(report).iter().map(|column| column.heading));
    headings.into_iter().map(text_cell).collect()
}

/// Those that would be empty for the whole class are left out.
fn extra_columns(report: &Report) -> Vec<ExtraColumn> {
    let has_content = |column: &ExtraColumn| {
        let mut results = report.results.iter();
        results.any(|result| !(column.values)(result).is_empty())
    };
    EXTRA_COLUMNS.into_iter().filter(has_content).collect()
}

fn student_row(student: &StudentTotal<'_>, extra_columns: &[ExtraColumn]) -> Vec<String> {
    let mut row = vec![text_cell(student.student)];
    let mut notes = Vec::new();
    for result in &student.results {
        let Some(result) = result else {
            row.push(String::new());
            continue;
        };
        row.push(score_cell(result.settled_score(), result.max_score));
        if let Some(why) = failure_summary(result).or_else(|| why_points_were_lost(result)) {
            notes.push(format!("{}: {why}", result.problem));
        }
    }
    row.push(score_cell(student.total, student.max_total));
    row.push(text_cell(&notes.join("; ")));
    for column in extra_columns {
        let results = student.results.iter().flatten();
        let values: IndexSet<_> = results.flat_map(|result| (column.values)(result)).collect();
        row.push(text_cell(&Vec::from_iter(values).join("; ")));
    }
    row
}

/// Such as `wrong answer on 3, 4 and time limit exceeded on 9`.
fn why_points_were_lost(result: &SolutionResult) -> Option<String> {
    let mut cases_by_verdict = IndexMap::<&str, Vec<String>>::new();
    for case in result.failures() {
        let cases = cases_by_verdict.entry(case.verdict.meaning()).or_default();
        cases.push(case.name.clone());
    }
    let mut causes = Vec::new();
    for (verdict, cases) in cases_by_verdict {
        causes.push(format!("{verdict} on {}", short_list(&cases)));
    }
    for group in result.groups.iter().filter(|group| group.requirement_unmet) {
        causes.push(format!("{} needs cases that failed", group.label()));
    }
    (!causes.is_empty()).then(|| causes.join(" and "))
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
