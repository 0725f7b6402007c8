//! Loads a package from Codeforces' Polygon, which its `problem.xml` describes.
//!
//! | Part of `problem.xml` | Read by |
//! |---|---|
//! | Any element | `xml` |
//! | `<files>` and `<assets>`: generators, the checker, the interactor, validators | `programs` |
//! | `<solutions>` | `solutions` |
//! | `<tests>` | `testset`, and `omitted` for the files that are not in the package |
//! | `<groups>` and the tests' points | `scoring` |

mod omitted;
mod programs;
mod scoring;
mod solutions;
mod testset;
mod xml;

use super::discover::ProblemFolder;
use super::errors::Unsupported;
use super::names::POLYGON_FILE;
use crate::files;
use crate::model::{
    BuildSettings, Limits, LoadNote, MIB, Policies, Problem, ProblemLimits, ReferenceMust, Suite,
    TimeRules, UnavailableLanguage,
};
use anyhow::{Context, Result, bail};
use programs::Programs;
use std::time::Duration;
use xml::Element;

/// The testset that solutions are judged on. Codeforces also has `pretests`, a part of it.
const MAIN_TESTSET: &str = "tests";
/// `problem.xml` has a line for every test.
const MAX_XML_BYTES: u64 = 16 * MIB;

pub fn load(folder: &ProblemFolder) -> Result<Problem> {
    let path = folder.dir.join(POLYGON_FILE);
    let bytes = crate::text::clean(&files::read(&path, MAX_XML_BYTES)?);
    let text = String::from_utf8_lossy(&bytes);
    let document = roxmltree::Document::parse(&text)
        .with_context(|| format!("{} is not valid XML", files::shown(&path)))?;
    read_problem(folder, Element::root(&document, &folder.dir))
}

fn read_problem(folder: &ProblemFolder, root: Element<'_>) -> Result<Problem> {
    let judging = root.required_child("judging")?;
    if judging
        .number("run-count")?
        .is_some_and(|runs: u32| runs > 1)
    {
        bail!(Unsupported(
            "a Polygon problem that runs a solution several times".into()
        ));
    }
    let mut notes = Vec::new();
    let testset = main_testset(judging, &mut notes)?;
    let programs = Programs::read(root)?;
    let deciders = programs.deciders(judging)?;
    let mut tests = testset::read(judging, testset, deciders.interactor.is_some())?;
    let omitted_files = omitted::locate(&mut tests, root, &programs)?;
    let scoring = scoring::read(testset, &tests, &deciders)?;
    let cases: Vec<_> = tests.into_iter().map(|test| test.case).collect();
    let (references, submissions) = solutions::read(root, &cases, &mut notes)?;

    Ok(Problem {
        name: folder.name.clone(),
        title: title(root),
        dir: folder.dir.clone(),
        selector: folder.dir.clone(),
        format_name: Some("Polygon".into()),
        limits: limits(testset)?,
        time_rules: TimeRules::NATIVE,
        suite: Suite {
            cases,
            scoring: scoring.tree,
            is_pass_fail: scoring.is_pass_fail,
        },
        deciders,
        references,
        submissions,
        validation: programs.validation(&mut notes)?,
        build_settings: BuildSettings::default(),
        policies: Policies {
            reference_must: ReferenceMust::MeetExpectation,
            unavailable_language: UnavailableLanguage::IsSkipped,
        },
        authoring: None,
        omitted_files,
        notes,
    })
}

fn main_testset<'a>(judging: Element<'a>, notes: &mut Vec<LoadNote>) -> Result<Element<'a>> {
    let mut main = None;
    for testset in judging.children("testset") {
        match testset.required_attribute("name")? {
            MAIN_TESTSET => main = Some(testset),
            other => notes.push(LoadNote::PartNotUsed {
                part: format!("the testset {other}"),
                why: "solutions are judged on the one named tests",
            }),
        }
    }
    main.ok_or_else(|| judging.error("has no testset named tests"))
}

fn title(root: Element<'_>) -> Option<String> {
    let mut names = root.below(&["names", "name"]);
    names.sort_by_key(|name| name.attribute("language") != Some("english"));
    Some(names.first()?.attribute("value")?.into())
}

fn limits(testset: Element<'_>) -> Result<ProblemLimits> {
    let time = testset
        .required_child("time-limit")?
        .number_in(1..=600_000)?;
    let memory = testset
        .required_child("memory-limit")?
        .number_in(MIB..=64 * 1024 * MIB)?;
    Ok(ProblemLimits {
        solution: Limits {
            time: Duration::from_millis(time),
            memory,
            // Polygon states no limit.
            output: 256 * MIB,
            ..Limits::SOLUTION
        },
        helper: Limits::HELPER.with_time(Duration::from_secs(60)),
        compiler: Limits::COMPILER,
    })
}
