//! Holds a submission's score against the rules of its expectation.

use super::{CaseScore, Rule, ScoreBounds, SolutionScore, Verdict};
use std::ops::RangeBounds;

#[derive(Clone, Debug)]
pub struct UnmetRule {
    /// The pattern of the rule's scope, or `None` if the rule is about the whole problem.
    pub scope: Option<String>,
    pub shortfall: Shortfall,
}

#[derive(Clone, Debug)]
pub enum Shortfall {
    VerdictNotPermitted {
        case: String,
        verdict: Verdict,
        permitted: Vec<Verdict>,
    },
    RequiredVerdictMissing(Vec<Verdict>),
    NotAcceptedOverall(Verdict),
    ScoreOutOfBounds {
        score: f64,
        bounds: ScoreBounds,
    },
    MessageMissing(String),
}

impl Rule {
    /// Each way in which `score` breaks this rule.
    pub fn unmet(&self, score: &SolutionScore<'_>) -> Vec<UnmetRule> {
        let cases = self.judged_cases(score);
        let not_permitted = if self.tolerates_other_verdicts(score) {
            None
        } else {
            self.check_permitted(&cases)
        };
        let shortfalls = [
            not_permitted,
            self.check_required(&cases),
            self.check_overall_verdict(score),
            self.check_score(score),
            self.check_message(&cases),
        ];
        let unmet = |shortfall| UnmetRule {
            scope: self.scope.as_ref().map(|scope| scope.pattern.clone()),
            shortfall,
        };
        shortfalls.into_iter().flatten().map(unmet).collect()
    }

    /// The first verdict that this rule does not permit, if the rule holds in spite of it.
    pub fn tolerated(&self, score: &SolutionScore<'_>) -> Option<UnmetRule> {
        if !self.tolerates_other_verdicts(score) {
            return None;
        }
        Some(UnmetRule {
            scope: self.scope.as_ref().map(|scope| scope.pattern.clone()),
            shortfall: self.check_permitted(&self.judged_cases(score))?,
        })
    }

    fn tolerates_other_verdicts(&self, score: &SolutionScore<'_>) -> bool {
        let required = self.required.as_deref().unwrap_or(&[]);
        self.final_verdict_suffices && required.contains(&score.verdict)
    }

    fn judged_cases<'s, 'a>(&self, score: &'s SolutionScore<'a>) -> Vec<&'s CaseScore<'a>> {
        let is_judged_in_scope =
            |case: &&CaseScore<'_>| self.covers(case.index) && case.verdict != Verdict::Skip;
        score.cases.iter().filter(is_judged_in_scope).collect()
    }

    fn check_permitted(&self, cases: &[&CaseScore<'_>]) -> Option<Shortfall> {
        let permitted = self.permitted.as_ref()?;
        let offender = cases
            .iter()
            .find(|case| !permitted.contains(&case.verdict))?;
        Some(Shortfall::VerdictNotPermitted {
            case: offender.case.name.clone(),
            verdict: offender.verdict,
            permitted: permitted.clone(),
        })
    }

    fn check_required(&self, cases: &[&CaseScore<'_>]) -> Option<Shortfall> {
        let required = self.required.as_ref()?;
        let occurs = cases.iter().any(|case| required.contains(&case.verdict));
        (!occurs).then(|| Shortfall::RequiredVerdictMissing(required.clone()))
    }

    fn check_overall_verdict(&self, score: &SolutionScore<'_>) -> Option<Shortfall> {
        let is_unmet = self.accepted_overall && !score.verdict.is_ac_or_pc();
        is_unmet.then_some(Shortfall::NotAcceptedOverall(score.verdict))
    }

    fn check_score(&self, score: &SolutionScore<'_>) -> Option<Shortfall> {
        let bounds = self.score?;
        let scores: Vec<f64> = match &self.scope {
            None => vec![score.selected.earned],
            Some(scope) => {
                let groups = score.tree.groups.iter();
                let in_scope = groups.filter(|group| scope.groups.contains(&group.name));
                in_scope.map(|group| group.points).collect()
            }
        };
        let score = scores.into_iter().find(|score| !bounds.contains(score))?;
        Some(Shortfall::ScoreOutOfBounds { score, bounds })
    }

    fn check_message(&self, cases: &[&CaseScore<'_>]) -> Option<Shortfall> {
        let message = self.message.as_ref()?;
        let mut outcomes = cases.iter().filter_map(|case| case.outcome);
        let occurs = outcomes.any(|outcome| outcome.checker_message.contains(message));
        (!occurs).then(|| Shortfall::MessageMissing(message.clone()))
    }
}
