//! Decides from how a language's smallest program failed whether its toolchain is to blame.
//!
//! The smallest program is the language's `hello`. A language that has none gets an empty program,
//! which may well be invalid. Its failure counts only if the message says that a file is missing.

use super::language::Language;
use crate::model::{CompileError, MachineFault, Observation};
use bstr::ByteSlice;

/// How tools report a file that the sandbox hides, in lower case.
const HIDDEN_FILE_MESSAGES: [&str; 10] = [
    "permission denied",
    "no such file or directory",
    "command not found",
    ": not found",
    "cannot open shared object",
    "accessdenied",
    "filenotfound",
    "noclassdeffound",
    "classnotfound",
    "could not find or load",
];

pub fn of_failed_build(language: &Language, error: CompileError) -> Result<(), MachineFault> {
    if language.hello.is_empty() {
        return blame_if_file_is_hidden(language, &error.message);
    }
    Err(MachineFault::BrokenToolchain {
        language: language.name.clone(),
        error: Box::new(error),
    })
}

pub fn of_run(language: &Language, observation: &Observation) -> Result<(), MachineFault> {
    // An empty program that is compiled has no main class or file, and its runtime says just that.
    let lacks_main = language.hello.is_empty() && !language.run.mentions("{main}");
    if observation.failure().is_none() || lacks_main {
        return Ok(());
    }
    blame_if_file_is_hidden(language, &observation.stderr.start)
}

fn blame_if_file_is_hidden(language: &Language, message: &[u8]) -> Result<(), MachineFault> {
    let shows_hidden_file = |line: &&[u8]| {
        let line = line.to_ascii_lowercase();
        HIDDEN_FILE_MESSAGES
            .iter()
            .any(|text| line.contains_str(text))
    };
    match message.lines().find(shows_hidden_file) {
        None => Ok(()),
        Some(line) => Err(MachineFault::StarvedToolchain {
            language: language.name.clone(),
            line: line.to_str_lossy().into(),
        }),
    }
}
