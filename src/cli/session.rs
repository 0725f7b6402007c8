//! Loads the problems that a command names, and starts an engine for them.

use super::Common;
use super::console::Bar;
use crate::build::{BuildEnvironment, Cache};
use crate::engine::{CancelCheck, Engine, EngineOptions, SandboxChoice};
use crate::files;
use crate::load::{self, Loaded, Overrides, Purpose, Workspace};
use crate::model::Problem;
use crate::workflow::Context;
use anyhow::{Result, bail};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

static INTERRUPTED: OnceLock<Arc<AtomicBool>> = OnceLock::new();

/// From now on, a signal asks for an orderly end. A second does no more: `timeout` sends two.
pub fn catch_interrupts() -> Result<()> {
    let flag = Arc::new(AtomicBool::new(false));
    if INTERRUPTED.set(flag.clone()).is_ok() {
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            // Under nohup, a hang-up is meant to be ignored.
            if signal != SIGHUP || std::io::IsTerminal::is_terminal(&std::io::stderr()) {
                signal_hook::flag::register(signal, flag.clone())?;
            }
        }
    }
    Ok(())
}

pub fn is_interrupted() -> bool {
    INTERRUPTED
        .get()
        .is_some_and(|flag| flag.load(Ordering::Relaxed))
}

pub struct Session<'a> {
    pub common: &'a Common,
    pub workspace: Workspace,
    pub loaded: Loaded,
}

impl<'a> Session<'a> {
    pub fn load(common: &'a Common, selectors: &[String], purpose: Purpose) -> Result<Self> {
        Self::load_around(common, selectors, purpose, None)
    }

    /// Nothing in `excluded_dir` is taken for a problem, whatever its files are called.
    pub fn load_around(
        common: &'a Common,
        selectors: &[String],
        purpose: Purpose,
        excluded_dir: Option<&Path>,
    ) -> Result<Self> {
        let workspace = Workspace {
            excluded_dir: excluded_dir.map(Path::to_owned),
            ..Workspace::find(selectors)?
        };
        let overrides = Overrides {
            time: common.time_limit,
            memory: common.memory_limit,
        };
        Ok(Self {
            common,
            loaded: load::load(&workspace, selectors, overrides, purpose)?,
            workspace,
        })
    }

    /// `outside` are the files and folders of code that is not the workspace's own.
    pub fn engine(&self, outside: &[PathBuf]) -> Result<Engine> {
        self.engine_until(outside, Arc::new(is_interrupted))
    }

    pub fn engine_until(&self, outside: &[PathBuf], cancelled: CancelCheck) -> Result<Engine> {
        start_engine(
            self.common,
            &self.workspace,
            &self.loaded.private_paths,
            outside,
            cancelled,
        )
    }

    pub fn context(&'a self, engine: &'a Engine) -> Context<'a> {
        Context {
            engine,
            loaded: &self.loaded,
            rerun_flags: crate::report::rerun::RerunFlags {
                time_limit: self.common.time_limit.map(|limit| limit.0),
                memory_limit: self.common.memory_limit.map(|limit| limit.0),
                no_sandbox: self.common.no_sandbox,
            },
            shard: None,
            is_in_workspace: files::normalized(".".as_ref()).starts_with(&self.workspace.root),
        }
    }

    pub fn only_problem(&self) -> Result<&Problem> {
        match (&self.loaded.problems[..], self.loaded.refused.first()) {
            (_, Some(refusal)) => bail!("{refusal}"),
            ([problem], _) => Ok(problem),
            (problems, _) => bail!(
                "this command needs one problem, but {} are selected; name one, such as {}",
                problems.len(),
                problems[0].name
            ),
        }
    }
}

/// Slurm may allot a job fewer cores than the job can see.
fn cores() -> usize {
    let allotted = std::env::var("SLURM_CPUS_ON_NODE")
        .ok()
        .and_then(|cores| cores.parse().ok());
    std::thread::available_parallelism().map_or(1, |cores| {
        allotted.map_or(cores, |allotted| cores.min(allotted)).get()
    })
}

pub fn start_engine(
    common: &Common,
    workspace: &Workspace,
    places: &[PathBuf],
    outside: &[PathBuf],
    cancelled: CancelCheck,
) -> Result<Engine> {
    catch_interrupts()?;
    let personal = [
        Some(workspace.root.clone()),
        dirs::home_dir(),
        Some(std::env::temp_dir()),
    ]
    .into_iter()
    .flatten();
    let private = personal.chain(places.iter().chain(outside).cloned());
    let environment = BuildEnvironment {
        languages: workspace.languages.clone(),
        root: workspace.root.clone(),
        include_paths: workspace.include_paths.clone(),
        hidden: private
            .filter_map(|path| path.canonicalize().ok())
            .collect(),
    };
    let options = EngineOptions {
        jobs: common.jobs.map_or_else(cores, usize::from),
        sandbox: match (common.no_sandbox, outside) {
            (true, _) => SandboxChoice::Off,
            (false, []) => SandboxChoice::IfAvailable,
            (false, _) => SandboxChoice::Required,
        },
        is_cancelled: cancelled,
        progress: Box::new(Bar::new(common.quiet)),
    };
    Engine::new(environment, Cache::open(workspace.cache_limit())?, options)
}
