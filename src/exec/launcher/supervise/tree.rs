//! Kills and reaps the processes of one program.
//!
//! To *reap* a child that has ended is to collect its exit status and its usage, after which the
//! kernel forgets it. The launcher's children are the main process and, on Linux, every process of
//! the tree whose parent has ended. So once the launcher has no children, the whole tree is gone.

use super::usage::UsageTracker;
use crate::exec::platform::Spawner;
use crate::model::Exit;
use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use std::time::{Duration, Instant};

/// How long killed processes are given to end, before the next look.
const KILL_RETRY_INTERVAL: Duration = Duration::from_micros(200);
/// How long to wait for children that the platform does not list, and which so cannot be killed.
const UNLISTED_CHILD_TIMEOUT: Duration = Duration::from_secs(1);
/// The unit of `ru_maxrss`, in bytes.
const MAXRSS_UNIT: u64 = if cfg!(target_vendor = "apple") {
    1
} else {
    1024
};

pub struct ProcessTree {
    main_pid: Pid,
    main_exit: Option<Exit>,
    fault_depth: Option<u64>,
}

/// Whether the launcher still has children.
#[derive(PartialEq)]
pub enum Children {
    SomeAlive,
    AllReaped,
}

impl ProcessTree {
    pub fn new(main_pid: Pid) -> Self {
        Self {
            main_pid,
            main_exit: None,
            fault_depth: None,
        }
    }

    /// How the main process ended, once it has been reaped.
    pub fn main_exit(&self) -> Option<Exit> {
        self.main_exit
    }

    /// See `Ended::fault_depth`.
    pub fn fault_depth(&self) -> Option<u64> {
        self.fault_depth
    }

    /// Reaps every child that has ended, without waiting for the others.
    pub fn reap_ended(&mut self, spawner: &dyn Spawner, usage: &mut UsageTracker) -> Children {
        loop {
            let mut status = 0;
            // SAFETY: `rusage` holds only integers, so all zeros is a valid value.
            let mut rusage: libc::rusage = unsafe { std::mem::zeroed() };
            // SAFETY: Both pointers are to live locals of the types that the call writes.
            let pid = unsafe { libc::wait4(-1, &mut status, libc::WNOHANG, &mut rusage) };
            if pid == 0 {
                return Children::SomeAlive;
            }
            if pid < 0 {
                // The call does not block, so it can only fail for want of children.
                return Children::AllReaped;
            }
            // Only a traced process is reported when it stops, which it does at each signal.
            if libc::WIFSTOPPED(status) {
                let stopped = Pid::from_raw(pid).expect("the id is positive");
                let signal = libc::WSTOPSIG(status);
                if signal == libc::SIGSEGV {
                    self.fault_depth = spawner.fault_depth(stopped);
                }
                spawner.resume(stopped, signal);
                continue;
            }
            let cpu = to_duration(rusage.ru_utime) + to_duration(rusage.ru_stime);
            usage.record_reaped_process(cpu, rusage.ru_maxrss as u64 * MAXRSS_UNIT);
            if pid == self.main_pid.as_raw_pid() {
                self.main_exit = Some(to_exit(status));
            }
        }
    }

    /// Kills every process of the tree, and returns when they have been reaped.
    pub fn kill_and_reap(&mut self, spawner: &dyn Spawner, usage: &mut UsageTracker) {
        accept_failed_kill(kill_process_group(self.main_pid, Signal::KILL));
        // The main process may have left its group. Once it is reaped, its id may be another's.
        if self.main_exit.is_none() {
            accept_failed_kill(kill_process(self.main_pid, Signal::KILL));
        }
        // Other processes may have left the group too, and can start more while they are listed.
        let start = Instant::now();
        while self.reap_ended(spawner, usage) == Children::SomeAlive {
            let survivors = spawner.descendants();
            for &pid in &survivors {
                accept_failed_kill(kill_process(pid, Signal::KILL));
            }
            let only_unlisted_remain = survivors.is_empty() && self.main_exit.is_some();
            if only_unlisted_remain && start.elapsed() > UNLISTED_CHILD_TIMEOUT {
                break;
            }
            std::thread::sleep(KILL_RETRY_INTERVAL);
        }
    }
}

/// A kill usually fails because its target has already ended, as after every normal run. Without
/// a sandbox, the target can also have become another user's. In both cases the thing to do is to
/// go on with the other processes: it is reaping that shows whether any is left.
fn accept_failed_kill(_result: Result<(), Errno>) {}

fn to_duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

fn to_exit(wait_status: libc::c_int) -> Exit {
    if libc::WIFSIGNALED(wait_status) {
        Exit::Signal(libc::WTERMSIG(wait_status))
    } else {
        Exit::Code(libc::WEXITSTATUS(wait_status))
    }
}
