//! The part of a report that is about one solution.

use super::failure::{ExcerptText, Failure};
use crate::model::{TimeBounds, Verdict};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::ops::Not;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct SolutionResult {
    pub problem: String,
    pub solution: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub student: Option<String>,
    /// The solution's path from the folder where `judge` ran.
    pub path: String,
    /// True if the solution is the problem's only reference.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub reference: bool,
    pub verdict: Verdict,
    pub score: f64,
    /// Null when the problem has no best score.
    pub max_score: Option<f64>,
    /// Whether the solution did what was asked of it.
    pub passed: bool,
    /// False when an interruption or `--fail-fast` left part of it unjudged.
    pub finished: bool,
    /// What `check` expected, such as `wrong_answer`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    /// Why it was not judged, or how it missed what was expected.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<String>,
    /// If it was skipped because of its language: the reason in brief, without the remedy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skipped_because: Option<String>,
    #[serde(default, skip_serializing_if = "ExcerptText::is_empty")]
    pub compiler_message: ExcerptText,
    pub time_limit_ms: f64,
    pub memory_limit_kib: u64,
    /// What `check` measured for choosing a time limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_bounds: Option<TimeBounds>,
    /// The command that judges this solution again; `--case NAME` narrows it.
    pub rerun: String,
    /// How many of the problem's cases `--case` left out.
    pub unselected: usize,
    pub groups: Vec<GroupResult>,
    pub cases: Vec<CaseResult>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct GroupResult {
    /// Empty for the cases that are in no group.
    pub name: String,
    pub verdict: Verdict,
    /// Null when the problem is all or nothing.
    pub score: Option<f64>,
    pub max_score: Option<f64>,
    /// True if the group scores nothing because a case that it requires was not accepted.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub requirement_unmet: bool,
    pub accepted: usize,
    pub cases: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct CaseResult {
    pub name: String,
    pub group: String,
    /// Whether a student's feedback may show this case's data.
    pub public: bool,
    pub verdict: Verdict,
    /// True if this is the case whose verdict broke what `check` expected.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub unexpected: bool,
    pub cpu_ms: f64,
    pub wall_ms: f64,
    pub memory_kib: u64,
    /// For a case that failed: its input file, from the folder where `judge` ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// For a case that failed: why, in one line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Kept for a solution's first 20 public and first 20 other failures.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<Box<Failure>>,
}

impl SolutionResult {
    /// The student, or else the solution's own name.
    pub fn author(&self) -> &str {
        self.student.as_deref().unwrap_or(&self.solution)
    }

    pub fn failures(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| case.verdict.is_failure())
    }

    pub fn accepted_cases(&self) -> usize {
        self.cases
            .iter()
            .filter(|case| case.verdict == Verdict::Ac)
            .count()
    }

    pub fn slowest(&self) -> Option<&CaseResult> {
        let judged = self
            .cases
            .iter()
            .filter(|case| case.verdict != Verdict::Skip);
        judged.max_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms))
    }

    pub fn peak_memory_kib(&self) -> u64 {
        self.cases
            .iter()
            .map(|case| case.memory_kib)
            .max()
            .unwrap_or(0)
    }
}

impl GroupResult {
    pub fn label(&self) -> &str {
        if self.name.is_empty() {
            "(no group)"
        } else {
            &self.name
        }
    }
}
