//! `--roster` and `--gradebook`: reads the class list, and writes it again with the marks.

use super::write::write_file;
use crate::class::{Gradebook, Mark, Roster, Student};
use crate::files;
use crate::model::Points;
use crate::report::document::Report;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct GradebookOptions {
    /// Give a row to everyone on this class list
    ///
    /// It may be an LMS's export of its gradebook, or any table with a column of names or ids.
    #[arg(long, value_name = "FILE.csv")]
    roster: Option<PathBuf>,

    /// Write the roster with the marks filled in, ready to import
    #[arg(long, value_name = "FILE.csv", requires = "roster")]
    gradebook: Option<PathBuf>,

    /// Put the marks in this column of the gradebook
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    #[arg(hide_short_help = true)]
    column: Option<String>,
}

impl GradebookOptions {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.roster.iter().chain(&self.gradebook)
    }

    pub fn read_roster(&self) -> Result<Option<Roster>> {
        self.roster.as_deref().map(Roster::read).transpose()
    }

    /// Finds out whether the gradebook can be written, before a long run is wasted.
    pub fn prepare<'a>(
        &self,
        roster: Option<&'a Roster>,
        problems: &[&str],
    ) -> Result<Option<Gradebook<'a>>> {
        let (Some(roster), Some(path)) = (roster, &self.gradebook) else {
            return Ok(None);
        };
        let gradebook = Gradebook::new(roster, problems, self.column.as_deref())?;
        check_is_earlier_gradebook(path, &gradebook)?;
        Ok(Some(gradebook))
    }

    pub fn write(
        &self,
        gradebook: Option<Gradebook<'_>>,
        students: &[Student],
        report: &Report,
    ) -> Result<()> {
        let (Some(gradebook), Some(path)) = (gradebook, &self.gradebook) else {
            return Ok(());
        };
        // Nothing in the file could show that some marks are missing.
        if report.interrupted {
            return Ok(());
        }
        let by_student = report.by_student();
        let content = gradebook.filled_in(students, |student, problem| {
            let results = by_student.get(student.name.as_str())?;
            let result = results.iter().find(|result| result.problem == problem)?;
            let points = Points {
                earned: result.settled_score()?,
                max: result.max_score,
            };
            Some(Mark {
                points,
                is_for_a_program: !result.hand_in.as_ref()?.files.is_empty(),
            })
        });
        write_file(path, |out| Ok(out.write_all(&content)?))
    }
}

fn check_is_earlier_gradebook(path: &Path, gradebook: &Gradebook<'_>) -> Result<()> {
    let has_content = path.metadata().is_ok_and(|file| file.len() > 0);
    ensure!(
        !has_content || Roster::read(path).is_ok_and(|existing| gradebook.is_like(&existing)),
        "{} is not an earlier gradebook with this roster's columns and people, so it is not replaced; choose \
         another name, or remove the file",
        files::shown(path)
    );
    files::Draft::of(path, b"").map(drop)
}
