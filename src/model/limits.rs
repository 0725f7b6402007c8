//! What a program may use.

use serde::Serialize;
use std::time::Duration;

pub const MIB: u64 = 1 << 20;

/// A problem's limits for each kind of program.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct ProblemLimits {
    pub solution: Limits,
    /// For checkers, interactors, validators and generators.
    pub helper: Limits,
    pub compiler: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Limits {
    /// CPU time of all of the program's processes together.
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes printed and, separately, bytes of files in the working folder.
    pub output: u64,
    /// True if standard output, standard error and the files written all share the output limit.
    pub one_output_limit: bool,
    pub allow_processes: bool,
    /// False if the working folder may only be read.
    pub allow_writing: bool,
}

impl Limits {
    /// The defaults for a solution.
    pub const SOLUTION: Self = Self {
        time: Duration::from_secs(2),
        memory: 256 * MIB,
        output: 64 * MIB,
        one_output_limit: false,
        allow_processes: false,
        allow_writing: true,
    };

    /// The defaults for checkers, interactors, validators and generators.
    pub const HELPER: Self = Self {
        time: Duration::from_secs(10),
        memory: 2048 * MIB,
        output: 512 * MIB,
        allow_processes: true,
        ..Self::SOLUTION
    };

    /// The defaults for a compiler.
    pub const COMPILER: Self = Self {
        time: Duration::from_secs(30),
        ..Self::HELPER
    };

    /// The limit on wall-clock time. It stops a program that sleeps, and so uses no CPU time.
    pub fn wall(&self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }

    pub fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }
}
