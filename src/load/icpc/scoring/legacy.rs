//! Scoring in the legacy version of the format.
//!
//! Every folder is a group, and inherits the settings of the folders above it. The format's
//! *default grader* combines the results of a group's members, as its `grader_flags` say.

use super::keys::parse_points;
use crate::load::errors::Unsupported;
use crate::load::icpc::folder::{Folder, Item};
use crate::load::icpc::package::Package;
use crate::load::icpc::yaml::{text, words};
use crate::model::{
    AfterRejection, Aggregation, CasePoints, CaseState, Contribution, FailureChoice, Group, Member,
    RejectedPoints, ScoreRange, ScoredTree, VerdictRule,
};
use crate::text::parse_number;
use anyhow::{Context, Result, bail};
use serde_json::Value;

const PASS_FAIL_POINTS: f64 = 100.0;

#[derive(Clone, Copy)]
enum ProblemType {
    PassFail,
    Scored,
}

pub fn pass_fail_tree(root: &Folder) -> Result<Group> {
    read_group(root, ProblemType::PassFail)
}

pub fn scored_tree(package: &Package<'_>, root: &Folder) -> Result<Group> {
    let mut tree = read_group(root, ProblemType::Scored)?;
    let metadata = &package.metadata;
    // Where the aim is a low score, no score is shown as the one to reach.
    if metadata.lower_score_is_better {
        return Ok(tree);
    }
    let has_validator =
        metadata.has_custom_validation || package.dir.join("output_validator").exists();
    let best_scores = if has_validator && metadata.validator_may_score {
        BestScores::TopOfRange
    } else {
        BestScores::AllAccepted(tree.score(&vec![CaseState::ACCEPTED; root.cases.len()]))
    };
    best_scores.set_in(&mut tree);
    // A range for the whole problem states its full score, even if the cases add up to another.
    tree.max = top_of_range(&tree).or(tree.max);
    Ok(tree)
}

/// The legacy format does not state the best score of a group, so it has to be worked out.
enum BestScores {
    /// The output validator awards the points, so only a group's `range` limits them.
    TopOfRange,
    /// The points are fixed, so the best scores are those of a solution that passes every case.
    AllAccepted(ScoredTree),
}

impl BestScores {
    fn set_in(&self, group: &mut Group) {
        group.max = match self {
            Self::TopOfRange => top_of_range(group),
            Self::AllAccepted(perfect) => {
                let scored = perfect.groups.iter().find(|other| other.name == group.name);
                scored.map(|scored| scored.points)
            }
        };
        for member in &mut group.members {
            if let Member::Group(subgroup) = member {
                self.set_in(subgroup);
            }
        }
    }
}

fn top_of_range(group: &Group) -> Option<f64> {
    let high = group.range?.high;
    high.is_finite().then_some(high)
}

fn read_group(folder: &Folder, problem_type: ProblemType) -> Result<Group> {
    let grader = Grader::read(folder)?;
    let mut members = Vec::new();
    for item in &folder.items {
        match item {
            Item::Case(case) => members.push(Member::Case(*case)),
            Item::Folder(subfolder) => {
                let mut subgroup = read_group(subfolder, problem_type)?;
                if grader.ignores_sample && subfolder.name == "sample" {
                    subgroup.contribution = Contribution::Nothing;
                }
                members.push(Member::Group(subgroup));
            }
        }
    }
    let rules = match problem_type {
        ProblemType::PassFail => pass_fail_rules(&grader),
        ProblemType::Scored => scored_rules(&grader, folder)?,
    };
    Ok(Group {
        name: folder.name.clone(),
        members,
        ..rules
    })
}

/// A group that has its rules, but no name or members yet.
fn scored_rules(grader: &Grader, folder: &Folder) -> Result<Group> {
    let points_or = |key: &str, default: f64| match folder.all_settings.get(key) {
        Some(value) => parse_points(value, key, folder),
        None => Ok(default),
    };
    let mut group = Group {
        case_points: CasePoints::DefaultPoints(points_or("accept_score", 1.0)?),
        rejected_points: RejectedPoints::Fixed(points_or("reject_score", 0.0)?),
        aggregation: grader.aggregation,
        verdict_rule: grader.verdict_rule(grader.failure_choice),
        after_rejection: grader.on_reject,
        ..Group::default()
    };
    if let Some(value) = folder.all_settings.get("range") {
        let message = || format!("range of \"{}\" must be two numbers", folder.name);
        group.range = Some(parse_range(value).with_context(message)?);
    }
    Ok(group)
}

/// A group that has its rules, but no name or members yet.
///
/// Every case runs even under `on_reject: break`, because expectations are about all the cases. The
/// first failure is then the verdict, as if the rest had been skipped.
fn pass_fail_rules(grader: &Grader) -> Group {
    let failure_choice = match grader.on_reject {
        AfterRejection::SkipRest => FailureChoice::First,
        AfterRejection::Continue => grader.failure_choice,
    };
    // With this flag the rest must really be skipped, or a later case could make the group pass.
    let after_rejection = if grader.accepts_if_any_accepted {
        grader.on_reject
    } else {
        AfterRejection::Continue
    };
    Group {
        aggregation: Aggregation::AllOrNothing(PASS_FAIL_POINTS),
        max: Some(PASS_FAIL_POINTS),
        verdict_rule: grader.verdict_rule(failure_choice),
        after_rejection,
        ..Group::default()
    }
}

fn parse_range(range: &Value) -> Option<ScoreRange> {
    let [low, high] = &words(range)[..] else {
        return None;
    };
    Some(ScoreRange {
        low: parse_number(low)?,
        high: parse_number(high)?,
    })
}

/// What a folder's `on_reject` and `grader_flags` say.
struct Grader {
    on_reject: AfterRejection,
    aggregation: Aggregation,
    failure_choice: FailureChoice,
    always_accepts: bool,
    accepts_if_any_accepted: bool,
    ignores_sample: bool,
}

impl Grader {
    fn read(folder: &Folder) -> Result<Self> {
        let settings = &folder.all_settings;
        if settings
            .get("grading")
            .is_some_and(|kind| kind != "default")
        {
            bail!(Unsupported("custom graders (grading: custom)".into()));
        }
        let on_reject = match settings.get("on_reject").map(text).as_deref() {
            None | Some("break") => AfterRejection::SkipRest,
            Some("continue") => AfterRejection::Continue,
            Some(other) => bail!(
                "on_reject of \"{}\" is \"{other}\"; it must be break or continue",
                folder.name
            ),
        };
        let mut grader = Self {
            on_reject,
            aggregation: Aggregation::Sum,
            failure_choice: FailureChoice::Worst,
            always_accepts: false,
            accepts_if_any_accepted: false,
            ignores_sample: false,
        };
        for flag in settings.get("grader_flags").map(words).unwrap_or_default() {
            grader.apply_flag(&flag)?;
        }
        Ok(grader)
    }

    /// Of two flags that contradict each other, the later one counts.
    fn apply_flag(&mut self, flag: &str) -> Result<()> {
        match flag {
            "worst_error" | "no_errors" => {
                self.failure_choice = FailureChoice::Worst;
                self.always_accepts = false;
            }
            "first_error" => {
                self.failure_choice = FailureChoice::First;
                self.always_accepts = false;
            }
            "always_accept" => self.always_accepts = true,
            "sum" => self.aggregation = Aggregation::Sum,
            "avg" => self.aggregation = Aggregation::Mean,
            "min" => self.aggregation = Aggregation::Min,
            "max" => self.aggregation = Aggregation::Max,
            "ignore_sample" => self.ignores_sample = true,
            "accept_if_any_accepted" => self.accepts_if_any_accepted = true,
            _ => bail!(Unsupported(format!("the grader flag \"{flag}\""))),
        }
        Ok(())
    }

    fn verdict_rule(&self, failure_choice: FailureChoice) -> VerdictRule {
        if self.always_accepts {
            VerdictRule::Always
        } else if self.accepts_if_any_accepted {
            VerdictRule::AnyMember(failure_choice)
        } else {
            VerdictRule::EveryMember(failure_choice)
        }
    }
}
