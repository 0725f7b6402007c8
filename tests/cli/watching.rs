//! `judge run --watch`. A *round* is the judging that follows the start, or a save.

use crate::support::*;
use std::fs::{self, File};
use std::process::Child;

const STDOUT_LOG: &str = "../stdout.log";
const STDERR_LOG: &str = "../stderr.log";

/// A running `judge run --watch`.
struct Watcher<'a> {
    workspace: &'a Workspace,
    judge: Child,
    /// How many bytes of each stream earlier rounds printed.
    stdout_seen: usize,
    stderr_seen: usize,
}

impl<'a> Watcher<'a> {
    fn start(workspace: &'a Workspace, args: &str) -> Self {
        let judge = workspace
            .judge_command(args)
            .stdout(File::create(workspace.path(STDOUT_LOG)).unwrap())
            .stderr(File::create(workspace.path(STDERR_LOG)).unwrap())
            .spawn()
            .unwrap();
        Self {
            workspace,
            judge,
            stdout_seen: 0,
            stderr_seen: 0,
        }
    }

    /// Waits for the next round to end, and returns what was printed since the one before.
    fn round(&mut self) -> CommandOutput {
        let new_stderr = || self.workspace.read(STDERR_LOG).split_off(self.stderr_seen);
        wait_until("a round ends", || new_stderr().contains("Ctrl-C ends\n\n"));
        let stderr = new_stderr();
        let stdout = self.workspace.read(STDOUT_LOG).split_off(self.stdout_seen);
        self.stdout_seen += stdout.len();
        self.stderr_seen += stderr.len();
        CommandOutput {
            command_line: "run --watch".into(),
            stdout,
            stderr,
        }
    }

    /// Saves as many editors do: it writes a new file and renames it over the old one.
    fn save(&mut self, name: &str, text: &str) -> &mut Self {
        fs::rename(
            self.workspace.write(".draft", text).path(".draft"),
            self.workspace.path(name),
        )
        .unwrap();
        self
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        let _ = self.judge.kill();
        let _ = self.judge.wait();
    }
}

#[test]
fn only_the_problem_that_changed_is_judged_again() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1");
    workspace
        .write(
            "problems/other/solution.c",
            c_program("#include \"../../lib/x.h\"", ""),
        )
        .write("lib/x.h", "")
        .write("problems/other/1.in", "")
        .write("problems/other/1.out", "");
    let mut watcher = Watcher::start(&workspace, "run --watch --report problems/p/r.json");
    watcher.round().stdout_has("2 of 2");
    for (solution, tally) in [
        (c_main(""), "0 of 1"),
        ("oops".into(), " CE "),
        (echo_program(), "1 of 1"),
    ] {
        watcher
            .save("problems/p/solution.c", &solution)
            .round()
            .stdout_has(tally)
            .output_lacks("other");
    }
    watcher
        .save("lib/x.h", "#error broken")
        .round()
        .stdout_has("other › ")
        .stdout_has("0 of 1");
    watcher
        .save("problems/p/tests/2.in", "2")
        .round()
        .stderr_has("has no expected file");
    watcher
        .save("problems/p/tests/2.out", "2")
        .round()
        .stdout_has("2/2 cases");
    watcher
        .save("judge.toml", "time_limit = 3")
        .round()
        .stdout_has("1 of 2");
    send_signal(&watcher.judge, rustix::process::Signal::INT);
    assert_eq!(watcher.judge.wait().unwrap().code(), Some(130));
    assert_eq!(
        workspace
            .read(STDERR_LOG)
            .matches("watching for changes")
            .count(),
        8,
        "judging set itself off"
    );
}

#[test]
fn the_last_failure_goes_first_and_a_save_cancels_the_round() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1").with_private_cache();
    workspace
        .write_case("2", "2", "two")
        .write_settings("time_limit = 600")
        .write("mine.c", echo_program());
    let mut watcher = Watcher::start(&workspace, "run --watch -j 1 --solution mine.c");
    watcher.round().stdout_has("› 2");
    // After this save case 1 never ends, so the failure is shown only if case 2 goes first.
    watcher.save(
        "mine.c",
        &c_main(r#"if (getchar() == '1') pause(); puts("still wrong");"#),
    );
    wait_until("it is shown", || {
        workspace.read(STDOUT_LOG).contains("still wrong")
    });
    watcher
        .save(
            "mine.c",
            &c_main(r#"puts(getchar() == '1' ? "1" : "two");"#),
        )
        .round()
        .stdout_has("2/2 cases")
        .output_lacks("interrupted");
    assert_eq!(workspace.count_running_programs(), 0);
}

#[test]
fn a_program_in_a_contest_folder_is_watched_with_its_own_cases() {
    let workspace = Workspace::new();
    workspace
        .write("a.c", echo_program())
        .write("a1.in", "1")
        .write("a1.out", "1")
        .write("b.c", "")
        .write("b1.in", "")
        .write("b1.out", "b");
    let mut watcher = Watcher::start(&workspace, "run a.c --watch");
    watcher
        .round()
        .stdout_has("1/1 cases")
        .stdout_has("1 of 1 solution");
    watcher
        .save("a1.toml", "exit_code = 1")
        .round()
        .stdout_has("the case expects 1");
    watcher
        .save("a.c", &c_main("puts(\"1\"); return 1;"))
        .round()
        .stdout_has("passed: 1 of 1");
}

#[test]
fn a_file_that_the_cases_are_given_is_watched() {
    let workspace =
        Workspace::with_problem(&c_main(r#"putchar(getc(fopen("words", "r")));"#), "", "1");
    workspace
        .write("problems/p/words", "1")
        .write_settings("files = ['words']");
    let mut watcher = Watcher::start(&workspace, "run --watch");
    watcher.round().stdout_has("1/1 cases");
    watcher
        .save("problems/p/words", "2")
        .round()
        .stdout_has("0/1 cases");
}
