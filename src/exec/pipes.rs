//! `judge`'s ends of the pipes that a program writes to.

use super::launcher::Ended;
use super::platform;
use crate::model::{Output, Stderr, Tail};
use rustix::fs::{OFlags, fcntl_setfl};
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, BorrowedFd};

/// How much is kept of the start of standard error, and of the end of any long text.
const KEPT_BYTES: usize = 16 << 10;
/// The most that one read takes, so that a busy pipe cannot starve the others. No pipe holds more,
/// so once a program has ended, one read gets all that is left.
const MAX_READ: u64 = 1 << 20;
/// A pipe is enlarged once this much has come through it, which is its usual capacity.
const ENLARGE_AFTER: u64 = 1 << 16;

/// How a program ended, and what it wrote.
pub struct Finished {
    pub ended: Ended,
    pub stdout: Output,
    /// This also counts what went to an interactor, and so is not in `stdout`.
    pub stdout_total: u64,
    pub stderr: Stderr,
}

/// A pipe from a program to `judge`.
///
/// `judge` keeps the writing end open too, unless it must know when the program closes it. A run
/// is over when its process ends, so an end of file would only be a needless wake-up.
pub struct OutputPipe {
    reader: PipeReader,
    writer: Option<PipeWriter>,
    total: u64,
    is_at_end: bool,
}

impl OutputPipe {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        let pipe = Self::shared(reader, writer);
        pipe.stop_blocking()?;
        Ok(pipe)
    }

    /// A pipe that another program reads. `judge` may read it only after [`Self::stop_blocking`].
    pub fn shared(reader: PipeReader, writer: PipeWriter) -> Self {
        Self {
            reader,
            writer: Some(writer),
            total: 0,
            is_at_end: false,
        }
    }

    /// This changes the reading end for every process that has it.
    pub fn stop_blocking(&self) -> io::Result<()> {
        Ok(fcntl_setfl(&self.reader, OFlags::NONBLOCK)?)
    }

    pub fn program_end(&self) -> BorrowedFd<'_> {
        let writer = self.writer.as_ref();
        writer.expect("the program has not started yet").as_fd()
    }

    /// Leaves the writing end to the program, which must have been given it.
    pub fn close_writing_end(&mut self) {
        self.writer = None;
    }

    /// True once every writing end is closed, and all that was written has been read.
    pub fn is_at_end(&self) -> bool {
        self.is_at_end
    }

    /// How many bytes have been read so far.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// Appends what is waiting in the pipe to `sink`, and returns the new part. It never blocks.
    pub fn read_into<'a>(&mut self, sink: &'a mut Vec<u8>) -> io::Result<&'a [u8]> {
        let old_length = sink.len();
        match (&self.reader).take(MAX_READ).read_to_end(sink) {
            Ok(length) => self.is_at_end = (length as u64) < MAX_READ,
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            Err(error) => return Err(error),
        }
        let new_bytes = &sink[old_length..];
        let was_small = self.total < ENLARGE_AFTER;
        self.total += new_bytes.len() as u64;
        if was_small && self.total >= ENLARGE_AFTER {
            platform::enlarge_pipe(self.reader.as_fd());
        }
        Ok(new_bytes)
    }

    /// Like `read_into`, but only the start and the end of all that is read are kept.
    pub fn read_into_stderr(&mut self, stderr: &mut Stderr) -> io::Result<()> {
        let new_bytes = self.read_into(&mut stderr.end.bytes)?;
        let room_at_start = KEPT_BYTES - stderr.start.len();
        stderr.start.extend(new_bytes.iter().take(room_at_start));
        shorten(&mut stderr.end);
        Ok(())
    }
}

impl AsFd for OutputPipe {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }
}

/// Drops all but the last few kilobytes.
pub fn shorten(tail: &mut Tail) {
    let excess = tail.bytes.len().saturating_sub(KEPT_BYTES);
    tail.bytes.drain(..excess);
    tail.dropped += excess as u64;
}
