//! Scoring in the 2025-09 version of the format.
//!
//! The score is that of `secret`. It holds either cases, or *subgroups*: folders that each have a
//! settings file. Any folder further down only sorts cases. The keys about scoring are not
//! inherited.

use super::keys::{MODERN_KEYS, parse_points};
use crate::load::errors::Unsupported;
use crate::load::icpc::folder::{Folder, Item};
use crate::load::icpc::yaml::{text, words};
use crate::model::{
    Aggregation, CasePoints, Contribution, Group, IfUnmet, Member, RejectedPoints, Requirement,
    ScoreRange,
};
use anyhow::{Result, bail};
use serde_json::Value;
use std::collections::BTreeMap;
use std::ops::Range;

const DEFAULT_MAX_SCORE: f64 = 100.0;

/// The cases of each group that has been read so far, by its name. Only those can be required.
type EarlierGroups = BTreeMap<String, Range<usize>>;

pub fn tree(root: &Folder) -> Result<Group> {
    if root.sets_locally(&MODERN_KEYS) {
        bail!(Unsupported("scoring keys above data/secret".into()));
    }
    let mut tree = Group::default();
    // A group may require the samples even if there are none.
    let mut earlier = EarlierGroups::from([("sample".to_owned(), 0..0)]);
    for folder in root.subfolders() {
        if folder.name == "sample" {
            earlier.insert(folder.name.clone(), folder.cases.clone());
            tree.members.push(Member::Group(Group {
                contribution: Contribution::VerdictOnly,
                max: Some(0.0),
                ..plain_group(folder)
            }));
        } else {
            let secret = read_secret(folder, &mut earlier)?;
            tree.max = secret.max;
            tree.members.push(Member::Group(secret));
        }
    }
    Ok(tree)
}

fn read_secret(folder: &Folder, earlier: &mut EarlierGroups) -> Result<Group> {
    let max = read_max_score(folder, Some(DEFAULT_MAX_SCORE))?;
    let aggregation = aggregation_name(folder).unwrap_or("sum".into());
    let has_subgroups = folder.subfolders().any(is_subgroup);
    if !has_subgroups {
        return read_group_of_cases(folder, &aggregation, max, earlier);
    }

    let mut secret = read_group(folder, &aggregation, max, earlier)?;
    let holds_only_subgroups = folder
        .items
        .iter()
        .all(|item| matches!(item, Item::Folder(subfolder) if is_subgroup(subfolder)));
    if !holds_only_subgroups {
        bail!("secret has groups, so every case must be in a folder that has a test_group.yaml");
    }
    let mut members = Vec::new();
    for subfolder in folder.subfolders() {
        members.push(Member::Group(read_subgroup(subfolder, &secret, earlier)?));
        earlier.insert(subfolder.name.clone(), subfolder.cases.clone());
    }
    secret.members = members;
    Ok(secret)
}

fn is_subgroup(folder: &Folder) -> bool {
    folder.local_settings.is_some()
}

fn read_subgroup(folder: &Folder, secret: &Group, earlier: &EarlierGroups) -> Result<Group> {
    let mut max = read_max_score(folder, None)?;
    if max.is_none() {
        if let Aggregation::AllOrNothing(_) = secret.aggregation {
            // A pass-fail `secret` makes no use of the points of its subgroups.
            max = Some(0.0);
        } else if secret.max.is_some() {
            let name = &folder.name;
            bail!("\"{name}\" needs a max_score, because that of secret is bounded");
        }
    }
    let aggregation = aggregation_name(folder).unwrap_or("pass-fail".into());
    read_group_of_cases(folder, &aggregation, max, earlier)
}

/// For a group that has no subgroups.
fn read_group_of_cases(
    folder: &Folder,
    aggregation: &str,
    max: Option<f64>,
    earlier: &EarlierGroups,
) -> Result<Group> {
    let name = &folder.name;
    // In some drafts this is the score of each case, and in others that of the whole group.
    if aggregation == "sum" && folder.cases.len() > 1 && draft_setting(folder, "score").is_some() {
        bail!(Unsupported(format!(
            "`scoring.score` in the summed group \"{name}\", which drafts read in two ways; \
             use max_score"
        )));
    }
    let group = read_group(folder, aggregation, max, earlier)?;
    if folder
        .subfolders()
        .any(|below| below.sets_anywhere(&MODERN_KEYS))
    {
        bail!(Unsupported(format!(
            "scored groups nested within \"{name}\""
        )));
    }
    Ok(group)
}

/// A group whose members are all the cases below `folder`. A `max` of `None` means unbounded.
fn read_group(
    folder: &Folder,
    aggregation: &str,
    max: Option<f64>,
    earlier: &EarlierGroups,
) -> Result<Group> {
    let name = &folder.name;
    let case_count = folder.cases.len() as f64;
    let (aggregation, case_points) = match (aggregation, max) {
        ("pass-fail", Some(max)) => (Aggregation::AllOrNothing(max), CasePoints::PassFail(max)),
        ("pass-fail", None) => bail!("\"{name}\" is pass-fail, so it needs a max_score"),
        ("sum", Some(max)) => (Aggregation::Sum, CasePoints::UpTo(max / case_count)),
        ("sum", None) => (Aggregation::Sum, CasePoints::Awarded),
        ("min", Some(max)) => (Aggregation::Min, CasePoints::UpTo(max)),
        ("min", None) => (Aggregation::Min, CasePoints::Awarded),
        (other, _) => bail!(Unsupported(format!("the score aggregation \"{other}\""))),
    };
    Ok(Group {
        aggregation,
        case_points,
        max,
        range: max.map(|high| ScoreRange { low: 0.0, high }),
        rejected_points: RejectedPoints::ZeroWithoutAward,
        requirement: read_requirement(folder, earlier)?,
        ..plain_group(folder)
    })
}

fn plain_group(folder: &Folder) -> Group {
    Group {
        name: folder.name.clone(),
        members: folder.cases.clone().map(Member::Case).collect(),
        ..Group::default()
    }
}

fn aggregation_name(folder: &Folder) -> Option<String> {
    let value = setting(folder, "score_aggregation").or(draft_setting(folder, "aggregation"));
    value.map(text)
}

/// `None` means unbounded.
fn read_max_score(folder: &Folder, default: Option<f64>) -> Result<Option<f64>> {
    let value = setting(folder, "max_score")
        .or(draft_setting(folder, "score"))
        .or(draft_setting(folder, "max_score"));
    match value {
        None => Ok(default),
        Some(value) if value == "unbounded" => Ok(None),
        Some(value) => parse_points(value, "max_score", folder).map(Some),
    }
}

fn read_requirement(folder: &Folder, earlier: &EarlierGroups) -> Result<Option<Requirement>> {
    let value = setting(folder, "require_pass")
        .or(draft_setting(folder, "require-pass"))
        .or(draft_setting(folder, "require_pass"));
    let mut cases = Vec::new();
    for required in value.map(words).unwrap_or_default() {
        let Some(required_cases) = earlier.get(&required) else {
            let name = &folder.name;
            bail!("\"{name}\" requires \"{required}\", which is not an earlier group");
        };
        cases.push(required_cases.clone());
    }
    if cases.is_empty() {
        return Ok(None);
    }
    Ok(Some(Requirement {
        cases,
        if_unmet: IfUnmet::Skip,
    }))
}

fn setting<'a>(folder: &'a Folder, key: &str) -> Option<&'a Value> {
    folder.local_settings.as_ref()?.get(key)
}

/// Drafts, and the format's own example, keep their keys in a map named `scoring`.
fn draft_setting<'a>(folder: &'a Folder, key: &str) -> Option<&'a Value> {
    setting(folder, "scoring")?.get(key)
}
