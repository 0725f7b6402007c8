//! The scoring tree of a package: legacy's default grader, or 2025-09's aggregation.

use super::Package;
use super::data::{Folder, Item, Settings, TestData};
use super::yaml::{text, words};
use crate::files;
use crate::load::Unsupported;
use crate::model::{
    AfterRejection, Aggregation, CasePoints, CaseState, Contribution, FailureChoice, Group,
    IfUnmet, Member, RejectedPoints, Requirement, ScoreRange, Verdict, VerdictRule,
};
use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use std::ops::Range;

const LEGACY_KEYS: [&str; 6] = [
    "on_reject",
    "grading",
    "grader_flags",
    "accept_score",
    "reject_score",
    "range",
];
const MODERN_KEYS: [&str; 4] = ["max_score", "score_aggregation", "require_pass", "scoring"];
const PASS_FAIL_POINTS: f64 = 100.0;

/// Drafts are labelled alike whichever they use, so the keys decide.
#[derive(Clone, Copy, PartialEq)]
pub enum Grading {
    Legacy,
    Modern,
}

pub fn tree(package: &Package<'_>, data: &TestData) -> Result<(Group, Grading)> {
    let (metadata, root) = (&package.metadata, &data.root);
    let grading = if metadata.legacy || root.sets_any(&LEGACY_KEYS) {
        Grading::Legacy
    } else {
        Grading::Modern
    };
    let mixed = grading == Grading::Legacy && metadata.scored && root.sets_any(&MODERN_KEYS);
    ensure!(!mixed, Unsupported("2025-09 scoring keys (max_score, score_aggregation, require_pass) in a package that is graded the legacy way".into()));
    let tree = if grading == Grading::Modern && metadata.scored {
        modern(root)
    } else {
        legacy(root, metadata.scored)
    };
    let mut tree = tree.with_context(|| files::shown(&package.dir.join("data")))?;
    if grading == Grading::Legacy && metadata.scored {
        let perfect = tree
            .score(&vec![
                CaseState::Judged(Verdict::Ac, None);
                data.cases.len()
            ])
            .groups;
        let is_open = metadata.validator_scores
            && (metadata.custom_validation || package.dir.join("output_validator").exists());
        settle_maxima(&mut tree, &|group| match group.range {
            _ if metadata.minimize => None,
            Some(ScoreRange { high, .. })
                if high.is_finite() && (is_open || group.name.is_empty()) =>
            {
                Some(high)
            }
            _ => perfect
                .iter()
                .find(|scored| scored.name == group.name && !is_open)
                .map(|scored| scored.points),
        });
    }
    Ok((tree, grading))
}

fn settle_maxima(group: &mut Group, best: &impl Fn(&Group) -> Option<f64>) {
    group.max = best(group);
    for member in &mut group.members {
        if let Member::Group(inner) = member {
            settle_maxima(inner, best);
        }
    }
}

fn number(value: &Value, key: &str, folder: &Folder) -> Result<f64> {
    text(value)
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .with_context(|| format!("{key} of \"{}\" is not a number", folder.name))
}

/// Also a pass-fail problem of either version, for which the defaults give the right verdict.
fn legacy(folder: &Folder, scored: bool) -> Result<Group> {
    let setting = |key: &str| folder.inherited.get(key);
    let points =
        |key, default| setting(key).map_or(Ok(default), |value| number(value, key, folder));
    ensure!(
        setting("grading").is_none_or(|grading| grading == "default"),
        Unsupported("custom graders (grading: custom)".into())
    );
    let breaks = match setting("on_reject").map(text).as_deref() {
        None | Some("break") => true,
        Some("continue") => false,
        Some(other) => bail!(
            "on_reject of \"{}\" is \"{other}\"; it must be break or continue",
            folder.name
        ),
    };
    let mut group = Group {
        name: folder.name.clone(),
        ..Group::default()
    };
    let mut ignore_sample = false;
    let mut accept_if_any = false;
    // `None` stands for the flag `always_accept`.
    let mut failure_choice = Some(FailureChoice::Worst);
    for flag in setting("grader_flags").map(words).unwrap_or_default() {
        match flag.as_str() {
            "worst_error" | "no_errors" => failure_choice = Some(FailureChoice::Worst),
            "first_error" => failure_choice = Some(FailureChoice::First),
            "always_accept" => failure_choice = None,
            "sum" => group.aggregation = Aggregation::Sum,
            "avg" => group.aggregation = Aggregation::Mean,
            "min" => group.aggregation = Aggregation::Min,
            "max" => group.aggregation = Aggregation::Max,
            "ignore_sample" => ignore_sample = true,
            "accept_if_any_accepted" => accept_if_any = true,
            _ => bail!(Unsupported(format!("the grader flag \"{flag}\""))),
        }
    }
    for item in &folder.items {
        group.members.push(match item {
            Item::Case(case) => Member::Case(*case),
            Item::Folder(inner) => {
                let ignored = ignore_sample && inner.name == "sample";
                Member::Group(Group {
                    contribution: if ignored {
                        Contribution::Nothing
                    } else {
                        Contribution::VerdictAndPoints
                    },
                    ..legacy(inner, scored)?
                })
            }
        });
    }
    if scored {
        (group.case_points, group.rejected_points) = (
            CasePoints::DefaultPoints(points("accept_score", 1.0)?),
            RejectedPoints::Fixed(points("reject_score", 0.0)?),
        );
        group.range = setting("range")
            .map(|range| {
                parse_range(range)
                    .with_context(|| format!("range of \"{}\" must be two numbers", folder.name))
            })
            .transpose()?;
    } else {
        // Every case runs, since expectations speak of every case; the verdict is as if they had not.
        (group.aggregation, group.max) = (
            Aggregation::AllOrNothing(PASS_FAIL_POINTS),
            Some(PASS_FAIL_POINTS),
        );
        if breaks && failure_choice.is_some() {
            failure_choice = Some(FailureChoice::First);
        }
    }
    if breaks && (scored || accept_if_any) {
        group.after_rejection = AfterRejection::SkipRest;
    }
    group.verdict_rule = match failure_choice {
        None => VerdictRule::Always,
        Some(choice) if accept_if_any => VerdictRule::AnyMember(choice),
        Some(choice) => VerdictRule::EveryMember(choice),
    };
    Ok(group)
}

fn parse_range(range: &Value) -> Option<ScoreRange> {
    let [low, high] = &words(range)[..] else {
        return None;
    };
    Some(ScoreRange {
        low: low.parse().ok()?,
        high: high.parse().ok()?,
    })
}

fn modern(root: &Folder) -> Result<Group> {
    let empty = Settings::new();
    ensure!(
        !MODERN_KEYS
            .iter()
            .any(|key| root.own.as_ref().unwrap_or(&empty).contains_key(*key)),
        Unsupported("scoring keys above data/secret".into())
    );
    let mut tree = Group::default();
    // The groups so far, which are those that a later one may require.
    let mut earlier = vec![("sample".to_owned(), 0..0)];
    for folder in root.folders() {
        let group = if folder.name == "sample" {
            earlier[0].1 = span(folder);
            Group {
                contribution: Contribution::VerdictOnly,
                max: Some(0.0),
                ..holding_cases(folder)
            }
        } else {
            modern_group(folder, &mut earlier, None)?
        };
        tree.max = group.max;
        tree.members.push(Member::Group(group));
    }
    Ok(tree)
}

fn span(folder: &Folder) -> Range<usize> {
    let cases = folder.all_cases();
    cases[0]..cases[0] + cases.len()
}

fn holding_cases(folder: &Folder) -> Group {
    Group {
        name: folder.name.clone(),
        members: span(folder).map(Member::Case).collect(),
        ..Group::default()
    }
}

/// `secret`, or with `parent` one of the groups in it.
fn modern_group(
    folder: &Folder,
    earlier: &mut Vec<(String, Range<usize>)>,
    parent: Option<&Group>,
) -> Result<Group> {
    let name = &folder.name;
    // Drafts, and the format's own example, keep these keys in a table named `scoring`.
    let drafted = |key: &str| folder.own.as_ref()?.get("scoring")?.get(key);
    let setting = |key: &str, draft_keys: &[&str]| {
        folder
            .own
            .as_ref()?
            .get(key)
            .or(draft_keys.iter().find_map(|key| drafted(key)))
    };
    let aggregation = setting("score_aggregation", &["aggregation"]).map_or(
        if parent.is_some() { "pass-fail" } else { "sum" }.into(),
        text,
    );
    let max = match setting("max_score", &["score", "max_score"]) {
        None => parent.is_none().then_some(100.0),
        Some(unbounded) if unbounded == "unbounded" => None,
        Some(max) => Some(number(max, "max_score", folder)?),
    };
    let in_pass_fail =
        parent.is_some_and(|parent| matches!(parent.aggregation, Aggregation::AllOrNothing(_)));
    let max = max.or(in_pass_fail.then_some(0.0));
    ensure!(
        max.is_some() || parent.is_none_or(|parent| parent.max.is_none()),
        "\"{name}\" needs a max_score, because that of secret is bounded"
    );

    let has_groups = parent.is_none() && folder.folders().any(|inner| inner.own.is_some());
    let cases = span(folder).len() as f64;
    let (total, worth) = match (aggregation.as_str(), max) {
        ("pass-fail", Some(max)) => (Aggregation::AllOrNothing(max), CasePoints::PassFail(max)),
        ("sum", _) if !has_groups && cases > 1.0 && drafted("score").is_some() => {
            bail!(Unsupported(format!(
                "`scoring.score` in the summed group \"{name}\", which drafts read in two ways; use max_score"
            )))
        }
        ("sum", _) => (
            Aggregation::Sum,
            max.map_or(CasePoints::Awarded, |max| CasePoints::UpTo(max / cases)),
        ),
        ("min", _) => (
            Aggregation::Min,
            max.map_or(CasePoints::Awarded, CasePoints::UpTo),
        ),
        ("pass-fail", None) => bail!("\"{name}\" is pass-fail, so it needs a max_score"),
        _ => bail!(Unsupported(format!(
            "the score aggregation \"{aggregation}\""
        ))),
    };
    let required = setting("require_pass", &["require-pass", "require_pass"])
        .map(words)
        .unwrap_or_default();
    let find = |other: &String| {
        earlier
            .iter()
            .find(|(name, _)| name == other)
            .map(|(_, span)| span.clone())
            .with_context(|| {
                format!("\"{name}\" requires \"{other}\", which is not an earlier group")
            })
    };
    let mut group = Group {
        aggregation: total,
        case_points: worth,
        max,
        range: max.map(|high| ScoreRange { low: 0.0, high }),
        rejected_points: RejectedPoints::ZeroWithoutAward,
        requirement: if required.is_empty() {
            None
        } else {
            Some(Requirement {
                cases: required.iter().map(find).collect::<Result<_>>()?,
                if_unmet: IfUnmet::Skip,
            })
        },
        ..holding_cases(folder)
    };
    if has_groups {
        let only_groups = folder
            .items
            .iter()
            .all(|item| matches!(item, Item::Folder(inner) if inner.own.is_some()));
        ensure!(
            only_groups,
            "secret has groups, so every case must be in a folder that has a test_group.yaml"
        );
        group.members = folder
            .folders()
            .map(|inner| Ok(Member::Group(modern_group(inner, earlier, Some(&group))?)))
            .collect::<Result<_>>()?;
    } else {
        ensure!(
            !folder.folders().any(|inner| inner.sets_any(&MODERN_KEYS)),
            Unsupported(format!("scored groups nested within \"{name}\""))
        );
    }
    earlier.push((name.clone(), span(folder)));
    Ok(group)
}

/// Each case's group is the one that holds it in the tree, which may be above its own folder.
pub fn name_groups(group: &Group, cases: &mut [crate::model::Case]) {
    for member in &group.members {
        match member {
            Member::Case(case) => cases[*case].group.clone_from(&group.name),
            Member::Group(inner) => name_groups(inner, cases),
        }
    }
}
