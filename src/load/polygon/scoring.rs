//! The scoring tree of a package: a root, and below it one group for each of the tests' groups.

use super::testset::Test;
use super::xml::Element;
use crate::build::MAX_SOURCE_BYTES;
use crate::files;
use crate::load::errors::Unsupported;
use crate::model::{
    Aggregation, CasePoints, Deciders, Group, IfUnmet, Member, Protocol, Requirement, Source,
    without_noise,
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
        points_from: points_from(testset, tests, deciders)?,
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
        tree.aggregation = Aggregation::Min;
        tree.max = Some(PASS_POINTS);
    }
    Ok(Scoring { tree, is_pass_fail })
}

fn points_from(
    testset: Element<'_>,
    tests: &[Test<'_>],
    deciders: &Deciders,
) -> Result<PointsFrom> {
    let mut has_points = tests.iter().any(|test| test.points > 0.0);
    for group in testset.below(&["groups", "group"]) {
        has_points |= group.points()? > 0.0;
    }
    // Polygon writes every test's points, if only as 0, once a problem has points turned on.
    let may_give_points = tests[0].element.attribute("points").is_some()
        && deciders.protocol == Protocol::TestlibWithPoints;
    // A checker that cannot be read gives none. Building it reports the error.
    let calls_quitp = |program: &Source| {
        files::read(&program.path, MAX_SOURCE_BYTES).is_ok_and(|text| text.contains_str("quitp"))
    };
    Ok(if has_points {
        PointsFrom::Tests
    } else if may_give_points && deciders.programs().any(calls_quitp) {
        PointsFrom::Checker
    } else {
        PointsFrom::Nowhere
    })
}

impl Groups<'_> {
    fn build(&self, name: &str) -> Result<Group> {
        let cases = self.members[name].clone();
        let element = self.elements.get(name);
        let is_complete = match element.and_then(|element| element.attribute("points-policy")) {
            Some("complete-group") => true,
            Some("each-test") | None => false,
            Some(other) => bail!(Unsupported(format!("the points policy {other}"))),
        };
        let mut group = Group {
            name: name.into(),
            members: cases.clone().map(Member::Case).collect(),
            requirement: self.requirement(name)?,
            ..Group::default()
        };
        if is_complete || self.points_from == PointsFrom::Nowhere {
            group.aggregation = Aggregation::Min;
        }
        match self.points_from {
            PointsFrom::Checker => group.case_points = CasePoints::DefaultPoints(0.0),
            PointsFrom::Nowhere => {
                group.case_points = CasePoints::UpTo(PASS_POINTS);
                group.max = Some(PASS_POINTS);
            }
            PointsFrom::Tests => {
                let max = self.points_of_group(name, is_complete)?;
                let points_of = |case: usize| match (is_complete, self.tests[case].points) {
                    (true, scale) => (case, CasePoints::Scaled { max, scale }),
                    (false, own) => (case, CasePoints::UpTo(own)),
                };
                group.special_points = cases.map(points_of).collect();
                group.max = Some(max);
            }
        }
        Ok(group)
    }

    /// Its element may state them too. That is enough only for a group that is scored as a whole.
    fn points_of_group(&self, name: &str, is_complete: bool) -> Result<f64> {
        let tests = &self.tests[self.members[name].clone()];
        let of_tests = without_noise(tests.iter().map(|test| test.points).sum());
        let Some(element) = self.elements.get(name) else {
            return Ok(of_tests);
        };
        match element.points()? {
            stated if stated == 0.0 || (stated - of_tests).abs() < 0.01 => Ok(of_tests),
            stated if is_complete && of_tests == 0.0 => Ok(stated),
            stated => Err(element.error(&format!(
                "has {stated} points, but its tests have {of_tests}"
            ))),
        }
    }

    /// A group that scores nothing for want of another fails those that depend on it in turn.
    fn requirement(&self, name: &str) -> Result<Option<Requirement>> {
        let mut required = IndexSet::from([name]);
        let mut visited = 0;
        while let Some(group) = required.get_index(visited) {
            let element = self.elements.get(group).into_iter();
            for dependency in element.flat_map(|one| one.below(&["dependencies", "dependency"])) {
                let other = dependency.required_attribute("group")?;
                if !self.members.contains_key(other) && !self.elements.contains_key(other) {
                    return Err(dependency.error(&format!("names {other}, which is not a group")));
                }
                required.insert(other);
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
