//! A verdict is about the program: inherited limits, a full disk and a suspended `judge` give
//! either the usual verdict or JE.

use crate::support::*;
use rustix::process::Signal;
use serde_json::Value;
use std::process::Stdio;
use std::time::Duration;

const RECURSE: &str = "
    static int down(int depth) {
        volatile char frame[64];
        frame[0] = 1;
        return depth ? down(depth - 1) + frame[0] : 0;
    }
";

/// Does what the first letter of its input asks for, and prints `ok` if that worked.
const TASKS: &str = r#"
    static char block[1 << 16];
    switch (getchar()) {
    case 'r': if (down(1000000) != 1000000) return 1; break;
    case 'a': { volatile char array[argc * 40000000]; array[0] = 1; array[1] = array[0]; break; }
    case 'n': *(volatile int *)(long)(argc - 1) = 1; break;
    case 'e': return 3;
    case 'c': while (clock() < 1.3 * CLOCKS_PER_SEC); break;
    case 'm': *(volatile char *)malloc(200 << 20) = 1; break;
    case 'o': for (int i = 0; i < 200; i++) if (dup(0) < 0) return 1; break;
    case 't':
        for (int i = 0; i < 40; i++) {
            pthread_t thread;
            if (pthread_create(&thread, 0, (void *)pause, 0)) return 1;
        }
        break;
    case 'i': signal(SIGXFSZ, SIG_IGN);
    case 'w':
        for (int file = creat("file", 0600), i = 0; i < 48; i++) {
            if (write(file, block, sizeof block) < 0) return 0;
        }
        break;
    case 'u':
        for (int file = creat("file", 0600), i = 0; i < 48; i++) {
            unlink("file");
            if (write(file, block, sizeof block) < 0) return perror("write"), 1;
        }
    }
    puts("ok");
"#;

/// A problem with a case for each of the `TASKS`. Its solution is already built.
fn with_tasks(workspace: Workspace) -> Workspace {
    workspace
        .write("problems/p/solution.c", c_program(RECURSE, TASKS))
        .write_settings("time_limit = 10");
    let tasks = "recurse array null exit cpu memory open threads ignore write unlinked pass";
    for task in tasks.split(' ') {
        workspace.write_case(task, task, "ok");
    }
    workspace.judge("run --case pass").exits(0);
    workspace
}

/// The report of one case, judged after `setup` has run in bash.
#[track_caller]
fn report_after(workspace: &Workspace, setup: &str, case: &str) -> Value {
    let line = format!("bash -c '{setup} && judge run -j 1 --case {case} --format json'");
    workspace.shell(&line).into_report()
}

#[track_caller]
fn assert_verdict(report: &Value, verdict: &str, text: &str) {
    let result = &report["results"][0];
    assert_eq!(result["verdict"], verdict, "{result:#}");
    assert!(result.to_string().contains(text), "{result:#}");
}

#[test]
fn a_low_stack_limit_is_blamed_only_for_an_overflow() {
    let workspace = with_tasks(Workspace::new());
    for (case, verdict, text) in [
        ("recurse", "JE", "a stack limit of 8"),
        ("array", "JE", "a stack limit of 8"),
        ("null", "RE", "SIGSEGV"),
        ("exit", "RE", "code 3"),
        ("pass", "AC", ""),
    ] {
        let report = report_after(&workspace, "ulimit -s 8192", case);
        assert_verdict(&report, verdict, text);
    }
}

#[test]
fn doctor_shows_a_low_limit() {
    // With no tools to find, `doctor` has no language to try.
    let doctor = "judge=$(command -v judge) && PATH=/nonexistent $judge doctor";
    Workspace::new()
        .shell(&format!("ulimit -s 8192 && {doctor}"))
        .exits(0)
        .stdout_has("a stack limit of 8");
}

#[test]
fn a_hard_limit_that_fails_a_correct_program_is_a_judge_error() {
    let workspace = with_tasks(Workspace::new());
    for (limit, case) in [
        ("-t 1", "cpu"),
        ("-f 8", "write"),
        ("-f 8", "ignore"),
        ("-v 200000", "memory"),
        ("-d 100000", "memory"),
        ("-n 50", "open"),
    ] {
        let report = report_after(&workspace, &format!("ulimit {limit}"), case);
        assert_verdict(&report, "JE", &format!("ulimit {}", &limit[..2]));
    }
}

#[test]
fn soft_limits_and_ample_hard_limits_change_no_verdict() {
    let workspace = with_tasks(Workspace::new());
    let soft = "ulimit -S -s 8192 -f 8 -v 200000 -d 100000 -n 50";
    for case in ["recurse", "write", "memory", "open"] {
        assert_verdict(&report_after(&workspace, soft, case), "AC", "");
    }
    let ample = "ulimit -t 100 -f 8 -v 16000000 -n 500";
    for case in ["exit", "null"] {
        assert_verdict(&report_after(&workspace, ample, case), "RE", "");
    }
}

#[test]
fn a_low_limit_on_processes_is_never_a_mark() {
    // The limit does not apply to root. The user's other processes count towards it, so `judge`
    // itself may be the one that cannot start a thread.
    let workspace = with_tasks(Workspace::new().unprivileged());
    workspace
        .shell("bash -c 'ulimit -u 20 && exec judge run -j 1 --case threads'")
        .exits(2);
}

#[test]
fn a_name_in_a_crash_message_is_no_sign_of_a_limit_on_processes() {
    let solution = c_main(r#"fputs("in solveAgain()", stderr); return 1;"#);
    let workspace = Workspace::with_problem(&solution, "", "");
    assert_verdict(&report_after(&workspace, "ulimit -u 4000", "1"), "RE", "");
}

#[test]
fn a_file_size_limit_that_stops_the_compiler_or_judge_is_a_judge_error() {
    let workspace = with_tasks(Workspace::new());
    let large_executable = c_program("char table[1 << 20] = {1};", r#"puts("ok");"#);
    workspace.write_case("large", "x".repeat(100_000), "ok");
    assert_verdict(&report_after(&workspace, "ulimit -f 8", "large"), "JE", "");
    workspace.write("problems/p/solution.c", large_executable);
    let report = report_after(&workspace, "ulimit -f 100", "pass");
    assert_verdict(&report, "JE", "ulimit -f");
}

/// Runs `line` with a file system of this size at `../small`.
fn with_small_disk(workspace: &Workspace, size: &str, line: &str) -> FinishedCommand {
    workspace.shell(&format!(
        "mkdir -p ../small && unshare --map-root-user --mount sh -c \
         'mount -t tmpfs -o size={size} tmpfs ../small && {line}'"
    ))
}

#[test]
#[ignore = "needs unshare, and user namespaces"]
fn a_full_disk_is_a_judge_error() {
    let workspace = with_tasks(Workspace::new());
    for (size, case, verdict, text) in [
        ("4k", "write", "JE", "too little space"),
        ("2m", "write", "JE", "too little space"),
        ("2m", "unlinked", "JE", "too little space"),
        ("2m", "exit", "RE", "code 3"),
        ("2m", "pass", "AC", ""),
    ] {
        let line = format!("TMPDIR=$PWD/../small judge run --case {case} --format json");
        let report = with_small_disk(&workspace, size, &line).into_report();
        assert_verdict(&report, verdict, text);
    }

    // There is room for a small executable, so only this one fails to build.
    let large_executable = c_program("char table[4 << 20] = {1};", r#"puts("ok");"#);
    workspace.write("problems/p/solution.c", large_executable);
    let line = "JUDGE_CACHE_DIR=$PWD/../small/cache judge run --case pass --format json";
    let report = with_small_disk(&workspace, "3m", line).into_report();
    assert_verdict(&report, "JE", "too little space");
}

/// Suspends `judge run` once this many programs have started, until one of them has ended.
fn run_with_suspension(workspace: &Workspace, programs: usize) -> Value {
    let mut command = workspace.judge_command("run -j 1 --format json");
    let judge = command.stdout(Stdio::piped()).spawn().unwrap();
    wait_until("the programs run", || {
        workspace.count_running_programs() >= programs
    });
    send_signal(&judge, Signal::STOP);
    wait_until("a launcher stops its program", || {
        workspace.count_running_programs() < programs
    });
    // A much shorter suspension could not have harmed a run.
    std::thread::sleep(Duration::from_millis(600));
    send_signal(&judge, Signal::CONT);
    FinishedCommand::new("run", judge.wait_with_output().unwrap()).into_report()
}

/// Builds the problem's programs beforehand, so that no compiler is mistaken for one of them.
fn built(workspace: Workspace) -> Workspace {
    workspace.write_case("build", "0", "ok");
    workspace.judge("run --case build").exits(0);
    workspace
        .remove("problems/p/tests/build.in")
        .remove("problems/p/tests/build.out");
    workspace
}

#[test]
fn a_suspension_does_not_fail_a_program_that_prints_much() {
    let body = r#"if (getchar() == '1') usleep(600000); printf("%-1000000s", "ok");"#;
    let workspace = Workspace::with_problem(&c_main(body), "1", "ok").with_private_cache();
    workspace.write_settings("time_limit = 0.2");
    assert_verdict(&run_with_suspension(&built(workspace), 1), "AC", "");
}

#[test]
fn a_suspension_does_not_pass_a_program_that_sleeps() {
    let body = r#"if (getchar() == '1') sleep(3); puts("ok");"#;
    let workspace = Workspace::with_problem(&c_main(body), "1", "ok").with_private_cache();
    workspace.write_settings("time_limit = 0.1");
    assert_verdict(&run_with_suspension(&built(workspace), 1), "TLE", "");
}

#[test]
fn a_suspension_does_not_fail_a_conversation() {
    let solution = r#"
        if (getchar() == '1') usleep(500000);
        puts("?");
        fflush(stdout);
        return getchar() != '!';
    "#;
    let interactor = r#"
        putchar(fgetc(fopen(argv[1], "r")));
        fflush(stdout);
        getchar();
        putchar('!');
    "#;
    let workspace = Workspace::with_problem(&c_main(solution), "1", "ok").with_private_cache();
    workspace
        .write("problems/p/interactor.c", c_main(interactor))
        .write_settings("time_limit = 0.05\nhelper_time_limit = 0.1");
    assert_verdict(&run_with_suspension(&built(workspace), 2), "AC", "");
}

#[test]
fn a_script_that_is_emptied_while_judge_runs_is_a_judge_error() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "2").with_private_cache();
    // The checker rejects the first case and empties itself. An empty script accepts everything.
    workspace
        .write_case("2", "1", "2")
        .write("problems/p/checker.sh", r#": > "$0"; exit 1"#);
    let report = workspace.report("run -j 1 --no-sandbox");
    assert_eq!(
        join_field(&report["results"][0]["cases"], "verdict"),
        "JE JE"
    );
}

/// Runs `judge` where `file` stands in for the system's file or folder at `path`.
fn with_replaced(workspace: &Workspace, file: &str, path: &str, args: &str) -> FinishedCommand {
    workspace.shell(&format!(
        "unshare --map-root-user --mount sh -c 'mount --bind {file} {path} && judge {args}'"
    ))
}

#[test]
#[ignore = "needs unshare, and user namespaces"]
fn a_program_that_is_killed_for_the_machines_lack_of_memory_is_a_judge_error() {
    let workspace = Workspace::with_problem("", "", "");
    let counters = workspace.outside_path("vmstat");
    for (kills, verdict) in [(7, "RE"), (8, "JE")] {
        let kernel = format!("echo oom_kill {kills} > '{}'", counters.display());
        workspace
            .write(&counters, "oom_kill 7\n")
            .write("killed.sh", format!("{kernel}; kill -9 $$"));
        let args = "run --solution killed.sh --no-sandbox --format json";
        let report = with_replaced(&workspace, "../vmstat", "/proc/vmstat", args).into_report();
        assert_eq!(report["results"][0]["verdict"], verdict);
    }
}

#[test]
#[ignore = "needs unshare, and user namespaces"]
fn a_thread_that_the_container_refuses_is_a_judge_error() {
    let refused = c_main("errno = EAGAIN; perror(0); return 1;");
    let workspace = Workspace::with_problem(&refused, "", "");
    for (limit, verdict) in [("max", "RE"), ("100", "JE")] {
        workspace
            .write("../groups/pids.max", limit)
            .write("../groups/pids/pids.max", limit);
        let args = "run --format json";
        let report = with_replaced(&workspace, "../groups", "/sys/fs/cgroup", args).into_report();
        assert_eq!(report["results"][0]["verdict"], verdict);
    }
}
