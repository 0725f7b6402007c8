//! Turns the pairing of each location's files into the files of cases, and into mistakes.

use super::case_files::{ListedFile, Location, Surroundings};
use super::case_parts;
use super::pair::Pair;
use super::resemblance;
use crate::files;
use crate::load::case_log;
use crate::load::errors::Mistakes;
use crate::load::pairing::{self, WordedPath};
use crate::model::DataKind;
use anyhow::Result;
use rustix::fs::Access;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Pairs {
    pub pairs: Vec<Pair>,
    pub leftovers: Leftovers,
    pub mistakes: Mistakes,
}

/// Files that lie where cases do, and are in none.
#[derive(Default)]
pub struct Leftovers {
    /// They lie in a folder of cases, and their names give them no role.
    pub among_cases: Vec<PathBuf>,
    /// They lie beside the solution and have no expected file, while the cases have a folder.
    pub lone_inputs: Vec<PathBuf>,
    /// The paths outside the folders of cases that have been dealt with, and so are no strays.
    pub accounted_for: HashSet<PathBuf>,
}

impl Leftovers {
    /// For files that turn out to have another use.
    pub fn leave_out<'a>(&mut self, paths: impl Iterator<Item = &'a Path>) {
        self.accounted_for.extend(paths.map(Path::to_owned));
        self.among_cases
            .retain(|path| !self.accounted_for.contains(path));
    }

    pub fn all(&self) -> Vec<PathBuf> {
        let mut paths = [&self.among_cases[..], &self.lone_inputs].concat();
        paths.sort();
        paths
    }
}

/// `program` is the name that the cases are named after, or is empty.
pub fn of_locations(locations: Vec<Location>, program: &str, data_kind: DataKind) -> Result<Pairs> {
    let has_tests_folder = locations
        .iter()
        .any(|location| location.is_tests_folder && !location.files.is_empty());
    let mut found = Pairs::default();
    for mut location in locations {
        location
            .files
            .sort_by(|left, right| left.path.as_os_str().cmp(right.path.as_os_str()));
        let worded = |file: &ListedFile| WordedPath::new(location.relative(&file.path), program);
        let mut pairer = LocationPairer {
            paths: location.files.iter().map(worded).collect(),
            location: &location,
            has_tests_folder,
            data_kind,
            found: &mut found,
        };
        pairer.pair()?;
        found.leftovers.among_cases.append(&mut location.no_tests);
    }
    Ok(found)
}

struct LocationPairer<'a> {
    location: &'a Location,
    /// One for each of the location's files.
    paths: Vec<WordedPath>,
    has_tests_folder: bool,
    data_kind: DataKind,
    found: &'a mut Pairs,
}

impl LocationPairer<'_> {
    fn pair(&mut self) -> Result<()> {
        let pairing = pairing::pair(&self.paths, &|file| {
            resemblance::can_be_data(&self.location.files[file].path)
        });
        let names = pairing::case_names(&self.paths, &pairing);
        let mut pairs = Vec::new();
        let mut lone_files = Vec::new();
        let mut styles_in_use = HashSet::new();
        for (input, name) in pairing.inputs.iter().zip(names) {
            match input.expected.first() {
                None => lone_files.push((input.file, name, true)),
                Some(&expected) if self.lie_in_one_other_folder(input.file, expected) => {}
                Some(&expected) => {
                    self.check_expected_files_agree(input.file, &input.expected)?;
                    if self.paths[input.file].standard_word.is_none()
                        || !self.location.is_tests_folder
                    {
                        styles_in_use.extend([self.style(input.file), self.style(expected)]);
                    }
                    pairs.push(Pair {
                        name,
                        input: Some(self.take(input.file)),
                        expected: Some(self.take(expected)),
                        ..Pair::default()
                    });
                }
            }
        }
        for &file in &pairing.expected_without_input {
            let path = &self.paths[file];
            lone_files.push((
                file,
                path.without(|word| Some(word) == path.likely_word()),
                false,
            ));
        }
        for (file, name, is_input) in lone_files {
            if self.location.files[file].is_source {
                case_log::not_taken(
                    &self.location.files[file].path,
                    "it is source code with no partner",
                );
            } else if self.is_meant_for_a_case(file) || styles_in_use.contains(&self.style(file)) {
                let path = Some(self.take(file));
                let (input, expected) = if is_input { (path, None) } else { (None, path) };
                pairs.push(Pair {
                    name,
                    input,
                    expected,
                    ..Pair::default()
                });
            } else {
                self.leave_out(file);
            }
        }
        for &file in &pairing.without_role {
            self.leave_out(file);
        }
        for files in &pairing.ambiguities {
            self.report_ambiguity(files);
        }

        case_parts::attach(self.location, &mut pairs, &mut self.found.mistakes);
        for pair in pairs {
            self.add_if_case(pair);
        }
        Ok(())
    }

    /// `sol/1.in` and `sol/1.out` are a pair, but they do not lie where cases do.
    fn lie_in_one_other_folder(&self, input: usize, expected: usize) -> bool {
        self.location.files[input].surroundings == Surroundings::OtherRoleFolder
            && self.paths[input].parts[0] == self.paths[expected].parts[0]
    }

    /// Whether the name and the place of a file that has no partner leave no doubt about it.
    fn is_meant_for_a_case(&self, file: usize) -> bool {
        let path = &self.paths[file];
        match self.location.files[file].surroundings {
            Surroundings::FolderOfCases => path.likely_word().is_some_and(|word| !word.is_weak),
            Surroundings::BesideSolution => path.standard_word.is_some(),
            Surroundings::OtherRoleFolder => false,
        }
    }

    /// A file's folder and its role word. `in3.txt` is meant for a case if `in1.txt` is in one.
    fn style(&self, file: usize) -> (Vec<String>, Option<String>) {
        let path = &self.paths[file];
        let word = path
            .likely_word()
            .map(|word| path.text_of(word).to_lowercase());
        (path.parts[..path.parts.len() - 1].to_vec(), word)
    }

    /// Returns the file's path. A file is taken even if it cannot be read, so that its partner is
    /// not reported as well.
    fn take(&mut self, file: usize) -> PathBuf {
        let ListedFile {
            path,
            surroundings,
            is_regular,
            ..
        } = &self.location.files[file];
        if let Err(cause) = rustix::fs::access(path, Access::READ_OK) {
            self.found
                .mistakes
                .add_error(&files::unreadable(path, &cause.into()));
        } else if !is_regular {
            let path = files::shown(path);
            self.found
                .mistakes
                .add(format!("{path} is not a regular file; replace it with one"));
        }
        if *surroundings != Surroundings::FolderOfCases {
            self.found.leftovers.accounted_for.insert(path.clone());
        }
        path.clone()
    }

    fn leave_out(&mut self, file: usize) {
        let ListedFile {
            path, surroundings, ..
        } = &self.location.files[file];
        case_log::not_taken(path, "it is not named like an input or an expected file");
        if *surroundings == Surroundings::FolderOfCases {
            self.found.leftovers.among_cases.push(path.clone());
        }
    }

    fn report_ambiguity(&mut self, files: &[usize]) {
        let paths: Vec<_> = files.iter().map(|&file| self.take(file)).collect();
        self.found.mistakes.add(format!(
            "there is more than one way to pair {}; rename or remove a file, or list it under \
             `ignore` in problem.toml",
            files::shown_list(&paths)
        ));
    }

    /// An input may have both `1.out` and `1.ans`, if they say the same.
    fn check_expected_files_agree(&mut self, input: usize, expected: &[usize]) -> Result<()> {
        let location = self.location;
        let first = &location.files[expected[0]].path;
        let data_kind = self.data_kind;
        let read = |path: &Path| files::hash_data(&data_kind.file(path));
        for &other in &expected[1..] {
            let other = self.take(other);
            case_log::not_taken(&other, "its input already has an expected file");
            if read(&other)? != read(first)? {
                self.found.mistakes.add(format!(
                    "{} and {} differ, and both are the expected file of {}; remove the wrong one",
                    files::shown(first),
                    files::shown(&other),
                    files::shown(&location.files[input].path)
                ));
            }
        }
        Ok(())
    }

    fn add_if_case(&mut self, pair: Pair) {
        let is_beside_solution = !self.location.is_tests_folder;
        let found = &mut *self.found;
        found
            .leftovers
            .accounted_for
            .extend(pair.parts.all().cloned());
        match (&pair.input, &pair.expected) {
            _ if pair.parts.base.is_some() => found.pairs.push(pair),
            (None, Some(path)) if is_beside_solution && path.ends_with("a.out") => {
                case_log::not_taken(path, "it has no input, and C compilers write a.out");
            }
            (None, Some(path)) => {
                case_log::not_taken(path, "it is an expected file that has no input");
                found.mistakes.add(format!(
                    "{} has no input file; add one with the same name, remove it, \
                     or list it under `ignore` in problem.toml",
                    files::shown(path)
                ));
            }
            // Where the cases have a folder, an input beside the solution is likely a scratch file.
            (Some(path), None) if is_beside_solution && self.has_tests_folder => {
                case_log::not_taken(
                    path,
                    "it has no expected file, and lies outside the tests folder",
                );
                found.leftovers.lone_inputs.push(path.clone());
            }
            _ => found.pairs.push(pair),
        }
    }
}
