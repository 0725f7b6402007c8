//! The main loop of a launcher process: it runs one program for each order from `judge`, until
//! the socket between them closes.
//!
//! A launcher has no log, because its standard error leads nowhere. An error that `judge` should
//! hear of is sent as a reply. Any other error ends the launcher, which `judge` sees as the socket
//! closing.

mod detach;

use super::folder::{self, Quota};
use super::supervise::supervise;
use super::wire::{self, Ended, LAUNCHER_ARGUMENT, Order, Ready, Reply};
use crate::exec::command::{Command, Setup};
use crate::exec::platform::{self, Spawner};
use crate::model::Stop;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::ExitCode;

/// If this process was started as a launcher, does a launcher's work and returns its exit code.
/// Otherwise returns `None` at once. It must be called before any thread is started.
pub fn serve_if_launcher() -> Option<ExitCode> {
    if std::env::args_os().nth(1)? != LAUNCHER_ARGUMENT {
        return None;
    }
    match serve() {
        Ok(()) => Some(ExitCode::SUCCESS),
        // The exit code is the only way left to report this.
        Err(_) => Some(ExitCode::FAILURE),
    }
}

fn serve() -> io::Result<()> {
    detach::detach()?;
    // `judge` passes the socket as standard input.
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (setup, _no_descriptors) = wire::receive::<Setup>(&socket)?;
    let served = prepare_and_take_orders(&socket, &setup);
    // `judge` removes the folder too, but it cannot if it was killed.
    let removed = std::fs::remove_dir_all(&setup.folder);
    served.and(removed)
}

fn prepare_and_take_orders(socket: &UnixStream, setup: &Setup) -> io::Result<()> {
    let spawner = match platform::prepare_launcher(setup) {
        Ok(spawner) => spawner,
        Err(error) => return wire::send(socket, &Ready::Err(format!("{error:#}")), &[]),
    };
    wire::send(socket, &Ready::Ok(spawner.isolation()), &[])?;
    let mut server = Server {
        socket,
        working_folder: &setup.folder,
        spawner,
    };
    server.take_orders()
}

/// A launcher that is ready to run programs.
struct Server<'a> {
    socket: &'a UnixStream,
    working_folder: &'a Path,
    spawner: Box<dyn Spawner>,
}

impl Server<'_> {
    fn take_orders(&mut self) -> io::Result<()> {
        loop {
            let (order, descriptors) = match wire::receive::<Order<'_>>(self.socket) {
                Ok(message) => message,
                // Closing the socket is how `judge` tells a launcher to exit.
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(()),
                Err(error) => return Err(error),
            };
            match order {
                Order::Run {
                    command,
                    has_initial_files,
                } => {
                    let Ok(stdio) = <[OwnedFd; 3]>::try_from(descriptors) else {
                        return Err(io::Error::other("descriptors were lost"));
                    };
                    let mut quota = Quota::new(self.working_folder, command.bounds.output);
                    if has_initial_files {
                        quota.allow_existing_files();
                    }
                    let reply = self.run(&command, stdio, &mut quota);
                    wire::send(self.socket, &reply, &[])?;
                }
                // The supervisor stops a program as soon as anything arrives on the socket, so by
                // the time that this order is read, there is nothing left to stop.
                Order::Stop => {}
            }
        }
    }

    fn run(&mut self, command: &Command, stdio: [OwnedFd; 3], quota: &mut Quota<'_>) -> Reply {
        let supervised = supervise(self.spawner.as_mut(), self.socket, command, stdio, quota)
            .map_err(|error| error.to_string())?;
        let mut termination = supervised.termination;
        let left_files = !folder::is_empty(self.working_folder);
        // A program can exceed the quota and exit between two of the supervisor's checks.
        if left_files && termination.stop.is_none() && quota.is_exceeded(0) {
            termination.stop = Some(Stop::Files);
        }
        Ok(Ended {
            termination,
            left_files,
            file_bytes: quota.peak_bytes(),
            fault_depth: supervised.fault_depth,
        })
    }
}
