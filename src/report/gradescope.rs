//! Gradescope's `results.json`, for one student.

use super::{failure, style};
use crate::model::{Severity, Verdict, without_noise};
use crate::report::document::{Report, SolutionResult};
use crate::text::visible;
use serde_json::{Value, json};

pub fn render(report: &Report) -> Value {
    let refused = report
        .findings
        .iter()
        .any(|finding| finding.severity == Severity::Error);
    let report = report.redacted();
    let score = report
        .results
        .iter()
        .map(SolutionResult::settled_score)
        .sum::<Option<f64>>()
        .filter(|_| !refused);
    // With no score, Gradescope reports a failed autograder, where a 0 would look like a grade.
    let Some(score) = score else {
        return json!({"output": "The judge could not finish, which is no fault of this submission.", "output_format": "text"});
    };
    let several = report.results.len() > report.problems().len();
    json!({
        "score": without_noise(score),
        "stdout_visibility": "hidden",
        "tests": report.results.iter().flat_map(|result| tests(result, several)).collect::<Value>(),
    })
}

/// One that carries the points, then one for each case.
fn tests(result: &SolutionResult, name_solution: bool) -> Vec<Value> {
    let title = if name_solution {
        format!("{} › {}", result.problem, result.solution)
    } else {
        result.problem.clone()
    };
    let test = |name: &str, passed: bool, output: &str, public: bool| {
        json!({
            "name": visible(name),
            "name_format": "text",
            "status": if passed { "passed" } else { "failed" },
            "output": style::plain(output),
            "output_format": "text",
            "visibility": if public { "visible" } else { "hidden" },
        })
    };
    let groups: String = result
        .groups
        .iter()
        .map(|group| visible(super::terminal::group_text(group)) + "\n")
        .collect();
    let mut whole = test(
        &title,
        result.passed,
        &(failure::solution_text(result) + &groups),
        true,
    );
    whole["score"] = result.score.into();
    if let Some(max) = result.max_score {
        whole["max_score"] = max.into();
    }
    let cases = result
        .cases
        .iter()
        .filter(|case| case.verdict != Verdict::Skip)
        .map(|case| {
            let output = if case.public && case.verdict.is_failure() {
                failure::case_text(result, case)
            } else {
                case.verdict.meaning().into()
            };
            test(
                &format!("{title} › {}", case.name),
                case.verdict == Verdict::Ac,
                &output,
                case.public,
            )
        });
    [whole].into_iter().chain(cases).collect()
}
