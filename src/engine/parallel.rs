//! Hands numbered jobs to the engine's threads.
//!
//! Jobs are started in order, and whatever ran beyond a stopping point is thrown away. So no
//! result depends on the number of threads.

use super::worker::Worker;
use super::{Engine, lock};
use crate::exec::Executor;
use crate::model::RunError;
use anyhow::Result;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The number of the last job that is still wanted.
pub(super) struct StoppingPoint(AtomicUsize);

impl StoppingPoint {
    pub fn none() -> Self {
        Self(AtomicUsize::new(usize::MAX))
    }

    /// Returns false if there is an earlier stopping point already.
    pub fn stop_after(&self, job: usize) -> bool {
        job < self.0.fetch_min(job, Ordering::SeqCst)
    }

    pub fn excludes(&self, job: usize) -> bool {
        self.0.load(Ordering::SeqCst) < job
    }
}

impl Engine {
    /// Does `job` for every item, in parallel. If any fail, the error is that of the first item.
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
        let results = results.iter().filter_map(|result| lock(result).take());
        Ok(results.collect())
    }

    /// Like [`Self::map`], under a progress bar.
    pub fn map_with_progress<T: Sync, R: Send>(
        &self,
        label: &str,
        items: &[T],
        job: impl Fn(&mut Worker<'_>, &T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        self.progress.begin(label, items.len());
        let results = self.map(items, |worker, item| {
            let result = job(worker, item)?;
            self.progress.step();
            Ok(result)
        });
        self.progress.end();
        results
    }

    /// Does a single job that needs a worker.
    pub fn with_worker<R: Send>(
        &self,
        job: impl Fn(&mut Worker<'_>) -> Result<R> + Sync,
    ) -> Result<R> {
        let mut results = self.map(&[()], |worker, ()| job(worker))?;
        Ok(results.remove(0))
    }

    /// Does the jobs from 0 to `count` until one returns `Some` or fails, and returns what the
    /// lowest such job did.
    pub fn find_first<R: Send>(
        &self,
        count: usize,
        job: impl Fn(&mut Worker<'_>, usize) -> Result<Option<R>> + Sync,
    ) -> Result<Option<R>> {
        let stopping_point = StoppingPoint::none();
        let first = Mutex::new(Ok(None));
        self.run_jobs(count, &stopping_point, |worker, index| {
            let result = job(worker, index);
            if !matches!(result, Ok(None)) {
                let mut first = lock(&first);
                if stopping_point.stop_after(index) {
                    *first = result;
                }
            }
        });
        if self.is_cancelled() {
            return Err(RunError::Cancelled.into());
        }
        std::mem::replace(&mut lock(&first), Ok(None))
    }

    /// A job beyond the stopping point is not started, and one that is running is cancelled.
    pub(super) fn run_jobs(
        &self,
        count: usize,
        stopping_point: &StoppingPoint,
        job: impl Fn(&mut Worker<'_>, usize) + Sync,
    ) {
        let next = AtomicUsize::new(0);
        let is_unwanted = |index| self.is_cancelled() || stopping_point.excludes(index);
        self.pool.broadcast(|thread| {
            let mut launchers = lock(&self.launchers[thread.index()]);
            // The check comes before a number is taken. A job whose number is taken must be
            // started, because a later job may already be waiting for its end.
            while !is_unwanted(next.load(Ordering::Relaxed)) {
                let index = next.fetch_add(1, Ordering::Relaxed);
                if index >= count {
                    break;
                }
                let is_cancelled = || is_unwanted(index);
                let executor = Executor::new(&mut launchers, &is_cancelled);
                job(&mut Worker::new(self, executor), index);
            }
        });
    }
}
