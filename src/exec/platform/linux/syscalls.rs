//! seccomp: closes what Landlock leaves open. The filters go on the launcher once, and every
//! program inherits them.
//!
//! A call that is not listed fails with ENOSYS. That covers the x32 numbers and all that kernels
//! add later, and makes libc fall back from `clone3` and `openat2`, whose flags no filter can see.
//! Left out on purpose: memory that no resident set shows (`memfd_create`, System V IPC), ways
//! around the filter (`io_uring`), other processes (`ptrace`, `setpriority`), mounts and keys.

use crate::exec::command::Confinement;
use anyhow::Result;
use libc::*;
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};
use std::collections::BTreeMap;
use std::io;

#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    // Descriptors and files; Landlock decides which files.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_preadv2, SYS_pwritev2, SYS_openat, SYS_close, SYS_close_range, SYS_lseek, SYS_dup, SYS_dup3,
    SYS_fcntl, SYS_flock, SYS_pipe2, SYS_splice, SYS_tee, SYS_vmsplice, SYS_copy_file_range,
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_getdents64, SYS_readlinkat, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask, SYS_mkdirat,
    SYS_mknodat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_truncate,
    SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_readahead,
    // Waiting.
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_epoll_pwait2,
    SYS_eventfd2, SYS_signalfd4, SYS_timerfd_create, SYS_timerfd_settime, SYS_timerfd_gettime,
    SYS_futex, SYS_nanosleep, SYS_clock_nanosleep, SYS_sched_yield, SYS_restart_syscall,
    // Socket pairs, which runtimes use as pipes.
    SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_shutdown, SYS_getsockname,
    SYS_getpeername, SYS_getsockopt, SYS_setsockopt,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_membarrier, SYS_mlock, SYS_munlock, SYS_get_mempolicy,
    // Its own threads, children and signals.
    SYS_execve, SYS_execveat, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_pidfd_open,
    SYS_setsid, SYS_setpgid, SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_prctl,
    SYS_personality, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend,
    SYS_rt_sigpending, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_kill, SYS_tkill, SYS_tgkill,
    SYS_setitimer, SYS_getitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_gettime,
    SYS_timer_getoverrun, SYS_timer_delete, SYS_setresuid, SYS_setresgid,
    // Questions.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid,
    SYS_getgid, SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_uname,
    SYS_sysinfo, SYS_getrusage, SYS_times, SYS_getpriority, SYS_getcpu, SYS_getrandom,
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_sched_getaffinity,
    SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_max,
    SYS_sched_get_priority_min,
    // These only ever take rights away.
    SYS_seccomp, SYS_landlock_create_ruleset, SYS_landlock_add_rule, SYS_landlock_restrict_self,
];

/// Landlock does not guard a file's mode, owner or times.
const METADATA: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    SYS_fchown,
    SYS_fchownat,
    SYS_utimensat,
];

#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
mod older {
    use libc::*;
    pub const HARMLESS: &[c_long] = &[
        SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir,
        SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat, SYS_link, SYS_symlink, SYS_pipe, SYS_dup2,
        SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_eventfd, SYS_pause, SYS_alarm,
        SYS_time, SYS_getpgrp, SYS_arch_prctl, SYS_getrlimit, SYS_setrlimit, SYS_sendfile,
        SYS_fadvise64, SYS_fork, SYS_vfork,
    ];
    pub const METADATA: &[c_long] = &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes];
    pub const FORKS: &[c_long] = &[SYS_fork, SYS_vfork];
    pub const OPENS: &[c_long] = &[SYS_open];
}

#[cfg(not(target_arch = "x86_64"))]
mod older {
    use libc::c_long;
    /// `renameat`, `sendfile`, `getrlimit`, `setrlimit` and `fadvise64` in the generic table.
    pub const HARMLESS: &[c_long] = &[38, 71, 163, 164, 223];
    pub const METADATA: &[c_long] = &[];
    pub const FORKS: &[c_long] = &[];
    pub const OPENS: &[c_long] = &[];
}

const F_SETOWN_EX: c_int = 15;
/// Stands for the program's own process id until that is known.
const SELF: i32 = 0x7357_1D00;

/// A call matches if any one of its rules does, or if it has none.
type Rules = BTreeMap<i64, Vec<SeccompRule>>;

pub struct Filters {
    /// Lets the launcher fork under a filter that forbids it. Random, and gone after exec.
    pub fork_password: u64,
    own_signals: Option<(BpfProgram, BpfProgram)>,
}

pub fn install(confinement: Confinement, landlock_abi: i32) -> Result<Filters> {
    let mut random = [0; 8];
    rustix::rand::getrandom(&mut random, rustix::rand::GetRandomFlags::empty())?;
    let fork_password = u64::from_ne_bytes(random);
    let metadata = || always(METADATA.iter().chain(older::METADATA));

    // Of two errors the later filter's wins, so the plain "not permitted" comes after.
    seccompiler::apply_filter(&compile(allowed()?, SeccompAction::Allow, errno(ENOSYS))?)?;
    let mut denied = denied(landlock_abi)?;
    if confinement == Confinement::Compiler {
        // Linkers and build scripts give up when chmod fails, so it succeeds and does nothing.
        seccompiler::apply_filter(&compile(metadata(), errno(0), SeccompAction::Allow)?)?;
    } else {
        denied.extend(metadata());
    }
    if confinement == Confinement::OneProcess {
        let without_password =
            SeccompCondition::new(2, SeccompCmpArgLen::Qword, Ne, fork_password)?;
        let not_a_thread = argument(0, MaskedEq(CLONE_THREAD as u64), 0)?;
        denied.insert(
            SYS_clone,
            vec![SeccompRule::new(vec![not_a_thread, without_password])?],
        );
        denied.extend(always(older::FORKS));
    }
    seccompiler::apply_filter(&compile(denied, errno(EPERM), SeccompAction::Allow)?)?;

    let own_signals = (landlock_abi < 6).then(foreign_signals).transpose()?;
    Ok(Filters {
        fork_password,
        own_signals: own_signals.map(|template| (template.clone(), template)),
    })
}

fn allowed() -> Result<Rules> {
    let namespaces = CLONE_NEWUSER
        | CLONE_NEWNS
        | CLONE_NEWPID
        | CLONE_NEWNET
        | CLONE_NEWIPC
        | CLONE_NEWUTS
        | CLONE_NEWCGROUP;
    let mut rules = always(HARMLESS.iter().chain(older::HARMLESS));
    rules.insert(SYS_clone, any_of(0, &MaskedEq(namespaces as u64), [0])?);
    // With another process's id, these would change its limits or its cores.
    rules.insert(SYS_prlimit64, any_of(0, &Eq, [0])?);
    rules.insert(SYS_sched_setaffinity, any_of(0, &Eq, [0])?);
    // A datagram pair could send to any socket by name.
    rules.insert(
        SYS_socketpair,
        any_of(1, &MaskedEq(0xf), [SOCK_STREAM, SOCK_SEQPACKET])?,
    );
    // Other requests can change a file that is open only for reading.
    let requests = [
        TCGETS, TCGETS2, TIOCGWINSZ, TIOCGPGRP, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX,
    ];
    rules.insert(
        SYS_ioctl,
        any_of(1, &Eq, requests.map(|request| request as c_int))?,
    );
    // Other modes reserve disk space beyond the file size limit.
    rules.insert(SYS_fallocate, any_of(1, &Eq, [0])?);
    Ok(rules)
}

fn denied(landlock_abi: i32) -> Result<Rules> {
    let mut rules = always(&[SYS_socket]);
    // An owner is sent signals, and a lease holds up others who open the file.
    rules.insert(
        SYS_fcntl,
        any_of(1, &Eq, [F_SETOWN, F_SETOWN_EX, F_SETLEASE])?,
    );
    if landlock_abi < 3 {
        // This Landlock does not guard truncating, which needs no right to write.
        let truncating = |flags| {
            any_of(
                flags,
                &MaskedEq((O_ACCMODE | O_TRUNC) as u64),
                [O_TRUNC, O_TRUNC | O_ACCMODE],
            )
        };
        rules.extend(always(&[SYS_truncate]));
        rules.insert(SYS_openat, truncating(2)?);
        for &open in older::OPENS {
            rules.insert(open, truncating(1)?);
        }
    }
    Ok(rules)
}

/// For a Landlock that does not confine signals.
fn foreign_signals() -> Result<BpfProgram> {
    let foreign = || {
        Ok::<_, anyhow::Error>(vec![SeccompRule::new(vec![
            argument(0, Ne, SELF)?,
            argument(0, Ne, -SELF)?,
        ])?])
    };
    let rules = Rules::from([
        (SYS_kill, foreign()?),
        (SYS_tkill, foreign()?),
        (SYS_tgkill, foreign()?),
    ]);
    compile(rules, errno(EPERM), SeccompAction::Allow)
}

impl Filters {
    /// Runs in the child before exec, and so allocates nothing.
    pub fn confine_signals_to_self(&mut self) -> io::Result<()> {
        let Some((template, program)) = &mut self.own_signals else {
            return Ok(());
        };
        let pid = rustix::process::getpid().as_raw_pid();
        for (instruction, original) in program.iter_mut().zip(template) {
            if (original.k as i32).wrapping_abs() == SELF {
                instruction.k = (pid * (original.k as i32).signum()) as u32;
            }
        }
        seccompiler::apply_filter(program).map_err(|_| io::Error::last_os_error())
    }
}

fn always<'a>(calls: impl IntoIterator<Item = &'a c_long>) -> Rules {
    calls.into_iter().map(|&call| (call, Vec::new())).collect()
}

fn argument(index: u8, comparison: SeccompCmpOp, value: c_int) -> Result<SeccompCondition> {
    Ok(SeccompCondition::new(
        index,
        SeccompCmpArgLen::Dword,
        comparison,
        u64::from(value as u32),
    )?)
}

fn any_of(
    index: u8,
    comparison: &SeccompCmpOp,
    values: impl IntoIterator<Item = c_int>,
) -> Result<Vec<SeccompRule>> {
    let rule = |value| {
        Ok(SeccompRule::new(vec![argument(
            index,
            comparison.clone(),
            value,
        )?])?)
    };
    values.into_iter().map(rule).collect()
}

fn errno(code: c_int) -> SeccompAction {
    SeccompAction::Errno(code as u32)
}

fn compile(rules: Rules, matched: SeccompAction, otherwise: SeccompAction) -> Result<BpfProgram> {
    Ok(SeccompFilter::new(
        rules,
        otherwise,
        matched,
        std::env::consts::ARCH.try_into()?,
    )?
    .try_into()?)
}
