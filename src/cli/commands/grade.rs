//! `judge grade`: judges the submissions of a class of students.

use crate::cli::cluster::ClusterOptions;
use crate::cli::options::SharedOptions;
use crate::cli::output::{FeedbackOptions, OutputOptions, RequestedReports};
use crate::cli::session::Session;
use crate::files;
use crate::load::{Purpose, Workspace};
use crate::report::document::{Command, Status};
use crate::workflow::grading::class::Class;
use crate::workflow::grading::grade::{EarlierResults, grade};
use anyhow::Result;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  judge grade handins                       Grade handins/STUDENT/PROBLEM.ext
  judge grade handins --problem sum         Grade only one problem
  judge grade handins --report marks.csv    Write the marks as a spreadsheet
  judge grade handins --feedback feedback   Write a page for each student
  judge grade handins --resume              Continue after an interruption";

/// Grade the submissions of a class
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
#[command(mut_arg("shard", |shard| shard.conflicts_with("feedback")))]
pub struct Grade {
    /// Read the students' submissions from this folder
    ///
    /// A submission is a file DIR/STUDENT/PROBLEM.ext, or a folder DIR/STUDENT/PROBLEM/. If only
    /// one problem is graded, each file or folder in DIR is one student's submission, whatever
    /// its name.
    #[arg(value_name = "DIR")]
    class_dir: PathBuf,

    /// Grade only this problem
    ///
    /// Repeat this option to grade several problems.
    #[arg(long = "problem", short, value_name = "NAME")]
    problems: Vec<String>,

    /// Reuse earlier results, and judge only what is new or changed
    #[arg(long)]
    resume: bool,

    #[command(flatten)]
    feedback: FeedbackOptions,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    pub cluster: ClusterOptions,
}

impl Grade {
    pub fn requested_reports(&self) -> RequestedReports<'_> {
        RequestedReports {
            command: Command::Grade,
            output: &self.output,
            inputs: &[],
        }
    }

    pub fn perform(&self, shared: &SharedOptions) -> Result<Status> {
        let class_dir = files::normalized(&self.class_dir);
        self.feedback.check_is_no_hand_in(&class_dir)?;
        // A student's folder must not be taken for a problem, whatever its files are called.
        let workspace = Workspace {
            excluded_dir: Some(class_dir.clone()),
            ..Workspace::find(&self.problems)?
        };
        let mut session =
            Session::load_from(workspace, shared, &self.problems, Purpose::JudgeOthers)?;
        session.may_download = false;
        let class = Class {
            dir: &class_dir,
            problems: &session.loaded.problems,
            selected_count: session.loaded.selected_count(),
            workspace_problems: &session.loaded.discovered,
            languages: &session.workspace.languages,
        };
        let students = class.students(&self.output_paths())?;
        self.output.check_student_count(students.len())?;

        let earlier_results = if self.resume {
            EarlierResults::Reuse
        } else {
            EarlierResults::Ignore
        };
        let untrusted_paths = std::slice::from_ref(&class_dir);
        let report = self
            .cluster
            .dispatch(&session, untrusted_paths, |context| {
                grade(context, students, earlier_results)
            })?;
        let Some(report) = report else {
            return Ok(Status::Passed);
        };
        // The pages are written even if the report could not be delivered.
        let delivered = self.output.deliver(&report, shared.verbosity());
        self.feedback.write_pages(&report)?;
        delivered
    }

    /// What this command writes. It may be in the class's folder, where it is not a submission.
    fn output_paths(&self) -> Vec<PathBuf> {
        let paths = self.output.paths().chain(&self.feedback.dir);
        paths.map(|path| files::normalized(path)).collect()
    }
}
