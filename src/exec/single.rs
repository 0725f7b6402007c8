//! Runs one program on a file, and reads its pipes until it ends.

use super::capture::Collector;
use super::command::Command;
use super::invocation::Capture;
use super::launcher::Launcher;
use super::machine::SuspensionWatch;
use super::pipes::{Finished, OutputPipe};
use super::poll::{HEARTBEAT, IsCancelled, is_ready, wait_for};
use crate::model::{RunError, Stderr, Stop};
use rustix::event::{PollFd, PollFlags};
use std::fs::File;
use std::os::fd::AsFd;
use std::time::Duration;

/// Most runs are over within this time.
const BRIEF_RUN: Duration = Duration::from_millis(1);

#[derive(Clone, Copy)]
pub enum StderrGoes {
    Apart,
    /// `max_bytes` is for both together, and takes the place of the command's bound.
    WithStdout {
        max_bytes: u64,
    },
}

pub fn run(
    launcher: &mut Launcher,
    command: &Command,
    stdin: &File,
    capture: Capture<'_>,
    stderr_goes: StderrGoes,
    is_cancelled: IsCancelled<'_>,
    suspension: &mut SuspensionWatch,
) -> Result<Finished, RunError> {
    let mut stdout_pipe = OutputPipe::new()?;
    let mut stderr_pipe = OutputPipe::new()?;
    let (stderr_end, max_output) = match stderr_goes {
        StderrGoes::Apart => (stderr_pipe.program_end(), command.bounds.output),
        StderrGoes::WithStdout { max_bytes } => (stdout_pipe.program_end(), max_bytes),
    };
    launcher.begin(
        command,
        [stdin.as_fd(), stdout_pipe.program_end(), stderr_end],
    )?;

    // At first only the end is waited for. A brief run then costs one wake-up instead of two,
    // because its output waits in the pipe.
    wait_for(&mut [PollFd::new(launcher, PollFlags::IN)], BRIEF_RUN)?;

    let mut stdout = Collector::new(capture);
    let mut stderr = Stderr::default();
    let mut was_stopped = false;
    loop {
        let mut fds = [
            PollFd::new(launcher, PollFlags::IN),
            PollFd::new(&stdout_pipe, PollFlags::IN),
            PollFd::new(&stderr_pipe, PollFlags::IN),
        ];
        wait_for(&mut fds, HEARTBEAT)?;
        suspension.heartbeat();
        let [has_ended, has_stdout, has_stderr] = fds.each_ref().map(is_ready);
        if has_ended {
            break;
        }
        if has_stdout {
            stdout_pipe.read_into(&mut stdout.unstored)?;
            stdout.store_if_long()?;
        }
        if has_stderr {
            stderr_pipe.read_into_stderr(&mut stderr)?;
        }
        if stdout_pipe.total() > max_output || is_cancelled() {
            launcher.ask_to_stop()?;
            was_stopped = true;
            break;
        }
    }
    let mut ended = launcher.wait_for_end()?;
    stdout_pipe.read_into(&mut stdout.unstored)?;
    stderr_pipe.read_into_stderr(&mut stderr)?;

    if stdout_pipe.total() > max_output {
        ended.termination.stop = Some(Stop::Output);
    } else if was_stopped {
        return Err(RunError::Cancelled);
    }
    Ok(Finished {
        ended,
        stdout: stdout.finish()?,
        stdout_total: stdout_pipe.total(),
        stderr,
    })
}
