//! The system calls that the filters name, sorted by how they are treated.
//!
//! These are left out on purpose, and so fail:
//! - `memfd_create` and System V IPC, which hold memory that is not counted as resident.
//! - `io_uring`, whose operations do not pass through seccomp.
//! - `ptrace` and `setpriority`, which act on other processes. Only the launcher may use `ptrace`.
//! - Everything to do with mounts and keys.

use libc::c_long;

/// The calls that the allow list accepts with any arguments. The deny list narrows a few of them.
#[rustfmt::skip]
pub const ALLOWED: &[c_long] = &[
    // Descriptors and files. Landlock decides which files.
    libc::SYS_read, libc::SYS_write, libc::SYS_readv, libc::SYS_writev, libc::SYS_pread64,
    libc::SYS_pwrite64, libc::SYS_preadv, libc::SYS_pwritev, libc::SYS_preadv2, libc::SYS_pwritev2,
    libc::SYS_openat, libc::SYS_close, libc::SYS_close_range, libc::SYS_lseek, libc::SYS_dup,
    libc::SYS_dup3, libc::SYS_fcntl, libc::SYS_flock, libc::SYS_pipe2, libc::SYS_splice,
    libc::SYS_tee, libc::SYS_vmsplice, libc::SYS_copy_file_range, libc::SYS_fstat,
    libc::SYS_newfstatat, libc::SYS_statx, libc::SYS_statfs, libc::SYS_fstatfs, libc::SYS_faccessat,
    libc::SYS_faccessat2, libc::SYS_getdents64, libc::SYS_readlinkat, libc::SYS_getcwd,
    libc::SYS_chdir, libc::SYS_fchdir, libc::SYS_umask, libc::SYS_mkdirat, libc::SYS_mknodat,
    libc::SYS_unlinkat, libc::SYS_renameat2, libc::SYS_linkat, libc::SYS_symlinkat,
    libc::SYS_truncate, libc::SYS_ftruncate, libc::SYS_fsync, libc::SYS_fdatasync,
    libc::SYS_readahead,
    // Waiting.
    libc::SYS_ppoll, libc::SYS_pselect6, libc::SYS_epoll_create1, libc::SYS_epoll_ctl,
    libc::SYS_epoll_pwait, libc::SYS_epoll_pwait2, libc::SYS_eventfd2, libc::SYS_signalfd4,
    libc::SYS_timerfd_create, libc::SYS_timerfd_settime, libc::SYS_timerfd_gettime, libc::SYS_futex,
    libc::SYS_nanosleep, libc::SYS_clock_nanosleep, libc::SYS_sched_yield,
    libc::SYS_restart_syscall,
    // Socket pairs, which runtimes use as pipes.
    libc::SYS_sendto, libc::SYS_recvfrom, libc::SYS_sendmsg, libc::SYS_recvmsg, libc::SYS_shutdown,
    libc::SYS_getsockname, libc::SYS_getpeername, libc::SYS_getsockopt, libc::SYS_setsockopt,
    // Memory.
    libc::SYS_brk, libc::SYS_mmap, libc::SYS_munmap, libc::SYS_mremap, libc::SYS_mprotect,
    libc::SYS_madvise, libc::SYS_msync, libc::SYS_mincore, libc::SYS_membarrier, libc::SYS_mlock,
    libc::SYS_munlock, libc::SYS_get_mempolicy,
    // The program's own threads, children and signals.
    libc::SYS_execve, libc::SYS_execveat, libc::SYS_exit, libc::SYS_exit_group, libc::SYS_wait4,
    libc::SYS_waitid, libc::SYS_pidfd_open, libc::SYS_setsid, libc::SYS_setpgid,
    libc::SYS_set_tid_address, libc::SYS_set_robust_list, libc::SYS_rseq, libc::SYS_prctl,
    libc::SYS_personality, libc::SYS_rt_sigaction, libc::SYS_rt_sigprocmask, libc::SYS_rt_sigreturn,
    libc::SYS_rt_sigsuspend, libc::SYS_rt_sigpending, libc::SYS_rt_sigtimedwait,
    libc::SYS_sigaltstack, libc::SYS_kill, libc::SYS_tkill, libc::SYS_tgkill, libc::SYS_setitimer,
    libc::SYS_getitimer, libc::SYS_timer_create, libc::SYS_timer_settime, libc::SYS_timer_gettime,
    libc::SYS_timer_getoverrun, libc::SYS_timer_delete, libc::SYS_setresuid, libc::SYS_setresgid,
    // Calls that only return information.
    libc::SYS_getpid, libc::SYS_getppid, libc::SYS_gettid, libc::SYS_getpgid, libc::SYS_getsid,
    libc::SYS_getuid, libc::SYS_geteuid, libc::SYS_getgid, libc::SYS_getegid, libc::SYS_getresuid,
    libc::SYS_getresgid, libc::SYS_getgroups, libc::SYS_capget, libc::SYS_uname, libc::SYS_sysinfo,
    libc::SYS_getrusage, libc::SYS_times, libc::SYS_getpriority, libc::SYS_getcpu,
    libc::SYS_getrandom, libc::SYS_clock_gettime, libc::SYS_clock_getres, libc::SYS_gettimeofday,
    libc::SYS_sched_getaffinity, libc::SYS_sched_getparam, libc::SYS_sched_getscheduler,
    libc::SYS_sched_get_priority_max, libc::SYS_sched_get_priority_min,
    // Calls that can only take rights away.
    libc::SYS_seccomp, libc::SYS_landlock_create_ruleset, libc::SYS_landlock_add_rule,
    libc::SYS_landlock_restrict_self,
];

/// The calls that change a file's mode, owner or times. Landlock does not guard these.
pub const METADATA: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
];

/// Older forms of the calls above, which newer architectures do without.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
pub mod legacy {
    use libc::c_long;

    pub const ALLOWED: &[c_long] = &[
        libc::SYS_open, libc::SYS_creat, libc::SYS_stat, libc::SYS_lstat, libc::SYS_access,
        libc::SYS_readlink, libc::SYS_getdents, libc::SYS_mkdir, libc::SYS_rmdir, libc::SYS_unlink,
        libc::SYS_rename, libc::SYS_renameat, libc::SYS_link, libc::SYS_symlink, libc::SYS_pipe,
        libc::SYS_dup2, libc::SYS_poll, libc::SYS_select, libc::SYS_epoll_create,
        libc::SYS_epoll_wait, libc::SYS_eventfd, libc::SYS_pause, libc::SYS_alarm, libc::SYS_time,
        libc::SYS_getpgrp, libc::SYS_arch_prctl, libc::SYS_getrlimit, libc::SYS_setrlimit,
        libc::SYS_sendfile, libc::SYS_fadvise64, libc::SYS_fork, libc::SYS_vfork,
    ];
    pub const METADATA: &[c_long] = &[
        libc::SYS_chmod, libc::SYS_chown, libc::SYS_lchown, libc::SYS_utime, libc::SYS_utimes,
    ];
    pub const FORKS: &[c_long] = &[libc::SYS_fork, libc::SYS_vfork];
    pub const OPENS: &[c_long] = &[libc::SYS_open];
}

#[cfg(not(target_arch = "x86_64"))]
pub mod legacy {
    use libc::c_long;

    /// The numbers of `renameat`, `sendfile`, `getrlimit`, `setrlimit` and `fadvise64` in the
    /// kernel's generic table, which the other 64-bit architectures use.
    pub const ALLOWED: &[c_long] = &[38, 71, 163, 164, 223];
    pub const METADATA: &[c_long] = &[];
    pub const FORKS: &[c_long] = &[];
    pub const OPENS: &[c_long] = &[];
}
