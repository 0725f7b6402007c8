//! One of the two running programs of a conversation, and its pipes.
//!
//! A side's *backlog* is what the other program has written and this one has not yet been given.

use super::transcript::{Recorder, Speaker};
use crate::exec::command::Command;
use crate::exec::launcher::{Ended, Launcher};
use crate::exec::pipes::{Finished, OutputPipe};
use crate::exec::platform::Wait;
use crate::exec::poll::{HEARTBEAT, is_ready, wait_for};
use crate::model::{Output, Stderr, Stop, Termination};
use anyhow::Result;
use rustix::event::{PollFd, PollFlags};
use rustix::fs::{OFlags, fcntl_setfl};
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Write};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

/// Once a backlog is this long, the writer is left to block, as it would on a direct pipe.
const MAX_BACKLOG: usize = 1 << 20;

/// Counting what a program has written takes time from the programs, so it is not done often.
const RECOUNT_AFTER: Duration = Duration::from_millis(200);

pub struct Side<'a> {
    launcher: &'a mut Launcher,
    speaker: Speaker,
    max_output: u64,
    /// `None` once the program has been shown the end of its input.
    stdin: Option<PipeWriter>,
    backlog: Vec<u8>,
    stdout_pipe: OutputPipe,
    stderr_pipe: OutputPipe,
    pub stderr: Stderr,
    /// Why `judge` asked the launcher to stop the program, if it did.
    stopped_for: Option<Stop>,
    ended: Option<Ended>,
    /// Set under direct wiring.
    written: Option<WrittenBytes>,
}

/// A program's standard input and output, before it starts.
pub struct Pipes {
    programs_stdin: PipeReader,
    stdin: PipeWriter,
    stdout: OutputPipe,
    is_direct: bool,
}

/// The system's count of what a launcher's programs have written, which `judge` does not see.
struct WrittenBytes {
    at_start: Option<u64>,
    latest: Option<u64>,
    /// When it was last found to have grown.
    grew_at: Instant,
}

impl Pipes {
    pub fn to_judge() -> io::Result<Self> {
        let (programs_stdin, stdin) = io::pipe()?;
        fcntl_setfl(&stdin, OFlags::NONBLOCK)?;
        Ok(Self {
            programs_stdin,
            stdin,
            stdout: OutputPipe::new()?,
            is_direct: false,
        })
    }

    /// For two programs, each of which reads what the other writes.
    pub fn joined() -> io::Result<(Self, Self)> {
        type Pipe = (PipeReader, PipeWriter);
        let between = |incoming: &Pipe, outgoing: &Pipe| {
            io::Result::Ok(Self {
                programs_stdin: incoming.0.try_clone()?,
                stdin: incoming.1.try_clone()?,
                stdout: OutputPipe::shared(outgoing.0.try_clone()?, outgoing.1.try_clone()?),
                is_direct: true,
            })
        };
        let (there, back) = (io::pipe()?, io::pipe()?);
        Ok((between(&back, &there)?, between(&there, &back)?))
    }
}

/// What happened to one side during a wait.
#[derive(Clone, Copy)]
pub struct Events {
    has_ended: bool,
    has_stdout: bool,
    has_stderr: bool,
}

impl Events {
    fn from_polled(fds: &[PollFd<'_>]) -> Self {
        Self {
            has_ended: is_ready(&fds[0]),
            has_stdout: is_ready(&fds[1]),
            has_stderr: is_ready(&fds[2]),
        }
    }

    pub fn any(self) -> bool {
        self.has_ended || self.has_stdout || self.has_stderr
    }
}

/// Waits until there is something to do for either side, or for one heartbeat.
pub fn wait_for_events(first: &Side<'_>, second: &Side<'_>) -> io::Result<[Events; 2]> {
    let mut fds = Vec::with_capacity(8);
    fds.extend(first.fds_to_poll(second));
    fds.extend(second.fds_to_poll(first));
    for side in [first, second] {
        if let Some(stdin) = &side.stdin
            && side.has_backlog()
        {
            fds.push(PollFd::new(stdin, PollFlags::OUT));
        }
    }
    wait_for(&mut fds, HEARTBEAT)?;
    Ok([
        Events::from_polled(&fds[0..3]),
        Events::from_polled(&fds[3..6]),
    ])
}

impl<'a> Side<'a> {
    pub fn begin(
        launcher: &'a mut Launcher,
        command: &Command,
        pipes: Pipes,
        speaker: Speaker,
    ) -> Result<Self> {
        let Pipes {
            programs_stdin,
            stdin,
            stdout: mut stdout_pipe,
            is_direct,
        } = pipes;
        let written = is_direct.then(|| {
            let at_start = launcher.bytes_written();
            WrittenBytes {
                at_start,
                latest: at_start,
                grew_at: Instant::now(),
            }
        });
        let stderr_pipe = OutputPipe::new()?;
        let stdio = [
            programs_stdin.as_fd(),
            stdout_pipe.program_end(),
            stderr_pipe.program_end(),
        ];
        launcher.begin(command, stdio)?;
        stdout_pipe.close_writing_end();
        Ok(Self {
            launcher,
            speaker,
            max_output: command.bounds.output,
            stdin: Some(stdin),
            backlog: Vec::new(),
            stdout_pipe,
            stderr_pipe,
            stderr: Stderr::default(),
            stopped_for: None,
            ended: None,
            written,
        })
    }

    /// In the order that [`Events::from_polled`] reads them.
    fn fds_to_poll(&self, other: &Side<'_>) -> [PollFd<'_>; 3] {
        let readable_if = |wanted: bool| {
            if wanted && self.is_running() {
                PollFlags::IN
            } else {
                PollFlags::empty()
            }
        };
        let other_has_room = other.backlog.len() < MAX_BACKLOG;
        // A closed pipe is always ready, so its place is taken by one that never is.
        let stdout = if self.stdout_is_closed() || self.is_read_directly_by(other) {
            PollFd::new(&self.stderr_pipe, PollFlags::empty())
        } else {
            PollFd::new(&self.stdout_pipe, readable_if(other_has_room))
        };
        [
            PollFd::new(&*self.launcher, readable_if(true)),
            stdout,
            PollFd::new(&self.stderr_pipe, readable_if(true)),
        ]
    }

    /// Once the other has ended, `judge` reads in its place, so that this one never blocks.
    fn is_read_directly_by(&self, other: &Side<'_>) -> bool {
        self.written.is_some() && (other.is_running() || !self.is_running())
    }

    /// Moves what this program wrote into the other's backlog, and takes note if it has ended.
    pub fn handle(
        &mut self,
        events: Events,
        other: &mut Side<'_>,
        recorder: &mut Recorder,
    ) -> Result<()> {
        if (events.has_stdout || events.has_ended) && !self.is_read_directly_by(other) {
            let written = self.stdout_pipe.read_into(&mut other.backlog)?;
            recorder.record(self.speaker, written);
            if self.stdout_pipe.total() > self.max_output {
                self.stop(Stop::Output)?;
            }
        }
        if events.has_stderr || events.has_ended {
            self.stderr_pipe.read_into_stderr(&mut self.stderr)?;
        }
        if events.has_ended {
            let mut ended = self.launcher.wait_for_end()?;
            let termination = &mut ended.termination;
            // The launcher knows only that it was asked to stop. Too much output counts even if
            // the program ended before it could be stopped.
            if termination.stop == Some(Stop::Asked) || self.stopped_for == Some(Stop::Output) {
                termination.stop = self.stopped_for;
            }
            self.ended = Some(ended);
            if let Some(written) = &mut self.written {
                written.latest = self.launcher.bytes_written();
                other.stdout_pipe.stop_blocking()?;
            }
        }
        Ok(())
    }

    /// Gives the program as much of its backlog as its pipe has room for.
    pub fn write_backlog(&mut self) {
        if !self.has_backlog() {
            return;
        }
        let (Some(stdin), None) = (&mut self.stdin, &self.written) else {
            return self.backlog.clear();
        };
        match stdin.write(&self.backlog) {
            Ok(written) => drop(self.backlog.drain(..written)),
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            // The program has closed its input. That is no fault of the other, which wrote this.
            Err(_) => self.backlog.clear(),
        }
    }

    pub fn can_be_wired_directly(&self) -> bool {
        self.launcher.bytes_written().is_some()
    }

    /// Whether the program has lately written anything that `judge` did not see.
    pub fn is_writing_directly(&mut self) -> bool {
        let Some(written) = self.written.as_mut().filter(|_| self.ended.is_none()) else {
            return false;
        };
        if written.grew_at.elapsed() < RECOUNT_AFTER {
            return true;
        }
        let count = self.launcher.bytes_written();
        let has_grown = std::mem::replace(&mut written.latest, count) != count;
        if has_grown {
            written.grew_at = Instant::now();
        }
        has_grown
    }

    /// The system's count takes in standard error and files too, so it is only an upper bound.
    pub fn may_exceed_output_limit(&self) -> bool {
        self.written.as_ref().is_some_and(|written| {
            let counts = written.latest.zip(written.at_start);
            counts
                .is_none_or(|(latest, at_start)| latest.saturating_sub(at_start) > self.max_output)
        })
    }

    pub fn has_backlog(&self) -> bool {
        !self.backlog.is_empty()
    }

    pub fn stdout_is_closed(&self) -> bool {
        self.stdout_pipe.is_at_end()
    }

    pub fn stdin_is_open(&self) -> bool {
        self.stdin.is_some()
    }

    pub fn close_stdin(&mut self) {
        self.stdin = None;
    }

    pub fn stop(&mut self, reason: Stop) -> Result<()> {
        if self.is_running() && self.stopped_for.is_none() {
            self.stopped_for = Some(reason);
            self.launcher.ask_to_stop()?;
        }
        Ok(())
    }

    pub fn termination(&self) -> Option<Termination> {
        self.ended.map(|ended| ended.termination)
    }

    /// True until the program has ended, even while it is blocked.
    pub fn is_running(&self) -> bool {
        self.ended.is_none()
    }

    /// True if the program is using a core, or is waiting for one.
    pub fn is_working(&self) -> bool {
        self.is_running() && self.launcher.program_is_working()
    }

    pub fn waits_for(&self) -> Wait {
        self.launcher.program_waits_for()
    }

    pub fn finish(self) -> Finished {
        Finished {
            ended: self
                .ended
                .expect("a conversation lasts until both programs have ended"),
            stdout: Output::default(),
            stdout_total: self.stdout_pipe.total(),
            stderr: self.stderr,
        }
    }
}
