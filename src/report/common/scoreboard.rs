//! The rows of a class's scoreboard. The terminal and the overview tables only lay them out.

use super::failure_summary::failure_summary;
use super::ranking::{self, HardCase, StudentTotal};
use crate::model::Verdict;
use crate::report::document::{Report, SolutionResult};
use crate::text::{format_score, format_score_of};

/// Stands for a score that a judge error or an interruption left unknown, and for the total and
/// the rank that depend on it.
pub const UNKNOWN: &str = "?";

pub struct Scoreboard<'a> {
    pub problems: Vec<&'a str>,
    /// Best first. The students who have no rank come last.
    pub rows: Vec<StudentRow<'a>>,
    pub not_run: Vec<NotRun<'a>>,
    pub hardest_cases: Vec<HardCase<'a>>,
}

pub struct StudentRow<'a> {
    rank: Option<usize>,
    pub student: &'a str,
    /// One for each problem. In a shard, some may be missing.
    pub scores: Vec<Option<ProblemScore>>,
    pub total: String,
}

pub struct ProblemScore {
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
            rows: ranked_rows(report),
            not_run,
            hardest_cases: ranking::hardest_cases(report),
        }
    }
}

impl StudentRow<'_> {
    pub fn rank_text(&self) -> String {
        match self.rank {
            Some(rank) => rank.to_string(),
            None => UNKNOWN.into(),
        }
    }
}

fn ranked_rows(report: &Report) -> Vec<StudentRow<'_>> {
    let class = ranking::student_totals(report);
    let mut rows = Vec::new();
    for student in &class {
        let scores = student
            .results
            .iter()
            .map(|result| result.map(problem_score));
        rows.push(StudentRow {
            rank: student.rank_in(&class),
            student: student.student,
            scores: scores.collect(),
            total: total_text(student),
        });
    }
    rows.sort_by_key(|row| row.rank.unwrap_or(usize::MAX));
    rows
}

fn problem_score(result: &SolutionResult) -> ProblemScore {
    let points = match result.settled_score() {
        Some(score) => format_score(score, result.max_score),
        None => UNKNOWN.into(),
    };
    let verdict = result.verdict;
    let text = match verdict {
        Verdict::Ac | Verdict::Skip => points,
        _ => format!("{verdict} {points}"),
    };
    ProblemScore { verdict, text }
}

pub fn total_text(student: &StudentTotal<'_>) -> String {
    match student.total {
        Some(total) => format_score_of(total, student.max_total),
        None => UNKNOWN.into(),
    }
}
