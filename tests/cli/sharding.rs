//! Splitting a run into parts called *shards*, merging their reports, and running them on Slurm.

use crate::support::*;
use serde_json::Value;

/// Five students and two problems. Every student solves `p` and fails `q`.
fn class_of_five() -> Workspace {
    let workspace = course();
    workspace
        .link("problems/q", "problems/p")
        .write("problems/p/tests/notes.txt", "")
        .write("problems/p/submissions/accepted/bad.c", c_main(""));
    for student in 1..=5 {
        workspace
            .write(format!("class/{student}/p.c"), sum_program())
            .write(format!("class/{student}/q.c"), c_main(r#"puts("3");"#));
    }
    workspace
}

#[test]
fn merged_shards_are_the_whole_run() {
    struct Sharded {
        args: &'static str,
        exit_code: i32,
        results_per_shard: [usize; 3],
    }
    let commands = [
        Sharded {
            args: "run",
            exit_code: 0,
            results_per_shard: [1, 1, 0],
        },
        Sharded {
            args: "check",
            exit_code: 1,
            results_per_shard: [2, 1, 1],
        },
        Sharded {
            args: "grade class",
            exit_code: 0,
            results_per_shard: [4, 3, 3],
        },
        Sharded {
            args: "run p -s class/1/q.c -s class/1/p.c",
            exit_code: 1,
            results_per_shard: [1, 1, 0],
        },
    ];
    let workspace = class_of_five();
    for command in commands {
        let args = command.args;
        let results_per_shard = [1, 2, 3].map(|index| {
            let report =
                workspace.report(&format!("{args} --shard {index}/3 --report {index}.json"));
            report["results"].as_array().unwrap().len()
        });
        assert_eq!(results_per_shard, command.results_per_shard, "{args}");
        assert_eq!(
            without_measurements(workspace.report("merge 3.json 1.json 2.json")),
            without_measurements(workspace.report(args))
        );
        workspace
            .judge("merge 1.json 2.json 3.json")
            .exits(command.exit_code);
    }
    workspace.judge("run --shard 3/3").exits(0);
    workspace.judge("run --shard 0/3").exits(2);
}

#[test]
fn merge_refuses_shards_that_do_not_make_one_run() {
    let workspace = class_of_five();
    workspace.judge("run --shard 1/2 --report 1.json").exits(0);
    workspace
        .judge("merge 1.json")
        .exits(2)
        .stderr_has("missing: shard 2/2");
    workspace
        .judge("merge 1.json 1.json")
        .exits(2)
        .stderr_has("both shard 1/2");
    for (other, code) in [
        ("run --shard 2/3", 0),
        ("check --shard 2/2", 1),
        ("run --shard 2/2 --time-limit 9", 0),
        ("run --shard 2/2 --min-score 5", 0),
        ("run p --shard 2/2", 0),
    ] {
        workspace
            .judge(&format!("{other} --report 2.json"))
            .exits(code);
        workspace
            .judge("merge 1.json 2.json")
            .exits(2)
            .stderr_has("different plans");
        // Otherwise a later command that wrote no report would pass on this one.
        workspace.remove("2.json");
    }
    // Another checkout of the same files is the same plan, until one of them differs.
    workspace.shell("cp -rL . ../other").exits(0);
    workspace
        .shell("cd ../other && judge run --shard 2/2 --report ../workspace/2.json")
        .exits(0);
    workspace.judge("merge 1.json 2.json").exits(0);
    workspace
        .write_case("sample/1", "2 1", "3")
        .judge("run --shard 2/2 --report 2.json")
        .exits(0);
    workspace
        .judge("merge 1.json 2.json")
        .exits(2)
        .stderr_has("different plans");
    workspace
        .write("2.json", "{")
        .judge("merge 1.json 2.json")
        .exits(2)
        .stderr_has("2.json is not a JSON report");
}

#[test]
fn a_saved_report_renders_as_the_run_did() {
    let workspace = class_of_five();
    let live = workspace
        .judge("grade class --report all.json --report live.html --feedback live")
        .exits(0);
    assert_eq!(
        workspace
            .judge("merge all.json --report saved.html --feedback saved")
            .exits(0)
            .stdout,
        live.stdout
    );
    assert_eq!(
        [workspace.read("saved.html"), workspace.read("saved/1.html")],
        [workspace.read("live.html"), workspace.read("live/1.html")]
    );
}

/// Runs a Bash script beside a private one-node Slurm cluster.
fn with_slurm(workspace: &Workspace, script: &str) -> FinishedCommand {
    workspace.write("../scenario", script).shell(&format!(
        "'{REPOSITORY}/scripts/with-slurm.sh' bash ../scenario"
    ))
}

#[test]
#[ignore = "needs Slurm and root"]
fn a_slurm_array_gives_what_one_run_would() {
    let workspace = class_of_five().with_private_cache();
    let scenario = r#"
        judge grade class --slurm 3 --sbatch '--job-name "my job" -c 1' \
            --report all.json --feedback f || exit
        squeue -h -t all -o %j
        judge run --slurm 2 --sbatch=--partition=nowhere
        echo refused $?
        judge run p -s class/1/q.c --slurm 2
    "#;
    with_slurm(&workspace, scenario)
        .exits(1)
        .stdout_has("my job")
        .stderr_has("nowhere")
        .stdout_has("refused 2")
        .stdout_has("- 13231");
    assert_eq!(
        without_measurements(serde_json::from_str::<Value>(&workspace.read("all.json")).unwrap()),
        without_measurements(workspace.report("grade class"))
    );
    assert!(workspace.path("f/5.html").exists());
}

#[test]
#[ignore = "needs Slurm and root"]
fn a_lost_shard_is_named_and_ctrl_c_cancels_the_array() {
    let workspace = class_of_five().with_private_cache();
    workspace
        .write_settings("time_limit = 100")
        .write("hang.c", c_main("pause();"));
    let scenario = r#"set -m
        wait_for_shard() {
            until test -n "$(squeue -h -t R -o %i | grep "_$1")"; do sleep 0.1; done
            # Slurm calls a job running before it has made the log.
            until ls "$JUDGE_CACHE_DIR"/*/"$1".log >/dev/null 2>&1; do sleep 0.1; done
            sleep 1
        }
        judge run p -s class/1/p.c -s hang.c --slurm 2 & wait_for_shard 2
        scancel "$(squeue -h -t R -o %i | grep _2)"; wait $!; echo lost $?
        judge run p -s hang.c -s hang.c -s hang.c --slurm 3 & wait_for_shard 1
        kill -INT $!; wait $!; echo interrupted $?
        echo "left [$(squeue -h -t PD,R -o %i)]""#;
    with_slurm(&workspace, scenario)
        .exits(0)
        .stderr_has("shard 2/2 was lost; its log is")
        .stderr_has("2.log")
        .output_lacks("shard 1/2")
        .stdout_has("lost 2")
        .stdout_has("interrupted 130")
        .stdout_has("left []");
}

/// Written by version 0.1.0, and never to be regenerated.
#[test]
fn a_version_1_report_still_opens_whole() {
    let saved = include_str!("../fixtures/report-v1.json");
    let workspace = Workspace::new();
    workspace
        .write("saved.json", saved)
        .judge("merge saved.json")
        .exits(0)
        .stdout_has("2 students");
    assert_eq!(
        workspace.report("merge saved.json"),
        serde_json::from_str::<Value>(saved).unwrap()
    );
    workspace.write(
        "saved.json",
        saved.replacen("\"version\": 1", "\"version\": 2", 1),
    );
    workspace
        .judge("merge saved.json")
        .exits(2)
        .stderr_has("upgrade judge");
}
