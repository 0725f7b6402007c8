use super::Common;
use super::output::{Feedback, Output};
use crate::report::document::Status;
use crate::workflow::cluster::merge;
use anyhow::Result;
use std::path::PathBuf;

/// Join the JSON reports of shards, or render a saved one in another format
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge merge shard-*.json --report all.html\n  judge merge class.json --feedback feedback"
)]
pub struct Merge {
    #[arg(value_name = "REPORT.json", required = true)]
    saved: Vec<PathBuf>,
    #[command(flatten)]
    feedback: Feedback,
    #[command(flatten)]
    output: Output,
}

impl Merge {
    pub fn execute(&self, common: &Common) -> Result<Status> {
        let report = merge::merge(&self.saved)?;
        let outcome = self.output.deliver(&report, common);
        self.feedback.write(&report).and(outcome)
    }
}
