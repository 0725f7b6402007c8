//! `judge doctor`: shows whether the sandbox and each language work on this machine.

use crate::cli::console;
use crate::cli::engine_setup::EngineSetup;
use crate::cli::options::SharedOptions;
use crate::engine::SavedRuns;
use crate::load::Workspace;
use crate::report::document::Status;
use crate::report::machine::{self, CacheUsage};
use crate::workflow::running::doctor;
use anyhow::Result;

/// Test the sandbox and every language on this machine
#[derive(clap::Args)]
#[command(before_help = "Example:\n  judge doctor")]
pub struct Doctor;

impl Doctor {
    pub fn perform(&self, shared: &SharedOptions) -> Result<Status> {
        let workspace = Workspace::find(&[])?;
        let setup = EngineSetup {
            shared,
            workspace: &workspace,
            private_paths: &[],
            untrusted_paths: &[],
            saved_runs: SavedRuns::Off,
            may_download: false,
            jobs: shared.jobs,
        };
        let engine = setup.start()?;
        let cache = CacheUsage {
            dir: engine.builder.cache.dir(),
            bytes: engine.builder.cache.size(),
            max_bytes: workspace.cache_limit(),
        };
        let languages = doctor::examine(&engine)?;
        let low_limits = doctor::low_limits();
        let table = machine::health_table(&engine.sandbox, &cache, &low_limits, &languages);
        console::print(&table)?;

        let errors = machine::language_errors(&languages);
        for error in &errors {
            console::error(error);
        }
        if errors.is_empty() {
            Ok(Status::Passed)
        } else {
            Ok(Status::Broken)
        }
    }
}
