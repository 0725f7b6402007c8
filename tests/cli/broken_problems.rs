//! One broken problem does not hide the others.

use crate::support::*;

const CAUSE: &str = "problems/b/tests/1.in has no expected file";

/// The problems `a`, `b` and `c`, of which `b` lacks its expected file, and two students.
fn workspace() -> Workspace {
    let workspace = Workspace::new();
    for name in ["a", "b", "c"] {
        workspace
            .write(format!("problems/{name}/solution.c"), echo_program())
            .write(format!("problems/{name}/tests/1.in"), "1")
            .write(format!("problems/{name}/tests/1.out"), "1")
            .write(format!("class/ann/{name}.c"), echo_program())
            .write(format!("class/bob/{name}.c"), echo_program());
    }
    workspace.remove("problems/b/tests/1.out");
    workspace
}

#[track_caller]
fn assert_only_b_is_broken(workspace: &Workspace, command: &str) {
    let report = workspace.report(command);
    assert_eq!(join_field(&report["results"], "problem"), "a c b");
    assert_eq!(join_field(&report["results"], "verdict"), "AC AC JE");
}

#[test]
fn the_sound_problems_are_judged_and_the_broken_one_is_je_in_every_format() {
    let workspace = workspace();
    for command in ["run", "check"] {
        assert_only_b_is_broken(&workspace, command);
        let reports = "--report r.xml --report r.md --report r.csv --report r.html";
        workspace
            .judge(&format!("{command} -q {reports}"))
            .exits(2)
            .stdout_has("JE")
            .stdout_has(CAUSE);
        for name in ["r.xml", "r.md", "r.csv", "r.html"] {
            let text = workspace.read(name);
            assert!(
                text.contains("JE") && text.contains("has no expected file"),
                "{text}"
            );
        }
    }
    workspace.judge("run a c").exits(0);
    workspace
        .judge("run a b --solution class/ann/a.c")
        .exits(2)
        .stderr_has("needs one problem");
}

#[test]
fn every_way_of_being_broken_spares_the_others() {
    for (name, content) in [
        ("problem.toml", "time_limit = "),
        ("problem.yaml", "type: submit-answer"),
        ("hidden/1.in", ""),
        ("solution.py", ""),
        ("submissions/slow/a.c", ""),
    ] {
        let workspace = workspace();
        workspace
            .write("problems/b/tests/1.out", "1")
            .write(format!("problems/b/{name}"), content);
        assert_only_b_is_broken(&workspace, "check");
    }
}

#[test]
fn a_problem_that_cannot_be_read_spares_the_others() {
    let workspace = workspace().unprivileged();
    workspace
        .write("problems/b/tests/1.out", "1")
        .write("problems/b/old/notes.md", "");
    for folder in ["problems/b", "problems/b/tests", "problems/b/old"] {
        let output = workspace
            .chmod(folder, 0)
            .judge("list --format json")
            .exits(2);
        workspace.chmod(folder, 0o755);
        assert_eq!(join_field(&output.json()["problems"], "name"), "a c");
        output.stderr_has(&format!("cannot read {folder}"));
    }
}

#[test]
fn list_shows_both_kinds() {
    let workspace = workspace();
    workspace
        .judge("list")
        .exits(2)
        .stdout_has("1 case")
        .stdout_has("JE")
        .stderr_has(CAUSE);
    let listing = workspace.judge("list --format json").exits(2).json();
    assert_eq!(join_field(&listing["problems"], "name"), "a c");
    assert_eq!(join_field(&listing["broken"], "name"), "b");
}

#[test]
fn no_student_gets_a_total_that_lacks_the_broken_problem() {
    let workspace = workspace();
    workspace
        .judge("grade class --report marks.csv --feedback pages")
        .exits(2)
        .stdout_has("JE ?");
    let marks = workspace.read("marks.csv");
    assert!(marks.contains("student,a,c,b,total"), "{marks}");
    assert!(
        marks.contains("ann,100,100,,,") && marks.contains("bob,100,100,,,"),
        "{marks}"
    );
    let page = workspace.read("pages/ann.html");
    assert!(
        page.contains("JE") && !page.contains("tests/1.in"),
        "{page}"
    );

    workspace
        .remove("class/bob")
        .judge("grade class --gradescope results.json")
        .exits(2);
    assert!(!workspace.read("results.json").contains("\"score\""));
}

#[test]
fn a_file_for_the_broken_problem_is_not_taken_for_the_only_sound_one() {
    let workspace = workspace();
    workspace.write("flat/ann/b.c", echo_program());
    let report = workspace.report("grade flat -p a -p b");
    assert_eq!(join_field(&report["results"], "verdict"), "SKIP JE");
}

#[test]
fn shards_report_the_broken_problem_once() {
    let workspace = workspace();
    for command in ["run", "grade class"] {
        for shard in 1..=2 {
            workspace
                .judge(&format!(
                    "{command} --shard {shard}/2 --report {shard}.json"
                ))
                .exits(2);
        }
        assert_eq!(
            without_measurements(workspace.report("merge 1.json 2.json")),
            without_measurements(workspace.report(command))
        );
    }
}

#[test]
fn commands_that_write_stop_at_a_broken_problem() {
    let workspace = workspace();
    workspace.write("problems/b/tests/1.xyz", "2");
    let before = workspace.snapshot();
    for command in [
        "bless",
        "gen",
        "mutate --fix",
        "add b 2 --input class/ann/a.c",
    ] {
        workspace.judge(command).exits(2).stderr_has("1.xyz");
    }
    assert_eq!(workspace.snapshot(), before);
}

#[test]
fn a_link_to_a_missing_problem_does_not_hide_the_others() {
    let workspace = course();
    workspace.link("problems/gone", "nowhere");
    let report = workspace.report("run");
    assert_eq!(join_field(&report["results"], "problem"), "p gone");
    assert_eq!(join_field(&report["results"], "verdict"), "AC JE");
}
