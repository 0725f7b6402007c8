//! Writes to standard output and standard error.
//!
//! Text for people passes through two filters here. One removes the colours if they are off. The
//! other escapes what a GitHub Actions runner would take as a command, since the text may quote a
//! student's output. Control characters have been escaped before, by `report::style`.

use crate::report::github::escape_commands;
use crate::report::style::{self, RED};
use anyhow::{Context, Result};
use std::io::{self, Write};

pub fn set_colour(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
        clap::ColorChoice::Always => anstream::ColorChoice::Always,
        clap::ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
}

pub fn is_github_actions() -> bool {
    std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// How many columns standard output has. `None` if it is not a terminal of a known size.
pub fn width() -> Option<usize> {
    let (width, _) = terminal_size::terminal_size_of(io::stdout())?;
    Some(width.0.into())
}

/// Prints text for people to standard output.
pub fn print(text: &str) -> Result<()> {
    allow_closed_pipe(anstream::stdout().write_all(escape_commands(text).as_bytes()))
}

/// Prints data for programs to standard output, with neither filter.
pub fn print_data(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut stdout = io::BufWriter::new(io::stdout().lock());
    allow_closed_pipe(write(&mut stdout).and_then(|()| stdout.flush()))
}

/// A reader such as `head` closes the pipe when it has read enough. That is not a failure.
fn allow_closed_pipe(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

/// Prints text for people to standard error.
pub fn print_to_stderr(text: &str) {
    match anstream::stderr().write_all(escape_commands(text).as_bytes()) {
        // A failure cannot be reported or logged, because that would also go to standard error.
        Ok(()) | Err(_) => {}
    }
}

pub fn error(message: &str) {
    print_to_stderr(&style::labelled(RED, "error", message));
}
