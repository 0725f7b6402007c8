//! What about a run can be settled only by running it again.

use super::launcher::Ended;
use super::machine;
use crate::model::{Exit, InheritedLimit, Limits, RunFailure, Stop};

/// The doubts about one run. In a conversation, those about both programs are gathered here.
#[derive(Default)]
pub struct Doubts {
    /// True if a program took longer than its limits allow, by either clock.
    pub took_too_long: bool,
    pub was_stopped_by_wall_clock: bool,
    /// The inherited limit that may have caused a segmentation fault.
    pub stack_limit: Option<InheritedLimit>,
    /// True if a segmentation fault was traced to an address that no stack would have reached.
    pub crashed_outside_stack: bool,
}

impl Doubts {
    pub fn add(&mut self, ended: &Ended, limits: &Limits) {
        let termination = &ended.termination;
        let was_stopped_by_wall_clock = termination.stop == Some(Stop::Wall);
        self.was_stopped_by_wall_clock |= was_stopped_by_wall_clock;
        // A virtual machine that is paused may count the pause as CPU time.
        self.took_too_long |= was_stopped_by_wall_clock
            || termination.wall > limits.wall()
            || termination.cpu > limits.time;

        let only_failure_is_segfault =
            termination.failure(limits) == Some(RunFailure::BadExit(Exit::Signal(libc::SIGSEGV)));
        if only_failure_is_segfault && let Some(limit) = machine::low_stack_limit(limits) {
            // The stack should have been as large as the memory limit.
            match ended.fault_depth {
                Some(depth) if depth > limits.memory => self.crashed_outside_stack = true,
                _ => self.stack_limit = Some(limit),
            }
        }
    }
}
