//! How a time limit relates to the times of a problem's submissions.
//!
//! A *margin* is a factor between the limit and a submission's time. With enough margin, the
//! submission gets the same verdict on a faster or a slower machine.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct TimeRules {
    /// True if the problem states no time limit, so that one is derived from its submissions.
    pub derived: bool,
    /// The limit is at least this multiple of the slowest submission that must be fast.
    pub accepted_margin: f64,
    /// A submission that must be too slow takes at least this multiple of the limit.
    pub too_slow_margin: f64,
    /// A derived limit is a whole multiple of this many seconds.
    pub resolution: f64,
    /// True if a margin that is too narrow fails `check`. Otherwise it is only noted.
    pub strict: bool,
}

/// What the times of one submission say about the time limit.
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

/// A submission got its verdict, but so near the limit that it might not on another machine.
#[derive(Clone, Copy, Debug)]
pub struct NarrowMargin {
    pub side: LimitSide,
    pub time_ms: f64,
    pub limit_ms: f64,
    pub wanted_margin: f64,
}

/// On which side of the time limit a submission is meant to be.
#[derive(Clone, Copy, Debug)]
pub enum LimitSide {
    Within,
    Beyond,
}

impl TimeRules {
    pub const NATIVE: Self = Self {
        derived: false,
        accepted_margin: 2.0,
        too_slow_margin: 1.5,
        resolution: 0.1,
        strict: false,
    };

    /// The smallest limit, in seconds, that leaves a run of `slowest` seconds its margin.
    pub fn limit_for(&self, slowest: f64) -> f64 {
        // Without the small subtraction, 0.15 * 2 / 0.1 could round up to four steps.
        let steps = (slowest * self.accepted_margin / self.resolution - 1e-9).ceil();
        steps.max(1.0) * self.resolution
    }

    pub fn narrow_margin(&self, bounds: &TimeBounds, limit: Duration) -> Option<NarrowMargin> {
        let limit_ms = limit.as_micros() as f64 / 1000.0;
        if let Some(time_ms) = bounds.accepted_ms
            && time_ms * self.accepted_margin > limit_ms
        {
            return Some(NarrowMargin {
                side: LimitSide::Within,
                time_ms,
                limit_ms,
                wanted_margin: self.accepted_margin,
            });
        }
        if let Some(time_ms) = bounds.too_slow_ms
            && !bounds.too_slow_stopped
            && time_ms < limit_ms * self.too_slow_margin
        {
            return Some(NarrowMargin {
                side: LimitSide::Beyond,
                time_ms,
                limit_ms,
                wanted_margin: self.too_slow_margin,
            });
        }
        None
    }
}
