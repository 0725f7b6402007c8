use crate::support::*;

/// The solution echoes; the checker's body decides, with `said` as the first number printed.
fn checked(protocol: &str, body: &str) -> Space {
    let read = if protocol == "icpc" {
        "stdin"
    } else {
        r#"fopen(argv[2], "r")"#
    };
    let space = Space::with(&echo(), "5", "the answer");
    let start = format!(r#"double said = -1; fscanf({read}, "%lf", &said); char path[999];"#);
    space.write("problems/p/checker.c", c(&format!("{start}\n{body}")));
    space.settings(&format!("protocol = '{protocol}'"));
    space
}

#[test]
fn testlib_exit_codes_give_verdicts() {
    let space = checked(
        "testlib",
        r#"fprintf(stderr, "got %g\n", said); return said;"#,
    );
    for code in [0, 1, 2, 3, 7, 42] {
        space.case(&code.to_string(), code.to_string(), "");
    }
    assert_eq!(
        each(&space.result()["cases"], "verdict"),
        "AC WA WA JE JE JE"
    );
    space
        .judge("run")
        .exits(2)
        .stdout_has("protocol = \"icpc\"");
    space
        .judge("run --case 2")
        .exits(1)
        .stdout_has("the checker rejected it")
        .stdout_has("│ got 2");
}

#[test]
fn a_checker_gets_clean_files_in_its_protocols_order() {
    let show = r#"for (int i = 1; i <= 2 + (argv[3][strlen(argv[3]) - 1] != '/'); i++) fprintf(stderr, "[%s]", fgets(path, 99, fopen(argv[i], "r")) && strtok(path, "\n") ? path : ""); return argv[3][strlen(argv[3]) - 1] == '/' ? 43 : 1;"#;
    for (protocol, shown) in [("testlib", "[in][out][ans]"), ("icpc", "[in][ans]")] {
        let space = checked(protocol, show);
        space
            .write("problems/p/solution.c", c(r#"puts("out");"#))
            .case("1", "\u{feff}in\r\n", "ans\r\n");
        space.judge("run").exits(1).stdout_has(shown);
    }
}

#[test]
fn partial_points_are_scored() {
    let space = checked(
        "testlib",
        r#"fprintf(stderr, "points %g near enough\n", said); return 7;"#,
    );
    space
        .remove("problems/p/tests")
        .settings("groups.all.points = 40\ngroups.each = { points = 60, scoring = 'each' }");
    for (name, share) in [
        ("all/1", "0.5"),
        ("all/2", "0.25"),
        ("each/1", "1"),
        ("each/2", "0.5"),
        ("each/3", "0"),
    ] {
        // With a checker, an expected file is optional.
        space.write(format!("problems/p/tests/{name}.in"), share);
    }
    let result = space.assert_verdict("PC");
    assert_eq!(
        (
            each(&result["cases"], "verdict").as_str(),
            result["score"].as_f64()
        ),
        ("PC PC AC PC WA", Some(40.0))
    );
    space
        .judge("run --case all")
        .exits(1)
        .stdout_has("near enough");
    space
        .write("problems/p/tests/all/1.in", "50")
        .judge("run")
        .exits(2)
        .stdout_has("from 0 to 1");
}

#[test]
fn icpc_feedback_files_are_read() {
    let tell = |file: &str| {
        format!(r#"sprintf(path, "%s{file}", argv[3]); fprintf(fopen(path, "w"), "%g\n", said);"#)
    };
    checked("icpc", &format!("{} return 43;", tell("judgemessage.txt")))
        .judge("run")
        .exits(1)
        .stdout_has("checker\n    │ 5");
    assert_eq!(
        checked("icpc", &format!("{} return 42;", tell("score.txt"))).assert_verdict("PC")["score"],
        5.0
    );
    let space = checked(
        "icpc",
        &format!("{} return 42;", tell("score_multiplier.txt")),
    );
    space.assert_verdict("JE");
    assert_eq!(
        space.case("1", "0.25", "").assert_verdict("PC")["score"],
        25.0
    );
    checked("icpc", "return 0;")
        .judge("run")
        .exits(2)
        .stdout_has("must exit with 42");
}

#[test]
fn a_faulty_checker_is_never_a_wrong_answer() {
    for fault in [
        "abort();",
        "for (;;);",
        "pause();",
        r#"for (;;) fputs("flood", stderr);"#,
        "not C",
    ] {
        checked("testlib", fault)
            .settings("protocol = 'testlib'\nhelper_time_limit = 0.5")
            .judge("run")
            .exits(2)
            .stdout_has(" JE ")
            .output_lacks(" WA ");
    }
    checked(
        "testlib",
        r#"for (int i = 0; i < 2000; i++) fprintf(stderr, "%10000d", i);"#,
    )
    .assert_verdict("AC");
    checked("testlib", "")
        .remove("problems/p/checker.c")
        .write("problems/p/checker.rb", "")
        .judge("run")
        .exits(2)
        .stderr_has("checker.rb is in no known language");
}

#[test]
#[ignore = "needs Python"]
fn an_uncaught_exception_is_not_a_rejection() {
    let space = Space::with(&echo(), "1", "1");
    space
        .write("problems/p/checker.py", "raise ValueError('oops')")
        .judge("run")
        .exits(2)
        .stdout_has("checker crashed")
        .stdout_has("oops");
    space
        .write(
            "problems/p/checker.py",
            "import sys; sys.exit(open(sys.argv[2]).read())",
        )
        .assert_verdict("WA");
    space
        .case("1", "Traceback (most recent call last)", "")
        .assert_verdict("WA");
}

#[test]
fn a_checker_is_sandboxed_and_its_files_are_hidden_from_the_solution() {
    let space = checked(
        "testlib",
        r#"return open("/etc/passwd", O_RDONLY) >= 0 || said != 0;"#,
    );
    let snoop = r#"glob_t all; printf("%d", glob("../judge-*/answer", 0, 0, &all) == 0 || access("answer", F_OK) == 0);"#;
    space
        .write("problems/p/solution.c", c_with("#include <glob.h>", snoop))
        .case("2", "", "")
        .judge("run -j 1")
        .exits(0);
}

#[test]
fn included_files_make_a_function_only_problem() {
    let space = Space::with(
        "#include \"f.h\"\nint twice(int n) { return 2 * n; }",
        "4",
        "8",
    );
    space.write("problems/p/include/c/f.h", "int twice(int);");
    space.write(
        "problems/p/include/c/main.c",
        c_with(
            "#include \"f.h\"",
            r#"int n; scanf("%d", &n); printf("%d", twice(n));"#,
        ),
    );
    space
        .write("main.c", "int twice(int n) { return n + n; }")
        .write("f.h", "#error not the problem's")
        .write("own-main.c", c(r#"puts("8");"#));
    space
        .write("other.rs", "fn main() { println!(\"8\") }")
        .assert_verdict("AC");
    assert_eq!(
        each(
            &space.report("run -s main.c -s own-main.c -s other.rs")["results"],
            "verdict"
        ),
        "AC CE AC"
    );
    space.write(
        "problems/p/include/rust/main.rs",
        "mod solution; fn main() { println!(\"{}\", solution::twice(4)) }",
    );
    space
        .write("other.rs", "pub fn twice(n: u8) -> u8 { n * 2 }")
        .judge("run -s other.rs")
        .exits(0);
}

#[test]
fn a_checker_that_quotes_the_output_still_has_the_last_word() {
    let quoting = r#"fputs("points 0.1 you printed:\n", stderr); FILE *out = fopen(argv[2], "r"); while (fgets(path, 999, out)) fputs(path, stderr); return 7;"#;
    assert_eq!(
        checked("testlib", quoting)
            .case("1", "points 1\n".repeat(10_000), "")
            .assert_verdict("PC")["score"],
        10.0
    );
}

#[test]
fn a_checker_in_a_folder_keeps_its_data() {
    let space = Space::with(&echo(), "1", "");
    space
        .script(
            "problems/p/checker/run",
            "cmp \"$2\" \"$(dirname \"$0\")/words.txt\"",
        )
        .write("problems/p/checker/words.txt", "1\n");
    assert_eq!(
        each(&space.case("2", "2", "").result()["cases"], "verdict"),
        "AC WA"
    );
}

#[test]
fn withheld_points_are_a_failure_to_every_command() {
    let score = r#"sprintf(path, "%sscore.txt", argv[3]); fprintf(fopen(path, "w"), said == 7 ? "50" : "20"); return 42;"#;
    let space = checked("icpc", score);
    space
        .case("2", "5", "")
        .write("problems/p/generator.c", c("puts(argv[2]);"));
    space
        .write("problems/p/solution.c", c(r#"printf("%d", 3 + 4);"#))
        .write("w.c", c(r#"puts("1");"#));
    assert_eq!(
        each(
            &space.report("run --solution w.c --fail-fast")["results"][0]["cases"],
            "verdict"
        ),
        "PC SKIP"
    );
    space
        .judge("stress p --solution w.c --count 3 --seed 1")
        .exits(1)
        .stdout_has(" PC ")
        .stdout_has("gave 20 points");
    space
        .judge("stress p --solution problems/p/solution.c --count 3 --seed 1")
        .exits(0);
    assert!(
        space.report("mutate")["mutants"]["caught"]
            .as_u64()
            .unwrap()
            > 0
    );
}
