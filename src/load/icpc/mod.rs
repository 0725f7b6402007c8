//! Loads a *package*: a problem in the ICPC (Kattis) problem package format.
//!
//! The format has two versions, *legacy* and 2025-09, which the code calls *modern*. Drafts of
//! 2025-09 are read as well. Nothing outside this module asks which version a package has.
//!
//! The format's *output validator* is `judge`'s checker or interactor, its *input validator* is
//! `judge`'s validator, and its *answer file* is `judge`'s expected file.
//!
//! | Part of a package | Read by |
//! |---|---|
//! | `problem.yaml` | `metadata`, `limits` |
//! | The folders in `data/` | `data`, into the tree that `folder` defines |
//! | One case | `case`, `default_validator` |
//! | The settings about scores | `scoring` |
//! | Validators and `include/` | `programs`, `languages` |
//! | `submissions/` | `submissions`, `expectations`, `rules` |

mod as_written;
mod case;
mod data;
mod default_validator;
mod expectations;
mod folder;
mod languages;
mod limits;
mod metadata;
mod package;
mod programs;
mod rules;
mod scoring;
mod submissions;
mod version;
mod yaml;

pub use package::DATA_DIR;

use super::discover::ProblemFolder;
use super::errors::{Mistakes, Unsupported};
use crate::files;
use crate::model::{
    BuildSettings, Deciders, FileLayout, MissingReference, Policies, Problem, Protocol,
    ReferenceMust, References, Source, Submission, Suite, UnavailableLanguage, Validation,
};
use anyhow::{Result, bail};
use package::Package;
use std::path::Path;

pub fn load(
    folder: &ProblemFolder,
    package_file: &Path,
    mistakes: &mut Mistakes,
) -> Result<Problem> {
    let mut package = Package::open(&folder.dir, package_file)?;
    let output_validators = programs::output_validators(&mut package)?;
    let mut data = data::read(&mut package, &output_validators, mistakes)?;
    let scoring = scoring::read(&package, &data.root)?;
    scoring::assign_groups(&scoring.tree, &mut data.cases);
    let submissions = submissions::find(&mut package, &data.cases, &scoring)?;
    let validators = programs::input_validators(&mut package)?;
    let includes = programs::includes(&mut package)?;
    let deciders = deciders(&package, output_validators)?;

    let metadata = package.metadata;
    Ok(Problem {
        name: folder.name.clone(),
        title: metadata.title,
        dir: folder.dir.clone(),
        selector: folder.dir.clone(),
        format_name: Some(format!("ICPC {}", metadata.version_name)),
        limits: metadata.limits,
        time_rules: metadata.time_rules,
        suite: Suite {
            cases: data.cases,
            scoring: scoring.tree,
            is_pass_fail: !metadata.is_scored,
        },
        deciders,
        references: references(&folder.dir, &submissions),
        submissions,
        validation: Validation {
            validators,
            tests: data.validator_tests,
        },
        build_settings: BuildSettings {
            includes,
            constants: metadata.constants,
            private_sources: Vec::new(),
            preferred_variants: languages::preferred_variants(metadata.languages.as_deref()),
            languages: metadata.languages,
            max_source_bytes: metadata.max_source_bytes,
            file_layout: FileLayout::AllFiles,
        },
        policies: Policies {
            reference_must: ReferenceMust::MeetExpectation,
            unavailable_language: UnavailableLanguage::IsSkipped,
        },
        authoring: None,
        omitted_files: None,
        notes: package.notes,
    })
}

/// An interactive problem's output validator is its interactor. Any other problem's are checkers.
fn deciders(package: &Package<'_>, mut output_validators: Vec<Source>) -> Result<Deciders> {
    let metadata = &package.metadata;
    let needs_validator = metadata.is_interactive || metadata.max_passes.is_some();
    if needs_validator && output_validators.is_empty() {
        bail!(
            "{} is interactive or multi-pass, but has no output validator; add one",
            files::shown(package.dir)
        );
    }
    let mut interactor = None;
    if metadata.is_interactive {
        if output_validators.len() > 1 {
            let feature = "several validators for one interactive problem";
            bail!(Unsupported(feature.into()));
        }
        interactor = output_validators.pop();
    }
    Ok(Deciders {
        protocol: Protocol::Icpc,
        checkers: output_validators,
        interactor,
        max_passes: metadata.max_passes,
    })
}

/// A package names no reference solution, so any accepted submission can serve as one.
fn references(dir: &Path, submissions: &[Submission]) -> References {
    let accepted: Vec<_> = submissions
        .iter()
        .filter(|submission| submission.expectation.label == "accepted")
        .cloned()
        .collect();
    if accepted.is_empty() {
        let dir = files::shown(dir);
        return References::Missing(MissingReference::NoAcceptedSubmission { dir });
    }
    References::Found(accepted)
}
