//! Makes the machine fail in the middle of a command. The command must then give the result of an
//! undisturbed run, or exit with 2. It must never turn the fault into a mark.
//!
//! The log shows when each program starts, and so when to inject a fault. The moments are chosen by
//! a seed, but `judge` runs on while a fault is injected, so the rule must hold at any moment.

use crate::support::*;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use rustix::process::{Pid, Resource, Rlimit, Signal, kill_process, prlimit};
use serde_json::{Value, json};
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::Duration;
use walkdir::WalkDir;

const SEED: [u8; 32] = [7; 32];

#[derive(Clone, Copy, Debug)]
enum Fault {
    LaunchersKilled,
    JudgeSuspended,
    /// Writing a file fails, as on a full disk.
    NoRoomForFiles,
    NoMoreDescriptors,
    CacheRemoved,
    CachedFilesEmptied,
    TemporaryFolderRemoved,
}

const FAULTS: [Fault; 7] = [
    Fault::LaunchersKilled,
    Fault::JudgeSuspended,
    Fault::NoRoomForFiles,
    Fault::NoMoreDescriptors,
    Fault::CacheRemoved,
    Fault::CachedFilesEmptied,
    Fault::TemporaryFolderRemoved,
];

/// Which kind of program `judge` is starting.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Compiler,
    Solution,
    Checker,
}

/// A fault, at the start of program number `nth` of a phase.
#[derive(Clone, Copy, Debug)]
struct Injection {
    fault: Fault,
    phase: Phase,
    nth: usize,
}

struct Run {
    exit_code: Option<i32>,
    /// The verdicts, scores and counts of mutants. Null if there was no report.
    marks: Value,
    /// The phase of each program that was started.
    phases: Vec<Phase>,
    stdout: String,
}

/// A problem with a checker, a reference that has a surviving mutant, and a class of four.
fn workspace() -> Workspace {
    let solution = c_main(r#"int n; scanf("%d", &n); printf("%d", n > 5);"#);
    let checker = r#"
        int output, answer;
        if (fscanf(fopen(argv[2], "r"), "%d", &output) != 1) return 2;
        if (fscanf(fopen(argv[3], "r"), "%d", &answer) != 1) return 3;
        return output != answer;
    "#;
    let workspace = Workspace::with_problem(&solution, "1", "0").with_private_cache();
    workspace
        .write_case("2", "9", "1")
        .write_case("3", "5", "0")
        .write("problems/p/checker.c", c_main(checker))
        .write("class/right.c", &solution)
        .write("class/wrong.c", c_main(r#"puts("1");"#))
        .write("class/broken.c", "this does not compile")
        // Unlike an executable, a script still starts when it is empty or gone.
        .write("class/script.sh", "read n; echo $((n > 5))");
    let temporary_folder = workspace.outside_path("tmp");
    fs::create_dir(&temporary_folder).unwrap();
    workspace
        .with_env("JUDGE_LOG", "debug")
        .with_env("TMPDIR", temporary_folder)
}

fn phase_of(log_line: &str) -> Option<Phase> {
    let (_, command) = log_line.split_once("running command=")?;
    Some(
        if command.contains(r#""-o""#) || command.contains(r#""-n""#) {
            Phase::Compiler
        } else if command.contains("/answer") {
            Phase::Checker
        } else {
            Phase::Solution
        },
    )
}

fn run(command: &str, injection: Option<Injection>) -> Run {
    let workspace = workspace();
    let mut judge = workspace
        .judge_command(&format!("{command} -j 2 --format json"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut phases = Vec::new();
    // The report is small enough to wait in its pipe until the log has ended.
    for line in BufReader::new(judge.stderr.take().unwrap()).lines() {
        let Some(phase) = phase_of(&line.unwrap()) else {
            continue;
        };
        let earlier = phases.iter().filter(|other| **other == phase).count();
        phases.push(phase);
        if let Some(injection) = injection
            && injection.phase == phase
            && injection.nth == earlier
        {
            send_signal(&judge, Signal::STOP);
            inject(injection.fault, &judge, &workspace);
            send_signal(&judge, Signal::CONT);
        }
    }
    let output = judge.wait_with_output().unwrap();
    Run {
        exit_code: output.status.code(),
        marks: serde_json::from_slice(&output.stdout).map_or(Value::Null, marks_of),
        phases,
        stdout: String::from_utf8_lossy(&output.stdout).into(),
    }
}

fn marks_of(report: Value) -> Value {
    let results = report["results"].as_array().unwrap();
    let case_verdicts = results
        .iter()
        .map(|result| join_field(&result["cases"], "verdict"));
    json!({
        "verdicts": join_field(&report["results"], "verdict"),
        "scores": join_field(&report["results"], "score"),
        "cases": case_verdicts.collect::<Vec<_>>(),
        "mutants": report["mutants"],
    })
}

/// Programs go on running meanwhile, so a process may be gone before it is reached. The
/// fault is then a little smaller, which is why errors are ignored here.
fn inject(fault: Fault, judge: &Child, workspace: &Workspace) {
    match fault {
        Fault::LaunchersKilled => {
            for launcher in children_of(judge) {
                let _ = kill_process(launcher, Signal::KILL);
            }
        }
        Fault::JudgeSuspended => std::thread::sleep(Duration::from_millis(200)),
        Fault::NoRoomForFiles => lower_limit(judge, Resource::Fsize, 1),
        Fault::NoMoreDescriptors => lower_limit(judge, Resource::Nofile, 8),
        Fault::CacheRemoved => drop(fs::remove_dir_all(workspace.cache_dir())),
        Fault::CachedFilesEmptied => {
            for entry in WalkDir::new(workspace.cache_dir()).into_iter().flatten() {
                let _ = fs::File::options()
                    .write(true)
                    .truncate(true)
                    .open(entry.path());
            }
        }
        Fault::TemporaryFolderRemoved => drop(fs::remove_dir_all(workspace.outside_path("tmp"))),
    }
}

fn lower_limit(judge: &Child, resource: Resource, value: u64) {
    let limit = Rlimit {
        current: Some(value),
        maximum: Some(value),
    };
    let _ = prlimit(Some(Pid::from_child(judge)), resource, limit);
}

fn children_of(process: &Child) -> Vec<Pid> {
    let mut children = Vec::new();
    for thread in fs::read_dir(format!("/proc/{}/task", process.id()))
        .unwrap()
        .flatten()
    {
        let listed = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
        for id in listed.split_whitespace() {
            children.extend(Pid::from_raw(id.parse().unwrap()));
        }
    }
    children
}

fn survives_every_fault(command: &str) {
    let undisturbed = run(command, None);
    assert_eq!(undisturbed.exit_code, Some(0), "{}", undisturbed.stdout);

    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &SEED);
    let mut refusals = 0;
    let mut wrong = Vec::new();
    for fault in FAULTS {
        for phase in [Phase::Compiler, Phase::Solution, Phase::Checker] {
            let programs = undisturbed.phases.iter().filter(|other| **other == phase);
            let nth = random.next_u32() as usize % programs.count();
            let injection = Injection { fault, phase, nth };
            let disturbed = run(command, Some(injection));
            match disturbed.exit_code {
                Some(2) => refusals += 1,
                Some(0) if disturbed.marks == undisturbed.marks => {}
                code => wrong.push(format!("{injection:?}: exit {code:?}, {}", disturbed.marks)),
            }
        }
    }
    assert!(
        wrong.is_empty(),
        "expected {}\n{}",
        undisturbed.marks,
        wrong.join("\n")
    );
    assert!(refusals > 0, "no fault had any effect");
}

#[test]
fn run_gives_the_undisturbed_result_or_exits_with_2() {
    survives_every_fault("run");
}

#[test]
fn grade_gives_the_undisturbed_result_or_exits_with_2() {
    survives_every_fault("grade class");
}

#[test]
fn mutate_gives_the_undisturbed_result_or_exits_with_2() {
    survives_every_fault("mutate");
}
