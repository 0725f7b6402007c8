//! Two programs talking through `judge`, which passes on what each one writes.
//!
//! Standing between them is what removes the races: neither sees an end of file or a broken pipe
//! until `judge` decides that it should.

use super::launcher::HEARTBEAT;
use super::pipes::{OutputPipe, keep_tail};
use super::platform::Wait;
use super::{
    Abandon, Abandoned, Command, Finished, Launcher, Stop, Termination, platform, poll::wait_for,
};
use anyhow::Result;
use rustix::event::{PollFd, PollFlags};
use rustix::fs::{OFlags, fcntl_setfl};
use std::io::{self, PipeWriter, Write};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

/// Beyond this much undelivered text the writer blocks, as it would on a real pipe.
const BACKLOG: usize = 1 << 20;
/// Where it cannot be seen what a program waits for, this much idleness is taken to be for input.
const BLIND_SETTLING: Duration = Duration::from_millis(500);

/// Two programs that have both been blocked on their pipes for this long always will be.
const DEADLOCK: Duration = Duration::from_millis(300);

pub struct Party<'a> {
    pub launcher: &'a mut Launcher,
    pub command: &'a Command,
    /// Whether this is the end of a guest that has failed, or of a host that will hear no more.
    pub ended_badly: &'a dyn Fn(&Termination) -> bool,
}

pub struct Dialogue {
    pub guest: Finished,
    pub host: Finished,
    /// The host ended without having seen the end of the guest's output.
    pub host_ended_first: bool,
    pub stall: Option<Stall>,
    /// The end of the conversation: lines that start `> ` from the guest and `< ` from the host.
    pub transcript: Vec<u8>,
    pub transcript_total: u64,
}

/// Why neither program did anything for too long.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stall {
    /// Each waits for the other to speak.
    Silence,
    GuestNotReading,
    GuestAsleep,
    Host,
}

struct Side<'a> {
    launcher: &'a mut Launcher,
    max_output: u64,
    stdin: Option<PipeWriter>,
    /// What the other side wrote that this one has not yet been given.
    backlog: Vec<u8>,
    out: OutputPipe,
    err: OutputPipe,
    stderr: Vec<u8>,
    stopped_for: Option<Stop>,
    termination: Option<Termination>,
}

#[derive(Default)]
struct Transcript {
    text: Vec<u8>,
    total: u64,
    speaker: u8,
}

/// Runs both to their ends. The guest is stopped as soon as the host ends badly, and whichever
/// holds things up is once both have been idle for `patience` in all.
pub fn converse(
    guest: Party<'_>,
    host: Party<'_>,
    patience: Duration,
    abandon: Abandon<'_>,
) -> Result<Dialogue> {
    let (guest_failed, is_final) = (guest.ended_badly, host.ended_badly);
    let (mut guest, mut host) = (Side::begin(guest)?, Side::begin(host)?);
    let mut transcript = Transcript::default();
    let (mut idle, mut quiet) = (Duration::ZERO, Duration::ZERO);
    let (mut stall, mut host_ended_first) = (None, false);
    while guest.termination.is_none() || host.termination.is_none() {
        if abandon() {
            return Err(Abandoned.into());
        }
        let start = Instant::now();
        let ready = wait(&guest, &host)?;
        guest.advance(&mut host, ready[0], b'>', &mut transcript)?;
        host.advance(&mut guest, ready[1], b'<', &mut transcript)?;
        guest.deliver();
        host.deliver();

        let waited = start.elapsed();
        let resting = ready == [[false; 3]; 2]
            && waited >= HEARTBEAT
            && !guest.is_working()
            && !host.is_working();
        // A long gap is `judge` being suspended, not the programs being idle.
        let rested = if resting {
            waited.min(HEARTBEAT * 2)
        } else {
            Duration::ZERO
        };
        idle += rested;
        quiet = if resting {
            quiet + rested
        } else {
            Duration::ZERO
        };

        if let Some(termination) = &host.termination {
            host_ended_first |= host.stdin.take().is_some();
            if is_final(termination) {
                guest.stop(Stop::Asked)?;
            } else if guest.backlog.is_empty() {
                guest.stdin = None;
            }
        } else if let Some(termination) = &guest.termination {
            // After a crash, the host first gets to reject what was said before it.
            let clean = !guest_failed(termination);
            let settled = quiet >= HEARTBEAT
                && match host.waits_for() {
                    Wait::Pipe | Wait::Input => true,
                    Wait::Time => false,
                    Wait::Unknown => quiet >= BLIND_SETTLING,
                };
            if host.backlog.is_empty() && (clean || settled) && host.stdin.take().is_some() {
                idle = Duration::ZERO;
            }
        }
        let deadlocked =
            quiet >= DEADLOCK && guest.waits_for() == Wait::Pipe && host.waits_for() == Wait::Pipe;
        if idle > patience || deadlocked {
            let why = diagnose(&guest, &host);
            stall.get_or_insert(why);
            if why == Stall::Host {
                &mut host
            } else {
                &mut guest
            }
            .stop(Stop::Wall)?;
            idle = Duration::ZERO;
        }
    }
    Ok(Dialogue {
        guest: guest.finish(),
        host: host.finish(),
        host_ended_first,
        stall,
        transcript: transcript.text,
        transcript_total: transcript.total,
    })
}

fn diagnose(guest: &Side<'_>, host: &Side<'_>) -> Stall {
    if guest.termination.is_some() {
        Stall::Host
    } else if host.termination.is_some() || guest.waits_for() == Wait::Time {
        Stall::GuestAsleep
    } else if host.waits_for() == Wait::Time {
        Stall::Host
    } else if guest.backlog.is_empty() {
        Stall::Silence
    } else {
        Stall::GuestNotReading
    }
}

/// For each side: whether it has ended, has printed, and has written to standard error.
fn wait(guest: &Side<'_>, host: &Side<'_>) -> io::Result<[[bool; 3]; 2]> {
    let mut fds = Vec::with_capacity(8);
    for (side, other) in [(guest, host), (host, guest)] {
        let when = |wanted: bool| {
            if wanted && side.termination.is_none() {
                PollFlags::IN
            } else {
                PollFlags::empty()
            }
        };
        fds.push(PollFd::new(&side.launcher.socket, when(true)));
        fds.push(PollFd::new(&side.out, when(other.backlog.len() < BACKLOG)));
        fds.push(PollFd::new(&side.err, when(true)));
    }
    for side in [guest, host]
        .into_iter()
        .filter(|side| !side.backlog.is_empty())
    {
        fds.extend(
            side.stdin
                .as_ref()
                .map(|stdin| PollFd::new(stdin, PollFlags::OUT)),
        );
    }
    wait_for(&mut fds, HEARTBEAT)?;
    Ok([0, 3].map(|side| [0, 1, 2].map(|fd| !fds[side + fd].revents().is_empty())))
}

impl<'a> Side<'a> {
    fn begin(party: Party<'a>) -> Result<Self> {
        let (theirs, stdin) = io::pipe()?;
        fcntl_setfl(&stdin, OFlags::NONBLOCK)?;
        let (out, err) = (OutputPipe::new()?, OutputPipe::new()?);
        party.launcher.begin(
            party.command,
            [theirs.as_fd(), out.for_program(), err.for_program()],
        )?;
        Ok(Self {
            launcher: party.launcher,
            max_output: party.command.bounds.output,
            stdin: Some(stdin),
            backlog: Vec::new(),
            out,
            err,
            stderr: Vec::new(),
            stopped_for: None,
            termination: None,
        })
    }

    fn advance(
        &mut self,
        other: &mut Side<'_>,
        [ended, printed, complained]: [bool; 3],
        mark: u8,
        transcript: &mut Transcript,
    ) -> Result<()> {
        if printed || ended {
            let read = self.out.read_into(&mut other.backlog)?;
            transcript.record(mark, &other.backlog[other.backlog.len() - read..]);
            if self.out.total > self.max_output {
                self.stop(Stop::Output)?;
            }
        }
        if complained || ended {
            self.err.read_tail(&mut self.stderr)?;
        }
        if ended {
            let mut termination = self.launcher.end()?;
            if termination.stop == Some(Stop::Asked) || self.stopped_for == Some(Stop::Output) {
                termination.stop = self.stopped_for;
            }
            self.termination = Some(termination);
        }
        Ok(())
    }

    fn deliver(&mut self) {
        let written = match &mut self.stdin {
            Some(stdin) if !self.backlog.is_empty() => stdin.write(&self.backlog),
            _ => Ok(self.backlog.len()),
        };
        match written {
            Ok(count) => drop(self.backlog.drain(..count)),
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted
                ) => {}
            // Nobody is listening any more, which is no fault of the speaker's.
            Err(_) => self.backlog.clear(),
        }
    }

    fn stop(&mut self, why: Stop) -> Result<()> {
        if self.termination.is_none() && self.stopped_for.is_none() {
            self.stopped_for = Some(why);
            self.launcher.ask_to_stop()?;
        }
        Ok(())
    }

    fn is_working(&self) -> bool {
        self.termination.is_none() && platform::is_working(&self.launcher.process)
    }

    fn waits_for(&self) -> Wait {
        platform::waits_for(&self.launcher.process)
    }

    fn finish(self) -> Finished {
        Finished {
            termination: self
                .termination
                .expect("the conversation lasts until both have ended"),
            stderr: self.stderr,
            stderr_start: self.err.head,
            stderr_total: self.err.total,
            stdout_total: self.out.total,
        }
    }
}

impl Transcript {
    fn record(&mut self, speaker: u8, said: &[u8]) {
        let before = self.text.len();
        for line in said.split_inclusive(|&byte| byte == b'\n') {
            let mid_line = self.text.last().is_some_and(|&last| last != b'\n');
            if mid_line && speaker != self.speaker {
                self.text.push(b'\n');
            }
            if !mid_line || speaker != self.speaker {
                self.text.extend([speaker, b' ']);
            }
            self.speaker = speaker;
            self.text.extend(line);
        }
        self.total += (self.text.len() - before) as u64;
        if self.text.len() > 1 << 16 {
            keep_tail(&mut self.text);
        }
    }
}
