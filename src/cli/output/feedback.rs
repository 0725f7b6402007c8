//! `--feedback`: writes an HTML page for each student, with only that student's results.

use super::replaceable::{check_replaceable, holds_only_reports};
use super::write::write_file;
use crate::files;
use crate::report::document::Report;
use crate::report::html;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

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
    /// The folder of pages may lie in the class's folder, where it is not taken for a hand-in. So
    /// it must not be one, or that student would go without a mark.
    pub fn check_is_no_hand_in(&self, class_dir: &Path) -> Result<()> {
        if let Some(dir) = &self.dir
            && files::real_path(dir).starts_with(files::real_path(class_dir))
        {
            ensure!(
                holds_only_reports(dir)?,
                "{} holds students' files; name another folder for --feedback",
                files::shown(dir)
            );
        }
        Ok(())
    }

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
            attempts.push(write_page(&path, &student_report));
        }
        attempts.into_iter().collect()
    }
}

fn write_page(path: &Path, student_report: &Report) -> Result<()> {
    check_replaceable(path)?;
    write_file(path, |out| html::write_feedback(student_report, out))
}
