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
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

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
    let mut pair_by_base = HashMap::new();
    // A file's own stem is the better claim, so it goes in last.
    for base_of in [base_by_case_name, base_by_stem] {
        for (index, pair) in pairs.iter().enumerate() {
            for file in pair.expected.iter().chain(&pair.input) {
                pair_by_base.insert(base_of(file, &pair.name), index);
            }
        }
    }
    for (base, parts) in by_base(&location.parts) {
        match pair_by_base.get(&base).map(|&index| &mut pairs[index]) {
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
            None if !location.is_tests_folder
                && parts.files.is_none()
                && parts.outfiles.is_none() => {}
            None => pairs.push(Pair {
                name: location.relative(&base).to_string_lossy().into(),
                parts,
                ..Pair::default()
            }),
        }
    }
}

/// `input1.toml` goes with `input1.txt`.
fn base_by_stem(file: &Path, _case_name: &str) -> PathBuf {
    file.with_extension("")
}

/// So does `1.toml`.
fn base_by_case_name(file: &Path, case_name: &str) -> PathBuf {
    file.with_file_name(case_name.rsplit('/').next().unwrap_or(case_name))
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

    pub fn read_into(&self, case: &mut CaseParts, kind: DataKind) -> Result<()> {
        for path in self.all() {
            case_log::taken_as(path, "a part", &case.name);
        }
        let (settings, _) = SettingsFile::read::<CaseFileSettings>(self.settings.as_deref())?;
        case.args = settings.args.into_iter().map(|word| word.0).collect();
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
