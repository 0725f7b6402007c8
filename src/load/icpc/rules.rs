//! Turns one map of `submissions.yaml`, with keys such as `permitted` and `score`, into a `Rule`.

use super::yaml::{Settings, boolean, text, words};
use crate::model::{Rule, ScoreBounds, Verdict};
use crate::text::parse_number;
use anyhow::{Context, Result, bail};
use serde_json::Value;
use std::ops::Bound;

/// How far a score may be from the expected one through rounding alone.
pub const SCORE_SLACK: f64 = 1e-6;

const TIME_LIMIT_KEY: &str = "use_for_time_limit";

/// What a submission's running times say about the time limit.
#[derive(Clone, Copy, PartialEq)]
pub enum TimeLimitUse {
    /// It must be fast if TLE is not permitted, and too slow if TLE is required.
    ByVerdicts,
    /// The limit must be above its times.
    LowerBound,
    /// The limit must be below its slowest time.
    UpperBound,
    Unused,
}

impl TimeLimitUse {
    pub fn of(keys: &Settings) -> Self {
        let setting = keys.get(TIME_LIMIT_KEY);
        match setting.map(text).as_deref() {
            Some("lower") => Self::LowerBound,
            Some("upper") => Self::UpperBound,
            _ if setting.and_then(boolean) == Some(false) => Self::Unused,
            _ => Self::ByVerdicts,
        }
    }

    /// The rule for a part of the test data inherits only `false` from its entry.
    pub fn of_part(part: &Settings, entry: &Settings) -> Self {
        let is_entry_unused = Self::of(entry) == Self::Unused;
        if is_entry_unused && !part.contains_key(TIME_LIMIT_KEY) {
            return Self::Unused;
        }
        Self::of(part)
    }
}

pub fn read_rule(keys: &Settings, time_limit_use: TimeLimitUse) -> Result<Rule> {
    let mut permitted = keys.get("permitted").map(words);
    let mut required = keys.get("required").map(words);
    match time_limit_use {
        TimeLimitUse::LowerBound => match &mut permitted {
            Some(codes) => codes.retain(|code| code != "TLE"),
            None => permitted = Some(vec!["AC".into(), "WA".into(), "RTE".into()]),
        },
        TimeLimitUse::UpperBound => required = Some(vec!["TLE".into()]),
        TimeLimitUse::ByVerdicts | TimeLimitUse::Unused => {}
    }

    let mut rule = Rule::default();
    let bounds_time_limit = time_limit_use != TimeLimitUse::Unused;
    if let Some(codes) = permitted {
        rule.permitted = Some(verdicts(&codes)?);
        rule.must_be_fast = bounds_time_limit && !codes.iter().any(|code| code == "TLE");
    }
    if let Some(codes) = required {
        rule.required = Some(verdicts(&codes)?);
        rule.must_be_too_slow = bounds_time_limit && codes == ["TLE"];
    }
    if let Some(score) = keys.get("score") {
        let bounds = score_bounds(score).context("score must be a number, or a list of two")?;
        rule.score = Some(bounds);
    }
    let message = keys.get("message").map(text);
    rule.message = message.filter(|message| !message.is_empty());
    Ok(rule)
}

fn score_bounds(score: &Value) -> Option<ScoreBounds> {
    let (low, high): (f64, f64) = match &words(score)[..] {
        [exact] => (parse_number(exact)?, parse_number(exact)?),
        [low, high] => (parse_number(low)?, parse_number(high)?),
        _ => return None,
    };
    Some((
        Bound::Included(low - SCORE_SLACK),
        Bound::Included(high + SCORE_SLACK),
    ))
}

/// The format has only four verdicts. It does not say which of them too much output gets, so that
/// counts as both WA and RTE.
fn verdicts(codes: &[String]) -> Result<Vec<Verdict>> {
    let mut verdicts = Vec::new();
    for code in codes {
        match code.as_str() {
            "AC" => verdicts.extend([Verdict::Ac, Verdict::Pc]),
            "WA" => verdicts.extend([Verdict::Wa, Verdict::Ole]),
            "TLE" => verdicts.push(Verdict::Tle),
            "RTE" => verdicts.extend([Verdict::Re, Verdict::Mle, Verdict::Ole]),
            _ => bail!("\"{code}\" is not a verdict; use AC, WA, TLE or RTE"),
        }
    }
    Ok(verdicts)
}
