//! What `--slurm` does when Slurm's commands fail. Shell scripts stand in for those commands.

use crate::support::{Workspace, course};

/// A workspace whose `PATH` has only the mock commands, so that a real Slurm is never reached.
/// `sbatch` accepts job 77 without running it, `squeue` lists no jobs, and `scancel` records its
/// arguments in the file `cancelled`.
fn with_mock_slurm() -> Workspace {
    let workspace = course().with_private_cache();
    workspace
        .write_script("../mocks/sbatch", "echo '77;other'")
        .write_script("../mocks/squeue", "exit 0")
        .write_script("../mocks/scancel", r#"echo "$@" > cancelled"#);
    let mocks = workspace.outside_path("mocks");
    workspace.with_env("PATH", mocks)
}

#[test]
fn the_job_is_cancelled_if_squeue_cannot_be_run() {
    let workspace = with_mock_slurm();
    workspace
        .chmod("../mocks/squeue", 0o644)
        .judge("run --slurm 2")
        .exits(2)
        .stderr_has("cannot watch Slurm job 77, so it was cancelled")
        .stderr_has("cannot run squeue")
        .output_lacks("was lost");
    assert_eq!(workspace.read("cancelled"), "--clusters=other 77\n");
}

#[test]
fn the_user_is_told_to_cancel_the_job_if_scancel_fails_too() {
    with_mock_slurm()
        .remove("../mocks/squeue")
        .write_script("../mocks/scancel", "exit 1")
        .judge("run --slurm 2")
        .exits(2)
        .stderr_has("Slurm job 77, and scancel failed (cancel the job by hand)")
        .stderr_has("cannot run squeue");
}

#[test]
fn shards_are_lost_if_the_job_ends_without_their_reports() {
    let workspace = with_mock_slurm();
    workspace
        .judge("run --slurm 2")
        .exits(2)
        .stderr_has("Slurm job 77 did not finish")
        .stderr_has("shard 1/2 was lost, and left no log")
        .stderr_has("shard 2/2 was lost, and left no log");
    assert_eq!(workspace.read("cancelled"), "--clusters=other 77\n");
}
