//! Loads an ICPC (Kattis) problem package, of either version, into the same model as a native
//! problem. Nothing outside this module knows which version it was.

mod data;
mod expectations;
mod metadata;
mod programs;
mod scoring;
mod yaml;

use super::discover::ProblemFolder;
use crate::files;
use crate::model::*;
use anyhow::{Result, ensure};
use metadata::Metadata;
use std::path::{Path, PathBuf};

/// What every part of the loader needs, and the notes that it leaves.
struct Package<'a> {
    dir: &'a Path,
    metadata: Metadata,
    notes: Vec<LoadNote>,
}

pub fn load(found: &ProblemFolder, errors: &mut Vec<String>) -> Result<Problem> {
    let dir = &found.dir;
    let mut package = Package {
        dir,
        metadata: Metadata::read(&dir.join("problem.yaml"))?,
        notes: Vec::new(),
    };
    package.metadata.refuse_unsupported(dir)?;

    let mut checkers = package.output_validators()?;
    let mut data = package.data(&checkers, errors)?;
    let (scoring, grading) = scoring::tree(&package, &data)?;
    scoring::name_groups(&scoring, &mut data.cases);
    let submissions = package.submissions(&data.cases, &scoring, grading)?;
    let validators = package
        .input_validators()?
        .into_iter()
        .map(|source| Validator {
            source,
            valid_exit_codes: &[42],
        })
        .collect();
    let includes = package.includes()?;
    let Package {
        metadata, notes, ..
    } = package;

    let needs_checker = metadata.interactive || metadata.passes.is_some();
    ensure!(
        !needs_checker || !checkers.is_empty(),
        "{} is interactive or multi-pass, but has no output validator; add one",
        files::shown(dir)
    );
    ensure!(
        !metadata.interactive || checkers.len() == 1,
        super::Unsupported("several validators for one interactive problem".into())
    );
    let interactor = if metadata.interactive {
        checkers.pop()
    } else {
        None
    };
    let accepted: Vec<_> = submissions
        .iter()
        .filter(|submission| submission.expectation.label == "accepted")
        .cloned()
        .collect();
    Ok(Problem {
        name: found.name.clone(),
        title: metadata.title,
        dir: dir.clone(),
        format_name: Some(format!("ICPC {}", metadata.version)),
        limits: ProblemLimits {
            solution: metadata.limits,
            helper: metadata.helper_limits,
            compiler: metadata.compiler_limits,
        },
        time_rules: metadata.timing,
        suite: Suite {
            cases: data.cases,
            scoring,
            is_pass_fail: !metadata.scored,
        },
        references: if accepted.is_empty() {
            References::Missing(MissingReference::NoAcceptedSubmission {
                dir: files::shown(dir),
            })
        } else {
            References::Found(accepted)
        },
        submissions,
        judging: Judging {
            protocol: Protocol::Icpc,
            checkers,
            interactor,
            max_passes: metadata.passes,
        },
        validation: Validation {
            validators,
            tests: data.validator_tests,
        },
        policies: Policies {
            reference_must: ReferenceMust::MeetExpectation,
            unavailable_language: UnavailableLanguage::IsSkipped,
        },
        authoring: None,
        build_settings: BuildSettings {
            includes,
            constants: metadata.constants,
            private_sources: Vec::new(),
            languages: metadata.languages,
            max_source_bytes: metadata.max_source_bytes,
            file_layout: FileLayout::AllFiles,
        },
        notes,
    })
}

impl Package<'_> {
    /// What is directly in a folder, less the names that the format says to pass over.
    fn children(&mut self, dir: &Path) -> Result<Vec<PathBuf>> {
        let is_valid = |name: &str| {
            !name.starts_with('-')
                && name
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || b"_.-+".contains(&byte))
        };
        let (mut valid, invalid): (Vec<_>, Vec<_>) = files::children(dir)?
            .into_iter()
            .partition(|path| is_valid(&files::file_name(path)));
        self.notes
            .extend(invalid.into_iter().map(LoadNote::ForbiddenName));
        valid.sort();
        Ok(valid)
    }
}
