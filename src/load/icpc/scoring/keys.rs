//! The keys about scoring that a folder's settings can have.

use crate::load::icpc::folder::Folder;
use crate::load::icpc::yaml::text;
use crate::text::parse_number;
use anyhow::{Result, bail};
use serde_json::Value;

pub const LEGACY_KEYS: [&str; 6] = [
    "on_reject",
    "grading",
    "grader_flags",
    "accept_score",
    "reject_score",
    "range",
];
pub const MODERN_KEYS: [&str; 4] = ["max_score", "score_aggregation", "require_pass", "scoring"];

/// `key` and `folder` say where the value is from, for the error.
pub fn parse_points(value: &Value, key: &str, folder: &Folder) -> Result<f64> {
    match parse_number::<f64>(text(value)) {
        Some(points) if points.is_finite() => Ok(points),
        _ => bail!("{key} of \"{}\" is not a number", folder.name),
    }
}
