//! The messages between `judge` and a launcher.
//!
//! Each is a length of four bytes and then a body. File descriptors may travel with it.

use crate::exec::command::Command;
use crate::model::Termination;
use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

/// The argument that makes `judge` start as a launcher.
pub const LAUNCHER_ARGUMENT: &str = "--internal-launcher";

const LENGTH_BYTES: usize = size_of::<u32>();
/// Room for standard input, output and error.
const DESCRIPTOR_SPACE: usize = rustix::cmsg_space!(ScmRights(3));

#[derive(Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "only one order exists at a time")]
pub enum Order<'a> {
    /// Comes with the program's standard input, output and error.
    Run {
        command: Cow<'a, Command>,
        /// True if `judge` put files in the working folder. They do not count against the program.
        has_initial_files: bool,
    },
    /// Ignored if the program has already ended.
    Stop,
}

/// The reply to `Setup`: the names of the sandbox's mechanisms, or an error's message.
pub type Ready = Result<String, String>;

/// The reply to `Order::Run`, or an error's message.
pub type Reply = Result<Ended, String>;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Ended {
    pub termination: Termination,
    /// True if the working folder holds anything.
    pub left_files: bool,
    /// The most bytes that the program's own files were seen to hold at once. `None` if no file
    /// was seen, not even one of `judge`'s.
    pub file_bytes: Option<u64>,
    /// How far below the top of the stack lay the address of the last segmentation fault. Known
    /// only for a program that was traced.
    pub fault_depth: Option<u64>,
}

pub fn send(
    mut socket: &UnixStream,
    message: &impl Serialize,
    fds: &[BorrowedFd<'_>],
) -> io::Result<()> {
    let room_for_length = vec![0; LENGTH_BYTES];
    let mut bytes = postcard::to_extend(message, room_for_length).map_err(io::Error::other)?;
    let length = (bytes.len() - LENGTH_BYTES) as u32;
    bytes[..LENGTH_BYTES].copy_from_slice(&length.to_ne_bytes());

    let mut space = [MaybeUninit::uninit(); DESCRIPTOR_SPACE];
    let mut descriptors = SendAncillaryBuffer::new(&mut space);
    if !fds.is_empty() {
        descriptors.push(SendAncillaryMessage::ScmRights(fds));
    }
    let slices = [IoSlice::new(&bytes)];
    let sent = retry_on_intr(|| sendmsg(socket, &slices, &mut descriptors, SendFlags::empty()))?;
    socket.write_all(&bytes[sent..])
}

pub fn receive<T: DeserializeOwned>(mut socket: &UnixStream) -> io::Result<(T, Vec<OwnedFd>)> {
    // The descriptors arrive with the first byte of the length.
    let mut length = [0; LENGTH_BYTES];
    let mut space = [MaybeUninit::uninit(); DESCRIPTOR_SPACE];
    let mut descriptors = RecvAncillaryBuffer::new(&mut space);
    let received = retry_on_intr(|| {
        let mut slices = [IoSliceMut::new(&mut length)];
        recvmsg(socket, &mut slices, &mut descriptors, RecvFlags::empty())
    })?;
    let mut fds = Vec::new();
    for message in descriptors.drain() {
        if let RecvAncillaryMessage::ScmRights(rights) = message {
            fds.extend(rights);
        }
    }
    for fd in &fds {
        fcntl_setfd(fd, FdFlags::CLOEXEC)?;
    }

    socket.read_exact(&mut length[received.bytes..])?;
    let mut body = vec![0; u32::from_ne_bytes(length) as usize];
    socket.read_exact(&mut body)?;
    let message = postcard::from_bytes(&body).map_err(io::Error::other)?;
    Ok((message, fds))
}
