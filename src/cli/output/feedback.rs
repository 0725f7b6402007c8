//! `--feedback`: writes an HTML page for each student, with only that student's results.

use super::replaceable::{
    FEEDBACK_ZIP_COMMENT, check_replaceable, holds_only_reports, is_feedback_page,
};
use super::write::write_file;
use crate::class;
use crate::cli::console;
use crate::files;
use crate::report::document::Report;
use crate::report::{html, style};
use crate::text::short_list;
use anyhow::{Context, Result, ensure};
use std::collections::HashSet;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct FeedbackOptions {
    /// Write a page for each student into this folder or .zip
    ///
    /// The pages show inputs and outputs only for public cases. In a zip, they are named as Canvas
    /// or Moodle takes them back.
    #[arg(long = "feedback", id = "feedback", value_name = "DIR|FILE.zip")]
    pub path: Option<PathBuf>,
}

/// One student's page, before it is rendered.
struct Page<'a> {
    student: &'a str,
    name_for_lms: Option<&'a str>,
    /// False if the student's grading was cut short.
    is_finished: bool,
}

impl FeedbackOptions {
    /// The folder of pages may lie in the class's folder, where it is not taken for a hand-in. So
    /// it must not be one, or that student would go without a mark.
    pub fn check_can_be_written(&self, download: &Path) -> Result<()> {
        let Some(path) = &self.path else {
            return Ok(());
        };
        if is_zip(path) {
            return check_replaceable(path);
        }
        ensure!(
            !files::real_path(path).starts_with(files::real_path(download))
                || holds_only_reports(path)?,
            "{} holds students' files; name another folder for --feedback",
            files::shown(path)
        );
        Ok(())
    }

    pub fn write_pages(&self, report: &Report) -> Result<()> {
        let Some(path) = &self.path else {
            return Ok(());
        };
        ensure!(
            report.results.iter().all(|result| result.student.is_some()),
            "--feedback needs a report of `judge grade`"
        );
        if is_zip(path) {
            write_zip(path, report)
        } else {
            write_folder(path, report)
        }
    }
}

fn is_zip(path: &Path) -> bool {
    class::is_zip(path) && !path.is_dir()
}

/// Every page is tried, even if an earlier one fails. The first error is returned.
fn write_folder(dir: &Path, report: &Report) -> Result<()> {
    let pages = pages(report);
    let mut attempts = Vec::new();
    if report.has_results() && !report.interrupted {
        attempts.push(remove_pages_of_others(dir, &pages));
    }
    // A student whose grading was cut short keeps the page from an earlier run.
    for page in pages.iter().filter(|page| page.is_finished) {
        let path = dir.join(page.file_name());
        let write = || write_file(&path, |out| html::write_feedback(&page.report(report), out));
        attempts.push(check_replaceable(&path).and_then(|()| write()));
    }
    attempts.into_iter().collect()
}

/// The page of a student who was renamed or has left would pass for a part of this grading.
fn remove_pages_of_others(dir: &Path, pages: &[Page<'_>]) -> Result<()> {
    let names: HashSet<_> = pages.iter().map(Page::file_name).collect();
    let mut removed = Vec::new();
    for path in files::all_unsorted_children(dir)? {
        if !names.contains(&files::file_name(&path)) && is_feedback_page(&path) {
            std::fs::remove_file(&path)
                .with_context(|| format!("cannot remove {}", files::shown(&path)))?;
            removed.push(files::shown(&path));
        }
    }
    if !removed.is_empty() {
        let note = format!(
            "removed the pages of students who are not in this class: {}",
            short_list(&removed)
        );
        console::print_to_stderr(&style::labelled(style::YELLOW, "note", &note));
    }
    Ok(())
}

/// A zip is uploaded as a whole, so it is written only when every page is ready.
fn write_zip(path: &Path, report: &Report) -> Result<()> {
    if report.interrupted || !report.has_results() {
        return Ok(());
    }
    check_replaceable(path)?;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(FEEDBACK_ZIP_COMMENT)?;
    let mut names = HashSet::new();
    for page in pages(report) {
        let name = page
            .name_for_lms
            .filter(|name| files::is_inner_path(Path::new(name)));
        let name = name.map_or_else(|| page.file_name(), String::from);
        // The members of a group share one page.
        if names.insert(name.clone()) {
            zip.start_file(name, SimpleFileOptions::default())?;
            html::write_feedback(&page.report(report), &mut zip)?;
        }
    }
    let content = zip.finish()?.into_inner();
    write_file(path, |out| Ok(out.write_all(&content)?))
}

fn pages(report: &Report) -> Vec<Page<'_>> {
    let mut pages = Vec::new();
    for (student, results) in report.by_student() {
        let hand_in = results[0].hand_in.as_ref();
        pages.push(Page {
            student,
            name_for_lms: hand_in.and_then(|hand_in| hand_in.feedback_name.as_deref()),
            is_finished: results.iter().all(|result| result.finished),
        });
    }
    pages
}

impl Page<'_> {
    /// `judge merge` reads the names from a file, so a name could lead out of the folder.
    fn file_name(&self) -> String {
        format!("{}.html", self.student.replace('/', "_"))
    }

    /// The part of the class's report that is about this student.
    fn report(&self, class: &Report) -> Report {
        let results = class.results.iter().filter(|r| r.author() == self.student);
        Report {
            results: results.cloned().collect(),
            ..Report::new(class.command, class.isolation.clone())
        }
    }
}
