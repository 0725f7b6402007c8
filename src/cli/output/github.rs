//! Hands a report to GitHub Actions.
//!
//! An *annotation* is a line of output that the runner turns into a remark on a file. The *job
//! summary* is a Markdown file that GitHub shows on the page of the run.

use super::format::Format;
use crate::cli::console;
use crate::files;
use crate::report::document::Report;
use crate::report::{github, markdown};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// GitHub drops a summary of more than 1 MiB.
const MAX_SUMMARY_BYTES: usize = 1_000_000;

pub fn publish(report: &Report, stdout_format: Format) -> Result<()> {
    print_annotations(report, stdout_format)?;
    if let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY")
        && !path.is_empty()
    {
        append_summary(report, Path::new(&path)).context("cannot write the job summary")?;
    }
    Ok(())
}

fn print_annotations(report: &Report, stdout_format: Format) -> Result<()> {
    let repository = match std::env::var_os("GITHUB_WORKSPACE") {
        Some(path) => PathBuf::from(path),
        None => files::normalized(Path::new(".")),
    };
    let annotations = github::annotations(report, |path| {
        files::name_within(&repository, &files::normalized(Path::new(path)))
    });
    match stdout_format {
        Format::Human => console::print_data(|out| out.write_all(annotations.as_bytes())),
        // Standard output must stay valid JSON, and the runner reads both streams.
        Format::Json => Ok(io::stderr().write_all(annotations.as_bytes())?),
    }
}

fn append_summary(report: &Report, path: &Path) -> io::Result<()> {
    let mut summary = markdown::render(report) + "\n";
    summary.truncate(summary.floor_char_boundary(MAX_SUMMARY_BYTES));
    let mut file = File::options().append(true).create(true).open(path)?;
    file.write_all(summary.as_bytes())
}
