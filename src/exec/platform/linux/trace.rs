//! Follows a program with `ptrace`, as a debugger does. It is the only way to learn the address of
//! a segmentation fault, which tells a stack overflow from a bad pointer.
//!
//! Only the main thread of the first process is traced. It stops at each signal, until the
//! launcher resumes it.

use super::syscalls::ForkPassword;
use libc::c_long;
use procfs::process::Process;
use rustix::process::Pid;
use std::io;

#[derive(Clone, Copy)]
pub struct Tracer {
    password: u64,
}

impl Tracer {
    /// Without a sandbox there is no filter to look at the password.
    pub fn new(password: Option<ForkPassword>) -> Self {
        Self {
            password: password.map_or(0, ForkPassword::as_argument),
        }
    }

    /// Makes the launcher the tracer of the calling child. It allocates nothing.
    pub fn attach_to_self(self) {
        // SAFETY: This request does not use its data.
        match unsafe { self.request(libc::PTRACE_TRACEME as c_long, 0, 0) } {
            Ok(()) => {}
            // Some systems forbid tracing. The address of a fault then stays unknown.
            Err(_forbidden) => {}
        }
    }

    /// See `Spawner::fault_depth`. An address above the stack gives a very large depth.
    pub fn fault_depth(self, pid: Pid) -> Option<u64> {
        let pid = pid.as_raw_pid();
        // SAFETY: `siginfo_t` holds only integers and raw pointers, so all zeros is a valid value.
        let mut signal: libc::siginfo_t = unsafe { std::mem::zeroed() };
        let destination = (&raw mut signal).expose_provenance();
        // SAFETY: This request writes one `siginfo_t`, and `destination` is that of a live local.
        let read = unsafe { self.request(libc::PTRACE_GETSIGINFO as c_long, pid, destination) };
        let stat = Process::new(pid).and_then(|process| process.stat());
        // The process can be killed while it is stopped, and can deny being inspected.
        let (Ok(()), Ok(stat)) = (read, stat) else {
            return None;
        };
        if stat.startstack == 0 {
            return None;
        }
        // SAFETY: Every byte of `signal` is initialised, and the address is never dereferenced.
        let address = unsafe { signal.si_addr() }.addr() as u64;
        Some(stat.startstack.wrapping_sub(address))
    }

    pub fn resume(self, pid: Pid, signal: i32) {
        // A traced process gets SIGTRAP after each exec, which is meant only for its tracer.
        let delivered = if signal == libc::SIGTRAP { 0 } else { signal };
        let request = libc::PTRACE_CONT as c_long;
        // SAFETY: This request takes its data as the number of a signal, not as an address.
        match unsafe { self.request(request, pid.as_raw_pid(), delivered as usize) } {
            Ok(()) => {}
            // It was killed while it was stopped, and will be reaped like any other process.
            Err(_killed) => {}
        }
    }

    /// # Safety
    ///
    /// If the request takes `data` as an address, it must be valid for what the request writes.
    unsafe fn request(self, request: c_long, pid: i32, data: usize) -> io::Result<()> {
        let pid = c_long::from(pid);
        // SAFETY: The caller answers for `data`. The kernel ignores the fifth argument.
        let result =
            unsafe { libc::syscall(libc::SYS_ptrace, request, pid, 0usize, data, self.password) };
        if result < 0 {
            return Err(io::Error::last_os_error());
        }
        Ok(())
    }
}
