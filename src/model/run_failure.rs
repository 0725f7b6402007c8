//! Whether a run ended well, before anyone looks at what it printed.
//!
//! This one totals serves solutions, helpers and compilers alike.

use super::{Excerpt, Exit, Limits, Observation, Stop, Termination, Verdict};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// A limit that a program exceeded, or a crash. Sizes are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RunFailure {
    OutputLimit {
        limit: u64,
    },
    /// It wrote too much, or too many files, into its working folder.
    FileLimit {
        limit: u64,
    },
    MemoryLimit {
        limit: u64,
    },
    /// Its own runtime refused it more memory.
    OutOfMemory {
        limit: u64,
    },
    CpuLimit {
        used: Duration,
        limit: Duration,
        /// False if it got to its end, but too late.
        stopped: bool,
    },
    /// It was mostly asleep. `limit` is the limit on CPU time, which is the one that users set.
    WallLimit {
        elapsed: Duration,
        limit: Duration,
    },
    TooManyThreads,
    /// It was killed by a signal, or exited with a code other than 0.
    BadExit(Exit),
}

/// The failed run of a program that had to succeed, such as a generator.
#[derive(Clone, Debug)]
pub struct FailedRun {
    pub failure: RunFailure,
    pub stderr: Excerpt,
}

impl RunFailure {
    pub fn verdict(self) -> Verdict {
        match self {
            Self::OutputLimit { .. } | Self::FileLimit { .. } => Verdict::Ole,
            Self::MemoryLimit { .. } | Self::OutOfMemory { .. } => Verdict::Mle,
            Self::CpuLimit { .. } | Self::WallLimit { .. } => Verdict::Tle,
            Self::TooManyThreads | Self::BadExit(_) => Verdict::Re,
        }
    }
}

impl Termination {
    /// `None` if the program exited with 0 within its limits.
    ///
    /// Limits come before the exit, because a program that is stopped or runs out of memory also
    /// dies of a signal.
    pub fn failure(&self, limits: &Limits) -> Option<RunFailure> {
        let stopped_for = |stop| self.stop == Some(stop);
        let killed_by = |signal| self.exit == Exit::Signal(signal);
        if stopped_for(Stop::Output) {
            Some(RunFailure::OutputLimit {
                limit: limits.output,
            })
        } else if stopped_for(Stop::Files) || killed_by(libc::SIGXFSZ) {
            Some(RunFailure::FileLimit {
                limit: limits.output,
            })
        } else if stopped_for(Stop::Memory) || self.memory > limits.memory {
            Some(RunFailure::MemoryLimit {
                limit: limits.memory,
            })
        } else if stopped_for(Stop::Cpu) || self.cpu > limits.time || killed_by(libc::SIGXCPU) {
            Some(RunFailure::CpuLimit {
                used: self.cpu,
                limit: limits.time,
                stopped: self.stop.is_some(),
            })
        } else if stopped_for(Stop::Wall) {
            Some(RunFailure::WallLimit {
                elapsed: self.wall,
                limit: limits.time,
            })
        } else if stopped_for(Stop::Threads) {
            Some(RunFailure::TooManyThreads)
        } else if self.exit != Exit::Code(0) {
            Some(RunFailure::BadExit(self.exit))
        } else {
            None
        }
    }
}

impl Observation {
    /// Like [`Termination::failure`], but it also reads in standard error whether a crash came
    /// from a lack of memory.
    pub fn failure(&self) -> Option<RunFailure> {
        let failure = self.termination.failure(&self.limits)?;
        let stderr = &self.stderr.end.bytes;
        if matches!(failure, RunFailure::BadExit(_))
            && self.runtime_messages.shows_out_of_memory(stderr)
        {
            return Some(RunFailure::OutOfMemory {
                limit: self.limits.memory,
            });
        }
        Some(failure)
    }
}
