//! Validators, `judge gen` and `judge check`.

use crate::support::*;

fn validated() -> Space {
    let space = Space::with(&sum(), "1 2", "3");
    let validator = r#"long a, b; if (scanf("%ld %ld", &a, &b) == 2 && a < 100) return a % 2 ? 0 : 42; fputs("A is too large\n", stderr); return 1;"#;
    space.write("problems/p/validator.c", c(validator)).write(
        "problems/p/generator.c",
        c(r#"printf("%s %s\n", argv[1], argv[2]);"#),
    );
    space
}

#[test]
fn add_gen_and_bless_refuse_an_invalid_input() {
    let space = validated();
    space.settings("generate = [{ case = 'big/ok', args = ['2', '2'] }, { case = 'big/bad', args = [100, 1] }]");
    let before = space.snapshot();
    space
        .judge_with_input("add p new/x", "100 1")
        .exits(2)
        .stderr_has("A is too large");
    space
        .judge("gen")
        .exits(2)
        .stderr_has("big/bad is not valid")
        .stderr_has("A is too large");
    assert_eq!(space.snapshot(), before);
    space.judge_with_input("add p x", "2 1").exits(0);
    space
        .write("problems/p/tests/y.in", "100 1")
        .judge("bless")
        .exits(2)
        .stderr_has("A is too large");
}

#[test]
fn gen_writes_cases_and_replaces_them_only_when_asked() {
    let space = validated();
    let listing = |a: u8| {
        format!("groups.big.points = 1\ngenerate = [{{ case = 'big/max', args = ['{a}', '9'] }}]")
    };
    let files = || {
        ["in", "out"].map(|extension| space.read(format!("problems/p/tests/big/max.{extension}")))
    };
    space
        .settings(&listing(1))
        .judge("run")
        .exits(2)
        .stderr_has("lacks its generated case big/max");
    space.judge("gen").exits(0);
    space.judge("gen").exits(0).stdout_has("up to date");
    space
        .settings(&listing(2))
        .judge("check")
        .exits(0)
        .stdout_has("big/max has drifted");
    space.judge("gen").exits(1).stdout_has("--overwrite");
    assert_eq!(files(), ["1 9\n", "10\n"]);
    space
        .remove("problems/p/tests/big/max.out")
        .judge("gen")
        .exits(1);
    assert!(
        !space.path("problems/p/tests/big/max.out").exists(),
        "the answer to another input was written"
    );
    space.judge("gen --overwrite").exits(0);
    assert_eq!(files(), ["2 9\n", "11\n"]);
}

#[test]
fn gen_refuses_a_generator_that_fails_or_varies() {
    let space = validated();
    space
        .settings("generate = [{ case = 'x', args = [] }]")
        .write("problems/p/generator.c", c("return 4;"));
    space.judge("gen").exits(2).stderr_has("exited with code 4");
    space
        .write(
            "problems/p/generator.c",
            c(r#"printf("1 %d\n", getpid());"#),
        )
        .judge("gen")
        .exits(2)
        .stderr_has("two different inputs");
    space
        .settings("generate = [{ case = '../x', args = [] }]")
        .judge("gen")
        .exits(2)
        .stderr_has("problem.toml:1");
}

#[test]
fn check_requires_the_folders_verdict_and_no_other_failure() {
    let space = validated();
    space
        .case("9", "9 1", "10")
        .settings("time_limit = 0.6\nmemory_limit = 32");
    let program = |on_1: &str, on_9: &str| {
        c(&format!(
            r#"long a, b; scanf("%ld %ld", &a, &b); if (a == 1) {{ {on_1}; }} else {{ {on_9}; }} printf("%ld\n", a + b);"#
        ))
    };
    let hog =
        "volatile char *p = malloc(40 << 20); for (int i = 0; i < 40 << 20; i += 4096) p[i] = 1";
    let rows = [
        ("accepted/a.c", "", "", true),
        ("accepted/b.c", "", "a++", false),
        ("partially_accepted/a.c", "", "abort()", true),
        ("partially_accepted/b.c", "", "", false),
        ("partially_accepted/c.c", "a++", "a++", false),
        ("wrong_answer/a.c", "a++", "", true),
        ("wrong_answer/b.c", "a++", "abort()", false),
        ("wrong_answer/c.c", "", "", false),
        ("wrong_answer/d.c", "not C", "", false),
        ("time_limit_exceeded/a.c", "", "for (;;)", true),
        ("time_limit_exceeded/b.c", "a++", "for (;;)", false),
        ("memory_limit_exceeded/a.c", hog, "", true),
        ("run_time_error/a.c", "return 1", "", true),
        ("run_time_error/b.c", hog, "", false),
    ];
    for (name, on_1, on_9, _) in rows {
        space.write(
            format!("problems/p/submissions/{name}"),
            program(on_1, on_9),
        );
    }
    let results = &space.report("check")["results"];
    assert_eq!(
        each(results, "solution"),
        format!(
            "solution.c {}",
            rows.map(|row| format!("submissions/{}", row.0)).join(" ")
        )
    );
    assert_eq!(
        each(results, "passed"),
        format!("true {}", rows.map(|row| row.3.to_string()).join(" "))
    );
    space
        .judge("check")
        .exits(1)
        .stdout_has("9 is RE, but only AC or WA or PC is permitted")
        .stdout_has("wrong_answer/b.c › 9")
        .stdout_has("fastest too slow: over")
        .stdout_has("suggested");
}

#[test]
fn check_fails_an_invalid_input_a_wrong_reference_and_an_unknown_folder() {
    let space = validated();
    space.judge("check").exits(0).output_lacks("note");
    space
        .case("2", "100 1", "101")
        .judge("check")
        .exits(1)
        .stdout_has("tests/2.in is not valid")
        .stdout_has("A is too large");
    space
        .case("2", "5 1", "7")
        .judge("check")
        .exits(1)
        .stdout_has("2 is WA");
    space
        .case("2", "5 1", "6")
        .write("problems/p/submissions/wrong/a.c", sum())
        .judge("check")
        .exits(2)
        .stderr_has("wrong_answer");
}

#[test]
fn notes_alone_do_not_fail_check() {
    let space = Space::with(&sum(), "1 2", "3");
    space
        .case("2", "1 2\r\n", "3")
        .write("problems/p/checker.c", c(""));
    space
        .judge("check")
        .exits(0)
        .stdout_has("2 duplicates the input of 1")
        .stdout_has("accepts empty output")
        .stdout_has("not validated");
}
