//! `judge merge`: reads saved JSON reports, and delivers them as one.

use crate::cli::options::SharedOptions;
use crate::cli::output::{FeedbackOptions, OutputOptions, RequestedReports};
use crate::report::document::{Command, Status};
use crate::workflow::cluster::merge::merge;
use anyhow::Result;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  judge merge shard-*.json --report all.html   Join the reports of --shard runs
  judge merge class.json --feedback feedback   Make pages from a saved report";

/// Join saved JSON reports, or convert one to another format
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Merge {
    /// Read one whole report, or the reports of all the parts of a run
    #[arg(value_name = "REPORT.json", required = true)]
    saved_reports: Vec<PathBuf>,

    #[command(flatten)]
    feedback: FeedbackOptions,
    #[command(flatten)]
    output: OutputOptions,
}

impl Merge {
    pub fn requested_reports(&self) -> RequestedReports<'_> {
        RequestedReports {
            // Which command made the saved reports is not known until they have been read.
            command: Command::Run,
            output: &self.output,
            inputs: &self.saved_reports,
        }
    }

    pub fn perform(&self, shared: &SharedOptions) -> Result<Status> {
        let report = merge(&self.saved_reports)?;
        // The pages are written even if the report could not be delivered.
        let delivered = self.output.deliver(&report, shared.verbosity());
        self.feedback.write_pages(&report)?;
        delivered
    }
}
