//! What one folder holds that belongs to a problem, judging by the names of its files.

use crate::build::Languages;
use crate::files;
use crate::load::contest::{has_saved_cases, is_program};
use crate::load::names::{
    PACKAGE_FILE, POLYGON_FILE, PROBLEM_FILE, foreign_format, is_case_folder_name,
    is_polygon_package, is_tests_folder_name,
};
use crate::load::native::{can_be_data, is_named_as_no_test};
use crate::load::pairing::{self, FileRole, WordedPath, role_of_word, standard_role};
use anyhow::Result;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// A file such as `solution.md` explains a solution; it is not a program.
const PROSE_EXTENSIONS: [&str; 4] = [".md", ".txt", ".pdf", ".tex"];
/// Folders that other judges keep beside their settings, and that software projects seldom do.
const FOREIGN_FOLDERS: [&str; 4] = ["gen", "sol", "in", "statements"];

#[derive(Debug, Default)]
pub struct Contents {
    /// `problem.yaml` or `problem.xml`, which makes the folder an ICPC or a Polygon package.
    pub has_package_file: bool,
    /// `problem.toml`.
    pub has_settings: bool,
    /// The settings of another judge, such as `task.yaml`.
    pub has_foreign_settings: bool,
    /// Such settings together with a folder such as `gen/`, which leaves no doubt.
    pub has_foreign_layout: bool,
    /// `solution.EXT` in a known language, or a folder `solution`.
    pub has_solution: bool,
    /// Any source file that may be a solution.
    pub has_program: bool,
    /// A tests folder with a case file in it, or both an input and an expected file.
    pub has_cases: bool,
    /// Something that suggests a problem without proving it. An input with no expected file, for
    /// example, could just as well be a Python project's `MANIFEST.in`.
    pub has_hint: bool,
}

impl Contents {
    pub fn of(dir: &Path, languages: &Languages) -> Result<Self> {
        let mut contents = Self::default();
        let mut has_input = false;
        let mut has_expected = false;
        let mut may_pair = Vec::new();
        for path in files::unsorted_children(dir)? {
            let name = files::file_name(&path).to_lowercase();
            contents.has_package_file |=
                name == PACKAGE_FILE || (name == POLYGON_FILE && is_polygon_package(dir));
            contents.has_settings |= name == PROBLEM_FILE;
            contents.has_foreign_settings |= foreign_format(&name).is_some();
            contents.has_solution |= is_program_named(&path, "solution", languages);
            contents.has_program |= is_program(&path, languages) || name == "cargo.toml";
            contents.has_hint |= name == "statement.md" || may_be_solution(&name);

            let is_named_for_cases = is_tests_folder_name(&name) || name == "input";
            if name == "input" {
                may_pair.extend(files::unsorted_children(&path).unwrap_or_default());
            }
            if is_named_for_cases && path.is_dir() {
                // A problem may itself be called `test`, and then its cases are not this folder's.
                if !has_solution_or_settings(&path, languages)? && holds_case_file(&path, languages)
                {
                    contents.has_cases = true;
                }
            } else if role_of_word(&name).is_some() && path.is_dir() {
                // A folder that cannot be listed shows no cases. It is reported when it is scanned.
                may_pair.extend(files::unsorted_children(&path).unwrap_or_default());
            } else if name != "a.out" {
                // `a.out` is named like an expected file, but it is what a C compiler writes.
                match standard_role(&name) {
                    Some(FileRole::Input) => has_input = true,
                    Some(FileRole::Expected) => has_expected = true,
                    None => {}
                }
                may_pair.push(path);
            }
        }
        contents.has_foreign_layout = contents.has_foreign_settings
            && FOREIGN_FOLDERS.iter().any(|name| dir.join(name).is_dir());
        contents.has_hint |= has_input || has_expected;
        contents.has_cases |= has_input && has_expected;
        contents.has_cases = contents.has_cases
            || has_pair(dir, &may_pair, languages)
            || (contents.has_program && has_saved_cases(dir));
        Ok(contents)
    }

    /// For a folder that cannot be read, and so may be a problem.
    pub fn only_hint() -> Self {
        Self {
            has_hint: true,
            ..Self::default()
        }
    }

    /// Whether the folder holds more than a hint of a problem.
    pub fn proves_problem(&self) -> bool {
        self.has_package_file
            || self.has_settings
            || self.has_solution
            || self.has_cases
            || self.has_foreign_layout
    }

    /// The stricter test for a folder inside another problem. There, a solution alone or cases
    /// alone are more likely an alternative solution or scratch files.
    pub fn proves_nested_problem(&self, nesting: Nesting) -> bool {
        let has_solution =
            self.has_solution || (self.has_program && nesting == Nesting::InPlainFolder);
        self.has_package_file || self.has_settings || (has_solution && self.has_cases)
    }
}

/// What the problem around a folder is like.
#[derive(Clone, Copy, PartialEq)]
pub enum Nesting {
    InProblemWithSolution,
    /// It has no `solution.EXT`, so it may be a competitor's folder with more problems below it.
    InPlainFolder,
}

/// Whether there are cases in `dir`. If it cannot be listed, there may be.
pub fn holds_cases(dir: &Path, languages: &Languages) -> bool {
    Contents::of(dir, languages).map_or(true, |contents| contents.has_cases)
}

/// Whether `dir`, which lies in a problem, is a problem of its own.
pub fn is_nested_problem(dir: &Path, languages: &Languages, nesting: Nesting) -> bool {
    match Contents::of(dir, languages) {
        Ok(contents) => contents.proves_nested_problem(nesting),
        Err(error) => {
            // The folder is then read as a part of the outer problem, which reports the error.
            tracing::debug!("while looking for a nested problem: {error:#}");
            false
        }
    }
}

/// Whether `path` is a file `STEM.EXT` in a known language, or a folder `STEM`.
pub fn is_program_named(path: &Path, stem: &str, languages: &Languages) -> bool {
    let is_stem = |name: &OsStr| name.eq_ignore_ascii_case(stem);
    (path.file_stem().is_some_and(is_stem) && languages.of_file(path).is_some())
        || (path.file_name().is_some_and(is_stem) && path.is_dir())
}

/// Whether a file with this lower-case name could be a solution in some language, known or not.
fn may_be_solution(name: &str) -> bool {
    name.starts_with("solution.") && !PROSE_EXTENSIONS.iter().any(|end| name.ends_with(end))
}

fn has_solution_or_settings(dir: &Path, languages: &Languages) -> Result<bool> {
    let is_settings = |path: &Path| files::file_name(path).eq_ignore_ascii_case(PROBLEM_FILE);
    let is_solution = |path: &Path| is_program_named(path, "solution", languages);
    Ok(files::unsorted_children(dir)?
        .iter()
        .any(|path| is_solution(path) || is_settings(path)))
}

/// Whether any part of a case lies anywhere below `dir`.
fn holds_case_file(dir: &Path, languages: &Languages) -> bool {
    let mut may_pair = Vec::new();
    for entry in files::walk_except(dir, files::Links::Follow, is_case_folder_name) {
        match entry {
            Ok(entry)
                if entry.file_type().is_dir()
                    || standard_role(&entry.file_name().to_string_lossy()).is_some() =>
            {
                return true;
            }
            Ok(entry) => may_pair.push(entry.into_path()),
            // The folder is read again later, by the scan or when its cases are loaded, and the
            // error is reported then.
            Err(error) => tracing::debug!("while looking for a case file: {error:#}"),
        }
    }
    has_pair(dir, &may_pair, languages)
}

/// Whether two of `paths`, which lie below `dir`, are an input and its expected file.
fn has_pair(dir: &Path, paths: &[PathBuf], languages: &Languages) -> bool {
    let paths: Vec<_> = paths
        .iter()
        .filter(|path| !is_named_as_no_test(path, languages))
        .collect();
    let worded = |path: &&PathBuf| WordedPath::new(path.strip_prefix(dir).unwrap_or(path), "");
    let worded: Vec<_> = paths.iter().map(worded).collect();
    let pairing = pairing::pair(&worded, &|file| can_be_data(paths[file]));
    // A pair within one folder such as `i/` is that folder's.
    let is_here = |input: &pairing::Input, expected: usize| {
        let (input, expected) = (&worded[input.file].parts, &worded[expected].parts);
        input.len() == 1 || input[0] != expected[0] || role_of_word(&input[0]).is_none()
    };
    pairing.inputs.iter().any(|input| {
        input
            .expected
            .iter()
            .any(|&expected| is_here(input, expected))
    })
}
