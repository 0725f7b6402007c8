//! No process or temporary file outlives its case, or `judge` itself.

use crate::support::*;
use rustix::process::Signal;
use std::fs;
use std::process::{Output, Stdio};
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
        count_processes_with(&format!("sleep\0{}\0", self.seconds)) > 0
    }
}

#[test]
fn a_detached_child_is_killed_when_its_case_ends() {
    let sleep = UniqueSleep::new();
    let solution = format!(
        "trap '' TERM
        setsid sh -c ': > detached; exec {}' &
        until test -e detached; do sleep 0.02; done
        echo ok",
        sleep.command()
    );
    let workspace = Workspace::new();
    workspace
        .write("problems/p/solution.sh", solution)
        .write_case("1", "", "ok");
    workspace.assert_verdict("AC");
    // This also matches a child that has not yet replaced its shell with `sleep`.
    assert_eq!(count_processes_with(&sleep.seconds), 0);
}

/// Sends a signal to `judge run` while its second case hangs, and waits until every process and
/// temporary file of the run is gone.
fn signal_during_second_case(platform: &str, sent: Signal) -> Output {
    let hang_on_second_case = r#"
        if (getchar() == '2') {
            fork();
            pause();
        }
        puts("ok");
    "#;
    let workspace =
        Workspace::with_problem(&c_main(hang_on_second_case), "1", "ok").with_private_cache();
    let temp_dir = workspace.outside_path("temp");
    fs::create_dir(&temp_dir).unwrap();
    let workspace = workspace
        .with_env("JUDGE_PLATFORM", platform)
        .with_env("TMPDIR", &temp_dir);
    workspace
        .write_case("2", "2", "ok")
        .write_settings("time_limit = 100\nallow_processes = true");
    let judge = workspace
        .judge_command("run -j 1 --format json")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    wait_until("the second case has forked", || {
        workspace.count_running_programs() == 2
    });
    send_signal(&judge, sent);
    let output = judge.wait_with_output().unwrap();
    wait_until("no program runs", || {
        workspace.count_running_programs() == 0
    });
    wait_until("no temporary file is left", || {
        fs::read_dir(&temp_dir).unwrap().count() == 0
    });
    output
}

#[test]
fn an_interrupted_judge_reports_and_leaves_nothing_behind() {
    for sent in [Signal::INT, Signal::TERM] {
        let output = signal_during_second_case("linux", sent);
        let report = FinishedCommand::new("run", output).exits(130).json();
        assert_eq!(
            join_field(&report["results"][0]["cases"], "verdict"),
            "AC SKIP"
        );
        assert_eq!(report["passed"], false);
        assert_eq!(report["interrupted"], true);
    }
}

#[test]
fn a_killed_judge_leaves_nothing_behind() {
    for platform in ["linux", "unix"] {
        let output = signal_during_second_case(platform, Signal::KILL);
        assert_eq!(output.status.code(), None);
    }
}

#[test]
fn a_build_that_is_cut_short_is_never_used() {
    let workspace = Workspace::new().with_private_cache();
    // While this file exists, the compiler stops halfway. It is no input of the build, so the
    // second build has the same cache key as the first.
    let stall_file = workspace.outside_path("stall");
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
    workspace
        .write(&stall_file, "")
        .write("judge.toml", settings)
        .write("problems/p/solution.slow", "")
        .write("problems/p/tests/1.in", "");
    let before = workspace.snapshot();
    let mut judge = workspace.judge_command("bless").spawn().unwrap();
    wait_until("the build is half done", || sleep.is_running());
    send_signal(&judge, Signal::KILL);
    judge.wait().unwrap();
    assert_eq!(workspace.snapshot(), before);

    fs::remove_file(stall_file).unwrap();
    workspace.write_case("1", "", "ok").assert_verdict("AC");
}

#[test]
fn the_next_case_starts_in_an_empty_folder() {
    let leave_files = r#"
        puts(access("left", F_OK) && access("shut", F_OK) ? "clean" : "dirty");
        if (creat("left", 0) < 0) return 1;
        if (mkdir("shut", 0700) || creat("shut/inner", 0) < 0) return 1;
        if (symlink("/", "link")) return 1;
    "#;
    let workspace = Workspace::with_problem(&c_main(leave_files), "", "clean").unprivileged();
    workspace
        .write_case("2", "", "clean")
        .write_case("3", "", "clean")
        .judge("run -j 1")
        .exits(0);
}
