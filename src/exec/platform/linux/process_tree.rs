//! Reads the state of a launcher's descendants from `/proc`. The terms *tree* and *runnable* are
//! defined in `platform::interface`.
//!
//! The processes keep running while they are read, so every answer is approximate, and any read
//! may find that its process has gone. Each `Process` and `Task` (the kernel's word for a thread)
//! holds a descriptor, and a tree can have more threads than a launcher may have descriptors, so
//! they are visited one at a time and never collected.

use crate::exec::platform::interface::{Sample, Wait};
use procfs::ProcResult;
use procfs::process::{Process, Stat, Task};
use rustix::process::Pid;
use std::time::Duration;

/// The state that `stat` shows for a runnable thread.
const RUNNABLE: char = 'R';

/// Turns a failed read of `/proc` into `None`, which is an ordinary answer here.
///
/// A process can end at any step. That shows as a missing file, as another error or as a file
/// that stops short, depending on the moment. A process can also deny access to its `wchan` and
/// `smaps_rollup`. Every caller asks again within milliseconds, and the CPU time and peak memory
/// of each process are also read when it is reaped.
fn if_readable<T>(result: ProcResult<T>) -> Option<T> {
    let Ok(value) = result else {
        return None;
    };
    Some(value)
}

fn open_process(pid: Pid) -> Option<Process> {
    if_readable(Process::new(pid.as_raw_pid()))
}

/// `/proc` has a folder for each thread's id too, although it does not list them. `Task` has no
/// methods for some of the files in it, so this opens it as a `Process`.
fn open_thread(thread_id: i32) -> Option<Process> {
    if_readable(Process::new(thread_id))
}

/// The threads of a process, or nothing if it has gone.
fn threads(pid: Pid) -> impl Iterator<Item = Task> {
    let listing = open_process(pid).and_then(|process| if_readable(process.tasks()));
    listing.into_iter().flatten().filter_map(if_readable)
}

/// Every process below `root`. Parents come before their children.
pub fn descendants(root: Pid) -> Vec<Pid> {
    let mut found = children(root);
    let mut visited = 0;
    while let Some(&parent) = found.get(visited) {
        found.extend(children(parent));
        visited += 1;
    }
    found
}

fn children(parent: Pid) -> Vec<Pid> {
    let mut children = Vec::new();
    // The kernel lists each child under the thread that started it.
    for thread in threads(parent) {
        if let Some(ids) = if_readable(thread.children()) {
            children.extend(ids.into_iter().filter_map(|id| Pid::from_raw(id as i32)));
        }
    }
    children
}

fn has_runnable_thread(pid: Pid) -> bool {
    threads(pid)
        .filter_map(|thread| if_readable(thread.stat()))
        .any(|stat| stat.state == RUNNABLE)
}

/// See `Spawner::sample`.
pub fn sample(launcher: Pid, memory_bound: u64) -> Option<Sample> {
    sample_processes(&descendants(launcher), memory_bound)
}

fn sample_processes(pids: &[Pid], memory_bound: u64) -> Option<Sample> {
    let mut sample = Sample::default();
    let mut memories = Vec::new();
    for &pid in pids {
        let Some(stat) = open_process(pid).and_then(|process| if_readable(process.stat())) else {
            continue;
        };
        sample.processes += 1;
        sample.threads += stat.num_threads as usize;
        sample.cpu += cpu_time(&stat);
        if !sample.runnable {
            // The state of a process is only that of its main thread.
            sample.runnable =
                stat.state == RUNNABLE || (stat.num_threads > 1 && has_runnable_thread(pid));
        }
        if let Some(memory) = ProcessMemory::find(pid, &stat) {
            memories.push(memory);
        }
    }
    if sample.processes == 0 {
        return None;
    }
    sample.memory = memories.iter().map(|memory| memory.resident_bytes).sum();
    if sample.processes > 1 && sample.memory > memory_bound {
        sample.memory = memories
            .iter()
            .filter_map(ProcessMemory::proportional_bytes)
            .sum();
    }
    Some(sample)
}

/// The user and system time of a process, and of the children that it has reaped.
fn cpu_time(stat: &Stat) -> Duration {
    let process_ticks = stat.utime + stat.stime;
    let children_ticks = (stat.cutime + stat.cstime) as u64;
    Duration::from_secs(process_ticks + children_ticks) / procfs::ticks_per_second() as u32
}

/// The memory of one process.
struct ProcessMemory {
    /// Includes the whole of each page that is shared with other processes.
    resident_bytes: u64,
    /// A living thread of the process, through which its memory can be inspected.
    thread_id: i32,
}

impl ProcessMemory {
    /// A main thread that has exited shows no memory, although the other threads still use it.
    /// So this asks each thread until one shows some.
    fn find(pid: Pid, main_thread: &Stat) -> Option<Self> {
        if let Some(memory) = Self::shown_by(main_thread) {
            return Some(memory);
        }
        threads(pid)
            .filter_map(|thread| if_readable(thread.stat()))
            .find_map(|stat| Self::shown_by(&stat))
    }

    fn shown_by(thread: &Stat) -> Option<Self> {
        if thread.rss == 0 {
            return None;
        }
        Some(Self {
            resident_bytes: thread.rss * procfs::page_size(),
            thread_id: thread.pid,
        })
    }

    /// Resident bytes, with each shared page divided among the processes that share it. This is
    /// slow, because the kernel has to visit every page.
    fn proportional_bytes(&self) -> Option<u64> {
        let rollup = if_readable(open_thread(self.thread_id)?.smaps_rollup())?;
        let totals = rollup.memory_map_rollup.iter().next()?;
        totals.extension.map.get("Pss").copied()
    }
}

/// See `Platform::is_working`.
pub fn is_working(launcher: Pid) -> bool {
    let tree = descendants(launcher);
    if tree.is_empty() {
        // Before the program exists and after it has gone, the launcher is the one at work.
        return has_runnable_thread(launcher);
    }
    tree.into_iter().any(has_runnable_thread)
}

/// See `Platform::bytes_written`. The kernel adds a process's count to its parent's when it is
/// reaped. The launcher is read first, so that no process is counted twice.
pub fn bytes_written(launcher: Pid) -> Option<u64> {
    let written_by = |pid| Some(if_readable(open_process(pid)?.io())?.wchar);
    let by_reaped = written_by(launcher)?;
    let by_living: u64 = descendants(launcher)
        .into_iter()
        .filter_map(written_by)
        .sum();
    Some(by_reaped + by_living)
}

/// See `Platform::waits_for`.
pub fn waits_for(launcher: Pid) -> Wait {
    let mut wait_channels = Vec::new();
    for thread in descendants(launcher).into_iter().flat_map(threads) {
        if let Some(thread) = open_thread(thread.tid)
            && let Some(channel) = if_readable(thread.wchan())
        {
            wait_channels.push(channel);
        }
    }
    classify_wait(&wait_channels)
}

/// A thread's *wait channel* is the name of the kernel function that it is blocked in, or `0` if
/// it is not blocked. The names vary between kernels, so only a part of each is matched.
fn classify_wait(channels: &[String]) -> Wait {
    let any_in = |function: &str| channels.iter().any(|channel| channel.contains(function));
    let any_asleep = any_in("nanosleep") || any_in("pause") || any_in("sigsuspend");
    let any_on_descriptor = any_in("pipe") || any_in("poll");
    let all_on_pipes = any_in("pipe") && channels.iter().all(|channel| channel.contains("pipe"));
    let any_runnable = channels.iter().any(|channel| channel == "0");
    if any_asleep && !any_on_descriptor {
        Wait::Time
    } else if all_on_pipes {
        Wait::Pipe
    } else if any_in("pipe_read") && !any_runnable {
        Wait::Input
    } else {
        Wait::Unknown
    }
}

#[cfg(test)]
mod tests {
    use super::{Wait, classify_wait, descendants, sample_processes};
    use rustix::process::{Pid, getpid};
    use std::ffi::OsStr;
    use std::io::{Read, Write};
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    #[test]
    fn a_process_is_measured_whatever_its_name_until_it_is_gone() {
        // A process is named after the file that it was started from.
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join(OsStr::from_bytes(b"a) Z (\xff\n) 0"));
        std::os::unix::fs::symlink(which::which("sh").unwrap(), &link).unwrap();
        let mut child = Command::new(link)
            .arg0("sh")
            .args(["-c", "x=$(printf %4000000s); echo; read line"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let pid = Pid::from_child(&child);
        let mut stdout = child.stdout.take().unwrap();
        stdout.read_exact(&mut [0]).unwrap();

        assert!(descendants(getpid()).contains(&pid));
        let sample = sample_processes(&[pid], u64::MAX).unwrap();
        assert_eq!(sample.threads, 1);
        assert!(sample.memory > 2_000_000);
        // Two processes above the bound are measured the slow way.
        assert!(sample_processes(&[pid, pid], 0).unwrap().memory > 2_000_000);

        writeln!(child.stdin.take().unwrap()).unwrap();
        child.wait().unwrap();
        assert!(sample_processes(&[pid], u64::MAX).is_none());
        assert!(descendants(pid).is_empty());
    }

    #[test]
    fn wait_channels_are_classified() {
        let table = [
            ("hrtimer_nanosleep futex_wait", Wait::Time),
            ("hrtimer_nanosleep ep_poll", Wait::Unknown),
            ("anon_pipe_read pipe_write", Wait::Pipe),
            ("pipe_read hrtimer_nanosleep", Wait::Input),
            ("pipe_read 0", Wait::Unknown),
            ("", Wait::Unknown),
        ];
        for (threads, expected) in table {
            let channels: Vec<String> = threads.split_whitespace().map(String::from).collect();
            assert_eq!(classify_wait(&channels), expected, "{threads}");
        }
    }
}
