//! Reads the state of a launcher's tree from `/proc`. A process may vanish at any step.

use super::{Sample, Wait};
use bstr::ByteSlice;
use std::fs;
use std::time::Duration;

/// The fields of a `stat` file, numbered as in proc(5).
struct Stat(Vec<String>);

impl Stat {
    fn read(dir: &str) -> Option<Self> {
        let line = fs::read(format!("{dir}/stat")).ok()?;
        // The name before the last bracket is the program's to choose.
        let fields = line.rsplit_once_str(")")?.1.to_str().ok()?;
        Some(Self(fields.split_whitespace().map(String::from).collect()))
    }

    fn number(&self, field: usize) -> u64 {
        self.0
            .get(field - 3)
            .and_then(|text| text.parse().ok())
            .unwrap_or(0)
    }

    fn is_runnable(&self) -> bool {
        self.0.first().is_some_and(|state| state == "R")
    }
}

fn threads(pid: i32) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(format!("/proc/{pid}/task"))
        .into_iter()
        .flatten()
        .flatten();
    entries.map(|entry| entry.path().to_string_lossy().into())
}

fn is_runnable(pid: i32) -> bool {
    threads(pid).any(|thread| Stat::read(&thread).is_some_and(|stat| stat.is_runnable()))
}

/// Parents come before their children.
pub fn descendants(root: i32) -> Vec<i32> {
    let mut found = vec![root];
    let mut next = 0;
    while let Some(&pid) = found.get(next) {
        for thread in threads(pid) {
            let children = fs::read_to_string(format!("{thread}/children")).unwrap_or_default();
            found.extend(
                children
                    .split_whitespace()
                    .filter_map(|child| child.parse::<i32>().ok()),
            );
        }
        next += 1;
    }
    found.split_off(1)
}

pub fn sample(launcher: i32, memory_bound: u64) -> Option<Sample> {
    let mut sample = Sample::default();
    let mut ticks = 0;
    let mut living = Vec::new();
    for pid in descendants(launcher) {
        let Some(stat) = Stat::read(&format!("/proc/{pid}")) else {
            continue;
        };
        // Its own user and system time, then that of the children that it has waited for.
        ticks += (14..=17).map(|field| stat.number(field)).sum::<u64>();
        sample.tasks += stat.number(20) as usize;
        sample.runnable =
            sample.runnable || stat.is_runnable() || (stat.number(20) > 1 && is_runnable(pid));
        // A main thread that has exited shows no memory, while the others still use it.
        let resident = |thread: String| {
            Some((Stat::read(&thread)?.number(24), thread)).filter(|(pages, _)| *pages > 0)
        };
        if let Some((pages, thread)) = threads(pid).find_map(resident) {
            sample.memory += pages * rustix::param::page_size() as u64;
            living.push(thread);
        }
        sample.processes += 1;
    }
    if sample.processes > 1 && sample.memory > memory_bound {
        sample.memory = living
            .iter()
            .filter_map(|thread| proportional_memory(thread))
            .sum();
    }
    sample.cpu = Duration::from_secs(ticks) / rustix::param::clock_ticks_per_second() as u32;
    (sample.processes > 0).then_some(sample)
}

/// Resident bytes, with each shared page divided among those who share it. Slow to read.
fn proportional_memory(thread: &str) -> Option<u64> {
    let rollup = fs::read_to_string(format!("{thread}/smaps_rollup")).ok()?;
    let kib = rollup.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    Some(kib.trim_end_matches("kB").trim().parse::<u64>().ok()? * 1024)
}

pub fn is_working(launcher: i32) -> bool {
    descendants(launcher).into_iter().any(is_runnable)
        // Before the program exists and after it has gone, the launcher is the one at work.
        || (descendants(launcher).is_empty() && is_runnable(launcher))
}

pub fn waits_for(launcher: i32) -> Wait {
    let threads = descendants(launcher).into_iter().flat_map(threads);
    let waits: Vec<_> = threads
        .filter_map(|thread| fs::read_to_string(format!("{thread}/wchan")).ok())
        .collect();
    let any = |names: &[&str]| {
        waits
            .iter()
            .any(|wait| names.iter().any(|name| wait.contains(name)))
    };
    if any(&["nanosleep", "pause", "sigsuspend"]) && !any(&["pipe", "poll"]) {
        Wait::Time
    } else if any(&["pipe"]) && waits.iter().all(|wait| wait.contains("pipe")) {
        Wait::Pipe
    } else if any(&["pipe_read"]) && !waits.iter().any(|wait| wait == "0") {
        Wait::Input
    } else {
        Wait::Unknown
    }
}

/// A child's peak memory starts from its parent's, so the launcher lets go of the code that it
/// needed only to start, and resets its own peak.
pub fn shed_resident_code() {
    let maps = fs::read_to_string("/proc/self/smaps").unwrap_or_default();
    let mut mapping = None;
    for line in maps.lines() {
        let mut words = line.split_whitespace();
        match (
            words.next().unwrap_or_default(),
            words.next().unwrap_or_default(),
        ) {
            (range, "r-xp" | "r--p") if line.contains('/') => mapping = range.split_once('-'),
            ("Anonymous:", changed) => {
                let address = |hex| usize::from_str_radix(hex, 16).ok();
                if let Some((Some(start), Some(end))) = mapping
                    .take()
                    .filter(|_| changed == "0")
                    .map(|(start, end)| (address(start), address(end)))
                {
                    // SAFETY: the mapping is a read-only, unchanged view of a file, so each page
                    // comes back as it was when it is next touched.
                    unsafe {
                        libc::madvise(
                            std::ptr::without_provenance_mut(start),
                            end - start,
                            libc::MADV_DONTNEED,
                        )
                    };
                }
            }
            _ => {}
        }
    }
    let _ = fs::write("/proc/self/clear_refs", "5");
}
