//! What `judge check` shows: each problem's submissions against its groups, and its time limit.

use super::style::{self, BOLD, DIM, PLAIN, cell, paint};
use super::terminal::mark;
use super::time_advice::TimeAdvice;
use crate::report::document::{Report, SolutionResult};
use crate::text::format_score;
use crate::text::millis;

pub fn render(report: &Report, only_failed: bool) -> String {
    let mut text = String::new();
    for (problem, results) in report.by_problem() {
        let groups = column_names(&results[0].groups);
        let heads = groups
            .into_iter()
            .chain(["score", "slowest"])
            .map(|name| cell(DIM, name));
        let mut rows = vec![
            [cell(PLAIN, ""), cell(BOLD, problem)]
                .into_iter()
                .chain(heads)
                .collect(),
        ];
        let shown = || {
            results
                .iter()
                .copied()
                .filter(|result| !only_failed || !result.passed)
        };
        rows.extend(shown().map(row));
        if rows.len() > 1 {
            for (line, result) in style::table(&rows)
                .into_iter()
                .zip([None].into_iter().chain(shown().map(Some)))
            {
                let cause = result
                    .and_then(|result| result.skipped_because.as_ref())
                    .map(|cause| paint(DIM, format!("  not judged: {}", cause.trim_end())));
                text += &format!("{}{}\n", line.trim_end(), cause.unwrap_or_default());
            }
            text.extend(
                advice(&results)
                    .into_iter()
                    .map(|line| format!("   {}\n", paint(PLAIN, line))),
            );
            text.push('\n');
        }
    }
    text
}

/// If all nested groups lie in one folder, such as `secret/`, their names are shown without it.
fn column_names(groups: &[crate::report::document::GroupResult]) -> Vec<&str> {
    let labels = groups.iter().map(|group| group.label());
    let mut folders: Vec<_> = labels
        .clone()
        .filter_map(|label| Some(label.split_once('/')?.0))
        .collect();
    folders.dedup();
    if folders.len() != 1 {
        return labels.collect();
    }
    labels
        .map(|label| label.split_once('/').map_or(label, |(_, name)| name))
        .collect()
}

fn row(result: &SolutionResult) -> Vec<style::Cell> {
    let mut row = vec![
        mark(result),
        cell(
            PLAIN,
            result
                .solution
                .strip_prefix("submissions/")
                .unwrap_or(&result.solution),
        ),
    ];
    let Some(slowest) = result.slowest() else {
        row.push(cell(
            style::of_verdict(result.verdict),
            result.verdict.code(),
        ));
        return row;
    };
    row.extend(
        result
            .groups
            .iter()
            .map(|group| cell(style::of_verdict(group.verdict), group.verdict.code())),
    );
    row.extend([
        cell(BOLD, format_score(result.score, result.max_score)).right(),
        cell(DIM, millis(slowest.cpu_ms)).right(),
    ]);
    row
}

/// The time limit in force, what it rests on, and what to make of it.
pub fn advice(results: &[&SolutionResult]) -> Vec<String> {
    let Some(advice) = TimeAdvice::of(results) else {
        return Vec::new();
    };
    let mut lines = vec![format!(
        "slowest accepted: {} ({})",
        millis(advice.accepted_ms),
        advice.accepted.solution
    )];
    let least = millis(advice.least_limit_ms);
    let suggestion = match advice.too_slow {
        None => format!("suggested: {least} or more"),
        Some((result, bounds)) => {
            let over = if bounds.too_slow_stopped { "over " } else { "" };
            lines.push(format!(
                "fastest too slow: {over}{} ({})",
                millis(bounds.too_slow_ms.unwrap_or_default()),
                result.solution
            ));
            match bounds
                .greatest_limit_ms
                .filter(|greatest| *greatest >= advice.least_limit_ms)
            {
                Some(greatest) => format!(
                    "suggested: {least} to {}{}",
                    millis(greatest),
                    if bounds.too_slow_stopped {
                        " at least"
                    } else {
                        ""
                    }
                ),
                None => format!(
                    "suggested: {least}, with larger cases, since no limit now parts the two safely"
                ),
            }
        }
    };
    lines.push(format!(
        "time limit: {}; {suggestion}",
        millis(results[0].time_limit_ms)
    ));
    lines
}
