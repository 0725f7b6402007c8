//! What is said of a report as a whole.
//!
//! In `failed: 2 of 3 passed`, the first part is the *status* and the second is the *tally*.
//! A *remark* is a finding, or the note that there was no sandbox.

use crate::model::{Severity, Verdict};
use crate::report::document::{Command, Finding, Mutants, Report, Status, Stress};
use crate::text::{count, millis};

pub struct Remark {
    pub severity: Severity,
    pub text: String,
}

impl From<&Finding> for Remark {
    fn from(finding: &Finding) -> Self {
        Self {
            severity: finding.severity,
            text: finding.text(),
        }
    }
}

pub fn remarks(report: &Report) -> Vec<Remark> {
    let mut remarks: Vec<_> = report.findings.iter().map(Remark::from).collect();
    remarks.extend(missing_sandbox(report));
    remarks
}

pub fn missing_sandbox(report: &Report) -> Option<Remark> {
    let isolation = &report.isolation;
    if isolation.sandboxed || !report.has_results() {
        return None;
    }
    Some(Remark {
        severity: Severity::Note,
        text: format!("programs ran without a sandbox: {}", isolation.detail),
    })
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

/// A sentence for each way in which the report covers only a part of the work.
pub fn partial_run_notes(report: &Report) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(shard) = &report.shard {
        notes.push(format!(
            "This is shard {} of {}, with {} of the run's {}. Join the shards with judge merge.",
            shard.index,
            shard.count,
            report.results.len(),
            count(shard.total, "result")
        ));
    }
    let mut left_out = 0;
    let mut selected = 0;
    for results in report.by_problem().values() {
        left_out += results[0].unselected;
        selected += results[0].cases.len();
    }
    if left_out > 0 {
        let all_cases = count(selected + left_out, "case");
        notes.push(format!(
            "--case selected {selected} of {all_cases}. Verdicts and scores cover only those."
        ));
    }
    notes
}

/// The status for the title of a saved report, whose reader may not know how the run was started.
pub fn title_status(report: &Report) -> String {
    if partial_run_notes(report).is_empty() {
        return status(report).into();
    }
    format!("{} (partial run)", status(report))
}

pub fn tally(report: &Report) -> String {
    if let Some(stress) = &report.stress {
        return stress_tally(stress);
    }
    if let Some(mutants) = &report.mutants {
        return mutants_tally(mutants);
    }
    solutions_tally(report)
}

fn solutions_tally(report: &Report) -> String {
    let mut judged = 0;
    let mut passed = 0;
    let mut cases = 0;
    for result in &report.results {
        cases += result.judged_cases().count();
        if result.verdict != Verdict::Skip {
            judged += 1;
            if result.passed {
                passed += 1;
            }
        }
    }
    let not_judged = match report.results.len() - judged {
        0 => String::new(),
        skipped => format!(", {skipped} not judged"),
    };
    let tally = match report.command {
        Command::Grade => format!(
            "{}, {} judged{not_judged}",
            count(report.by_student().len(), "student"),
            count(judged, "submission")
        ),
        // After "failed:", a count of what went well would be read as a count of failures.
        Command::Check if passed < judged => format!(
            "{} of {} not as expected{not_judged}",
            judged - passed,
            count(judged, "submission")
        ),
        Command::Check if report.status() == Status::Failed => format!(
            "{} in the problems; every submission is as expected{not_judged}",
            count(failed_findings(report), "fault")
        ),
        Command::Check => format!(
            "{passed} of {} as expected{not_judged}",
            count(judged, "submission")
        ),
        Command::Run | Command::Stress | Command::Mutate => format!(
            "{passed} of {} passed{not_judged}, {} judged",
            count(judged, "solution"),
            count(cases, "case")
        ),
    };
    match report.reused_runs {
        Some(reused) => format!("{tally}, {} reused", count(reused, "run")),
        None => tally,
    }
}

fn failed_findings(report: &Report) -> usize {
    let findings = report.findings.iter();
    findings
        .filter(|finding| finding.severity == Severity::Failure)
        .count()
}

fn stress_tally(stress: &Stress) -> String {
    let outcome = if stress.found_bytes.is_some() {
        "a failure after"
    } else {
        "no failure in"
    };
    // The lower bound avoids a division by zero.
    let per_second = stress.inputs as f64 * 1000.0 / stress.search_ms.max(0.001);
    format!(
        "{outcome} {} ({}, {per_second:.0} a second, seed {})",
        count(stress.inputs, "input"),
        millis(stress.search_ms),
        stress.seed
    )
}

fn mutants_tally(mutants: &Mutants) -> String {
    let counted = count(mutants.caught + mutants.survived, "mutant");
    format!("{} of {counted} caught", mutants.caught)
}
