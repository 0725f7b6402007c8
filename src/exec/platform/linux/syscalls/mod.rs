//! seccomp, the half of the sandbox that decides which system calls a program may make. It forbids
//! what Landlock leaves open.
//!
//! A *filter* is a small program that the kernel runs on each system call. It sees the call's
//! number and the values of its arguments, but not the memory that they point to. Filters are
//! inherited and cannot be removed, so they are installed on the launcher once, which saves each
//! run the cost of compiling them. A call goes ahead only if every filter allows it.
//!
//! - The *allow list* makes every call that it does not name fail with ENOSYS, "no such call".
//!   That covers the x32 numbers and all calls that future kernels add. It also makes libc fall
//!   back from `clone3` and `openat2`, whose flags are behind a pointer, to `clone` and `openat`.
//! - The *deny list* makes the calls that it names fail with EPERM, "not permitted".

mod fork_password;
mod lists;
mod rules;
mod signal_filter;

pub use fork_password::ForkPassword;
pub use signal_filter::SignalFilter;

use crate::exec::command::Confinement;
use anyhow::Result;
use libc::c_int;
use lists::legacy;
use rules::{Argument, Rules};
use seccompiler::{SeccompRule, apply_filter};

/// The first Landlock ABI that guards truncating a file.
const ABI_WITH_TRUNCATE: i32 = 3;
/// The first Landlock ABI that keeps signals inside the program's tree.
const ABI_WITH_SIGNAL_SCOPE: i32 = 6;

/// The `libc` crate does not define this `fcntl` command for every target.
const F_SETOWN_EX: c_int = 15;
/// The bits of a socket's type that are not flags.
const SOCK_TYPE_MASK: c_int = 0xf;

/// What the launcher needs for starting children once the filters are installed.
pub struct Filters {
    pub fork_password: ForkPassword,
    /// `None` if Landlock confines signals itself.
    pub signal_filter: Option<SignalFilter>,
}

/// Installs the filters on the calling process.
pub fn install(confinement: Confinement, landlock_abi: i32) -> Result<Filters> {
    let fork_password = ForkPassword::random()?;

    // If two filters give a call different errors, the one installed later wins. So the allow
    // list comes first, and the others can replace its ENOSYS.
    apply_filter(&allow_list(fork_password)?.allow_and_fail_others_with(libc::ENOSYS)?)?;
    keep_output_blocking()?;

    // Linkers give up when chmod fails, and so do ordinary ways of copying a file. With the error
    // number 0, a call is skipped but appears to succeed.
    let mut skipped = Rules::default();
    add_metadata_calls(&mut skipped);
    apply_filter(&skipped.fail_with(0)?)?;

    let mut denied = deny_list(landlock_abi)?;
    if confinement == Confinement::OneProcess {
        add_process_creation(&mut denied, fork_password)?;
    }
    apply_filter(&denied.fail_with(libc::EPERM)?)?;

    let signal_filter = if landlock_abi < ABI_WITH_SIGNAL_SCOPE {
        Some(SignalFilter::compile()?)
    } else {
        None
    };
    Ok(Filters {
        fork_password,
        signal_filter,
    })
}

/// Installs a filter that skips any request to make standard output or error non-blocking, just as
/// such a request has no effect on a file. Node makes it, queues what does not fit in the pipe,
/// and drops that queue at `process.exit`.
pub fn keep_output_blocking() -> Result<()> {
    let mut by_ioctl = Vec::new();
    let mut by_fcntl = Vec::new();
    for stream in [libc::STDOUT_FILENO, libc::STDERR_FILENO] {
        let is_stream = Argument::at(0).equals(stream)?;
        let request = Argument::at(1);
        let non_blocking = Argument::at(2).masked(libc::O_NONBLOCK);
        by_ioctl.push(SeccompRule::new(vec![
            is_stream.clone(),
            request.equals(libc::FIONBIO as c_int)?,
        ])?);
        by_fcntl.push(SeccompRule::new(vec![
            is_stream,
            request.equals(libc::F_SETFL)?,
            non_blocking.equals(libc::O_NONBLOCK)?,
        ])?);
    }
    let mut skipped = Rules::default();
    skipped.add_call_if(libc::SYS_ioctl, by_ioctl);
    skipped.add_call_if(libc::SYS_fcntl, by_fcntl);
    Ok(apply_filter(&skipped.fail_with(0)?)?)
}

fn allow_list(password: ForkPassword) -> Result<Rules> {
    let mut allowed = Rules::default();
    allowed.add_calls(lists::ALLOWED);
    allowed.add_calls(legacy::ALLOWED);

    let by_launcher = SeccompRule::new(vec![password.is_given_to_ptrace()?])?;
    allowed.add_call_if(libc::SYS_ptrace, vec![by_launcher]);

    // In a new namespace, a program could regain privileges.
    let namespaces = libc::CLONE_NEWUSER
        | libc::CLONE_NEWNS
        | libc::CLONE_NEWPID
        | libc::CLONE_NEWNET
        | libc::CLONE_NEWIPC
        | libc::CLONE_NEWUTS
        | libc::CLONE_NEWCGROUP;
    let clone_flags = Argument::at(0).masked(namespaces);
    allowed.add_call_if(libc::SYS_clone, clone_flags.is_one_of(&[0])?);

    // The id 0 means the caller. Any other would change another process's limits or cores.
    let pid = Argument::at(0);
    allowed.add_call_if(libc::SYS_prlimit64, pid.is_one_of(&[0])?);
    allowed.add_call_if(libc::SYS_sched_setaffinity, pid.is_one_of(&[0])?);

    // One of a pair of datagram sockets could send to any other socket, by its address.
    let socket_type = Argument::at(1).masked(SOCK_TYPE_MASK);
    let connected_types = [libc::SOCK_STREAM, libc::SOCK_SEQPACKET];
    allowed.add_call_if(
        libc::SYS_socketpair,
        socket_type.is_one_of(&connected_types)?,
    );

    // Other requests can change a file even though it is open only for reading.
    let harmless_requests = [
        libc::TCGETS,
        libc::TCGETS2,
        libc::TIOCGWINSZ,
        libc::TIOCGPGRP,
        libc::FIONREAD,
        libc::FIONBIO,
        libc::FIOCLEX,
        libc::FIONCLEX,
    ]
    .map(|request| request as c_int);
    let request = Argument::at(1);
    allowed.add_call_if(libc::SYS_ioctl, request.is_one_of(&harmless_requests)?);

    // Other modes can reserve disk space beyond the limit on a file's size.
    let allocation_mode = Argument::at(1);
    allowed.add_call_if(libc::SYS_fallocate, allocation_mode.is_one_of(&[0])?);
    Ok(allowed)
}

/// The part of the deny list that is the same for every kind of confinement.
fn deny_list(landlock_abi: i32) -> Result<Rules> {
    let mut denied = Rules::default();
    denied.add_calls(&[libc::SYS_socket]);

    // The kernel sends signals to whichever process is set as a descriptor's owner, and a lease
    // blocks other processes that open the file.
    let harmful_commands = [libc::F_SETOWN, F_SETOWN_EX, libc::F_SETLEASE];
    let command = Argument::at(1);
    denied.add_call_if(libc::SYS_fcntl, command.is_one_of(&harmful_commands)?);

    if landlock_abi < ABI_WITH_TRUNCATE {
        // This Landlock notices truncation only if the file is also opened for writing.
        denied.add_calls(&[libc::SYS_truncate]);
        denied.add_call_if(
            libc::SYS_openat,
            truncates_without_writing(Argument::at(2))?,
        );
        for &open in legacy::OPENS {
            denied.add_call_if(open, truncates_without_writing(Argument::at(1))?);
        }
    }
    Ok(denied)
}

fn truncates_without_writing(open_flags: Argument) -> Result<Vec<SeccompRule>> {
    // As an access mode, O_ACCMODE itself means neither reading nor writing.
    open_flags
        .masked(libc::O_TRUNC | libc::O_ACCMODE)
        .is_one_of(&[
            libc::O_TRUNC | libc::O_RDONLY,
            libc::O_TRUNC | libc::O_ACCMODE,
        ])
}

fn add_metadata_calls(rules: &mut Rules) {
    rules.add_calls(lists::METADATA);
    rules.add_calls(legacy::METADATA);
}

/// Adds every way to start a process, except for the launcher's. Threads are not affected.
fn add_process_creation(rules: &mut Rules, password: ForkPassword) -> Result<()> {
    let not_a_thread = Argument::at(0).masked(libc::CLONE_THREAD).equals(0)?;
    let rule = SeccompRule::new(vec![not_a_thread, password.is_missing()?])?;
    rules.add_call_if(libc::SYS_clone, vec![rule]);
    rules.add_calls(legacy::FORKS);
    Ok(())
}
