//! The hard limits that `judge` was started under. Soft limits do not matter, because a launcher
//! raises them. A limit is *low* if a program that keeps to its own limits can reach it.

use super::control_group;
use super::ended_run::EndedRun;
use crate::exec::command::OPEN_FILES;
use crate::model::{Exit, InheritedLimit, Limits, MAX_THREADS, MIB, MachineFault, Resource};
use rustix::process::{Resource as Rlimit, getrlimit};
use std::sync::{Arc, LazyLock, Once};

/// The limit on processes is shared by all of the user's programs, so it needs a wide margin.
const AMPLE_PROCESSES: u64 = 16 * MAX_THREADS as u64;
/// With fewer processes or open files than this, a compiler or a runtime may not even start.
const SEVERELY_FEW: u64 = 64;
/// The address space that libraries and a runtime take, beyond a program's resident memory.
const ADDRESS_SPACE_MARGIN: u64 = 64 * MIB;
/// The kernel's count of CPU time for its limit runs ahead of the time that it reports, and far
/// ahead on a busy machine. So a program that the limit has killed may show only this share of it.
const REPORTED_CPU_SHARE: f64 = 0.5;

const STACK_MESSAGES: &[&str] = &[
    "overflowed its stack",
    "stackoverflowerror",
    "stack overflow",
    "stack-overflow",
    "maximum call stack size",
    "segmentation fault",
];
const FILE_SIZE_MESSAGES: &[&str] = &["file too large", "file size limit", "sigxfsz"];
const MEMORY_MESSAGES: &[&str] = &[
    "out of memory",
    "outofmemory",
    "memoryerror",
    "bad_alloc",
    "memory exhausted",
    "insufficient memory",
    "memory allocation",
    "allocation failed",
    "cannot allocate",
    "could not allocate",
    "failed to allocate",
    "could not reserve",
    "failed to reserve",
    "failed to map",
    "fatal process oom",
];
const THREAD_MESSAGES: &[&str] = &[
    "resource temporarily unavailable",
    // Without what comes before it, this would match a name such as `solveAgain`.
    " eagain",
    "(eagain",
    "'eagain",
    "cannot fork",
    "can't start new thread",
    "unable to create native thread",
    "failed to create new os thread",
    "uv_thread_create",
];
const OPEN_FILE_MESSAGES: &[&str] = &["too many open files", "error 24"];

/// Most machines set only a few of these, and set them high.
static INHERITED: LazyLock<Vec<InheritedLimit>> = LazyLock::new(|| {
    let mut limits = Vec::new();
    for (resource, rlimit) in [
        (Resource::Stack, Rlimit::Stack),
        (Resource::CpuTime, Rlimit::Cpu),
        (Resource::FileSize, Rlimit::Fsize),
        #[cfg(not(target_os = "openbsd"))]
        (Resource::AddressSpace, Rlimit::As),
        (Resource::DataSize, Rlimit::Data),
        (Resource::Processes, Rlimit::Nproc),
        (Resource::OpenFiles, Rlimit::Nofile),
    ] {
        if let Some(value) = getrlimit(rlimit).maximum {
            limits.push(InheritedLimit { resource, value });
        }
    }
    if let Some(value) = control_group::process_limit() {
        let resource = Resource::GroupProcesses;
        limits.push(InheritedLimit { resource, value });
    }
    limits
});

/// The inherited limits that are low for a program with these limits of its own.
pub fn low_limits(limits: &Limits) -> Vec<InheritedLimit> {
    let inherited = INHERITED.iter().copied();
    inherited.filter(|limit| is_low(*limit, limits)).collect()
}

pub fn low_stack_limit(limits: &Limits) -> Option<InheritedLimit> {
    let mut low = low_limits(limits).into_iter();
    low.find(|limit| limit.resource == Resource::Stack)
}

/// By default, a write beyond the limit on a file's size kills `judge`. After this it is an error
/// like any other. The signal is caught, not ignored, so that no child inherits the change.
pub fn survive_file_size_limit() {
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| {
        if let Err(error) = signal_hook::flag::register(libc::SIGXFSZ, Arc::default()) {
            // Being killed by the signal gives no verdict either.
            tracing::debug!(%error, "cannot catch SIGXFSZ");
        }
    });
}

/// A bare segmentation fault is left to the caller, who can find out where it happened.
pub fn rule_out(run: &EndedRun<'_>) -> Result<(), MachineFault> {
    let limits = &run.observation.limits;
    let low = low_limits(limits);
    if low.is_empty() || run.is_explained() {
        return Ok(());
    }
    let blamed = if run.has_failed() {
        let with_symptom = low.iter().find(|limit| shows_symptom(run, **limit));
        with_symptom.or_else(|| low.iter().find(|limit| is_severe(**limit, limits)))
    } else {
        // A program can ignore a failed write, and go on to give a wrong answer.
        low.iter().find(|limit| has_filled_a_file(run, **limit))
    };
    match blamed {
        Some(limit) => Err(MachineFault::InheritedLimit(*limit)),
        None => Ok(()),
    }
}

fn is_low(InheritedLimit { resource, value }: InheritedLimit, limits: &Limits) -> bool {
    match resource {
        Resource::Stack => value < limits.memory,
        Resource::CpuTime => value as f64 * REPORTED_CPU_SHARE <= limits.time.as_secs_f64(),
        Resource::FileSize => value <= limits.output,
        // A program may reserve any amount, as long as it does not use it.
        Resource::AddressSpace | Resource::DataSize => true,
        Resource::Processes | Resource::GroupProcesses => value < AMPLE_PROCESSES,
        Resource::OpenFiles => value < OPEN_FILES,
    }
}

fn is_severe(InheritedLimit { resource, value }: InheritedLimit, limits: &Limits) -> bool {
    match resource {
        Resource::AddressSpace | Resource::DataSize => value < limits.memory + ADDRESS_SPACE_MARGIN,
        Resource::Processes | Resource::GroupProcesses | Resource::OpenFiles => {
            value < SEVERELY_FEW
        }
        // Reaching one of these always leaves a symptom.
        Resource::Stack | Resource::CpuTime | Resource::FileSize => false,
    }
}

fn shows_symptom(run: &EndedRun<'_>, limit: InheritedLimit) -> bool {
    let termination = &run.observation.termination;
    match limit.resource {
        Resource::Stack => run.reports_signal(libc::SIGSEGV) || run.printed_any(STACK_MESSAGES),
        Resource::CpuTime => {
            // The limit may have killed the program itself, or only one of its children.
            let was_killed = matches!(
                termination.exit,
                Exit::Signal(libc::SIGKILL | libc::SIGXCPU)
            );
            (was_killed && termination.stop.is_none())
                || termination.cpu.as_secs_f64() >= limit.value as f64 * REPORTED_CPU_SHARE
        }
        Resource::FileSize => {
            termination.exit == Exit::Signal(libc::SIGXFSZ)
                || run.reports_signal(libc::SIGXFSZ)
                || has_filled_a_file(run, limit)
                || run.printed_any(FILE_SIZE_MESSAGES)
        }
        // Each thread reserves a whole stack, so threads are often the first thing to be refused.
        Resource::AddressSpace | Resource::DataSize => {
            run.printed_any(MEMORY_MESSAGES) || run.printed_any(THREAD_MESSAGES)
        }
        Resource::Processes | Resource::GroupProcesses => run.printed_any(THREAD_MESSAGES),
        Resource::OpenFiles => run.printed_any(OPEN_FILE_MESSAGES),
    }
}

fn has_filled_a_file(run: &EndedRun<'_>, limit: InheritedLimit) -> bool {
    limit.resource == Resource::FileSize && run.file_bytes.is_some_and(|bytes| bytes >= limit.value)
}
