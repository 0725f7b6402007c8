//! What the submitting process and its tasks agree on: how a task is started, how it knows that it
//! is a task, and where its report and its log go.

use crate::text::parse_number;
use crate::workflow::cluster::shard::ShardId;
use anyhow::Result;
use bstr::ByteVec;
use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// The path of the job folder. A task has the same arguments as the process that submitted it, and
/// this variable is what keeps it from submitting another job.
const FOLDER_VARIABLE: &str = "JUDGE_SLURM_FOLDER";
/// Slurm replaces `%a` with the task's index, which gives the name in [`log_path`].
pub const LOG_NAME_PATTERN: &str = "%a.log";

/// If this process is a task, its shard and the path for its report.
pub fn current_task(count: usize) -> Option<(ShardId, PathBuf)> {
    let folder = PathBuf::from(env::var_os(FOLDER_VARIABLE)?);
    let index = parse_number(env::var_os("SLURM_ARRAY_TASK_ID")?.as_encoded_bytes())?;
    Some((ShardId { index, count }, report_path(&folder, index)))
}

pub fn report_path(folder: &Path, index: usize) -> PathBuf {
    folder.join(format!("{index}.json"))
}

pub fn is_report(path: &Path) -> bool {
    path.extension() == Some(OsStr::new("json"))
}

pub fn log_path(folder: &Path, index: usize) -> PathBuf {
    folder.join(format!("{index}.log"))
}

/// The shell script of every task. It runs this process's command line again, in the same current
/// folder. The script is made of bytes because paths and arguments need not be UTF-8.
pub fn script(job_folder: &Path, cache_dir: &Path) -> Result<Vec<u8>> {
    let mut script = b"#!/bin/sh\ncd ".to_vec();
    push_quoted(&mut script, env::current_dir()?)?;
    script.push_str(" || exit\n");

    script.push_str(format!("export {FOLDER_VARIABLE}="));
    push_quoted(&mut script, job_folder)?;

    // Under sbatch's `--export=NONE`, a task inherits no variables. It must still use the same
    // cache, and it needs these two to find toolchains unless the node sets them.
    script.push_str("\nexport JUDGE_CACHE_DIR=");
    push_quoted(&mut script, cache_dir)?;
    for name in ["PATH", "HOME"] {
        if let Some(value) = env::var_os(name) {
            script.push_str(format!(
                "\n/usr/bin/printenv {name} >/dev/null || export {name}="
            ));
            push_quoted(&mut script, value)?;
        }
    }

    script.push_str("\nexec ");
    push_quoted(&mut script, env::current_exe()?)?;
    for argument in env::args_os().skip(1) {
        script.push_str(" ");
        push_quoted(&mut script, argument)?;
    }
    script.push_str("\n");
    Ok(script)
}

fn push_quoted(script: &mut Vec<u8>, word: impl AsRef<OsStr>) -> Result<()> {
    script.push_str(shlex::bytes::try_quote(word.as_ref().as_encoded_bytes())?);
    Ok(())
}
