//! Checkers, and the files that a problem adds to every solution.
//!
//! A *checker* is a program that decides whether an output is right. Its *protocol*, testlib or
//! ICPC, says which arguments it gets and what its exit codes mean.

use crate::support::*;

/// A problem whose solution echoes its input, and whose checker has this body for `main`.
///
/// The body can use `printed`, the first number of the solution's output, and a spare `buffer`.
fn problem_with_checker(protocol: &str, body: &str) -> Workspace {
    let output = match protocol {
        "icpc" => "stdin",
        _ => r#"fopen(argv[2], "r")"#,
    };
    let checker = format!(
        r#"
        double printed = -1;
        fscanf({output}, "%lf", &printed);
        char buffer[999];
        {body}
        "#
    );
    let workspace = Workspace::with_problem(&echo_program(), "5", "the answer");
    workspace
        .write("problems/p/checker.c", c_main(&checker))
        .write_settings(&format!("protocol = '{protocol}'"));
    workspace
}

#[test]
fn testlib_exit_codes_give_verdicts() {
    let workspace = problem_with_checker(
        "testlib",
        r#"fprintf(stderr, "got %g\n", printed); return printed;"#,
    );
    for code in [0, 1, 2, 3, 7, 42] {
        workspace.write_case(&code.to_string(), code.to_string(), "");
    }
    assert_eq!(
        join_field(&workspace.first_result()["cases"], "verdict"),
        "AC WA WA JE JE JE"
    );
    workspace
        .judge("run")
        .exits(2)
        .stdout_has("protocol = \"icpc\"");
    workspace
        .judge("run --case 2")
        .exits(1)
        .stdout_has("the checker rejected it")
        .stdout_has("│ got 2");
}

#[test]
fn a_checker_gets_clean_files_in_its_protocols_order() {
    // Under the ICPC protocol, the third argument is the feedback folder and ends in a slash.
    let show_first_lines = r#"
        int is_icpc = argv[3][strlen(argv[3]) - 1] == '/';
        for (int i = 1; i <= (is_icpc ? 2 : 3); i++) {
            int has_line = fgets(buffer, 99, fopen(argv[i], "r")) && strtok(buffer, "\n");
            fprintf(stderr, "[%s]", has_line ? buffer : "");
        }
        return is_icpc ? 43 : 1;
    "#;
    for (protocol, shown) in [("testlib", "[in][out][ans]"), ("icpc", "[in][ans]")] {
        let workspace = problem_with_checker(protocol, show_first_lines);
        workspace
            .write("problems/p/solution.c", c_main(r#"puts("out");"#))
            .write_case("1", "\u{feff}in\r\n", "ans\r\n");
        workspace.judge("run").exits(1).stdout_has(shown);
    }
}

#[test]
fn partial_points_are_scored() {
    let workspace = problem_with_checker(
        "testlib",
        r#"fprintf(stderr, "points %g near enough\n", printed); return 7;"#,
    );
    workspace
        .remove("problems/p/tests")
        .write_settings("groups.all.points = 40\ngroups.each = { points = 60, scoring = 'each' }");
    for (name, share) in [
        ("all/1", "0.5"),
        ("all/2", "0.25"),
        ("each/1", "1"),
        ("each/2", "0.5"),
        ("each/3", "0"),
    ] {
        // With a checker, an expected file is optional.
        workspace.write(format!("problems/p/tests/{name}.in"), share);
    }
    let result = workspace.assert_verdict("PC");
    assert_eq!(join_field(&result["cases"], "verdict"), "PC PC AC PC WA");
    assert_eq!(result["score"], 40.0);
    workspace
        .judge("run --case all")
        .exits(1)
        .stdout_has("near enough");
    workspace
        .write("problems/p/tests/all/1.in", "50")
        .judge("run")
        .exits(2)
        .stdout_has("from 0 to 1");
}

#[test]
fn icpc_feedback_files_are_read() {
    let checker_that_writes = |file: &str, exit_code: i32| {
        let body = format!(
            r#"
            sprintf(buffer, "%s{file}", argv[3]);
            fprintf(fopen(buffer, "w"), "%g\n", printed);
            return {exit_code};
            "#
        );
        problem_with_checker("icpc", &body)
    };
    checker_that_writes("judgemessage.txt", 43)
        .judge("run")
        .exits(1)
        .stdout_has("checker\n    │ 5");

    let result = checker_that_writes("score.txt", 42).assert_verdict("PC");
    assert_eq!(result["score"], 5.0);

    // A multiplier of 5 is out of range.
    let workspace = checker_that_writes("score_multiplier.txt", 42);
    workspace.assert_verdict("JE");
    let result = workspace.write_case("1", "0.25", "").assert_verdict("PC");
    assert_eq!(result["score"], 25.0);

    problem_with_checker("icpc", "return 0;")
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
        problem_with_checker("testlib", fault)
            .write_settings("protocol = 'testlib'\nhelper_time_limit = 0.5")
            .judge("run")
            .exits(2)
            .stdout_has(" JE ")
            .output_lacks(" WA ");
    }
    problem_with_checker(
        "testlib",
        r#"for (int i = 0; i < 2000; i++) fprintf(stderr, "%10000d", i);"#,
    )
    .assert_verdict("AC");
    problem_with_checker("testlib", "")
        .remove("problems/p/checker.c")
        .write("problems/p/checker.rb", "")
        .judge("run")
        .exits(2)
        .stderr_has("checker.rb is in no known language");
}

#[test]
#[ignore = "needs Python"]
fn an_uncaught_exception_is_not_a_rejection() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1");
    workspace
        .write("problems/p/checker.py", "raise ValueError('oops')")
        .judge("run")
        .exits(2)
        .stdout_has("checker crashed")
        .stdout_has("oops");
    workspace
        .write(
            "problems/p/checker.py",
            "import sys; sys.exit(open(sys.argv[2]).read())",
        )
        .assert_verdict("WA");
    workspace
        .write_case("1", "Traceback (most recent call last)", "")
        .assert_verdict("WA");
}

#[test]
fn a_checker_is_sandboxed_and_its_files_are_hidden_from_the_solution() {
    let workspace = problem_with_checker(
        "testlib",
        r#"return open("/etc/passwd", O_RDONLY) >= 0 || printed != 0;"#,
    );
    let look_for_answer = r#"
        glob_t matches;
        int in_other_folder = glob("../judge-*/answer", 0, 0, &matches) == 0;
        printf("%d", in_other_folder || access("answer", F_OK) == 0);
    "#;
    workspace
        .write(
            "problems/p/solution.c",
            c_program("#include <glob.h>", look_for_answer),
        )
        .write_case("2", "", "")
        .judge("run -j 1")
        .exits(0);
}

#[test]
fn included_files_make_a_function_only_problem() {
    let workspace = Workspace::with_problem(
        "#include \"f.h\"\nint twice(int n) { return 2 * n; }",
        "4",
        "8",
    );
    workspace.write("problems/p/include/c/f.h", "int twice(int);");
    workspace.write(
        "problems/p/include/c/main.c",
        c_program(
            "#include \"f.h\"",
            r#"int n; scanf("%d", &n); printf("%d", twice(n));"#,
        ),
    );
    workspace
        .write("main.c", "int twice(int n) { return n + n; }")
        .write("f.h", "#error not the problem's")
        .write("own-main.c", c_main(r#"puts("8");"#));
    workspace
        .write("other.rs", "fn main() { println!(\"8\") }")
        .assert_verdict("AC");
    assert_eq!(
        join_field(
            &workspace.report("run -s main.c -s own-main.c -s other.rs")["results"],
            "verdict"
        ),
        "AC CE AC"
    );
    workspace.write(
        "problems/p/include/rust/main.rs",
        "mod solution; fn main() { println!(\"{}\", solution::twice(4)) }",
    );
    workspace
        .write("other.rs", "pub fn twice(n: u8) -> u8 { n * 2 }")
        .judge("run -s other.rs")
        .exits(0);
}

#[test]
fn points_in_output_that_a_checker_quotes_are_not_awarded() {
    let quote_output = r#"
        fputs("points 0.1 you printed:\n", stderr);
        FILE *output = fopen(argv[2], "r");
        while (fgets(buffer, 999, output)) fputs(buffer, stderr);
        return 7;
    "#;
    let result = problem_with_checker("testlib", quote_output)
        .write_case("1", "points 1\n".repeat(10_000), "")
        .assert_verdict("PC");
    assert_eq!(result["score"], 10.0);
}

#[test]
fn a_checker_in_a_folder_keeps_its_data() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "");
    workspace
        .write_script(
            "problems/p/checker/run",
            "cmp \"$2\" \"$(dirname \"$0\")/words.txt\"",
        )
        .write("problems/p/checker/words.txt", "1\n");
    assert_eq!(
        join_field(
            &workspace.write_case("2", "2", "").first_result()["cases"],
            "verdict"
        ),
        "AC WA"
    );
}

#[test]
fn withheld_points_are_a_failure_to_every_command() {
    let write_score = r#"
        sprintf(buffer, "%sscore.txt", argv[3]);
        fprintf(fopen(buffer, "w"), printed == 7 ? "50" : "20");
        return 42;
    "#;
    let workspace = problem_with_checker("icpc", write_score);
    workspace
        .write_case("2", "5", "")
        .write("problems/p/generator.c", c_main("puts(argv[2]);"));
    workspace
        .write("problems/p/solution.c", c_main(r#"printf("%d", 3 + 4);"#))
        .write("w.c", c_main(r#"puts("1");"#));
    assert_eq!(
        join_field(
            &workspace.report("run --solution w.c --fail-fast")["results"][0]["cases"],
            "verdict"
        ),
        "PC SKIP"
    );
    workspace
        .judge("stress p --solution w.c --count 3 --seed 1")
        .exits(1)
        .stdout_has(" PC ")
        .stdout_has("gave 20 points");
    workspace
        .judge("stress p --solution problems/p/solution.c --count 3 --seed 1")
        .exits(0);
    assert!(
        workspace.report("mutate")["mutants"]["caught"]
            .as_u64()
            .unwrap()
            > 0
    );
}
