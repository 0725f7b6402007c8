//! The reports of a command that does not get as far as its results.
//!
//! Before the command does anything else, each of its report files is replaced with a
//! *placeholder*: a report which says that `judge` did not finish. That is what remains if the
//! process is killed or panics. If an error or a signal stops the command, a report that says so
//! replaces the placeholder. So no file is left to describe an earlier run.

use super::OutputOptions;
use super::destination::Destination;
use super::format::Format;
use super::github;
use super::replaceable::check_replaceable;
use super::write::print_json;
use crate::cli::console;
use crate::files::{self, Draft};
use crate::report::document::{Command, Report};
use crate::report::unfinished::{self, Cause};
use anyhow::{Result, ensure};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use tracing::debug;

/// The reports that a command line asks for.
pub struct RequestedReports<'a> {
    pub command: Command,
    pub output: &'a OutputOptions,
    /// Reports that the command reads. Nothing but its finished report may replace one.
    pub inputs: &'a [PathBuf],
}

impl RequestedReports<'_> {
    /// This also finds out whether the files can be written, before a long run is wasted.
    ///
    /// Every file is tried, even if an earlier one fails. The first error is returned.
    pub fn write_placeholders(&self) -> Result<()> {
        let placeholder = unfinished::report(self.command, &Cause::Unknown);
        let mut attempts = Vec::new();
        for destination in self.output.destinations() {
            attempts.push(self.write_placeholder(&destination, &placeholder));
        }
        attempts.into_iter().collect()
    }

    fn write_placeholder(&self, destination: &Destination, placeholder: &Report) -> Result<()> {
        let path = &destination.path;
        if self.is_input(path) {
            ensure!(
                destination.keeps_everything(),
                "{} is one of the reports to read; choose another name for what is written",
                files::shown(path)
            );
            return Ok(());
        }
        check_replaceable(path)?;
        if !files::normalized(path).parent().is_some_and(Path::is_dir) {
            // There is no earlier report here, and a new folder could be taken for a hand-in. A
            // draft that is never published leaves no file behind.
            return Draft::of(path, b"").map(drop);
        }
        destination
            .write(placeholder)
            .inspect_err(|_| discard_earlier_report(path))
    }

    /// Says in every report why the command stopped. It does nothing once results have been
    /// delivered, since an error after that does not make them untrue.
    pub fn deliver_unless_finished(&self, cause: &Cause) {
        if !self.output.has_delivered.get() {
            self.deliver_unfinished(cause);
        }
    }

    pub fn deliver_unfinished(&self, cause: &Cause) {
        let report = unfinished::report(self.command, cause);
        let mut attempts = Vec::new();
        for destination in self.output.destinations() {
            if !self.is_input(&destination.path) {
                attempts.push(destination.write(&report));
            }
        }
        if self.output.format == Format::Json {
            attempts.push(print_json(&report));
        }
        if console::is_github_actions() {
            attempts.push(github::publish(&report, self.output.format));
        }
        for attempt in attempts {
            if let Err(error) = attempt {
                // The command fails anyway, and its own error is the one to show.
                debug!(?error, "cannot report why the command stopped");
            }
        }
    }

    fn is_input(&self, path: &Path) -> bool {
        let real_path = files::real_path(path);
        let is_same_file = |input: &PathBuf| files::real_path(input) == real_path;
        self.inputs.iter().any(is_same_file)
    }
}

/// For a report that cannot be replaced, as on a full disk. If its folder is read-only, the file
/// cannot be removed either, but it may still be emptied.
fn discard_earlier_report(path: &Path) {
    let path = files::real_path(path);
    if let Err(error) = files::if_exists(fs::remove_file(&path)) {
        let emptied = File::options().write(true).truncate(true).open(&path);
        // The caller reports that the file cannot be written.
        debug!(?path, %error, ?emptied, "cannot remove the earlier report");
    }
}
