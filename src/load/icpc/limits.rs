//! The `limits` map of `problem.yaml`, and the defaults that each version gives it.
//!
//! Times are in seconds and sizes in MiB, except that `code` is in KiB.

use super::version::Version;
use crate::model::{Limits, MIB, ProblemLimits, TimeRules};
use serde::Deserialize;
use std::time::Duration;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct LimitsTable {
    time_limit: Option<Positive>,
    time_resolution: Option<Positive>,
    /// The legacy name of `ac_to_time_limit`.
    time_multiplier: Option<Positive>,
    /// The legacy name of `time_limit_to_tle`.
    time_safety_margin: Option<Positive>,
    time_multipliers: Option<Multipliers>,
    memory: Option<Positive>,
    output: Option<Positive>,
    code: Option<Positive>,
    compilation_time: Option<Positive>,
    compilation_memory: Option<Positive>,
    validation_time: Option<Positive>,
    validation_memory: Option<Positive>,
    validation_output: Option<Positive>,
    validation_passes: Option<Positive>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Multipliers {
    ac_to_time_limit: Option<Positive>,
    time_limit_to_tle: Option<Positive>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Positive(f64);

impl TryFrom<f64> for Positive {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        if (0.001..=1e6).contains(&number) {
            Ok(Self(number))
        } else {
            Err("a limit must be between 0.001 and 1000000")
        }
    }
}

impl LimitsTable {
    pub fn problem_limits(&self, version: Version) -> ProblemLimits {
        ProblemLimits {
            solution: Limits {
                time: seconds_or(self.time_limit, 1.0),
                memory: mebibytes_or(self.memory, 2048.0),
                output: mebibytes_or(self.output, 64.0),
                one_output_limit: version == Version::Modern,
                allow_processes: false,
                allow_writing: version == Version::Legacy,
            },
            helper: Limits {
                time: seconds_or(self.validation_time, 60.0),
                memory: mebibytes_or(self.validation_memory, 2048.0),
                // A package can raise this limit, but cannot lower it.
                output: mebibytes_or(self.validation_output, 0.0).max(Limits::HELPER.output),
                ..Limits::HELPER
            },
            compiler: Limits {
                time: seconds_or(self.compilation_time, 60.0),
                memory: mebibytes_or(self.compilation_memory, 2048.0),
                ..Limits::COMPILER
            },
        }
    }

    pub fn time_rules(&self, version: Version) -> TimeRules {
        let multipliers = self.time_multipliers.unwrap_or_default();
        let accepted_margin = multipliers.ac_to_time_limit.or(self.time_multiplier);
        let too_slow_margin = multipliers.time_limit_to_tle.or(self.time_safety_margin);
        let (default_accepted_margin, default_too_slow_margin) = match version {
            Version::Legacy => (5.0, 2.0),
            Version::Modern => (2.0, 1.5),
        };
        TimeRules {
            derived: self.time_limit.is_none(),
            accepted_margin: number_or(accepted_margin, default_accepted_margin),
            too_slow_margin: number_or(too_slow_margin, default_too_slow_margin),
            resolution: number_or(self.time_resolution, 1.0),
            strict: version == Version::Modern,
        }
    }

    /// This has a meaning only in a multi-pass problem.
    pub fn max_passes(&self) -> u32 {
        number_or(self.validation_passes, 2.0).max(1.0) as u32
    }

    pub fn max_source_bytes(&self) -> Option<u64> {
        self.code.map(|Positive(kib)| (kib * 1024.0) as u64)
    }
}

fn number_or(given: Option<Positive>, default: f64) -> f64 {
    given.map_or(default, |Positive(number)| number)
}

fn seconds_or(given: Option<Positive>, default: f64) -> Duration {
    Duration::from_secs_f64(number_or(given, default))
}

/// The result is in bytes.
fn mebibytes_or(given: Option<Positive>, default: f64) -> u64 {
    (number_or(given, default) * MIB as f64) as u64
}
