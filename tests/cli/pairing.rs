//! The one rule by which an input and its expected file are paired.

use crate::support::*;

#[test]
fn every_layout_is_paired_and_blessed_beside_the_solution_and_in_a_tests_folder() {
    for (input, expected, name, blessed) in [
        ("in/1.txt", "out/1.txt", "1", "out/1.txt"),
        ("01", "01.a", "01", ""),
        ("SUM.INP", "SUM.OUT", "SUM", "SUM.OUT"),
        ("in1.txt", "ans1.txt", "1", ""),
        ("sum.in.1a", "sum.out.1a", "sum.1a", ""),
        ("sampleInput2.txt", "sampleOutput2.txt", "sample2", ""),
        ("inputs/in_3.txt", "answers/ans_3.txt", "3", ""),
        ("log-in.dat", "log-in.ok", "log-in", ""),
        ("t.i1", "t.o1", "t.1", ""),
        ("x.txt", "x_expected.txt", "x", ""),
    ] {
        for folder in ["p", "p/tests"] {
            let workspace = Workspace::new();
            workspace
                .write("p/main.c", echo_program())
                .write(format!("{folder}/{input}"), "1")
                .write(format!("{folder}/{expected}"), "2");
            let result = workspace.assert_verdict("WA");
            assert_eq!(join_field(&result["cases"], "name"), name, "{input}");
            if !blessed.is_empty() && folder == "p/tests" {
                workspace
                    .write("p/problem.toml", "")
                    .remove(&format!("{folder}/{expected}"))
                    .judge("bless")
                    .exits(0);
                assert_eq!(workspace.read(format!("{folder}/{blessed}")), "1\n");
            }
        }
    }
}

#[test]
fn two_readings_are_an_error_that_names_the_files() {
    for names in [
        ["tests/2.in", "tests/in2.txt", "tests/2.out"],
        ["in/2.txt", "2.inp", "2.ok"],
    ] {
        let workspace = Workspace::with_problem(&echo_program(), "1", "1");
        for name in names {
            workspace.write(format!("problems/p/{name}"), "2");
        }
        let mut output = workspace
            .judge("run")
            .exits(2)
            .stderr_has("more than one way to pair");
        for name in names {
            output = output.stderr_has(name);
        }
    }
}

#[test]
fn a_file_that_is_named_like_the_paired_ones_needs_a_partner_too() {
    let workspace = Workspace::new();
    workspace
        .write("solution.c", echo_program())
        .write("in1.txt", "1")
        .write("ans1.txt", "1")
        .write("words.dat", "")
        .write("solution.i", "")
        .write("solution.o", "\x7fELF")
        .judge("run")
        .exits(0);
    workspace
        .write("in2.txt", "2")
        .judge("run")
        .exits(2)
        .stderr_has("in2.txt has no expected file");
    workspace.judge("bless").exits(0);
    workspace.judge("run").exits(0).stdout_has("2/2 cases");
    workspace
        .write("ans3.txt", "")
        .judge("run")
        .exits(2)
        .stderr_has("ans3.txt has no input file");
}

#[test]
fn a_group_may_be_named_like_a_role_and_an_input_may_be_source_code() {
    let workspace = Workspace::new();
    workspace.write("solution.c", echo_program());
    for (input, expected) in [
        ("tests/input/ok/1.in", "tests/output/ok/1.out"),
        ("tests/input/in/1.in", "tests/output/in/1.out"),
        ("tests/input/out/1.in", "tests/output/out/1.out"),
        ("tests/input/2.c", "tests/output/2.c"),
        ("tests/3.in.py", "tests/3.out.py"),
        ("input/A.in", "output/A.out"),
        ("inputa.txt", "outputa.txt"),
    ] {
        workspace.write(input, input).write(expected, input);
    }
    workspace
        .write("tests/test_input.py", "")
        .write("tests/test_output.py", "")
        .write("tests/input/gen.py", "");
    assert_eq!(
        join_field(&workspace.assert_verdict("AC")["cases"], "name"),
        "2.c 3.py A a in/1 ok/1 out/1"
    );
}

#[test]
fn a_cases_settings_reach_that_case_or_are_an_error() {
    let workspace = Workspace::new();
    workspace.write(
        "solution.c",
        c_main(r#"puts(argv[argc - 1] + (argc < 2 ? strlen(argv[0]) : 0));"#),
    );
    for name in [
        "sum.in.1a",
        "sum.out.1a",
        "sum.in.1b",
        "sum.out.1b",
        "in/2.txt",
    ] {
        workspace.write(format!("tests/{name}"), "");
    }
    workspace
        .write("tests/out/2.txt", "1.50")
        .write("tests/2.toml", "args = [1.50]");
    workspace.judge("add . sum.1a --arg x --overwrite").exits(0);
    workspace.judge("run").exits(0).stdout_has("3/3 cases");
    workspace
        .judge("add . problem --arg x")
        .exits(2)
        .stderr_has("cannot be called problem.toml");
    workspace
        .write("tests/sum.in.toml", "")
        .judge("run")
        .exits(2)
        .stderr_has("several cases");
    workspace
        .remove("tests/sum.in.toml")
        .write("ruff.toml", "fix = true")
        .judge("run")
        .exits(0);
    workspace
        .write("7.toml", "exit_code = 1")
        .judge("run")
        .exits(2)
        .stderr_has("7 has no expected file");
    workspace
        .remove("7.toml")
        .write("tests/2.toml", "arg = 1")
        .judge("try -c 2")
        .exits(2)
        .stderr_has("unknown key");
}
