//! Starts an engine with the settings that the options, the workspace and the machine call for.

use super::interrupt::{catch_interrupts, is_interrupted};
use super::options::SharedOptions;
use super::progress_bar::ProgressBar;
use crate::build::{BuildEnvironment, Cache};
use crate::engine::{CancelCheck, Engine, EngineOptions, SandboxChoice, SavedRuns};
use crate::files;
use crate::load::Workspace;
use crate::text::parse_number;
use anyhow::Result;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use tracing::debug;

pub struct EngineSetup<'a> {
    pub shared: &'a SharedOptions,
    pub workspace: &'a Workspace,
    /// The folders of problems and cases, which programs must not be able to read.
    pub private_paths: &'a [PathBuf],
    /// The files and folders of code that the user named, such as students' submissions. This code
    /// is not trusted, so the engine does not start without a sandbox unless the user says so.
    pub untrusted_paths: &'a [PathBuf],
    pub may_download: bool,
    pub saved_runs: SavedRuns,
    /// `None` means one for each core.
    pub jobs: Option<u16>,
}

impl EngineSetup<'_> {
    /// Starts an engine whose work is cancelled by Ctrl-C.
    pub fn start(&self) -> Result<Engine> {
        self.start_with_cancel_check(Arc::new(is_interrupted))
    }

    pub fn start_with_cancel_check(&self, is_cancelled: CancelCheck) -> Result<Engine> {
        catch_interrupts()?;
        let workspace = self.workspace;
        let environment = BuildEnvironment {
            languages: workspace.languages.clone(),
            root: workspace.root.clone(),
            include_paths: workspace.include_paths.clone(),
            may_download: self.may_download,
            hidden: self.hidden_paths(),
        };
        let options = EngineOptions {
            jobs: self.jobs.map_or_else(usable_cores, usize::from),
            sandbox: self.sandbox_choice(),
            secret_folders: self.secret_folders(),
            is_cancelled,
            saved_runs: self.saved_runs,
            progress: Box::new(ProgressBar::new(self.shared.verbosity())),
        };
        Engine::new(environment, Cache::open(workspace.cache_limit())?, options)
    }

    fn sandbox_choice(&self) -> SandboxChoice {
        if self.shared.no_sandbox {
            SandboxChoice::Off
        } else if self.untrusted_paths.is_empty() {
            SandboxChoice::IfAvailable
        } else {
            SandboxChoice::Required
        }
    }

    fn secret_folders(&self) -> Vec<PathBuf> {
        let private_folders = self.private_paths.iter().filter(|path| path.is_dir());
        resolved(private_folders.chain([&self.workspace.root]))
    }

    /// The paths that the sandbox keeps from programs, with their symbolic links resolved.
    fn hidden_paths(&self) -> Vec<PathBuf> {
        let mut paths = vec![self.workspace.root.clone()];
        if let Some(home) = dirs::home_dir() {
            paths.push(home);
        }
        paths.push(std::env::temp_dir());
        paths.extend_from_slice(self.private_paths);
        paths.extend_from_slice(self.untrusted_paths);
        resolved(&paths)
    }
}

/// The canonical forms of those paths that exist.
fn resolved<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
    let mut resolved_paths = Vec::new();
    for path in paths {
        match files::if_exists(path.canonicalize()) {
            Ok(Some(resolved)) => resolved_paths.push(resolved),
            Ok(None) => {}
            // A program has no more rights than `judge`, so it cannot follow this path either.
            Err(error) => debug!(?path, %error, "cannot resolve a path to hide it"),
        }
    }
    resolved_paths
}

fn usable_cores() -> usize {
    let visible_cores = match std::thread::available_parallelism() {
        Ok(cores) => cores.get(),
        Err(error) => {
            debug!(%error, "cannot count the cores; running one program at a time");
            1
        }
    };
    // Slurm may allot a job fewer cores than the job can see.
    match cores_allotted_by_slurm() {
        Some(allotted) => visible_cores.min(allotted.get()),
        None => visible_cores,
    }
}

fn cores_allotted_by_slurm() -> Option<NonZeroUsize> {
    parse_number(std::env::var_os("SLURM_CPUS_ON_NODE")?.as_encoded_bytes())
}
