//! The scoring tree of a package: a root, and below it one group for each of the tests' groups.

use super::testset::Test;
use super::xml::Element;
use crate::build::MAX_SOURCE_BYTES;
use crate::files;
use crate::load::errors::Unsupported;
use crate::model::{
    Aggregation, CasePoints, Deciders, Group, IfUnmet, Member, Protocol, Requirement, without_noise,
};
use anyhow::{Result, bail};
use bstr::ByteSlice;
use indexmap::{IndexMap, IndexSet};
use std::collections::HashMap;
use std::ops::Range;

/// What a problem without points scores if every test passes.
const PASS_POINTS: f64 = 100.0;

pub struct Scoring {
    pub tree: Group,
    pub is_pass_fail: bool,
}

/// Where the points come from.
#[derive(Clone, Copy, PartialEq)]
enum PointsFrom {
    Tests,
    /// No test has any, but the checker gives some.
    Checker,
    Nowhere,
}

struct Groups<'a> {
    tests: &'a [Test<'a>],
    /// The indices of each group's tests.
    members: IndexMap<&'a str, Range<usize>>,
    /// A group need not have an element.
    elements: HashMap<&'a str, Element<'a>>,
    points_from: PointsFrom,
}

pub fn read<'a>(
    testset: Element<'a>,
    tests: &'a [Test<'a>],
    deciders: &Deciders,
) -> Result<Scoring> {
    let mut groups = Groups {
        tests,
        members: IndexMap::new(),
        elements: HashMap::new(),
        points_from: points_from(tests, deciders),
    };
    for (index, test) in tests.iter().enumerate() {
        let range = groups
            .members
            .entry(&test.case.group)
            .or_insert(index..index);
        range.end += 1;
    }
    for element in testset.below(&["groups", "group"]) {
        groups
            .elements
            .insert(element.required_attribute("name")?, element);
    }

    let mut tree = Group::default();
    for name in groups.members.keys() {
        tree.members.push(Member::Group(groups.build(name)?));
    }
    let total: Option<f64> = tree.subgroups().map(|group| group.max).sum();
    tree.max = total.map(without_noise);
    let is_pass_fail = groups.points_from == PointsFrom::Nowhere;
    if is_pass_fail {
        tree.aggregation = Aggregation::AllOrNothing(PASS_POINTS);
        tree.max = Some(PASS_POINTS);
    }
    Ok(Scoring { tree, is_pass_fail })
}

fn points_from(tests: &[Test<'_>], deciders: &Deciders) -> PointsFrom {
    // A checker that cannot be read gives none. Building it reports the error.
    let mut sources = deciders
        .programs()
        .map(|one| files::read(&one.path, MAX_SOURCE_BYTES));
    let gives_points = sources.any(|text| text.is_ok_and(|text| text.contains_str("quitp")));
    if tests.iter().any(|test| test.points > 0.0) {
        PointsFrom::Tests
    } else if gives_points && deciders.protocol == Protocol::TestlibWithPoints {
        PointsFrom::Checker
    } else {
        PointsFrom::Nowhere
    }
}

impl Groups<'_> {
    fn build(&self, name: &str) -> Result<Group> {
        let cases = self.members[name].clone();
        let total = without_noise(
            self.tests[cases.clone()]
                .iter()
                .map(|test| test.points)
                .sum(),
        );
        let mut group = Group {
            name: name.into(),
            members: cases.clone().map(Member::Case).collect(),
            case_points: CasePoints::UpTo(total),
            max: Some(total),
            requirement: self.requirement(name)?,
            ..Group::default()
        };
        let element = self.elements.get(name);
        match element.and_then(|element| element.attribute("points-policy")) {
            Some("complete-group") => group.aggregation = Aggregation::Min,
            Some("each-test") | None => {
                let own_points = |case: usize| (case, CasePoints::UpTo(self.tests[case].points));
                group.special_points = cases.map(own_points).collect();
            }
            Some(other) => bail!(Unsupported(format!("the points policy {other}"))),
        }
        if self.points_from == PointsFrom::Checker {
            group.case_points = CasePoints::DefaultPoints(0.0);
            group.special_points.clear();
            group.max = None;
        }
        Ok(group)
    }

    /// A group that scores nothing for want of another fails those that depend on it in turn.
    fn requirement(&self, name: &str) -> Result<Option<Requirement>> {
        let mut required = IndexSet::from([name]);
        let mut visited = 0;
        while let Some(group) = required.get_index(visited) {
            let element = self.elements.get(group).into_iter();
            for dependency in element.flat_map(|one| one.below(&["dependencies", "dependency"])) {
                required.insert(dependency.required_attribute("group")?);
            }
            visited += 1;
        }
        let others = required.iter().skip(1);
        let cases: Vec<_> = others
            .filter_map(|other| self.members.get(other).cloned())
            .collect();
        Ok((!cases.is_empty()).then_some(Requirement {
            cases,
            if_unmet: IfUnmet::ScoreZero,
        }))
    }
}
