//! JUnit XML. A test fails there only if it fails the gate here, except in a class's results,
//! where every failed case is one.

use super::{failure, style};
use crate::model::{Severity, Verdict};
use crate::report::document::{CaseResult, Command, Report, SolutionResult};
use crate::text::format_score_of;
use crate::text::{visible, visible_prose};
use anyhow::Result;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use std::io::Write;
use std::time::Duration;

pub fn write(report: &Report, out: &mut dyn Write) -> Result<()> {
    let mut junit = quick_junit::Report::new("judge");
    junit.add_test_suites(
        report
            .results
            .iter()
            .map(|result| suite(result, report.command)),
    );
    let mut findings = TestSuite::new("judge");
    let interruption = report
        .interrupted
        .then(|| crate::report::document::Finding {
            severity: Severity::Error,
            problem: None,
            message: "the run was interrupted".into(),
        });
    for (number, finding) in report
        .findings
        .iter()
        .chain(&interruption)
        .filter(|finding| finding.severity > Severity::Note)
        .enumerate()
    {
        let kind = if finding.severity == Severity::Error {
            NonSuccessKind::Error
        } else {
            NonSuccessKind::Failure
        };
        let mut status = TestCaseStatus::non_success(kind);
        status
            .set_message(visible_prose(finding.text()))
            .set_description(visible_prose(finding.text()));
        findings.add_test_case(test(
            finding.problem.as_deref().unwrap_or("judge"),
            &format!("finding {}", number + 1),
            status,
        ));
    }
    // Jenkins takes a report with no test in it for a failure, and a shard may be empty.
    if report.results.is_empty() && findings.test_cases.is_empty() {
        findings.add_test_case(test("judge", "nothing to judge", TestCaseStatus::skipped()));
    }
    junit.add_test_suites((!findings.test_cases.is_empty()).then_some(findings));
    Ok(junit.serialize(out)?)
}

fn suite(result: &SolutionResult, command: Command) -> TestSuite {
    let name = format!("{}.{}", result.problem, result.author());
    let mut suite = TestSuite::new(visible(&name));
    suite.add_property((
        "score".to_owned(),
        format_score_of(result.score, result.max_score),
    ));
    let by_case = command != Command::Check && result.slowest().is_some();
    if by_case {
        suite.add_test_cases(
            result
                .cases
                .iter()
                .map(|case| case_test(&name, result, case)),
        );
    }
    if !by_case
        || (!result.passed && (!result.reasons.is_empty() || result.failures().next().is_none()))
    {
        let first_failure = result
            .failures()
            .next()
            .map(|case| failure::case_text(result, case));
        let explanation = || failure::solution_text(result) + &first_failure.unwrap_or_default();
        let mut status = match result.verdict {
            Verdict::Skip => TestCaseStatus::skipped(),
            _ if result.passed => TestCaseStatus::success(),
            verdict => failed(verdict, &explanation()),
        };
        status.set_message(visible(
            result
                .failure_summary()
                .unwrap_or(result.verdict.meaning().into()),
        ));
        suite.add_test_case(test(
            &name,
            result.expected.as_deref().unwrap_or("solution"),
            status,
        ));
    }
    suite
}

fn case_test(class: &str, result: &SolutionResult, case: &CaseResult) -> TestCase {
    let mut status = match case.verdict {
        Verdict::Ac => TestCaseStatus::success(),
        // Under --min-score, a failed case may be one that the gate allows.
        verdict if verdict == Verdict::Skip || result.passed => TestCaseStatus::skipped(),
        verdict => failed(verdict, &failure::case_text(result, case)),
    };
    status.set_message(visible(format!(
        "{}: {}",
        case.verdict,
        case.reason.as_deref().unwrap_or(case.verdict.meaning())
    )));
    let mut test = test(class, &case.name, status);
    test.set_time(Duration::try_from_secs_f64(case.wall_ms / 1000.0).unwrap_or_default());
    test
}

fn failed(verdict: Verdict, explanation: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(if verdict == Verdict::Je {
        NonSuccessKind::Error
    } else {
        NonSuccessKind::Failure
    });
    status
        .set_type(verdict.code())
        .set_description(style::plain(explanation));
    status
}

fn test(class: &str, name: &str, status: TestCaseStatus) -> TestCase {
    let mut test = TestCase::new(visible(name), status);
    test.set_classname(visible(class));
    test
}
