//! `--feedback`: writes an HTML page for each student, with only that student's results.

use super::write::write_file;
use crate::report::document::Report;
use crate::report::html;
use anyhow::{Result, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct FeedbackOptions {
    /// Write a page for each student into this folder
    ///
    /// The pages show inputs and outputs only for the cases of public groups.
    #[arg(long = "feedback", id = "feedback", value_name = "DIR")]
    pub dir: Option<PathBuf>,
}

impl FeedbackOptions {
    /// Every page is tried, even if an earlier one fails. The first error is returned.
    pub fn write_pages(&self, report: &Report) -> Result<()> {
        let Some(dir) = &self.dir else {
            return Ok(());
        };
        ensure!(
            report.results.iter().all(|result| result.student.is_some()),
            "--feedback needs a report of `judge grade`"
        );
        let mut attempts = Vec::new();
        for (student, results) in report.by_student() {
            // A student whose grading was cut short keeps the page from an earlier run.
            if !results.iter().all(|result| result.finished) {
                continue;
            }
            let student_report = Report {
                results: results.into_iter().cloned().collect(),
                ..Report::new(report.command, report.isolation.clone())
            };
            // `judge merge` reads the names from a file, so a name could lead out of the folder.
            let path = dir.join(format!("{}.html", student.replace('/', "_")));
            attempts.push(write_file(&path, |out| {
                html::write_feedback(&student_report, out)
            }));
        }
        attempts.into_iter().collect()
    }
}
