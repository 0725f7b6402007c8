use crate::support::*;
use std::fs::{self, File};
use std::process::Child;

const STDOUT_LOG: &str = "../stdout.log";
const STDERR_LOG: &str = "../stderr.log";

/// A running `judge run --watch`.
struct Watching<'a> {
    space: &'a Space,
    judge: Child,
    /// How many bytes of each stream earlier rounds printed.
    stdout_seen: usize,
    stderr_seen: usize,
}

impl<'a> Watching<'a> {
    fn start(space: &'a Space, args: &str) -> Self {
        let judge = space
            .command(args)
            .stdout(File::create(space.path(STDOUT_LOG)).unwrap())
            .stderr(File::create(space.path(STDERR_LOG)).unwrap())
            .spawn()
            .unwrap();
        Self {
            space,
            judge,
            stdout_seen: 0,
            stderr_seen: 0,
        }
    }

    /// Waits for the next round to end, and returns what was printed since the one before.
    fn round(&mut self) -> CommandOutput {
        let new_stderr = || self.space.read(STDERR_LOG).split_off(self.stderr_seen);
        wait_until("a round ends", || new_stderr().contains("Ctrl-C ends\n\n"));
        let stderr = new_stderr();
        let stdout = self.space.read(STDOUT_LOG).split_off(self.stdout_seen);
        self.stdout_seen += stdout.len();
        self.stderr_seen += stderr.len();
        CommandOutput {
            command_line: "run --watch".into(),
            stdout,
            stderr,
        }
    }

    /// As editors do that write a new file and rename it over the old.
    fn save(&mut self, name: &str, text: &str) -> &mut Self {
        fs::rename(
            self.space.write(".draft", text).path(".draft"),
            self.space.path(name),
        )
        .unwrap();
        self
    }
}

impl Drop for Watching<'_> {
    fn drop(&mut self) {
        let _ = self.judge.kill();
        let _ = self.judge.wait();
    }
}

#[test]
fn only_the_problem_that_changed_is_judged_again() {
    let space = Space::with(&echo(), "1", "1");
    space
        .write(
            "problems/other/solution.c",
            c_with("#include \"../../lib/x.h\"", ""),
        )
        .write("lib/x.h", "")
        .write("problems/other/1.in", "")
        .write("problems/other/1.out", "");
    let mut watching = Watching::start(&space, "run --watch --report problems/p/r.json");
    watching.round().stdout_has("2 of 2");
    for (solution, tally) in [
        (c(""), "0 of 1"),
        ("oops".into(), " CE "),
        (echo(), "1 of 1"),
    ] {
        watching
            .save("problems/p/solution.c", &solution)
            .round()
            .stdout_has(tally)
            .output_lacks("other");
    }
    watching
        .save("lib/x.h", "#error broken")
        .round()
        .stdout_has("other › ")
        .stdout_has("0 of 1");
    watching
        .save("problems/p/tests/2.in", "2")
        .round()
        .stderr_has("has no expected file");
    watching
        .save("problems/p/tests/2.out", "2")
        .round()
        .stdout_has("2/2 cases");
    watching
        .save("judge.toml", "time_limit = 3")
        .round()
        .stdout_has("1 of 2");
    signal(&watching.judge, rustix::process::Signal::INT);
    assert_eq!(watching.judge.wait().unwrap().code(), Some(130));
    assert_eq!(
        space
            .read(STDERR_LOG)
            .matches("watching for changes")
            .count(),
        8,
        "judging set itself off"
    );
}

#[test]
fn the_last_failure_goes_first_and_a_save_drops_the_run() {
    let space = Space::with(&echo(), "1", "1").own_cache();
    space
        .case("2", "2", "two")
        .settings("time_limit = 600")
        .write("mine.c", echo());
    let mut watching = Watching::start(&space, "run --watch -j 1 --solution mine.c");
    watching.round().stdout_has("› 2");
    // Case 1 now never ends, yet the old failure is shown.
    watching.save(
        "mine.c",
        &c(r#"if (getchar() == '1') pause(); puts("still wrong");"#),
    );
    wait_until("it is shown", || {
        space.read(STDOUT_LOG).contains("still wrong")
    });
    watching
        .save("mine.c", &c(r#"puts(getchar() == '1' ? "1" : "two");"#))
        .round()
        .stdout_has("2/2 cases")
        .output_lacks("interrupted");
    assert_eq!(
        processes_with(space.beside("cache (é)").to_str().unwrap()),
        0
    );
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        Space::new()
            .judge(&format!("completions {shell}"))
            .exits(0)
            .stdout_has("mutate")
            .stdout_has("min-score");
    }
}
