//! Waiting for file descriptors.

use rustix::event::{PollFd, Timespec};
use std::io;
use std::time::Duration;

/// Waits until one of `fds` is ready or `timeout` has passed. A signal only ends the wait early.
pub fn wait_for(fds: &mut [PollFd<'_>], timeout: Duration) -> io::Result<()> {
    let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
    match rustix::event::poll(fds, Some(&timeout)) {
        Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}
