//! What a submission is meant to get, and whether it did.

use super::{CaseResult, ScoredTree, Verdict};
use crate::text::format_points;
use std::ops::{Bound, RangeBounds};

#[derive(Clone, Debug, Default)]
pub struct Expectation {
    /// Usually the name of the submission's folder.
    pub label: String,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug, Default)]
pub struct Rule {
    /// `None` is the whole problem.
    pub scope: Option<Scope>,
    /// Every case has one of these.
    pub permitted: Option<Vec<Verdict>>,
    /// Some case has one of these.
    pub required: Option<Vec<Verdict>>,
    pub score: Option<(Bound<f64>, Bound<f64>)>,
    /// The verdict of the whole, as the problem aggregates it, is accepted.
    pub accepted_overall: bool,
    /// Some checker's message holds this text.
    pub message: Option<String>,
    /// These cases must fit well within the time limit.
    pub bounds_time_below: bool,
    /// One of these cases must be well over the time limit.
    pub bounds_time_above: bool,
}

#[derive(Clone, Debug)]
pub struct Scope {
    pub pattern: String,
    pub cases: Vec<usize>,
    pub groups: Vec<String>,
}

impl Rule {
    /// Some case gets one of `required`, and every other is accepted or among `also`.
    pub fn failing_with(required: &[Verdict], also: &[Verdict]) -> Self {
        Self {
            permitted: Some([&[Verdict::Ac], required, also].concat()),
            required: Some(required.to_vec()),
            ..Self::default()
        }
    }

    pub fn covers(&self, case: usize) -> bool {
        let within = |scope: &Scope| scope.cases.binary_search(&case).is_ok();
        self.scope.as_ref().is_none_or(within)
    }

    fn unmet(
        &self,
        cases: &[(usize, CaseResult)],
        scored: &ScoredTree,
        messages: &[String],
    ) -> Vec<String> {
        let judged = || {
            let covered = cases.iter().filter(|(index, _)| self.covers(*index));
            covered
                .map(|(_, case)| case)
                .filter(|case| case.verdict != Verdict::Skip)
        };
        let place = match &self.scope {
            Some(scope) => format!(" in {}", scope.pattern),
            None => String::new(),
        };
        let mut unmet = Vec::new();
        if let Some(permitted) = &self.permitted
            && let Some(case) = judged().find(|case| !permitted.contains(&case.verdict))
        {
            let permitted = either(permitted);
            unmet.push(format!(
                "{} is {}, but only {permitted} is permitted{place}",
                case.name, case.verdict
            ));
        }
        if let Some(required) = &self.required
            && !judged().any(|case| required.contains(&case.verdict))
        {
            unmet.push(format!("no case{place} is {}", either(required)));
        }
        if self.accepted_overall && !scored.verdict.is_accepted() {
            unmet.push(format!("the overall verdict is {}, not AC", scored.verdict));
        }
        if let Some(range) = self.score {
            let scores: Vec<f64> = match &self.scope {
                None => vec![scored.points],
                Some(scope) => scored
                    .groups
                    .iter()
                    .filter(|group| scope.groups.contains(&group.name))
                    .map(|group| group.points)
                    .collect(),
            };
            if let Some(&score) = scores.iter().find(|score| !range.contains(score)) {
                unmet.push(format!(
                    "scores {}{place}, but should score {}",
                    format_points(score),
                    describe(range)
                ));
            }
        }
        if let Some(message) = &self.message
            && !messages
                .iter()
                .enumerate()
                .any(|(case, said)| self.covers(case) && said.contains(message))
        {
            unmet.push(format!("no checker message{place} holds \"{message}\""));
        }
        unmet
    }
}

impl Expectation {
    /// Every case accepted in full.
    pub fn accepted() -> Self {
        Self {
            label: "accepted".into(),
            rules: vec![Rule {
                permitted: Some(vec![Verdict::Ac]),
                bounds_time_below: true,
                ..Rule::default()
            }],
        }
    }

    pub fn needs_messages(&self) -> bool {
        self.rules.iter().any(|rule| rule.message.is_some())
    }

    /// One sentence for each way in which the results differ from what was meant.
    pub fn unmet(
        &self,
        cases: &[(usize, CaseResult)],
        scored: &ScoredTree,
        messages: &[String],
    ) -> Vec<String> {
        let mut unmet: Vec<_> = self
            .rules
            .iter()
            .flat_map(|rule| rule.unmet(cases, scored, messages))
            .collect();
        unmet.dedup();
        unmet
    }
}

fn either(verdicts: &[Verdict]) -> String {
    let codes: Vec<_> = verdicts.iter().map(|verdict| verdict.code()).collect();
    codes.join(" or ")
}

fn describe(range: (Bound<f64>, Bound<f64>)) -> String {
    let side = |bound, included, excluded| match bound {
        Bound::Included(points) => Some(format!("{included} {}", format_points(points))),
        Bound::Excluded(points) => Some(format!("{excluded} {}", format_points(points))),
        Bound::Unbounded => None,
    };
    let sides = [
        side(range.0, "at least", "more than"),
        side(range.1, "at most", "less than"),
    ];
    sides
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" and ")
}

/// The folders of a native problem's `submissions/`.
pub const SUBMISSION_FOLDERS: [&str; 6] = [
    "accepted",
    "partially_accepted",
    "wrong_answer",
    "time_limit_exceeded",
    "memory_limit_exceeded",
    "run_time_error",
];
