//! Every report that was asked for describes this run, however it ended, and replaces nothing but
//! an earlier report.

use crate::support::*;
use rustix::process::Signal;
use serde_json::Value;
use std::process::{Child, Stdio};

const ALL_REPORTS: &str = "--report r.json --report r.xml --report r.html --report r.md \
                           --report=r.csv --gradescope g";

#[track_caller]
fn assert_every_report_says(workspace: &Workspace, text: &str) {
    for name in ["r.json", "r.xml", "r.html", "r.md", "r.csv"] {
        let report = workspace.read(name);
        assert!(report.contains(text), "{name} lacks {text}: {report}");
        assert!(!report.contains("without a sandbox"), "{report}");
    }
    let json: Value = serde_json::from_str(&workspace.read("r.json")).unwrap();
    assert_eq!(json["passed"], false);
    assert!(workspace.read("r.xml").contains("<error "));
    assert!(!workspace.read("g").contains("\"score\""));
}

fn pass(workspace: &Workspace) {
    workspace.judge(&format!("run {ALL_REPORTS}")).exits(0);
    assert!(workspace.read("g").contains("\"score\""));
}

#[test]
fn an_error_replaces_the_reports_of_an_earlier_run() {
    let workspace = course();
    workspace.write("class/ann.c", sum_program());
    for (command, cause) in [
        ("run", "misspelt"),
        ("check", "misspelt"),
        ("grade class", "misspelt"),
        ("stress p -s class/ann.c", "misspelt"),
        ("mutate", "misspelt"),
        ("merge absent.json", "absent.json"),
        ("run --time-limit soon", "soon"),
        ("check --unheard-of", "unheard-of"),
    ] {
        pass(workspace.write("judge.toml", ""));
        let output = workspace
            .write("judge.toml", "misspelt = 1")
            .judge(&format!("{command} {ALL_REPORTS} --format json"))
            .exits(2)
            .stderr_has(cause)
            .stdout_has(cause);
        assert_eq!(output.json()["passed"], false);
        assert_every_report_says(&workspace, cause);
    }
    workspace.judge("merge r.json").exits(2);
    workspace
        .judge("merge r.json r.json")
        .exits(2)
        .stderr_has("r.json is from a run that did not finish");
}

/// Starts a `stress` whose generator never ends, and waits until that is running.
fn start_endless_stress(workspace: &Workspace) -> Child {
    let args = format!("stress p -s problems/p/solution.c --generator hang.c {ALL_REPORTS}");
    let mut command = workspace.judge_command(&args);
    command.env("JUDGE_LOG", "debug").stdout(Stdio::null());
    command.stderr(std::fs::File::create(workspace.path("../log")).unwrap());
    let child = command.spawn().unwrap();
    wait_until("a program runs", || {
        workspace.read("../log").contains("running")
    });
    child
}

#[test]
fn a_signal_leaves_no_report_of_an_earlier_run() {
    let workspace = course();
    workspace.write("hang.c", c_main("pause();"));
    for (signal, text) in [(Signal::TERM, "interrupted"), (Signal::KILL, "was killed")] {
        pass(&workspace);
        let mut judge = start_endless_stress(&workspace);
        send_signal(&judge, signal);
        assert!(!judge.wait().unwrap().success());
        assert_every_report_says(&workspace, text);
    }
}

#[test]
fn merge_keeps_a_report_that_it_reads() {
    let workspace = course();
    workspace.judge("run --report x.json").exits(0);
    let before = workspace.link("link.json", "x.json").snapshot();
    for (args, exit_code) in [
        ("x.json --report x.json", 0),
        ("x.json absent.json --report link.json", 2),
        ("x.json --report ./x.json --unheard-of", 2),
        ("x.json --gradescope x.json", 2),
    ] {
        workspace.judge(&format!("merge {args}")).exits(exit_code);
        assert_eq!(workspace.snapshot(), before, "{args}");
    }
}

#[test]
fn a_report_replaces_no_file_of_a_problem_or_a_student() {
    let sum_if_any = r#"long a, b; if (scanf("%ld %ld", &a, &b) == 2) printf("%ld", a + b);"#;
    let workspace = course();
    workspace
        .write("problems/p/statement.md", "# Sum")
        .write("problems/p/solution.c", c_main(sum_if_any))
        .write_case("secret/empty", "", "")
        .write("mine.c", sum_program())
        .write("class/ann/p.c", sum_program())
        .write("class/ann/notes.md", "My notes")
        .write("pages/ann.html", "<p>The statement")
        .link("link.md", "problems/p/statement.md")
        .link("link.json", "problems/p/tests/secret/empty.out")
        .link("folder", "problems/p")
        .shell("mkfifo pipe.json")
        .exits(0);
    let before = workspace.snapshot();
    for args in [
        "run --report problems/p/statement.md",
        "run --report link.md",
        "run --report link.json",
        "run --report pipe.json",
        "check --report folder/statement.md",
        "run --gradescope problems/p/solution.c",
        "run --gradescope problems/p/tests/secret/empty.out",
        "run p --solution mine.c --gradescope mine.c",
        "grade class --gradescope class/ann/p.c",
        "grade class --report class/ann/notes.md",
        "grade class --feedback pages",
    ] {
        workspace.judge(args).exits(2).stderr_has("is not a report");
        assert_eq!(workspace.snapshot(), before, "{args}");
    }
    for args in [
        "run --unheard-of --report link.md",
        "grade class --feedback class/ann",
    ] {
        workspace.judge(args).exits(2);
        assert_eq!(workspace.snapshot(), before, "{args}");
    }
}

#[test]
fn a_report_replaces_an_earlier_one_or_a_file_that_was_reserved_for_it() {
    let workspace = course();
    workspace
        .write("class/ann.c", sum_program())
        .write("r.xml", "")
        .write("results.json", r#"{"score": 0}"#);
    for _ in 0..2 {
        workspace
            .judge(&format!("grade class {ALL_REPORTS} --feedback class/pages"))
            .exits(0)
            .stdout_has("1 student");
    }
    workspace.judge("run --gradescope results.json").exits(0);
    assert!(workspace.read("results.json").contains("100"));
}

#[test]
fn a_mistyped_option_leaves_marks_and_merged_results_alone() {
    let workspace = course();
    workspace.judge("run --report all.json").exits(0);
    let earlier = workspace.read("all.json");
    for command in ["grade students", "merge part.json"] {
        workspace
            .judge(&format!("{command} --report all.json --jobz 2"))
            .exits(2);
        assert_eq!(workspace.read("all.json"), earlier, "after {command}");
    }
}
