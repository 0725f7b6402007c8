//! Inside the launcher: watches one program until it ends or crosses a bound, then reaps its tree.

use super::folder::Quota;
use crate::exec::command::{Bounds, Command};
use crate::exec::platform::{Child, Platform};
use crate::exec::poll::wait_for;
use crate::model::{Exit, MAX_TASKS, Stop, Termination};
use rustix::event::{PollFd, PollFlags};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(10);
/// How often to look for an exit where the system cannot announce one.
const BLIND_TICK: Duration = Duration::from_millis(1);

pub fn supervise(
    platform: &mut dyn Platform,
    socket: &UnixStream,
    command: &Command,
    stdio: [OwnedFd; 3],
    quota: &Quota<'_>,
) -> io::Result<Termination> {
    let start = Instant::now();
    let child = platform.spawn(command, stdio)?;
    let mut meter = Meter {
        bounds: command.bounds,
        start,
        last_tick: start,
        runnable: Duration::ZERO,
        reaped_cpu: Duration::ZERO,
        memory: 0,
        over_memory: false,
        sampled: false,
        exit: None,
    };
    let watched = meter.watch(platform, socket, &child, quota);
    let wall = start.elapsed();
    meter.end_tree(platform, child.pid);
    Ok(Termination {
        exit: meter.exit.unwrap_or(Exit::Signal(libc::SIGKILL)),
        stop: watched?,
        cpu: meter.reaped_cpu,
        wall,
        memory: meter.memory,
        sampled: meter.sampled,
    })
}

struct Meter {
    bounds: Bounds,
    start: Instant,
    last_tick: Instant,
    /// Time during which some thread was running or ready to.
    runnable: Duration,
    reaped_cpu: Duration,
    memory: u64,
    over_memory: bool,
    sampled: bool,
    exit: Option<Exit>,
}

impl Meter {
    fn watch(
        &mut self,
        platform: &dyn Platform,
        socket: &UnixStream,
        child: &Child,
        quota: &Quota<'_>,
    ) -> io::Result<Option<Stop>> {
        loop {
            let mut fds = vec![PollFd::new(socket, PollFlags::IN)];
            fds.extend(
                child
                    .exit_notice
                    .as_ref()
                    .map(|fd| PollFd::new(fd, PollFlags::IN)),
            );
            wait_for(
                &mut fds,
                if child.exit_notice.is_some() {
                    TICK
                } else {
                    BLIND_TICK
                },
            )?;
            self.reap(child.pid);
            if self.exit.is_some() {
                return Ok(None);
            }
            // Whether it is an order to stop or the end of the socket, the order loop reads it.
            if !fds[0].revents().is_empty() {
                return Ok(Some(Stop::Asked));
            }
            if self.last_tick.elapsed() >= TICK
                && let Some(stop) = self.tick(platform, quota)
            {
                return Ok(Some(stop));
            }
        }
    }

    fn tick(&mut self, platform: &dyn Platform, quota: &Quota<'_>) -> Option<Stop> {
        let now = Instant::now();
        let since = now - std::mem::replace(&mut self.last_tick, now);
        let mut cpu = self.reaped_cpu;
        if let Some(sample) = platform.sample(self.bounds.memory) {
            self.sampled = true;
            cpu += sample.cpu;
            if sample.runnable {
                self.runnable += since;
            }
            // Between vfork and exec two processes show the same memory, so one look is not proof.
            let over = sample.memory > self.bounds.memory;
            let confirmed = std::mem::replace(&mut self.over_memory, over) || sample.processes == 1;
            if !over || confirmed {
                self.memory = self.memory.max(sample.memory);
            }
            if sample.tasks > MAX_TASKS {
                return Some(Stop::Tasks);
            }
        }
        let waiting_for_core = self.runnable.saturating_sub(cpu);
        if self.memory > self.bounds.memory {
            Some(Stop::Memory)
        } else if cpu > self.bounds.cpu {
            Some(Stop::Cpu)
        } else if (now - self.start).saturating_sub(waiting_for_core) > self.bounds.wall {
            Some(Stop::Wall)
        } else {
            quota.is_exceeded().then_some(Stop::Files)
        }
    }

    /// Collects every child that has ended, adopted ones too. Returns whether any is left.
    fn reap(&mut self, main: Pid) -> bool {
        loop {
            let mut status = 0;
            // SAFETY: all zeros is a valid `rusage`, and both pointers are to live locals.
            let (pid, usage) = unsafe {
                let mut usage: libc::rusage = std::mem::zeroed();
                (
                    libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage),
                    usage,
                )
            };
            if pid <= 0 {
                return pid == 0;
            }
            let time =
                |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            self.reaped_cpu += time(usage.ru_utime) + time(usage.ru_stime);
            // Sampling alone would miss a brief spike.
            let unit = if cfg!(target_vendor = "apple") {
                1
            } else {
                1024
            };
            self.memory = self.memory.max(usage.ru_maxrss as u64 * unit);
            if pid == main.as_raw_pid() {
                self.exit = Some(if libc::WIFSIGNALED(status) {
                    Exit::Signal(libc::WTERMSIG(status))
                } else {
                    Exit::Code(libc::WEXITSTATUS(status))
                });
            }
        }
    }

    fn end_tree(&mut self, platform: &dyn Platform, main: Pid) {
        let _ = kill_process_group(main, Signal::KILL);
        if self.exit.is_none() {
            let _ = kill_process(main, Signal::KILL);
        }
        let start = Instant::now();
        while self.reap(main) {
            let left = platform.descendants();
            for &pid in &left {
                let _ = kill_process(pid, Signal::KILL);
            }
            // A child that the system will not name cannot be killed; do not wait for it for ever.
            if left.is_empty() && self.exit.is_some() && start.elapsed() > Duration::from_secs(1) {
                break;
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}
