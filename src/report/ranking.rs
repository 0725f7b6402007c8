//! A class's results, summed up.

use crate::model::{Verdict, without_noise};
use crate::report::document::{Report, SolutionResult};

pub struct Place<'a> {
    /// Shared by equal totals; `None` while any result is unsettled.
    pub rank: Option<usize>,
    pub student: &'a str,
    /// One for each of the report's problems; a shard may lack some.
    pub results: Vec<Option<&'a SolutionResult>>,
    pub total: Option<f64>,
    pub max_total: Option<f64>,
}

pub struct HardCase<'a> {
    pub problem: &'a str,
    pub case: &'a str,
    pub failed: usize,
    pub judged: usize,
}

impl SolutionResult {
    /// `None` when a fault of the judge's, or an interruption, left it unknown. That is not a zero.
    pub fn settled_score(&self) -> Option<f64> {
        (self.finished && self.verdict != Verdict::Je).then_some(self.score)
    }

    /// In one line, why it has no score or nothing to show for one.
    pub fn failure_summary(&self) -> Option<String> {
        let compiler = || {
            let lines = &self.compiler_message.lines;
            ["undefined reference", "multiple definition", "error"]
                .iter()
                .find_map(|sign| lines.iter().find(|line| line.to_lowercase().contains(sign)))
                .or(lines.first())
        };
        let case = || {
            self.cases
                .iter()
                .find(|case| case.verdict == Verdict::Je)?
                .reason
                .as_ref()
        };
        let said = self
            .reasons
            .first()
            .or_else(compiler)
            .or_else(case)
            .and_then(|said| said.lines().next());
        said.map(String::from)
            .or((!self.finished).then(|| "not finished".into()))
    }
}

impl Report {
    pub fn problems(&self) -> Vec<&str> {
        self.by_problem()
            .into_iter()
            .map(|(problem, _)| problem)
            .collect()
    }

    /// In the order of the students' names.
    pub fn places(&self) -> Vec<Place<'_>> {
        let problems = self.problems();
        let mut places = Vec::new();
        for (student, own) in self.by_student() {
            places.push(Place {
                rank: None,
                student,
                results: problems
                    .iter()
                    .map(|problem| {
                        own.iter()
                            .copied()
                            .find(|result| result.problem == *problem)
                    })
                    .collect(),
                total: own
                    .iter()
                    .map(|result| result.settled_score())
                    .sum::<Option<_>>()
                    .map(without_noise),
                max_total: own
                    .iter()
                    .map(|result| result.max_score)
                    .sum::<Option<_>>()
                    .map(without_noise),
            });
        }
        let totals: Vec<_> = places.iter().filter_map(|place| place.total).collect();
        for place in &mut places {
            place.rank = place
                .total
                .map(|own| totals.iter().filter(|other| **other > own).count() + 1);
        }
        places
    }

    pub fn ranking(&self) -> Vec<Place<'_>> {
        let mut places = self.places();
        places.sort_by_key(|place| place.rank.unwrap_or(usize::MAX));
        places
    }

    /// The few cases that the most solutions failed.
    pub fn hardest_cases(&self) -> Vec<HardCase<'_>> {
        let mut hard = Vec::new();
        for (problem, results) in self.by_problem() {
            for (index, case) in results[0].cases.iter().enumerate() {
                let verdicts = results
                    .iter()
                    .filter_map(|result| Some(result.cases.get(index)?.verdict));
                let judged: Vec<_> = verdicts
                    .filter(|verdict| !matches!(verdict, Verdict::Skip | Verdict::Je))
                    .collect();
                let failed = judged.iter().filter(|verdict| verdict.is_failure()).count();
                hard.extend((failed > 0).then_some(HardCase {
                    problem,
                    case: &case.name,
                    failed,
                    judged: judged.len(),
                }));
            }
        }
        hard.sort_by_key(|case| std::cmp::Reverse(case.failed));
        hard.truncate(5);
        hard
    }
}
