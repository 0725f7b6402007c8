use super::Common;
use super::cluster::Cluster;
use super::output::{Feedback, Output};
use super::session::Session;
use crate::files;
use crate::load::Purpose;
use crate::report::document::Status;
use crate::workflow::grading::class::Class;
use crate::workflow::grading::grade::{EarlierResults, grade};
use anyhow::Result;
use std::path::PathBuf;

const EXAMPLES: &str = "\
DIR holds STUDENT/PROBLEM.ext or STUDENT/PROBLEM/. With one problem, each file or folder in DIR is
one student's submission, whatever its name.

Examples:
  judge grade handins --report marks.csv --feedback feedback
  judge grade handins --problem sum
  judge grade handins --resume";

/// Grade a class
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("shard", |shard| shard.conflicts_with("dir")))]
pub struct Grade {
    /// The students' submissions
    #[arg(value_name = "DIR")]
    class: PathBuf,
    /// Grade only this problem; may be repeated
    #[arg(long = "problem", short, value_name = "NAME")]
    problems: Vec<String>,
    /// Judge only what is unfinished, or has changed since it was graded
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    feedback: Feedback,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    cluster: Cluster,
}

impl Grade {
    pub fn execute(&self, common: &Common) -> Result<Status> {
        let dir = files::normalized(&self.class);
        let session =
            Session::load_around(common, &self.problems, Purpose::JudgeOthers, Some(&dir))?;
        let class = Class {
            dir: &dir,
            problems: &session.loaded.problems,
            known: &session.loaded.discovered,
            languages: &session.workspace.languages,
        };
        let students = class.students(
            &self
                .output
                .paths()
                .chain(&self.feedback.dir)
                .map(|path| files::normalized(path))
                .collect::<Vec<_>>(),
        )?;
        self.output.check_students(students.len())?;
        self.output.check_writable()?;
        let judged = self
            .cluster
            .judge(&session, std::slice::from_ref(&dir), |context| {
                grade(
                    context,
                    students,
                    if self.resume {
                        EarlierResults::Reuse
                    } else {
                        EarlierResults::Ignore
                    },
                )
            })?;
        let Some(report) = judged else {
            return Ok(Status::Passed);
        };
        let outcome = self.output.deliver(&report, common);
        self.feedback.write(&report).and(outcome)
    }
}
