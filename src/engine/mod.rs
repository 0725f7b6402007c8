//! Judges programs on cases, on all cores. The only user of rayon.

mod classify;
mod conclude;
mod evaluate;
mod prebuild;
mod referee;
mod schedule;
mod task;
mod worker;

pub use classify::describe_end;
pub use conclude::conclude;
pub use evaluate::{GRACE, Run};
pub use referee::Checkers;
pub use task::{BuildStatus, Gate, Judgement, Task, UnbuildablePolicy};
pub use worker::Worker;

use crate::build::{BuildEnvironment, Builder, Cache};
use crate::exec::{self, Abandoned, Confinement};
use crate::model::Isolation;
use anyhow::{Result, bail};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, RwLock};
use worker::WorkerState;

/// Told how much work there is, and how much is done.
pub trait Progress: Send + Sync {
    /// `steps` is 0 when their number is not known.
    fn begin(&self, label: &str, steps: usize);
    fn step(&self);
    fn end(&self);
}

pub type Cancelled = Arc<dyn Fn() -> bool + Send + Sync>;

pub struct Options {
    pub jobs: usize,
    pub sandbox: Sandbox,
    pub cancelled: Cancelled,
    pub progress: Box<dyn Progress>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sandbox {
    Off,
    /// For the workspace's own programs.
    IfAvailable,
    /// For code from outside.
    Required,
}

pub struct Engine {
    pub builder: Builder,
    pub isolation: Isolation,
    pub progress: Box<dyn Progress>,
    cancelled: Cancelled,
    pool: rayon::ThreadPool,
    desks: Vec<Mutex<WorkerState>>,
    /// Shared by every run, so that holding it alone gives a run the machine to itself.
    machine: RwLock<()>,
}

impl Engine {
    pub fn new(mut environment: BuildEnvironment, cache: Cache, options: Options) -> Result<Self> {
        let mut desks: Vec<_> = (0..options.jobs).map(|_| WorkerState::default()).collect();
        let (sandboxed, detail) = match (options.sandbox != Sandbox::Off)
            .then(exec::sandbox_available)
        {
            None => (false, "turned off by --no-sandbox".into()),
            Some(Ok(launcher)) => {
                let detail = launcher.isolation().to_owned();
                desks[0]
                    .for_solutions
                    .keep(Confinement::OneProcess, launcher);
                (true, detail)
            }
            Some(Err(why)) if options.sandbox == Sandbox::Required => {
                bail!(
                    "there is no sandbox here ({why:#}), and this command runs code from outside the workspace; if you trust that code, pass --no-sandbox"
                )
            }
            Some(Err(why)) => (false, format!("{why:#}")),
        };
        environment.sandboxed = sandboxed;
        Ok(Self {
            builder: Builder::new(environment, cache),
            isolation: Isolation { sandboxed, detail },
            progress: options.progress,
            cancelled: options.cancelled,
            pool: rayon::ThreadPoolBuilder::new()
                .num_threads(options.jobs)
                .stack_size(16 << 20)
                .build()?,
            desks: desks.into_iter().map(Mutex::new).collect(),
            machine: RwLock::new(()),
        })
    }

    pub fn is_cancelled(&self) -> bool {
        (self.cancelled)()
    }

    pub fn jobs(&self) -> usize {
        self.desks.len()
    }

    /// Does `job` for every item, in parallel, and stops at the first error in order.
    pub fn map<T: Sync, R: Send>(
        &self,
        items: &[T],
        job: impl Fn(&mut Worker<'_>, &T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let results: Vec<_> = items.iter().map(|_| Mutex::new(None)).collect();
        self.find_first(items.len(), |worker, index| {
            *lock(&results[index]) = Some(job(worker, &items[index])?);
            Ok(None::<()>)
        })?;
        Ok(results
            .iter()
            .filter_map(|result| lock(result).take())
            .collect())
    }

    /// Like [`Self::map`], under a progress bar.
    pub fn map_shown<T: Sync, R: Send>(
        &self,
        label: &str,
        items: &[T],
        job: impl Fn(&mut Worker<'_>, &T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        self.progress.begin(label, items.len());
        let results = self.map(items, |worker, item| {
            job(worker, item).inspect(|_| self.progress.step())
        });
        self.progress.end();
        results
    }

    pub fn once<R: Send>(&self, job: impl Fn(&mut Worker<'_>) -> Result<R> + Sync) -> Result<R> {
        Ok(self.map(&[()], |worker, ()| job(worker))?.remove(0))
    }

    /// The find or error with the lowest index below `count`: the same at any number of jobs.
    pub fn find_first<R: Send>(
        &self,
        count: usize,
        job: impl Fn(&mut Worker<'_>, usize) -> Result<Option<R>> + Sync,
    ) -> Result<Option<R>> {
        let (last, first) = (AtomicUsize::new(usize::MAX), Mutex::new(None));
        self.dispatch(count, &last, |worker, index| {
            if let Some(found) = job(worker, index).transpose() {
                let mut first = lock(&first);
                if index < last.fetch_min(index, Ordering::SeqCst) {
                    *first = Some(found);
                }
            }
        });
        if self.is_cancelled() {
            return Err(Abandoned.into());
        }
        lock(&first).take().transpose()
    }

    /// Hands out indices in order, one at a time. Those above `last` are dropped, even in mid-run.
    fn dispatch(
        &self,
        count: usize,
        last: &AtomicUsize,
        job: impl Fn(&mut Worker<'_>, usize) + Sync,
    ) {
        let next = AtomicUsize::new(0);
        self.pool.broadcast(|thread| {
            let mut desk = lock(&self.desks[thread.index()]);
            let unwanted = |index| self.is_cancelled() || index > last.load(Ordering::SeqCst);
            // A job that is taken is always begun, since a later one may be waiting for its end.
            while !unwanted(next.load(Ordering::Relaxed)) {
                let index = next.fetch_add(1, Ordering::Relaxed);
                if index >= count {
                    break;
                }
                let abandon = || unwanted(index);
                job(&mut Worker::new(self, &mut desk, &abandon), index);
            }
        });
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}
