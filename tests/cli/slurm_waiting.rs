//! `--slurm` waits for as long as a report may come, and no longer. Shell scripts stand in for
//! Slurm's commands, and come first on `PATH`.

use crate::support::*;

/// `sbatch` accepts job 77, and leaves a copy of its script in `../job.sh`.
fn with_mock_slurm(squeue: &str) -> Workspace {
    let workspace = course().with_private_cache();
    let sbatch = r#"for script; do :; done; cp "$script" ../job.sh; echo 77"#;
    let scancel = r#"test -z "$SCANCEL_PARTITION" && echo "$@" > cancelled"#;
    workspace
        .write_script("../mocks/sbatch", sbatch)
        .write_script("../mocks/squeue", squeue)
        .write_script("../mocks/scancel", scancel);
    let mocks = workspace.outside_path("mocks");
    let path = format!("{}:{}", mocks.display(), std::env::var("PATH").unwrap());
    workspace.with_env("PATH", path)
}

#[test]
fn a_task_that_is_preempted_and_requeued_is_waited_for() {
    // The task is first stopped as Slurm would stop it, and runs again after the job has been in
    // the queue for longer than a job that has ended is waited for. It inherits no variables.
    let squeue = r#"
        test -n "$SQUEUE_PARTITION" && exit
        echo >> ../polls
        task() { exec env -i SLURM_ARRAY_TASK_ID=1 "$@" /bin/sh ../job.sh; }
        case $(wc -l < ../polls) in
        1)  : > ../log
            task JUDGE_LOG=debug >> ../log 2>&1 &
            until grep -q running ../log || ! kill -0 $!; do sleep 0.02; done
            kill $!; wait $!
            echo job PREEMPTED;;
        2)  echo job REQUEUED;;
        *)  cp ../right.c problems/p/solution.c
            cp r.json ../r-before-the-end.json
            (task) >> ../log 2>&1
            echo job COMPLETED;;
        esac"#;
    let workspace = with_mock_slurm(squeue).with_env("SQUEUE_PARTITION", "other");
    workspace
        .write("../right.c", sum_program())
        .write("problems/p/solution.c", c_main("pause();"))
        .judge("run --slurm 1 --sbatch=--export=NONE --time-limit 100 --report r.json")
        .exits(0);
    assert!(!workspace.path("cancelled").exists());
    let report_meanwhile = workspace.read("../r-before-the-end.json");
    assert!(report_meanwhile.contains("still running"));
    assert!(workspace.read("r.json").contains("\"passed\": true"));
}

#[test]
fn the_job_is_cancelled_if_squeue_always_fails() {
    let workspace = with_mock_slurm("echo no such option >&2; exit 1");
    let workspace = workspace.with_env("SCANCEL_PARTITION", "other");
    workspace
        .judge("run --slurm 2")
        .exits(2)
        .stderr_has("cannot watch Slurm job 77, so it was cancelled")
        .stderr_has("squeue keeps failing: no such option");
    assert_eq!(workspace.read("cancelled"), "77\n");
}

#[test]
#[ignore = "needs Slurm and root"]
fn a_real_task_is_waited_for_after_a_requeue_and_without_variables() {
    let workspace = course().with_private_cache();
    let scenario = r#"
        SQUEUE_PARTITION=other judge run --time-limit 100 --slurm 1 --sbatch=--export=NONE &
        # Slurm calls a job running before its script has started, so wait for the task's build.
        until ls "$JUDGE_CACHE_DIR"/*/judge-program >/dev/null 2>&1; do sleep 0.1; done
        job=$(squeue -h -t R -o %i)
        scontrol requeue "$job"
        until test "$(squeue -h -o %T)" = PENDING; do sleep 0.1; done
        # A node refuses a job that starts again in the second in which it was stopped.
        sleep 2
        cp ../right.c problems/p/solution.c
        scontrol update JobId="$job" StartTime=now
        wait $!
    "#;
    workspace
        .write("../right.c", sum_program())
        .write("problems/p/solution.c", c_main("pause();"))
        .write("../scenario", scenario)
        .shell(&format!(
            "'{REPOSITORY}/scripts/with-slurm.sh' bash ../scenario"
        ))
        .exits(0)
        .stdout_has("1 of 1");
}
