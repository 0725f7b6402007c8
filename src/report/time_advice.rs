//! Which time limit the times of a problem's submissions suggest.

use super::document::SolutionResult;
use crate::model::TimeBounds;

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
