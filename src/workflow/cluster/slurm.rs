//! Runs this same command as a Slurm job array, one shard to a task. Slurm does the scheduling;
//! the reports come back through a folder in the cache, which the nodes must share.

use super::merge;
use super::shard::ShardId;
use crate::build::Cache;
use crate::engine::Progress;
use crate::files;
use crate::model::RunError;
use crate::report::document::Report;
use crate::text::excerpt;
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsStr;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

/// Tells a task where its report goes, and so that it is a task.
const FOLDER_VARIABLE: &str = "JUDGE_SLURM_FOLDER";
const GLANCE: Duration = Duration::from_millis(200);
/// Asking the controller costs the whole cluster more than looking at a folder does.
const ASK_EVERY: Duration = Duration::from_secs(3);
/// A shared file system may show a file some time after its writer has gone.
const LATE_FILES: Duration = Duration::from_secs(5);

/// Within a task of the array: its shard, and where its report goes.
pub fn own_task(count: usize) -> Option<(ShardId, PathBuf)> {
    let folder = PathBuf::from(std::env::var_os(FOLDER_VARIABLE)?);
    let index = std::env::var("SLURM_ARRAY_TASK_ID").ok()?.parse().ok()?;
    Some((ShardId { index, count }, report_path(&folder, index)))
}

fn report_path(folder: &Path, index: usize) -> PathBuf {
    folder.join(format!("{index}.json"))
}

struct Array {
    id: String,
    /// Set when `--clusters` sent the job elsewhere.
    cluster: Option<String>,
}

pub fn run(
    count: usize,
    options: &[String],
    cache: &Cache,
    progress: &dyn Progress,
    cancelled: impl Fn() -> bool,
) -> Result<Report> {
    let folder = cache.folder(&blake3::hash(
        format!("{:?}", (std::process::id(), std::time::SystemTime::now())).as_bytes(),
    ))?;
    let array = Array::submit(count, options, &folder)?;
    progress.begin(&format!("Slurm job {}", array.id), count);
    let finished = array.wait(count, &folder, progress, cancelled);
    progress.end();
    if !finished {
        let said = array.tool("scancel", &[&array.id]).context("interrupted")?;
        ensure!(
            said.status.success(),
            "interrupted, but scancel failed; cancel job {} by hand",
            array.id
        );
        return Err(RunError::Cancelled.into());
    }
    let paths: Vec<_> = (1..=count)
        .map(|index| report_path(&folder, index))
        .collect();
    let is_lost = |index: &usize| {
        !merge::read_report(&paths[index - 1]).is_ok_and(|report| !report.interrupted)
    };
    let lost: Vec<_> = (1..=count)
        .filter(is_lost)
        .map(|index| describe_loss(index, count, &folder))
        .collect();
    ensure!(
        lost.is_empty(),
        "Slurm job {} did not finish:\n{}",
        array.id,
        lost.join("\n")
    );
    let report = merge::merge(&paths)?;
    let _ = cache.remove(&folder);
    Ok(report)
}

fn describe_loss(index: usize, count: usize, folder: &Path) -> String {
    let log = folder.join(format!("{index}.log"));
    match files::read(&log, files::MAX_DATA_BYTES) {
        Ok(text) => format!(
            "shard {index}/{count} was lost; its log is {}{}",
            log.display(),
            excerpt::message_end(&text, 3)
                .lines
                .iter()
                .map(|line| format!("\n  {line}"))
                .collect::<String>()
        ),
        Err(_) => format!(
            "shard {index}/{count} was lost, and left no log at {}; if it started, set JUDGE_CACHE_DIR to a folder that the nodes share",
            log.display()
        ),
    }
}

/// Starts this command line again, in this folder.
fn script(folder: &Path) -> Result<Vec<u8>> {
    let quote = |word: &OsStr| {
        Ok::<_, anyhow::Error>(shlex::bytes::try_quote(word.as_encoded_bytes())?.into_owned())
    };
    let words = [std::env::current_exe()?.into_os_string()]
        .into_iter()
        .chain(std::env::args_os().skip(1));
    let command = words
        .map(|word| quote(&word))
        .collect::<Result<Vec<_>>>()?
        .join(&b' ');
    let (here, folder) = (
        quote(std::env::current_dir()?.as_os_str())?,
        quote(folder.as_os_str())?,
    );
    let parts: [&[u8]; 9] = [
        b"#!/bin/sh\ncd ",
        &here,
        b" || exit\nexport ",
        FOLDER_VARIABLE.as_bytes(),
        b"=",
        &folder,
        b"\nexec ",
        &command,
        b"\n",
    ];
    Ok(parts.concat())
}

impl Array {
    fn submit(count: usize, options: &[String], folder: &Path) -> Result<Self> {
        std::fs::write(folder.join("job.sh"), script(folder)?)?;
        // The later of two options wins, so the user's may rename the job but not unmake the array.
        let mut sbatch = Command::new("sbatch");
        sbatch
            .arg("--job-name=judge")
            .args(options)
            .args([
                "--parsable",
                &format!("--array=1-{count}"),
                "--output=%a.log",
                "--error=%a.log",
                "--chdir",
            ])
            .arg(folder);
        let said = output(sbatch.arg(folder.join("job.sh")))?;
        let printed = String::from_utf8_lossy(&said.stdout);
        let mut fields = printed
            .lines()
            .last()
            .unwrap_or_default()
            .split(';')
            .map(String::from);
        match fields
            .next()
            .filter(|id| said.status.success() && id.parse::<u64>().is_ok())
        {
            Some(id) => Ok(Self {
                id,
                cluster: fields.next(),
            }),
            None => bail!(
                "sbatch did not take the job; check the --sbatch options:\n{}",
                String::from_utf8_lossy(&said.stderr).trim()
            ),
        }
    }

    /// False if cancelled first.
    fn wait(
        &self,
        count: usize,
        folder: &Path,
        progress: &dyn Progress,
        cancelled: impl Fn() -> bool,
    ) -> bool {
        let (mut arrived, mut asked, mut gone_since) = (0, Instant::now(), None::<Instant>);
        while !cancelled() {
            // Listing the folder, unlike asking for one file, makes NFS look again.
            let reports = files::children(folder)
                .unwrap_or_default()
                .into_iter()
                .filter(|path| path.extension().is_some_and(|own| own == "json"))
                .count();
            (arrived..reports).for_each(|_| progress.step());
            arrived = arrived.max(reports);
            if arrived >= count || gone_since.is_some_and(|since| since.elapsed() > LATE_FILES) {
                return true;
            }
            if gone_since.is_none() && asked.elapsed() > ASK_EVERY {
                asked = Instant::now();
                gone_since = self.is_gone().then(Instant::now);
            }
            std::thread::sleep(GLANCE);
        }
        false
    }

    /// A controller that does not answer is no sign that the job has ended.
    fn is_gone(&self) -> bool {
        self.tool(
            "squeue",
            &["--noheader", "--format=job %i", "--jobs", &self.id],
        )
        .map_or(true, |said| {
            let says = |text: &[u8], words: &str| String::from_utf8_lossy(text).contains(words);
            (said.status.success() && !says(&said.stdout, "job "))
                || says(&said.stderr, "Invalid job id")
        })
    }

    fn tool(&self, name: &str, args: &[&str]) -> Result<Output> {
        output(
            Command::new(name)
                .args(
                    self.cluster
                        .iter()
                        .map(|cluster| format!("--clusters={cluster}")),
                )
                .args(args),
        )
    }
}

fn output(command: &mut Command) -> Result<Output> {
    // In a group of its own, or Ctrl-C could kill sbatch after the job exists but before its id is known.
    let said = command.process_group(0).stdin(Stdio::null()).output();
    said.with_context(|| {
        format!(
            "cannot run {}; --slurm needs Slurm's commands on PATH",
            command.get_program().display()
        )
    })
}
