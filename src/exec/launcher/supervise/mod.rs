//! One run, as the launcher sees it: start the program, watch it until it ends or has to be
//! stopped, and then kill whatever is left of it.
//!
//! A program's *tree* is its first process, the *main process*, and all that descend from it. The
//! run is over when the main process ends. `tree` kills and reaps the processes, and `usage` adds
//! up what they use and compares that with the bounds.

mod tree;
mod usage;

use super::folder::Quota;
use crate::exec::command::Command;
use crate::exec::platform::{Child, Spawner};
use crate::exec::poll::wait_for;
use crate::model::{Exit, Stop, Termination};
use rustix::event::{PollFd, PollFlags};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};
use tree::ProcessTree;
use usage::UsageTracker;

/// How often to look whether the program has ended, on a platform that cannot announce that.
const EXIT_POLL_INTERVAL: Duration = Duration::from_millis(1);

/// The fields mean what they do in `Ended`.
pub struct Supervised {
    pub termination: Termination,
    pub fault_depth: Option<u64>,
}

/// Runs `command` to its end. Anything that arrives on `socket` meanwhile stops it early.
pub fn supervise(
    spawner: &mut dyn Spawner,
    socket: &UnixStream,
    command: &Command,
    stdio: [OwnedFd; 3],
    quota: &mut Quota<'_>,
) -> io::Result<Supervised> {
    let start = Instant::now();
    let child = spawner.spawn(command, stdio)?;
    let mut supervisor = Supervisor {
        spawner,
        socket,
        quota,
        tree: ProcessTree::new(child.pid),
        usage: UsageTracker::new(command.bounds, start),
        child,
    };
    // The tree must be killed even if watching it failed, so the error is passed up only later.
    let stop = supervisor.watch();
    let wall = start.elapsed();

    let Supervisor {
        mut tree,
        mut usage,
        ..
    } = supervisor;
    tree.kill_and_reap(spawner, &mut usage);
    let termination = Termination {
        exit: tree.main_exit().unwrap_or(Exit::Signal(libc::SIGKILL)),
        stop: stop?,
        cpu: usage.reaped_cpu(),
        wall,
        memory: usage.peak_memory(),
        sampled: usage.was_sampled(),
    };
    Ok(Supervised {
        termination,
        fault_depth: tree.fault_depth(),
    })
}

struct Supervisor<'a, 'folder> {
    spawner: &'a dyn Spawner,
    socket: &'a UnixStream,
    quota: &'a mut Quota<'folder>,
    child: Child,
    tree: ProcessTree,
    usage: UsageTracker,
}

/// Why `Supervisor::sleep` returned.
#[derive(PartialEq)]
enum Wakeup {
    /// The socket has an order to stop, or has closed. The main loop reads which it is.
    Socket,
    ExitOrTimeout,
}

impl Supervisor<'_, '_> {
    /// Returns why the program must be stopped, or `None` once it has ended by itself.
    fn watch(&mut self) -> io::Result<Option<Stop>> {
        loop {
            let wakeup = self.sleep()?;
            self.tree.reap_ended(self.spawner, &mut self.usage);
            if self.tree.main_exit().is_some() {
                return Ok(None);
            }
            if wakeup == Wakeup::Socket {
                return Ok(Some(Stop::Asked));
            }
            if self.usage.time_since_last_check() < self.usage.check_interval() {
                continue;
            }
            if let Some(stop) = self.usage.check(self.spawner) {
                return Ok(Some(stop));
            }
            if self.quota.is_exceeded(self.spawner.unlinked_bytes()) {
                return Ok(Some(Stop::Files));
            }
        }
    }

    fn sleep(&self) -> io::Result<Wakeup> {
        let mut descriptors = vec![PollFd::new(self.socket, PollFlags::IN)];
        let timeout = match &self.child.exit_notice {
            Some(exit_notice) => {
                descriptors.push(PollFd::new(exit_notice, PollFlags::IN));
                self.usage.check_interval()
            }
            None => EXIT_POLL_INTERVAL,
        };
        wait_for(&mut descriptors, timeout)?;
        if descriptors[0].revents().is_empty() {
            Ok(Wakeup::ExitOrTimeout)
        } else {
            Ok(Wakeup::Socket)
        }
    }
}
