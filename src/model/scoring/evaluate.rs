//! Evaluates a tree of groups, given what is known of each case so far.
//!
//! A case is *ruled out* when its result could no longer count, because a case that must come
//! before it was rejected. It then need not run, and is reported as skipped even if it did run.

use super::group::{
    AfterRejection, Aggregation, Contribution, FailureChoice, Group, Member, RejectedPoints,
    ScoreRange, VerdictRule,
};
use super::points::{Award, AwardError, without_noise};
use crate::model::Verdict;

const WORST_FIRST: [Verdict; 7] = [
    Verdict::Je,
    Verdict::Re,
    Verdict::Mle,
    Verdict::Tle,
    Verdict::Ole,
    Verdict::Wa,
    Verdict::Pc,
];

/// How far a score may lie outside its range through rounding alone.
const RANGE_SLACK: f64 = 1e-6;

/// What is known of a case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CaseState {
    /// The user chose to leave it out.
    Unselected,
    /// It has not been judged yet.
    Pending,
    Judged(Verdict, Option<Award>),
}

impl CaseState {
    pub const ACCEPTED: Self = Self::Judged(Verdict::Ac, None);
}

#[derive(Clone, Debug)]
pub struct ScoredTree {
    pub verdict: Verdict,
    pub points: f64,
    /// By index in the suite.
    pub cases: Vec<ScoredCase>,
    /// Every group, each after the groups within it.
    pub groups: Vec<ScoredGroup>,
    /// If set, the verdict is a judge error.
    pub out_of_range: Option<ScoreOutOfRange>,
}

#[derive(Clone, Debug)]
pub struct ScoredCase {
    /// The case's verdict once its award has been applied, or `Skip` if it does not count.
    pub verdict: Verdict,
    pub ruled_out: bool,
    pub points: f64,
    pub award_error: Option<AwardError>,
}

#[derive(Clone, Debug)]
pub struct ScoredGroup {
    pub name: String,
    pub verdict: Verdict,
    pub points: f64,
    pub max: Option<f64>,
    /// False if it holds only other groups.
    pub has_cases: bool,
    /// True if it scores nothing because a case that it requires is not AC.
    pub requirement_unmet: bool,
}

#[derive(Clone, Debug)]
pub struct ScoreOutOfRange {
    pub group: String,
    pub points: f64,
    pub range: ScoreRange,
}

impl Group {
    /// Scores the suite. Some cases may still be pending: a case that is ruled out now stays ruled
    /// out, however they turn out.
    pub fn score(&self, states: &[CaseState]) -> ScoredTree {
        let unjudged = ScoredCase {
            verdict: Verdict::Skip,
            ruled_out: false,
            points: 0.0,
            award_error: None,
        };
        let mut scorer = Scorer {
            states,
            all_selected: !states.contains(&CaseState::Unselected),
            cases: vec![unjudged; states.len()],
            groups: Vec::new(),
            out_of_range: None,
        };
        // A group may require a later one, so a first pass settles the verdicts of all cases.
        scorer.score_group(self, false);
        scorer.groups.clear();
        scorer.out_of_range = None;
        let root = scorer.score_group(self, false);

        let has_judge_error = scorer.out_of_range.is_some()
            || scorer.cases.iter().any(|case| case.verdict == Verdict::Je);
        ScoredTree {
            verdict: if has_judge_error {
                Verdict::Je
            } else {
                root.verdict.verdict
            },
            points: root.points,
            cases: scorer.cases,
            groups: scorer.groups,
            out_of_range: scorer.out_of_range,
        }
    }
}

/// One walk over the tree, and the results that it has collected.
struct Scorer<'a> {
    states: &'a [CaseState],
    all_selected: bool,
    cases: Vec<ScoredCase>,
    groups: Vec<ScoredGroup>,
    out_of_range: Option<ScoreOutOfRange>,
}

/// What a case or a group hands to the group above it.
struct MemberScore {
    verdict: MemberVerdict,
    points: f64,
}

#[derive(Clone, Copy)]
struct MemberVerdict {
    verdict: Verdict,
    has_pending_cases: bool,
    /// True if it is rejected however its pending cases turn out.
    is_rejected: bool,
}

impl Scorer<'_> {
    fn score_group(&mut self, group: &Group, ruled_out: bool) -> MemberScore {
        let mut rest_ruled_out = ruled_out || self.is_skipped_by_requirement(group);
        let mut verdicts = Vec::new();
        let mut member_points = Vec::new();
        for member in &group.members {
            let (score, contribution) = match member {
                Member::Case(case) => (
                    self.score_case(group, *case, rest_ruled_out),
                    Contribution::VerdictAndPoints,
                ),
                Member::Group(inner) => {
                    (self.score_group(inner, rest_ruled_out), inner.contribution)
                }
            };
            if rest_ruled_out || contribution == Contribution::Nothing {
                continue;
            }
            verdicts.push(score.verdict);
            if contribution == Contribution::VerdictAndPoints {
                member_points.push(score.points);
            }
            rest_ruled_out =
                group.after_rejection == AfterRejection::SkipRest && score.verdict.is_rejected;
        }

        let verdict = combine_verdicts(group.verdict_rule, &verdicts);
        let requirement_unmet = group
            .required_cases()
            .any(|case| self.cases[case].verdict != Verdict::Ac);
        let points = if requirement_unmet {
            0.0
        } else {
            self.group_points(group, verdict, &member_points)
        };
        if verdict.verdict.is_ac_or_pc() && self.all_selected {
            self.check_range(group, points);
        }
        self.groups.push(ScoredGroup {
            name: group.name.clone(),
            verdict: verdict.verdict,
            points: without_noise(points),
            max: group.max,
            has_cases: group.own_cases().next().is_some(),
            requirement_unmet,
        });
        MemberScore {
            verdict,
            // The points must be exact where they can be compared with a best score.
            points: match group.max {
                Some(_) => without_noise(points),
                None => points,
            },
        }
    }

    fn is_skipped_by_requirement(&self, group: &Group) -> bool {
        let has_failed = |case: usize| match self.states[case] {
            _ if self.cases[case].ruled_out => true,
            CaseState::Judged(verdict, _) => !verdict.is_ac_or_pc(),
            CaseState::Pending | CaseState::Unselected => false,
        };
        group.skips_if_requirement_fails() && group.required_cases().any(has_failed)
    }

    fn group_points(&self, group: &Group, verdict: MemberVerdict, member_points: &[f64]) -> f64 {
        let is_ac_or_pc = verdict.verdict.is_ac_or_pc();
        if let RejectedPoints::Fixed(rejected_points) = group.rejected_points
            && !is_ac_or_pc
        {
            return if verdict.is_rejected {
                rejected_points
            } else {
                0.0
            };
        }
        let values = member_points.iter().copied();
        let sum = values.clone().reduce(|a, b| a + b);
        let points = match group.aggregation {
            Aggregation::Sum => sum,
            Aggregation::Mean => sum.map(|sum| sum / member_points.len() as f64),
            Aggregation::Min => values.reduce(f64::min),
            Aggregation::Max => values.reduce(f64::max),
            Aggregation::AllOrNothing(all) => (is_ac_or_pc && self.all_selected).then_some(all),
        };
        points.unwrap_or(0.0)
    }

    fn check_range(&mut self, group: &Group, points: f64) {
        if let Some(range) = group.range
            && (points < range.low - RANGE_SLACK || points > range.high + RANGE_SLACK)
        {
            self.out_of_range = Some(ScoreOutOfRange {
                group: group.name.clone(),
                points,
                range,
            });
        }
    }

    fn score_case(&mut self, group: &Group, case: usize, ruled_out: bool) -> MemberScore {
        let state = self.states[case];
        let scored = &mut self.cases[case];
        scored.ruled_out = ruled_out;
        let (CaseState::Judged(verdict, award), false) = (state, ruled_out) else {
            return MemberScore {
                verdict: MemberVerdict {
                    verdict: Verdict::Skip,
                    has_pending_cases: state == CaseState::Pending && !ruled_out,
                    is_rejected: false,
                },
                points: 0.0,
            };
        };
        match apply_award(group, case, verdict, award) {
            Ok((verdict, points)) => {
                scored.verdict = verdict;
                scored.points = points;
            }
            Err(error) => {
                scored.verdict = Verdict::Je;
                scored.award_error = Some(error);
            }
        }
        MemberScore {
            verdict: MemberVerdict {
                verdict: scored.verdict,
                has_pending_cases: false,
                is_rejected: !scored.verdict.is_ac_or_pc(),
            },
            points: scored.points,
        }
    }
}

/// The final verdict and the points of a case directly in `group`.
fn apply_award(
    group: &Group,
    case: usize,
    verdict: Verdict,
    award: Option<Award>,
) -> Result<(Verdict, f64), AwardError> {
    if verdict == Verdict::Ac {
        let earned = group.points_of(case).earned(award)?;
        return Ok((earned.verdict, earned.points));
    }
    match group.rejected_points {
        RejectedPoints::ZeroWithoutAward if award.is_some() => Err(AwardError::ForRejectedOutput),
        RejectedPoints::Zero | RejectedPoints::ZeroWithoutAward => Ok((verdict, 0.0)),
        RejectedPoints::Fixed(points) => Ok((verdict, points)),
    }
}

fn combine_verdicts(rule: VerdictRule, members: &[MemberVerdict]) -> MemberVerdict {
    let occurs = |verdict: Verdict| members.iter().any(|member| member.verdict == verdict);
    let choose_failure = |choice| match choice {
        FailureChoice::Worst => WORST_FIRST.into_iter().find(|&verdict| occurs(verdict)),
        FailureChoice::First => members
            .iter()
            .map(|member| member.verdict)
            .find(|verdict| verdict.is_failure()),
    };
    let failure = match rule {
        VerdictRule::Always => None,
        VerdictRule::AnyMember(_) if occurs(Verdict::Ac) => None,
        VerdictRule::AnyMember(choice) | VerdictRule::EveryMember(choice) => choose_failure(choice),
    };

    let has_pending_cases = members.iter().any(|member| member.has_pending_cases);
    let nothing_judged = members.iter().all(|member| member.verdict == Verdict::Skip);
    let may_still_pass = has_pending_cases && matches!(rule, VerdictRule::AnyMember(_));
    let has_rejected_member = members.iter().any(|member| member.is_rejected);
    MemberVerdict {
        verdict: match failure {
            Some(verdict) => verdict,
            None if has_pending_cases || nothing_judged => Verdict::Skip,
            None => Verdict::Ac,
        },
        has_pending_cases,
        is_rejected: failure.is_some() && has_rejected_member && !may_still_pass,
    }
}
