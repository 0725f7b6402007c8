//! Messages must show the cause of a failure, and not hide it.

use crate::support::*;

/// Runs its arguments on a terminal of 80 columns, and prints what appears there.
const ON_TERMINAL: &str = r#"
    int master = posix_openpt(O_RDWR);
    grantpt(master);
    unlockpt(master);
    int slave = open(ptsname(master), O_RDWR);
    ioctl(slave, TIOCSWINSZ, &(struct winsize){24, 80});
    if (!fork()) {
        dup2(slave, 1);
        execvp(argv[1], argv + 1);
    }
    close(slave);
    char text[4096];
    for (int count; (count = read(master, text, sizeof text)) > 0;) fwrite(text, 1, count, stdout);
"#;

#[test]
fn a_diff_uses_the_width_of_the_terminal() {
    let prompts = "Enter the first number: Enter the second number: The sum is 1234";
    let long = |middle| format!("{0}{middle}{0}", " word ".repeat(20));
    let workspace = Workspace::with_problem(&echo_program(), prompts, "1234");
    workspace
        .write_case("2", long("wrong"), long("right"))
        .compile_tool(
            "terminal",
            &c_program("#include <sys/ioctl.h>", ON_TERMINAL),
        );
    let screen = workspace
        .shell("../terminal judge run --color never --report saved.json")
        .exits(0)
        .stdout_has(&format!("+ {prompts}"))
        .stdout_has("wrong");
    let cut_line = screen.line_after("    1   │ - …");
    assert!(cut_line.contains("right"), "{screen}");
    assert_eq!(cut_line.chars().count(), 80 - 13, "{screen}");

    for command in ["judge merge saved.json", "../terminal judge run -v"] {
        workspace
            .shell(&format!("{command} --color never || true"))
            .exits(0)
            .stdout_has(&format!("+ {}", long("wrong").trim_end()));
    }
}

#[test]
fn words_that_look_alike_are_spelled_out() {
    let diff_of = |expected: &str, printed: &str| {
        Workspace::with_problem(&echo_program(), printed, expected)
            .judge("run")
            .exits(1)
    };
    diff_of("caf\u{e9}", "cafe\u{301}")
        .stdout_has(r"- caf\u{e9}")
        .stdout_has(r"+ cafe\u{301}");
    diff_of("a\tb", r"a\tb")
        .stdout_has(r"- a\tb")
        .stdout_has(r"+ a\\tb");
    diff_of("да", "нет").stdout_has("- да").stdout_has("+ нет");
}

#[test]
fn the_note_on_a_compile_error_is_the_error_itself() {
    let workspace = course();
    workspace
        .write("class/ann/p.c", "int print_error(void) { return oops; }")
        .judge("grade class --report marks.csv")
        .exits(0);
    let marks = workspace.read("marks.csv");
    assert!(marks.contains("oops"), "{marks}");
}

#[test]
fn a_failed_check_counts_what_failed() {
    let workspace = problem_with_validator();
    workspace
        .write("problems/p/submissions/accepted/good.c", sum_program())
        .write("problems/p/submissions/accepted/bad.c", echo_program())
        .judge("check")
        .exits(1)
        .stdout_has("failed: 1 of 3 submissions not as expected");
    workspace
        .remove("problems/p/submissions")
        .write_case("2", "100 1", "101")
        .judge("check")
        .exits(1)
        .stdout_has("failed: 1 fault in the problems; every submission is as expected");
}
