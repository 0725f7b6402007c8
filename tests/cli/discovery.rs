//! How problems and cases are found on disk and selected on the command line.

use crate::support::*;

#[test]
fn a_solution_and_two_files_are_a_problem() {
    let workspace = Workspace::named("sum");
    workspace
        .write("solution.c", sum_program())
        .write("1.in", "1 2")
        .write("1.out", "3")
        .write("a.out", "\x7fELF");
    let before = workspace.snapshot();
    let result = workspace.assert_verdict("AC");
    assert_eq!(result["problem"], "sum");
    assert_eq!(result["score"], 100.0);
    assert_eq!(
        workspace.snapshot(),
        before,
        "judging wrote into the workspace"
    );
}

#[test]
fn inputs_and_expected_files_are_paired_under_every_naming_scheme() {
    let workspace = Workspace::new();
    workspace.write("problems/p/solution.c", echo_program());
    let pairs = [
        ("tests/a.in", "tests/a.ans"),
        ("tests/B.IN", "tests/b.Out"),
        ("test/c.input", "test/c.expected"),
        ("d.in", "d.output"),
        ("tests/input.txt", "tests/output.txt"),
        ("tests/g/Input_7.TXT", "tests/g/expected_7.txt"),
        ("input/input08.txt", "output/output08.txt"),
        ("tests/h/input/9.in", "tests/h/output/9.out"),
        ("tests/output/x.in", "tests/output/x.out"),
        ("tests/q.in", "tests/q.out"),
        ("tests/Q.in", "tests/Q.out"),
    ];
    for (input, expected) in pairs {
        workspace
            .write(format!("problems/p/{input}"), input)
            .write(format!("problems/p/{expected}"), input);
    }
    assert_eq!(
        join_field(&workspace.assert_verdict("AC")["cases"], "name"),
        "08 B Q a c d input q g/7 h/9 output/x"
    );
}

#[test]
fn samples_come_first_then_natural_order() {
    let workspace = Workspace::new();
    workspace.write("problems/p/solution.c", echo_program());
    for name in ["big/10", "big/2", "sample/1", "a10/x", "a9/deep/x"] {
        workspace.write_case(name, "", "");
    }
    let result = workspace.first_result();
    assert_eq!(
        join_field(&result["cases"], "name"),
        "sample/1 a9/deep/x a10/x big/2 big/10"
    );
    assert_eq!(join_field(&result["groups"], "name"), "sample a9 a10 big");
}

#[test]
fn editor_files_are_ignored_and_other_unused_files_are_reported() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1");
    for name in [
        "1.in~",
        ".1.in.swp",
        ".DS_Store",
        "#1.in#",
        "._1.in",
        "1.in.bak",
        "__MACOSX/1.in",
    ] {
        workspace.write(format!("problems/p/tests/{name}"), "x");
    }
    workspace.link("problems/p/tests/.#1.in", "nowhere");
    workspace
        .judge("run")
        .exits(0)
        .stdout_has("1/1 cases")
        .output_lacks("note");
    workspace
        .write("problems/p/tests/notes.txt", "")
        .write("problems/p/scratch.in", "");
    workspace
        .judge("run")
        .exits(0)
        .stdout_has("1/1 cases")
        .stdout_has("tests/notes.txt")
        .stdout_has("p/scratch.in");
}

#[test]
fn every_fault_is_listed_at_once() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1");
    workspace
        .write("problems/p/tests/2.in", "")
        .write("problems/p/tests/3.out", "")
        .write("problems/p/tests/1.ans", "2");
    workspace
        .write("problems/empty/solution.c", echo_program())
        .write("problems/lone/1.in", "")
        .write("problems/lone/1.out", "");
    workspace
        .write("problems/twice/solution.c", "")
        .write("problems/twice/solution.rs", "");
    workspace
        .judge("run")
        .exits(2)
        .stderr_has("tests/2.in has no expected file; add 2.out, or run `judge bless`")
        .stderr_has("tests/3.out has no input file")
        .stderr_has("differ, and both are the expected file of problems/p/tests/1.in")
        .stderr_has("problems/empty has no cases")
        .stderr_has("problems/lone has no reference solution")
        .stderr_has("are both the solution");
}

#[test]
fn a_case_may_have_two_expected_files_that_agree() {
    Workspace::with_problem(&echo_program(), "1", "1\n")
        .write("problems/p/tests/1.ans", "1\r\n")
        .assert_verdict("AC");
}

#[test]
fn an_empty_selection_is_never_a_pass() {
    Workspace::new()
        .judge("run")
        .exits(2)
        .stderr_has("found no problems")
        .stderr_has("judge init");
    let workspace = Workspace::with_problem(&echo_program(), "1", "1");
    workspace
        .judge("run p nothing")
        .exits(2)
        .stderr_has("no problem matches \"nothing\"");
    workspace
        .judge("run --case 1 --case 2")
        .exits(2)
        .stderr_has("no case matches \"2\"");
    workspace
        .judge("run --solution gone.c")
        .exits(2)
        .stderr_has("cannot read gone.c");
    workspace
        .write("notes.txt", "")
        .judge("run --solution notes.txt")
        .exits(2)
        .stdout_has("no known language");
}

#[test]
fn problems_are_selected_by_name_glob_path_or_place() {
    let workspace = Workspace::new();
    for name in [
        "week1/a",
        "week1/b",
        "week10/a",
        "week2/a",
        "week2/a/hard",
        "test",
    ] {
        workspace.write(format!("problems/{name}/solution.c"), echo_program());
        workspace
            .write(format!("problems/{name}/tests/1.in"), "")
            .write(format!("problems/{name}/tests/1.out"), "");
    }
    let chosen = |args: &str| join_field(&workspace.report(args)["results"], "problem");
    assert_eq!(
        chosen("run"),
        "test week1/a week1/b week2/a week2/a/hard week10/a"
    );
    assert_eq!(chosen("run week1"), "week1/a week1/b");
    assert_eq!(chosen("run 'week1*/a' week1/a"), "week1/a week10/a");
    assert_eq!(chosen("run problems/week1/b/"), "week1/b");
    workspace
        .shell("cd problems/week1/b/tests && judge run")
        .exits(0)
        .stdout_has("week1/b")
        .stdout_has("1 of 1");
    workspace
        .shell("cd .. && judge run workspace/problems/week1")
        .exits(0)
        .stdout_has("week1/b")
        .stdout_has("2 of 2");
    workspace
        .judge("run --solution problems/test/solution.c")
        .exits(2)
        .stderr_has("needs one problem");
    workspace
        .judge("list -v")
        .exits(0)
        .stdout_has("week10/a")
        .stdout_has("1 case");
}

#[test]
fn a_problem_without_a_reference_can_judge_a_solution() {
    let workspace = Workspace::new();
    workspace
        .write("mine.c", echo_program())
        .write("test/sample-1.in", "1")
        .write("test/sample-1.out", "1");
    workspace.judge("run --solution mine.c").exits(0);
}

#[test]
fn links_are_followed() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1");
    workspace
        .write("../data/x.in", "2")
        .write("../data/x.out", "3");
    workspace
        .link("problems/p/tests/2.in", "../data/x.in")
        .link("problems/p/tests/2.out", "../data/x.out")
        .link("problems/q", "problems/p");
    let report = workspace.report("run");
    assert_eq!(join_field(&report["results"], "problem"), "p q");
    assert_eq!(
        join_field(&report["results"][1]["cases"], "verdict"),
        "AC WA"
    );
}

#[test]
fn loops_fifos_and_unreadable_files_are_errors_that_name_the_path() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1").unprivileged();
    workspace
        .link("problems/p/tests/loop", "problems/p/tests")
        .judge("run")
        .exits(2)
        .stderr_has("problems/p/tests/loop");
    workspace
        .remove("problems/p/tests/loop")
        .link("problems/loop", "problems")
        .judge("run")
        .exits(2)
        .stderr_has("problems/loop");
    workspace
        .remove("problems/loop")
        .link("problems/p/tests/2.in", "nowhere")
        .judge("run")
        .exits(2)
        .stderr_has("tests/2.in");
    workspace
        .remove("problems/p/tests/2.in")
        .chmod("problems/p/tests/1.out", 0);
    workspace
        .judge("run")
        .exits(2)
        .stderr_has("cannot read problems/p/tests/1.out");
    workspace
        .chmod("problems/p/tests/1.out", 0o644)
        .remove("problems/p/tests/1.in")
        .shell("mkfifo problems/p/tests/1.in")
        .exits(0);
    workspace
        .judge("run")
        .exits(2)
        .stderr_has("problems/p/tests/1.in is not a regular file");
}

#[test]
fn folders_past_the_depth_limit_are_refused() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1");
    workspace
        .write_case(&format!("{}x", "d/".repeat(40)), "", "")
        .judge("run")
        .exits(2)
        .stderr_has("more than 32 folders deep");
}

#[test]
fn cases_past_the_limit_are_refused() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1");
    for number in 0..1000 {
        workspace
            .write(format!("../many/{number}.in"), "")
            .write(format!("../many/{number}.out"), "");
    }
    for number in 0..100 {
        workspace.link(&format!("problems/p/tests/g{number}"), "../many");
    }
    workspace
        .judge("run")
        .exits(2)
        .stderr_has("limit of 100000 cases");
}

#[test]
fn a_file_is_never_taken_for_its_problem() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1");
    workspace
        .write("problems/p/mine.c", "junk")
        .judge("run problems/p/mine.c")
        .exits(1)
        .stdout_has("CE  p › problems/p/mine.c");
    workspace
        .judge("bless problems/p/mine.c")
        .exits(2)
        .stderr_has("is a file, not a problem");
    workspace
        .judge("run problems/p/tests/1.in")
        .exits(2)
        .stderr_has("--case");
    workspace
        .write("p", "an executable")
        .judge("run p problems/p/solution.c")
        .exits(0);
}

#[test]
fn an_unfinished_problem_is_reported_instead_of_skipped() {
    for file in ["solution.kt", "statement.md", "tests/1.txt"] {
        Workspace::with_problem(&echo_program(), "1", "1")
            .write(format!("problems/new/{file}"), "")
            .judge("run")
            .exits(2)
            .stdout_has("problems/new has no cases");
    }
    Workspace::with_problem(&echo_program(), "1", "1")
        .link("problems/solution", "problems/p")
        .judge("run")
        .exits(0)
        .stdout_has("2 of 2");
}

#[test]
fn a_lone_problem_is_found_from_its_subfolders() {
    let workspace = Workspace::new();
    workspace
        .write("solution.c", echo_program())
        .write("tests/a/1.in", "")
        .write("tests/a/1.out", "")
        .write("tests/b/1.in", "")
        .write("tests/b/1.out", "1");
    workspace
        .shell("cd tests/a && judge run --solution ../../solution.c")
        .exits(1)
        .stdout_has("1/2 cases");
}
