//! The rows of a class's scoreboard. The terminal and the overview tables only lay them out.

use super::failure_summary::failure_summary;
use super::ranking::{self, HardCase, StudentTotal};
use crate::model::Verdict;
use crate::report::document::{Report, SolutionResult};
use crate::text::{format_score, format_score_of};

/// Stands for a score that a judge error or an interruption left unknown, and for the total that
/// depends on it.
pub const UNKNOWN: &str = "?";

pub struct Scoreboard<'a> {
    pub problems: Vec<&'a str>,
    /// In the order of the report.
    pub rows: Vec<StudentRow<'a>>,
    pub not_run: Vec<NotRun<'a>>,
    pub hardest_cases: Vec<HardCase<'a>>,
}

pub struct StudentRow<'a> {
    pub student: &'a str,
    pub id: Option<&'a str>,
    /// True if any of the student's work was late, and `None` if nothing says.
    pub late: Option<bool>,
    pub needs_review: bool,
    /// One for each problem. In a shard, some may be missing.
    pub scores: Vec<Option<ProblemScore<'a>>>,
    pub total: Option<f64>,
    pub total_text: String,
}

pub struct ProblemScore<'a> {
    pub result: &'a SolutionResult,
    pub verdict: Verdict,
    /// For example `100`, `WA 60` or `JE ?`.
    pub text: String,
}

/// A submission that could not be run, or not to the end.
pub struct NotRun<'a> {
    pub result: &'a SolutionResult,
    pub reason: String,
}

impl<'a> Scoreboard<'a> {
    pub fn of(report: &'a Report) -> Self {
        let mut not_run = Vec::new();
        for result in &report.results {
            if let Some(reason) = failure_summary(result) {
                not_run.push(NotRun { result, reason });
            }
        }
        Self {
            problems: report.problems(),
            rows: ranking::student_totals(report)
                .iter()
                .map(student_row)
                .collect(),
            not_run,
            hardest_cases: ranking::hardest_cases(report),
        }
    }
}

fn student_row<'a>(student: &StudentTotal<'a>) -> StudentRow<'a> {
    let results = || student.results.iter().flatten();
    let scores = student
        .results
        .iter()
        .map(|result| result.map(problem_score));
    StudentRow {
        student: student.student,
        id: results().find_map(|result| result.student_id.as_deref()),
        late: results().filter_map(|result| result.late).max(),
        needs_review: results().any(|result| !result.review.is_empty()),
        scores: scores.collect(),
        total: student.total,
        total_text: total_text(student),
    }
}

fn problem_score(result: &SolutionResult) -> ProblemScore<'_> {
    let points = match result.settled_score() {
        Some(score) => format_score(score, result.max_score),
        None => UNKNOWN.into(),
    };
    let verdict = result.verdict;
    let text = match verdict {
        Verdict::Ac | Verdict::Skip => points,
        _ => format!("{verdict} {points}"),
    };
    ProblemScore {
        result,
        verdict,
        text,
    }
}

pub fn total_text(student: &StudentTotal<'_>) -> String {
    match student.total {
        Some(total) => format_score_of(total, student.max_total),
        None => UNKNOWN.into(),
    }
}
