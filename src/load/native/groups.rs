//! The scoring tree of a native problem: a root, and below it one group for each folder of cases.
//!
//! Cases that are in no folder form a group whose name is empty.

use super::requirements::required_cases;
use crate::load::settings::{GroupSettings, ProblemSettings, Scoring, SettingsFile};
use crate::model::{
    Aggregation, Case, CasePoints, Group, IfUnmet, Member, PointSharing, Requirement, without_noise,
};
use anyhow::Result;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

/// What all cases are worth together, if the settings give no points.
const DEFAULT_POINTS: f64 = 100.0;

/// The cases of each group must stand together in `cases`.
pub fn scoring_tree(
    cases: &[Case],
    settings: &ProblemSettings,
    file: &SettingsFile,
) -> Result<Group> {
    if let Some(points) = &settings.points
        && matches!(point_sharing(settings), PointSharing::Groups(_))
    {
        let message = "the groups have points of their own, which add up to the total; remove this";
        return Err(file.error(points.span(), message));
    }
    let mut tables = BTreeMap::new();
    for (name, table) in &settings.groups {
        tables.insert(name.get_ref().as_str(), table);
    }
    let all_groups = cases_by_group(cases);
    let own_cases = all_groups
        .iter()
        .map(|group| (group.name, group.cases.clone()));
    let builder = GroupBuilder {
        required_cases: required_cases(&tables, &own_cases.collect(), file)?,
        case_count: cases.len(),
        shared_points: settings
            .points
            .as_ref()
            .map_or(DEFAULT_POINTS, |points| points.get_ref().0),
        point_sharing: point_sharing(settings),
        tables,
    };

    let mut root = Group::default();
    for group in &all_groups {
        root.members.push(Member::Group(builder.build(group)));
    }
    let total = root.subgroups().filter_map(|group| group.max).sum();
    root.max = Some(without_noise(total));
    Ok(root)
}

/// Once any group is given points, even 0, a group that is given none is worth nothing.
pub fn point_sharing(settings: &ProblemSettings) -> PointSharing {
    if settings.groups.values().all(|table| table.points.is_none()) {
        return PointSharing::AllCases;
    }
    let mut names = Vec::new();
    for (name, table) in &settings.groups {
        if table.points.is_some_and(|points| points.0 > 0.0) {
            names.push(name.get_ref().clone());
        }
    }
    PointSharing::Groups(names)
}

struct GroupCases<'a> {
    name: &'a str,
    /// Indices in the suite.
    cases: Range<usize>,
}

fn cases_by_group(cases: &[Case]) -> Vec<GroupCases<'_>> {
    let mut groups = Vec::new();
    let mut start = 0;
    for members in cases.chunk_by(|left, right| left.group == right.group) {
        let end = start + members.len();
        groups.push(GroupCases {
            name: &members[0].group,
            cases: start..end,
        });
        start = end;
    }
    groups
}

struct GroupBuilder<'a> {
    case_count: usize,
    /// What all cases are worth together, if no group has points.
    shared_points: f64,
    point_sharing: PointSharing,
    /// Each `[groups.NAME]` table of the settings, by its name. A group need not have one.
    tables: BTreeMap<&'a str, &'a GroupSettings>,
    required_cases: HashMap<&'a str, Vec<Range<usize>>>,
}

impl GroupBuilder<'_> {
    fn build(&self, group: &GroupCases<'_>) -> Group {
        let table = self.tables.get(group.name);
        let size = group.cases.len() as f64;
        let (points, default_scoring) = match self.point_sharing {
            PointSharing::AllCases => {
                let share = self.shared_points * size / self.case_count as f64;
                (share, Scoring::Each)
            }
            PointSharing::Groups(_) => {
                let given = table.and_then(|table| table.points);
                (given.map_or(0.0, |points| points.0), Scoring::All)
            }
        };
        let scoring = table.and_then(|table| table.scoring);
        let (aggregation, points_per_case) = match scoring.unwrap_or(default_scoring) {
            Scoring::All => (Aggregation::Min, points),
            Scoring::Each => (Aggregation::Sum, points / size),
        };
        Group {
            name: group.name.to_owned(),
            members: group.cases.clone().map(Member::Case).collect(),
            aggregation,
            case_points: CasePoints::UpTo(points_per_case),
            max: Some(without_noise(points)),
            requirement: self
                .required_cases
                .get(group.name)
                .map(|cases| Requirement {
                    cases: cases.clone(),
                    if_unmet: IfUnmet::ScoreZero,
                }),
            ..Group::default()
        }
    }
}
