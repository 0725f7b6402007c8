//! One line that says why a solution did not run properly, for where there is no room for more.

use super::compiler_error;
use crate::model::Verdict;
use crate::report::document::SolutionResult;

/// `None` if the solution was judged to the end, and its cases' verdicts say all there is to say.
pub fn failure_summary(result: &SolutionResult) -> Option<String> {
    if let Some(explanation) = explanation(result)
        && let Some(first_line) = explanation.lines().next()
    {
        return Some(first_line.to_owned());
    }
    if !result.finished {
        return Some("not finished".into());
    }
    None
}

fn explanation(result: &SolutionResult) -> Option<&String> {
    if let Some(reason) = result.reasons.first() {
        return Some(reason);
    }
    if let Some(line) = compiler_error::main_line(&result.compiler_message.lines) {
        return Some(line);
    }
    let judge_error = result.failures().find(|case| case.verdict == Verdict::Je)?;
    judge_error.reason.as_ref()
}
