//! Finds the *strays* of a native problem: files that could be tests, and are part of no case.
//!
//! Each is a mistake, because a solution would pass without being judged on it. In a folder of
//! cases, every file is a stray unless it is plainly no test. Elsewhere a file is a stray only if
//! something suggests a test, since people keep all sorts of files beside a solution.

use super::ignore::Ignored;
use super::pairs::Leftovers;
use super::resemblance::{self, PathWords};
use crate::files;
use crate::load::discover::{
    Nesting, ProblemFolder, is_nested_problem, is_problem_part, is_program_named, is_tool_folder,
};
use crate::load::errors::Mistakes;
use crate::load::pairing::FileRole;
use crate::load::workspace::Workspace;
use crate::model::{Case, Deciders};
use std::collections::{BTreeMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub struct StraySearch<'a> {
    pub workspace: &'a Workspace,
    pub folder: &'a ProblemFolder,
    /// What lies directly in the folder.
    pub children: &'a [PathBuf],
    pub ignored: &'a Ignored,
    pub cases: &'a [Case],
    pub deciders: &'a Deciders,
    pub leftovers: &'a Leftovers,
}

impl StraySearch<'_> {
    /// Adds the strays to `mistakes`, and returns them.
    pub fn report(&self, mistakes: &mut Mistakes) -> Vec<PathBuf> {
        let mut elsewhere = self.files_elsewhere(mistakes);
        elsewhere.retain(|path| !self.is_named_as_no_test(path));

        let mut strays = self.leftovers.among_cases.clone();
        strays.retain(|path| !self.is_named_as_no_test(path));
        strays.extend(self.suggestive_files(&elsewhere));
        strays.extend(self.paired_files(&elsewhere));
        if self.input_alone_is_case() {
            strays.extend_from_slice(&self.leftovers.lone_inputs);
        }
        strays.retain(|path| !files::starts_as_program(path));
        strays.sort();
        strays.dedup();

        if let Some(first) = strays.first() {
            mistakes.add(format!(
                "not part of any case, but could be a test: {}; to have it judged, make it a pair \
                 such as tests/1.in and tests/1.out, or else list it in problem.toml, as in \
                 ignore = [{:?}]",
                files::shown_list(&strays),
                globset::escape(&self.example_to_ignore(first))
            ));
        }
        strays
    }

    fn is_named_as_no_test(&self, path: &Path) -> bool {
        resemblance::is_named_as_no_test(path, &self.workspace.languages)
    }

    /// The stray's folder if that is not a folder of cases, and otherwise the stray itself.
    fn example_to_ignore(&self, stray: &Path) -> String {
        let name = self.relative(stray).to_string_lossy().into_owned();
        match name.split_once('/') {
            Some((folder, _)) if !is_problem_part(folder.as_ref()) => folder.to_owned(),
            _ => name,
        }
    }

    fn input_alone_is_case(&self) -> bool {
        let has_expected_file = |case: &Case| case.expected.stdout.is_some();
        !self.deciders.is_built_in() && !self.cases.iter().any(has_expected_file)
    }

    /// The files that are not case files, and lie neither in a folder of cases nor in a program.
    fn files_elsewhere(&self, mistakes: &mut Mistakes) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        let program = self.folder.program.as_ref();
        let has_own_folder = program.is_some_and(|program| program.home != self.folder.dir);
        if program.is_none() || has_own_folder {
            for child in self.children {
                self.add_files_at(child, &mut paths, mistakes);
            }
        }
        if let Some(program) = program {
            let mut in_home = Vec::new();
            for child in program
                .children_of_home
                .iter()
                .filter(|child| **child != self.folder.dir)
            {
                // A folder such as `samples/` may hold the cases of any program.
                let name = self.relative(child);
                if program.takes(name) || resemblance::is_place_for_tests(name) {
                    self.add_files_at(child, &mut in_home, mistakes);
                }
            }
            in_home.retain(|path| !program.is_anothers(self.relative(path)));
            paths.append(&mut in_home);
        }
        paths
    }

    fn add_files_at(&self, path: &Path, paths: &mut Vec<PathBuf>, mistakes: &mut Mistakes) {
        if self.is_accounted_for(path) {
            return;
        }
        let earlier_paths = paths.len();
        let mut entries = WalkDir::new(path).follow_links(true).into_iter();
        while let Some(entry) = entries.next() {
            match entry {
                // A competitor's folder may have a tree of other contests below it.
                Ok(entry)
                    if entry.depth() > 0
                        && entry.file_type().is_dir()
                        && self.is_other_contests_problem(entry.path()) =>
                {
                    return paths.truncate(earlier_paths);
                }
                Ok(entry) if entry.file_type().is_dir() => {
                    if self.is_accounted_for(entry.path()) || self.has_other_use(entry.path()) {
                        entries.skip_current_dir();
                    } else if entry.depth() >= files::MAX_DEPTH {
                        mistakes.add_error(&files::too_deep(entry.path()));
                        entries.skip_current_dir();
                    }
                }
                Ok(entry) if self.is_accounted_for(entry.path()) => {}
                Ok(entry) => paths.push(entry.path().to_owned()),
                Err(error) if error.path().is_some_and(|path| self.is_accounted_for(path)) => {}
                Err(error) => mistakes.add_error(&files::walk_error(&error, &self.folder.dir)),
            }
        }
    }

    fn is_accounted_for(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default();
        files::is_clutter(name)
            || self.ignored.covers(path)
            || self.leftovers.accounted_for.contains(path)
    }

    fn has_other_use(&self, folder: &Path) -> bool {
        let workspace = self.workspace;
        let name = folder.file_name().unwrap_or_default();
        (self.relative(folder) == name && is_problem_part(name))
            || workspace.excluded_dir.as_deref() == Some(folder)
            || workspace.include_paths.iter().any(|path| path == folder)
            || is_tool_folder(folder)
            || is_nested_problem(folder, &workspace.languages, self.nesting())
    }

    fn is_other_contests_problem(&self, folder: &Path) -> bool {
        self.folder.program.is_some()
            && is_nested_problem(folder, &self.workspace.languages, Nesting::InPlainFolder)
    }

    fn nesting(&self) -> Nesting {
        let is_solution =
            |path: &PathBuf| is_program_named(path, "solution", &self.workspace.languages);
        if self.children.iter().any(is_solution) {
            Nesting::InProblemWithSolution
        } else {
            Nesting::InPlainFolder
        }
    }

    /// Those that lie in a place for tests, are named as inputs, or could be the missing expected
    /// file of an input.
    fn suggestive_files(&self, paths: &[PathBuf]) -> Vec<PathBuf> {
        let mut unanswered: HashSet<Option<&OsStr>> = HashSet::new();
        for case in self.cases {
            if case.expected.stdout.is_none() {
                unanswered.insert(case.input_path().and_then(Path::file_stem));
            }
        }
        for input in &self.leftovers.lone_inputs {
            unanswered.insert(input.file_stem());
        }

        let mut suggestive = paths.to_vec();
        suggestive.retain(|path| {
            resemblance::is_in_place_for_tests(self.relative(path))
                || resemblance::is_named_as_input(path)
                || unanswered.contains(&path.file_stem())
        });
        suggestive
    }

    /// Those whose paths differ only in words that make one an input and another its answer.
    fn paired_files(&self, paths: &[PathBuf]) -> Vec<PathBuf> {
        let mut by_shared_words = BTreeMap::<Vec<String>, PossiblePair>::new();
        for path in paths.iter().chain(&self.leftovers.lone_inputs) {
            let words = PathWords::of(self.relative(path));
            if words.may_be_input() {
                let pair = by_shared_words.entry(words.shared).or_default();
                pair.inputs.push(path.clone());
            } else if words.role == Some(FileRole::Expected) {
                let pair = by_shared_words.entry(words.shared).or_default();
                pair.answers.push(path.clone());
            }
        }
        let mut paired = Vec::new();
        for pair in by_shared_words.into_values() {
            if has_data_file(&pair.inputs) && has_data_file(&pair.answers) {
                paired.extend(pair.inputs);
                paired.extend(pair.answers);
            }
        }
        paired
    }

    fn relative<'p>(&self, path: &'p Path) -> &'p Path {
        let home = self.folder.program.as_ref().map(|program| &program.home);
        let mut bases = std::iter::once(&self.folder.dir).chain(home);
        bases
            .find_map(|base| path.strip_prefix(base).into_iter().next())
            .unwrap_or(path)
    }
}

#[derive(Default)]
struct PossiblePair {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
}

/// `in.txt` and the executable `sol` are no pair, although their names are.
fn has_data_file(paths: &[PathBuf]) -> bool {
    paths.iter().any(|path| !files::starts_as_program(path))
}
