//! Output for GitHub Actions.
//!
//! The runner reads a step's output, and obeys the *workflow commands* in it. An *annotation* is
//! the command `::error …`, which attaches a message to a file. [`escape_commands`] keeps all other
//! text, such as a solution's output, from being taken for a command.

use super::common::failure;
use super::document::{Command, Report, SolutionResult};
use super::style;
use crate::model::{Severity, Verdict};
use crate::text::{visible, visible_prose};

/// GitHub shows no more than this many from one step.
const MAX_ANNOTATIONS: usize = 10;

struct Annotation<'a> {
    path: Option<&'a str>,
    title: String,
    message: String,
}

/// `locate` turns a path in the report into one from the top of the repository.
pub fn annotations(report: &Report, locate: impl Fn(&str) -> String) -> String {
    let mut failed: Vec<_> = report.results.iter().collect();
    failed.retain(|result| fails_the_job(report.command, result));
    let mut annotations = for_findings(report);
    annotations.extend(for_solutions(&failed));
    annotations.extend(for_cases(&failed));

    let mut text = String::new();
    for annotation in annotations.iter().take(MAX_ANNOTATIONS) {
        text += "::error ";
        if let Some(path) = annotation.path
            && !path.is_empty()
        {
            text += &format!("file={},", escape_property(&locate(path)));
        }
        let title = escape_property(annotation.title.trim());
        let message = escape_message(annotation.message.trim_end());
        text += &format!("title={title}::{message}\n");
    }
    text
}

fn fails_the_job(command: Command, result: &SolutionResult) -> bool {
    match command {
        Command::Grade => result.verdict == Verdict::Je,
        _ => !result.passed,
    }
}

fn for_findings(report: &Report) -> Vec<Annotation<'_>> {
    let mut annotations = Vec::new();
    for finding in &report.findings {
        if finding.severity > Severity::Note {
            annotations.push(Annotation {
                path: None,
                title: "judge".into(),
                message: visible_prose(finding.text()),
            });
        }
    }
    annotations
}

fn for_solutions<'a>(results: &[&'a SolutionResult]) -> Vec<Annotation<'a>> {
    let mut annotations = Vec::new();
    for result in results {
        let message = style::plain(&failure::solution_text(result));
        if !message.is_empty() {
            annotations.push(Annotation {
                path: Some(&result.path),
                title: style::plain(&failure::heading(result.verdict, result, None)),
                message,
            });
        }
    }
    annotations
}

/// Every solution's first failure comes before any solution's second, so that one solution cannot
/// use up all the annotations.
fn for_cases<'a>(results: &[&'a SolutionResult]) -> Vec<Annotation<'a>> {
    let mut annotations = Vec::new();
    for position in 0..MAX_ANNOTATIONS {
        for result in results {
            let Some(case) = result.failures().nth(position) else {
                continue;
            };
            annotations.push(Annotation {
                path: case.path.as_deref(),
                title: style::plain(&failure::heading(case.verdict, result, Some(&case.name))),
                message: style::plain(&failure::case_text(result, case)),
            });
            if annotations.len() == MAX_ANNOTATIONS {
                return annotations;
            }
        }
    }
    annotations
}

fn escape_message(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn escape_property(text: &str) -> String {
    escape_message(&visible(text))
        .replace(':', "%3A")
        .replace(',', "%2C")
}

/// Escapes the two things that start a workflow command: `::` at the start of a line, and `##[`
/// anywhere in one.
pub fn escape_commands(text: &str) -> String {
    let mut defused = String::new();
    for line in text.split_inclusive('\n') {
        // The first test only saves stripping the colours from most lines.
        if line.contains("::") && style::plain(line).trim_start().starts_with("::") {
            defused += &line.replacen(':', "\\x3a", 1);
        } else {
            defused += line;
        }
    }
    defused.replace("##[", "##\\x5b")
}
