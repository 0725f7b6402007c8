//! What one folder holds: its programs, and the files that are named after each of them.

use super::program::{Names, OwnProgram, is_main_name, name_of};
use crate::build::Languages;
use crate::files;
use crate::load::discover::{holds_cases, is_program_named};
use crate::load::names::{
    PACKAGE_FILE, POLYGON_FILE, PROBLEM_FILE, is_case_folder_name, is_polygon_package,
    is_tests_folder_name,
};
use crate::load::native::is_named_as_no_test;
use crate::load::pairing::{WordedPath, role_of_word};
use anyhow::Result;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What people call the programs that help with a problem, and do not solve it.
const HELPER_NAMES: [&str; 19] = [
    "checker",
    "check",
    "chk",
    "interactor",
    "validator",
    "validate",
    "generator",
    "generate",
    "gen",
    "brute",
    "bruteforce",
    "naive",
    "stress",
    "template",
    "starter",
    "test",
    "sample",
    "input",
    "build",
];
const CPH_FOLDER: &str = ".cph";
const COMPETE_FOLDER: &str = "testcases";

pub struct Home<'a> {
    dir: PathBuf,
    languages: &'a Languages,
    /// True if it has `solution.EXT`, or is a package. Nothing else is then looked at.
    pub has_reference: bool,
    /// In natural order.
    pub programs: Vec<PathBuf>,
    names: Arc<Names>,
    /// What lies in the folder, or directly in a folder of cases there. It is listed by the program
    /// that it is named after, in lower case.
    entries: HashMap<Option<String>, Vec<PathBuf>>,
    /// The settings, the helpers and the folders of cases, which are every program's.
    shared: Vec<PathBuf>,
    /// cph's files, by the file name of their program.
    cph_files: HashMap<String, Vec<PathBuf>>,
}

impl<'a> Home<'a> {
    /// `named` counts as a program whatever it is called.
    pub fn read(dir: &Path, named: Option<&Path>, languages: &'a Languages) -> Result<Self> {
        let children = files::unsorted_children(dir)?;
        let mut home = Self {
            dir: dir.to_owned(),
            languages,
            has_reference: children
                .iter()
                .any(|path| is_reference_or_package(path, languages)),
            programs: Vec::new(),
            names: Arc::default(),
            entries: HashMap::new(),
            shared: Vec::new(),
            cph_files: HashMap::new(),
        };
        if home.has_reference {
            return Ok(home);
        }
        let (mut sources, others): (Vec<_>, Vec<_>) = children
            .into_iter()
            .partition(|path| languages.of_file(path).is_some());
        if dir.join("Cargo.toml").is_file() {
            sources.extend(usual_cargo_targets(dir)?);
        }
        sources.retain(|path| Some(path.as_os_str()) != named.map(Path::as_os_str));
        (home.programs, home.shared) = sources
            .into_iter()
            .partition(|path| is_program(path, languages));
        home.shared.retain(|path| path.parent() == Some(dir));
        match named {
            Some(named) => home.programs.push(named.to_owned()),
            None => home.programs.sort_by(|left, right| {
                files::natural(&left.to_string_lossy(), &right.to_string_lossy())
            }),
        }
        home.names = Arc::new(Names::of(&home.programs));
        home.list_entries(others)?;
        home.list_cph_files()?;
        Ok(home)
    }

    fn list_entries(&mut self, children: Vec<PathBuf>) -> Result<()> {
        for path in children {
            let name = files::file_name(&path);
            let owner = self.names.owner_of_name(&name);
            let may_hold_cases =
                is_tests_folder_name(&name) || (role_of_word(&name).is_some() && owner.is_none());
            if may_hold_cases && path.is_dir() {
                for inner in files::unsorted_children(&path)? {
                    let owner = self.names.owner_of_name(&files::file_name(&inner));
                    self.entries.entry(owner).or_default().push(inner);
                }
                self.shared.push(path);
            } else if name.eq_ignore_ascii_case(PROBLEM_FILE) {
                self.shared.push(path);
            } else {
                self.entries.entry(owner).or_default().push(path);
            }
        }
        Ok(())
    }

    /// cph calls its file `.a.cpp_HASH.prob`, with a hash of the path that `a.cpp` once had.
    fn list_cph_files(&mut self) -> Result<()> {
        let folder = self.dir.join(CPH_FOLDER);
        for path in files::all_unsorted_children(&folder)? {
            let name = files::file_name(&path);
            let inner = name
                .strip_prefix('.')
                .and_then(|name| name.strip_suffix(".prob"));
            if let Some((program, _hash)) = inner.and_then(|inner| inner.rsplit_once('_')) {
                self.cph_files
                    .entry(program.to_owned())
                    .or_default()
                    .push(path);
            }
        }
        Ok(())
    }

    pub fn has_cases_named_after(&self, program: &Path) -> bool {
        !self.saved_cases(program).is_empty()
            || self.own_folder(program).is_some()
            || self.case_files_of(Some(program)).next().is_some()
    }

    pub fn has_cases_for(&self, program: &Path) -> bool {
        self.has_cases_named_after(program) || self.case_files_of(None).next().is_some()
    }

    /// The only program, or else the only one that is called `main` or like the folder.
    pub fn main_program(&self) -> Option<&Path> {
        let mut candidates: Vec<_> = self.programs.iter().collect();
        if candidates.len() > 1 {
            candidates.retain(|path| is_main_name(&name_of(path), &self.dir));
        }
        match candidates[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// Also returns the folder of its problem. That is `a/` for `a.cpp`, if it has cases.
    pub fn own_program(&self, path: &Path) -> (PathBuf, OwnProgram) {
        let own_folder = self.own_folder(path);
        let is_among_others = self.names.count() > 1 || own_folder.is_some();
        let takes_only_named = is_among_others && self.has_cases_named_after(path);
        let mut unclaimed = Vec::new();
        if takes_only_named {
            unclaimed.extend(self.case_files_of(None).cloned());
            unclaimed.sort();
        }
        let entries = self
            .entries_of(Some(path))
            .iter()
            .chain(self.entries_of(None));
        let mut children = self.shared.clone();
        children.extend(
            entries
                .filter(|entry| entry.parent() == Some(self.dir.as_path()))
                .cloned(),
        );
        children.sort();
        let program = OwnProgram {
            children_of_home: children,
            path: path.to_owned(),
            name: name_of(path),
            home: self.dir.clone(),
            is_among_others,
            is_selected_by_folder: false,
            takes_only_named,
            saved_cases: self.saved_cases(path),
            names: self.names.clone(),
            unclaimed,
        };
        (own_folder.unwrap_or_else(|| self.dir.clone()), program)
    }

    fn entries_of(&self, program: Option<&Path>) -> &[PathBuf] {
        let owner = program.map(|path| name_of(path).to_lowercase());
        self.entries.get(&owner).map_or(&[], Vec::as_slice)
    }

    /// With `None`, those that are named after no program.
    fn case_files_of(&self, program: Option<&Path>) -> impl Iterator<Item = &PathBuf> {
        let name = program.map(name_of).unwrap_or_default().to_lowercase();
        self.entries_of(program).iter().filter(move |path| {
            let file_name = path.file_name().unwrap_or_default();
            let worded = WordedPath::new(Path::new(file_name), &name);
            let is_in_folder_of_cases = path.parent() != Some(self.dir.as_path());
            let is_no_test =
                worded.standard_word.is_none() && is_named_as_no_test(path, self.languages);
            let is_compilers = file_name == "a.out" && !self.dir.join("a.in").exists();
            (is_in_folder_of_cases
                || is_case_folder_name(file_name)
                || worded.words.iter().any(|word| !word.is_weak))
                && !is_no_test
                && !is_compilers
        })
    }

    fn own_folder(&self, program: &Path) -> Option<PathBuf> {
        let name = name_of(program);
        let is_own = |path: &&PathBuf| {
            path.parent() == Some(self.dir.as_path())
                && files::file_name(path).eq_ignore_ascii_case(&name)
                && path.is_dir()
                && holds_cases(path, self.languages)
        };
        self.entries_of(Some(program)).iter().find(is_own).cloned()
    }

    fn saved_cases(&self, program: &Path) -> Vec<PathBuf> {
        let mut paths = self
            .cph_files
            .get(&files::file_name(program))
            .cloned()
            .unwrap_or_default();
        paths.sort();
        let compete_file = self
            .dir
            .join(COMPETE_FOLDER)
            .join(name_of(program) + ".yml");
        if self.entries_of(Some(program)).contains(&compete_file) {
            paths.push(compete_file);
        }
        paths
    }
}

/// Whether this is a source file that may be someone's solution.
pub fn is_program(path: &Path, languages: &Languages) -> bool {
    let name = name_of(path).to_lowercase();
    let first_word = name.split(['_', '-', '.']).next().unwrap_or_default();
    languages
        .of_file(path)
        .is_some_and(|language| !language.auxiliary)
        && !HELPER_NAMES.contains(&first_word)
}

/// Whether cph or cargo-compete keeps cases in this folder.
pub fn has_saved_cases(dir: &Path) -> bool {
    dir.join(CPH_FOLDER).is_dir()
        || (dir.join(COMPETE_FOLDER).is_dir() && dir.join("Cargo.toml").is_file())
}

fn is_reference_or_package(path: &Path, languages: &Languages) -> bool {
    is_program_named(path, "solution", languages)
        || path
            .file_name()
            .is_some_and(|name| name.eq_ignore_ascii_case(PACKAGE_FILE))
        || (path.ends_with(POLYGON_FILE) && path.parent().is_some_and(is_polygon_package))
}

/// These are only candidates for programs. When one is built, Cargo says what it really is.
fn usual_cargo_targets(package: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = vec![package.join("src/main.rs")];
    paths.retain(|path| path.is_file());
    for path in files::unsorted_children(&package.join("src/bin"))? {
        if path.extension().is_some() {
            paths.push(path);
        } else if path.join("main.rs").is_file() {
            paths.push(path.join("main.rs"));
        }
    }
    Ok(paths)
}
