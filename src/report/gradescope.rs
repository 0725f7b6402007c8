//! Gradescope's `results.json`, for one student.
//!
//! Gradescope shows a list of *tests*. Each solution has one test that carries its points, and
//! then one for each public case. The other cases are only counted, because Gradescope hides the
//! student's total if any test is hidden.

use super::common::failure;
use super::common::group::group_text;
use super::document::{CaseResult, Report, SolutionResult};
use super::style;
use crate::model::{Severity, Verdict, without_noise};
use crate::text::{count, visible};
use serde_json::{Value, json};

struct Test {
    name: String,
    passed: bool,
    output: String,
}

pub fn render(report: &Report) -> Value {
    let Some(score) = total_score(report) else {
        // With no score, Gradescope reports a failed autograder. A 0 would look like a grade.
        return json!({
            "output": "The judge could not finish, which is no fault of this submission.",
            "output_format": "text",
        });
    };
    let report = report.redacted();
    let some_problem_has_several_solutions = report.results.len() > report.problems().len();
    let mut tests = Vec::new();
    for result in &report.results {
        let title = if some_problem_has_several_solutions {
            format!("{} › {}", result.problem, result.solution)
        } else {
            result.problem.clone()
        };
        tests.push(solution_test(&title, result));
        for case in result.judged_cases().filter(|case| case.public) {
            tests.push(case_test(&title, result, case));
        }
    }
    json!({
        "score": without_noise(score),
        "stdout_visibility": "hidden",
        "tests": tests,
    })
}

/// `None` if the job could not be done, or if any score is unknown.
fn total_score(report: &Report) -> Option<f64> {
    if report.interrupted {
        return None;
    }
    for finding in &report.findings {
        if finding.severity == Severity::Error {
            return None;
        }
    }
    report
        .results
        .iter()
        .map(SolutionResult::settled_score)
        .sum()
}

fn solution_test(title: &str, result: &SolutionResult) -> Value {
    let mut output = failure::solution_text(result);
    for group in &result.groups {
        output += &format!("{}\n", visible(group_text(group)));
    }
    let hidden: Vec<_> = result.judged_cases().filter(|case| !case.public).collect();
    if !hidden.is_empty() {
        let accepted = hidden.iter().filter(|case| case.verdict == Verdict::Ac);
        let all = count(hidden.len(), "hidden case");
        output += &format!("{} of {all} passed\n", accepted.count());
    }
    let mut test = Value::from(Test {
        name: title.into(),
        passed: result.passed,
        output,
    });
    test["score"] = result.score.into();
    if let Some(max_score) = result.max_score {
        test["max_score"] = max_score.into();
    }
    test
}

fn case_test(title: &str, result: &SolutionResult, case: &CaseResult) -> Value {
    let output = if case.verdict.is_failure() {
        failure::case_text(result, case)
    } else {
        case.verdict.meaning().into()
    };
    Value::from(Test {
        name: format!("{title} › {}", case.name),
        passed: case.verdict == Verdict::Ac,
        output,
    })
}

impl From<Test> for Value {
    fn from(test: Test) -> Self {
        json!({
            "name": visible(&test.name),
            "name_format": "text",
            "status": if test.passed { "passed" } else { "failed" },
            "output": style::plain(&test.output),
            "output_format": "text",
            "visibility": "visible",
        })
    }
}
