//! Submits, watches and cancels a job array, with Slurm's `sbatch`, `squeue` and `scancel`.

use super::task;
use crate::text::parse_number;
use anyhow::{Context, Result, ensure};
use bstr::ByteSlice;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitStatus, Output, Stdio};

pub struct Job {
    pub id: String,
    /// The tasks are numbered from 1 up to this.
    pub task_count: usize,
    /// Set if the user's `--clusters` option sent the job to another cluster.
    cluster: Option<String>,
}

impl Job {
    pub fn submit(task_count: usize, user_options: &[String], folder: &Path) -> Result<Self> {
        let script = folder.join("job.sh");
        std::fs::write(&script, task::script(folder)?)?;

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

    /// Whether Slurm says that no task is waiting or running. An error means that `squeue` could
    /// not be started.
    pub fn has_left_queue(&self) -> Result<bool> {
        let mut squeue = self.command("squeue");
        squeue.args(["--noheader", "--format=job %i", "--jobs", &self.id]);
        let output = run_command(&mut squeue)?;

        let lists_no_task = output.status.success() && !output.stdout.contains_str("job ");
        // Slurm forgets a job some time after its end. Any other failure, such as a controller that
        // does not answer, says nothing about the job.
        let is_forgotten = output.stderr.contains_str("Invalid job id");
        Ok(lists_no_task || is_forgotten)
    }

    /// Returns the exit status of `scancel`.
    pub fn cancel(&self) -> Result<ExitStatus> {
        let output = run_command(self.command("scancel").arg(&self.id))?;
        Ok(output.status)
    }

    /// One of Slurm's commands, directed at the cluster that has the job.
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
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
