//! Nothing outlives a run, or `judge`.

use crate::support::*;
use rustix::process::Signal;
use std::fs;
use std::process::Stdio;
use std::sync::atomic::{AtomicU32, Ordering};

/// A long `sleep` whose command line no other process on the machine has.
struct UniqueSleep {
    seconds: String,
}

impl UniqueSleep {
    fn new() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let count = COUNT.fetch_add(1, Ordering::Relaxed);
        Self {
            seconds: format!("3599.{:07}{count}", std::process::id()),
        }
    }

    fn command(&self) -> String {
        format!("sleep {}", self.seconds)
    }

    fn is_running(&self) -> bool {
        // The kernel ends each argument with a NUL, so a shell that only quotes it does not match.
        processes_with(&format!("sleep\0{}\0", self.seconds)) > 0
    }
}

#[test]
fn a_child_that_clings_on_is_killed_with_the_run() {
    let sleep = UniqueSleep::new();
    let solution = format!(
        "trap '' TERM
        setsid sh -c ': > detached; exec {}' &
        until test -e detached; do sleep 0.02; done
        echo ok",
        sleep.command()
    );
    let space = Space::new();
    space
        .write("problems/p/solution.sh", solution)
        .case("1", "", "ok");
    space.assert_verdict("AC");
    // This also matches a child that has not yet replaced its shell with `sleep`.
    assert_eq!(processes_with(&sleep.seconds), 0);
}

#[test]
fn a_signal_to_judge_leaves_nothing_behind() {
    for (platform, sent, code) in [
        ("linux", Signal::INT, Some(130)),
        ("linux", Signal::TERM, Some(130)),
        ("linux", Signal::KILL, None),
        ("unix", Signal::KILL, None),
    ] {
        let hang = r#"if (getchar() == '2') { fork(); pause(); } puts("ok");"#;
        let space = Space::with(&c(hang), "1", "ok")
            .own_cache()
            .env("JUDGE_PLATFORM", platform);
        let (temp, cache) = (space.beside("temp"), space.beside("cache (é)"));
        fs::create_dir(&temp).unwrap();
        let space = space.env("TMPDIR", &temp);
        space
            .case("2", "2", "ok")
            .settings("time_limit = 100\nallow_processes = true");
        let judge = space
            .command("run -j 1 --format json")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let running = || processes_with(cache.to_str().unwrap());
        wait_until("the second case runs", || running() == 2);
        signal(&judge, sent);
        let output = judge.wait_with_output().unwrap();
        assert_eq!(output.status.code(), code);
        wait_until("all is gone", || {
            running() == 0 && fs::read_dir(&temp).unwrap().count() == 0
        });
        if code.is_some() {
            let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!(each(&report["results"][0]["cases"], "verdict"), "AC SKIP");
            assert_eq!(
                (report["passed"].as_bool(), report["interrupted"].as_bool()),
                (Some(false), Some(true))
            );
        }
    }
}

#[test]
fn a_build_that_is_cut_short_is_never_used() {
    let space = Space::new().own_cache();
    // While this file exists, the compiler stops halfway. It is no input of the build, so the
    // second build has the same cache key as the first.
    let stall_file = space.beside("stall");
    let sleep = UniqueSleep::new();
    let compiler = format!(
        "echo half > built; if test -e {stall_file:?}; then {}; fi; echo ok > built",
        sleep.command()
    );
    let settings = format!(
        "[languages.slow]
        extensions = ['slow']
        compile = '''sh -c '{compiler}' '''
        run = 'cat {{dir}}/built'"
    );
    space
        .write(&stall_file, "")
        .write("judge.toml", settings)
        .write("problems/p/solution.slow", "")
        .write("problems/p/tests/1.in", "");
    let before = space.snapshot();
    let mut judge = space.command("bless").spawn().unwrap();
    wait_until("the build is half done", || sleep.is_running());
    signal(&judge, Signal::KILL);
    judge.wait().unwrap();
    assert_eq!(space.snapshot(), before);

    fs::remove_file(stall_file).unwrap();
    space.case("1", "", "ok").assert_verdict("AC");
}

#[test]
fn the_next_run_sees_an_empty_folder() {
    let body = r#"puts(access("left", F_OK) && access("shut", F_OK) ? "clean" : "dirty");
        if (creat("left", 0) < 0 || mkdir("shut", 0700) || creat("shut/inner", 0) < 0 || symlink("/", "link")) return 1;"#;
    let space = Space::with(&c(body), "", "clean").unprivileged();
    space
        .case("2", "", "clean")
        .case("3", "", "clean")
        .judge("run -j 1")
        .exits(0);
}
