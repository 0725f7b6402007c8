//! The [`Report`]: everything that a command found, with its reasons already in words.
//!
//! These types are the JSON report as it stands, and every other format is rendered from them. So
//! a saved report can be rendered again. Their doc comments are the descriptions in the schema.
//! A field may be added only with a default, because version 1 reports must always open.

mod failure;
mod regrade;
mod result;
mod search;

pub use failure::{DiffLineText, DiffSide, DiffText, EvidenceText, ExcerptText, StudentEvidence};
pub use regrade::{MarkChange, Regrade};
pub use result::{CaseResult, GroupResult, HandInText, SolutionResult};
pub use search::{Mutants, ProblemMutants, Stress, Survivor};

use crate::model::{Severity, Verdict};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub const REPORT_VERSION: u32 = 1;

/// Everything that one command of `judge` found.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Report {
    /// The version of this format. Fields may be added within a version.
    pub version: u32,
    pub command: Command,
    /// True exactly when the exit code is 0.
    pub passed: bool,
    /// True if a signal, such as Ctrl-C, stopped the command before it finished.
    pub interrupted: bool,
    /// Whether programs ran in a sandbox. A merged report says so only if every shard did.
    pub isolation: Isolation,
    /// One result for each pair of a problem and a solution.
    pub results: Vec<SolutionResult>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
    /// Present only with `--resume`: how many runs of a solution on a case were not made again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reused_runs: Option<usize>,
    /// Present only for `mutate`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mutants: Option<Mutants>,
    /// Present only for `stress`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stress: Option<Stress>,
    /// Present only for `grade --against`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub regrade: Option<Regrade>,
    /// Present only if this report is one part of a run that `--shard` split.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
}

/// The command that made the report.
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
    /// The sandbox's mechanisms, or why there was no sandbox.
    pub detail: String,
}

/// A note, failure or error that is about a problem or the whole run, and not about one solution.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Finding {
    pub severity: Severity,
    /// Null if the finding is about no problem in particular.
    pub problem: Option<String>,
    pub message: String,
}

/// One part of a run. `judge merge` joins the reports of all the parts.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Shard {
    /// The number of this shard, from 1.
    pub index: usize,
    /// How many shards the run has.
    pub count: usize,
    /// A hash of the problems, solutions and options. It is the same in all shards of one run.
    pub plan: String,
    /// How many results the whole run has.
    pub total: usize,
    /// For each of this shard's results, its index in the results of the whole run, from 0.
    pub positions: Vec<usize>,
}

/// How a command ended, which decides its exit code. The variants go from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed,
    Failed,
    /// The job could not be done.
    Broken,
    Interrupted,
}

/// Results in groups, in the order in which each group's first result appears.
pub type ResultsBy<'a> = IndexMap<&'a str, Vec<&'a SolutionResult>>;

impl Finding {
    /// The message, after the name of its problem.
    pub fn text(&self) -> String {
        match &self.problem {
            Some(problem) => format!("{problem}: {}", self.message),
            None => self.message.clone(),
        }
    }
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
            reused_runs: None,
            mutants: None,
            stress: None,
            regrade: None,
            shard: None,
        }
    }

    pub fn status(&self) -> Status {
        if self.interrupted {
            return Status::Interrupted;
        }
        let mut status = Status::Passed;
        for result in &self.results {
            if result.verdict == Verdict::Je {
                status = status.max(Status::Broken);
            } else if !result.passed && self.command != Command::Grade {
                // `grade` has done its job whatever the marks are.
                status = status.max(Status::Failed);
            }
        }
        for finding in &self.findings {
            status = status.max(match finding.severity {
                Severity::Note => Status::Passed,
                Severity::Failure => Status::Failed,
                Severity::Error => Status::Broken,
            });
        }
        status
    }

    /// The last step in making a report. It sets `passed`, and sorts the findings so that their
    /// order does not depend on which thread or shard made them.
    pub fn finished(mut self) -> Self {
        self.findings.sort();
        self.findings.dedup();
        self.passed = self.status() == Status::Passed;
        self
    }

    /// Whether the command got as far as any result, of a solution or of a search.
    pub fn has_results(&self) -> bool {
        !self.results.is_empty() || self.stress.is_some() || self.mutants.is_some()
    }

    /// What students may see. Of a case that is not public, that is only its name and verdict.
    /// A text that may quote the problem's own files is replaced by its version for students.
    pub fn redacted(&self) -> Self {
        let mut report = self.clone();
        report.findings.clear();
        report.regrade = None;
        for result in &mut report.results {
            result.rerun.clear();
            result.path.clear();
            if let Some(hand_in) = &mut result.hand_in {
                hand_in.review.clear();
            }
            result.advice = None;
            result.warnings = ExcerptText::default();
            result.compiler_message = result.compiler_message_for_student.clone();
            if result.verdict == Verdict::Je {
                // The reason may quote a checker's source.
                result.reasons.clear();
            }
            for case in &mut result.cases {
                case.path = None;
                if let Some(failure) = case.failure.take() {
                    case.failure = Some(Box::new(failure.redacted()));
                }
                if !case.public || case.verdict == Verdict::Je {
                    // A solution can leak hidden data through its exit code or its time as well.
                    case.cpu_ms = 0.0;
                    case.wall_ms = 0.0;
                    case.memory_kib = 0;
                    case.reason = None;
                    case.failure = None;
                }
            }
        }
        report
    }

    /// The problems' names, in the order in which they first appear.
    pub fn problems(&self) -> Vec<&str> {
        self.by_problem().into_keys().collect()
    }

    pub fn by_problem(&self) -> ResultsBy<'_> {
        self.grouped_by(|result| &result.problem)
    }

    pub fn by_student(&self) -> ResultsBy<'_> {
        self.grouped_by(SolutionResult::author)
    }

    fn grouped_by(&self, key: impl Fn(&SolutionResult) -> &str) -> ResultsBy<'_> {
        let mut groups = ResultsBy::new();
        for result in &self.results {
            groups.entry(key(result)).or_default().push(result);
        }
        groups
    }
}
