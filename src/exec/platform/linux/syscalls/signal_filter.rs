//! Keeps a program from signalling other processes, on kernels whose Landlock cannot do that.
//!
//! The filter allows a signal only to the program's own process or process group, so it has to
//! contain the program's process id. That is known only in the child, which must not allocate and
//! so cannot compile a filter. The launcher therefore compiles a template with a placeholder, and
//! each child fills in its id.

use super::rules::{Argument, Rules};
use anyhow::Result;
use seccompiler::{BpfProgram, SeccompRule};
use std::io;

/// Stands for the process id in the template. No other constant in the filter has this value.
const PLACEHOLDER_PID: i32 = 0x7357_1D00;

pub struct SignalFilter {
    template: BpfProgram,
    /// A copy of the template for the child to write its id into.
    filled_in: BpfProgram,
}

impl SignalFilter {
    pub fn compile() -> Result<Self> {
        // A negative target names a process group, and the program leads its own.
        let target = Argument::at(0);
        let targets_another_process = SeccompRule::new(vec![
            target.differs_from(PLACEHOLDER_PID)?,
            target.differs_from(-PLACEHOLDER_PID)?,
        ])?;
        let mut denied = Rules::default();
        for call in [libc::SYS_kill, libc::SYS_tkill, libc::SYS_tgkill] {
            denied.add_call_if(call, vec![targets_another_process.clone()]);
        }
        let template = denied.fail_with(libc::EPERM)?;
        Ok(Self {
            filled_in: template.clone(),
            template,
        })
    }

    /// Installs the filter on the calling process, without allocating.
    pub fn apply_to_self(&mut self) -> io::Result<()> {
        let pid = rustix::process::getpid().as_raw_pid();
        for (instruction, original) in self.filled_in.iter_mut().zip(&self.template) {
            // `k` is the constant operand of a filter's instruction.
            let constant = original.k.cast_signed();
            if constant == PLACEHOLDER_PID {
                instruction.k = pid.cast_unsigned();
            } else if constant == -PLACEHOLDER_PID {
                instruction.k = (-pid).cast_unsigned();
            }
        }
        // Wrapping the library's error would allocate, and `errno` still holds its cause.
        seccompiler::apply_filter(&self.filled_in).map_err(|_| io::Error::last_os_error())
    }
}
