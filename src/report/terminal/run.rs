//! What `judge run` shows: a row for each solution, with its groups under it, and with
//! `--verbose` its cases too.

use super::mark;
use super::verbosity::Verbosity;
use crate::model::Verdict;
use crate::report::common::group::group_text;
use crate::report::document::{CaseResult, Report, SolutionResult};
use crate::report::style::{self, BOLD, Cell, DIM, PLAIN, cell};
use crate::text::{format_score_of, millis, size};

pub fn render(report: &Report, verbosity: Verbosity) -> String {
    let mut results: Vec<_> = report.results.iter().collect();
    results.retain(|result| verbosity.lists(result));
    let rows: Vec<_> = results.iter().copied().map(solution_row).collect();
    let mut text = String::new();
    for (line, result) in style::table(&rows).into_iter().zip(results) {
        text += &line;
        if verbosity > Verbosity::Quiet {
            text += &groups_text(result);
        }
        if verbosity == Verbosity::Verbose {
            let case_rows: Vec<_> = result.cases.iter().map(case_row).collect();
            text += &style::indented_table(&case_rows, 5);
        }
    }
    text
}

fn solution_row(result: &SolutionResult) -> Vec<Cell> {
    // The problem's name is enough for its only reference, unless that has a name of its own.
    let name_is_obvious = result.reference
        && (result.solution.to_lowercase().starts_with("solution")
            || result.problem.ends_with(&result.solution));
    let name = if name_is_obvious && result.interpreter.is_none() {
        String::new()
    } else {
        result.label()
    };
    let score = if result.max_score == Some(0.0) {
        String::new()
    } else {
        format_score_of(result.score, result.max_score)
    };
    let mut cases = format!("{}/{} cases", result.accepted_cases(), result.cases.len());
    if result.unselected > 0 {
        cases += &format!(" ({} not selected)", result.unselected);
    }
    let verdict_style = style::of_verdict(result.verdict).bold();
    let mut row = vec![
        mark::of_result(result),
        cell(BOLD, &result.problem),
        cell(DIM, name),
        cell(verdict_style, result.verdict.code()),
        cell(BOLD, score).right(),
        cell(PLAIN, cases).right(),
    ];
    if let Some(slowest) = result.slowest() {
        let memory = size(result.peak_memory_kib() * 1024);
        let time = millis(slowest.cpu_ms);
        row.push(cell(DIM, format!("peak {memory}")));
        row.push(cell(DIM, format!("slowest {time} ({})", slowest.name)));
    }
    row
}

fn groups_text(result: &SolutionResult) -> String {
    let has_named_groups = result.groups.iter().any(|group| !group.name.is_empty());
    if !has_named_groups || !result.has_judged_cases() {
        return String::new();
    }
    let mut groups = Vec::new();
    for group in &result.groups {
        groups.push(cell(style::of_verdict(group.verdict), group_text(group)));
    }
    style::wrapped_list(&groups, 3)
}

fn case_row(case: &CaseResult) -> Vec<Cell> {
    let mut row = vec![style::verdict_cell(case.verdict), cell(PLAIN, &case.name)];
    if case.verdict != Verdict::Skip {
        row.push(cell(DIM, millis(case.cpu_ms)).right());
        row.push(cell(DIM, size(case.memory_kib * 1024)).right());
    }
    row
}
