//! `judge check`: tests the problems themselves.

use crate::cli::cluster::ClusterOptions;
use crate::cli::options::{ProblemSelectors, ResumeOption, SharedOptions};
use crate::cli::output::{OutputOptions, RequestedReports};
use crate::cli::session::Session;
use crate::load::Purpose;
use crate::report::document::{Command, Status};
use crate::workflow::verifying::check::check;
use anyhow::Result;

const EXAMPLES: &str = "\
Examples:
  judge check                         Check every problem
  judge check --resume                Make only the runs that an edit calls for
  judge check sum --report sum.html   Check one problem, and write a report";

/// Check each problem's inputs and example submissions
///
/// Every input must be valid, and every example submission must get the verdict that its folder
/// is named after, such as wrong_answer.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Check {
    #[command(flatten)]
    problems: ProblemSelectors,
    #[command(flatten)]
    resume: ResumeOption,
    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    pub cluster: ClusterOptions,
}

impl Check {
    pub fn requested_reports(&self) -> RequestedReports<'_> {
        RequestedReports {
            command: Command::Check,
            output: &self.output,
            inputs: &[],
        }
    }

    pub fn perform(&self, shared: &SharedOptions) -> Result<Status> {
        let mut session = Session::load(shared, &self.problems.selectors, Purpose::Check)?;
        session.saved_runs = self.resume.saved_runs();
        match self.cluster.dispatch(&session, &[], check)? {
            Some(report) => self.output.deliver(&report, shared.verbosity()),
            None => Ok(Status::Passed),
        }
    }
}
