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

    pub const COMPILER: Self = Self { time: Duration::from_secs(30), ..Self::HELPER };

    /// The backstop for a program that sleeps or blocks.
    pub fn wall(&self) -> Duration {
        self.time * 2 + Duration::from_secs(1)
    }
}

/// How a package that states no time limit gets one, and the margins around any limit.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub derived: bool,
    /// The limit is at least this multiple of the slowest submission that must be fast enough.
    pub accepted_margin: f64,
    /// A submission that must be too slow takes at least this multiple of the limit.
    pub too_slow_margin: f64,
    /// A derived limit is a whole multiple of this many seconds.
    pub resolution: f64,
    /// Whether a missed margin fails `check`, or is only noted.
    pub strict: bool,
}

impl Timing {
    pub const NATIVE: Self =
        Self { derived: false, accepted_margin: 2.0, too_slow_margin: 1.5, resolution: 0.1, strict: false };

    /// The smallest limit, in seconds, that leaves `slowest` seconds their margin.
    pub fn limit_for(&self, slowest: f64) -> f64 {
        // Without the allowance, 0.15 * 2 / 0.1 could round up to four steps.
        let steps = (slowest * self.accepted_margin / self.resolution - 1e-9).ceil();
        steps.max(1.0) * self.resolution
    }
}
