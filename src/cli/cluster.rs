//! `--shard` and `--slurm`, which spread a command's judging over several machines.
//!
//! A *shard* is one of N parts of the solutions to be judged. With `--slurm`, `judge` submits its
//! own command line as an array of N jobs. Each job, called a *task*, judges one shard and leaves
//! its report in a file. The process that submitted the array merges those reports.

use super::console;
use super::interrupt::{catch_interrupts, is_interrupted};
use super::output::{write_file, write_json};
use super::progress_bar::ProgressBar;
use super::session::Session;
use crate::build::Cache;
use crate::model::RunError;
use crate::report::document::Report;
use crate::workflow::Context;
use crate::workflow::cluster::shard::{MAX_SHARDS, ShardId};
use crate::workflow::cluster::slurm;
use anyhow::{Context as _, Result};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Judging on several machines")]
pub struct ClusterOptions {
    /// Judge only part K of N. Use `judge merge` to join the JSON reports of the parts
    #[arg(long, value_name = "K/N", hide_short_help = true)]
    shard: Option<ShardId>,

    /// Split the work into N jobs on a Slurm cluster, wait for them, and join their reports
    #[arg(long, value_name = "N", conflicts_with = "shard")]
    #[arg(hide_short_help = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_SHARDS as i64))]
    slurm: Option<u16>,

    /// Pass these options to sbatch, such as "-p short -c 4". You can repeat this option
    #[arg(long, value_name = "OPTIONS", requires = "slurm")]
    #[arg(allow_hyphen_values = true, hide_short_help = true)]
    sbatch: Vec<String>,
}

impl ClusterOptions {
    /// Whether this process is a task of a Slurm array.
    pub fn is_task(&self) -> bool {
        self.slurm
            .is_some_and(|count| slurm::current_task(count.into()).is_some())
    }

    /// Has `workflow` make a report, in this process unless `--slurm` is given.
    ///
    /// Returns `None` if this process is a task of a Slurm array, since it then has nothing to
    /// print.
    pub fn dispatch(
        &self,
        session: &Session<'_>,
        untrusted_paths: &[PathBuf],
        workflow: impl FnOnce(Context<'_>) -> Result<Report>,
    ) -> Result<Option<Report>> {
        let Some(shard_count) = self.slurm.map(usize::from) else {
            return Ok(Some(session.with_engine(
                untrusted_paths,
                self.shard,
                workflow,
            )?));
        };
        if let Some((shard, report_path)) = slurm::current_task(shard_count) {
            let report = session.with_engine(untrusted_paths, Some(shard), workflow)?;
            if report.interrupted {
                // Slurm may start this task again, and a report would end the wait for that.
                return Err(RunError::Cancelled.into());
            }
            write_file(&report_path, |out| write_json(&report, out))?;
            return Ok(None);
        }
        Ok(Some(self.submit_and_wait(session, shard_count)?))
    }

    fn submit_and_wait(&self, session: &Session<'_>, shard_count: usize) -> Result<Report> {
        let mut sbatch_arguments = Vec::new();
        for options in &self.sbatch {
            let words = shlex::split(options).context("a quote in --sbatch is never closed")?;
            sbatch_arguments.extend(words);
        }
        catch_interrupts()?;
        let ended = slurm::run(
            shard_count,
            &sbatch_arguments,
            &Cache::open(session.workspace.cache_limit())?,
            &ProgressBar::new(session.shared.verbosity()),
            is_interrupted,
        );
        if let Err(error) = &ended
            && is_interrupted()
        {
            // After an interrupt `main` shows no error, but this one may name a job to cancel.
            console::error(&format!("{error:#}"));
        }
        Ok(ended?.ok_or(RunError::Cancelled)?)
    }
}
