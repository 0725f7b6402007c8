use super::Common;
use super::cluster::Cluster;
use super::output::Output;
use super::session::Session;
use crate::load::Purpose;
use crate::report::document::Status;
use crate::workflow::verifying::check;
use anyhow::Result;

/// Verify the problems: every input is valid, and every submission gets its folder's verdict
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge check\n  judge check sum --format json")]
pub struct Check {
    /// Names, globs or paths [default: all, or the one you stand in]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    cluster: Cluster,
}

impl Check {
    pub fn execute(&self, common: &Common) -> Result<Status> {
        let session = Session::load(common, &self.problems, Purpose::JudgeReference)?;
        self.output.check_writable()?;
        let judged = self.cluster.judge(&session, &[], check::check)?;
        judged.map_or(Ok(Status::Passed), |report| {
            self.output.deliver(&report, common)
        })
    }
}
