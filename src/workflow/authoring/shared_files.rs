//! Keeps the writing of one case from changing another, through a symbolic link.
//!
//! A file is *shared* if several paths in the workspace's problems lead to it. It may be written
//! only if each of those paths is meant to change with it:
//!
//! - The command writes the same content to that path too.
//! - The path belongs to a *twin*: a case of the same problem that shares both of its files with
//!   the one being written, as when a case is linked into several groups.
//! - The file is new, and the path leads through a link to its folder.
//! - The path is a link in the same problem that belongs to no case.
//!
//! Hard links need no care. Publishing a draft replaces one name of a file, and its other names
//! keep the old content.

use super::case_paths::{CaseFile, CasePaths};
use super::pending::PendingFile;
use crate::files::{self, Aliases, real_path};
use crate::load::Loaded;
use crate::model::Case;
use crate::workflow::programs::WritableProblem;
use anyhow::{Result, bail};
use indexmap::IndexMap;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

pub fn check(loaded: &Loaded, pending: &[PendingFile<'_>]) -> Result<()> {
    if pending.is_empty() {
        return Ok(());
    }
    let problems = Problems::of(loaded);
    let mut by_real_path: IndexMap<PathBuf, Vec<&PendingFile<'_>>> = IndexMap::new();
    for file in pending {
        let writers = by_real_path.entry(real_path(&file.change.path));
        writers.or_default().push(file);
    }
    for (real, writers) in &by_real_path {
        let first = writers[0];
        for other in writers {
            if other.content_hash != first.content_hash {
                return refuse(first, &other.change.path);
            }
        }
        for alias in problems.aliases.of(real) {
            if !writers.iter().any(|file| problems.may_follow(&alias, file)) {
                return refuse(first, &alias);
            }
        }
    }
    Ok(())
}

fn refuse(file: &PendingFile<'_>, alias: &Path) -> Result<()> {
    bail!(
        "writing {} would change {} too, because a symbolic link makes them one file; replace the \
         link with a copy",
        files::shown(&file.change.path),
        files::shown(alias)
    )
}

/// The problems that could be changed by accident.
struct Problems<'a> {
    dirs: BTreeSet<&'a Path>,
    aliases: Aliases,
    /// The cases of the selected problems, by the path of each of their files.
    cases: HashMap<PathBuf, &'a Case>,
}

impl<'a> Problems<'a> {
    fn of(loaded: &'a Loaded) -> Self {
        let mut dirs = BTreeSet::new();
        for folder in &loaded.discovered {
            dirs.insert(folder.dir.as_path());
        }
        let mut cases = HashMap::new();
        for problem in &loaded.problems {
            dirs.insert(problem.dir.as_path());
            for case in &problem.suite.cases {
                let mut paths: Vec<_> = case
                    .expected
                    .files
                    .iter()
                    .filter_map(|file| file.data.path())
                    .map(Path::to_owned)
                    .collect();
                match WritableProblem::new(problem) {
                    Some(writable) => paths.extend(
                        CasePaths::of_existing(writable, case)
                            .both()
                            .map(Path::to_owned),
                    ),
                    None => paths.extend(
                        case.input_path()
                            .into_iter()
                            .chain(case.expected_path())
                            .map(Path::to_owned),
                    ),
                }
                cases.extend(paths.into_iter().map(|path| (path, case)));
            }
        }
        let mut aliases = Aliases::default();
        for dir in &dirs {
            aliases.add_folder(dir);
        }
        Self {
            dirs,
            aliases,
            cases,
        }
    }

    /// Whether what `alias` leads to is meant to change when `file` is written.
    fn may_follow(&self, alias: &Path, file: &PendingFile<'_>) -> bool {
        let path = &file.change.path;
        if alias == path {
            return true;
        }
        let problem_dir = &file.writable.problem.dir;
        let Some(alias_dir) = alias.ancestors().find(|dir| self.dirs.contains(dir)) else {
            return false;
        };
        if alias_dir != problem_dir && real_path(alias_dir) == real_path(problem_dir) {
            // This is the same problem under another name, and has all the same aliases.
            return true;
        }
        let is_original = count_links(path) <= count_links(alias);
        if !file.replaces_a_file() && !alias.is_symlink() {
            return is_original;
        }
        if alias_dir != problem_dir {
            return false;
        }
        match (self.cases.get(alias), &file.file) {
            (None, _) => is_original,
            // A new input makes a different case, which a link must not force on its original.
            (Some(case), CaseFile::Input | CaseFile::Settings | CaseFile::GivenFiles) => {
                is_original && is_twin(case, alias, file)
            }
            (Some(case), CaseFile::Expected | CaseFile::Outfile(_)) => is_twin(case, alias, file),
        }
    }
}

/// `alias` is the file of `case` that leads to `file`.
fn is_twin(case: &Case, alias: &Path, file: &PendingFile<'_>) -> bool {
    let paths = CasePaths::of_existing(file.writable, case);
    // A file that neither of the two cases has is no difference between them.
    let shares = |part: CaseFile| {
        let (own, other) = (paths.path(&part), file.case.path(&part));
        real_path(&own) == real_path(&other) || !(own.exists() || other.exists())
    };
    paths.path(&file.file) == alias
        && shares(CaseFile::Input)
        && shares(CaseFile::Settings)
        && shares(CaseFile::GivenFiles)
        && (case.expected.stdout.is_none() || shares(CaseFile::Expected))
}

fn count_links(path: &Path) -> usize {
    path.ancestors().filter(|part| part.is_symlink()).count()
}
