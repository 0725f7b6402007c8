//! `judge clean`: empties the build cache.

use crate::build::Cache;
use crate::cli::console;
use crate::report::document::Status;
use crate::report::machine;
use anyhow::Result;

/// Empty the build cache
#[derive(clap::Args)]
#[command(before_help = "Example:\n  judge clean")]
pub struct Clean;

impl Clean {
    pub fn perform(&self) -> Result<Status> {
        // The limit on the cache's size does not matter here, so no workspace is needed.
        let cache = Cache::open(u64::MAX)?;
        let freed_bytes = cache.clear()?;
        console::print(&machine::cache_cleared(cache.dir(), freed_bytes))?;
        Ok(Status::Passed)
    }
}
