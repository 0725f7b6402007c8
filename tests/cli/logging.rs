//! The log that `JUDGE_LOG` turns on.

use crate::support::*;

fn workspace_with_log(level: &str) -> Workspace {
    Workspace::with_problem(&echo_program(), "1", "1").with_env("JUDGE_LOG", level)
}

#[track_caller]
fn assert_logged(output: &CommandOutput, parts: &[&str]) {
    let has_all_parts = |line: &str| parts.iter().all(|part| line.contains(part));
    let found = output.stderr.lines().any(has_all_parts);
    assert!(found, "no line of the log has {parts:?}\n{output}");
}

#[test]
fn the_log_shows_the_commands_and_a_cache_miss_and_then_a_hit() {
    let workspace = workspace_with_log("debug").with_private_cache();
    let first = workspace.judge("run").exits(0);
    assert_logged(&first, &["cache miss", "solution.c"]);
    assert_logged(&first, &["running", "solution.c"]);

    let second = workspace.judge("run").exits(0).output_lacks("cache miss");
    assert_logged(&second, &["cache hit", "solution.c"]);
    assert_logged(&second, &["running", "cache (é)"]);
}

#[test]
fn the_log_says_which_files_were_taken_as_cases() {
    let workspace = workspace_with_log("debug");
    workspace.write("problems/p/tests/notes.md", "");
    let output = workspace.judge("list").exits(0);
    assert_logged(&output, &["tests/1.in", "is the input of the case"]);
    assert_logged(&output, &["tests/notes.md", "is not taken as a case: "]);
}

#[test]
fn the_log_stays_off_standard_output() {
    let workspace = workspace_with_log("DEBUG");
    for args in ["run", "run --format json"] {
        let output = workspace.judge(args).exits(0).stderr_has("DEBUG");
        assert!(!output.stdout.contains("DEBUG"), "{output}");
    }
}

#[test]
fn there_is_no_log_unless_it_is_asked_for() {
    let unset = Workspace::with_problem(&echo_program(), "1", "1");
    for workspace in [unset, workspace_with_log(""), workspace_with_log("off")] {
        assert_eq!(workspace.judge("run").exits(0).stderr, "");
    }
}

#[test]
fn a_value_that_is_not_a_level_is_an_error() {
    for value in ["yes", "1", "judge=debug"] {
        let output = workspace_with_log(value).judge("run").exits(2);
        assert_eq!(output.stdout, "");
        output.stderr_has(value).stderr_has("write JUDGE_LOG=debug");
    }
}

#[test]
fn a_name_in_the_log_cannot_command_a_terminal_or_github() {
    let workspace = workspace_with_log("debug");
    let dir = "problems/a\x1b[2J\r\n::error::b##[error]c";
    workspace
        .write(format!("{dir}/solution.c"), echo_program())
        .write(format!("{dir}/1.in"), "1")
        .write(format!("{dir}/1.out"), "1");
    let output = workspace.judge("list --color always").exits(0);
    assert_logged(&output, &["[2J\\r\\n::error::b##\\x5berror]c"]);
    for line in output.stderr.split_terminator('\n') {
        let is_harmless = !line.contains(char::is_control) && !line.contains("##[");
        assert!(is_harmless && line.contains(" DEBUG "), "{line:?}");
    }
}
