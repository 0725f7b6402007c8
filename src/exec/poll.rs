//! Waiting for file descriptors, and noticing when to give up.

use rustix::event::{PollFd, Timespec};
use std::io;
use std::time::Duration;

/// While a program runs, `judge` wakes at least this often to see whether it should be stopped.
pub const HEARTBEAT: Duration = Duration::from_millis(20);

/// Asked at every heartbeat. If it returns true, the run is stopped and has no result.
pub type IsCancelled<'a> = &'a (dyn Fn() -> bool + Sync);

/// Waits until one of `fds` is ready or `timeout` has passed. A signal only ends the wait early.
pub fn wait_for(fds: &mut [PollFd<'_>], timeout: Duration) -> io::Result<()> {
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    match rustix::event::poll(fds, Some(&timeout)) {
        Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// After [`wait_for`], whether anything happened to this descriptor.
pub fn is_ready(fd: &PollFd<'_>) -> bool {
    !fd.revents().is_empty()
}
