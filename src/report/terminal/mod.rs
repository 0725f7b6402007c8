//! The report on a terminal. It has two parts, so that the summary is what stays on the screen:
//!
//! 1. The *failures*, each with its evidence.
//! 2. The *conclusion*: the command's own view, then the remarks, and last a line with the status.
//!
//! Each view is in the file that is named after its command.

mod check;
mod failures;
mod grade;
mod mark;
mod mutate;
mod run;
mod stress;
mod verbosity;

pub use failures::failures;
pub use verbosity::Verbosity;

use super::common::headline::{self, Remark};
use super::document::{Command, Report, Status};
use super::style::{self, GREEN, RED, YELLOW};
use crate::model::Severity;

pub fn render(report: &Report, verbosity: Verbosity, width: Option<usize>) -> String {
    let mut text = String::new();
    // The failing input is the whole result of `stress`, so `--quiet` does not hide it.
    if verbosity > Verbosity::Quiet || report.command == Command::Stress {
        text += &failures(report, verbosity, width);
    }
    text + &conclusion(report, verbosity)
}

pub fn conclusion(report: &Report, verbosity: Verbosity) -> String {
    let mut text = command_view(report, verbosity);
    if !text.is_empty() {
        text.push('\n');
    }
    for finding in &report.findings {
        if verbosity > Verbosity::Quiet || finding.severity > Severity::Note {
            text += &remark_line(&finding.into());
        }
    }
    // This is the one note that matters enough to be shown under `--quiet`.
    if let Some(remark) = headline::missing_sandbox(report) {
        text += &remark_line(&remark);
    }
    text + &status_line(report)
}

fn command_view(report: &Report, verbosity: Verbosity) -> String {
    match report.command {
        Command::Run => run::render(report, verbosity),
        Command::Check => check::render(report, verbosity),
        Command::Grade if verbosity == Verbosity::Quiet => String::new(),
        Command::Grade => grade::render(report),
        Command::Stress => report.stress.as_ref().map_or(String::new(), stress::render),
        Command::Mutate => report
            .mutants
            .as_ref()
            .map_or(String::new(), mutate::render),
    }
}

fn remark_line(remark: &Remark) -> String {
    let colour = match remark.severity {
        Severity::Note => YELLOW,
        Severity::Failure | Severity::Error => RED,
    };
    style::labelled(colour, remark.severity.word(), &remark.text)
}

fn status_line(report: &Report) -> String {
    let colour = match report.status() {
        Status::Passed => GREEN,
        Status::Failed | Status::Broken => RED,
        Status::Interrupted => YELLOW,
    };
    let mut tally = headline::tally(report);
    if let Some(shard) = &report.shard {
        tally += &format!(" (shard {}/{})", shard.index, shard.count);
    }
    style::labelled(colour, headline::status(report), &tally)
}
