//! `judge`'s handle on one launcher process.

mod folder;
mod serve;
mod supervise;
mod wire;

pub use serve::serve_if_launcher;

use super::command::{Command, Confinement, Setup};
use super::pipes::OutputPipe;
use super::poll::wait_for;
use super::{Abandon, Abandoned, platform};
use crate::model::{Stop, Termination};
use anyhow::{Context, Result, anyhow};
use rustix::event::{PollFd, PollFlags};
use std::borrow::Cow;
use std::net::Shutdown;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{self, Stdio};
use std::time::Duration;
use tempfile::TempDir;
use wire::{LAUNCHER_ARGUMENT, Order, Ready, Reply};

pub(super) const HEARTBEAT: Duration = Duration::from_millis(20);

const BRIEF_RUN: Duration = Duration::from_millis(1);

pub struct Launcher {
    pub(super) socket: UnixStream,
    pub(super) process: process::Child,
    folder: TempDir,
    dirty: bool,
    /// A program was started and its reply has not been read.
    busy: bool,
    isolation: String,
}

/// A run, with the end of what it wrote to standard error.
pub struct Finished {
    pub termination: Termination,
    pub stderr: Vec<u8>,
    pub stderr_start: Vec<u8>,
    pub stderr_total: u64,
    pub stdout_total: u64,
}

impl Launcher {
    pub fn start(confinement: Confinement) -> Result<Self> {
        let temp = std::path::absolute(std::env::temp_dir())?;
        let folder = tempfile::Builder::new().prefix("judge-").tempdir_in(&temp);
        let folder = folder.with_context(|| {
            format!(
                "cannot make a working folder in {}; set TMPDIR to a writable folder",
                temp.display()
            )
        })?;
        folder::empty(folder.path())?;
        let (socket, theirs) = UnixStream::pair()?;
        let process = process::Command::new(platform::own_executable()?)
            .arg0("judge")
            .arg(LAUNCHER_ARGUMENT)
            .env_clear()
            .envs(platform::switches())
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .context("cannot start a launcher process")?;
        let setup = Setup {
            confinement,
            folder: folder.path().to_owned(),
        };
        let mut launcher = Self {
            socket,
            process,
            folder,
            dirty: false,
            busy: false,
            isolation: String::new(),
        };
        wire::send(&launcher.socket, &setup, &[]).context(LOST)?;
        let (ready, _): (Ready, _) = wire::receive(&launcher.socket).context(LOST)?;
        launcher.isolation = ready.map_err(|why| anyhow!(why))?;
        Ok(launcher)
    }

    /// The mechanisms that confine this launcher's programs.
    pub fn isolation(&self) -> &str {
        &self.isolation
    }

    /// The working folder, for the caller to put files in or take them from.
    pub fn folder(&mut self) -> &Path {
        self.dirty = true;
        self.folder.path()
    }

    /// Empties the working folder. False means that this launcher must be replaced.
    pub fn reset(&mut self) -> bool {
        !self.busy
            && (!std::mem::take(&mut self.dirty) || folder::empty(self.folder.path()).is_ok())
    }

    /// Runs a program to its end, with its output going to `stdout`. With `merged`, standard
    /// error goes there too, and that many bytes are the bound for both.
    pub fn run(
        &mut self,
        command: &Command,
        stdin: BorrowedFd<'_>,
        stdout: &mut Vec<u8>,
        merged: Option<u64>,
        abandon: Abandon<'_>,
    ) -> Result<Finished> {
        let (mut out, mut err) = (OutputPipe::new()?, OutputPipe::new()?);
        let mut stderr = Vec::new();
        let max_output = merged.unwrap_or(command.bounds.output);
        stdout.clear();
        self.begin(
            command,
            [
                stdin,
                out.for_program(),
                if merged.is_some() {
                    out.for_program()
                } else {
                    err.for_program()
                },
            ],
        )?;
        let mut stopping = false;
        // Most runs are over by now, with their output in the pipe: one wake-up instead of two.
        wait_for(&mut [PollFd::new(&self.socket, PollFlags::IN)], BRIEF_RUN)?;
        loop {
            let mut fds = [
                PollFd::new(&self.socket, PollFlags::IN),
                PollFd::new(&out, PollFlags::IN),
                PollFd::new(&err, PollFlags::IN),
            ];
            wait_for(&mut fds[..if stopping { 1 } else { 3 }], HEARTBEAT)?;
            let [ended, printed, complained] = fds.map(|fd| !fd.revents().is_empty());
            if ended {
                break;
            }
            if printed {
                out.read_into(stdout)?;
            }
            if complained {
                err.read_tail(&mut stderr)?;
            }
            if !stopping && (out.total > max_output || abandon()) {
                stopping = true;
                self.ask_to_stop()?;
            }
        }
        let mut termination = self.end()?;
        // With its writers dead, a pipe holds no more than one read takes.
        out.read_into(stdout)?;
        err.read_tail(&mut stderr)?;
        if out.total > max_output {
            termination.stop = Some(Stop::Output);
        } else if stopping {
            return Err(Abandoned.into());
        }
        Ok(Finished {
            termination,
            stderr,
            stderr_start: err.head,
            stderr_total: err.total,
            stdout_total: out.total,
        })
    }

    pub(super) fn begin(&mut self, command: &Command, stdio: [BorrowedFd<'_>; 3]) -> Result<()> {
        self.busy = true;
        wire::send(
            &self.socket,
            &Order::Run {
                command: Cow::Borrowed(command),
                has_initial_files: self.dirty,
            },
            &stdio,
        )
        .context(LOST)
    }

    pub(super) fn ask_to_stop(&self) -> Result<()> {
        wire::send(&self.socket, &Order::Stop, &[]).context(LOST)
    }

    pub(super) fn end(&mut self) -> Result<Termination> {
        let (reply, _): (Reply, _) = wire::receive(&self.socket).context(LOST)?;
        self.busy = false;
        let (termination, littered) = reply.map_err(|why| anyhow!(why))?;
        self.dirty |= littered;
        Ok(termination)
    }
}

const LOST: &str = "a launcher process ended unexpectedly";

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.process.wait();
        let _ = folder::empty(self.folder.path());
    }
}
