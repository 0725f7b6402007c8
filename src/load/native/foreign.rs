//! Finds settings and helpers in a native problem that go by names which `judge` does not read.
//!
//! To pass over one would judge the problem under the wrong limits or by the wrong comparison.

use super::ignore::Ignored;
use crate::build::Languages;
use crate::files;
use crate::load::discover::is_program_named;
use crate::load::errors::Mistakes;
use crate::load::names::{PACKAGE_FILE, PROBLEM_FILE, foreign_format};
use crate::model::Deciders;
use std::path::{Path, PathBuf};

/// What Polygon, CMS, UOJ, HUSTOJ and the ICPC format call a checker.
const CHECKER_NAMES: [&str; 5] = [
    "check",
    "chk",
    "spj",
    "output_validator",
    "output_validators",
];
const INTERACTOR_NAMES: [&str; 1] = ["interact"];

/// For a problem that has no `problem.toml`. One that has says by itself how it is to be judged.
pub fn report_settings(children: &[PathBuf], mistakes: &mut Mistakes) {
    for path in children {
        let name = files::file_name(path).to_lowercase();
        let shown = files::shown(path);
        if let Some(format) = foreign_format(&name) {
            mistakes.add(format!(
                "{shown} holds settings in the format of {format}, which judge does not read; \
                 add a {PROBLEM_FILE} with the limits, and make sure that any checker gives its \
                 verdict by its exit code"
            ));
        } else if let Some(meant) = meant_settings_name(&name) {
            mistakes.add(format!("{shown} is not read; rename it to {meant}"));
        }
    }
}

fn meant_settings_name(lowercase_name: &str) -> Option<&'static str> {
    match lowercase_name {
        "problem.toml.txt" | "problem.tml" | "problems.toml" => Some(PROBLEM_FILE),
        "problem.yaml.txt" | "problem.yml" => Some(PACKAGE_FILE),
        _ => None,
    }
}

pub struct HelperSearch<'a> {
    pub children: &'a [PathBuf],
    pub languages: &'a Languages,
    pub ignored: &'a Ignored,
}

impl HelperSearch<'_> {
    pub fn report(&self, deciders: &Deciders, mistakes: &mut Mistakes) {
        for path in self.children {
            let role = if deciders.checkers.is_empty() && self.has_name(path, &CHECKER_NAMES) {
                "checker"
            } else if deciders.interactor.is_none() && self.has_name(path, &INTERACTOR_NAMES) {
                "interactor"
            } else {
                continue;
            };
            let mut new_path = path.with_file_name(role);
            new_path.set_extension(path.extension().unwrap_or_default());
            mistakes.add(format!(
                "{} is not used; if it is the {role}, rename it to {}, or else list it in \
                 {PROBLEM_FILE}, as in ignore = [{:?}]",
                files::shown(path),
                files::file_name(&new_path),
                files::file_name(path)
            ));
        }
    }

    fn has_name(&self, path: &Path, names: &[&str]) -> bool {
        // `check.sh` is the usual name for a script that runs the tests.
        let is_script = path.extension().is_some_and(|extension| extension == "sh");
        names
            .iter()
            .any(|name| is_program_named(path, name, self.languages))
            && !is_script
            && !self.ignored.covers(path)
    }
}
