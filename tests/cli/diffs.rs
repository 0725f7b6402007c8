//! What the terminal shows about a failed case: the diff, hints, colours and the rerun command.

use crate::support::*;

/// The report on a solution that prints the wrong output.
fn failure_report(printed: impl AsRef<[u8]>, expected: impl AsRef<[u8]>) -> CommandOutput {
    Workspace::with_problem(&unhex_program(), hex(printed), expected)
        .judge("run")
        .exits(1)
}

#[test]
fn a_failure_shows_path_input_diff_stderr_and_rerun() {
    let workspace = Workspace::with_problem(
        &c_main(r#"puts("a\nb\nc 7 x\nd"); fputs("debugging\n", stderr);"#),
        "the input\n",
        "a\nb\nc 8 x\nd\n",
    );
    workspace.judge("run").exits(1).stdout_has(
        " WA  p › solution.c › 1
  wrong answer: the output differs at line 3
  input  problems/p/tests/1.in
    │ the input
  diff  - expected  + printed
    1 1 │   a
    2 2 │   b
    3   │ - c 8 x
      3 │ + c 7 x
        │     ^
    4 4 │   d
  stderr
    │ debugging
  rerun  judge run p --case 1
",
    );
}

#[test]
fn the_rerun_command_judges_just_that_case_despite_awkward_names() {
    let workspace = Workspace::named("my (dir) é");
    workspace
        .write("problems/it's [1]/solution.c", echo_program())
        .write("my $file.c", c_main(""));
    for name in ["-x $(false) *", "z"] {
        workspace
            .write(format!("problems/it's [1]/tests/{name}.in"), "1")
            .write(format!("problems/it's [1]/tests/{name}.out"), "1");
    }
    let output = workspace
        .judge("run --solution 'my $file.c' --time-limit 3")
        .exits(1);
    let rerun = output.line_after("  rerun  ");
    assert!(rerun.contains("--time-limit 3"));
    workspace
        .shell(rerun)
        .exits(1)
        .stdout_has("0/1 cases (1 not selected)")
        .stdout_has("-x $(false) *");
}

#[test]
fn white_space_differences_get_a_hint() {
    failure_report("1\n2\n", "1 2\n").stdout_has("only white space differs");
    failure_report("\n5\n", "5\n").stdout_has("only white space differs");
    failure_report("yes\n", "YES\n").stdout_has("only letter case differs");
    failure_report("", "5\n")
        .stdout_has("printed nothing")
        .stdout_has("1   │ - 5");
    failure_report("6\n", "5\n").output_lacks("hint");
}

#[test]
fn missing_and_extra_lines_are_aligned() {
    failure_report("a\nc\nd\n", "a\nb\nc\nd\n").stdout_has("2   │ - b\n    3 2 │   c");
    failure_report("a\nb", "a\nb\nc\n").stdout_has("2 2 │   b\n    3   │ - c\n  rerun");
    failure_report("a\nb\n", "a\n").stdout_has("  2 │ + b");
}

#[test]
fn invisible_and_control_characters_are_escaped() {
    failure_report("b\0\n", "b\n").stdout_has(r"+ b\0");
    failure_report("a\tb\n", "a b\n")
        .stdout_has(r"+ a\tb")
        .stdout_has("- a·b");
    failure_report("a\u{a0}b\u{200b}\u{202e}\n", "a b\n").stdout_has(r"a\u{a0}b\u{200b}\u{202e}");
    let workspace = Workspace::with_problem(
        &c_main(r#"puts("\x1b[2Jx\a"); fputs("\x1b]0;title\a\xc2\x9b", stderr);"#),
        "\x1b[2J\n",
        "x\n",
    );
    workspace.write_case("\x1b[2J", "", "");
    workspace
        .judge("run -v --color always")
        .exits(1)
        .stdout_has(r"\x1b[2J")
        .stdout_has(r"\u{9b}")
        .output_lacks("\x1b[2J")
        .output_lacks("\x1b]")
        .output_lacks("\x07");
}

#[test]
fn exact_shows_line_ends() {
    let workspace = Workspace::with_problem(&unhex_program(), hex("1 \n"), "1\n");
    workspace
        .write_case("2", hex("1"), "1\n")
        .write_case("3", hex("1\r\n"), "1\n")
        .write_settings("compare = 'exact'");
    workspace
        .judge("run")
        .exits(1)
        .stdout_has("+ 1·")
        .stdout_has("+ 1 (no line end)")
        .stdout_has(r"+ 1\r");
}

#[test]
fn the_diff_of_a_huge_output_is_short() {
    let long_line = |middle: &str| format!("{0}{middle}{0}\n", "é".repeat(1_250_000));
    let output = Workspace::with_problem(&echo_program(), long_line("X"), long_line("Y"))
        .judge("run --time-limit 20")
        .exits(1)
        .stdout_has("éXé")
        .stdout_has("éYé")
        .stdout_has("bytes…]")
        .stdout_has("[…");
    assert!(output.stdout.len() < 2000);

    let many_lines = |word: &str| -> String {
        (0..1_000_000)
            .map(|number| format!("{word}{number}\n"))
            .collect()
    };
    let output = Workspace::with_problem(&echo_program(), many_lines("a"), many_lines("b"))
        .judge("run --time-limit 20")
        .exits(1)
        .stdout_has("not shown: 999996 more lines expected, 999996 printed");
    assert!(output.stdout.len() < 2000);
}

#[test]
fn many_failures_show_a_few_and_a_count() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "2");
    for number in 2..=500 {
        workspace.write_case(&number.to_string(), "1", "2");
    }
    let output = workspace
        .judge("run")
        .exits(1)
        .stdout_has("497 more cases failed")
        .stdout_has("judge run p --case 4");
    assert_eq!(output.stdout.matches("- expected").count(), 3);
    workspace
        .judge("run p --case 499")
        .exits(1)
        .stdout_has("- expected");
}

#[test]
fn colour_follows_the_flag_and_no_color() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "2");
    workspace.judge("run").exits(1).output_lacks("\x1b");
    workspace
        .judge("run --color always")
        .exits(1)
        .stdout_has("\x1b[32m- ")
        .stdout_has("\x1b[31m+ ");
    let workspace = workspace.with_env("CLICOLOR_FORCE", "1");
    workspace.judge("run").exits(1).stdout_has("\x1b[");
    workspace
        .with_env("NO_COLOR", "1")
        .judge("run")
        .exits(1)
        .output_lacks("\x1b");
}

/// Runs its arguments on a terminal that has never been given a size, and prints what appears
/// there. It creates the file `progress-seen` once the progress bar has appeared.
const ON_TERMINAL: &str = r#"
    int master = posix_openpt(O_RDWR);
    grantpt(master);
    unlockpt(master);
    int slave = open(ptsname(master), O_RDWR);
    if (!fork()) {
        dup2(slave, 1);
        dup2(slave, 2);
        execvp(argv[1], argv + 1);
    }
    close(slave);

    static char screen[1 << 20];
    int length = 0, count, status;
    while ((count = read(master, screen + length, sizeof screen - 1 - length)) > 0) {
        length += count;
        if (strstr(screen, "judging")) close(creat("progress-seen", 0600));
    }
    fwrite(screen, 1, length, stdout);
    wait(&status);
    return WEXITSTATUS(status);
"#;

#[test]
fn a_terminal_of_no_size_gets_colour_progress_and_the_diff() {
    let workspace = Workspace::new().with_env("TERM", "xterm");
    let wait_for_progress = format!(
        r#"
        while (access({:?}, F_OK) != 0) usleep(10000);
        puts("1");
        "#,
        workspace.path("progress-seen")
    );
    workspace
        .write("problems/p/solution.c", c_main(&wait_for_progress))
        .write_case("1", "", "2")
        .write_settings("time_limit = 20")
        .compile_tool("terminal", &c_main(ON_TERMINAL));
    // The sandbox would hide the file that the solution waits for.
    workspace
        .shell("../terminal judge run --no-sandbox")
        .exits(1)
        .stdout_has("\x1b[32m- ")
        .stdout_has("judging");
}

#[test]
fn stderr_is_no_failure_but_a_bad_exit_is() {
    Workspace::with_problem(&c_main(r#"puts("1"); fputs("note\n", stderr);"#), "", "1")
        .assert_verdict("AC");
    let ending_with = |statement: &str| {
        let body = format!(
            r#"
            puts("1");
            fflush(stdout);
            fputs("last words\n", stderr);
            {statement};
            "#
        );
        Workspace::with_problem(&c_main(&body), "", "1")
    };
    ending_with("raise(SIGSEGV)")
        .judge("run")
        .exits(1)
        .stdout_has(" RE ")
        .stdout_has("SIGSEGV")
        .stdout_has("last words");
    ending_with("exit(3)")
        .judge("run")
        .exits(1)
        .stdout_has(" RE ")
        .stdout_has("exited with code 3")
        .stdout_has("last words");
    ending_with("exit(127)").assert_verdict("RE");
}
