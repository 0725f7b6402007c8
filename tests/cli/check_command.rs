//! `judge check`, which tests a problem itself: its inputs, its reference solution, and the
//! example submissions whose folders say which verdict they should get.

use crate::support::*;

/// An example submission that adds two numbers, after running one C statement on each of the
/// problem's two cases.
struct Submission {
    path: &'static str,
    on_first_case: &'static str,
    on_second_case: &'static str,
    /// Whether it behaves as its folder's name promises.
    passes_check: bool,
}

impl Submission {
    fn passing(
        path: &'static str,
        on_first_case: &'static str,
        on_second_case: &'static str,
    ) -> Self {
        Self {
            path,
            on_first_case,
            on_second_case,
            passes_check: true,
        }
    }

    fn failing(
        path: &'static str,
        on_first_case: &'static str,
        on_second_case: &'static str,
    ) -> Self {
        Self {
            path,
            on_first_case,
            on_second_case,
            passes_check: false,
        }
    }

    fn source(&self) -> String {
        c_main(&format!(
            r#"
            long a, b;
            scanf("%ld %ld", &a, &b);
            if (a == 1) {{ {}; }} else {{ {}; }}
            printf("%ld\n", a + b);
            "#,
            self.on_first_case, self.on_second_case
        ))
    }
}

#[test]
fn check_requires_the_folders_verdict_and_no_other_failure() {
    let use_40_mib = "
        volatile char *memory = malloc(40 << 20);
        for (int i = 0; i < 40 << 20; i += 4096) memory[i] = 1
    ";
    let submissions = [
        Submission::passing("accepted/a.c", "", ""),
        Submission::failing("accepted/b.c", "", "a++"),
        Submission::passing("partially_accepted/a.c", "", "abort()"),
        Submission::failing("partially_accepted/b.c", "", ""),
        Submission::failing("partially_accepted/c.c", "a++", "a++"),
        Submission::passing("wrong_answer/a.c", "a++", ""),
        Submission::failing("wrong_answer/b.c", "a++", "abort()"),
        Submission::failing("wrong_answer/c.c", "", ""),
        Submission::failing("wrong_answer/d.c", "not C", ""),
        Submission::passing("time_limit_exceeded/a.c", "", "for (;;)"),
        Submission::failing("time_limit_exceeded/b.c", "a++", "for (;;)"),
        Submission::passing("memory_limit_exceeded/a.c", use_40_mib, ""),
        Submission::passing("run_time_error/a.c", "return 1", ""),
        Submission::failing("run_time_error/b.c", use_40_mib, ""),
    ];
    let workspace = problem_with_validator();
    workspace
        .write_case("9", "9 1", "10")
        .write_settings("time_limit = 0.6\nmemory_limit = 32");
    // The reference comes first in the report.
    let mut names = String::from("solution.c");
    let mut passed = String::from("true");
    for submission in &submissions {
        let name = format!("submissions/{}", submission.path);
        workspace.write(format!("problems/p/{name}"), submission.source());
        names += &format!(" {name}");
        passed += &format!(" {}", submission.passes_check);
    }
    let results = &workspace.report("check")["results"];
    assert_eq!(join_field(results, "solution"), names);
    assert_eq!(join_field(results, "passed"), passed);
    workspace
        .judge("check")
        .exits(1)
        .stdout_has("9 is RE, but only AC or WA or PC is permitted")
        .stdout_has("wrong_answer/b.c › 9")
        .stdout_has("fastest too slow: over")
        .stdout_has("suggested");
}

#[test]
fn check_fails_an_invalid_input_a_wrong_reference_and_an_unknown_folder() {
    let workspace = problem_with_validator();
    workspace.judge("check").exits(0).output_lacks("note");
    workspace
        .write_case("2", "100 1", "101")
        .judge("check")
        .exits(1)
        .stdout_has("tests/2.in is not valid")
        .stdout_has("A is too large");
    workspace
        .write_case("2", "5 1", "7")
        .judge("check")
        .exits(1)
        .stdout_has("2 is WA");
    workspace
        .write_case("2", "5 1", "6")
        .write("problems/p/submissions/wrong/a.c", sum_program())
        .judge("check")
        .exits(2)
        .stderr_has("wrong_answer");
}

#[test]
fn notes_alone_do_not_fail_check() {
    let workspace = Workspace::with_problem(&sum_program(), "1 2", "3");
    let accepts_all_but_words =
        r#"long sum; return fscanf(fopen(argv[2], "r"), "%ld", &sum) == 0;"#;
    workspace
        .write_case("2", "1 2\r\n", "3")
        .write("problems/p/checker.c", c_main(accepts_all_but_words));
    workspace
        .judge("check")
        .exits(0)
        .stdout_has("2 duplicates the input of 1")
        .stdout_has("accepts empty output")
        .stdout_has("not validated");
}
