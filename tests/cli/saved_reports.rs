//! Rendering a report that an earlier release saved, which lacks the fields that were added since.

use crate::support::*;

/// Written by version 0.1.0, and never to be regenerated. It has a submission that was skipped
/// because of its language, and no `skipped_because` field.
const CHECK_REPORT: &str = include_str!("../fixtures/check-report-v1.json");

#[test]
fn an_old_check_report_says_why_a_submission_was_not_judged() {
    Workspace::new()
        .write("saved.json", CHECK_REPORT)
        .judge("merge saved.json")
        .exits(0)
        .stdout_has(
            "not judged: it is in no known language (.c .cpp .go .java .js .py .rs .sh); others \
             can be added in judge.toml\n",
        );
}
