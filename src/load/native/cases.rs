//! Finds the cases of a native problem, and gives each its fields.

use super::case_files::Lister;
use super::ignore::Ignored;
use super::pair::Pair;
use super::pairs::{self, Leftovers};
use crate::build::Languages;
use crate::files;
use crate::load::case_log;
use crate::load::discover::ProblemFolder;
use crate::load::errors::Mistakes;
use crate::load::names::SAMPLE_GROUP;
use crate::model::{Case, CaseParts, CaseSettings, Data, Deciders};
use anyhow::{Result, ensure};
use std::cmp::Ordering;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub struct CaseSearch<'a> {
    pub folder: &'a ProblemFolder,
    /// What lies directly in the problem's folder.
    pub children: &'a [PathBuf],
    pub languages: &'a Languages,
    pub ignored: &'a Ignored,
    pub settings: &'a CaseSettings,
}

impl CaseSearch<'_> {
    /// The cases are in the order in which they run. `saved` are those that a tool keeps.
    pub fn find(
        &self,
        saved: Vec<CaseParts>,
        mistakes: &mut Mistakes,
    ) -> Result<(Vec<Case>, Leftovers)> {
        let mut found = self.pairs()?;
        let mut cases: Vec<_> = saved
            .into_iter()
            .map(|parts| self.settings.make_case(parts))
            .collect();
        for pair in found.pairs {
            cases.extend(self.load_case(pair, &mut found.mistakes));
        }
        cases.sort_by(running_order);
        for [first, second] in cases.array_windows() {
            if first.name == second.name {
                found.mistakes.add(format!(
                    "{} and {} are both the case \"{}\"; rename one",
                    files::shown(first.place()),
                    files::shown(second.place()),
                    first.name
                ));
            }
        }
        mistakes.add_sorted(found.mistakes);
        Ok((cases, found.leftovers))
    }

    fn pairs(&self) -> Result<pairs::Pairs> {
        let dir = &self.folder.dir;
        let mut mistakes = Mistakes::default();
        let mut list = |dir: &Path, children: &[PathBuf], is_wanted: &dyn Fn(&Path) -> bool| {
            let Self {
                languages, ignored, ..
            } = *self;
            Lister {
                languages,
                ignored,
                is_wanted,
            }
            .locations(dir, children, &mut mistakes)
        };
        let mut locations = Vec::new();
        let mut program_name = String::new();
        match &self.folder.program {
            None => locations = list(dir, self.children, &|_| true),
            Some(program) => {
                let is_wanted = |path: &Path| program.takes(path);
                if program.home == *dir {
                    locations.extend(list(dir, self.children, &is_wanted));
                } else {
                    locations.extend(list(dir, self.children, &|_| true));
                    locations.extend(list(&program.home, &program.children_of_home, &is_wanted));
                }
                if program.is_among_others {
                    program_name = program.name.to_lowercase();
                }
            }
        }
        let mut found = pairs::of_locations(locations, &program_name, self.settings.data_kind)?;
        found.mistakes.append(mistakes);
        Ok(found)
    }

    fn load_case(&self, pair: Pair, mistakes: &mut Mistakes) -> Option<Case> {
        let kind = self.settings.data_kind;
        let stdin = pair.input.map_or_else(Data::empty, |path| kind.file(path));
        let mut parts = CaseParts::new(pair.name, stdin);
        parts.expected_stdout = pair.expected.map(|path| kind.file(path));
        if let Err(error) = pair.parts.read_into(&mut parts, kind) {
            mistakes.add_error(&error);
            // It is kept if it can be, so that the problem is not also said to have no cases.
            parts.expected_stdout.as_ref()?;
        }
        let case = self.settings.make_case(parts);
        case_log::taken(&case);
        Some(case)
    }
}

/// `files = ["tests"]` would hand every answer to every solution.
pub fn refuse_giving_answers(cases: &[Case], settings: &CaseSettings) -> Result<()> {
    let given: HashSet<_> = settings
        .files
        .iter()
        .filter_map(|file| file.data.path())
        .collect();
    for case in cases.iter().filter(|_| !given.is_empty()) {
        for answer in case
            .expected
            .outputs()
            .iter()
            .filter_map(|output| output.answer?.path())
        {
            ensure!(
                !given.contains(answer),
                "`files` would give the expected file {} to solutions; leave it out",
                files::shown(answer)
            );
        }
    }
    Ok(())
}

/// An interactor decides alone, and keeps the input secret.
pub fn refuse_demands_if_interactive(cases: &[Case], deciders: &Deciders) -> Result<()> {
    for Case {
        input,
        expected,
        name,
        ..
    } in cases.iter().filter(|_| deciders.interactor.is_some())
    {
        let uses_files = input.input_file.is_some()
            || expected.output_file.is_some()
            || !expected.files.is_empty();
        ensure!(
            !uses_files && expected.exit_code == 0,
            "the case {name} is interactive, so it cannot have an exit_code, .outfiles, an \
             input_file or an output_file; remove them"
        );
    }
    Ok(())
}

/// The samples come first, and the cases of each group stand together.
fn running_order(left: &Case, right: &Case) -> Ordering {
    let is_after_samples = |case: &Case| case.group != SAMPLE_GROUP;
    is_after_samples(left)
        .cmp(&is_after_samples(right))
        .then_with(|| files::natural(&left.group, &right.group))
        .then_with(|| files::natural(&left.name, &right.name))
}
