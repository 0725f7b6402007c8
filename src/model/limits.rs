//! What a program may use.

use std::time::Duration;

pub const MIB: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// CPU time of the whole process tree.
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Bytes printed, and bytes left in the working folder.
    pub output: u64,
    pub stderr_is_output: bool,
    pub allow_processes: bool,
    pub allow_writing: bool,
}

impl Limits {
    pub const SOLUTION: Self = Self {
        time: Duration::from_secs(2),
        memory: 256 * MIB,
        output: 64 * MIB,
        stderr_is_output: false,
        allow_processes: false,
        allow_writing: true,
    };

    /// For checkers, interactors, validators and generators.
    pub const HELPER: Self = Self {
        time: Duration::from_secs(10),
        memory: 2048 * MIB,
        output: 512 * MIB,
        allow_processes: true,
        ..Self::SOLUTION
    };

    pub const COMPILER: Self = Self {
        time: Duration::from_secs(30),
        ..Self::HELPER
    };

    /// The backstop for a program that sleeps or blocks.
    pub fn wall(&self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }
}
