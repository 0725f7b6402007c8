//! The *parts* that a case may have besides its input and its expected file: `CASE.toml`,
//! `CASE.files/` and `CASE.outfiles/`. Their *base* is their path without the extension.

use crate::files;
use crate::load::case_log;
use crate::load::names::{CASE_FILES, CASE_SETTINGS};
use crate::load::settings::{CaseFileSettings, SettingsFile};
use crate::model::{CaseParts, DataKind};
use anyhow::Result;
use std::collections::BTreeMap;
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

pub fn by_base(paths: &[PathBuf]) -> BTreeMap<PathBuf, PartPaths> {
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

    pub fn is_meant_for_a_case(&self) -> bool {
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
