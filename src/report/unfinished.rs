//! The report of a command that stopped before it had any results.

use super::document::{Command, Finding, Isolation, Report};
use crate::model::Severity;

/// Why the command stopped.
pub enum Cause {
    /// The report is written in advance, in case the process has no chance to say why.
    Unknown,
    Interrupted,
    /// With the error's own message.
    Error(String),
}

pub fn report(command: Command, cause: &Cause) -> Report {
    let isolation = Isolation {
        sandboxed: false,
        detail: "the command stopped before it had any results".into(),
    };
    let message = match cause {
        Cause::Unknown => "judge did not finish: it is still running, was killed, or crashed",
        Cause::Interrupted => "judge was interrupted before it had any results",
        Cause::Error(message) => message,
    };
    let mut report = Report::new(command, isolation);
    report.interrupted = matches!(cause, Cause::Interrupted);
    report.findings.push(Finding {
        severity: Severity::Error,
        problem: None,
        message: message.into(),
    });
    report.finished()
}
