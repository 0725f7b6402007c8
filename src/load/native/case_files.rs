//! Finds the inputs and the expected files of a native problem.
//!
//! They may lie at any depth in a tests folder, or beside the solution. In either place, the two
//! roles may be kept apart in *role folders*, which are called `input/` and `output/`.

use super::ignore::Ignored;
use crate::files;
use crate::load::case_log;
use crate::load::errors::Mistakes;
use crate::load::names::{CaseFileName, FileRole, TEST_DIRS};
use anyhow::Result;
use rustix::fs::Access;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const IGNORED: &str = "the setting `ignore` covers it";
const ROLE_FOLDERS: [&str; 2] = ["input", "output"];

pub struct CaseFile {
    pub path: PathBuf,
    pub role: FileRole,
    pub stem: String,
    /// True for a name such as `input1.txt`.
    pub is_prefixed: bool,
    pub location: Location,
    /// The path from its location to its folder, without a role folder. For both
    /// `tests/large/1.in` and `tests/input/large/1.in`, this is `large`.
    pub folder: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Location {
    BesideSolution,
    /// A problem can have both `tests/` and `test/`. The number tells them apart.
    TestsFolder(usize),
}

#[derive(Default)]
pub struct CaseFiles {
    pub files: Vec<CaseFile>,
    /// Files that lie in a folder of cases, but whose names give them no role.
    pub without_role: Vec<PathBuf>,
    pub has_tests_folder: bool,
    pub mistakes: Mistakes,
}

pub fn find(problem_dir: &Path, ignored: &Ignored) -> Result<CaseFiles> {
    let mut found = CaseFiles::default();
    case_log::clutter_in(problem_dir);
    for (index, path) in files::children(problem_dir)?.iter().enumerate() {
        let name = files::file_name(path).to_lowercase();
        if ignored.covers(path) {
            case_log::not_taken(path, IGNORED);
        } else if TEST_DIRS.contains(&name.as_str()) && path.is_dir() {
            found.has_tests_folder = true;
            found.add_folder(path, Location::TestsFolder(index), path, ignored);
        } else if is_role_folder(path) && path.is_dir() {
            found.add_folder(path, Location::BesideSolution, problem_dir, ignored);
        } else {
            found.add_if_case_file(path, problem_dir);
        }
    }
    remove_role_folders(&mut found.files);
    Ok(found)
}

impl CaseFile {
    /// `None` if the file's name gives it no role. `location_dir` is the location's own path.
    fn new(path: &Path, location: Location, location_dir: &Path) -> Option<Self> {
        let name = files::file_name(path);
        let CaseFileName {
            role,
            stem,
            is_prefixed,
        } = CaseFileName::parse(&name)?;
        let folder = path.parent()?.strip_prefix(location_dir);
        Some(Self {
            path: path.to_owned(),
            role,
            stem: stem.to_owned(),
            is_prefixed,
            location,
            folder: folder.expect("a file lies in its location").to_owned(),
        })
    }
}

impl CaseFiles {
    /// For a path directly in the problem's folder, where it is normal not to be a case file.
    fn add_if_case_file(&mut self, path: &Path, problem_dir: &Path) {
        match CaseFile::new(path, Location::BesideSolution, problem_dir) {
            None => case_log::not_taken(path, "it is not named like a case file or a tests folder"),
            Some(_) if path.is_dir() => case_log::not_searched(path, "it is not a tests folder"),
            Some(file) if path.is_file() => self.add_regular_file(file),
            Some(file) => self.add_special_file(file),
        }
    }

    fn add_folder(
        &mut self,
        dir: &Path,
        location: Location,
        location_dir: &Path,
        ignored: &Ignored,
    ) {
        case_log::clutter_below(dir);
        for entry in files::walk(dir, files::Links::Follow) {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    self.mistakes.add(error.to_string());
                    continue;
                }
            };
            let path = entry.path();
            if ignored.covers(path) {
                case_log::not_taken(path, IGNORED);
                continue;
            }
            match CaseFile::new(path, location, location_dir) {
                Some(file) if entry.file_type().is_file() => self.add_regular_file(file),
                Some(file) => self.add_special_file(file),
                None => {
                    case_log::not_taken(path, "it is not named like an input or an expected file");
                    self.without_role.push(path.to_owned());
                }
            }
        }
    }

    /// A file is kept even if it cannot be read, so that its partner is not reported as well.
    fn add_regular_file(&mut self, file: CaseFile) {
        if let Err(error) = check_access(&file.path) {
            self.mistakes.add_error(&error);
        }
        self.files.push(file);
    }

    /// For a named pipe, a device or a link that leads nowhere, each of which is a mistake.
    fn add_special_file(&mut self, file: CaseFile) {
        match check_access(&file.path) {
            Ok(()) => self.mistakes.add(format!(
                "{} is not a regular file; replace it with one",
                files::shown(&file.path)
            )),
            Err(error) => self.mistakes.add_error(&error),
        }
        self.files.push(file);
    }
}

fn check_access(path: &Path) -> Result<()> {
    rustix::fs::access(path, Access::READ_OK)
        .map_err(|cause| files::unreadable(path, &cause.into()))
}

fn is_role_folder(path: &Path) -> bool {
    path.file_name().is_some_and(|name| {
        ROLE_FOLDERS
            .iter()
            .any(|role_folder| name.eq_ignore_ascii_case(role_folder))
    })
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct RoleFolder {
    location: Location,
    /// From the location.
    path: PathBuf,
}

impl RoleFolder {
    /// The innermost folder around `file` that is named like a role folder.
    fn around(file: &CaseFile) -> Option<Self> {
        let path = file.folder.ancestors().find(|dir| is_role_folder(dir))?;
        Some(Self {
            location: file.location,
            path: path.to_owned(),
        })
    }
}

/// Takes the role folder out of each file's `folder`, so that `input/1.in` and `output/1.out` are
/// paired as if they lay together.
fn remove_role_folders(case_files: &mut [CaseFile]) {
    let mut with_inputs = BTreeSet::new();
    let mut with_expected = BTreeSet::new();
    for file in case_files.iter() {
        if let Some(role_folder) = RoleFolder::around(file) {
            match file.role {
                FileRole::Input => with_inputs.insert(role_folder),
                FileRole::Expected => with_expected.insert(role_folder),
            };
        }
    }
    for file in case_files {
        let Some(role_folder) = RoleFolder::around(file) else {
            continue;
        };
        // A folder that holds both roles is a group that happens to have such a name.
        if with_inputs.contains(&role_folder) && with_expected.contains(&role_folder) {
            continue;
        }
        let depth = role_folder.path.iter().count();
        let above = file.folder.iter().take(depth - 1);
        let below = file.folder.iter().skip(depth);
        file.folder = above.chain(below).collect();
    }
}
