//! Finds the reports that a command line asks for, when the rest of it is not valid.
//!
//! Clap stops at the first mistake and keeps nothing, so the words are read here.

use super::OutputOptions;
use super::destination::Destination;
use super::format::Format;
use super::unfinished::RequestedReports;
use crate::report::document::Command;
use crate::report::unfinished::Cause;
use std::ffi::OsString;
use std::path::PathBuf;

/// `words` are the arguments after the program's name.
pub fn report_usage_error(words: impl Iterator<Item = OsString>, message: String) {
    let mut output = OutputOptions::default();
    let mut other_words = Vec::new();
    let mut words = words.flat_map(split_at_equals_sign);
    while let Some(word) = words.next() {
        match word.to_str() {
            Some("--report") => {
                // A name with the wrong extension has never been a report.
                if let Some(name) = words.next()
                    && let Ok(file) = Destination::parse(&name.to_string_lossy())
                {
                    output.report_files.push(file);
                }
            }
            Some("--gradescope") => {
                let value = words.next().filter(|word| !is_option(word));
                output.gradescope = value.map(PathBuf::from);
            }
            Some("--format") => {
                if words.next().is_some_and(|value| value == "json") {
                    output.format = Format::Json;
                }
            }
            _ => other_words.push(PathBuf::from(word)),
        }
    }
    // Marks and merged results can take hours to make again, so a typing mistake leaves them alone.
    let is_named = |name: &str| other_words.iter().any(|word| word.as_os_str() == name);
    if is_named("grade") || is_named("merge") {
        output.report_files.clear();
        output.gradescope = None;
    }
    let command = other_words
        .iter()
        .find_map(|word| command_named(word.to_str()?));
    if let Some(command) = command {
        let reports = RequestedReports {
            command,
            output: &output,
            inputs: &other_words,
        };
        reports.deliver_unfinished(&Cause::Error(message));
    }
}

fn is_option(word: &OsString) -> bool {
    word.as_encoded_bytes().starts_with(b"-")
}

/// `--report=FILE` means the same as `--report FILE`.
fn split_at_equals_sign(word: OsString) -> Vec<OsString> {
    match word.to_str().and_then(|text| text.split_once('=')) {
        Some((option @ ("--report" | "--gradescope" | "--format"), value)) => {
            vec![option.into(), value.into()]
        }
        _ => vec![word],
    }
}

fn command_named(name: &str) -> Option<Command> {
    match name {
        "run" | "merge" => Some(Command::Run),
        "check" => Some(Command::Check),
        "grade" => Some(Command::Grade),
        "stress" => Some(Command::Stress),
        "mutate" => Some(Command::Mutate),
        _ => None,
    }
}
