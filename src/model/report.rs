//! Everything that a command found. Each output format is rendered from this, and it is the
//! JSON report as it stands.

use super::{Excerpt, Failure, Mutants, Stress, TimeBounds, Verdict};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub const REPORT_VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Report {
    pub version: u32,
    pub command: Command,
    /// Whether the gate holds: true exactly when the exit code is 0.
    pub passed: bool,
    pub interrupted: bool,
    /// The isolation that was in force; after a merge, the weakest of the shards'.
    pub isolation: Isolation,
    pub results: Vec<SolutionResult>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mutants: Option<Mutants>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stress: Option<Stress>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Run,
    Check,
    Grade,
    Stress,
    Mutate,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Isolation {
    pub sandboxed: bool,
    /// The mechanisms in force, or why there were none.
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed,
    Failed,
    /// The job could not be done.
    Broken,
    Interrupted,
}

/// Something to say about a problem rather than about one solution.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Finding {
    pub severity: Severity,
    pub problem: Option<String>,
    pub message: String,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Leaves the exit code alone.
    Note,
    /// Exit code 1.
    Failure,
    /// Exit code 2.
    Error,
}

impl Severity {
    pub fn of(self, problem: &str, message: impl Into<String>) -> Finding {
        Finding {
            severity: self,
            problem: Some(problem.to_owned()),
            message: message.into(),
        }
    }

    pub fn overall(self, message: impl Into<String>) -> Finding {
        Finding {
            severity: self,
            problem: None,
            message: message.into(),
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Failure => "failed",
            Self::Error => "error",
        }
    }
}

impl Finding {
    pub fn text(&self) -> String {
        match &self.problem {
            Some(problem) => format!("{problem}: {}", self.message),
            None => self.message.clone(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct SolutionResult {
    pub problem: String,
    pub solution: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub student: Option<String>,
    /// The solution's path from the folder where `judge` ran.
    pub path: String,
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
    #[serde(default, skip_serializing_if = "Excerpt::is_empty")]
    pub compiler_message: Excerpt,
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

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Shard {
    /// From 1.
    pub index: usize,
    pub count: usize,
    /// A hash of all that decides the results; equal in the shards of one run.
    pub plan: String,
    /// How many results the whole run has.
    pub total: usize,
    /// Where each of this shard's results stands among them.
    pub positions: Vec<usize>,
}

impl Report {
    pub fn new(command: Command, isolation: Isolation) -> Self {
        Self {
            version: REPORT_VERSION,
            command,
            passed: false,
            interrupted: false,
            isolation,
            results: Vec::new(),
            findings: Vec::new(),
            mutants: None,
            stress: None,
            shard: None,
        }
    }

    pub fn outcome(&self) -> Status {
        let results = self.results.iter().map(|result| match result.verdict {
            Verdict::Je => Status::Broken,
            _ if result.passed || self.command == Command::Grade => Status::Passed,
            _ => Status::Failed,
        });
        let findings = self.findings.iter().map(|finding| match finding.severity {
            Severity::Note => Status::Passed,
            Severity::Failure => Status::Failed,
            Severity::Error => Status::Broken,
        });
        let interrupted = self.interrupted.then_some(Status::Interrupted);
        results
            .chain(findings)
            .chain(interrupted)
            .max()
            .unwrap_or(Status::Passed)
    }

    /// Sets `passed`, and puts the findings in an order that does not depend on who found them.
    pub fn concluded(mut self) -> Self {
        let key = |finding: &Finding| {
            (
                finding.severity,
                finding.problem.clone(),
                finding.message.clone(),
            )
        };
        self.findings.sort_by_cached_key(key);
        self.findings.dedup();
        self.passed = self.outcome() == Status::Passed;
        self
    }

    /// What students may see: of a case that is not public, only its name and verdict.
    pub fn redacted(&self) -> Self {
        let mut report = self.clone();
        report.findings.clear();
        for result in &mut report.results {
            result.rerun.clear();
            result.path.clear();
            if result.verdict == Verdict::Je {
                // It may quote a checker's source.
                result.reasons.clear();
            }
            for case in &mut result.cases {
                case.path = None;
                if !case.public {
                    // An exit code or a run time can carry hidden data as well as output can.
                    (case.cpu_ms, case.wall_ms, case.memory_kib) = (0.0, 0.0, 0);
                    (case.reason, case.failure) = (None, None);
                }
            }
        }
        report
    }

    /// The results of each problem, in the order in which the problems first appear.
    pub fn by_problem(&self) -> Vec<(&str, Vec<&SolutionResult>)> {
        self.grouped(|result| &result.problem)
    }

    pub fn by_student(&self) -> Vec<(&str, Vec<&SolutionResult>)> {
        self.grouped(SolutionResult::author)
    }

    fn grouped(&self, key: impl Fn(&SolutionResult) -> &str) -> Vec<(&str, Vec<&SolutionResult>)> {
        let mut places = std::collections::HashMap::new();
        let mut groups: Vec<(&str, Vec<&SolutionResult>)> = Vec::new();
        for result in &self.results {
            let place = *places.entry(key(result)).or_insert(groups.len());
            if place == groups.len() {
                groups.push((key(result), Vec::new()));
            }
            groups[place].1.push(result);
        }
        groups
    }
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
