//! The verdict and the points of one solution, worked out from its judgement.

use super::{
    AwardError, BuildFacts, BuildStatus, Case, CaseState, Group, Judgement, NotJudged, Outcome,
    ScoredTree, Selection, Suite, UnbuildablePolicy, Verdict, without_noise,
};
use indexmap::IndexSet;
use std::collections::HashMap;

pub struct SolutionScore<'a> {
    pub verdict: Verdict,
    /// The points earned on the selected cases, and the most that could be earned on them.
    pub selected: Points,
    /// The score on the whole suite, supposing that every unselected case would be accepted.
    pub at_best: Points,
    /// False if some case that could count was not judged.
    pub finished: bool,
    pub not_judged: Option<&'a NotJudged>,
    /// `None` if it was not built.
    pub build: Option<&'a BuildFacts>,
    /// True if the solution was skipped for a reason that is no failure.
    pub is_excused: bool,
    /// The selected cases.
    pub cases: Vec<CaseScore<'a>>,
    pub unselected: usize,
    /// The groups that directly hold selected cases.
    pub groups: Vec<GroupScore>,
    /// The scores of all groups, including those that hold only other groups.
    pub tree: ScoredTree,
}

#[derive(Clone, Copy, Debug)]
pub struct Points {
    pub earned: f64,
    /// `None` if there is no best score.
    pub max: Option<f64>,
}

pub struct CaseScore<'a> {
    /// Its index in the suite.
    pub index: usize,
    pub case: &'a Case,
    /// This differs from the outcome's verdict where an award makes it PC or JE.
    pub verdict: Verdict,
    /// `None` if the case was not run, or if its run does not count.
    pub outcome: Option<&'a Outcome>,
    pub award_error: Option<AwardError>,
}

pub struct GroupScore {
    pub name: String,
    pub verdict: Verdict,
    /// `None` in a pass-fail problem.
    pub points: Option<Points>,
    pub requirement_unmet: bool,
    /// The groups of the cases that this group requires and that are not AC.
    pub unmet_groups: Vec<String>,
    pub is_all_or_nothing: bool,
    pub accepted_cases: usize,
    pub cases: usize,
}

impl<'a> SolutionScore<'a> {
    pub fn new(
        suite: &'a Suite,
        selection: &Selection,
        judgement: &'a Judgement,
        policy: UnbuildablePolicy,
    ) -> Self {
        let states = judgement.case_states(suite, selection);
        let tree = suite.scoring.score(&states);
        let cases = case_scores(suite, selection, judgement, &tree);
        let unselected = suite.cases.len() - cases.len();

        let whole_suite = Points {
            earned: tree.points,
            max: suite.scoring.max,
        };
        let mut selected = whole_suite;
        let mut at_best = whole_suite;
        let mut perfect = None;
        if unselected > 0 {
            let is_selected = |state: CaseState| state != CaseState::Unselected;
            let perfect = perfect.insert(score_accepting(suite, &states, is_selected));
            selected.max = selected.max.map(|_| without_noise(perfect.points));
            at_best.earned = score_accepting(suite, &states, |state| !is_selected(state)).points;
        }

        let (verdict, finished, not_judged) = match &judgement.build {
            BuildStatus::NotReached => (Verdict::Skip, false, None),
            BuildStatus::Built(_) => (tree.verdict, nothing_is_pending(&states, &tree), None),
            BuildStatus::NotJudged(why) => (why.verdict(policy), true, Some(why)),
        };
        Self {
            verdict,
            selected,
            at_best,
            finished,
            not_judged,
            build: match &judgement.build {
                BuildStatus::Built(facts) => Some(facts),
                _ => None,
            },
            is_excused: verdict == Verdict::Skip
                && not_judged.is_some()
                && policy == UnbuildablePolicy::SkipUnavailableLanguage,
            groups: group_scores(suite, &tree, perfect.as_ref(), &cases),
            cases,
            unselected,
            tree,
        }
    }

    pub fn every_case_is_ac(&self) -> bool {
        self.cases.iter().all(|case| case.verdict == Verdict::Ac)
    }
}

/// Scores the suite as if the cases that `is_chosen` picks had been accepted.
fn score_accepting(
    suite: &Suite,
    states: &[CaseState],
    is_chosen: impl Fn(CaseState) -> bool,
) -> ScoredTree {
    let mut supposed = states.to_vec();
    for state in &mut supposed {
        if is_chosen(*state) {
            *state = CaseState::ACCEPTED;
        }
    }
    suite.scoring.score(&supposed)
}

fn nothing_is_pending(states: &[CaseState], tree: &ScoredTree) -> bool {
    let mut cases = states.iter().zip(&tree.cases);
    cases.all(|(state, scored)| scored.ruled_out || *state != CaseState::Pending)
}

fn case_scores<'a>(
    suite: &'a Suite,
    selection: &Selection,
    judgement: &'a Judgement,
    tree: &ScoredTree,
) -> Vec<CaseScore<'a>> {
    let mut cases = Vec::new();
    for index in selection.cases(suite) {
        let scored = &tree.cases[index];
        cases.push(CaseScore {
            index,
            case: &suite.cases[index],
            verdict: scored.verdict,
            outcome: match scored.verdict {
                Verdict::Skip => None,
                _ => judgement.outcome(suite, index),
            },
            award_error: scored.award_error,
        });
    }
    cases
}

/// `perfect` is the tree of a perfect solution, if some cases are not selected.
fn group_scores(
    suite: &Suite,
    tree: &ScoredTree,
    perfect: Option<&ScoredTree>,
    cases: &[CaseScore<'_>],
) -> Vec<GroupScore> {
    let mut verdicts_by_group = HashMap::<&str, Vec<Verdict>>::new();
    for scored in cases {
        let verdicts = verdicts_by_group.entry(&scored.case.group).or_default();
        verdicts.push(scored.verdict);
    }
    let rules = suite.scoring.groups_inner_first();
    let mut groups = Vec::new();
    for (index, group) in tree.groups.iter().enumerate() {
        let verdicts = match verdicts_by_group.get(group.name.as_str()) {
            Some(verdicts) if group.has_cases => verdicts,
            _ => continue,
        };
        let points = Points {
            earned: group.points,
            max: match perfect {
                Some(perfect) => group.max.map(|_| perfect.groups[index].points),
                None => group.max,
            },
        };
        let accepted = verdicts.iter().filter(|verdict| **verdict == Verdict::Ac);
        groups.push(GroupScore {
            name: group.name.clone(),
            verdict: group.verdict,
            points: (!suite.is_pass_fail).then_some(points),
            requirement_unmet: group.requirement_unmet,
            unmet_groups: unmet_groups(suite, rules[index], tree),
            is_all_or_nothing: rules[index].is_all_or_nothing(),
            accepted_cases: accepted.count(),
            cases: verdicts.len(),
        });
    }
    groups
}

fn unmet_groups(suite: &Suite, group: &Group, tree: &ScoredTree) -> Vec<String> {
    let required = group.required_cases();
    let failed = required.filter(|&case| tree.cases[case].verdict != Verdict::Ac);
    let names: IndexSet<_> = failed.map(|case| &suite.cases[case].group).collect();
    names.into_iter().cloned().collect()
}
