//! Runs one program on `judge`'s own standard streams, for a person to watch.
//!
//! Its output does not pass through `judge`, so the program sees a terminal if there is one, and its
//! output and its errors stay in order.

use super::command::Command;
use super::launcher::Launcher;
use super::pipes::Finished;
use super::poll::{HEARTBEAT, IsCancelled, is_ready, wait_for};
use crate::model::{Output, RunError, Stderr};
use rustix::event::{PollFd, PollFlags};
use std::fs::File;
use std::io::{self, IsTerminal};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::path::PathBuf;
use std::time::Duration;

/// Waiting for a person to type is not being slow.
const WALL_BOUND: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// Adapts the command. It must be able to open its streams again by name, as with `/dev/stdout`.
pub fn prepare(command: &mut Command, waits_for_person: bool) {
    if waits_for_person {
        command.bounds.wall = WALL_BOUND;
    }
    command.access.write.extend(path_of(&io::stdout()));
    command.access.write.extend(path_of(&io::stderr()));
}

/// `judge`'s own standard input. What is typed is passed on through a pipe, because the program is in
/// another session, and would go on reading the terminal after Ctrl-Z has stopped `judge`.
pub fn inherited_input() -> io::Result<File> {
    if !io::stdin().is_terminal() {
        return Ok(io::stdin().as_fd().try_clone_to_owned()?.into());
    }
    let (reader, mut writer) = io::pipe()?;
    // The copy fails once the program has ended, and otherwise ends with `judge`.
    std::thread::spawn(move || io::copy(&mut io::stdin(), &mut writer));
    Ok(OwnedFd::from(reader).into())
}

/// `None` for a pipe, which the sandbox does not guard.
fn path_of(stream: &impl AsRawFd) -> Option<PathBuf> {
    let link = std::fs::read_link(format!("/proc/self/fd/{}", stream.as_raw_fd()));
    link.into_iter()
        .find(|path| path.is_absolute() && path.exists() && !path.is_dir())
}

pub fn run(
    launcher: &mut Launcher,
    command: &Command,
    stdin: &File,
    is_cancelled: IsCancelled<'_>,
) -> Result<Finished, RunError> {
    launcher.begin(
        command,
        [stdin.as_fd(), io::stdout().as_fd(), io::stderr().as_fd()],
    )?;
    loop {
        let mut fds = [PollFd::new(launcher, PollFlags::IN)];
        wait_for(&mut fds, HEARTBEAT)?;
        if is_ready(&fds[0]) {
            return Ok(Finished {
                ended: launcher.wait_for_end()?,
                stdout: Output::default(),
                stdout_total: 0,
                stderr: Stderr::default(),
            });
        }
        if is_cancelled() {
            launcher.ask_to_stop()?;
            launcher.wait_for_end()?;
            return Err(RunError::Cancelled);
        }
    }
}
