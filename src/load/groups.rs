//! The scoring tree of a native problem.

use super::settings::{ProblemSettings, Scoring, SettingsFile};
use crate::model::{
    Aggregation, Case, CasePoints, Group, IfUnmet, Member, Requirement, without_noise,
};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

const DEFAULT_POINTS: f64 = 100.0;

/// The cases of a group stand together in `cases`.
pub fn tree(cases: &[Case], settings: &ProblemSettings, file: &SettingsFile) -> Result<Group> {
    let mut spans: Vec<(&str, Range<usize>)> = Vec::new();
    for members in cases.chunk_by(|a, b| a.group == b.group) {
        let start = spans.last().map_or(0, |(_, span)| span.end);
        spans.push((&members[0].group, start..start + members.len()));
    }
    let listed: BTreeMap<_, _> = settings
        .groups
        .iter()
        .map(|(name, group)| (name.get_ref().as_str(), group))
        .collect();
    let has_points = with_points(settings).is_some();

    let mut root = Group::default();
    for (name, span) in &spans {
        let own = listed.get(name);
        let share = span.len() as f64;
        let points = if has_points {
            own.and_then(|own| own.points)
                .map_or(0.0, |points| points.0)
        } else {
            DEFAULT_POINTS * share / cases.len() as f64
        };
        let scoring = own.and_then(|own| own.scoring).unwrap_or(if has_points {
            Scoring::All
        } else {
            Scoring::Each
        });
        let (total, worth) = if scoring == Scoring::All {
            (Aggregation::Min, points)
        } else {
            (Aggregation::Sum, points / share)
        };

        let mut required = BTreeSet::new();
        let mut pending: Vec<_> = own.iter().flat_map(|own| &own.requires).collect();
        while let Some(other) = pending.pop() {
            if other.get_ref() == name {
                return Err(file.error(
                    other.span(),
                    &format!("the group \"{name}\" ends up requiring itself"),
                ));
            } else if required.insert(other.get_ref().as_str()) {
                pending.extend(
                    listed
                        .get(other.get_ref().as_str())
                        .iter()
                        .flat_map(|other| &other.requires),
                );
            }
        }
        root.members.push(Member::Group(Group {
            name: (*name).to_owned(),
            members: span.clone().map(Member::Case).collect(),
            aggregation: total,
            case_points: CasePoints::UpTo(worth),
            max: Some(without_noise(points)),
            requirement: (!required.is_empty()).then(|| Requirement {
                cases: spans
                    .iter()
                    .filter(|(other, _)| required.contains(other))
                    .map(|(_, span)| span.clone())
                    .collect(),
                if_unmet: IfUnmet::ScoreZero,
            }),
            ..Group::default()
        }));
    }
    root.max = Some(without_noise(
        root.subgroups().filter_map(|group| group.max).sum(),
    ));
    Ok(root)
}

/// `None` when no table speaks of points: one that only changes how a group compares leaves them
/// shared evenly.
pub fn with_points(settings: &ProblemSettings) -> Option<Vec<String>> {
    let given: Vec<_> = settings
        .groups
        .iter()
        .filter_map(|(name, group)| Some((name.get_ref(), group.points?.0)))
        .collect();
    (!given.is_empty()).then(|| {
        given
            .into_iter()
            .filter(|(_, points)| *points > 0.0)
            .map(|(name, _)| name.clone())
            .collect()
    })
}

/// An error for each mention of a group that has no cases.
pub fn unknown(cases: &[Case], settings: &ProblemSettings, file: &SettingsFile) -> Vec<String> {
    let known: BTreeSet<_> = cases.iter().map(|case| case.group.as_str()).collect();
    let required = settings.groups.values().flat_map(|group| &group.requires);
    let public = settings
        .public
        .iter()
        .flatten()
        .filter(|name| name.get_ref() != "sample");
    let missing = settings
        .groups
        .keys()
        .chain(required)
        .chain(public)
        .filter(|name| !known.contains(name.get_ref().as_str()));
    let message = |name: &String| {
        format!("the group \"{name}\" has no cases; add some in tests/{name}/, or correct its name")
    };
    missing
        .map(|name| {
            file.error(name.span(), &message(name.get_ref()))
                .to_string()
        })
        .collect()
}
