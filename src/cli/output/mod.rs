//! Where a finished report goes. To *deliver* a report is to print it, and to write it to all the
//! files that the options name.
//!
//! | Module | Job |
//! |---|---|
//! | `destination` | The files of `--report` and `--gradescope`, and their formats |
//! | `replaceable` | Which existing files a report may replace |
//! | `unfinished`, `misused` | The reports of a command that stops early, or never starts |
//! | `feedback` | The students' pages of `--feedback` |
//! | `gradebook` | `--roster`, and the marks of `--gradebook` |
//! | `github` | Annotations and the job summary, in GitHub Actions |
//! | `format`, `write` | `--format`, and writing JSON and files |

mod destination;
mod feedback;
mod format;
mod github;
mod gradebook;
mod misused;
mod replaceable;
mod signatures;
mod unfinished;
mod write;

pub use feedback::FeedbackOptions;
pub use format::Format;
pub use gradebook::GradebookOptions;
pub use misused::report_usage_error;
pub use replaceable::is_made_of_reports;
pub use unfinished::RequestedReports;
pub use write::{print_json, write_file, write_json};

use super::console;
use crate::report::document::{Report, Status};
use crate::report::terminal::{self, Verbosity};
use anyhow::{Result, ensure};
use destination::Destination;
use std::cell::Cell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Reports")]
pub struct OutputOptions {
    /// Choose the format of standard output
    #[arg(long, value_enum, default_value_t, hide_short_help = true)]
    pub format: Format,

    /// Write a .json, .xml (JUnit), .html, .md or .csv report
    ///
    /// The extension chooses the format. Repeat this option to write several reports.
    #[arg(long = "report", value_name = "FILE", value_parser = Destination::parse)]
    report_files: Vec<Destination>,

    /// Write one student's results in the format of Gradescope's results.json
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    gradescope: Option<PathBuf>,

    #[arg(skip)]
    has_delivered: Cell<bool>,
}

impl OutputOptions {
    /// The files that will be written.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        let report_paths = self.report_files.iter().map(|file| &file.path);
        report_paths.chain(&self.gradescope)
    }

    fn destinations(&self) -> Vec<Destination> {
        let mut destinations = self.report_files.clone();
        if let Some(path) = &self.gradescope {
            destinations.push(Destination::gradescope(path.clone()));
        }
        destinations
    }

    pub fn is_for_one_student(&self) -> bool {
        self.gradescope.is_some()
    }

    pub fn check_student_count(&self, students: usize) -> Result<()> {
        ensure!(
            !self.is_for_one_student() || students <= 1,
            "--gradescope writes one student's results, and there are {students} students; use \
             --report FILE.csv for a class"
        );
        Ok(())
    }

    pub fn deliver(&self, report: &Report, verbosity: Verbosity) -> Result<Status> {
        self.deliver_with_text(report, || {
            terminal::render(report, verbosity, console::width())
        })
    }

    /// Like `deliver`, but `text` makes what is printed for people.
    ///
    /// Every destination is tried, even if an earlier one fails. The first error is returned.
    pub fn deliver_with_text(
        &self,
        report: &Report,
        text: impl FnOnce() -> String,
    ) -> Result<Status> {
        self.has_delivered.set(true);
        let mut attempts = Vec::new();
        for file in &self.report_files {
            attempts.push(file.write(report));
        }
        if let Some(path) = &self.gradescope {
            attempts.push(self.write_gradescope(report, path));
        }
        attempts.push(match self.format {
            Format::Human => console::print(&text()),
            Format::Json => print_json(report),
        });
        if console::is_github_actions() {
            attempts.push(github::publish(report, self.format));
        }
        for attempt in attempts {
            attempt?;
        }
        Ok(report.status())
    }

    fn write_gradescope(&self, report: &Report, path: &Path) -> Result<()> {
        let students: HashSet<_> = report
            .results
            .iter()
            .filter_map(|result| result.student.as_ref())
            .collect();
        self.check_student_count(students.len())?;
        Destination::gradescope(path.to_owned()).write(report)
    }
}
