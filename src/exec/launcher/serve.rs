//! The launcher process: takes orders until its socket closes.

use super::folder;
use super::supervise::supervise;
use super::wire::{self, LAUNCHER_ARGUMENT, Order, Ready, Reply};
use crate::exec::command::Setup;
use crate::exec::platform::{self, Platform};
use crate::model::Stop;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::process::ExitCode;

/// Must be called before any thread starts. `None` means that this process is no launcher.
pub fn serve_if_launcher() -> Option<ExitCode> {
    if std::env::args_os().nth(1)? != LAUNCHER_ARGUMENT {
        return None;
    }
    Some(if serve().is_ok() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn serve() -> io::Result<()> {
    detach()?;
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (setup, _): (Setup, _) = wire::receive(&socket)?;
    let served = match platform::start(&setup) {
        Ok((mut platform, isolation)) => wire::send(&socket, &Ready::Ok(isolation), &[])
            .and_then(|()| take_orders(&socket, &setup, platform.as_mut())),
        Err(error) => wire::send(&socket, &Ready::Err(format!("{error:#}")), &[]),
    };
    // `judge` may have been killed, and then nobody else would.
    let _ = std::fs::remove_dir_all(&setup.folder);
    served
}

fn take_orders(socket: &UnixStream, setup: &Setup, platform: &mut dyn Platform) -> io::Result<()> {
    loop {
        let (
            Order::Run {
                command,
                has_initial_files,
            },
            fds,
        ) = wire::receive(socket)?
        else {
            continue;
        };
        let stdio: [OwnedFd; 3] = fds
            .try_into()
            .map_err(|_| io::Error::other("descriptors were lost"))?;
        let quota = folder::Quota::new(&setup.folder, command.bounds.output, has_initial_files);
        let reply: Reply = match supervise(platform, socket, &command, stdio, &quota) {
            Ok(termination) if folder::is_empty(&setup.folder) => Ok((termination, false)),
            Ok(mut termination) => {
                termination.stop = termination
                    .stop
                    .or(quota.is_exceeded().then_some(Stop::Files));
                Ok((termination, true))
            }
            Err(error) => Err(error.to_string()),
        };
        wire::send(socket, &reply, &[])?;
    }
}

/// Leaves the terminal, and sheds what `judge` inherited and a program must not.
fn detach() -> io::Result<()> {
    rustix::process::setsid()?;
    let listed = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let inherited: Vec<i32> = listed
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect();
    // SAFETY: these calls take plain values or a set that `sigfillset` initialises, no other
    // thread exists, and setting close-on-exec closes nothing that Rust owns.
    unsafe {
        for fd in inherited.into_iter().filter(|&fd| fd > 2) {
            libc::fcntl(fd, libc::F_SETFD, libc::FD_CLOEXEC);
        }
        // Only the end of the socket may end a launcher, or its program would be left behind.
        let mut all = std::mem::zeroed();
        libc::sigfillset(&mut all);
        libc::sigprocmask(libc::SIG_SETMASK, &all, std::ptr::null_mut());
        // An ignored signal stays ignored across exec.
        for signal in 1..32 {
            libc::signal(signal, libc::SIG_DFL);
        }
    }
    Ok(())
}
