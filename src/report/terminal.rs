//! The report for a person: failures first, then the summary, so that it ends on what matters.

use super::document::{CaseResult, Command, Finding, GroupResult, Report, SolutionResult, Status};
use super::style::{self, BOLD, CYAN, Cell, DIM, GREEN, PLAIN, RED, YELLOW, cell, paint};
use super::{failure, search};
use crate::model::{Severity, Verdict};
use crate::text::format_score_of;
use crate::text::{count, millis, size};

const WIDTH: usize = 96;
const SHOWN_PER_SOLUTION: usize = 3;
/// After this many, each further solution shows only its first failure.
const SHOWN_IN_ALL: usize = 6;
const NAMED: usize = 6;
const UNSANDBOXED: &str = "programs ran without a sandbox";

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Verbosity {
    Quiet,
    Normal,
    Verbose,
}

pub fn render(report: &Report, verbosity: Verbosity) -> String {
    let failures = if verbosity > Verbosity::Quiet || report.command == Command::Stress {
        failures(report, verbosity)
    } else {
        String::new()
    };
    failures + &conclusion(report, verbosity)
}

/// All that follows the failures.
pub fn conclusion(report: &Report, verbosity: Verbosity) -> String {
    let mut text = match report.command {
        Command::Run => summary(report, verbosity),
        Command::Check => super::matrix::render(report, verbosity == Verbosity::Quiet),
        Command::Grade if verbosity == Verbosity::Quiet => String::new(),
        Command::Grade => super::scoreboard::render(report),
        Command::Stress => report.stress.iter().map(search::stress).collect(),
        Command::Mutate => report.mutants.iter().map(search::mutants).collect(),
    };
    if !text.is_empty() && !text.ends_with("\n\n") {
        text.push('\n');
    }
    // A missing sandbox is worth knowing of even when notes are not.
    let is_shown =
        |finding: &&Finding| verbosity > Verbosity::Quiet || finding.severity > Severity::Note;
    let findings = report
        .findings
        .iter()
        .filter(is_shown)
        .map(|finding| (finding.severity, finding.text()));
    for (severity, remark) in findings.chain(sandbox_remark(report)) {
        text += &style::labelled(
            if severity == Severity::Note {
                YELLOW
            } else {
                RED
            },
            severity.word(),
            &remark,
        );
    }
    let colour = match report.status() {
        Status::Passed => GREEN,
        Status::Failed | Status::Broken => RED,
        Status::Interrupted => YELLOW,
    };
    let shard = report
        .shard
        .as_ref()
        .map(|shard| format!(" (shard {}/{})", shard.index, shard.count));
    text + &style::labelled(
        colour,
        status(report),
        &(tally(report) + &shard.unwrap_or_default()),
    )
}

/// The findings, and the lack of a sandbox.
pub fn remarks(report: &Report) -> Vec<(Severity, String)> {
    report
        .findings
        .iter()
        .map(|finding| (finding.severity, finding.text()))
        .chain(sandbox_remark(report))
        .collect()
}

fn sandbox_remark(report: &Report) -> Option<(Severity, String)> {
    (!report.isolation.sandboxed).then(|| {
        (
            Severity::Note,
            format!("{UNSANDBOXED}: {}", report.isolation.detail),
        )
    })
}

pub fn failures(report: &Report, verbosity: Verbosity) -> String {
    let mut text = String::new();
    let mut shown = 0;
    for result in report
        .results
        .iter()
        .filter(|result| needs_explaining(report, result, verbosity))
    {
        let about_solution = failure::solution_text(result);
        if !about_solution.is_empty() {
            text += &(failure::heading(result.verdict, result, None) + &about_solution + "\n");
        }
        // A fault of the judge's comes first, since it decides the exit code.
        let mut failed: Vec<_> = result.failures().collect();
        failed.sort_by_key(|case| (case.verdict != Verdict::Je, !case.unexpected));
        let most = match verbosity {
            Verbosity::Verbose => failed
                .iter()
                .filter(|case| case.failure.is_some())
                .count()
                .max(1),
            _ if shown >= SHOWN_IN_ALL || report.command != Command::Run => 1,
            _ => SHOWN_PER_SOLUTION,
        };
        for case in failed.iter().take(most) {
            text += &(failure::heading(case.verdict, result, Some(&case.name))
                + &failure::case_text(result, case)
                + "\n");
            shown += 1;
        }
        text += &the_rest(result, failed.get(most..).unwrap_or_default());
    }
    text
}

fn needs_explaining(report: &Report, result: &SolutionResult, verbosity: Verbosity) -> bool {
    match report.command {
        Command::Grade => result.verdict == Verdict::Je || verbosity == Verbosity::Verbose,
        Command::Check => !result.passed,
        _ => true,
    }
}

fn the_rest(result: &SolutionResult, rest: &[&CaseResult]) -> String {
    let Some(next) = rest.first() else {
        return String::new();
    };
    let mut names: Vec<_> = rest
        .iter()
        .take(NAMED)
        .map(|case| {
            cell(
                style::of_verdict(case.verdict),
                format!("{} {}", case.verdict, case.name),
            )
        })
        .collect();
    names.extend((rest.len() > NAMED).then(|| cell(DIM, "…")));
    let heading = paint(
        BOLD,
        format!(
            "{} failed in {}:",
            count(rest.len(), "more case"),
            result.problem
        ),
    );
    format!(
        "{heading}\n{}  to see any one: {}\n\n",
        style::flow(&names, 2, WIDTH),
        paint(CYAN, failure::rerun(result, next))
    )
}

fn summary(report: &Report, verbosity: Verbosity) -> String {
    let results: Vec<_> = report
        .results
        .iter()
        .filter(|result| verbosity > Verbosity::Quiet || !result.passed)
        .collect();
    let rows: Vec<_> = results.iter().map(|result| summary_row(result)).collect();
    let mut text = String::new();
    for (line, result) in style::table(&rows).into_iter().zip(results) {
        text += &line;
        let has_groups = result.groups.iter().any(|group| !group.name.is_empty());
        if verbosity > Verbosity::Quiet && has_groups && result.slowest().is_some() {
            let groups: Vec<_> = result
                .groups
                .iter()
                .map(|group| cell(style::of_verdict(group.verdict), group_text(group)))
                .collect();
            text += &style::flow(&groups, 3, WIDTH);
        }
        if verbosity == Verbosity::Verbose {
            text.extend(
                style::table(&result.cases.iter().map(case_row).collect::<Vec<_>>())
                    .into_iter()
                    .map(|line| format!("     {line}")),
            );
        }
    }
    text
}

pub(super) fn mark(result: &SolutionResult) -> Cell {
    match (result.verdict, result.passed) {
        (Verdict::Skip, _) => cell(DIM, "-"),
        (_, true) => cell(GREEN, "✓"),
        (_, false) => cell(RED, "✗"),
    }
}

fn summary_row(result: &SolutionResult) -> Vec<Cell> {
    let cases = match result.unselected {
        0 => format!("{}/{} cases", result.accepted_cases(), result.cases.len()),
        others => format!(
            "{}/{} cases ({others} not selected)",
            result.accepted_cases(),
            result.cases.len()
        ),
    };
    let score = if result.max_score == Some(0.0) {
        String::new()
    } else {
        format_score_of(result.score, result.max_score)
    };
    let mut row = vec![
        mark(result),
        cell(BOLD, &result.problem),
        cell(
            DIM,
            if result.reference && !result.solution.contains('/') {
                ""
            } else {
                &result.solution
            },
        ),
        cell(
            style::of_verdict(result.verdict).bold(),
            result.verdict.code(),
        ),
        cell(BOLD, score).right(),
        cell(PLAIN, cases).right(),
    ];
    if let Some(slowest) = result.slowest() {
        row.push(cell(
            DIM,
            format!("peak {}", size(result.peak_memory_kib() * 1024)),
        ));
        row.push(cell(
            DIM,
            format!("slowest {} ({})", millis(slowest.cpu_ms), slowest.name),
        ));
    }
    row
}

pub fn group_text(group: &GroupResult) -> String {
    let points = group
        .score
        .filter(|_| group.max_score != Some(0.0))
        .map(|score| format_score_of(score, group.max_score));
    let verdict =
        (group.verdict != Verdict::Ac || points.is_none()).then(|| group.verdict.to_string());
    let short_of_full = group
        .score
        .zip(group.max_score)
        .is_some_and(|(score, max)| score < max);
    let why = (group.verdict == Verdict::Ac && short_of_full && group.requirement_unmet)
        .then(|| "(needs other cases)".to_owned());
    [Some(group.label().to_owned()), points, verdict, why]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}

fn case_row(case: &CaseResult) -> Vec<Cell> {
    let mut row = vec![
        cell(style::of_verdict(case.verdict), case.verdict.code()),
        cell(PLAIN, &case.name),
    ];
    if case.verdict != Verdict::Skip {
        row.extend([
            cell(DIM, millis(case.cpu_ms)).right(),
            cell(DIM, size(case.memory_kib * 1024)).right(),
        ]);
    }
    row
}

pub fn status(report: &Report) -> &'static str {
    match report.status() {
        Status::Passed if report.command == Command::Grade => "graded",
        Status::Passed if report.command == Command::Mutate => "measured",
        Status::Passed => "passed",
        Status::Failed => "failed",
        Status::Broken => "could not finish",
        Status::Interrupted => "interrupted",
    }
}

/// The report in one phrase.
pub fn tally(report: &Report) -> String {
    if let Some(tally) = report
        .stress
        .as_ref()
        .map(search::stress_tally)
        .or(report.mutants.as_ref().map(search::mutants_tally))
    {
        return tally;
    }
    let results = &report.results;
    let judged = results
        .iter()
        .filter(|result| result.verdict != Verdict::Skip)
        .count();
    let passed = results
        .iter()
        .filter(|result| result.passed && result.verdict != Verdict::Skip)
        .count();
    let cases = results
        .iter()
        .flat_map(|result| &result.cases)
        .filter(|case| case.verdict != Verdict::Skip)
        .count();
    let unjudged = if judged < results.len() {
        format!(", {} not judged", results.len() - judged)
    } else {
        String::new()
    };
    match report.command {
        Command::Grade => {
            format!(
                "{}, {} judged{unjudged}",
                count(report.by_student().len(), "student"),
                count(judged, "submission")
            )
        }
        Command::Check => format!(
            "{passed} of {} as expected{unjudged}",
            count(judged, "submission")
        ),
        _ => format!(
            "{passed} of {} passed{unjudged}, {} judged",
            count(judged, "solution"),
            count(cases, "case")
        ),
    }
}
