//! Writes cases into a problem's folder.
//!
//! Every file is first prepared under a temporary name. None is put in its place until all are
//! ready, so a command whose reference or validator fails has written nothing.

use crate::compare;
use crate::files::{self, Draft, Existing};
use crate::load::{TEST_DIRS, expected_path};
use crate::model::{Case, Comparison, Data, FileChange, Layout, Problem, ScoringEffect, Written};
use crate::workflow::programs::WritableProblem;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// The start of the error of a command that failed before writing.
pub const NOTHING_WRITTEN: &str = "nothing was written";

/// Where a case's two files are, or would be.
pub struct CasePaths {
    pub input: PathBuf,
    pub expected: PathBuf,
}

impl CasePaths {
    pub fn of(problem: &Problem, name: &str) -> Self {
        match problem.suite.cases.iter().find(|case| case.name == name) {
            Some(case) => Self::of_existing(problem, case),
            None => Self::for_input(problem, new_input_path(problem, name)),
        }
    }

    pub fn of_existing(problem: &Problem, case: &Case) -> Self {
        let input = case.input_path().expect("a loaded case lies in files");
        match case.expected_path() {
            Some(expected) => Self {
                input: input.to_owned(),
                expected: expected.to_owned(),
            },
            None => Self::for_input(problem, input.to_owned()),
        }
    }

    fn for_input(problem: &Problem, input: PathBuf) -> Self {
        Self {
            expected: expected_path(&problem.dir, &input),
            input,
        }
    }

    fn both(&self) -> [&Path; 2] {
        [&self.input, &self.expected]
    }
}

/// In the problem's folder of tests, whichever of the usual names that has.
fn new_input_path(problem: &Problem, name: &str) -> PathBuf {
    let candidates = TEST_DIRS.map(|dir| problem.dir.join(dir));
    let tests_dir = candidates.iter().find(|dir| dir.is_dir());
    tests_dir
        .unwrap_or(&candidates[0])
        .join(format!("{name}.in"))
}

/// A file that is ready to be put in its place.
pub struct PendingFile {
    change: FileChange,
    draft: Draft,
}

impl PendingFile {
    /// `None` if the file at `path` already has this content.
    pub fn new(writable: WritableProblem<'_>, path: PathBuf, data: &Data) -> Result<Option<Self>> {
        let content = files::read_data(data)?;
        let mut diff = None;
        if path.symlink_metadata().is_ok() {
            let old = files::read_data(&writable.data_kind().file(&path))?;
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
            change: FileChange { path, diff },
        }))
    }

    fn replaces_a_file(&self) -> bool {
        self.change.diff.is_some()
    }
}

/// The files of a case that is in memory, without those that are already as they should be.
pub fn prepare_case(writable: WritableProblem<'_>, case: &Case) -> Result<Vec<PendingFile>> {
    let paths = CasePaths::of(writable.problem, &case.name);
    if let Some(link) = paths.both().into_iter().find(|path| path.is_symlink())
        && !holds_input(writable, &paths.input, case)?
    {
        bail!(
            "{} is a link, so writing it would change another case too; remove it first",
            files::shown(link)
        );
    }
    // The expected file goes first, so that an input is never there without it.
    let mut pending = Vec::new();
    if let Some(expected) = &case.expected.stdout {
        pending.extend(PendingFile::new(writable, paths.expected, expected)?);
    }
    pending.extend(PendingFile::new(writable, paths.input, &case.input.stdin)?);
    Ok(pending)
}

/// True if there is a file at `path`, and it is the input of `case`.
fn holds_input(writable: WritableProblem<'_>, path: &Path, case: &Case) -> Result<bool> {
    if !path.is_file() {
        return Ok(false);
    }
    let on_disk = writable.data_kind().file(path);
    Ok(files::hash_data(&on_disk)? == files::hash_data(&case.input.stdin)?)
}

/// Each element holds the files of one case. They are written together or not at all, because a
/// new expected file would be wrong for an old input.
pub fn write(cases: Vec<Vec<PendingFile>>, existing: Existing) -> Result<Written> {
    let mut written = Written::default();
    for case_files in cases {
        let is_blocked =
            existing == Existing::Keep && case_files.iter().any(PendingFile::replaces_a_file);
        for file in case_files {
            if !is_blocked {
                file.draft.publish(existing)?;
                written.files.push(file.change);
            } else if file.replaces_a_file() {
                written.kept.push(file.change);
            }
        }
    }
    Ok(written)
}

/// `GROUP/1`, `GROUP/2` and so on without end, leaving out the names that are taken.
fn free_names(problem: &Problem, group: &str) -> impl Iterator<Item = String> {
    let is_free = |name: &String| {
        let paths = CasePaths::of(problem, name);
        paths
            .both()
            .iter()
            .all(|path| path.symlink_metadata().is_err())
    };
    let names = (1..).map(move |number| format!("{group}/{number}"));
    names.filter(is_free)
}

pub fn first_free_name(problem: &Problem, group: &str) -> String {
    let mut names = free_names(problem, group);
    names.next().expect("the names have no end")
}

pub struct SavedCases {
    /// The input file of each case.
    pub inputs: Vec<PathBuf>,
    pub effect: ScoringEffect,
}

/// Saves cases in `group` under free names. An input that the group already has is not added again.
pub fn save_in_group(
    writable: WritableProblem<'_>,
    group: &str,
    cases: &[&Case],
) -> Result<SavedCases> {
    let mut names = free_names(writable.problem, group);
    let mut inputs = Vec::new();
    let mut pending = Vec::new();
    for &case in cases {
        if let Some(path) = equal_input_in_group(writable, group, case)? {
            inputs.push(path.to_owned());
            continue;
        }
        let renamed = Case {
            name: names.next().expect("the names have no end"),
            ..case.clone()
        };
        inputs.push(CasePaths::of(writable.problem, &renamed.name).input);
        pending.push(prepare_case(writable, &renamed)?);
    }
    let effect = if pending.is_empty() {
        ScoringEffect::AlreadyThere
    } else {
        writable.effect_of_adding_to(group)
    };
    write(pending, Existing::Keep)?;
    Ok(SavedCases { inputs, effect })
}

fn equal_input_in_group<'a>(
    writable: WritableProblem<'a>,
    group: &str,
    case: &Case,
) -> Result<Option<&'a Path>> {
    for existing in &writable.problem.suite.cases {
        if existing.group == group
            && let Some(path) = existing.input_path()
            && holds_input(writable, path, case)?
        {
            return Ok(Some(path));
        }
    }
    Ok(None)
}
