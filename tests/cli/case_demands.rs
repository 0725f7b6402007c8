//! What a case can give and demand besides standard input and output: arguments, an exit code and
//! files.

use crate::support::*;

/// Copies the file that its first argument names to the second. With fewer, it exits with 2.
fn copy_program(change: &str) -> String {
    c_main(&format!(
        r#"
        if (argc < 3) {{ puts("usage"); return 2; }}
        FILE *from = fopen(argv[1], "r"), *to = fopen(argv[2], "w");
        for (int byte; (byte = getc(from)) != EOF;) {{ {change}; putc(byte, to); }}
        "#
    ))
}

fn copy_problem() -> Workspace {
    let workspace = Workspace::new();
    workspace
        .write("problems/p/solution.c", copy_program(""))
        .write("problems/p/tests/copy.toml", "args = ['a b.txt', 'a.bak']")
        .write("problems/p/tests/copy.files/a b.txt", "one\r\ntwo")
        .write("problems/p/tests/copy.outfiles/a.bak", "one\ntwo\n")
        .write("problems/p/tests/usage.toml", "exit_code = 2")
        .write("problems/p/tests/usage.out", "usage");
    workspace
}

fn verdicts(workspace: &Workspace, solution: &str) -> String {
    let report = workspace
        .write("mine.c", solution)
        .report("run p --solution mine.c");
    join_field(&report["results"][0]["cases"], "verdict")
}

#[test]
fn a_differing_file_gets_a_diff_under_its_name_in_every_report() {
    let workspace = copy_problem();
    workspace.judge("run").exits(0).stdout_has("2/2 cases");
    workspace
        .write("mine.c", copy_program("if (byte == 'w') byte = 'W'"))
        .judge("run p --solution mine.c --report r.html --report r.xml --report r.md")
        .exits(1)
        .stdout_has("the file a.bak differs at line 2")
        .stdout_has("args  'a b.txt' a.bak")
        .stdout_has("diff  a.bak  - expected  + written")
        .stdout_has("+ tWo");
    for report in ["r.html", "r.xml", "r.md"] {
        let text = workspace.read(report);
        assert!(text.contains("a b.txt") && text.contains("tWo"), "{text}");
    }
}

#[test]
fn a_signal_or_an_unexpected_error_is_re_and_any_other_wrong_code_is_wa() {
    let workspace = copy_problem();
    for (ending, wanted) in [
        ("return 2", "RE AC"),
        ("return 0", "WA WA"),
        ("return 3", "RE WA"),
        ("fflush(0); abort()", "RE RE"),
    ] {
        let solution = c_main(&format!(r#"puts("usage"); {ending};"#));
        assert_eq!(verdicts(&workspace, &solution), wanted, "{ending}");
    }
}

#[test]
fn a_link_or_a_pipe_is_not_the_expected_file() {
    let workspace = copy_problem();
    let answer = workspace.path("problems/p/tests/copy.outfiles/a.bak");
    for making in [
        format!(r#"symlink("{}", "a.bak")"#, answer.display()),
        r#"symlink("a b.txt", "a.bak")"#.into(),
        r#"mkfifo("a.bak", 0600)"#.into(),
        r#"mkdir("a.bak", 0700)"#.into(),
    ] {
        workspace
            .write("mine.c", c_main(&format!("{making};")))
            .judge("run p --solution mine.c --case copy")
            .exits(1)
            .stdout_has("did not write the file a.bak");
    }
    workspace
        .write("problems/p/tests/deep.outfiles/out/a.bak", "one\ntwo\n")
        .write(
            "mine.c",
            c_main(&format!(
                r#"symlink("{}", "out");"#,
                answer.parent().unwrap().display()
            )),
        )
        .judge("run p --solution mine.c --case deep")
        .exits(1)
        .stdout_has("did not write the file out/a.bak");
}

#[test]
fn a_file_that_is_not_text_is_given_and_compared_byte_for_byte() {
    let workspace = copy_problem();
    workspace
        .write("problems/p/tests/copy.files/a b.txt", b"\0\r\n ")
        .write("problems/p/tests/copy.outfiles/a.bak", b"\0\r\n ");
    assert_eq!(verdicts(&workspace, &copy_program("")), "AC AC");
    assert_eq!(
        verdicts(&workspace, &copy_program("if (byte == 13) continue")),
        "WA AC"
    );
}

#[test]
fn no_case_sees_what_an_earlier_one_was_given_or_left() {
    let workspace = copy_problem();
    workspace
        .write("problems/p/words.txt", "shared")
        .write_settings("files = ['words.txt']")
        .write("problems/p/tests/later.toml", "args = ['words.txt', 'b']")
        .write("problems/p/tests/later.outfiles/b", "shared")
        .write("problems/p/tests/stale.toml", "args = ['words.txt', 'b']")
        .write("problems/p/tests/stale.outfiles/a.bak", "one\ntwo\n");
    let report = workspace.report("run -j 1");
    assert_eq!(
        join_field(&report["results"][0]["cases"], "verdict"),
        "AC AC WA AC"
    );
}

#[test]
fn a_case_that_demands_nothing_or_has_a_wrong_key_is_an_error() {
    let workspace = copy_problem();
    workspace
        .write("problems/p/tests/bare.toml", "args = [1]")
        .write("problems/p/tests/bare.outfiles/.gitkeep", "")
        .write("problems/p/tests/usage.toml", "exit = 2")
        .judge("run")
        .exits(2)
        .stderr_has("tests/bare has no expected file; add bare.out")
        .stderr_has("usage.toml:1: unknown key `exit`");
}

fn usaco_program() -> String {
    c_main(
        r#"
        freopen("p.in", "r", stdin);
        freopen("p.out", "w", stdout);
        long a = 0, b = 0;
        scanf("%ld %ld", &a, &b);
        printf("%ld\n", a + b);
        "#,
    )
}

#[test]
fn a_program_that_uses_files_is_told_of_the_settings_and_then_accepted() {
    let workspace = Workspace::with_problem(&usaco_program(), "1 2", "3");
    workspace
        .judge("run")
        .exits(1)
        .stdout_has("set input_file and output_file");
    workspace
        .write(
            "judge.toml",
            "input_file = '{problem}.in'\noutput_file = '{problem}.out'",
        )
        .judge("run")
        .exits(0);
    workspace.judge_with_input("add p 2", "4 5").exits(0);
    assert_eq!(workspace.read("problems/p/tests/2.out"), "9\n");
    workspace
        .write("mine.c", sum_program())
        .judge("run p --solution mine.c")
        .exits(1)
        .stdout_has("did not write the file p.out")
        .stdout_has("standard output is not judged");
    workspace
        .write_settings("output_file = ''")
        .judge("run p --solution mine.c")
        .exits(0);
    workspace
        .write_settings("input_file = '../x'")
        .judge("run")
        .exits(2);
}

#[test]
fn add_and_bless_write_every_part_of_a_case() {
    let workspace = copy_problem();
    workspace
        .judge("add p help --arg --help --exit-code 2")
        .exits(0);
    assert_eq!(
        workspace.read("problems/p/tests/help.toml"),
        "args = [\"--help\"]\nexit_code = 2\n"
    );
    assert!(!workspace.path("problems/p/tests/help.in").exists());
    workspace
        .judge("add p wrong --arg x")
        .exits(2)
        .stderr_has("exited with code 2");

    workspace.write("problems/p/tests/new.files/x", "new");
    workspace
        .judge("add p new --arg x --arg y --outfile z")
        .exits(2)
        .stderr_has("does not write the file z");
    workspace
        .judge("add p new --arg x --arg y --outfile y")
        .exits(0);
    assert_eq!(workspace.read("problems/p/tests/new.outfiles/y"), "new\n");
    workspace.judge("run").exits(0).stdout_has("4/4 cases");

    workspace.write("problems/p/tests/copy.files/a b.txt", "changed");
    workspace.judge("bless").exits(0).stdout_has("differs");
    workspace.judge("run").exits(1);
    workspace.judge("bless --overwrite").exits(0);
    workspace.judge("run").exits(0);
    assert!(!workspace.path("problems/p/tests/copy.out").exists());
}

#[test]
fn a_checker_judges_each_file_and_can_read_what_the_solution_was_given() {
    let workspace = copy_problem();
    let checker = r#"
        test -e output-name || exit 0
        test "$(cat output-name)" = "$(tail -n 1 arguments)" || exit 3
        test "$(head -n 1 "files/$(head -n 1 arguments)")" = "$(head -n 1 "$2")"
    "#;
    workspace.write("problems/p/checker.sh", checker);
    assert_eq!(
        verdicts(&workspace, &copy_program("if (byte == 'w') byte = 'W'")),
        "AC AC"
    );
    assert_eq!(
        verdicts(&workspace, &copy_program("if (byte == 'n') byte = 'N'")),
        "WA AC"
    );
}

#[test]
fn check_mutate_and_resume_see_the_arguments_and_the_files() {
    let workspace = copy_problem();
    workspace
        .write(
            "problems/p/submissions/wrong_answer/drops.c",
            copy_program("if (byte == 'e') continue"),
        )
        .judge("check")
        .exits(0);
    let report = workspace.report("mutate");
    assert!(
        report["mutants"]["caught"].as_u64().unwrap() >= 3,
        "{report:#}"
    );

    // The reference would stop the grading once the cases are changed.
    workspace
        .remove("problems/p/solution.c")
        .write("class/ann.c", copy_program(""));
    let score = || workspace.report("grade class --resume")["results"][0]["score"].clone();
    assert_eq!(score(), 100.0);
    workspace.write("problems/p/tests/usage.toml", "exit_code = 1");
    assert_eq!(score(), 50.0);
    workspace.write("problems/p/tests/copy.outfiles/a.bak", "other");
    assert_eq!(score(), 0.0);
}

#[test]
fn points_languages_and_public_globs() {
    let workspace = copy_problem();
    workspace
        .write_settings("points = 10\nlanguages = ['c']\npublic = ['us*']")
        .write(
            "class/ann.c",
            c_main(r#"fputs(argv[argc - 1], stderr); puts("Usage"); return 2;"#),
        )
        .write("class/bo.sh", "echo usage; exit 2");
    let report = workspace.report("grade class --feedback pages");
    assert_eq!(join_field(&report["results"], "max_score"), "10.0 10.0");
    assert_eq!(join_field(&report["results"], "verdict"), "RE CE");
    let page = workspace.read("pages/ann.html");
    assert!(page.contains("Usage") && !page.contains("a.bak"), "{page}");

    for (settings, message) in [
        ("languages = ['c++']", "not a language"),
        ("public = ['x*']", "has no cases"),
        ("points = 5\ngroups.g.points = 1", "points of their own"),
        ("files = ['gone.txt']", "gone.txt"),
    ] {
        workspace
            .write_case("g/1", "", "")
            .write_settings(settings)
            .judge("run")
            .exits(2)
            .stderr_has(message);
    }
}

#[test]
fn new_cases_expect_the_files_that_the_others_do() {
    let saves = c_main(r#"puts("saved"); putc(getchar(), fopen("r.txt", "w"));"#);
    let workspace = Workspace::with_problem(&saves, "1", "saved");
    workspace
        .write("problems/p/tests/1.outfiles/r.txt", "1")
        .write("problems/p/tests/2.in", "2")
        .write("problems/p/generator.c", c_main("puts(argv[1]);"))
        .write_settings("generate = [{ case = '3', args = [3] }]")
        .shell("judge gen && judge bless")
        .exits(0);
    assert_eq!(
        verdicts(&workspace, &c_main(r#"puts("saved");"#)),
        "WA WA WA"
    );
    workspace
        .judge("stress p -s mine.c --count 1")
        .exits(1)
        .stdout_has("did not write the file r.txt");
    workspace
        .write_settings("files = ['tests']")
        .judge("run")
        .exits(2)
        .stderr_has("would give the expected file");
}
