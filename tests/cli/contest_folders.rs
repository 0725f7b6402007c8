//! A competitor's folder: programs and their cases, with no set-up.

use crate::support::*;
use serde_json::json;

fn case_names(workspace: &Workspace, args: &str) -> String {
    let report = workspace.report(args);
    assert_eq!(report["passed"], true, "{report:#}");
    let results = report["results"].as_array().unwrap().iter();
    let names: Vec<_> = results
        .map(|result| join_field(&result["cases"], "name"))
        .collect();
    names.join(", ")
}

/// `a.c` echoes, and `b.c` adds. Neither passes the other's case.
fn contest(input: &str, expected: &str) -> Workspace {
    let workspace = Workspace::named("contest");
    workspace
        .write("a.c", echo_program())
        .write("b.c", sum_program());
    for (program, answer) in [("a", "1 2"), ("b", "3")] {
        workspace
            .write(input.replace('*', program), "1 2")
            .write(expected.replace('*', program), answer);
    }
    workspace
}

#[test]
fn each_program_is_judged_on_the_cases_that_are_named_after_it() {
    for (input, expected, name) in [
        ("*1.in", "*1.out", "a1"),
        ("*.in", "*.out", "a"),
        ("*_1.in", "*_1.ans", "a_1"),
        ("*_input0.txt", "*_output0.txt", "a_0"),
        ("*/test/sample-1.in", "*/test/sample-1.out", "sample-1"),
        ("*/in1.txt", "*/ans1.txt", "1"),
        ("tests/*/001.in", "tests/*/001.out", "a/001"),
        ("in/*1.txt", "out/*1.txt", "a1"),
    ] {
        let workspace = contest(input, expected);
        let before = workspace.snapshot();
        assert_eq!(case_names(&workspace, "run a.c"), name);
        assert_eq!(case_names(&workspace, "run --solution a.c"), name);
        let both = format!(
            "{name}, {}",
            name.replacen('a', "b", usize::from(name.starts_with('a')))
        );
        assert_eq!(case_names(&workspace, "run"), both);
        assert_eq!(case_names(&workspace, "run b.c a.c"), both);
        assert_eq!(workspace.snapshot(), before);
    }
}

#[test]
fn the_longest_name_owns_a_case_and_a_case_of_no_program_is_named() {
    let workspace = contest("*1.in", "*1.out");
    workspace
        .write("a2.c", sum_program())
        .write("a2_1.in", "1 2")
        .write("a2_1.out", "3")
        .write("i.c", echo_program())
        .write("o.c", sum_program())
        .write("z1.in", "")
        .write("z1.out", "z");
    for (program, answer) in [("i", "1 2"), ("o", "3")] {
        workspace
            .write(format!("{program}_input0.txt"), "1 2")
            .write(format!("{program}_output0.txt"), answer);
    }
    assert_eq!(case_names(&workspace, "run"), "a1, a2_1, b1, i_0, o_0");
    workspace
        .judge("run a.c")
        .exits(0)
        .stdout_has("named after no program here: z1.in, z1.out");
}

#[test]
fn a_lone_program_is_the_solution_and_gets_every_case() {
    let workspace = Workspace::new();
    workspace
        .write("x/main.c", echo_program())
        .write("x/gen.c", "")
        .write("x/run.sh", "")
        .write("x/test/test_main.py", "")
        .write("x/main.in", "1")
        .write("x/main.out", "1")
        .write("x/test/sample-1.in", "2")
        .write("x/test/sample-1.out", "2");
    for args in ["run", "run x", "run x/main.c"] {
        assert_eq!(case_names(&workspace, args), "main sample-1");
    }
    workspace
        .write("x/other.c", echo_program())
        .remove("x/main.in")
        .remove("x/main.out");
    workspace.judge("run").exits(0).stdout_has("main.c");
    workspace
        .judge("run x/other.c")
        .exits(0)
        .stdout_has("no case is named after other");
    workspace.remove("x/main.c").write("x/third.c", "");
    workspace.judge("run").exits(2).stderr_has("judge run FILE");
}

#[test]
fn a_program_without_cases_is_never_a_pass() {
    let workspace = contest("*1.in", "*1.out");
    workspace.write("c.c", echo_program());
    workspace
        .judge("run c.c")
        .exits(2)
        .stderr_has("c.c has no cases; add a pair such as c_1.in");
    workspace
        .write("a2.in", "")
        .judge("run a.c")
        .exits(2)
        .stderr_has("a2.in has no expected file");
    workspace.judge("run b.c").exits(0);
}

#[test]
fn the_command_to_rerun_and_a_new_case_are_the_programs_own() {
    let workspace = contest("*1.in", "*1.out");
    workspace.judge_with_input("add b.c big", "40 2").exits(0);
    assert_eq!(case_names(&workspace, "run"), "a1, b1 b/big");
    let output = workspace.write("b1.out", "4").judge("run").exits(1);
    let rerun = output.line_after("  rerun  ");
    assert_eq!(rerun, "judge run b.c --case b1");
    workspace.shell(rerun).exits(1).stdout_has("0/1 cases");
}

#[test]
fn a_solution_from_elsewhere_is_judged_on_the_problem_that_is_selected() {
    let workspace = course();
    workspace
        .write("mine/a.c", echo_program())
        .write("mine/b.c", "")
        .write("mine/a1.in", "")
        .write("mine/a1.out", "");
    for args in ["run --solution mine/a.c", "run p mine/a.c"] {
        workspace.judge(args).exits(1).stdout_has("0/2 cases");
    }
    workspace.judge("run mine/a.c").exits(0);
}

#[test]
fn the_cases_and_limits_that_cph_saves_are_read() {
    let workspace = contest("*1.in", "*1.out");
    let saved = |tests| json!({"tests": tests, "timeLimit": 1500, "memoryLimit": 64, "interactive": false, "srcPath": "d:\\b.c"});
    let first = json!({"input": "2 2\r\n", "output": "4"});
    workspace
        .write(".cph/.b.c_0123.prob", saved(json!([first])).to_string())
        .write(
            ".cph/.b.c_4567.prob",
            saved(json!([first, {"input": "", "output": ""}, {"input": "5 5", "output": "11"}]))
                .to_string(),
        );
    let result = workspace.report("run b.c")["results"][0].clone();
    assert_eq!(join_field(&result["cases"], "name"), "b1 saved-1 saved-2");
    assert_eq!(join_field(&result["cases"], "verdict"), "AC AC WA");
    assert_eq!(result["time_limit_ms"], 1500.0);
    assert_eq!(result["memory_limit_kib"], 64 << 10);
    assert_eq!(case_names(&workspace, "run a.c"), "a1");

    workspace.write(".cph/.a.c_0.prob", r#"{"tests": [], "interactive": true}"#);
    workspace
        .judge("run a.c")
        .exits(2)
        .stdout_has("interactive problems from cph");
    workspace
        .write(".cph/.a.c_0.prob", "{")
        .judge("run a.c")
        .exits(2)
        .stderr_has(".a.c_0.prob");
}

#[test]
fn a_program_cannot_read_the_answers_beside_it() {
    let workspace = contest("*1.in", "*1.out");
    let peek = format!(
        r#"char line[9]; FILE *file = fopen("{}", "r"); if (file) fputs(fgets(line, 9, file), stdout);"#,
        workspace.path("b1.out").display()
    );
    workspace.write("b.c", c_main(&peek));
    workspace
        .shell("cd / && judge run \"$OLDPWD/b.c\"")
        .exits(1);
    workspace
        .shell("cd / && judge run \"$OLDPWD/b.c\" --no-sandbox")
        .exits(0);
}

#[test]
fn other_contests_below_a_program_are_not_its_strays_but_a_hidden_case_is() {
    let workspace = Workspace::new();
    workspace
        .write("main.c", echo_program())
        .write("old/2020/a/a.c", "");
    for case in ["1", "old/2020/a/1", "old/2020/b/1"] {
        workspace
            .write(format!("{case}.in"), "")
            .write(format!("{case}.out"), "");
    }
    workspace
        .judge("run main.c")
        .exits(0)
        .stdout_has("1/1 cases");
    workspace
        .write("hidden/2.in", "")
        .judge("run main.c")
        .exits(2)
        .stderr_has("hidden/2.in");
}

#[test]
fn the_homes_settings_and_strays_count_for_every_program() {
    for (input, expected) in [("*1.in", "*1.out"), ("*/1.in", "*/1.out")] {
        let workspace = contest(input, expected);
        workspace
            .write("samples/b2.in", "")
            .judge("run a.c")
            .exits(0);
        workspace
            .judge("run b.c")
            .exits(2)
            .stderr_has("samples/b2.in");
        workspace
            .write("problem.toml", "time_limit = 7")
            .write("checker.sh", "exit 1");
        let result = workspace.report("run a.c")["results"][0].clone();
        assert_eq!(result["verdict"], "WA");
        assert_eq!(result["time_limit_ms"], 7000.0);
    }
}

#[test]
fn new_cases_of_one_program_never_become_anothers() {
    let workspace = Workspace::new();
    workspace
        .write("a.c", echo_program())
        .judge_with_input("add a.c 1", "1 2")
        .exits(0);
    workspace
        .write("b.c", sum_program())
        .judge_with_input("add b.c 1", "1 2")
        .exits(0);
    workspace.judge_with_input("add b.c b/2", "2 2").exits(0);
    workspace
        .judge_with_input("add b.c 2", "2 2")
        .exits(2)
        .stderr_has("already exists");
    assert_eq!(case_names(&workspace, "run"), "a/1, b/1 b/2");

    workspace
        .write("gen.c", c_main(r#"puts("4 5");"#))
        .write("brute.c", sum_program());
    workspace
        .judge("stress . -s a.c --reference brute.c --generator gen.c --save")
        .exits(1);
    workspace.judge("run a.c").exits(1).stdout_has("a/stress/1");
    workspace.judge("run b.c").exits(0);
}

#[test]
fn an_old_attempt_in_a_subfolder_is_no_problem_to_grade() {
    let workspace = Workspace::named("lab");
    workspace
        .write("a.c", echo_program())
        .write("old/b.c", "")
        .write("../class/ann.c", echo_program());
    for case in ["tests/1", "old/1"] {
        workspace
            .write(format!("{case}.in"), "")
            .write(format!("{case}.out"), "");
    }
    assert_eq!(
        join_field(&workspace.report("grade ../class")["results"], "score"),
        "100.0"
    );
}

#[test]
fn a_compilers_a_out_is_not_an_answer() {
    let workspace = Workspace::new();
    workspace
        .write("a.c", echo_program())
        .write("a.in", "1")
        .shell("cc -w a.c")
        .exits(0);
    workspace
        .judge("run a.c")
        .exits(2)
        .stderr_has("a.in has no expected file; add a.ans");
    workspace
        .shell("judge bless a.c --overwrite && judge run a.c && judge run a.out && ./a.out")
        .exits(0);
}
