use crate::support::*;
use std::fs::{self, File};
use std::process::Child;

struct Watching<'a> {
    space: &'a Space,
    judge: Child,
    read: usize,
}

impl<'a> Watching<'a> {
    fn start(space: &'a Space, args: &str) -> Self {
        let log = File::create(space.beside("log")).unwrap();
        let judge = space
            .command(args)
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn()
            .unwrap();
        Self {
            space,
            judge,
            read: 0,
        }
    }

    /// What is printed up to the end of the next round.
    fn round(&mut self) -> Ran {
        let new = || self.space.read("../log")[self.read..].to_owned();
        wait_until("a round ends", || new().contains("Ctrl-C ends\n\n"));
        let stdout = new();
        self.read += stdout.len();
        Ran {
            code: 0,
            stdout,
            stderr: String::new(),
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
    watching.round().says("2 of 2");
    for (solution, tally) in [
        (c(""), "0 of 1"),
        ("oops".into(), " CE "),
        (echo(), "1 of 1"),
    ] {
        watching
            .save("problems/p/solution.c", &solution)
            .round()
            .says(tally)
            .omits("other");
    }
    watching
        .save("lib/x.h", "#error broken")
        .round()
        .says("other › ")
        .says("0 of 1");
    watching
        .save("problems/p/tests/2.in", "2")
        .round()
        .says("has no expected file");
    watching
        .save("problems/p/tests/2.out", "2")
        .round()
        .says("2/2 cases");
    watching
        .save("judge.toml", "time_limit = 3")
        .round()
        .says("1 of 2");
    signal(&watching.judge, rustix::process::Signal::INT);
    assert_eq!(watching.judge.wait().unwrap().code(), Some(130));
    assert_eq!(
        space.read("../log").matches("watching for changes").count(),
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
    watching.round().says("› 2");
    // Case 1 now never ends, yet the old failure is shown.
    watching.save(
        "mine.c",
        &c(r#"if (getchar() == '1') pause(); puts("still wrong");"#),
    );
    wait_until("it is shown", || {
        space.read("../log").contains("still wrong")
    });
    watching
        .save("mine.c", &c(r#"puts(getchar() == '1' ? "1" : "two");"#))
        .round()
        .says("2/2 cases")
        .omits("interrupted");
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
            .says("mutate")
            .says("min-score");
    }
}
