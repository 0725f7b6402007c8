//! What a submission is meant to get, such as a wrong answer on some case.

use super::{Case, Verdict};
use serde::Serialize;
use std::ops::Bound;

/// The folders of a native problem's `submissions/`, in the order in which they are shown.
pub const SUBMISSION_FOLDERS: [&str; 7] = [
    "accepted",
    "partially_accepted",
    "wrong_answer",
    "time_limit_exceeded",
    "memory_limit_exceeded",
    "run_time_error",
    "rejected",
];

#[derive(Clone, Debug, Default, Serialize)]
pub struct Expectation {
    /// Usually the name of the submission's folder.
    pub label: String,
    /// All of them must hold. There are none if the folder's name has no meaning.
    pub rules: Vec<Rule>,
}

/// Demands on a submission's results. The default demands nothing.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Rule {
    /// The cases that the rule is about. `None` means the whole problem.
    pub scope: Option<Scope>,
    /// Every case must have one of these verdicts.
    pub permitted: Option<Vec<Verdict>>,
    /// Some case must have one of these verdicts.
    pub required: Option<Vec<Verdict>>,
    /// True if a verdict that is not permitted is *tolerated*, which makes it a note, provided that
    /// the verdict of the whole problem is one of `required`.
    pub final_verdict_suffices: bool,
    pub score: Option<ScoreBounds>,
    /// True if the verdict of the whole problem must be AC or PC.
    pub accepted_overall: bool,
    /// On some case, the checker's message must contain this text.
    pub message: Option<String>,
    /// True if every case must run well within the time limit.
    pub must_be_fast: bool,
    /// True if some case must run well beyond the time limit.
    pub must_be_too_slow: bool,
}

/// The lowest and the highest score that are allowed.
pub type ScoreBounds = (Bound<f64>, Bound<f64>);

#[derive(Clone, Debug, Serialize)]
pub struct Scope {
    /// The pattern of names that the setter wrote.
    pub pattern: String,
    /// The indices of the cases that it matches, in order.
    pub cases: Vec<usize>,
    /// The names of the groups that it matches.
    pub groups: Vec<String>,
}

impl Expectation {
    /// Every case must be accepted in full.
    pub fn accepted() -> Self {
        Self {
            label: "accepted".into(),
            rules: vec![Rule {
                permitted: Some(vec![Verdict::Ac]),
                must_be_fast: true,
                ..Rule::default()
            }],
        }
    }

    /// False only if every case must be accepted.
    pub fn allows_failure(&self) -> bool {
        let forbids_failure = |rule: &Rule| {
            let mut permitted = rule.permitted.iter().flatten().peekable();
            let is_limited = rule.scope.is_none() && permitted.peek().is_some();
            is_limited && permitted.all(|verdict| verdict.is_ac_or_pc())
        };
        !self.rules.iter().any(forbids_failure)
    }

    pub fn needs_checker_messages(&self) -> bool {
        self.rules.iter().any(|rule| rule.message.is_some())
    }

    /// True if the submission must run well within the time limit on this case.
    pub fn must_be_fast_on(&self, case: usize) -> bool {
        self.rules
            .iter()
            .any(|rule| rule.must_be_fast && rule.covers(case))
    }
}

impl Scope {
    pub fn of_group(name: &str, cases: &[Case]) -> Self {
        let indices = (0..cases.len()).filter(|&index| cases[index].group == name);
        Self {
            pattern: name.into(),
            cases: indices.collect(),
            groups: vec![name.into()],
        }
    }
}

impl Rule {
    /// Some case must get one of `required`. Every other case must be AC, or get one of `also`.
    pub fn failing_with(required: &[Verdict], also: &[Verdict]) -> Self {
        Self {
            permitted: Some([&[Verdict::Ac], required, also].concat()),
            required: Some(required.to_vec()),
            ..Self::default()
        }
    }

    /// Some case must fail, in any way.
    pub fn failing() -> Self {
        use Verdict::{Mle, Ole, Pc, Re, Tle, Wa};
        Self {
            required: Some(vec![Wa, Pc, Tle, Mle, Ole, Re]),
            ..Self::default()
        }
    }

    pub fn covers(&self, case: usize) -> bool {
        match &self.scope {
            Some(scope) => scope.cases.binary_search(&case).is_ok(),
            None => true,
        }
    }
}
