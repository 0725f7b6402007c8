//! Nothing that looks like a test, or like another judge's settings, is passed over in silence.

use crate::support::*;

fn problem_with(names: &[&str]) -> Workspace {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1");
    for name in names {
        workspace.write(format!("problems/p/{name}"), name);
    }
    workspace
}

#[test]
fn a_test_that_is_not_a_case_is_an_error_until_it_is_ignored() {
    let rows: [&[&str]; 12] = [
        &["sol/2.in", "sol/2.out"],
        &["stdin.txt", "stdout.txt"],
        &["2.in", "2.res"],
        &["hidden/2.in", "hidden/2.out"],
        &["old/deep/2.in"],
        &["more/02", "more/02.a"],
        &["more/2.txt", "more/2.ans"],
        &["2.in", "2.xyz"],
        &["secret/big"],
        &["tests.zip"],
        &["tests/2.txt"],
        &["tests/2.gz"],
    ];
    for names in rows {
        let workspace = problem_with(names);
        let output = workspace.judge("run -q").exits(2);
        output
            .stderr_has(names[names.len() - 1])
            .stderr_has("ignore = [");
        workspace.write_settings(&format!("ignore = {names:?}"));
        workspace
            .judge("list")
            .exits(0)
            .stdout_has("1 case")
            .output_lacks("note");
    }
}

#[test]
fn ordinary_files_are_no_error() {
    let workspace = problem_with(&[
        "README.md",
        "notes.txt",
        "in.txt",
        "scratch.in",
        "check.sh",
        "brute.c",
        "words.txt",
        "data/words.txt",
        "img/1.png",
        "docs/statement.tex",
        "docs/statement.out",
        "cmake/config.h.in",
        "tests/README",
        "tests/notes.txt",
        "tests/1.png",
        "tests/gen.py",
        "venv/pyvenv.cfg",
        "venv/lib/1.in",
        "target/CACHEDIR.TAG",
        "target/1.in",
        "hard/solution.c",
        "hard/tests/1.in",
        "hard/tests/1.out",
    ]);
    for name in [
        "sol",
        "a.out",
        "scratch",
        "build/lab1",
        "build/lab1.o",
        "tests/gen",
    ] {
        workspace.write(format!("problems/p/{name}"), "\x7fELF");
    }
    workspace.judge("run p").exits(0).stdout_has("1/1 cases");
}

#[test]
fn ignore_takes_globs_and_folders_and_a_star_stays_in_its_folder() {
    let workspace = problem_with(&["tests/old/2.in", "old/a/2.in", "slurm-7.out"]);
    workspace.link("problems/p/old/gone", "nowhere");
    workspace.write_settings(r#"ignore = ["./tests/old/", "old/**", "*.out"]"#);
    workspace.judge("run").exits(0).stdout_has("1/1 cases");
    workspace.write_settings("\nignore = ['a[']");
    workspace.judge("run").exits(2).stderr_has("problem.toml:2");
}

#[test]
fn a_pair_that_notepad_saved_is_judged_and_blessed() {
    let workspace = problem_with(&["tests/3.in.txt", "tests/3.out.txt"]);
    assert_eq!(
        join_field(&workspace.assert_verdict("WA")["cases"], "name"),
        "1 3"
    );
    workspace
        .remove("problems/p/tests/3.out.txt")
        .judge("bless")
        .exits(0);
    assert_eq!(
        workspace.read("problems/p/tests/3.out.txt"),
        "tests/3.in.txt\n"
    );
}

#[test]
fn an_answer_under_an_unknown_name_is_neither_blessed_over_nor_left_out() {
    for answer in ["tests/2.xyz", "answers/2.out"] {
        let workspace = problem_with(&["tests/2.in", answer]);
        let before = workspace.snapshot();
        for command in ["run", "bless"] {
            workspace
                .judge(command)
                .exits(2)
                .stderr_has(answer)
                .output_lacks("judge bless");
        }
        assert_eq!(workspace.snapshot(), before);
        workspace.write("problems/p/checker.c", c_main(""));
        workspace.judge("run").exits(2).stderr_has(answer);
    }
}

#[test]
fn settings_are_read_in_any_letter_case() {
    let workspace = problem_with(&[]);
    workspace
        .write("Judge.toml", "memory_limit = 77")
        .write("problems/p/Problem.toml", "time_limit = 7")
        .write("problems/q/Problem.yaml", "limits: {memory: 55}")
        .write("problems/q/data/secret/1.in", "")
        .write("problems/q/data/secret/1.ans", "");
    let listing = workspace
        .shell("cd problems && judge list --format json")
        .exits(0)
        .json();
    assert_eq!(listing["problems"][0]["time_limit_ms"], 7000.0);
    assert_eq!(
        join_field(&listing["problems"], "memory_limit_kib"),
        "78848 56320"
    );
    workspace
        .write_settings("")
        .judge("run p")
        .exits(2)
        .stderr_has("both the settings");
}

#[test]
fn settings_that_judge_does_not_read_are_an_error_without_its_own() {
    for (name, advice) in [
        ("task.yaml", "CMS"),
        ("init.yml", "DMOJ"),
        ("info.toml", "Library Checker"),
        ("problem.toml.txt", "rename it to problem.toml"),
    ] {
        let workspace = problem_with(&[name]);
        workspace
            .judge("run")
            .exits(2)
            .stderr_has(name)
            .stderr_has(advice);
        workspace.write_settings("").judge("list").exits(0);
    }
}

#[test]
fn another_judges_problem_is_named_even_without_a_solution_or_cases() {
    for names in [
        ["sum/info.toml", "sum/gen/1.in"],
        ["problems/sum/init.yml", "problems/sum/1.zip"],
    ] {
        let workspace = Workspace::new();
        workspace.write(names[0], "").write(names[1], "");
        workspace.judge("list").exits(2).stderr_has(names[0]);
    }
}

#[test]
fn a_checker_under_another_name_is_an_error() {
    let workspace = problem_with(&["check.cpp"]);
    workspace
        .judge("run")
        .exits(2)
        .stderr_has("rename it to checker.cpp");
    workspace
        .write_settings("ignore = ['check.cpp']")
        .judge("run")
        .exits(0);
}

#[test]
fn settings_that_cannot_be_read_are_an_error() {
    let workspace = problem_with(&["problem.toml"]).unprivileged();
    workspace.chmod("problems/p/problem.toml", 0);
    workspace
        .judge("list")
        .exits(2)
        .stderr_has("cannot read problems/p/problem.toml");
    workspace.chmod("problems/p", 0o444);
    workspace
        .judge("list")
        .exits(2)
        .stderr_has("cannot read problems/p");
    workspace.chmod("problems/p", 0o755);
}

fn package() -> Workspace {
    let workspace = Workspace::new();
    for name in ["problem.yaml", "data/secret/1.in", "data/secret/1.ans"] {
        workspace.write(name, "");
    }
    workspace
}

#[test]
fn a_misnamed_input_or_unreadable_settings_in_a_package_are_an_error() {
    for name in ["secret/2.IN", "secret/2.in.txt", "secret/a b.in", "2.in"] {
        let workspace = package();
        workspace.write(format!("data/{name}"), "");
        workspace.judge("list").exits(2).stderr_has(name);
    }
    let workspace = package();
    workspace.link("data/secret/testdata.yaml", "nowhere");
    workspace.judge("list").exits(2).stderr_has("testdata.yaml");
}

#[test]
fn every_unknown_data_folder_of_a_package_is_named() {
    let workspace = package();
    workspace.write("data/extra_valid_cases/1.in", "");
    workspace
        .judge("list")
        .exits(0)
        .stdout_has("data/extra_valid_cases is not judged");
}
