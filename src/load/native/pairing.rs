//! Decides which input and which expected file make up a case, and names the case.
//!
//! Two files are *partners* if they have the same folder and the same stem. Letter case in the stem
//! is ignored, unless there are several inputs to tell apart.

use super::case_files::{self, CaseFile, Location};
use super::ignore::Ignored;
use crate::files;
use crate::load::case_log;
use crate::load::errors::Mistakes;
use crate::load::names::{FileRole, SAMPLE_GROUP};
use crate::model::DataKind;
use anyhow::Result;
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The files of one case.
pub struct Pair {
    /// Such as `large/trees/1`.
    pub name: String,
    /// The first folder in its name, or empty if there is none.
    pub group: String,
    pub input: PathBuf,
    pub expected: Option<PathBuf>,
}

pub struct Pairing {
    /// In the order in which the cases run.
    pub pairs: Vec<Pair>,
    pub leftovers: Leftovers,
    pub mistakes: Mistakes,
}

/// Files that lie where cases do, and are in none.
pub struct Leftovers {
    /// They lie in a folder of cases, and their names give them no role.
    pub among_cases: Vec<PathBuf>,
    /// They lie beside the solution and have no expected file, while the cases have a folder.
    pub lone_inputs: Vec<PathBuf>,
}

impl Leftovers {
    pub fn all(&self) -> Vec<PathBuf> {
        let mut paths = [&self.among_cases[..], &self.lone_inputs].concat();
        paths.sort();
        paths
    }
}

pub fn pair_files(problem_dir: &Path, data_kind: DataKind, ignored: &Ignored) -> Result<Pairing> {
    let found = case_files::find(problem_dir, ignored)?;
    let mut pairing = Pairing {
        pairs: Vec::new(),
        leftovers: Leftovers {
            among_cases: found.without_role,
            lone_inputs: Vec::new(),
        },
        mistakes: found.mistakes,
    };
    for partners in sort_into_partners(found.files) {
        if partners.inputs.is_empty() {
            pairing.reject_expected_files(&partners.expected);
        } else if found.has_tests_folder && partners.is_lone_input_beside_solution() {
            pairing.leave_out_inputs(partners.inputs);
        } else {
            pairing.check_expected_files_agree(&partners, data_kind)?;
            pairing.add_pairs(partners);
        }
    }
    pairing.pairs.sort_by(running_order);
    pairing.check_names_differ();
    Ok(pairing)
}

/// What files have in common if they may be partners.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct PartnerKey {
    location: Location,
    folder: PathBuf,
    /// `input1.txt` goes with `output1.txt`, and not with `1.out`.
    is_prefixed: bool,
    lowercase_stem: String,
}

/// Normally one file of each role.
#[derive(Default)]
struct Partners {
    inputs: Vec<CaseFile>,
    expected: Vec<CaseFile>,
}

impl Partners {
    fn add(&mut self, file: CaseFile) {
        match file.role {
            FileRole::Input => self.inputs.push(file),
            FileRole::Expected => self.expected.push(file),
        }
    }

    fn is_lone_input_beside_solution(&self) -> bool {
        self.expected.is_empty() && self.inputs[0].location == Location::BesideSolution
    }
}

fn sort_into_partners(case_files: Vec<CaseFile>) -> Vec<Partners> {
    let mut by_key = BTreeMap::<PartnerKey, Vec<CaseFile>>::new();
    for file in case_files {
        let key = PartnerKey {
            location: file.location,
            folder: file.folder.clone(),
            is_prefixed: file.is_prefixed,
            lowercase_stem: file.stem.to_lowercase(),
        };
        by_key.entry(key).or_default().push(file);
    }

    let mut all_partners = Vec::new();
    for mut alike in by_key.into_values() {
        alike.sort_by(|left, right| (&left.stem, &left.path).cmp(&(&right.stem, &right.path)));
        let inputs = alike.iter().filter(|file| file.role == FileRole::Input);
        let letter_case_matters = inputs.count() > 1;
        let mut by_exact_stem = BTreeMap::<Option<String>, Partners>::new();
        for file in alike {
            let exact_stem = letter_case_matters.then(|| file.stem.clone());
            by_exact_stem.entry(exact_stem).or_default().add(file);
        }
        all_partners.extend(by_exact_stem.into_values());
    }
    all_partners
}

impl Pairing {
    fn reject_expected_files(&mut self, without_input: &[CaseFile]) {
        for file in without_input {
            if file.location == Location::BesideSolution && file.path.ends_with("a.out") {
                case_log::not_taken(&file.path, "it has no input, and C compilers write a.out");
            } else {
                case_log::not_taken(&file.path, "it is an expected file that has no input");
                self.mistakes.add(format!(
                    "{} has no input file; add one with the same name, remove it, \
                     or list it under `ignore` in problem.toml",
                    files::shown(&file.path)
                ));
            }
        }
    }

    /// Where the cases have a folder, an input beside the solution is likely a scratch file.
    fn leave_out_inputs(&mut self, inputs: Vec<CaseFile>) {
        for file in inputs {
            let reason = "it has no expected file, and lies outside the tests folder";
            case_log::not_taken(&file.path, reason);
            self.leftovers.lone_inputs.push(file.path);
        }
    }

    /// An input may have both `1.out` and `1.ans`, if they say the same.
    fn check_expected_files_agree(
        &mut self,
        partners: &Partners,
        data_kind: DataKind,
    ) -> Result<()> {
        let Some((first, others)) = partners.expected.split_first() else {
            return Ok(());
        };
        let read = |file: &CaseFile| files::read_data(&data_kind.file(&file.path));
        for other in others {
            case_log::not_taken(&other.path, "its input already has an expected file");
            if read(other)? != read(first)? {
                self.mistakes.add(format!(
                    "{} and {} differ, and both are the expected file of {}; remove the wrong one",
                    files::shown(&first.path),
                    files::shown(&other.path),
                    files::shown(&partners.inputs[0].path)
                ));
            }
        }
        Ok(())
    }

    /// Several inputs, such as `1.in` and `1.input`, get one name, which is reported afterwards.
    fn add_pairs(&mut self, partners: Partners) {
        let expected = partners.expected.first();
        for input in partners.inputs {
            let first_folder = input.folder.iter().next().unwrap_or_default();
            self.pairs.push(Pair {
                name: case_name(&input),
                group: first_folder.to_string_lossy().into(),
                input: input.path,
                expected: expected.map(|file| file.path.clone()),
            });
        }
    }

    /// The pairs must be sorted already.
    fn check_names_differ(&mut self) {
        for [first, second] in self.pairs.array_windows() {
            if first.name == second.name {
                self.mistakes.add(format!(
                    "{} and {} are both the case \"{}\"; rename one",
                    files::shown(&first.input),
                    files::shown(&second.input),
                    first.name
                ));
            }
        }
    }
}

fn case_name(input: &CaseFile) -> String {
    let mut stem = input.stem.as_str();
    if input.is_prefixed {
        // `input_1.txt` is the case `1`.
        stem = stem.trim_start_matches(['_', '-', '.', ' ']);
    }
    if stem.is_empty() {
        stem = "input";
    }
    input.folder.join(stem).to_string_lossy().into()
}

/// The samples come first, and the cases of each group stand together.
fn running_order(left: &Pair, right: &Pair) -> Ordering {
    let is_after_samples = |pair: &Pair| pair.group != SAMPLE_GROUP;
    is_after_samples(left)
        .cmp(&is_after_samples(right))
        .then_with(|| files::natural(&left.group, &right.group))
        .then_with(|| files::natural(&left.name, &right.name))
}
