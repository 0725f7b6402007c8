//! A group of cases, and the rules by which it is scored.
//!
//! A member is *accepted* if its verdict is AC or PC, and *rejected* if it has any other failing
//! verdict.

use super::CasePoints;
use serde::Serialize;
use std::collections::BTreeMap;
use std::ops::Range;

/// The defaults are the plainest rules: every member runs and must be accepted, and the members'
/// points are added up.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Group {
    pub name: String,
    pub members: Vec<Member>,
    /// What each accepted case directly in this group earns.
    pub case_points: CasePoints,
    /// The cases that earn something else, by their indices.
    pub special_points: BTreeMap<usize, CasePoints>,
    pub rejected_points: RejectedPoints,
    pub aggregation: Aggregation,
    /// The best score. `None` if there is no limit to it.
    pub max: Option<f64>,
    /// An accepted group that scores outside this range shows a mistake in the problem.
    pub range: Option<ScoreRange>,
    pub verdict_rule: VerdictRule,
    pub after_rejection: AfterRejection,
    pub contribution: Contribution,
    pub requirement: Option<Requirement>,
}

#[derive(Clone, Debug, Serialize)]
pub enum Member {
    /// The index of a case in the suite.
    Case(usize),
    Group(Group),
}

/// How the members' points become the group's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub enum Aggregation {
    #[default]
    Sum,
    Mean,
    Min,
    Max,
    /// This much if the group is accepted, and otherwise nothing.
    AllOrNothing(f64),
}

/// What a rejection scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub enum RejectedPoints {
    /// A rejected case scores 0, and the other members keep their points.
    #[default]
    Zero,
    /// Like `Zero`, and it is an error if the checker gave the rejected case an award.
    ZeroWithoutAward,
    /// A rejected case scores this. So does the whole group if it is rejected, whatever its
    /// members earned.
    Fixed(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ScoreRange {
    pub low: f64,
    pub high: f64,
}

/// When the group is accepted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum VerdictRule {
    EveryMember(FailureChoice),
    AnyMember(FailureChoice),
    Always,
}

impl Default for VerdictRule {
    fn default() -> Self {
        Self::EveryMember(FailureChoice::First)
    }
}

/// Which of its members' failures a failing group takes as its verdict.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum FailureChoice {
    First,
    Worst,
}

/// What becomes of the members that follow a rejected one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub enum AfterRejection {
    #[default]
    Continue,
    SkipRest,
}

/// What the parent group takes from this one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub enum Contribution {
    #[default]
    VerdictAndPoints,
    VerdictOnly,
    Nothing,
}

/// Cases of other groups that must all be AC for this group to score.
#[derive(Clone, Debug, Serialize)]
pub struct Requirement {
    /// Ranges of indices in the suite.
    pub cases: Vec<Range<usize>>,
    pub if_unmet: IfUnmet,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum IfUnmet {
    /// The group is judged, and scores nothing.
    ScoreZero,
    /// Besides, if a required case is rejected, the group's cases are not run.
    Skip,
}

impl Group {
    /// The groups directly in this one.
    pub fn subgroups(&self) -> impl Iterator<Item = &Self> {
        self.members.iter().filter_map(|member| match member {
            Member::Group(group) => Some(group),
            Member::Case(_) => None,
        })
    }

    /// This group and all below it, in the order of `ScoredTree::groups`: each comes after the
    /// groups within it.
    pub fn groups_inner_first(&self) -> Vec<&Self> {
        let mut groups: Vec<_> = self
            .subgroups()
            .flat_map(Self::groups_inner_first)
            .collect();
        groups.push(self);
        groups
    }

    /// True if one rejected member costs all of the group's points.
    pub fn is_all_or_nothing(&self) -> bool {
        let needs_every_member = matches!(self.verdict_rule, VerdictRule::EveryMember(_));
        let rejection_costs_all = matches!(self.aggregation, Aggregation::AllOrNothing(_))
            || matches!(self.rejected_points, RejectedPoints::Fixed(_));
        self.aggregation == Aggregation::Min || (needs_every_member && rejection_costs_all)
    }

    /// The cases directly in this group.
    pub fn own_cases(&self) -> impl Iterator<Item = usize> {
        self.members.iter().filter_map(|member| match member {
            Member::Case(case) => Some(*case),
            Member::Group(_) => None,
        })
    }

    /// What a case directly in this group earns.
    pub fn points_of(&self, case: usize) -> CasePoints {
        *self.special_points.get(&case).unwrap_or(&self.case_points)
    }

    /// What each case below this group is worth, by its index in a suite of `case_count` cases.
    pub fn points_by_case(&self, case_count: usize) -> Vec<CasePoints> {
        let mut points = vec![CasePoints::default(); case_count];
        let mut pending = vec![self];
        while let Some(group) = pending.pop() {
            for case in group.own_cases() {
                points[case] = group.points_of(case);
            }
            pending.extend(group.subgroups());
        }
        points
    }

    /// True if rejecting one case can make others needless to run.
    pub fn can_skip(&self) -> bool {
        self.after_rejection == AfterRejection::SkipRest
            || self.skips_if_requirement_fails()
            || self.subgroups().any(Self::can_skip)
    }

    pub(super) fn skips_if_requirement_fails(&self) -> bool {
        let requirement = self.requirement.as_ref();
        requirement.is_some_and(|requirement| requirement.if_unmet == IfUnmet::Skip)
    }

    pub fn required_cases(&self) -> impl Iterator<Item = usize> {
        let ranges = self.requirement.iter().flat_map(|needed| &needed.cases);
        ranges.flat_map(Range::clone)
    }
}
