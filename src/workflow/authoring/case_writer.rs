//! Writes cases into a problem. Nothing is written until every file of the job is ready.

use crate::compare;
use crate::files::{self, Draft, Existing};
use crate::load::{TEST_DIRS, expected_path};
use crate::model::{Case, Comparison, Data, Diff, Layout, PointSharing, Problem};
use crate::workflow::searching::search::Counterexample;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// One file that a command wrote, or would have.
pub struct Change {
    pub path: PathBuf,
    /// Against the file that is there already, if there is one.
    pub diff: Option<Diff>,
    draft: Draft,
}

/// What a command did to the workspace.
#[derive(Default)]
pub struct Written {
    pub files: Vec<(PathBuf, Option<Diff>)>,
    /// Files that differ from what would be written, and were left as they are.
    pub kept: Vec<(PathBuf, Option<Diff>)>,
    pub notes: Vec<String>,
}

impl Change {
    /// `None` when the file already says this.
    pub fn new(
        path: PathBuf,
        content: Arc<[u8]>,
        kind: crate::model::DataKind,
    ) -> Result<Option<Self>> {
        let content = files::as_if_read(&content, kind);
        let mut diff = None;
        if path.symlink_metadata().is_ok() {
            let old = files::read_data(&kind.file(&path))?;
            let exact = Comparison {
                layout: Layout::Exact,
                ..Comparison::default()
            };
            let Some(mismatch) = compare::first_mismatch(&exact, &old, &content) else {
                return Ok(None);
            };
            diff = Some(compare::diff(&exact, &old, &content, mismatch));
        }
        Ok(Some(Self {
            draft: Draft::of(&path, &content)?,
            path,
            diff,
        }))
    }
}

impl Written {
    /// The files of one case are written together or not at all: a new expected file beside an
    /// old input would be a wrong one.
    pub fn apply(cases: impl IntoIterator<Item = Vec<Change>>, existing: Existing) -> Result<Self> {
        let mut written = Self::default();
        for changes in cases {
            let blocked =
                existing == Existing::Keep && changes.iter().any(|change| change.diff.is_some());
            for Change { path, diff, draft } in changes {
                if !blocked {
                    draft.publish(existing)?;
                    written.files.push((path, diff));
                } else if diff.is_some() {
                    written.kept.push((path, diff));
                }
            }
        }
        Ok(written)
    }
}

/// Where the case of this name has its input and expected file, or would have.
pub fn case_paths(problem: &Problem, name: &str) -> (PathBuf, PathBuf) {
    let existing = problem.suite.cases.iter().find(|case| case.name == name);
    let input = existing
        .and_then(|case| case.input_path())
        .map(Path::to_owned)
        .unwrap_or_else(|| {
            let tests = TEST_DIRS.map(|dir| problem.dir.join(dir));
            tests
                .iter()
                .find(|dir| dir.is_dir())
                .unwrap_or(&tests[0])
                .join(format!("{name}.in"))
        });
    let expected = existing
        .and_then(|case| case.expected.stdout.as_ref()?.path())
        .map_or_else(|| expected_path(&problem.dir, &input), Path::to_owned);
    (input, expected)
}

/// A case of this name that is not yet on disk.
pub fn new_case(problem: &Problem, name: &str, input: Arc<[u8]>) -> Case {
    let group = name.split_once('/').map_or("", |(group, _)| group);
    let authoring = problem
        .authoring
        .as_ref()
        .expect("only writable problems get new cases");
    let mut case = Case::new(
        name.into(),
        Data::Bytes(files::as_if_read(&input, authoring.data_kind)),
        None,
    );
    case.group = group.into();
    case.expected.comparison = authoring.comparisons.for_group(group);
    case
}

/// The files of a case that is in memory, the expected one first.
pub fn changes(problem: &Problem, case: &Case, expected: Option<Arc<[u8]>>) -> Result<Vec<Change>> {
    let (input_path, expected_path) = case_paths(problem, &case.name);
    if let Some(link) = [&input_path, &expected_path]
        .into_iter()
        .find(|path| path.is_symlink())
        && files::hash_data(
            &problem
                .authoring
                .as_ref()
                .expect("only writable problems get new cases")
                .data_kind
                .file(&input_path),
        )
        .ok()
            != files::hash_data(&case.input.stdin).ok()
    {
        bail!(
            "{} is a link, so writing it would change another case too; remove it first",
            files::shown(link)
        );
    }
    let input = files::read_data(&case.input.stdin)?.into();
    let contents = expected
        .map(|expected| (expected_path, expected))
        .into_iter()
        .chain([(input_path, input)]);
    contents
        .filter_map(|(path, content)| {
            Change::new(
                path,
                content,
                problem
                    .authoring
                    .as_ref()
                    .expect("only writable problems get new cases")
                    .data_kind,
            )
            .transpose()
        })
        .collect()
}

/// `GROUP/1`, `GROUP/2` and so on, less those that are taken.
pub fn free_names(problem: &Problem, group: &str) -> impl Iterator<Item = String> {
    let is_free = |name: &String| {
        <[PathBuf; 2]>::from(case_paths(problem, name))
            .iter()
            .all(|path| path.symlink_metadata().is_err())
    };
    (1..)
        .map(move |number| format!("{group}/{number}"))
        .filter(is_free)
}

/// Returns each find's input file, and what became of the scoring. An input that the group
/// already has is not added again.
pub fn save_finds(
    problem: &Problem,
    group: &str,
    finds: &[&Counterexample],
) -> Result<(Vec<PathBuf>, String)> {
    let (mut names, mut paths, mut cases) = (free_names(problem, group), Vec::new(), Vec::new());
    for find in finds {
        let is_same = |case: &&Case| {
            case.group == group
                && files::read_data(&case.input.stdin).is_ok_and(|input| input == *find.input)
        };
        if let Some(path) = problem
            .suite
            .cases
            .iter()
            .find(is_same)
            .and_then(|case| case.input_path())
        {
            paths.push(path.to_owned());
            continue;
        }
        let case = Case {
            name: names.next().unwrap_or_default(),
            ..find.case.clone()
        };
        paths.push(case_paths(problem, &case.name).0);
        cases.push(changes(problem, &case, find.expected())?);
    }
    let scoring = if cases.is_empty() {
        "it was there already".into()
    } else {
        effect_on_scoring(problem, group)
    };
    Written::apply(cases, Existing::Keep)?;
    Ok((paths, scoring))
}

pub fn effect_on_scoring(problem: &Problem, group: &str) -> String {
    match &problem
        .authoring
        .as_ref()
        .expect("only writable problems get new cases")
        .point_sharing
    {
        PointSharing::AllCases => {
            "the scoring changed: the points are now shared among more cases".into()
        }
        PointSharing::Groups(groups) if groups.iter().any(|name| name == group) => {
            format!("the scoring changed: the points of \"{group}\" now depend on more cases")
        }
        PointSharing::Groups(_) => {
            format!(
                "the scoring is unchanged: problem.toml gives \"{group}\" no points, so it is judged but worth 0"
            )
        }
    }
}
