//! Observing and signalling processes that are still running.

use rustix::process::{Pid, Signal, kill_process};
use std::fs;
use std::process::Child;
use std::time::{Duration, Instant};

/// This is long enough that only a fault reaches it, even on a busy machine.
const WAIT_LIMIT: Duration = Duration::from_secs(90);

#[track_caller]
pub fn wait_until(description: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(
            start.elapsed() < WAIT_LIMIT,
            "gave up waiting until {description}"
        );
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// How many processes have this text in their command line.
pub fn count_processes_with(text: &str) -> usize {
    let mut count = 0;
    for entry in fs::read_dir("/proc").unwrap() {
        // Some entries are not processes, and a process may end while we look.
        let Ok(command_line) = entry.and_then(|entry| fs::read(entry.path().join("cmdline")))
        else {
            continue;
        };
        if String::from_utf8_lossy(&command_line).contains(text) {
            count += 1;
        }
    }
    count
}

pub fn send_signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}
