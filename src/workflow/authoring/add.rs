//! `judge add`: saves one new case.

use super::case_paths::CasePaths;
use super::case_writer::{self, NOTHING_WRITTEN};
use crate::engine::Engine;
use crate::files::{self, Existing};
use crate::load::{Loaded, is_case_name};
use crate::model::{Case, Data, NamedFile, ScoringEffect, Written};
use crate::workflow::programs::{Reference, Validators, WritableProblem};
use anyhow::{Context, Result, anyhow, ensure};
use std::path::{Path, PathBuf};

pub struct NewCase<'a> {
    /// As [`check_name`] returned it.
    pub name: &'a str,
    pub input: &'a [u8],
    /// With `None`, the reference's output is saved.
    pub expected: Option<&'a [u8]>,
    pub args: &'a [String],
    pub exit_code: Option<u8>,
    /// The names of the files that the reference leaves, and that are saved too.
    pub outfiles: &'a [PathBuf],
}

/// Returns the case's name without `tests/` and `.in`. This is a step of its own so that a bad
/// name is refused before the user types the input.
pub fn check_name(
    writable: WritableProblem<'_>,
    typed: &str,
    existing: Existing,
) -> Result<String> {
    let name = typed.strip_prefix("tests/").unwrap_or(typed);
    let name = name.strip_suffix(".in").unwrap_or(name);
    ensure!(
        is_case_name(name),
        "\"{name}\" cannot name a case; use a name such as 7 or edge/empty-queue"
    );
    let name = writable.full_name(name);
    let input = CasePaths::of(writable, &name).input;
    if existing == Existing::Keep && input.symlink_metadata().is_ok() {
        return Err(already_exists(&input));
    }
    Ok(name)
}

pub fn add(
    engine: &Engine,
    loaded: &Loaded,
    writable: WritableProblem<'_>,
    new_case: &NewCase<'_>,
    existing: Existing,
) -> Result<Written> {
    files::remove_abandoned_drafts_below(&writable.problem.dir);
    let unanswered = unanswered_case(writable, new_case)?;
    let answered = engine.with_worker(|worker| {
        let mut case = unanswered.clone();
        Validators::build(worker, writable.problem)?.require_valid(worker, &case)?;
        if new_case.expected.is_none() || !case.expected.files.is_empty() {
            case = Reference::build(worker, writable.problem)?
                .answer(worker, &case)?
                .case;
        }
        if let Some(expected) = new_case.expected {
            case.expected.stdout = Some(writable.data(expected));
        }
        Ok(case)
    });
    let case = answered.context(NOTHING_WRITTEN)?;

    let pending = case_writer::prepare_case(writable, &case)?;
    let mut written = case_writer::write(loaded, vec![pending], existing)?;
    if let Some(kept) = written.kept.first() {
        return Err(already_exists(&kept.path));
    }
    // Samples are expected to earn nothing. For any other group, that may be a surprise.
    let effect = writable.effect_of_adding_to(&case.group);
    if matches!(effect, ScoringEffect::GroupHasNoPoints(_)) && case.group != "sample" {
        written.scoring_effect = Some(effect);
    }
    Ok(written)
}

fn unanswered_case(writable: WritableProblem<'_>, new_case: &NewCase<'_>) -> Result<Case> {
    let mut case = writable.case_with_input(new_case.name, new_case.input);
    if !new_case.args.is_empty() {
        case.input.args = new_case.args.to_vec();
    }
    let expected = &mut case.expected;
    expected.exit_code = new_case.exit_code.map_or(expected.exit_code, i32::from);
    for name in new_case.outfiles {
        let name = name.strip_prefix(".").unwrap_or(name);
        ensure!(
            files::is_inner_path(name),
            "--outfile {} is not within the working folder; use a name such as report.txt",
            name.display()
        );
        // The reference's own output and files take the place of these empty ones.
        expected.stdout = Some(Data::empty());
        if !expected.files.iter().any(|file| file.name == name) {
            expected.files.push(NamedFile {
                name: name.into(),
                data: Data::empty(),
            });
        }
    }
    ensure!(
        writable.problem.deciders.interactor.is_none()
            || (expected.exit_code == 0 && expected.files.is_empty()),
        "the problem is interactive, so a case cannot have an --exit-code or an --outfile"
    );
    Ok(case)
}

fn already_exists(path: &Path) -> anyhow::Error {
    anyhow!(
        "{} already exists; choose another name, or pass --overwrite",
        files::shown(path)
    )
}
