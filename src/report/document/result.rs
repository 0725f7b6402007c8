//! The part of a report that is about one solution.

use super::failure::{EvidenceText, ExcerptText};
use crate::model::{TimeBounds, Verdict};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::ops::Not;

/// The result of one solution on one problem.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct SolutionResult {
    pub problem: String,
    /// The solution's name, as the other formats show it.
    pub solution: String,
    /// Under `grade`: the student who submitted it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub student: Option<String>,
    /// Present only for `grade`.
    #[serde(flatten)]
    pub hand_in: Option<HandInText>,
    /// The solution's path from the folder where `judge` ran. Empty if there was nothing to run.
    pub path: String,
    /// True if the solution is the problem's only reference.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub reference: bool,
    /// What ran the solution, such as `pypy`, if that is not the usual tool for its language.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interpreter: Option<String>,
    pub verdict: Verdict,
    /// The points earned. If the verdict is `JE` or `finished` is false, this is not a final score.
    pub score: f64,
    /// The most points that could be earned. Null if the problem has no best score.
    pub max_score: Option<f64>,
    /// True if the solution met what the command demands. Under `check` that is its expected
    /// result, so a solution can pass with a verdict other than `AC`.
    pub passed: bool,
    /// False if an interruption or `--fail-fast` left some of its cases unjudged.
    pub finished: bool,
    /// What `check` expected, such as `wrong_answer`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected: Option<String>,
    /// Sentences that say why the solution was not judged, or how it missed what was expected.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<String>,
    /// If the solution was skipped because its language cannot be used: the reason in brief,
    /// without the remedy that `reasons` gives.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skipped_because: Option<String>,
    /// If the solution did not compile: the start of the compiler's message.
    #[serde(default, skip_serializing_if = "ExcerptText::is_empty")]
    pub compiler_message: ExcerptText,
    /// What a student's feedback shows in place of `compiler_message`. It lacks the lines that may
    /// come from the files that the problem adds to a solution.
    #[serde(default, skip_serializing_if = "ExcerptText::is_empty")]
    pub compiler_message_for_student: ExcerptText,
    /// Under `--debug`: the start of what the compiler said of a solution that it accepted.
    #[serde(default, skip_serializing_if = "ExcerptText::is_empty")]
    pub warnings: ExcerptText,
    /// A setting of `judge` that may mend a compile error. A student's feedback leaves it out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub advice: Option<String>,
    /// The limit on CPU time for each case, in milliseconds.
    pub time_limit_ms: f64,
    /// The limit on memory for each case, in KiB.
    pub memory_limit_kib: u64,
    /// What `check` measured for choosing a time limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_bounds: Option<TimeBounds>,
    /// The command that judges this solution again. Add `--case NAME` to judge one case. Empty if
    /// there is no such command.
    pub rerun: String,
    /// How many of the problem's cases `--case` left out.
    pub unselected: usize,
    pub groups: Vec<GroupResult>,
    pub cases: Vec<CaseResult>,
}

/// What `grade` knows of a result besides its score.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct HandInText {
    /// The student's id in the download or the roster. Null if neither has one.
    pub student_id: Option<String>,
    /// Whether the work was late. Null if neither the download nor the roster says.
    pub late: Option<bool>,
    /// The reasons for a person to look at this result. Empty for most.
    pub review: Vec<String>,
    /// The student's files that were judged, with the entry point first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<String>,
    /// The name under which the LMS takes this student's feedback back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feedback_name: Option<String>,
}

/// The result of one solution on one group of cases.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct GroupResult {
    /// Empty for the cases that are in no group.
    pub name: String,
    pub verdict: Verdict,
    /// The points earned. Null if the problem is pass or fail, with no points for groups.
    pub score: Option<f64>,
    /// The most points that could be earned. Null if `score` is null, or if the group has no best
    /// score.
    pub max_score: Option<f64>,
    /// True if the group scores nothing because a case that it requires was not accepted.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub requirement_unmet: bool,
    /// If `requirement_unmet` is true: the groups of the required cases that were not accepted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unmet_groups: Vec<String>,
    /// True if one rejected case costs all of the group's points.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub all_or_nothing: bool,
    /// How many of the group's cases were accepted.
    pub accepted: usize,
    /// How many cases the group has.
    pub cases: usize,
}

/// The result of one solution on one case.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct CaseResult {
    pub name: String,
    /// The name of the case's group. Empty if it is in none.
    pub group: String,
    /// Whether a student's feedback may show this case's data.
    pub public: bool,
    pub verdict: Verdict,
    /// True if this is the case whose verdict broke what `check` expected.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub unexpected: bool,
    /// The CPU time used, in milliseconds. 0 if the case was not run.
    pub cpu_ms: f64,
    /// The time that passed on the clock, in milliseconds. 0 if the case was not run.
    pub wall_ms: f64,
    /// The peak memory, in KiB. 0 if the case was not run.
    pub memory_kib: u64,
    /// For a case that failed: its input file, from the folder where `judge` ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// For a case that failed: why, in one line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// For a case that failed: the evidence. It is kept only for a solution's first 20 failures on
    /// public cases, and its first 20 on other cases.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<Box<EvidenceText>>,
}

impl SolutionResult {
    /// The student, or else the solution's own name.
    pub fn author(&self) -> &str {
        self.student.as_deref().unwrap_or(&self.solution)
    }

    pub fn student_id(&self) -> Option<&str> {
        self.hand_in.as_ref()?.student_id.as_deref()
    }

    pub fn late(&self) -> Option<bool> {
        self.hand_in.as_ref()?.late
    }

    pub fn review(&self) -> &[String] {
        self.hand_in.as_ref().map_or(&[], |hand_in| &hand_in.review)
    }

    /// The solution's name, and what ran it if that is not the usual tool.
    pub fn label(&self) -> String {
        match &self.interpreter {
            Some(interpreter) => format!("{} ({interpreter})", self.solution),
            None => self.solution.clone(),
        }
    }

    /// `None` if a judge error or an interruption left the score unknown, which is not a zero.
    pub fn settled_score(&self) -> Option<f64> {
        if !self.finished || self.verdict == Verdict::Je {
            return None;
        }
        Some(self.score)
    }

    /// True if it was judged, and did not meet what the command demands.
    pub fn failed_its_gate(&self) -> bool {
        !self.passed && self.verdict != Verdict::Skip
    }

    /// The names of the files that were judged. Empty if there was nothing to judge.
    pub fn judged_files(&self) -> &[String] {
        let files = self.hand_in.as_ref().map_or(&[][..], |one| &one.files);
        if files.is_empty() && !self.solution.is_empty() {
            return std::slice::from_ref(&self.solution);
        }
        files
    }

    pub fn judged_cases(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases
            .iter()
            .filter(|case| case.verdict != Verdict::Skip)
    }

    pub fn has_judged_cases(&self) -> bool {
        self.judged_cases().next().is_some()
    }

    pub fn failures(&self) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| case.verdict.is_failure())
    }

    /// Judge errors come first, since they decide the exit code. Next is the case that broke what
    /// `check` expected. The rest keep their order.
    pub fn failures_by_importance(&self) -> Vec<&CaseResult> {
        let mut failed: Vec<_> = self.failures().collect();
        failed.sort_by_key(|case| (case.verdict != Verdict::Je, !case.unexpected));
        failed
    }

    pub fn cases_in(&self, group: &GroupResult) -> impl Iterator<Item = &CaseResult> {
        self.cases.iter().filter(|case| case.group == group.name)
    }

    pub fn accepted_cases(&self) -> usize {
        self.cases
            .iter()
            .filter(|case| case.verdict == Verdict::Ac)
            .count()
    }

    /// The case that took the most CPU time. `None` if no case was judged.
    pub fn slowest(&self) -> Option<&CaseResult> {
        self.judged_cases()
            .max_by(|left, right| left.cpu_ms.total_cmp(&right.cpu_ms))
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
    /// True if every case was accepted and no points were lost.
    pub fn is_perfect(&self) -> bool {
        let lost_points = self
            .score
            .zip(self.max_score)
            .is_some_and(|(score, max)| score < max);
        self.accepted == self.cases && !lost_points
    }

    pub fn label(&self) -> &str {
        if self.name.is_empty() {
            "(no group)"
        } else {
            &self.name
        }
    }
}
