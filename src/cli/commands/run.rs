//! `judge run`: judges each problem's reference, or the solutions that the user names.

use super::watch::WatchLoop;
use crate::cli::cluster::ClusterOptions;
use crate::cli::options::{DebugOption, ProblemSelectors, SharedOptions, parse_percent};
use crate::cli::output::{OutputOptions, RequestedReports};
use crate::cli::session::Session;
use crate::engine::OnFailure;
use crate::load::{Arguments, Purpose, Workspace};
use crate::report::document::{Command, Status};
use crate::workflow::Context;
use crate::workflow::running::run::{RunRequest, run};
use anyhow::Result;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  judge run                           Judge every problem's reference solution
  judge run a.cpp                     Judge a program on the cases beside it
  judge run sum --solution mine.cpp   Judge your own solution
  judge run sum --case sample/1       Judge only one case
  judge run 'week1/*' --fail-fast     Judge some problems until a case fails
  judge run sum --watch               Judge again whenever you save a file";

/// Judge your solution, or each problem's reference solution
///
/// The reference is the problem's own correct solution. judge builds the solution, runs it on
/// every case, and compares what it prints with the expected output.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Run {
    #[command(flatten)]
    problems: ProblemSelectors,

    /// Judge this file or folder in place of the reference
    ///
    /// Select exactly one problem. Repeat this option to judge several solutions.
    #[arg(long = "solution", short, value_name = "FILE")]
    solutions: Vec<PathBuf>,

    /// Judge only the cases that match
    ///
    /// Give the name of a case or a group, a glob, or the path of an input file. You can repeat
    /// this option.
    #[arg(long = "case", short, value_name = "GLOB")]
    case_patterns: Vec<String>,

    #[command(flatten)]
    debug: DebugOption,

    /// Stop at the first failure
    #[arg(long, conflicts_with_all = ["shard", "slurm"])]
    fail_fast: bool,

    /// Pass if every solution gets at least this share of the points, even if some cases fail
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    #[arg(conflicts_with = "fail_fast", hide_short_help = true)]
    min_score: Option<f64>,

    /// Judge again whenever a file is saved
    #[arg(long, short, conflicts_with_all = ["shard", "slurm"])]
    watch: bool,

    #[command(flatten)]
    output: OutputOptions,
    #[command(flatten)]
    pub cluster: ClusterOptions,
}

impl Run {
    pub fn requested_reports(&self) -> RequestedReports<'_> {
        RequestedReports {
            command: Command::Run,
            output: &self.output,
            inputs: &[],
        }
    }

    pub fn perform(&self, shared: &SharedOptions) -> Result<Status> {
        let workspace = Workspace::find(&self.problems.selectors)?;
        let arguments = Arguments::sort_out(&workspace, &self.problems.selectors, &self.solutions)?;
        let selectors = &arguments.selectors;
        let request = self.request(&arguments.solutions);
        let purpose = if arguments.solutions.is_empty() {
            Purpose::JudgeReference
        } else {
            Purpose::JudgeOthers
        };
        if self.watch {
            let watch_loop = WatchLoop {
                shared,
                reports: self.requested_reports(),
                selectors,
                purpose,
                debug: self.debug.is_on,
                request,
            };
            return watch_loop.run_until_interrupted();
        }

        let mut session = Session::load_from(workspace, shared, selectors, purpose)?;
        session.debug = self.debug.is_on;
        let workflow = |context: Context<'_>| run(context, &request);
        match self
            .cluster
            .dispatch(&session, &arguments.solutions, workflow)?
        {
            Some(report) => self.output.deliver(&report, shared.verbosity()),
            None => Ok(Status::Passed),
        }
    }

    fn request<'a>(&'a self, solutions: &'a [PathBuf]) -> RunRequest<'a> {
        RunRequest {
            only_problem: None,
            solutions,
            case_patterns: &self.case_patterns,
            on_failure: if self.fail_fast {
                OnFailure::Stop
            } else {
                OnFailure::Continue
            },
            min_score: self.min_score,
        }
    }
}
