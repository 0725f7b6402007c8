//! A testset's tests, each of which becomes a case.

use super::xml::Element;
use crate::files;
use crate::model::{Case, CaseParts, CaseSettings, DataKind, ValidatorArgs};
use crate::text::parse_number;
use anyhow::Result;
use indexmap::IndexSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Test<'a> {
    pub element: Element<'a>,
    /// From 1.
    pub number: usize,
    pub points: f64,
    /// Its files may not exist.
    pub case: Case,
}

/// The tests of each group stand together, and otherwise they are in the package's order.
pub fn read<'a>(
    judging: Element<'_>,
    testset: Element<'a>,
    is_interactive: bool,
) -> Result<Vec<Test<'a>>> {
    let mut settings = CaseSettings::default();
    if !is_interactive {
        settings.input_file = file_name(judging, "input-file", "stdin")?;
        settings.output_file = file_name(judging, "output-file", "stdout")?;
    }
    let inputs = testset.required_child("input-path-pattern")?;
    let answers = testset.required_child("answer-path-pattern")?;

    let mut tests = Vec::new();
    for (number, element) in (1..).zip(testset.below(&["tests", "test"])) {
        let input = numbered_path(inputs, number)?;
        let group = element.attribute("group").unwrap_or_default();
        let name = Path::new(group).join(files::file_name(&input));
        let mut case = settings.make_case(CaseParts {
            expected_stdout: Some(DataKind::Text.file(numbered_path(answers, number)?)),
            ..CaseParts::new(name.to_string_lossy().into(), DataKind::Text.file(input))
        });
        case.input.is_only_in_file = settings.input_file.is_some();
        case.group = group.into();
        case.public = element.attribute("sample") == Some("true");
        case.validator_args = validator_args(group);
        tests.push(Test {
            element,
            number,
            points: element.points()?,
            case,
        });
    }
    if tests.is_empty() {
        return Err(testset.error("has no tests"));
    }
    let groups: IndexSet<_> = tests.iter().map(|test| test.case.group.clone()).collect();
    tests.sort_by_key(|test| groups.get_index_of(&test.case.group));
    Ok(tests)
}

fn file_name(judging: Element<'_>, attribute: &str, standard: &str) -> Result<Option<Arc<Path>>> {
    let Some(name) = judging
        .attribute(attribute)
        .filter(|name| *name != standard)
    else {
        return Ok(None);
    };
    judging.path_of(name)?;
    Ok(Some(Path::new(name).into()))
}

/// The pattern is like `tests/%02d.a`.
fn numbered_path(pattern: Element<'_>, number: usize) -> Result<PathBuf> {
    let fill = || {
        let (before, rest) = pattern.text().split_once('%')?;
        let (width, after) = rest.split_once('d')?;
        let width: u8 = parse_number(format!("0{width}"))?;
        Some(format!(
            "{before}{number:0width$}{after}",
            width = width.into()
        ))
    };
    let name = fill().ok_or_else(|| pattern.error("must be like tests/%02d"))?;
    pattern.path_of(&name)
}

fn validator_args(group: &str) -> ValidatorArgs {
    let mut args = vec!["--testset".into(), super::MAIN_TESTSET.into()];
    if !group.is_empty() {
        args.extend(["--group".into(), group.into()]);
    }
    ValidatorArgs::ForAll(args)
}
