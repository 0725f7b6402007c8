//! One round of judging.
//!
//! The user is most likely working on the case that failed last. So a round judges that case first,
//! and has it shown at once if it still fails. Then it judges all the cases.

use crate::report::document::Report;
use crate::workflow::Context;
use crate::workflow::running::run::{RunRequest, run};
use anyhow::Result;

/// Shows the user the report of the one case that was judged first.
pub type ShowFailure<'a> = &'a dyn Fn(&Report) -> Result<()>;

/// How a round ended.
pub enum Round {
    /// A save or Ctrl-C cut it short.
    Cancelled,
    Finished(Report),
    /// It finished, and the case that failed last has been shown to fail again.
    FailureAlreadyShown(Report),
}

/// What is remembered from one round to the next.
#[derive(Default)]
pub struct Rounds {
    last_failure: Option<FailedCase>,
}

struct FailedCase {
    problem_name: String,
    case_name: String,
}

impl Rounds {
    /// Without `show_failure`, no case is judged ahead of the others.
    pub fn judge(
        &mut self,
        context: Context<'_>,
        request: &RunRequest<'_>,
        show_failure: Option<ShowFailure<'_>>,
    ) -> Result<Round> {
        let mut is_failure_shown = false;
        if let Some(show_failure) = show_failure
            && let Some(failure) = self.retry_last_failure(context, request)?
        {
            show_failure(&failure)?;
            is_failure_shown = true;
        }

        let report = run(context, request)?;
        if report.interrupted {
            return Ok(Round::Cancelled);
        }
        if is_failure_shown {
            return Ok(Round::FailureAlreadyShown(report));
        }
        if let Some(failure) = first_failure(&report) {
            self.last_failure = Some(failure);
        }
        Ok(Round::Finished(report))
    }

    /// Returns a report only if the case is still there, and still fails.
    fn retry_last_failure(
        &self,
        context: Context<'_>,
        request: &RunRequest<'_>,
    ) -> Result<Option<Report>> {
        let Some(failed) = &self.last_failure else {
            return Ok(None);
        };
        if !failed.is_loaded(context) {
            return Ok(None);
        }
        let only_that_case = RunRequest {
            only_problem: Some(&failed.problem_name),
            case_patterns: std::slice::from_ref(&failed.case_name),
            ..*request
        };
        let report = run(context, &only_that_case)?;
        let still_fails = !report.interrupted && first_failure(&report).is_some();
        Ok(still_fails.then_some(report))
    }
}

impl FailedCase {
    fn is_loaded(&self, context: Context<'_>) -> bool {
        let problems = context.loaded.problems.iter();
        problems
            .filter(|problem| problem.name == self.problem_name)
            .flat_map(|problem| &problem.suite.cases)
            .any(|case| case.name == self.case_name)
    }
}

fn first_failure(report: &Report) -> Option<FailedCase> {
    for result in &report.results {
        if let Some(case) = result.failures().next() {
            return Some(FailedCase {
                problem_name: result.problem.clone(),
                case_name: case.name.clone(),
            });
        }
    }
    None
}
