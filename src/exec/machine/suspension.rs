//! Notices that `judge` was suspended during a run: by Ctrl-Z, by a debugger, or together with its
//! whole container or machine. Meanwhile the program's clock ran on, and nobody read its output.
//!
//! Not every suspension comes with a signal, but each leaves a gap between two heartbeats.

use std::time::{Duration, Instant};

/// A shorter gap is ordinary on a busy machine.
const MIN_GAP: Duration = Duration::from_millis(250);
/// A wall-clock limit has a second to spare, so gaps that add up to less than this do no harm.
const HARMFUL_TOTAL: Duration = Duration::from_millis(500);

pub struct SuspensionWatch {
    last_heartbeat: Instant,
    total_of_gaps: Duration,
}

impl SuspensionWatch {
    pub fn start() -> Self {
        Self {
            last_heartbeat: Instant::now(),
            total_of_gaps: Duration::ZERO,
        }
    }

    pub fn heartbeat(&mut self) {
        let now = Instant::now();
        let gap = now - self.last_heartbeat;
        self.last_heartbeat = now;
        if gap >= MIN_GAP {
            self.total_of_gaps += gap;
        }
    }

    /// Ends the watch.
    pub fn was_suspended(mut self) -> bool {
        self.heartbeat();
        self.total_of_gaps >= HARMFUL_TOTAL
    }
}
