//! What `judge check` shows for each problem: a table with a row for each submission and a column
//! for each group, and then advice on the time limit.

use super::mark;
use super::verbosity::Verbosity;
use crate::model::Verdict;
use crate::report::common::time_advice;
use crate::report::document::{GroupResult, Report, SolutionResult};
use crate::report::style::{self, BOLD, Cell, DIM, PLAIN, cell, paint};
use crate::text::{format_score, millis};

pub fn render(report: &Report, verbosity: Verbosity) -> String {
    let mut sections = Vec::new();
    for (problem, results) in report.by_problem() {
        let mut listed = results.clone();
        listed.retain(|result| verbosity.lists(result));
        if listed.is_empty() {
            continue;
        }
        let headings = heading_row(problem, &results[0].groups);
        let mut section = submissions_table(headings, &listed);
        for line in time_advice::advice_lines(&results) {
            section += &format!("   {}\n", paint(PLAIN, line));
        }
        sections.push(section);
    }
    sections.join("\n")
}

fn submissions_table(headings: Vec<Cell>, results: &[&SolutionResult]) -> String {
    let mut rows = vec![headings];
    rows.extend(results.iter().copied().map(submission_row));
    let lines = style::table(&rows);
    let mut text = lines[0].clone();
    for (line, result) in lines[1..].iter().zip(results) {
        // The reason is not a cell, because it would widen its column for every row.
        text += line.trim_end();
        if let Some(reason) = why_skipped(result) {
            text += &paint(DIM, format!("  not judged: {}", reason.trim_end()));
        }
        text.push('\n');
    }
    text
}

fn why_skipped(result: &SolutionResult) -> Option<&String> {
    if result.verdict != Verdict::Skip {
        return None;
    }
    // A saved report need not have the brief reason, since that field is optional in version 1.
    result.skipped_because.as_ref().or(result.reasons.first())
}

fn heading_row(problem: &str, groups: &[GroupResult]) -> Vec<Cell> {
    let mut row = vec![cell(PLAIN, ""), cell(BOLD, problem)];
    for name in short_group_names(groups) {
        row.push(cell(DIM, name));
    }
    row.extend([cell(DIM, "score"), cell(DIM, "slowest")]);
    row
}

/// If all nested groups lie in one folder, such as `secret/`, their names are shown without it.
fn short_group_names(groups: &[GroupResult]) -> Vec<&str> {
    let mut folders = Vec::new();
    let mut short_names = Vec::new();
    for group in groups {
        match group.label().split_once('/') {
            Some((folder, name)) => {
                folders.push(folder);
                short_names.push(name);
            }
            None => short_names.push(group.label()),
        }
    }
    folders.dedup();
    if folders.len() == 1 {
        short_names
    } else {
        groups.iter().map(GroupResult::label).collect()
    }
}

fn submission_row(result: &SolutionResult) -> Vec<Cell> {
    let path = &result.label();
    let name = path.strip_prefix("submissions/").unwrap_or(path);
    // A Polygon package has tags in place of folders that say what is expected.
    let name = match &result.expected {
        Some(label) if !result.reference && !name.contains(label) => format!("{name} ({label})"),
        _ => name.into(),
    };
    let mut row = vec![mark::of_result(result), cell(PLAIN, name)];
    let Some(slowest) = result.slowest() else {
        // No case was judged, so the groups have no verdicts to show.
        row.push(style::verdict_cell(result.verdict));
        return row;
    };
    for group in &result.groups {
        row.push(style::verdict_cell(group.verdict));
    }
    row.push(cell(BOLD, format_score(result.score, result.max_score)).right());
    row.push(cell(DIM, millis(slowest.cpu_ms)).right());
    row
}
