//! `--slurm`: runs this same command on a Slurm cluster, in shards, and merges their reports.
//!
//! The command is submitted as a *job array*, which is one job made of numbered *tasks*. Each task
//! judges one shard. It writes its report into the *job folder*, which is in the cache, so the
//! cluster's nodes must share the cache. A shard is *lost* if its task ends without a whole report.
//!
//! This module submits the job, waits for it and collects the reports. `job` runs Slurm's own
//! commands, `queue` decides when the job has ended, and `task` is what the submitting process and
//! the tasks agree on.

mod job;
mod queue;
mod task;

pub use task::current_task;

use super::merge;
use crate::build::Cache;
use crate::engine::Progress;
use crate::files;
use crate::report::document::Report;
use crate::text::excerpt;
use anyhow::{Context, Result, ensure};
use job::Job;
use queue::QueueWatch;
use std::path::Path;
use std::time::{Duration, SystemTime};
use tracing::debug;

const FOLDER_POLL_INTERVAL: Duration = Duration::from_millis(200);
/// How much of the end of a lost shard's log is quoted.
const LOG_LINES: usize = 3;

enum WaitEnd {
    /// Every report has arrived, or no more will.
    JobEnded,
    Interrupted,
}

/// Returns `None` if it was interrupted, and has cancelled the job.
pub fn run(
    shard_count: usize,
    sbatch_options: &[String],
    cache: &Cache,
    progress: &dyn Progress,
    is_interrupted: impl Fn() -> bool,
) -> Result<Option<Report>> {
    // The key only has to differ from that of every other run.
    let key = files::hash_value(&(std::process::id(), SystemTime::now()));
    let folder = cache.folder(&key)?;
    let job = Job::submit(shard_count, sbatch_options, &folder, cache.dir())?;

    progress.begin(&format!("Slurm job {}", job.id), shard_count);
    let wait_end = wait(&job, &folder, progress, is_interrupted);
    progress.end();
    match wait_end {
        Ok(WaitEnd::JobEnded) => {}
        Ok(WaitEnd::Interrupted) => {
            cancel_after_interrupt(&job)?;
            return Ok(None);
        }
        Err(error) => return Err(cancel_after_error(&job, error)),
    }

    let report = merge_reports(&job, &folder).inspect_err(|_| {
        // Slurm could still start a lost task again. Usually the job has ended, and then it does
        // not matter if scancel fails.
        let cancelled = job.cancel();
        debug!(?cancelled, "gave up on the job");
    })?;
    if let Err(error) = cache.remove(&folder) {
        // The folder only takes up space, and is evicted in time like any other entry.
        debug!(?folder, %error, "cannot remove the job folder");
    }
    Ok(Some(report))
}

fn wait(
    job: &Job,
    folder: &Path,
    progress: &dyn Progress,
    is_interrupted: impl Fn() -> bool,
) -> Result<WaitEnd> {
    let mut reports_seen = 0;
    let mut queue = QueueWatch::new(job);
    while !is_interrupted() {
        let reports = count_reports(folder);
        while reports_seen < reports {
            reports_seen += 1;
            progress.step();
        }
        if reports_seen >= job.task_count || queue.job_has_ended()? {
            return Ok(WaitEnd::JobEnded);
        }
        std::thread::sleep(FOLDER_POLL_INTERVAL);
    }
    Ok(WaitEnd::Interrupted)
}

/// This lists the folder, because NFS may answer a question about one file from an outdated cache.
fn count_reports(folder: &Path) -> usize {
    match files::children(folder) {
        Ok(paths) => paths.iter().filter(|path| task::is_report(path)).count(),
        Err(error) => {
            // The next poll tries again. If the fault lasts, the shards are reported as lost.
            debug!(?error, "cannot list the job folder");
            0
        }
    }
}

fn cancel_after_interrupt(job: &Job) -> Result<()> {
    let status = job.cancel().context("interrupted")?;
    ensure!(
        status.success(),
        "interrupted, but scancel failed; cancel job {} by hand",
        job.id
    );
    Ok(())
}

/// Cancels a job whose reports nobody will collect, and adds to `error` what became of the job.
fn cancel_after_error(job: &Job, error: anyhow::Error) -> anyhow::Error {
    let id = &job.id;
    match job.cancel() {
        Ok(status) if status.success() => {
            error.context(format!("cannot watch Slurm job {id}, so it was cancelled"))
        }
        failure => {
            // The user's next step is the same whichever way scancel failed.
            debug!(?failure, "scancel failed");
            error.context(format!(
                "cannot watch Slurm job {id}, and scancel failed (cancel the job by hand)"
            ))
        }
    }
}

fn merge_reports(job: &Job, folder: &Path) -> Result<Report> {
    let mut paths = Vec::new();
    let mut losses = Vec::new();
    for index in 1..=job.task_count {
        let path = task::report_path(folder, index);
        if !is_whole_report(&path) {
            let log = task::log_path(folder, index);
            losses.push(format!(
                "shard {index}/{} {}",
                job.task_count,
                describe_loss(&log)
            ));
        }
        paths.push(path);
    }
    ensure!(
        losses.is_empty(),
        "Slurm job {} did not finish:\n{}",
        job.id,
        losses.join("\n")
    );
    merge::merge(&paths)
}

fn is_whole_report(path: &Path) -> bool {
    match merge::read_report(path) {
        Ok(report) => !report.interrupted,
        Err(error) => {
            // The shard is reported as lost, with its log, which says more than this error does.
            debug!(?error, "cannot read a shard's report");
            false
        }
    }
}

fn describe_loss(log: &Path) -> String {
    let Ok(text) = files::read(log, files::MAX_DATA_BYTES) else {
        return format!(
            "was lost, and left no log at {}; if it started, set JUDGE_CACHE_DIR to a folder that \
             the nodes share",
            log.display()
        );
    };
    let mut description = format!("was lost; its log is {}", log.display());
    for line in &excerpt::message_end(&text, LOG_LINES).lines {
        description += &format!("\n  {line}");
    }
    description
}
