//! Judges solutions on cases, on all cores.
//!
//! The [`Engine`] owns a fixed number of threads. A piece of work on one of them gets a
//! [`Worker`], through which it builds and runs programs.
//!
//! | Module | Job |
//! |---|---|
//! | `case` | One solution on one case: `execute`, then `assess` |
//! | `checkers` | Builds a problem's checkers and interactor, and lays out their files |
//! | `task`, `schedule`, `task_state` | Many solutions on many cases, in a fixed order |
//! | `parallel`, `worker` | Hands work to the threads |
//! | `prebuild` | Builds ahead of need, to keep the cores busy |
//! | `saved_runs` | Keeps the results of runs for `--resume` |

mod case;
mod checkers;
mod parallel;
mod prebuild;
mod progress;
mod saved_runs;
mod schedule;
mod task;
mod task_state;
mod worker;

pub use case::{CaseRun, OVERRUN_FACTOR, judge_case, judge_observation, judge_output};
pub use checkers::Checkers;
pub use prebuild::ProgramToBuild;
pub use progress::Progress;
pub use saved_runs::{RunLog, SavedRuns};
pub use task::{OnFailure, Task, TaskSolution};
pub use worker::{RequiredBuildError, Worker};

use crate::build::{BuildEnvironment, Builder, Cache};
use crate::exec::Launchers;
use crate::model::{MachineFault, SandboxStatus};
use anyhow::{Result, bail};
use saved_runs::DataHashes;
use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

/// Syntax trees and scoring trees are walked by recursion, so the threads get a large stack.
const THREAD_STACK_BYTES: usize = 16 << 20;

/// Returns true once the whole command should stop, as after Ctrl-C.
pub type CancelCheck = Arc<dyn Fn() -> bool + Send + Sync>;

pub struct EngineOptions {
    /// How many programs may run at once.
    pub jobs: usize,
    pub sandbox: SandboxChoice,
    /// The canonical paths of the folders that should look empty to programs.
    pub secret_folders: Vec<PathBuf>,
    pub is_cancelled: CancelCheck,
    pub saved_runs: SavedRuns,
    pub progress: Box<dyn Progress>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SandboxChoice {
    Off,
    /// For the workspace's own programs.
    IfAvailable,
    /// For code from outside the workspace.
    Required,
}

pub struct Engine {
    pub builder: Builder,
    pub sandbox: SandboxStatus,
    pub progress: Box<dyn Progress>,
    is_cancelled: CancelCheck,
    pool: rayon::ThreadPool,
    /// One for each thread of the pool.
    launchers: Vec<Mutex<Launchers>>,
    /// Every run holds this for reading. So a run that holds it for writing has the machine alone.
    machine: RwLock<()>,
    saved_runs: SavedRuns,
    reused_runs: AtomicUsize,
    data_hashes: DataHashes,
}

impl Engine {
    pub fn new(
        environment: BuildEnvironment,
        cache: Cache,
        options: EngineOptions,
    ) -> Result<Self> {
        let (sandbox, first_launchers) = start_sandbox(options.sandbox, &options.secret_folders)?;
        let mut launchers = Vec::new();
        launchers.resize_with(options.jobs - 1, || Mutex::new(first_launchers.another()));
        launchers.insert(0, Mutex::new(first_launchers));
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(options.jobs)
            .stack_size(THREAD_STACK_BYTES)
            .build()?;
        Ok(Self {
            builder: Builder::new(environment, cache, sandbox.is_on()),
            sandbox,
            progress: options.progress,
            is_cancelled: options.is_cancelled,
            pool,
            launchers,
            machine: RwLock::new(()),
            saved_runs: options.saved_runs,
            reused_runs: AtomicUsize::new(0),
            data_hashes: DataHashes::default(),
        })
    }

    pub fn is_cancelled(&self) -> bool {
        (self.is_cancelled)()
    }

    pub fn threads(&self) -> usize {
        self.launchers.len()
    }
}

/// Trying the sandbox starts a launcher, which is kept for the first thread to use.
fn start_sandbox(
    choice: SandboxChoice,
    secret_folders: &[PathBuf],
) -> Result<(SandboxStatus, Launchers)> {
    if choice == SandboxChoice::Off {
        return Ok((SandboxStatus::TurnedOff, Launchers::new(false)));
    }
    let mut launchers = Launchers::new(true);
    match launchers.try_sandbox(secret_folders) {
        Ok(mechanisms) => Ok((SandboxStatus::On { mechanisms }, launchers)),
        Err(error) if choice == SandboxChoice::Required => bail!(
            "there is no sandbox here ({error:#}), and this command runs code from outside the \
             workspace; if you trust that code, pass --no-sandbox"
        ),
        Err(error) => {
            let fault = MachineFault::System(format!("{error:#}"));
            Ok((SandboxStatus::Unavailable(fault), Launchers::new(false)))
        }
    }
}

/// Locks a mutex even if a thread panicked while holding it. That panic ends the command anyway.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
