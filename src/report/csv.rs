//! For spreadsheets: a row for each student, or else for each solution.

use crate::report::document::{Command, Report, SolutionResult};
use crate::text::visible;
use crate::text::{format_points, format_score};
use anyhow::Result;
use std::io::Write;

pub fn write(report: &Report, out: &mut dyn Write) -> Result<()> {
    // Without the mark, Excel takes the file for a legacy encoding and garbles accents.
    out.write_all("\u{feff}".as_bytes())?;
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(out);
    let rows = if report.command == Command::Grade {
        by_student(report)
    } else {
        by_solution(report)
    };
    rows.iter().try_for_each(|row| writer.write_record(row))?;
    Ok(writer.flush()?)
}

fn by_student(report: &Report) -> Vec<Vec<String>> {
    let heads = ["student"]
        .into_iter()
        .chain(report.problems())
        .chain(["total", "notes"])
        .map(text)
        .collect();
    let rows = report.places().into_iter().map(|place| {
        let notes: Vec<_> = place
            .results
            .iter()
            .flatten()
            .filter_map(|result| Some(format!("{}: {}", result.problem, result.failure_summary()?)))
            .collect();
        let total = place
            .total
            .map(|total| format_score(total, place.max_total))
            .unwrap_or_default();
        let scores = place
            .results
            .iter()
            .map(|result| result.map(score).unwrap_or_default());
        [text(place.student)]
            .into_iter()
            .chain(scores)
            .chain([total, text(&notes.join("; "))])
            .collect()
    });
    [heads].into_iter().chain(rows).collect()
}

fn by_solution(report: &Report) -> Vec<Vec<String>> {
    let heads = [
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
    let rows = report.results.iter().map(|result| {
        vec![
            text(&result.problem),
            text(&result.solution),
            result.verdict.to_string(),
            score(result),
            result.max_score.map(format_points).unwrap_or_default(),
            result.passed.to_string(),
            result.accepted_cases().to_string(),
            result.cases.len().to_string(),
            result
                .slowest()
                .map(|case| case.cpu_ms.to_string())
                .unwrap_or_default(),
            result.peak_memory_kib().to_string(),
            text(&result.failure_summary().unwrap_or_default()),
        ]
    });
    [heads.map(String::from).into()]
        .into_iter()
        .chain(rows)
        .collect()
}

fn score(result: &SolutionResult) -> String {
    result
        .settled_score()
        .map(|score| format_score(score, result.max_score))
        .unwrap_or_default()
}

/// An apostrophe keeps a spreadsheet from running a name as a formula. One goes after each
/// semicolon too, where many locales split the row.
fn text(value: &str) -> String {
    let defuse = |part: &str| {
        if part
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@'])
        {
            format!("'{part}")
        } else {
            part.to_owned()
        }
    };
    visible(value)
        .split(';')
        .map(defuse)
        .collect::<Vec<_>>()
        .join(";")
}
