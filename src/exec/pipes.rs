//! `judge`'s ends of a program's pipes.

use rustix::fs::{OFlags, fcntl_setfl};
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, BorrowedFd};

const TAIL_BYTES: usize = 16 << 10;
/// The most taken in one go, so that one busy pipe cannot starve the others.
const MAX_READ: u64 = 1 << 20;

/// A pipe that a program writes to. `judge` keeps the write end open too: a run ends when its
/// process does, so an end of file would only be a needless wake-up.
pub struct OutputPipe {
    reader: PipeReader,
    writer: PipeWriter,
    pub total: u64,
    /// The start of what `read_tail` has read.
    pub head: Vec<u8>,
    enlarged: bool,
}

impl OutputPipe {
    pub fn new() -> io::Result<Self> {
        let (reader, writer) = io::pipe()?;
        fcntl_setfl(&reader, OFlags::NONBLOCK)?;
        Ok(Self {
            reader,
            writer,
            total: 0,
            head: Vec::new(),
            enlarged: false,
        })
    }

    pub fn for_program(&self) -> BorrowedFd<'_> {
        self.writer.as_fd()
    }

    /// Appends what is waiting, up to one gulp, and returns how much that was.
    pub fn read_into(&mut self, sink: &mut Vec<u8>) -> io::Result<usize> {
        let before = sink.len();
        match (&self.reader).take(MAX_READ).read_to_end(sink) {
            Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
            _ => self.total += (sink.len() - before) as u64,
        }
        if self.total >= 1 << 16 && !std::mem::replace(&mut self.enlarged, true) {
            super::platform::enlarge_pipe(self.reader.as_fd());
        }
        Ok(sink.len() - before)
    }

    /// Like `read_into`, but `tail` keeps only the end of all that it was given.
    pub fn read_tail(&mut self, tail: &mut Vec<u8>) -> io::Result<()> {
        let read = self.read_into(tail)?;
        self.head.extend(
            tail[tail.len() - read..]
                .iter()
                .take(TAIL_BYTES - self.head.len()),
        );
        keep_tail(tail);
        Ok(())
    }
}

impl AsFd for OutputPipe {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.reader.as_fd()
    }
}

pub fn keep_tail(bytes: &mut Vec<u8>) {
    bytes.drain(..bytes.len().saturating_sub(TAIL_BYTES));
}
