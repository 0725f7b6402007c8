//! The arithmetic of a class: each student's total, and the cases that most often failed.

use crate::model::{Verdict, without_noise};
use crate::report::document::{Report, SolutionResult};
use std::cmp::Reverse;

const MAX_HARD_CASES: usize = 5;

pub struct StudentTotal<'a> {
    pub student: &'a str,
    /// One for each of the report's problems. In a shard, some may be missing.
    pub results: Vec<Option<&'a SolutionResult>>,
    /// `None` if any of the student's scores is unknown.
    pub total: Option<f64>,
    /// `None` if any of the problems has no best score.
    pub max_total: Option<f64>,
}

pub struct HardCase<'a> {
    pub problem: &'a str,
    pub case: &'a str,
    /// How many solutions failed the case, out of the number that were `judged` on it.
    pub failed: usize,
    pub judged: usize,
}

/// In the order in which the students appear in the report.
pub fn student_totals(report: &Report) -> Vec<StudentTotal<'_>> {
    let problems = report.problems();
    let mut totals = Vec::new();
    for (student, results) in report.by_student() {
        let mut by_problem = Vec::new();
        for problem in &problems {
            let result = results.iter().find(|result| result.problem == *problem);
            by_problem.push(result.copied());
        }
        let total: Option<f64> = results.iter().map(|result| result.settled_score()).sum();
        let max_total: Option<f64> = results.iter().map(|result| result.max_score).sum();
        totals.push(StudentTotal {
            student,
            results: by_problem,
            total: total.map(without_noise),
            max_total: max_total.map(without_noise),
        });
    }
    totals
}

/// The few cases that the most solutions failed, hardest first.
pub fn hardest_cases(report: &Report) -> Vec<HardCase<'_>> {
    let mut hardest = Vec::new();
    for (problem, results) in report.by_problem() {
        // Every result of a problem lists the same cases in the same order.
        for (index, case) in results[0].cases.iter().enumerate() {
            let verdicts = verdicts_on_case(&results, index);
            let failed = verdicts
                .iter()
                .filter(|verdict| verdict.is_failure())
                .count();
            if failed > 0 {
                hardest.push(HardCase {
                    problem,
                    case: &case.name,
                    failed,
                    judged: verdicts.len(),
                });
            }
        }
    }
    hardest.sort_by_key(|case| Reverse(case.failed));
    hardest.truncate(MAX_HARD_CASES);
    hardest
}

/// Leaves out skips and judge errors, which say nothing of how hard the case is.
fn verdicts_on_case(results: &[&SolutionResult], index: usize) -> Vec<Verdict> {
    let mut verdicts = Vec::new();
    for result in results {
        if let Some(case) = result.cases.get(index)
            && !matches!(case.verdict, Verdict::Skip | Verdict::Je)
        {
            verdicts.push(case.verdict);
        }
    }
    verdicts
}
