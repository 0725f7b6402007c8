//! Lists the files of a native problem that may belong to its cases.
//!
//! They lie in *locations*. Each tests folder is one, at any depth. The problem's own folder is
//! another, together with its *role folders*, such as `in/` and `output/`. The files of one case
//! always lie in one location.

use super::ignore::Ignored;
use super::resemblance::is_named_as_no_test;
use crate::build::Languages;
use crate::files::{self, Links};
use crate::load::case_log;
use crate::load::discover::{Nesting, is_nested_problem, is_tool_folder};
use crate::load::errors::Mistakes;
use crate::load::names::{
    CASE_SETTINGS, is_case_folder_name, is_other_settings_name, is_tests_folder_name,
};
use crate::load::pairing::{is_plain_folder_name, role_of_word, standard_role};
use std::path::{Path, PathBuf};

const IGNORED: &str = "the setting `ignore` covers it";

pub struct Location {
    pub dir: PathBuf,
    pub is_tests_folder: bool,
    pub files: Vec<ListedFile>,
    /// Each is named like `CASE.toml`, `CASE.files` or `CASE.outfiles`.
    pub parts: Vec<PathBuf>,
    /// Notes and pictures that lie among the cases.
    pub no_tests: Vec<PathBuf>,
}

pub struct ListedFile {
    pub path: PathBuf,
    pub surroundings: Surroundings,
    /// False for a named pipe, a device, or a link that leads nowhere.
    pub is_regular: bool,
    /// Source code belongs to a case only if it has a partner.
    pub is_source: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Surroundings {
    /// A tests folder, `input/` or `output/`.
    FolderOfCases,
    OtherRoleFolder,
    BesideSolution,
}

pub struct Lister<'a> {
    pub languages: &'a Languages,
    pub ignored: &'a Ignored,
    /// Whether a path from its location may be this problem's, and is not another program's.
    pub is_wanted: &'a dyn Fn(&Path) -> bool,
}

impl Lister<'_> {
    /// `children` is what lies directly in `dir`.
    pub fn locations(
        &self,
        dir: &Path,
        children: &[PathBuf],
        mistakes: &mut Mistakes,
    ) -> Vec<Location> {
        case_log::clutter_in(dir);
        let mut locations = vec![Location::new(dir, false)];
        for path in children {
            let name = files::file_name(path);
            if self.ignored.covers(path) {
                case_log::not_taken(path, IGNORED);
            } else if !path.is_dir() || is_case_folder_name(name.as_ref()) {
                let file = ListedFile {
                    path: path.clone(),
                    surroundings: Surroundings::BesideSolution,
                    is_regular: path.is_file(),
                    is_source: false,
                };
                self.add(&mut locations[0], file);
            } else if is_tests_folder_name(&name) {
                let mut location = Location::new(path, true);
                self.add_folder(&mut location, path, Surroundings::FolderOfCases, mistakes);
                locations.push(location);
            } else if is_plain_folder_name(&name) {
                self.add_folder(
                    &mut locations[0],
                    path,
                    Surroundings::FolderOfCases,
                    mistakes,
                );
            } else if role_of_word(&name).is_some() && !self.has_other_use(path) {
                // The search for strays goes through this folder too, and reports its errors.
                let unreported = &mut Mistakes::default();
                self.add_folder(
                    &mut locations[0],
                    path,
                    Surroundings::OtherRoleFolder,
                    unreported,
                );
            } else {
                case_log::not_searched(path, "it is not a tests folder");
            }
        }
        locations
    }

    /// `i/` may hold the ninth problem of a contest, and `out/` a build.
    fn has_other_use(&self, folder: &Path) -> bool {
        is_tool_folder(folder) || is_nested_problem(folder, self.languages, Nesting::InPlainFolder)
    }

    fn add_folder(
        &self,
        location: &mut Location,
        dir: &Path,
        surroundings: Surroundings,
        mistakes: &mut Mistakes,
    ) {
        case_log::clutter_below(dir);
        for entry in files::walk_except(dir, Links::Follow, is_case_folder_name) {
            match entry {
                Ok(entry) if self.ignored.covers(entry.path()) => {
                    case_log::not_taken(entry.path(), IGNORED)
                }
                Ok(entry) => {
                    let is_regular = entry.file_type().is_file();
                    let path = entry.into_path();
                    self.add(
                        location,
                        ListedFile {
                            path,
                            surroundings,
                            is_regular,
                            is_source: false,
                        },
                    );
                }
                Err(error) => mistakes.add(error.to_string()),
            }
        }
    }

    fn add(&self, location: &mut Location, file: ListedFile) {
        let path = &file.path;
        if !(self.is_wanted)(location.relative(path)) {
            return case_log::not_taken(path, "it is not named after this program");
        }
        let name = files::file_name(path).to_lowercase();
        let is_settings = path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case(CASE_SETTINGS))
            && !is_other_settings_name(&name);
        if is_settings || (is_case_folder_name(name.as_ref()) && path.is_dir()) {
            location.parts.push(path.to_owned());
        } else if name == "a.out" && files::starts_as_program(path) {
            case_log::not_taken(path, "it is what a C compiler wrote");
        } else if self.is_source_with_role(location, &file) {
            location.files.push(ListedFile {
                is_source: true,
                ..file
            });
        } else if standard_role(&name).is_none() && is_named_as_no_test(path, self.languages) {
            case_log::not_taken(path, "it is not named like an input or an expected file");
            if file.surroundings == Surroundings::FolderOfCases
                && self.languages.of_file(path).is_none()
            {
                location.no_tests.push(path.to_owned());
            }
        } else {
            location.files.push(file);
        }
    }

    /// The input of a formatter may be `in/1.c` or `1.in.c`. But `test_input.py` is no case.
    fn is_source_with_role(&self, location: &Location, file: &ListedFile) -> bool {
        let stem = location.relative(&file.path).with_extension("");
        let folders = stem.parent().into_iter().flatten();
        let mut words = folders.chain(stem.extension());
        file.surroundings != Surroundings::BesideSolution
            && self.languages.of_file(&file.path).is_some()
            && words.any(|word| role_of_word(&word.to_string_lossy()).is_some())
    }
}

impl Location {
    fn new(dir: &Path, is_tests_folder: bool) -> Self {
        Self {
            dir: dir.to_owned(),
            is_tests_folder,
            files: Vec::new(),
            parts: Vec::new(),
            no_tests: Vec::new(),
        }
    }

    pub fn relative<'p>(&self, path: &'p Path) -> &'p Path {
        path.strip_prefix(&self.dir)
            .expect("a file lies in its location")
    }
}
