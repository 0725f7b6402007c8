//! JUnit XML. Each solution is a test suite, and each of its cases is a test. One more suite holds
//! the findings.
//!
//! A test fails only if its solution did not pass, so the file agrees with the exit code. The
//! exception is `grade`, which exits with 0 however many students fail.

use super::common::failure;
use super::common::failure_summary::failure_summary;
use super::document::{CaseResult, Command, Finding, Report, SolutionResult};
use super::style;
use crate::model::{Severity, Verdict};
use crate::text::{format_score_of, visible, visible_prose};
use anyhow::Result;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use std::io::Write;
use std::time::Duration;

pub fn write(report: &Report, out: &mut dyn Write) -> Result<()> {
    let mut junit = quick_junit::Report::new("judge");
    for result in &report.results {
        junit.add_test_suite(solution_suite(result, report.command));
    }
    let mut findings = findings_suite(report);
    // Jenkins takes a report with no test in it for a failure, and a shard may be empty.
    if report.results.is_empty() && findings.test_cases.is_empty() {
        let placeholder = new_test("judge", "nothing to judge", TestCaseStatus::skipped());
        findings.add_test_case(placeholder);
    }
    if !findings.test_cases.is_empty() {
        junit.add_test_suite(findings);
    }
    Ok(junit.serialize(out)?)
}

fn findings_suite(report: &Report) -> TestSuite {
    let mut findings = report.findings.clone();
    if report.interrupted {
        findings.push(Finding {
            severity: Severity::Error,
            problem: None,
            message: "the run was interrupted".into(),
        });
    }
    let mut suite = TestSuite::new("judge");
    for finding in findings {
        let kind = match finding.severity {
            Severity::Note => continue,
            Severity::Failure => NonSuccessKind::Failure,
            Severity::Error => NonSuccessKind::Error,
        };
        let text = visible_prose(finding.text());
        let mut status = TestCaseStatus::non_success(kind);
        status.set_message(text.clone()).set_description(text);
        let class_name = finding.problem.as_deref().unwrap_or("judge");
        let name = format!("finding {}", suite.test_cases.len() + 1);
        suite.add_test_case(new_test(class_name, &name, status));
    }
    suite
}

fn solution_suite(result: &SolutionResult, command: Command) -> TestSuite {
    let name = format!("{}.{}", result.problem, result.author());
    let mut suite = TestSuite::new(visible(&name));
    let score = format_score_of(result.score, result.max_score);
    suite.add_property(("score".to_owned(), score));
    // Under `check`, a submission may be meant to fail cases, so only the whole of it is a test.
    if command == Command::Check || !result.has_judged_cases() {
        suite.add_test_case(solution_test(&name, result));
        return suite;
    }
    for case in &result.cases {
        suite.add_test_case(case_test(&name, result, case));
    }
    let cases_explain_failure = result.reasons.is_empty() && result.failures().next().is_some();
    if !result.passed && !cases_explain_failure {
        suite.add_test_case(solution_test(&name, result));
    }
    suite
}

/// A test that stands for the solution as a whole.
fn solution_test(class_name: &str, result: &SolutionResult) -> TestCase {
    let mut status = match result.verdict {
        Verdict::Skip => TestCaseStatus::skipped(),
        _ if result.passed => TestCaseStatus::success(),
        verdict => failed_status(verdict, &failure::solution_and_first_case_text(result)),
    };
    let message = failure_summary(result).unwrap_or(result.verdict.meaning().into());
    status.set_message(visible(message));
    let name = result.expected.as_deref().unwrap_or("solution");
    new_test(class_name, name, status)
}

fn case_test(class_name: &str, result: &SolutionResult, case: &CaseResult) -> TestCase {
    let mut status = match case.verdict {
        Verdict::Ac => TestCaseStatus::success(),
        Verdict::Skip => TestCaseStatus::skipped(),
        // Under `--min-score`, a solution can pass although some of its cases fail.
        _ if result.passed => TestCaseStatus::skipped(),
        verdict => failed_status(verdict, &failure::case_text(result, case)),
    };
    let reason = case.reason.as_deref().unwrap_or(case.verdict.meaning());
    status.set_message(visible(format!("{}: {reason}", case.verdict)));
    let mut test = new_test(class_name, &case.name, status);
    test.set_time(wall_time(case));
    test
}

fn wall_time(case: &CaseResult) -> Duration {
    match Duration::try_from_secs_f64(case.wall_ms / 1000.0) {
        Ok(time) => time,
        Err(error) => {
            // Only an edited report has a negative or enormous time, and no status depends on it.
            tracing::debug!("the time of case {} is written as 0: {error}", case.name);
            Duration::ZERO
        }
    }
}

fn failed_status(verdict: Verdict, explanation: &str) -> TestCaseStatus {
    let kind = match verdict {
        Verdict::Je => NonSuccessKind::Error,
        _ => NonSuccessKind::Failure,
    };
    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(verdict.code());
    status.set_description(style::plain(explanation));
    status
}

fn new_test(class_name: &str, name: &str, status: TestCaseStatus) -> TestCase {
    let mut test = TestCase::new(visible(name), status);
    test.set_classname(visible(class_name));
    test
}
