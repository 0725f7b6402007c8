//! Which problems a save affects. A problem is identified by its folder.
//!
//! A save affects the problem whose folder it is in, and every problem with a program that is built
//! from the saved file. A save at a *shared path*, such as `judge.toml`, affects all problems.

use super::saves::Saves;
use crate::build::Role;
use crate::engine::Engine;
use crate::model::Problem;
use crate::workflow::programs::named_source;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use tracing::debug;

#[derive(Default)]
pub struct StaleProblems {
    stale_dirs: BTreeSet<PathBuf>,
    /// For each problem that has been seen, the files that its programs are built from.
    source_files: BTreeMap<PathBuf, Vec<PathBuf>>,
}

impl StaleProblems {
    pub fn dirs(&self) -> &BTreeSet<PathBuf> {
        &self.stale_dirs
    }

    pub fn mark_all_judged(&mut self) {
        self.stale_dirs.clear();
    }

    pub fn set_source_files(&mut self, problem_dir: &Path, files: Vec<PathBuf>) {
        self.source_files.insert(problem_dir.to_owned(), files);
    }

    /// Marks the problems that are new, or that the saves affect. `problem_dirs` are all the
    /// selected problems that exist after the saves.
    pub fn update(&mut self, problem_dirs: &[PathBuf], shared_paths: &[PathBuf], saves: &Saves) {
        self.stale_dirs.retain(|dir| problem_dirs.contains(dir));
        for path in &saves.paths {
            if let Some(dir) = innermost_dir_holding(path, problem_dirs) {
                self.stale_dirs.insert(dir.clone());
            }
        }
        let affects_all = saves.may_be_incomplete || saves.touch_any(shared_paths);
        for dir in problem_dirs {
            let is_new = !self.source_files.contains_key(dir);
            let source_files = self.source_files.entry(dir.clone()).or_default();
            // A folder that is renamed into place gives no events for the problems inside it.
            let was_replaced = saves.paths.iter().any(|saved| dir.starts_with(saved));
            if affects_all || is_new || was_replaced || saves.touch_any(source_files) {
                self.stale_dirs.insert(dir.clone());
            }
        }
    }
}

/// One problem's folder may be inside another's.
fn innermost_dir_holding<'a>(path: &Path, dirs: &'a [PathBuf]) -> Option<&'a PathBuf> {
    dirs.iter()
        .filter(|dir| path.starts_with(dir))
        .max_by_key(|dir| dir.components().count())
}

/// The files of a problem's cases, and those that its references and checkers and the named
/// `solutions` are built from.
///
/// A program whose files cannot be listed is skipped. If the round needs that program, it meets the
/// same error and reports it.
pub fn source_files(engine: &Engine, problem: &Problem, solutions: &[PathBuf]) -> Vec<PathBuf> {
    let mut programs = Vec::new();
    for reference in problem.references.candidates() {
        programs.push(reference.source.clone());
    }
    programs.extend(problem.deciders.programs().cloned());
    for path in solutions {
        match named_source(path, problem) {
            Ok(source) => programs.push(source),
            Err(error) => debug!(?path, %error, "cannot list a solution's files to watch them"),
        }
    }

    let mut files = Vec::new();
    for case in &problem.suite.cases {
        let given = case.input.files.iter().filter_map(|file| file.data.path());
        files.extend(
            given
                .chain(case.input_path())
                .chain(case.expected_path())
                .map(Path::to_owned),
        );
    }
    let settings = &problem.build_settings;
    for program in &programs {
        // As a helper, a program is listed even if the problem would refuse it as a solution.
        match engine.builder.sources(program, Role::Helper, settings) {
            Ok(sources) => files.extend(sources.files.into_keys()),
            Err(error) => {
                debug!(path = ?program.path, ?error, "cannot list a program's files to watch them");
            }
        }
    }
    files
}

#[cfg(test)]
mod tests {
    use super::{Saves, StaleProblems};
    use std::path::PathBuf;

    #[test]
    fn a_save_affects_the_problem_around_it_and_the_problems_inside_it() {
        let dirs = ["/week1/a", "/week1/a/inner", "/week2/b"].map(PathBuf::from);
        for (saved, expected) in [
            ("/week1/a/solution.c", &dirs[..1]),
            ("/week1/a/inner/1.in", &dirs[1..2]),
            ("/week1", &dirs[..2]),
            ("/week3", &[]),
        ] {
            let mut problems = StaleProblems::default();
            problems.update(&dirs, &[], &Saves::default());
            problems.mark_all_judged();
            let mut saves = Saves::default();
            saves.paths.insert(saved.into());
            problems.update(&dirs, &[], &saves);
            assert!(problems.dirs().iter().eq(expected), "{saved}");
        }
    }
}
