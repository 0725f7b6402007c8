//! The *parts* that a case may have besides its input and its expected file: `CASE.toml`,
//! `CASE.files/` and `CASE.outfiles/`. Their *base* is their path without the extension.

use super::case_files::Location;
use super::pairs::Pair;
use crate::files;
use crate::load::case_log;
use crate::load::errors::Mistakes;
use crate::load::names::{CASE_FILES, CASE_SETTINGS};
use crate::load::settings::{CaseFileSettings, SettingsFile};
use crate::model::{CaseParts, DataKind};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;

/// Git keeps a folder only if it has a file, and this is what people put there.
const PLACEHOLDER: &str = ".gitkeep";

#[derive(Default)]
pub struct PartPaths {
    /// `None` if the case has no part.
    pub base: Option<PathBuf>,
    settings: Option<PathBuf>,
    files: Option<PathBuf>,
    outfiles: Option<PathBuf>,
}

/// Gives each part to the case that it is named after. One that has no such case is a case itself.
pub fn attach(location: &Location, pairs: &mut Vec<Pair>, mistakes: &mut Mistakes) {
    if location.parts.is_empty() {
        return;
    }
    // `1.toml` goes with the case `1`, and may lie beside either of its files or where its name says.
    let mut by_case_name = HashMap::<PathBuf, BTreeSet<usize>>::new();
    // `input1.toml` goes with `input1.txt`.
    let mut by_stem = by_case_name.clone();
    for (index, pair) in pairs.iter().enumerate() {
        let last_part = pair.name.rsplit('/').next().unwrap_or(&pair.name);
        by_case_name
            .entry(location.dir.join(&pair.name))
            .or_default()
            .insert(index);
        for file in pair.expected.iter().chain(&pair.input) {
            by_case_name
                .entry(file.with_file_name(last_part))
                .or_default()
                .insert(index);
            by_stem
                .entry(file.with_extension(""))
                .or_default()
                .insert(index);
        }
    }
    for (base, parts) in by_base(&location.parts) {
        let owners = by_case_name.get(&base).or(by_stem.get(&base));
        if owners.is_some_and(|owners| owners.len() > 1) {
            mistakes.add(format!(
                "{}.* could belong to several cases; give it the name of one",
                files::shown(&base)
            ));
            continue;
        }
        match owners
            .and_then(BTreeSet::first)
            .map(|&index| &mut pairs[index])
        {
            Some(pair) => match &pair.parts.base {
                None => pair.parts = parts,
                Some(other) => mistakes.add(format!(
                    "{}.* and {}.* both belong to the case \"{}\"; give them one name",
                    files::shown(other),
                    files::shown(&base),
                    pair.name
                )),
            },
            // Many tools keep their settings beside a solution.
            None if !location.is_tests_folder && !parts.is_meant_for_a_case() => {}
            None => pairs.push(Pair {
                name: location.relative(&base).to_string_lossy().into(),
                parts,
                ..Pair::default()
            }),
        }
    }
}

fn by_base(paths: &[PathBuf]) -> BTreeMap<PathBuf, PartPaths> {
    let mut by_base = BTreeMap::<PathBuf, PartPaths>::new();
    for path in paths {
        let base = path.with_extension("");
        let parts = by_base.entry(base.clone()).or_default();
        parts.base = Some(base);
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let slot = match extension.to_str() {
            Some(CASE_SETTINGS) => &mut parts.settings,
            Some(CASE_FILES) => &mut parts.files,
            _ => &mut parts.outfiles,
        };
        *slot = Some(path.clone());
    }
    by_base
}

impl PartPaths {
    pub fn all(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.settings, &self.files, &self.outfiles]
            .into_iter()
            .flatten()
    }

    fn is_meant_for_a_case(&self) -> bool {
        let read = SettingsFile::read::<toml::Table>(self.settings.as_deref());
        let has_case_key = read
            .is_ok_and(|(table, _)| table.contains_key("args") || table.contains_key("exit_code"));
        has_case_key || self.files.is_some() || self.outfiles.is_some()
    }

    pub fn read_into(&self, case: &mut CaseParts, kind: DataKind) -> Result<()> {
        for path in self.all() {
            case_log::taken_as(path, "a part", &case.name);
        }
        let (settings, file) = SettingsFile::read::<CaseFileSettings>(self.settings.as_deref())?;
        for word in settings.args {
            // A number is passed as it is written, so that `1.50` does not become `1.5`.
            let written = file.text_at(word.span());
            let is_quoted = written.starts_with(['"', '\'']);
            case.args.push(if is_quoted {
                word.into_inner().0
            } else {
                written.into()
            });
        }
        case.exit_code = settings.exit_code.into();
        if let Some(folder) = &self.files {
            case.files = files::named_files(folder, folder, kind)?;
        }
        if let Some(folder) = &self.outfiles {
            case.expected_files = files::named_files(folder, folder, kind)?;
            case.expected_files
                .retain(|file| !file.name.ends_with(PLACEHOLDER));
        }
        case.path.clone_from(&self.base);
        Ok(())
    }
}
