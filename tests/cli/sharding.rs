use crate::grading::course;
use crate::support::*;
use serde_json::Value;

fn class() -> Space {
    let space = course();
    space
        .link("problems/q", "problems/p")
        .write("problems/p/tests/notes.txt", "")
        .write("problems/p/submissions/accepted/bad.c", c(""));
    for student in 1..=5 {
        space
            .write(format!("class/{student}/p.c"), sum())
            .write(format!("class/{student}/q.c"), c(r#"puts("3");"#));
    }
    space
}

#[test]
fn merged_shards_are_the_whole_run() {
    let space = class();
    for (args, code, sizes) in [
        ("run", 0, [1, 1, 0]),
        ("check", 1, [2, 1, 1]),
        ("grade class", 0, [4, 3, 3]),
        ("run p -s class/1/q.c -s class/1/p.c", 1, [1, 1, 0]),
    ] {
        let size = |index| {
            space.report(&format!("{args} --shard {index}/3 --report {index}.json"))["results"]
                .as_array()
                .unwrap()
                .len()
        };
        assert_eq!([1, 2, 3].map(size), sizes);
        assert_eq!(
            untimed(space.report("merge 3.json 1.json 2.json")),
            untimed(space.report(args))
        );
        space.judge("merge 1.json 2.json 3.json").exits(code);
    }
    space.judge("run --shard 3/3").exits(0);
    space.judge("run --shard 0/3").exits(2);
}

#[test]
fn merge_refuses_shards_that_do_not_make_one_run() {
    let space = class();
    space.judge("run --shard 1/2 --report 1.json").exits(0);
    space
        .judge("merge 1.json")
        .exits(2)
        .stderr_has("missing: shard 2/2");
    space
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
        space.judge(&format!("{other} --report 2.json")).exits(code);
        space
            .judge("merge 1.json 2.json")
            .exits(2)
            .stderr_has("different plans");
        // Otherwise a later command that wrote no report would pass on this one.
        space.remove("2.json");
    }
    // Another checkout of the same files is the same plan, until one of them differs.
    space.shell("cp -rL . ../other && cd ../other && judge run --shard 2/2 --report ../space/2.json && cd ../space && judge merge 1.json 2.json").exits(0);
    space
        .case("sample/1", "2 1", "3")
        .judge("run --shard 2/2 --report 2.json")
        .exits(0);
    space
        .judge("merge 1.json 2.json")
        .exits(2)
        .stderr_has("different plans");
    space
        .write("2.json", "{")
        .judge("merge 1.json 2.json")
        .exits(2)
        .stderr_has("2.json is not a JSON report");
}

#[test]
fn a_saved_report_renders_as_the_run_did() {
    let space = class();
    let live = space
        .judge("grade class --report all.json --report live.html --feedback live")
        .exits(0);
    assert_eq!(
        space
            .judge("merge all.json --report saved.html --feedback saved")
            .exits(0)
            .stdout,
        live.stdout
    );
    assert_eq!(
        [space.read("saved.html"), space.read("saved/1.html")],
        [space.read("live.html"), space.read("live/1.html")]
    );
}

fn with_slurm(space: &Space, script: &str) -> FinishedCommand {
    space.write("../scenario", script).shell(&format!(
        "'{REPOSITORY}/scripts/with-slurm.sh' bash ../scenario"
    ))
}

#[test]
#[ignore = "needs Slurm and root"]
fn a_slurm_array_gives_what_one_run_would() {
    let space = class().own_cache();
    let scenario =
        "judge grade class --slurm 3 --sbatch '--job-name \"my job\" -c 1' --report all.json --feedback f || exit
        squeue -h -t all -o %j
        judge run --slurm 2 --sbatch=--partition=nowhere
        echo refused $?
        judge run p -s class/1/q.c --slurm 2";
    with_slurm(&space, scenario)
        .exits(1)
        .stdout_has("my job")
        .stderr_has("nowhere")
        .stdout_has("refused 2")
        .stdout_has("- 13231");
    assert_eq!(
        untimed(serde_json::from_str::<Value>(&space.read("all.json")).unwrap()),
        untimed(space.report("grade class"))
    );
    assert!(space.path("f/5.html").exists());
}

#[test]
#[ignore = "needs Slurm and root"]
fn a_lost_shard_is_named_and_ctrl_c_cancels_the_array() {
    let space = class().own_cache();
    space
        .settings("time_limit = 100")
        .write("hang.c", c("pause();"));
    let scenario = r#"set -m
        running() { until test -n "$(squeue -h -t R -o %i | grep "_$1")"; do sleep 0.1; done; sleep 1; }
        judge run p -s class/1/p.c -s hang.c --slurm 2 & running 2
        scancel "$(squeue -h -t R -o %i | grep _2)"; wait $!; echo lost $?
        judge run p -s hang.c -s hang.c -s hang.c --slurm 3 & running 1
        kill -INT $!; wait $!; echo interrupted $?
        echo "left [$(squeue -h -t PD,R -o %i)]""#;
    with_slurm(&space, scenario)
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
    let space = Space::new();
    space
        .write("saved.json", saved)
        .judge("merge saved.json")
        .exits(0)
        .stdout_has("2 students");
    assert_eq!(
        space.report("merge saved.json"),
        serde_json::from_str::<Value>(saved).unwrap()
    );
    space.write(
        "saved.json",
        saved.replacen("\"version\": 1", "\"version\": 2", 1),
    );
    space
        .judge("merge saved.json")
        .exits(2)
        .stderr_has("upgrade judge");
}
