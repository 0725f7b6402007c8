//! Choosing a time limit from the times of submissions.

use super::SolutionResult;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How a package that states no time limit gets one, and the margins around any limit.
#[derive(Clone, Copy, Debug)]
pub struct TimeRules {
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

impl TimeRules {
    pub const NATIVE: Self = Self {
        derived: false,
        accepted_margin: 2.0,
        too_slow_margin: 1.5,
        resolution: 0.1,
        strict: false,
    };

    /// The smallest limit, in seconds, that leaves `slowest` seconds their margin.
    pub fn limit_for(&self, slowest: f64) -> f64 {
        // Without the allowance, 0.15 * 2 / 0.1 could round up to four steps.
        let steps = (slowest * self.accepted_margin / self.resolution - 1e-9).ceil();
        steps.max(1.0) * self.resolution
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct TimeBounds {
    /// Its slowest run among those that must be fast enough.
    pub accepted_ms: Option<f64>,
    /// The smallest limit that leaves that run its margin.
    pub least_limit_ms: Option<f64>,
    /// Its slowest run among those of which one must be too slow.
    pub too_slow_ms: Option<f64>,
    /// That run was stopped, so it would have taken longer.
    pub too_slow_stopped: bool,
    /// The largest limit that leaves that run its margin.
    pub greatest_limit_ms: Option<f64>,
}

/// The two submissions of a problem between which its time limit must lie.
pub struct TimeAdvice<'a> {
    pub accepted: &'a SolutionResult,
    pub accepted_ms: f64,
    pub least_limit_ms: f64,
    pub too_slow: Option<(&'a SolutionResult, TimeBounds)>,
}

impl<'a> TimeAdvice<'a> {
    pub fn of(results: &[&'a SolutionResult]) -> Option<Self> {
        let measured = |ms: fn(TimeBounds) -> Option<f64>| {
            results.iter().filter_map(move |result| {
                Some((*result, result.time_bounds?, ms(result.time_bounds?)?))
            })
        };
        let (accepted, bounds, accepted_ms) =
            measured(|bounds| bounds.accepted_ms).max_by(|a, b| a.2.total_cmp(&b.2))?;
        let too_slow = measured(|bounds| bounds.too_slow_ms).min_by(|a, b| a.2.total_cmp(&b.2));
        Some(Self {
            accepted,
            accepted_ms,
            least_limit_ms: bounds.least_limit_ms?,
            too_slow: too_slow.map(|(result, bounds, _)| (result, bounds)),
        })
    }
}
