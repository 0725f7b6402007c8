use crate::support::*;

#[test]
fn a_solution_and_two_files_are_a_problem() {
    let space = Space::named("sum");
    space
        .write("solution.c", sum())
        .write("1.in", "1 2")
        .write("1.out", "3")
        .write("a.out", "\x7fELF");
    let before = space.snapshot();
    let result = space.assert_verdict("AC");
    assert_eq!(
        (result["problem"].as_str(), result["score"].as_f64()),
        (Some("sum"), Some(100.0))
    );
    assert_eq!(space.snapshot(), before, "judging wrote into the workspace");
}

#[test]
fn every_naming_scheme_pairs() {
    let space = Space::new();
    space.write("problems/p/solution.c", echo());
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
        space
            .write(format!("problems/p/{input}"), input)
            .write(format!("problems/p/{expected}"), input);
    }
    assert_eq!(
        each(&space.assert_verdict("AC")["cases"], "name"),
        "08 B Q a c d input q g/7 h/9 output/x"
    );
}

#[test]
fn samples_come_first_then_natural_order() {
    let space = Space::new();
    space.write("problems/p/solution.c", echo());
    for name in ["big/10", "big/2", "sample/1", "a10/x", "a9/deep/x"] {
        space.case(name, "", "");
    }
    let result = space.result();
    assert_eq!(
        each(&result["cases"], "name"),
        "sample/1 a9/deep/x a10/x big/2 big/10"
    );
    assert_eq!(each(&result["groups"], "name"), "sample a9 a10 big");
}

#[test]
fn clutter_is_no_case_and_strays_are_named() {
    let space = Space::with(&echo(), "1", "1");
    for name in [
        "1.in~",
        ".1.in.swp",
        ".DS_Store",
        "#1.in#",
        "._1.in",
        "1.in.bak",
        "__MACOSX/1.in",
    ] {
        space.write(format!("problems/p/tests/{name}"), "x");
    }
    space.link("problems/p/tests/.#1.in", "nowhere");
    space
        .judge("run")
        .exits(0)
        .stdout_has("1/1 cases")
        .output_lacks("note");
    space
        .write("problems/p/tests/2.in.txt", "")
        .write("problems/p/scratch.in", "");
    space
        .judge("run")
        .exits(0)
        .stdout_has("1/1 cases")
        .stdout_has("tests/2.in.txt")
        .stdout_has("p/scratch.in");
}

#[test]
fn every_fault_is_listed_at_once() {
    let space = Space::with(&echo(), "1", "1");
    space
        .write("problems/p/tests/2.in", "")
        .write("problems/p/tests/3.out", "")
        .write("problems/p/tests/1.ans", "2");
    space
        .write("problems/empty/solution.c", echo())
        .write("problems/lone/1.in", "")
        .write("problems/lone/1.out", "");
    space
        .write("problems/twice/solution.c", "")
        .write("problems/twice/solution.rs", "");
    space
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
fn expected_files_that_agree_are_one() {
    Space::with(&echo(), "1", "1\n")
        .write("problems/p/tests/1.ans", "1\r\n")
        .assert_verdict("AC");
}

#[test]
fn an_empty_selection_is_never_a_pass() {
    Space::new()
        .judge("run")
        .exits(2)
        .stderr_has("found no problems")
        .stderr_has("judge init");
    let space = Space::with(&echo(), "1", "1");
    space
        .judge("run p nothing")
        .exits(2)
        .stderr_has("no problem matches \"nothing\"");
    space
        .judge("run --case 1 --case 2")
        .exits(2)
        .stderr_has("no case matches \"2\"");
    space
        .judge("run --solution gone.c")
        .exits(2)
        .stderr_has("cannot read gone.c");
    space
        .write("notes.txt", "")
        .judge("run --solution notes.txt")
        .exits(2)
        .stdout_has("no known language");
}

#[test]
fn problems_are_selected_by_name_glob_path_or_place() {
    let space = Space::new();
    for name in [
        "week1/a",
        "week1/b",
        "week10/a",
        "week2/a",
        "week2/a/hard",
        "test",
    ] {
        space.write(format!("problems/{name}/solution.c"), echo());
        space
            .write(format!("problems/{name}/tests/1.in"), "")
            .write(format!("problems/{name}/tests/1.out"), "");
    }
    let chosen = |args: &str| each(&space.report(args)["results"], "problem");
    assert_eq!(
        chosen("run"),
        "test week1/a week1/b week2/a week2/a/hard week10/a"
    );
    assert_eq!(chosen("run week1"), "week1/a week1/b");
    assert_eq!(chosen("run 'week1*/a' week1/a"), "week1/a week10/a");
    assert_eq!(chosen("run problems/week1/b/"), "week1/b");
    space
        .shell("cd problems/week1/b/tests && judge run")
        .exits(0)
        .stdout_has("week1/b")
        .stdout_has("1 of 1");
    space
        .shell("cd .. && judge run space/problems/week1")
        .exits(0)
        .stdout_has("week1/b")
        .stdout_has("2 of 2");
    space
        .judge("run --solution problems/test/solution.c")
        .exits(2)
        .stderr_has("needs one problem");
    space
        .judge("list -v")
        .exits(0)
        .stdout_has("week10/a")
        .stdout_has("1 case");
}

#[test]
fn a_problem_without_a_reference_can_judge_a_solution() {
    let space = Space::new();
    space
        .write("mine.c", echo())
        .write("test/sample-1.in", "1")
        .write("test/sample-1.out", "1");
    space.judge("run --solution mine.c").exits(0);
}

#[test]
fn links_are_followed() {
    let space = Space::with(&echo(), "1", "1");
    space.write("../data/x.in", "2").write("../data/x.out", "3");
    space
        .link("problems/p/tests/2.in", "../data/x.in")
        .link("problems/p/tests/2.out", "../data/x.out")
        .link("problems/q", "problems/p");
    let report = space.report("run");
    assert_eq!(each(&report["results"], "problem"), "p q");
    assert_eq!(each(&report["results"][1]["cases"], "verdict"), "AC WA");
}

#[test]
fn loops_fifos_and_unreadable_files_are_errors_that_name_the_path() {
    let space = Space::with(&echo(), "1", "1").unprivileged();
    space
        .link("problems/p/tests/loop", "problems/p/tests")
        .judge("run")
        .exits(2)
        .stderr_has("problems/p/tests/loop");
    space
        .remove("problems/p/tests/loop")
        .link("problems/loop", "problems")
        .judge("run")
        .exits(2)
        .stderr_has("problems/loop");
    space
        .remove("problems/loop")
        .link("problems/p/tests/2.in", "nowhere")
        .judge("run")
        .exits(2)
        .stderr_has("tests/2.in");
    space
        .remove("problems/p/tests/2.in")
        .chmod("problems/p/tests/1.out", 0);
    space
        .judge("run")
        .exits(2)
        .stderr_has("cannot read problems/p/tests/1.out");
    space
        .chmod("problems/p/tests/1.out", 0o644)
        .remove("problems/p/tests/1.in")
        .shell("mkfifo problems/p/tests/1.in")
        .exits(0);
    space
        .judge("run")
        .exits(2)
        .stderr_has("problems/p/tests/1.in is not a regular file");
}

#[test]
fn folders_past_the_depth_limit_are_refused() {
    let space = Space::with(&echo(), "1", "1");
    space
        .case(&format!("{}x", "d/".repeat(40)), "", "")
        .judge("run")
        .exits(2)
        .stderr_has("more than 32 folders deep");
}

#[test]
fn cases_past_the_limit_are_refused() {
    let space = Space::with(&echo(), "1", "1");
    for number in 0..1000 {
        space
            .write(format!("../many/{number}.in"), "")
            .write(format!("../many/{number}.out"), "");
    }
    for number in 0..100 {
        space.link(&format!("problems/p/tests/g{number}"), "../many");
    }
    space
        .judge("run")
        .exits(2)
        .stderr_has("limit of 100000 cases");
}

#[test]
fn a_file_is_never_taken_for_its_problem() {
    let space = Space::with(&echo(), "1", "1");
    space
        .write("problems/p/mine.c", "junk")
        .judge("run problems/p/mine.c")
        .exits(2)
        .stderr_has("--solution problems/p/mine.c");
    space
        .judge("run problems/p/tests/1.in")
        .exits(2)
        .stderr_has("--case");
    space
        .write("p", "an executable")
        .judge("run p problems/p/solution.c")
        .exits(0);
}

#[test]
fn the_beginnings_of_a_problem_are_not_passed_over() {
    for file in ["solution.kt", "statement.md", "tests/1.txt"] {
        Space::with(&echo(), "1", "1")
            .write(format!("problems/new/{file}"), "")
            .judge("run")
            .exits(2)
            .stderr_has("problems/new has no cases");
    }
    Space::with(&echo(), "1", "1")
        .link("problems/solution", "problems/p")
        .judge("run")
        .exits(0)
        .stdout_has("2 of 2");
}

#[test]
fn a_lone_problem_is_found_from_its_subfolders() {
    let space = Space::new();
    space
        .write("solution.c", echo())
        .write("tests/a/1.in", "")
        .write("tests/a/1.out", "")
        .write("tests/b/1.in", "")
        .write("tests/b/1.out", "1");
    space
        .shell("cd tests/a && judge run --solution ../../solution.c")
        .exits(1)
        .stdout_has("1/2 cases");
}
