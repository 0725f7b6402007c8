//! The rows of a class's scoreboard. The terminal and the overview tables only lay them out.

use super::failure_summary::failure_summary;
use super::totals::{self, HardCase, StudentTotal};
use crate::files;
use crate::model::Verdict;
use crate::report::document::{Report, SolutionResult};
use crate::text::{folded, format_score, format_score_of};

/// Stands for a score that a judge error or an interruption left unknown, and for the total that
/// depends on it.
pub const UNKNOWN: &str = "?";

pub struct Scoreboard<'a> {
    pub problems: Vec<&'a str>,
    /// By name, whatever the case of its letters.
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
        let totals = totals::student_totals(report);
        let mut rows: Vec<_> = totals.iter().map(student_row).collect();
        rows.sort_by(|left, right| {
            files::natural(&folded_words(left.student), &folded_words(right.student))
        });
        Self {
            problems: report.problems(),
            rows,
            not_run,
            hardest_cases: totals::hardest_cases(report),
        }
    }
}

/// So that `Émile` is listed among the other names with E.
fn folded_words(name: &str) -> String {
    let words: Vec<_> = name.split(' ').map(folded).collect();
    words.join(" ")
}

fn student_row<'a>(student: &StudentTotal<'a>) -> StudentRow<'a> {
    let results = || student.results.iter().flatten();
    let scores = student
        .results
        .iter()
        .map(|result| result.map(problem_score));
    StudentRow {
        student: student.student,
        id: results().find_map(|result| result.student_id()),
        late: results().filter_map(|result| result.late()).max(),
        needs_review: results().any(|result| !result.review().is_empty()),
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
