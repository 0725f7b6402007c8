//! What `judge` finds in a package, and what it does with parts that it cannot use.

use super::fixtures::*;
use crate::support::*;

#[test]
fn packages_mix_with_native_problems_and_are_left_untouched() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1");
    for (name, text) in [
        (
            "problem.yaml",
            "flavour: unknown\nvalidator_flags: float_tolerance 0.1",
        ),
        ("submissions/accepted/a.c", &echo_program()),
    ] {
        workspace.write(format!("problems/pkg/{name}"), text);
    }
    for name in ["secret/10", "secret/9", "secret/9-b", "sample/z"] {
        for (extension, text) in [("in", "1.05"), ("ans", "1"), ("out", "no answer file")] {
            workspace.write(format!("problems/pkg/data/{name}.{extension}"), text);
        }
    }
    let before = workspace.snapshot();
    assert_eq!(
        join_field(&workspace.report("run")["results"][1]["cases"], "name"),
        "sample/z secret/10 secret/9 secret/9-b"
    );
    workspace
        .judge("check")
        .exits(0)
        .stdout_has("time limit 1 s, derived");
    workspace.judge("list").exits(0).stdout_has("ICPC legacy");
    workspace.judge("bless --overwrite").exits(0);
    workspace
        .judge_with_input("add pkg x", "1")
        .exits(2)
        .stderr_has("works only on native problems");
    assert_eq!(workspace.snapshot(), before);
}

#[test]
fn a_case_linked_into_several_groups_runs_once() {
    let workspace = package(&format!("{MODERN}type: scoring"), &[("secret/a/1", "1")]);
    for extension in ["in", "ans"] {
        workspace.link(
            &format!("data/secret/b/1.{extension}"),
            format!("data/secret/a/1.{extension}"),
        );
    }
    workspace
        .write("data/secret/a/test_group.yaml", "max_score: 30")
        .write("data/secret/b/test_group.yaml", "max_score: 70");
    workspace.write("w.c", c_main(r#"printf("%d", getpid());"#));
    let printed = || {
        let cases = &workspace.report("run -s w.c")["results"][0]["cases"];
        [0, 1].map(|case| cases[case]["failure"]["diff"].to_string())
    };
    // Every run prints another process id, so equal diffs come from a single run.
    let [first, second] = printed();
    assert_eq!(first, second);
    assert!(first.contains("lines"));
    workspace.write("data/secret/b/1.yaml", "args: [differs]");
    let [first, second] = printed();
    assert_ne!(first, second);
    assert_eq!(workspace.first_result()["score"], 100.0);
}

#[test]
fn unknown_languages_are_listed_and_the_rest_judged() {
    let workspace = package("", &[("secret/1", "1")]);
    workspace
        .write("submissions/accepted/0.hs", "")
        .write("submissions/accepted/1.py", "#!/usr/bin/python2\n")
        .write("submissions/accepted/2.kt", "");
    workspace.write(
        "judge.toml",
        "languages.kotlin = { extensions = ['kt'], run = 'no-such-kotlin {main}' }",
    );
    assert_eq!(
        workspace.assert_verdict("AC")["solution"],
        "submissions/accepted/a.c"
    );
    assert_eq!(
        join_field(&workspace.report("check")["results"], "verdict"),
        "SKIP SKIP SKIP AC"
    );
    workspace
        .write("data/extra/1.in", "")
        .judge("run")
        .exits(0)
        .stdout_has("0.hs cannot be built here")
        .stdout_has("data/extra is not judged");
    workspace
        .judge("check")
        .exits(0)
        .stdout_has("not judged: kotlin needs `no-such-kotlin`");
    workspace
        .remove("submissions/accepted/a.c")
        .judge("check --time-limit 1")
        .exits(2);
    workspace
        .judge("run")
        .exits(2)
        .stdout_has("pass --time-limit");
}

#[test]
fn an_unsupported_feature_is_named_and_stops_only_its_problem() {
    let assert_unsupported = |file: &str, text: &str, feature: &str| {
        package("type: scoring", &[("secret/1", "1")])
            .write(file, text)
            .write("../native/solution.c", echo_program())
            .write("../native/1.in", "")
            .write("../native/1.out", "")
            .shell("cd .. && judge run")
            .exits(2)
            .stdout_has(feature)
            .stdout_has("1 of 2 solutions passed");
    };
    assert_unsupported("problem.yaml", "type: submit-answer", "submit-answer");
    assert_unsupported("problem.yaml", "problem_format_version: 2031-01", "2031-01");
    assert_unsupported("data/testdata.yaml", "grading: custom", "custom graders");
    assert_unsupported("static_validator/v.py", "", "static validators");
}

#[test]
fn includes_constants_arguments_and_files_reach_the_programs() {
    let workspace = package(
        &format!("{MODERN}{SHORT_TIME_LIMIT}constants: {{n: 7, m: {{value: 1, big: 8}}, flag: x}}"),
        &[("secret/1", "7-8-x-d-f-ro")],
    );
    let body = r#"
        char from_include = fgetc(fopen("data.txt", "r"));
        char from_case = fgetc(fopen("in/f.txt", "r"));
        char *folder = creat("x", 0600) < 0 ? "ro" : "rw";
        printf("%d-%d-%s-%c-%c-%s", {{n}}, M, argv[1], from_include, from_case, folder);
    "#;
    workspace
        .remove("submissions/accepted/a.c")
        .write(
            "submissions/accepted/two/main.c",
            c_program("#include \"m.h\"", body),
        )
        .write("submissions/accepted/two/m.h", "#error replaced");
    workspace
        .write("include/c/m.h", "#define M {{m.big}}")
        .write("include/c/data.txt", "d")
        .write("include/default/data.txt", "replaced by include/c");
    workspace
        .write("data/secret/test_group.yaml", "args: ['{{flag}}']")
        .write("data/secret/1.files/in/f.txt", "f")
        .assert_verdict("AC");
}

#[test]
fn a_packages_own_files_and_constants_are_not_held_against_a_solution() {
    let workspace = package(
        &format!("{MODERN}constants: {{n: 9}}\nlimits: {{output: 1}}"),
        &[("secret/1", "{{n}}")],
    );
    workspace
        .write("data/secret/1.files/big", vec![0; 2 << 20])
        .write("mine.c", c_main(r#"usleep(30000); puts("{{n}}");"#));
    workspace.judge("run --solution mine.c").exits(0);
}
