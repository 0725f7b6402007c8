//! `judge try`: one run, with nothing hidden.

use crate::support::*;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

#[test]
fn all_of_both_streams_is_passed_on_and_the_usage_follows_on_stderr() {
    let noisy =
        r#"for (int i = 0; i < 50000; i++) { printf("%d\n", i); fprintf(stderr, "e%d\n", i); }"#;
    let workspace = Workspace::new();
    let output = workspace
        .write("a.c", c_main(noisy))
        .judge("try a.c")
        .exits(0);
    let lines = |prefix: &str| {
        (0..50_000)
            .map(|n| format!("{prefix}{n}\n"))
            .collect::<String>()
    };
    assert!(output.stdout == lines(""));
    let ending = output.stderr.strip_prefix(&lines("e")).unwrap();
    assert!(
        ending.contains("of CPU time") && ending.contains("of memory"),
        "{ending}"
    );
}

#[test]
fn output_comes_while_the_program_still_waits_for_input() {
    let asks = r#"puts("name?"); fflush(stdout); char name[9]; scanf("%s", name); printf("hi %s\n", name);"#;
    let workspace = Workspace::new();
    let mut command = workspace
        .write("a.c", c_main(asks))
        .judge_command("try --solution a.c --time-limit 0.1");
    let mut judge = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(judge.stdout.take().unwrap()).lines();
    assert_eq!(lines.next().unwrap().unwrap(), "name?");
    // This is longer than the wall-clock limit, which must not count the time spent typing.
    std::thread::sleep(std::time::Duration::from_millis(1500));
    judge.stdin.take().unwrap().write_all(b"ann\n").unwrap();
    assert_eq!(lines.next().unwrap().unwrap(), "hi ann");
    assert!(judge.wait().unwrap().success());
}

#[test]
fn the_input_may_be_a_case_a_file_or_standard_input() {
    let workspace = Workspace::with_problem(&echo_program(), "case", "wrong");
    workspace
        .write("typed.txt", "file\r\n")
        .write("problems/q/solution.c", "");
    assert_eq!(workspace.judge("try p --case 1").exits(0).stdout, "case\n");
    assert_eq!(
        workspace.judge("try p --input typed.txt").exits(0).stdout,
        "file\n"
    );
    assert_eq!(
        workspace.shell("judge try p < typed.txt").exits(0).stdout,
        "file\n"
    );
    assert_eq!(
        workspace.judge_with_input("try p", "piped").exits(0).stdout,
        "piped"
    );
    workspace
        .judge("try p --case 2")
        .exits(2)
        .stderr_has("no case matches");
    workspace
        .judge("try")
        .exits(2)
        .stderr_has("needs one problem");
    workspace.write("mine.c", sum_program());
    assert_eq!(
        workspace
            .judge_with_input("try --solution mine.c", "1 2")
            .exits(0)
            .stdout,
        "3\n"
    );
}

#[test]
fn a_case_brings_its_arguments_files_and_exit_code() {
    let program =
        r#"fprintf(fopen("p.out", "w"), "%s %c", argv[1], getc(fopen("p.in", "r"))); return 3;"#;
    let workspace = Workspace::with_problem(&c_main(program), "x", "");
    workspace
        .write_settings("input_file = 'p.in'\noutput_file = 'p.out'")
        .write("problems/p/tests/1.toml", "args = ['word']\nexit_code = 3");
    assert_eq!(
        workspace
            .judge("try --case 1")
            .exits(0)
            .stderr_has("file: p.out")
            .stdout,
        "word x"
    );
    workspace
        .judge_with_input("try", "y")
        .exits(1)
        .stdout_has(" y")
        .stderr_has("exited with code 3");
}

#[test]
fn a_program_that_ends_badly_exits_with_1_and_the_sandbox_holds() {
    let workspace = course();
    let answer = workspace.path("problems/p/tests/secret/1.out");
    let peek = format!(r#"return !fopen("{}", "r");"#, answer.display());
    for (body, message) in [
        ("for (;;);", "time limit exceeded"),
        ("abort();", "--debug can show"),
        ("this is no C", "compile error"),
        (&peek, "exited with code 1"),
    ] {
        workspace
            .write("a.c", c_main(body))
            .judge("try p -s a.c --time-limit 0.2")
            .exits(1)
            .stderr_has(message);
    }
}

#[test]
fn a_stream_that_goes_to_a_file_can_be_opened_again_by_name() {
    let workspace = Workspace::new();
    workspace
        .write(
            "a.c",
            c_main(r#"fputs("named", fopen("/dev/stdout", "w"));"#),
        )
        .shell("judge try a.c > printed.txt")
        .exits(0);
    assert_eq!(workspace.read("printed.txt"), "named");
}

#[test]
#[ignore = "needs script, to make a terminal"]
fn on_a_terminal_the_program_writes_to_it_but_does_not_read_from_it() {
    let program = r#"printf("%d %d %d\n", isatty(0), isatty(1), fopen("/dev/stdin", "r") != 0);"#;
    let workspace = Workspace::new();
    workspace
        .write("a.c", c_main(program))
        .shell("script -qec 'judge try a.c' /dev/null")
        .exits(0)
        .stdout_has("0 1 1");
}
