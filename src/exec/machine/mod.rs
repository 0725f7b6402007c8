//! Rules out the machine as the cause of a failed run, so that a verdict is about the program.
//!
//! The kernel does not say why a program failed, so a shortage is judged by two kinds of evidence.
//! If it is *severe*, it can cause any failure, and is blamed for every one. Otherwise it is blamed
//! only if the program shows a *symptom* of it, such as the system's message for that error. A
//! symptom with no shortage counts for nothing, since a program can print what it likes.

mod control_group;
mod damage;
mod ended_run;
mod inherited_limits;
mod memory_shortage;
mod space;
mod suspension;

pub use ended_run::EndedRun;
pub use inherited_limits::{low_limits, low_stack_limit, survive_file_size_limit};
pub use memory_shortage::start_counting_kills;
pub use space::require_space;
pub use suspension::SuspensionWatch;

use crate::model::MachineFault;

/// An `Err` means that the machine may have changed how the run went.
pub fn rule_out(run: &EndedRun<'_>) -> Result<(), MachineFault> {
    damage::rule_out(run)?;
    memory_shortage::rule_out(run)?;
    space::rule_out(run)?;
    inherited_limits::rule_out(run)
}
