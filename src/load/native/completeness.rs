//! Checks that a native problem has all the cases and expected files that judging it needs.

use super::case_settings::public_glob;
use crate::files;
use crate::load::discover::ProblemFolder;
use crate::load::errors::Mistakes;
use crate::load::names::SAMPLE_GROUP;
use crate::load::pairing::expected_path;
use crate::load::settings::{ProblemSettings, SettingsFile};
use crate::model::{Case, Deciders, GeneratedCase};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What a problem has, and the settings that say what it should have.
pub struct Inventory<'a> {
    pub folder: &'a ProblemFolder,
    pub cases: &'a [Case],
    pub unpaired: &'a [PathBuf],
    pub strays: &'a [PathBuf],
    pub generated: &'a [GeneratedCase],
    pub deciders: &'a Deciders,
    pub settings: &'a ProblemSettings,
    pub file: &'a SettingsFile,
}

impl Inventory<'_> {
    pub fn report_missing(&self, mistakes: &mut Mistakes) {
        // A checker or an interactor can judge without an expected file.
        if self.deciders.is_built_in() {
            self.report_missing_expected_files(mistakes);
        }
        if self.cases.is_empty() {
            mistakes.add(self.no_cases_message());
        }
        self.report_missing_groups(mistakes);
        self.report_missing_generated_cases(mistakes);
    }

    fn report_missing_expected_files(&self, mistakes: &mut Mistakes) {
        for case in self.cases {
            if case.expected.stdout.is_none() && case.expected.files.is_empty() {
                let input = case.place();
                let expected = match case.input_path() {
                    Some(input) => files::file_name(&expected_path(&self.folder.dir, input)),
                    None => files::file_name(input) + ".out",
                };
                // A stray may be the true answer, which the reference's output must not displace.
                let alternative = if self.strays.is_empty() {
                    ", or run `judge bless` to write it from the reference"
                } else {
                    ""
                };
                mistakes.add(format!(
                    "{} has no expected file; add {expected}{alternative}",
                    files::shown(input),
                ));
            }
        }
    }

    fn no_cases_message(&self) -> String {
        if let Some(program) = self
            .folder
            .program
            .as_ref()
            .filter(|_| self.generated.is_empty())
        {
            let (path, name) = (files::shown(&program.path), &program.name);
            return format!(
                "{path} has no cases; add a pair such as {name}_1.in and {name}_1.out, or name a \
                 problem too, as in `judge run PROBLEM {path}`"
            );
        }
        let remedy = if self.generated.is_empty() {
            "add a pair such as tests/1.in and tests/1.out"
        } else {
            "run `judge gen`"
        };
        let mut message = format!("{} has no cases; {remedy}", files::shown(&self.folder.dir));
        if !self.unpaired.is_empty() && self.strays.is_empty() {
            let unpaired = files::shown_list(self.unpaired);
            message += &format!(" (not part of any case: {unpaired})");
        }
        message
    }

    /// Reports each place where the settings name a group that has no cases.
    fn report_missing_groups(&self, mistakes: &mut Mistakes) {
        let mut mentions: Vec<_> = self.settings.groups.keys().collect();
        for group in self.settings.groups.values() {
            mentions.extend(&group.requires);
        }
        // The samples are public by default, so naming them is harmless even if there are none.
        let public = self.settings.public.iter().flatten();
        let public = public.filter(|name| name.get_ref() != SAMPLE_GROUP);
        mentions.extend(public.filter(|name| !self.matches_a_case(name.get_ref())));

        let existing: BTreeSet<_> = self.cases.iter().map(|case| &case.group).collect();
        for mention in mentions {
            let name = mention.get_ref();
            if !existing.contains(name) {
                let message = format!(
                    "the group \"{name}\" has no cases; add some in tests/{name}/, \
                     or correct its name"
                );
                mistakes.add_error(&self.file.error(mention.span(), &message));
            }
        }
    }

    fn matches_a_case(&self, glob: &str) -> bool {
        let Some(glob) = public_glob(glob) else {
            return false;
        };
        let glob = glob.compile_matcher();
        let mut names = self
            .cases
            .iter()
            .flat_map(|case| Path::new(&case.name).ancestors());
        names.any(|name| glob.is_match(name))
    }

    fn report_missing_generated_cases(&self, mistakes: &mut Mistakes) {
        for generated in self.generated {
            if !self.cases.iter().any(|case| case.name == generated.name) {
                mistakes.add(format!(
                    "{} lacks its generated case {}; run `judge gen`",
                    files::shown(&self.folder.dir),
                    generated.name
                ));
            }
        }
    }
}
