//! Whether the kernel killed a program because the machine or its container ran out of memory.
//!
//! Such a program just dies of SIGKILL. But Linux counts these kills, for all containers together.

use super::ended_run::EndedRun;
use crate::model::{Exit, MachineFault};
use crate::text::parse_number;
use bstr::ByteSlice;
use std::sync::LazyLock;

/// How GCC, Clang and rustc report that one of their own processes was killed.
const KILLED_MESSAGES: &[&str] = &["killed", "sigkill"];

static KILLS_AT_START: LazyLock<u64> = LazyLock::new(kills_so_far);

/// This must be called before any program is started.
pub fn start_counting_kills() {
    LazyLock::force(&KILLS_AT_START);
}

pub fn rule_out(run: &EndedRun<'_>) -> Result<(), MachineFault> {
    let termination = &run.observation.termination;
    if termination.stop.is_some() || run.is_explained() || !run.has_failed() {
        return Ok(());
    }
    let was_killed = termination.exit == Exit::Signal(libc::SIGKILL)
        || run.reports_signal(libc::SIGKILL)
        || run.printed_any(KILLED_MESSAGES);
    if was_killed && kills_so_far() > *KILLS_AT_START {
        return Err(MachineFault::OutOfMemory);
    }
    Ok(())
}

/// 0 on a system that does not count them.
fn kills_so_far() -> u64 {
    let counters = std::fs::read("/proc/vmstat").unwrap_or_default();
    let count = counters
        .lines()
        .find_map(|line| line.strip_prefix(b"oom_kill "));
    count.and_then(parse_number).unwrap_or(0)
}
