//! Seeded property tests of scoring.
//!
//! Each test generates a [`Plan`]: some groups, and the result that a solution gets on each case.
//! The plan becomes a scoring tree for the real code. The functions named `plain_*` work out the
//! same answers from the plan alone, in a slow but obvious way.

use super::{
    AfterRejection, Aggregation, Award, CasePoints, CaseState, Group, IfUnmet, Member, Requirement,
    ScoredTree,
};
use crate::model::Verdict;
use crate::proptest_config::seeded;
use crate::text::{format_points, format_score};
use proptest::bool::{ANY as ANY_BOOL, weighted};
use proptest::collection::vec;
use proptest::sample::select;
use proptest::strategy::{Just, Strategy};
use proptest::{prop_assert, prop_assert_eq, prop_compose, prop_oneof, proptest};
use std::ops::Range;

const MAX_GROUPS: usize = 5;
const MAX_CASES_PER_GROUP: usize = 7;

#[derive(Clone, Debug)]
struct Plan {
    groups: Vec<GroupPlan>,
    after_rejected_group: AfterRejection,
}

#[derive(Clone, Debug)]
struct GroupPlan {
    points: f64,
    /// `Sum` shares the points among the cases. `Min` gives the share that the worst case earns.
    aggregation: Aggregation,
    after_rejection: AfterRejection,
    results: Vec<CaseResult>,
    /// The indices of the groups that this one requires.
    requires: Vec<usize>,
    if_unmet: IfUnmet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum CaseResult {
    Accepted,
    /// Accepted by a checker that awards half of the points.
    Half,
    Rejected,
}

fn case_result() -> impl Strategy<Value = CaseResult> {
    prop_oneof![
        12 => Just(CaseResult::Accepted),
        1 => Just(CaseResult::Half),
        2 => Just(CaseResult::Rejected),
    ]
}

fn after_rejection() -> impl Strategy<Value = AfterRejection> {
    select(&[AfterRejection::Continue, AfterRejection::SkipRest][..])
}

prop_compose! {
    /// It may require any index. `plan` removes those that are not allowed.
    fn group_plan()(
        points in 0..100u32,
        aggregation in select(&[Aggregation::Sum, Aggregation::Min][..]),
        after_rejection in after_rejection(),
        results in vec(case_result(), 1..=MAX_CASES_PER_GROUP),
        is_required in vec(weighted(0.35), MAX_GROUPS),
        if_unmet in select(&[IfUnmet::ScoreZero, IfUnmet::Skip][..]),
    ) -> GroupPlan {
        GroupPlan {
            points: f64::from(points),
            aggregation,
            after_rejection,
            results,
            requires: (0..MAX_GROUPS).filter(|&index| is_required[index]).collect(),
            if_unmet,
        }
    }
}

prop_compose! {
    fn plan()(
        mut groups in vec(group_plan(), 1..=MAX_GROUPS),
        after_rejected_group in after_rejection(),
    ) -> Plan {
        let group_count = groups.len();
        for (index, group) in groups.iter_mut().enumerate() {
            // As in the loaders, only a group that runs either way may require a later one.
            let end = match group.if_unmet {
                IfUnmet::ScoreZero => group_count,
                IfUnmet::Skip => index,
            };
            group.requires.retain(|&other| other < end && other != index);
        }
        Plan { groups, after_rejected_group }
    }
}

/// Only a requirement can make a case be skipped.
fn plan_without_stops() -> impl Strategy<Value = Plan> {
    plan().prop_map(|mut plan| {
        plan.after_rejected_group = AfterRejection::Continue;
        for group in &mut plan.groups {
            group.after_rejection = AfterRejection::Continue;
        }
        plan
    })
}

fn plan_of_independent_groups() -> impl Strategy<Value = Plan> {
    plan_without_stops().prop_map(|mut plan| {
        for group in &mut plan.groups {
            group.requires.clear();
        }
        plan
    })
}

impl Plan {
    fn cases_of(&self, group: usize) -> Range<usize> {
        let earlier = &self.groups[..group];
        let start: usize = earlier.iter().map(|group| group.results.len()).sum();
        start..start + self.groups[group].results.len()
    }

    fn max_score(&self) -> f64 {
        self.groups.iter().map(|group| group.points).sum()
    }

    fn tree(&self) -> Group {
        let groups = (0..self.groups.len()).map(|index| self.tree_of_group(index));
        Group {
            members: groups.map(Member::Group).collect(),
            max: Some(self.max_score()),
            after_rejection: self.after_rejected_group,
            ..Group::default()
        }
    }

    fn tree_of_group(&self, index: usize) -> Group {
        let group = &self.groups[index];
        let points_per_case = match group.aggregation {
            Aggregation::Sum => group.points / group.results.len() as f64,
            _ => group.points,
        };
        let required_cases = group.requires.iter().map(|&other| self.cases_of(other));
        Group {
            members: self.cases_of(index).map(Member::Case).collect(),
            aggregation: group.aggregation,
            case_points: CasePoints::UpTo(points_per_case),
            after_rejection: group.after_rejection,
            requirement: Some(Requirement {
                cases: required_cases.collect(),
                if_unmet: group.if_unmet,
            }),
            ..Group::default()
        }
    }

    fn states(&self) -> Vec<CaseState> {
        let results = self.groups.iter().flat_map(|group| &group.results);
        let state_of = |result: &CaseResult| match result {
            CaseResult::Accepted => CaseState::ACCEPTED,
            CaseResult::Half => CaseState::Judged(Verdict::Ac, Some(Award::Fraction(0.5))),
            CaseResult::Rejected => CaseState::Judged(Verdict::Wa, None),
        };
        results.map(state_of).collect()
    }

    fn score(&self) -> ScoredTree {
        self.tree().score(&self.states())
    }
}

fn is_all_accepted(group: &GroupPlan) -> bool {
    group
        .results
        .iter()
        .all(|result| *result == CaseResult::Accepted)
}

/// What a group earns if its requirement is met.
fn plain_points(group: &GroupPlan) -> f64 {
    let shares = group.results.iter().map(|result| match result {
        CaseResult::Accepted => 1.0,
        CaseResult::Half => 0.5,
        CaseResult::Rejected => 0.0,
    });
    let share = match group.aggregation {
        Aggregation::Sum => shares.sum::<f64>() / group.results.len() as f64,
        _ => shares.fold(1.0, f64::min),
    };
    group.points * share
}

/// Under `IfUnmet::Skip`, a group is skipped if one that it requires is skipped or is rejected.
fn plain_is_skipped(plan: &Plan, index: usize) -> bool {
    let group = &plan.groups[index];
    let has_failed = |&other: &usize| {
        plan.groups[other].results.contains(&CaseResult::Rejected) || plain_is_skipped(plan, other)
    };
    group.if_unmet == IfUnmet::Skip && group.requires.iter().any(has_failed)
}

/// A requirement is met if every case that it names ran, and earned all of its points.
fn plain_is_met(plan: &Plan, index: usize) -> bool {
    let has_passed =
        |&other: &usize| is_all_accepted(&plan.groups[other]) && !plain_is_skipped(plan, other);
    plan.groups[index].requires.iter().all(has_passed)
}

fn is_close(left: f64, right: f64) -> bool {
    (left - right).abs() < 1e-9
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_score_is_the_sum_of_its_groups_and_full_only_when_earned(
        plan in plan_of_independent_groups(),
    ) {
        let scored = plan.score();
        prop_assert!(is_close(scored.points, plan.groups.iter().map(plain_points).sum()));

        let max = plan.max_score();
        let loses_nothing = |group: &GroupPlan| group.points == 0.0 || is_all_accepted(group);
        let is_earned = plan.groups.iter().all(loses_nothing);
        let is_shown_as_full = format_score(scored.points, Some(max)) == format_points(max);
        prop_assert_eq!(scored.points == max, is_earned);
        prop_assert_eq!(is_shown_as_full, is_earned);
        prop_assert_eq!(scored.verdict == Verdict::Ac, plan.groups.iter().all(is_all_accepted));
    }

    #[test]
    fn a_group_scores_only_if_its_requirement_is_met(plan in plan_without_stops()) {
        let scored = plan.score();
        let mut total = 0.0;
        for (index, group) in plan.groups.iter().enumerate() {
            let is_met = plain_is_met(&plan, index);
            let points = if is_met { plain_points(group) } else { 0.0 };
            prop_assert_eq!(scored.groups[index].requirement_unmet, !is_met, "group {}", index);
            prop_assert!(is_close(scored.groups[index].points, points), "group {}", index);
            total += points;
        }
        prop_assert!(is_close(scored.points, total));
    }

    #[test]
    fn a_requirement_skips_cases_only_if_it_says_so(plan in plan_without_stops()) {
        let scored = plan.score();
        for index in 0..plan.groups.len() {
            let is_skipped = plain_is_skipped(&plan, index);
            for case in &scored.cases[plan.cases_of(index)] {
                prop_assert_eq!(case.ruled_out, is_skipped, "group {}", index);
                prop_assert_eq!(case.verdict == Verdict::Skip, is_skipped, "group {}", index);
            }
        }
    }

    /// Cases finish in any order, and the engine does not run those that are ruled out so far.
    #[test]
    fn skipping_what_is_ruled_out_early_changes_no_result(
        plan in plan(),
        has_finished in vec(ANY_BOOL, MAX_GROUPS * MAX_CASES_PER_GROUP),
    ) {
        let tree = plan.tree();
        let mut early_states = plan.states();
        for (case, state) in early_states.iter_mut().enumerate() {
            if !has_finished[case] {
                *state = CaseState::Pending;
            }
        }
        let early = tree.score(&early_states);

        let mut final_states = plan.states();
        for (case, state) in final_states.iter_mut().enumerate() {
            if early.cases[case].ruled_out {
                *state = CaseState::Pending;
            }
        }
        let with_skipping = tree.score(&final_states);
        prop_assert_eq!(format!("{with_skipping:?}"), format!("{:?}", plan.score()));
    }
}
