//! Submits, watches and cancels a job array, with Slurm's `sbatch`, `squeue` and `scancel`.

use super::task;
use crate::text::parse_number;
use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitStatus, Output, Stdio};

/// The states of a task that has stopped for good. Any other state, even an unknown one, may still
/// lead to a report.
const FINAL_STATES: [&str; 9] = [
    "BOOT_FAIL",
    "CANCELLED",
    "COMPLETED",
    "DEADLINE",
    "FAILED",
    "NODE_FAIL",
    "OUT_OF_MEMORY",
    "PREEMPTED",
    "TIMEOUT",
];

/// Variables such as `SQUEUE_PARTITION` make these commands pass over jobs, even one that is named.
const FILTER_VARIABLE_PREFIXES: [&str; 2] = ["SQUEUE_", "SCANCEL_"];

pub enum QueueAnswer {
    /// Some task is running, or may run later.
    Active,
    Ended,
    /// With what `squeue` printed. This says nothing about the job.
    Failed(String),
}

pub struct Job {
    pub id: String,
    /// The tasks are numbered from 1 up to this.
    pub task_count: usize,
    /// Set if the user's `--clusters` option sent the job to another cluster.
    cluster: Option<String>,
}

impl Job {
    pub fn submit(
        task_count: usize,
        user_options: &[String],
        folder: &Path,
        cache_dir: &Path,
    ) -> Result<Self> {
        let script = folder.join("job.sh");
        std::fs::write(&script, task::script(folder, cache_dir)?)?;

        // Of two equal options, sbatch takes the later. So the user can rename the job, but cannot
        // change the options that collecting the reports depends on.
        let mut sbatch = Command::new("sbatch");
        sbatch
            .arg("--job-name=judge")
            .args(user_options)
            .arg("--parsable")
            .arg(format!("--array=1-{task_count}"))
            .arg(format!("--output={}", task::LOG_NAME_PATTERN))
            .arg(format!("--error={}", task::LOG_NAME_PATTERN))
            .arg("--chdir")
            .arg(folder)
            .arg(script);
        let output = run_command(&mut sbatch)?;

        // With `--parsable`, the last line is `ID` or `ID;CLUSTER`.
        let stdout = String::from_utf8_lossy(&output.stdout);
        let mut fields = stdout.lines().last().unwrap_or_default().split(';');
        let id = fields.next().unwrap_or_default();
        ensure!(
            output.status.success() && parse_number::<u64>(id).is_some(),
            "sbatch did not take the job; check the --sbatch options:\n{}",
            String::from_utf8_lossy(&output.stderr).trim()
        );
        Ok(Self {
            id: id.to_owned(),
            task_count,
            cluster: fields.next().map(String::from),
        })
    }

    /// An error means that `squeue` could not be started.
    pub fn ask_queue(&self) -> Result<QueueAnswer> {
        let mut squeue = self.command("squeue");
        // By default, squeue leaves out hidden partitions and some states.
        squeue.args(["--all", "--states=all", "--noheader", "--format=job %T"]);
        let output = run_command(squeue.args(["--jobs", &self.id]))?;

        // Slurm forgets a job some time after its end.
        if output.stderr.contains_str("Invalid job id") {
            return Ok(QueueAnswer::Ended);
        }
        if !output.status.success() {
            let message = String::from_utf8_lossy(output.stderr.trim());
            return Ok(QueueAnswer::Failed(message.into()));
        }
        for line in String::from_utf8_lossy(&output.stdout).lines() {
            if let Some(state) = line.strip_prefix("job ")
                && !FINAL_STATES.contains(&state.trim())
            {
                return Ok(QueueAnswer::Active);
            }
        }
        Ok(QueueAnswer::Ended)
    }

    /// Returns the exit status of `scancel`.
    pub fn cancel(&self) -> Result<ExitStatus> {
        let output = run_command(self.command("scancel").arg(&self.id))?;
        Ok(output.status)
    }

    /// One of Slurm's commands, directed at the cluster that has the job.
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for (name, _) in std::env::vars_os() {
            let has_prefix = |prefix: &str| name.as_encoded_bytes().starts_with_str(prefix);
            if FILTER_VARIABLE_PREFIXES.into_iter().any(has_prefix) {
                command.env_remove(name);
            }
        }
        if let Some(cluster) = &self.cluster {
            command.arg(format!("--clusters={cluster}"));
        }
        command
    }
}

fn run_command(command: &mut Command) -> Result<Output> {
    // The command gets its own process group, which Ctrl-C does not reach. Otherwise sbatch could
    // be killed after it has made the job, but before it has printed the id to cancel it by.
    let output = command.process_group(0).stdin(Stdio::null()).output();
    output.with_context(|| {
        format!(
            "cannot run {}; --slurm needs Slurm's commands on PATH",
            command.get_program().display()
        )
    })
}
