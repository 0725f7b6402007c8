//! Writes cases into a problem's folder.
//!
//! Every file is first prepared under a temporary name. None is put in its place until all are
//! ready, so a command whose reference or validator fails has written nothing.

use super::case_paths::{CaseFile, CasePaths};
use super::pending::PendingFile;
use super::shared_files;
use crate::files::{self, Existing};
use crate::load::{Loaded, is_other_settings_name};
use crate::model::{Case, Data, ScoringEffect, Written};
use crate::workflow::programs::WritableProblem;
use anyhow::{Context, Result, bail};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The start of the error of a command that failed before writing.
pub const NOTHING_WRITTEN: &str = "nothing was written";

/// The files of a case that is in memory, without those that are already as they should be.
pub fn prepare_case<'a>(
    writable: WritableProblem<'a>,
    case: &Case,
) -> Result<Vec<PendingFile<'a>>> {
    let paths = CasePaths::of(writable, &case.name);
    if let Some(link) = paths.both().into_iter().find(|path| path.is_symlink())
        && !holds_input(writable, &paths.input, case)?
    {
        bail!(
            "{} is a link, so writing it would change another case too; remove it first",
            files::shown(link)
        );
    }
    // The expected files go first, so that an input is never there without them.
    let mut pending = PendingFile::answers(writable, &paths, case)?;
    let on_disk = writable.case_named(&case.name);
    let old_settings = on_disk.map_or_else(String::new, settings_text);
    let settings = settings_text(case);
    if settings != old_settings {
        let name = files::file_name(&paths.path(&CaseFile::Settings));
        if is_other_settings_name(&name) {
            bail!("a case's settings cannot be called {name}; give the case another name");
        }
        let data = Data::Bytes(settings.as_bytes().into());
        pending.extend(PendingFile::exactly(
            writable,
            &paths,
            CaseFile::Settings,
            &data,
        )?);
    }
    let has_other_input =
        !settings.is_empty() || on_disk.is_some_and(|case| case.parts_path.is_some());
    let is_empty = matches!(&case.input.stdin, Data::Bytes(bytes) if bytes.is_empty());
    if !(is_empty && has_other_input) || paths.input.exists() {
        pending.extend(PendingFile::exactly(
            writable,
            &paths,
            CaseFile::Input,
            &case.input.stdin,
        )?);
    }
    Ok(pending)
}

/// The content of the case's `.toml`. It is empty if the case needs none.
fn settings_text(case: &Case) -> String {
    let mut table = toml::Table::new();
    if !case.input.args.is_empty() {
        table.insert("args".into(), case.input.args.clone().into());
    }
    if case.expected.exit_code != 0 {
        table.insert("exit_code".into(), case.expected.exit_code.into());
    }
    table.to_string()
}

/// True if there is a file at `path`, and it is the input of `case`.
fn holds_input(writable: WritableProblem<'_>, path: &Path, case: &Case) -> Result<bool> {
    if !path.is_file() {
        return Ok(false);
    }
    let on_disk = writable.data_kind().file(path);
    Ok(files::hash_data(&on_disk)? == files::hash_data(&case.input.stdin)?)
}

/// Each element holds the files of one case. They are written together or not at all, because a
/// new expected file would be wrong for an old input.
///
/// `loaded` tells which other cases must not be changed through a link.
pub fn write(
    loaded: &Loaded,
    cases: Vec<Vec<PendingFile<'_>>>,
    existing: Existing,
) -> Result<Written> {
    let mut written = Written::default();
    let mut to_publish = Vec::new();
    for case_files in cases {
        let is_blocked =
            existing == Existing::Keep && case_files.iter().any(PendingFile::replaces_a_file);
        for file in case_files {
            if !is_blocked {
                to_publish.push(file);
            } else if file.replaces_a_file() {
                written.kept.push(file.change);
            }
        }
    }
    shared_files::check(loaded, &to_publish).context(NOTHING_WRITTEN)?;

    let mut published = HashSet::new();
    for file in to_publish {
        // Cases that share a file have been found to agree on its content.
        if published.insert(files::real_path(&file.change.path)) {
            file.draft.publish(existing)?;
        }
        written.has_new_pattern |= file.is_pattern;
        written.files.push(file.change);
    }
    Ok(written)
}

/// `GROUP/1`, `GROUP/2` and so on without end, leaving out the names that are taken.
fn free_names(writable: WritableProblem<'_>, group: &str) -> impl Iterator<Item = String> {
    let is_free = move |name: &String| {
        let paths = CasePaths::of(writable, name);
        let is_absent = |path: &&Path| path.symlink_metadata().is_err();
        writable.case_named(name).is_none() && paths.both().iter().all(is_absent)
    };
    let names = (1..).map(move |number| writable.full_name(&format!("{group}/{number}")));
    names.filter(is_free)
}

pub fn first_free_name(writable: WritableProblem<'_>, group: &str) -> String {
    let mut names = free_names(writable, group);
    names.next().expect("the names have no end")
}

pub struct SavedCases {
    /// The input file of each case.
    pub inputs: Vec<PathBuf>,
    pub effect: ScoringEffect,
}

/// Saves cases in `group` under free names. An input that the group already has is not added again.
pub fn save_in_group(
    loaded: &Loaded,
    writable: WritableProblem<'_>,
    group: &str,
    cases: &[&Case],
) -> Result<SavedCases> {
    let mut names = free_names(writable, group);
    let mut inputs = Vec::new();
    let mut pending = Vec::new();
    for &case in cases {
        if let Some(path) = equal_input_in_group(writable, group, case)? {
            inputs.push(path.to_owned());
            continue;
        }
        let renamed = Case {
            name: names.next().expect("the names have no end"),
            ..case.clone()
        };
        inputs.push(CasePaths::of(writable, &renamed.name).input);
        pending.push(prepare_case(writable, &renamed)?);
    }
    let effect = if pending.is_empty() {
        ScoringEffect::AlreadyThere
    } else {
        writable.effect_of_adding_to(group)
    };
    write(loaded, pending, Existing::Keep)?;
    Ok(SavedCases { inputs, effect })
}

fn equal_input_in_group<'a>(
    writable: WritableProblem<'a>,
    group: &str,
    case: &Case,
) -> Result<Option<&'a Path>> {
    let name_start = writable.full_name(&format!("{group}/"));
    for existing in &writable.problem.suite.cases {
        if existing.name.starts_with(&name_start)
            && existing.parts_path.is_none()
            && let Some(path) = existing.input_path()
            && holds_input(writable, path, case)?
        {
            return Ok(Some(path));
        }
    }
    Ok(None)
}
