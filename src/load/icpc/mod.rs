//! Loads an ICPC (Kattis) problem package, of either version, into the same model as a native
//! problem. Nothing outside this module knows which version it was.

mod data;
mod expectations;
mod metadata;
mod programs;
mod scoring;
mod yaml;

use super::discover::Found;
use crate::files;
use crate::model::{BuildSettings, Judging, Problem, Protocol, Validator};
use anyhow::{Result, ensure};
use metadata::Metadata;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// What every part of the loader needs, and the notes that it leaves.
struct Package<'a> {
    dir: &'a Path,
    metadata: Metadata,
    notes: Vec<String>,
}

pub fn load(found: &Found, errors: &mut Vec<String>) -> Result<Problem> {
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
            valid: &[42],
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
    let no_reference = || {
        format!(
            "{} has no accepted submission; add one to submissions/accepted/, or pass --solution FILE",
            files::shown(dir)
        )
    };
    Ok(Problem {
        name: found.name.clone(),
        title: metadata.title,
        dir: dir.clone(),
        package_format: Some(metadata.version),
        limits: metadata.limits,
        helper_limits: metadata.helper_limits,
        compiler_limits: metadata.compiler_limits,
        timing: metadata.timing,
        binary: true,
        cases: data.cases,
        scoring,
        scored: metadata.scored,
        scoring_groups: None,
        comparisons: BTreeMap::new(),
        references: if accepted.is_empty() {
            Err(no_reference())
        } else {
            Ok(accepted)
        },
        submissions,
        judging: Judging {
            protocol: Protocol::Icpc,
            checkers,
            interactor,
            passes: metadata.passes,
        },
        validators,
        validator_tests: data.validator_tests,
        generator: None,
        generated: Vec::new(),
        equivalents: Vec::new(),
        build_settings: BuildSettings {
            includes,
            constants: metadata.constants,
            private: Vec::new(),
            languages: metadata.languages,
            max_source_bytes: metadata.max_source_bytes,
            overlay: true,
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
        self.notes.extend(invalid.iter().map(|path| {
            format!(
                "{} is passed over: the package format does not allow its name",
                files::shown(path)
            )
        }));
        valid.sort();
        Ok(valid)
    }
}
