//! `judge grade`: judges the submissions of a class of students.

use crate::build::Cache;
use crate::class::{ClassContext, Download, ProblemNames, Scratch, list_students};
use crate::cli::cluster::ClusterOptions;
use crate::cli::options::{ResumeOption, SharedOptions};
use crate::cli::output::{
    FeedbackOptions, GradebookOptions, OutputOptions, RequestedReports, is_made_of_reports,
};
use crate::cli::session::Session;
use crate::files;
use crate::load::{Purpose, Workspace};
use crate::report::document::{Command, Regrade, Report, Status};
use crate::workflow::cluster::merge::read_report;
use crate::workflow::grading::{GradeRequest, grade};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  judge grade submissions.zip               Grade an LMS's download as it comes
  judge grade handins --problem sum         Grade a folder, on only one problem
  judge grade handins --report marks.csv    Write the marks as a spreadsheet
  judge grade handins --feedback feedback   Write a page for each student
  judge grade handins --roster export.csv --gradebook import.csv";

/// Grade the submissions of a class
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
#[command(mut_arg("shard", |shard| shard.conflicts_with_all(["feedback", "gradebook", "against"])))]
pub struct Grade {
    /// Read the students' submissions from this zip or folder
    ///
    /// It may be a download from Canvas, Moodle, Blackboard, Gradescope or GitHub Classroom, or
    /// hold one file, folder or zip for each student.
    #[arg(value_name = "DOWNLOAD")]
    download: PathBuf,

    /// Grade only this problem
    ///
    /// Repeat this option to grade several problems.
    #[arg(long = "problem", short, value_name = "NAME")]
    problems: Vec<String>,

    #[command(flatten)]
    resume: ResumeOption,

    /// Also list whose marks changed since this report
    #[arg(long, value_name = "OLD.json")]
    against: Option<PathBuf>,

    #[command(flatten)]
    gradebook: GradebookOptions,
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
            inputs: self.against.as_slice(),
        }
    }

    pub fn perform(&self, shared: &SharedOptions) -> Result<Status> {
        let download_path = files::normalized(&self.download);
        self.feedback.check_can_be_written(&download_path)?;
        let session = self.load_session(shared, &download_path)?;
        let earlier_report = self.earlier_report()?;
        let roster = self.gradebook.read_roster()?;
        let problems = session.loaded.selected_names();
        let gradebook = self.gradebook.prepare(roster.as_ref(), &problems)?;

        let discovered = session.loaded.discovered.iter();
        let discovered = discovered.map(|problem| problem.name.as_str());
        let class_context = ClassContext {
            languages: &session.workspace.languages,
            problem_names: &ProblemNames::new(discovered.chain(problems)),
            scratch: &Scratch::new(Cache::open(session.workspace.cache_limit())?)?,
        };
        let is_own = |path: &Path| self.is_own(path);
        let download = match self.output.is_for_one_student() {
            true => Download::open_as_plain(&download_path, class_context, &is_own)?,
            false => Download::open(&download_path, class_context, &is_own)?,
        };
        let mut notes = download.notes.clone();
        let students = list_students(&download, roster.as_ref(), &mut notes)?;
        notes.extend(
            gradebook
                .iter()
                .flat_map(|gradebook| gradebook.notes(&students)),
        );
        self.output.check_student_count(students.len())?;

        let request = GradeRequest {
            download: &download_path,
            students: &students,
            class_context,
            notes: &notes,
            is_for_one_student: self.output.is_for_one_student(),
        };
        let untrusted_paths = std::slice::from_ref(&download_path);
        let report = self
            .cluster
            .dispatch(&session, untrusted_paths, |context| {
                grade(context, &request)
            })?;
        let Some(mut report) = report else {
            return Ok(Status::Passed);
        };
        if let (Some(earlier), Some(path)) = (earlier_report, &self.against) {
            report.regrade = Some(Regrade::between(&earlier, &report, files::shown(path)));
        }

        // Each is written even if another could not be.
        let delivered = self.output.deliver(&report, shared.verbosity());
        let filled_in = self.gradebook.write(gradebook, &students, &report);
        self.feedback.write_pages(&report)?;
        filled_in.and(delivered)
    }

    fn load_session<'a>(&self, shared: &'a SharedOptions, download: &Path) -> Result<Session<'a>> {
        // A student's folder must not be taken for a problem, whatever its files are called.
        let workspace = Workspace {
            excluded_dir: Some(download.to_owned()),
            ..Workspace::find(&self.problems)?
        };
        ensure!(
            !workspace.root.starts_with(download),
            "{} holds the problems too; name the folder that holds only the submissions",
            files::shown(download)
        );
        let mut session =
            Session::load_from(workspace, shared, &self.problems, Purpose::JudgeOthers)?;
        session.may_download = false;
        session.saved_runs = self.resume.saved_runs();
        Ok(session)
    }

    fn earlier_report(&self) -> Result<Option<Report>> {
        let Some(path) = &self.against else {
            return Ok(None);
        };
        let report = read_report(path)?;
        ensure!(
            report.command == Command::Grade && report.has_results() && report.shard.is_none(),
            "{} has no marks of a whole class; --against needs a report of `judge grade`",
            files::shown(path)
        );
        Ok(Some(report))
    }

    /// Whether this command reads or writes `path`, or an earlier one wrote it. It may lie among
    /// the hand-ins, and is not one.
    fn is_own(&self, path: &Path) -> bool {
        let named = self.output.paths().chain(self.gradebook.paths());
        let mut named = named.chain(&self.feedback.path).chain(&self.against);
        named.any(|own| files::normalized(own) == path) || is_made_of_reports(path)
    }
}
