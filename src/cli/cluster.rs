//! Where the judging happens: here, here in part, or on a Slurm cluster.

use super::console::Bar;
use super::output::{write_file, write_json};
use super::session::{Session, catch_interrupts, is_interrupted};
use crate::build::Cache;
use crate::report::document::Report;
use crate::workflow::cluster::shard::{MAX_SHARDS, ShardId};
use crate::workflow::{Context, cluster::slurm};
use anyhow::{Context as _, Result};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "More than one machine")]
pub struct Cluster {
    /// Judge only part K of N; `judge merge` joins the parts' JSON reports
    #[arg(long, value_name = "K/N")]
    shard: Option<ShardId>,
    /// Judge in N shards as a Slurm job array, and merge them
    #[arg(long, value_name = "N", conflicts_with = "shard", value_parser = clap::value_parser!(u16).range(1..=MAX_SHARDS as i64))]
    slurm: Option<u16>,
    /// Options for sbatch, such as "-p short -c 4"; may be repeated
    #[arg(
        long,
        value_name = "OPTIONS",
        requires = "slurm",
        allow_hyphen_values = true
    )]
    sbatch: Vec<String>,
}

impl Cluster {
    /// `None` in a task of a Slurm array, whose report has gone back to the one who submitted it.
    pub fn judge(
        &self,
        session: &Session<'_>,
        outside: &[PathBuf],
        judge: impl FnOnce(Context<'_>) -> Result<Report>,
    ) -> Result<Option<Report>> {
        let here = |shard| {
            let engine = session.engine(outside)?;
            judge(Context {
                shard,
                ..session.context(&engine)
            })
        };
        let Some(count) = self.slurm.map(usize::from) else {
            return here(self.shard).map(Some);
        };
        if let Some((part, path)) = slurm::own_task(count) {
            let report = here(Some(part))?;
            return write_file(&path, |out| write_json(&report, out)).map(|()| None);
        }
        let options = self
            .sbatch
            .iter()
            .map(|line| shlex::split(line))
            .collect::<Option<Vec<_>>>()
            .context("a quote in --sbatch is never closed")?;
        catch_interrupts()?;
        let cache = Cache::open(session.workspace.cache_limit())?;
        slurm::run(
            count,
            &options.concat(),
            &cache,
            &Bar::new(session.common.quiet),
            is_interrupted,
        )
        .map(Some)
    }
}
