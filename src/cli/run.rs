use super::cluster::Cluster;
use super::output::Output;
use super::session::Session;
use super::{Common, percent};
use crate::engine::OnFailure;
use crate::load::Purpose;
use crate::report::document::Status;
use crate::workflow::running::run::{self, RunRequest};
use anyhow::Result;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  judge run                              Every problem, or the one you stand in
  judge run 'week1/*' --fail-fast        Some problems, up to the first failure
  judge run sum --case sample/1          One case
  judge run sum --solution mine.cpp      Your own solution
  judge run sum --watch                  Again at every save
  judge run sum --solution mine.cpp --min-score 60";

/// Judge each problem's reference solution, or yours
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Run {
    /// Names, globs or paths [default: all, or the one you stand in]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// Judge this file or folder in place of the reference; may be repeated
    #[arg(long = "solution", short, value_name = "FILE")]
    pub solutions: Vec<PathBuf>,
    /// Judge only the cases that match; may be repeated
    #[arg(long = "case", short, value_name = "GLOB")]
    cases: Vec<String>,
    /// Stop at the first failure
    #[arg(long, conflicts_with_all = ["shard", "slurm"])]
    fail_fast: bool,
    /// Pass when every solution scores at least this share of the points
    #[arg(long, value_name = "PERCENT", value_parser = percent, conflicts_with = "fail_fast")]
    min_score: Option<f64>,
    /// Judge again whenever a file is saved
    #[arg(long, short, conflicts_with_all = ["shard", "slurm"])]
    watch: bool,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    cluster: Cluster,
}

impl Run {
    pub fn execute(&self, common: &Common) -> Result<Status> {
        self.output.check_writable()?;
        if self.watch {
            return super::watch::watch(self, common);
        }
        let session = Session::load(common, &self.problems, self.purpose())?;
        let judged = self.cluster.judge(&session, &self.solutions, |context| {
            run::run(context, &self.request())
        })?;
        judged.map_or(Ok(Status::Passed), |report| {
            self.output.deliver(&report, common)
        })
    }

    pub fn purpose(&self) -> Purpose {
        if self.solutions.is_empty() {
            Purpose::JudgeReference
        } else {
            Purpose::JudgeOthers
        }
    }

    pub fn request(&self) -> RunRequest<'_> {
        RunRequest {
            only_problem: None,
            solutions: &self.solutions,
            case_patterns: &self.cases,
            on_failure: if self.fail_fast {
                OnFailure::Stop
            } else {
                OnFailure::Continue
            },
            min_score: self.min_score,
        }
    }
}
