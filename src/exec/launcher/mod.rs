//! A launcher process, and `judge`'s handle on it.
//!
//! `judge` sends a launcher a command and three file descriptors over a socket. The launcher
//! starts the program, watches it, and replies when it has ended. When the socket closes, for any
//! reason, the launcher kills what it started and removes its working folder.
//!
//! This file is `judge`'s side, `wire` has the messages, and `serve` is the launcher's side.

mod folder;
mod serve;
mod supervise;
mod wire;

pub use serve::serve_if_launcher;
pub use wire::Ended;

use super::command::{Command, Confinement, Setup};
use super::covers::{Covers, Revealed};
use super::platform::{self, Wait};
use anyhow::{Context, Result, anyhow};
use std::borrow::Cow;
use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{self, Stdio};
use tempfile::TempDir;
use tracing::debug;
use wire::{LAUNCHER_ARGUMENT, Order, Ready, Reply};

const LOST: &str = "a launcher process ended unexpectedly";

pub struct Launcher {
    socket: UnixStream,
    process: process::Child,
    confinement: Confinement,
    revealed: Revealed,
    /// Such as "Landlock ABI 6 and seccomp".
    mechanisms: String,
    folder: TempDir,
    /// False if the working folder is known to be empty, which saves looking at it.
    folder_has_files: bool,
    is_new: bool,
}

impl Launcher {
    pub fn start(
        confinement: Confinement,
        covers: Option<&Covers>,
        revealed: Revealed,
    ) -> Result<Self> {
        let folder = make_working_folder()?;
        let (socket, launchers_socket) = UnixStream::pair()?;
        let process = process::Command::new(platform::judge_executable()?)
            .arg0("judge")
            .arg(LAUNCHER_ARGUMENT)
            .env_clear()
            .envs(platform::launcher_environment())
            .stdin(OwnedFd::from(launchers_socket))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .context("cannot start a launcher process")?;
        let setup = Setup {
            confinement,
            folder: folder.path().to_owned(),
            view: covers.map(|covers| covers.view(&revealed, folder.path())),
        };
        // From here on, an error drops the launcher, which ends its process.
        let mut launcher = Self {
            socket,
            process,
            confinement,
            revealed,
            mechanisms: String::new(),
            folder,
            folder_has_files: false,
            is_new: true,
        };
        wire::send(&launcher.socket, &setup, &[]).context(LOST)?;
        let (ready, _): (Ready, _) = wire::receive(&launcher.socket).context(LOST)?;
        launcher.mechanisms = ready.map_err(|message| anyhow!(message))?;
        Ok(launcher)
    }

    pub fn confinement(&self) -> Confinement {
        self.confinement
    }

    pub fn revealed(&self) -> &Revealed {
        &self.revealed
    }

    /// True until it has run a program.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    pub fn mechanisms(&self) -> &str {
        &self.mechanisms
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn folder_has_files(&self) -> bool {
        self.folder_has_files
    }

    /// The working folder, for a caller that is about to put files in it.
    pub fn folder_to_write(&mut self) -> &Path {
        self.folder_has_files = true;
        self.folder.path()
    }

    pub fn empty_folder(&mut self) -> io::Result<()> {
        if self.folder_has_files {
            folder::clear(self.folder.path())?;
            self.folder_has_files = false;
        }
        Ok(())
    }

    /// Starts a program with these standard input, output and error.
    pub fn begin(&mut self, command: &Command, stdio: [BorrowedFd<'_>; 3]) -> Result<()> {
        let order = Order::Run {
            command: Cow::Borrowed(command),
            has_initial_files: self.folder_has_files,
        };
        wire::send(&self.socket, &order, &stdio).context(LOST)
    }

    pub fn ask_to_stop(&self) -> Result<()> {
        wire::send(&self.socket, &Order::Stop, &[]).context(LOST)
    }

    /// Blocks until the program and all of its processes have ended.
    pub fn wait_for_end(&mut self) -> Result<Ended> {
        let (reply, _): (Reply, _) = wire::receive(&self.socket).context(LOST)?;
        let ended = reply.map_err(|message| anyhow!(message))?;
        self.folder_has_files |= ended.left_files;
        self.is_new = false;
        Ok(ended)
    }

    /// True if the program is running, or is waiting only for a core.
    pub fn program_is_working(&self) -> bool {
        platform::is_working(&self.process)
    }

    /// See `Platform::bytes_written`.
    pub fn bytes_written(&self) -> Option<u64> {
        platform::bytes_written(&self.process)
    }

    pub fn program_waits_for(&self) -> Wait {
        platform::waits_for(&self.process)
    }
}

/// The socket, which becomes readable when the program has ended.
impl AsFd for Launcher {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        // Each step is tried whatever became of the one before, and no result depends on them.
        let closed = self.socket.shutdown(Shutdown::Both);
        let ended = self.process.wait().map(drop);
        // The launcher removes the folder itself, unless the program made that hard.
        let emptied = crate::files::if_exists(folder::clear(self.folder.path())).map(drop);
        if let Err(error) = closed.and(ended).and(emptied) {
            debug!(%error, "cannot clean up after a launcher");
        }
    }
}

fn make_working_folder() -> Result<TempDir> {
    let temp = std::path::absolute(std::env::temp_dir())?;
    let made = tempfile::Builder::new().prefix("judge-").tempdir_in(&temp);
    let working_folder = made.with_context(|| {
        format!(
            "cannot make a working folder in {}; set TMPDIR to a writable folder",
            temp.display()
        )
    })?;
    // Emptying it also closes it to other users.
    folder::clear(working_folder.path())?;
    Ok(working_folder)
}
