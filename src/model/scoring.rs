//! The tree of groups that turns the verdicts of cases into one verdict and a score.

use super::Verdict;
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct Group {
    pub name: String,
    pub members: Vec<Member>,
    pub total: Aggregation,
    pub worth: CasePoints,
    /// What a rejected case scores.
    pub reject_points: f64,
    /// `None` when there is no best score.
    pub max: Option<f64>,
    /// A score outside this range is the package's fault.
    pub range: Option<(f64, f64)>,
    pub verdict_rule: VerdictRule,
    pub accept_if_any_accepted: bool,
    /// The members after the first rejected one are skipped.
    pub stops_on_reject: bool,
    /// A rejected group scores `reject_points`, whatever its members earned.
    pub forfeits_on_reject: bool,
    /// An award for a rejected output is an error.
    pub awards_only_accepted: bool,
    pub outside_parent_score: bool,
    pub outside_parent_verdict: bool,
    /// Cases that must all be accepted in full for this group to score.
    pub requires: Vec<Range<usize>>,
    /// Not only worth nothing, but not run, unless the required cases pass.
    pub skips_unless_required: bool,
}

#[derive(Clone, Debug)]
pub enum Member {
    Case(usize),
    Group(Group),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Aggregation {
    #[default]
    Sum,
    Mean,
    Min,
    Max,
    /// This much if the group is accepted, and otherwise nothing.
    AllOrNothing(f64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum VerdictRule {
    #[default]
    FirstError,
    WorstError,
    AlwaysAccept,
}

/// What each accepted case directly in a group earns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CasePoints {
    /// This much, whatever a checker awards.
    Fixed(f64),
    /// This much, and a checker's award is an error.
    PassFail(f64),
    /// This much, unless a checker awards less.
    UpTo(f64),
    /// This much, unless a checker awards points, however many.
    DefaultPoints(f64),
    /// The points that a checker must award.
    Awarded,
}

impl Default for CasePoints {
    fn default() -> Self {
        Self::Fixed(0.0)
    }
}

/// A checker's grade for an output that it accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Award {
    Fraction(f64),
    Points(f64),
    /// What is wrong with it, which matters only where awards count.
    Invalid(&'static str),
}

/// What is known of a case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CaseState {
    Unselected,
    Pending,
    Judged(Verdict, Option<Award>),
}

#[derive(Clone, Debug)]
pub struct Scored {
    pub verdict: Verdict,
    pub points: f64,
    pub cases: Vec<ScoredCase>,
    /// Every group, each after its members.
    pub groups: Vec<ScoredGroup>,
    /// Why the verdict is a judge error that no single case explains.
    pub fault: Option<String>,
}

#[derive(Clone, Debug)]
pub struct ScoredCase {
    pub verdict: Verdict,
    /// No result of this case could count, so it need not run.
    pub ruled_out: bool,
    pub points: f64,
    pub fault: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub struct ScoredGroup {
    pub name: String,
    pub verdict: Verdict,
    pub points: f64,
    pub max: Option<f64>,
    pub has_cases: bool,
}

impl CasePoints {
    pub fn is_earned_in_full(self, award: Option<Award>) -> bool {
        matches!(self.earned(award), Ok((Verdict::Ac, _)))
    }

    fn earned(self, award: Option<Award>) -> Result<(Verdict, f64), &'static str> {
        let graded =
            |full: bool, points| Ok((if full { Verdict::Ac } else { Verdict::Pc }, points));
        match (self, award) {
            (Self::Fixed(points), _)
            | (Self::PassFail(points) | Self::UpTo(points) | Self::DefaultPoints(points), None) => {
                graded(true, points)
            }
            (_, Some(Award::Invalid(fault))) => Err(fault),
            (Self::PassFail(_), Some(_)) => Err("the checker gave a score in a pass-fail group"),
            (Self::UpTo(max), Some(Award::Fraction(share))) => graded(share == 1.0, max * share),
            (Self::UpTo(0.0), Some(Award::Points(_))) => graded(true, 0.0),
            (Self::UpTo(max), Some(Award::Points(points))) => {
                // A checker can print a third of the points only to so many digits.
                let slack = max * 1e-6;
                if points < 0.0 || points > max + slack {
                    Err("the checker's score is not between 0 and what the case is worth")
                } else if points >= max - slack {
                    graded(true, max)
                } else {
                    graded(false, points)
                }
            }
            (Self::Awarded, Some(Award::Points(..0.0))) => Err("the checker's score is negative"),
            (Self::Awarded | Self::DefaultPoints(_), Some(Award::Points(points))) => {
                graded(true, points)
            }
            (Self::Awarded | Self::DefaultPoints(_), _) => {
                Err("the checker accepted the output but wrote no score.txt")
            }
        }
    }
}

/// A member's part in its group.
#[derive(Clone, Copy)]
struct Part {
    verdict: Verdict,
    points: f64,
    /// Some case within is still to be judged.
    open: bool,
    /// Rejected, however the open cases turn out.
    rejected: bool,
}

impl Part {
    const ABSENT: Self = Self {
        verdict: Verdict::Skip,
        points: 0.0,
        open: false,
        rejected: false,
    };
}

impl Group {
    /// Works on partial knowledge too: a case that is ruled out stays so as more marks arrive.
    pub fn score(&self, marks: &[CaseState]) -> Scored {
        let unjudged = ScoredCase {
            verdict: Verdict::Skip,
            ruled_out: false,
            points: 0.0,
            fault: None,
        };
        let mut scored = Scored {
            verdict: Verdict::Skip,
            points: 0.0,
            cases: vec![unjudged; marks.len()],
            groups: Vec::new(),
            fault: None,
        };
        // A group may require a later one, so the first pass only settles the cases.
        self.visit(marks, false, &mut scored);
        scored.groups.clear();
        scored.fault = None;
        let root = self.visit(marks, false, &mut scored);
        let faulty =
            scored.fault.is_some() || scored.cases.iter().any(|case| case.verdict == Verdict::Je);
        scored.verdict = if faulty { Verdict::Je } else { root.verdict };
        scored.points = root.points;
        scored
    }

    /// What each of the problem's `cases` is worth.
    pub fn worths(&self, cases: usize) -> Vec<CasePoints> {
        let (mut worths, mut groups) = (vec![CasePoints::default(); cases], vec![self]);
        while let Some(group) = groups.pop() {
            for member in &group.members {
                match member {
                    Member::Case(case) => worths[*case] = group.worth,
                    Member::Group(inner) => groups.push(inner),
                }
            }
        }
        worths
    }

    /// Whether a rejection can rule out other cases.
    pub fn can_skip(&self) -> bool {
        self.stops_on_reject || self.skips_unless_required || self.subgroups().any(Self::can_skip)
    }

    pub fn subgroups(&self) -> impl Iterator<Item = &Self> {
        self.members.iter().filter_map(|member| match member {
            Member::Group(group) => Some(group),
            Member::Case(_) => None,
        })
    }

    fn visit(&self, marks: &[CaseState], ruled_out: bool, scored: &mut Scored) -> Part {
        let required = || self.requires.iter().flat_map(Range::clone);
        let barred = self.skips_unless_required && required().any(|case| {
            scored.cases[case].ruled_out
                || matches!(marks[case], CaseState::Judged(verdict, _) if !verdict.is_accepted())
        });
        let mut stopped = ruled_out || barred;
        let (mut verdicts, mut points) = (Vec::new(), Vec::new());
        for member in &self.members {
            let (part, in_verdict, in_score) = match member {
                Member::Case(case) => (
                    self.visit_case(marks[*case], stopped, &mut scored.cases[*case]),
                    true,
                    true,
                ),
                Member::Group(group) => (
                    group.visit(marks, stopped, scored),
                    !group.outside_parent_verdict,
                    !group.outside_parent_score,
                ),
            };
            if !stopped {
                verdicts.extend(in_verdict.then_some(part));
                points.extend(in_score.then_some(part.points));
                stopped = self.stops_on_reject && part.rejected && in_verdict;
            }
        }
        let mut part = self.combine(&verdicts);
        part.points = self.total.of(
            &points,
            part.verdict.is_accepted() && !marks.contains(&CaseState::Unselected),
        );
        if required().any(|case| scored.cases[case].verdict != Verdict::Ac) {
            part.points = 0.0;
        } else if self.forfeits_on_reject && !part.verdict.is_accepted() {
            part.points = if part.rejected {
                self.reject_points
            } else {
                0.0
            };
        }
        if let Some((low, high)) = self.range
            && part.verdict.is_accepted()
            && !marks.contains(&CaseState::Unselected)
            && (part.points < low - 1e-6 || part.points > high + 1e-6)
        {
            scored.fault = Some(format!(
                "group \"{}\" scores {}, outside its range of {low} to {high}",
                self.name, part.points
            ));
        }
        scored.groups.push(ScoredGroup {
            name: self.name.clone(),
            verdict: part.verdict,
            points: without_noise(part.points),
            max: self.max,
            has_cases: self
                .members
                .iter()
                .any(|member| matches!(member, Member::Case(_))),
        });
        if self.max.is_some() {
            part.points = without_noise(part.points);
        }
        part
    }

    fn visit_case(&self, mark: CaseState, ruled_out: bool, case: &mut ScoredCase) -> Part {
        case.ruled_out = ruled_out;
        let (verdict, award) = match mark {
            CaseState::Judged(verdict, award) if !ruled_out => (verdict, award),
            _ => {
                return Part {
                    open: mark == CaseState::Pending && !ruled_out,
                    ..Part::ABSENT
                };
            }
        };
        (case.verdict, case.points) = match verdict {
            Verdict::Ac => self.worth.earned(award).unwrap_or_else(|fault| {
                case.fault = Some(fault);
                (Verdict::Je, 0.0)
            }),
            _ if self.awards_only_accepted && award.is_some() => {
                case.fault = Some("the checker rejected the output, yet gave it a score");
                (Verdict::Je, 0.0)
            }
            _ => (verdict, self.reject_points),
        };
        Part {
            verdict: case.verdict,
            points: case.points,
            open: false,
            rejected: !case.verdict.is_accepted(),
        }
    }

    fn combine(&self, parts: &[Part]) -> Part {
        const WORST_FIRST: [Verdict; 7] = [
            Verdict::Je,
            Verdict::Re,
            Verdict::Mle,
            Verdict::Tle,
            Verdict::Ole,
            Verdict::Wa,
            Verdict::Pc,
        ];
        let has = |verdict: &Verdict| parts.iter().any(|part| part.verdict == *verdict);
        let open = parts.iter().any(|part| part.open);
        let failure = match self.verdict_rule {
            _ if self.accept_if_any_accepted && has(&Verdict::Ac) => None,
            VerdictRule::AlwaysAccept => None,
            VerdictRule::WorstError => WORST_FIRST.into_iter().find(has),
            VerdictRule::FirstError => parts
                .iter()
                .map(|part| part.verdict)
                .find(|verdict| verdict.is_failure()),
        };
        let nothing_judged = parts.iter().all(|part| part.verdict == Verdict::Skip);
        let could_recover = open && self.accept_if_any_accepted;
        Part {
            verdict: failure.unwrap_or(if open || nothing_judged {
                Verdict::Skip
            } else {
                Verdict::Ac
            }),
            points: 0.0,
            open,
            rejected: failure.is_some() && !could_recover && parts.iter().any(|part| part.rejected),
        }
    }
}

impl Aggregation {
    fn of(self, points: &[f64], accepted: bool) -> f64 {
        let values = points.iter().copied();
        let total = match self {
            Self::Sum => values.reduce(|a, b| a + b),
            Self::Mean => values
                .reduce(|a, b| a + b)
                .map(|sum| sum / points.len() as f64),
            Self::Min => values.reduce(f64::min),
            Self::Max => values.reduce(f64::max),
            Self::AllOrNothing(all) => accepted.then_some(all),
        };
        total.unwrap_or(0.0)
    }
}

/// Seven sevenths of 100 must come to 100, not to its neighbour among the floats.
pub fn without_noise(points: f64) -> f64 {
    let rounded = (points * 1e6).round() / 1e6;
    if (rounded - points).abs() <= points.abs() * 1e-11 {
        rounded
    } else {
        points
    }
}

/// At most two decimals.
pub fn format_points(points: f64) -> String {
    ((points * 100.0).round() / 100.0 + 0.0).to_string()
}

/// Like [`format_points`], but a score that is not full never reads as full.
pub fn format_score(score: f64, max: Option<f64>) -> String {
    match max {
        Some(max) if score < max && format_points(score) == format_points(max) => {
            format_points((max - 0.01).max(0.0))
        }
        _ => format_points(score),
    }
}

/// `60/100`, or just `60` when there is no best score.
pub fn format_score_of(score: f64, max: Option<f64>) -> String {
    match max {
        Some(best) => format!("{}/{}", format_score(score, max), format_points(best)),
        None => format_points(score),
    }
}
