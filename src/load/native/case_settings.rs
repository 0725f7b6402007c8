//! Reads what the settings say about all the cases of a native problem.

use super::saved_cases::SavedCases;
use crate::build::MAX_SOURCE_BYTES;
use crate::files::{self, Links};
use crate::load::discover::ProblemFolder;
use crate::load::names::SAMPLE_GROUP;
use crate::load::settings::{ProblemSettings, SettingsFile};
use crate::load::workspace::Workspace;
use crate::model::{CaseSettings, DataKind, Deciders, NamedFile, Source, Validation};
use crate::text;
use anyhow::{Result, ensure};
use bstr::ByteSlice;
use globset::{Glob, GlobBuilder, GlobSetBuilder};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// In `input_file` and `output_file`, this stands for the name of the problem's folder or program.
const PROBLEM_PLACEHOLDER: &str = "{problem}";

/// Where settings come from. `problem.toml` overrides saved cases, which override `judge.toml`.
pub struct SettingsSources<'a> {
    pub workspace: &'a Workspace,
    pub folder: &'a ProblemFolder,
    pub saved: &'a SavedCases,
    pub settings: &'a ProblemSettings,
    pub file: &'a SettingsFile,
}

impl SettingsSources<'_> {
    pub fn case_settings(
        &self,
        deciders: &Deciders,
        validation: &Validation,
    ) -> Result<CaseSettings> {
        let Self {
            workspace,
            saved,
            settings,
            file,
            ..
        } = *self;
        let data_kind = match settings.binary.or(workspace.settings.binary) {
            Some(true) => DataKind::Binary,
            Some(false) | None => DataKind::Text,
        };
        let default =
            settings.comparison(saved.comparison.unwrap_or(workspace.comparison), file)?;
        let mut by_group = BTreeMap::new();
        let mut group_validator_args = BTreeMap::new();
        for (name, group) in &settings.groups {
            let args = group.validator_args.iter().map(|word| word.0.clone());
            group_validator_args.insert(name.get_ref().clone(), args.collect());
            by_group.insert(name.get_ref().clone(), group.comparison(default, file)?);
        }
        let public_groups = match &settings.public {
            Some(names) => names.iter().map(|name| name.get_ref().clone()).collect(),
            None => vec![SAMPLE_GROUP.to_owned()],
        };
        let mut public_globs = GlobSetBuilder::new();
        for glob in settings
            .public
            .iter()
            .flatten()
            .filter_map(|name| public_glob(name.get_ref()))
        {
            public_globs.add(glob);
        }

        // An interactive problem has no use for the files that the workspace names for all.
        let inherited =
            |name: &'_ Option<String>| name.clone().filter(|_| deciders.interactor.is_none());
        let input_file = settings.input_file.clone().or(saved.input_file.clone());
        let input_file =
            self.file_name(input_file.or(inherited(&workspace.settings.input_file)))?;
        let output_file = settings.output_file.clone().or(saved.output_file.clone());
        let output_file =
            self.file_name(output_file.or(inherited(&workspace.settings.output_file)))?;
        Ok(CaseSettings {
            data_kind,
            group_comparisons: by_group,
            default_comparison: default,
            group_validator_args,
            names_group_to_validator: validation
                .validators
                .iter()
                .any(|one| uses_testlib(&one.source)),
            public_groups,
            public_globs: public_globs.build()?,
            files: self.shared_files(data_kind)?,
            input_file,
            output_file,
        })
    }

    /// An empty name turns off one that is inherited.
    fn file_name(&self, setting: Option<String>) -> Result<Option<Arc<Path>>> {
        let Some(name) = setting.filter(|name| !name.is_empty()) else {
            return Ok(None);
        };
        let problem = match &self.folder.program {
            Some(program) if program.is_among_others => program.name.clone(),
            _ => files::file_name(&self.folder.dir),
        };
        let name = name.replace(PROBLEM_PLACEHOLDER, &problem);
        let path = Path::new(name.trim_start_matches("./"));
        ensure!(
            files::is_inner_path(path),
            "{name:?} cannot be an input_file or an output_file; use a name such as \"sum.in\""
        );
        Ok(Some(path.into()))
    }

    fn shared_files(&self, data_kind: DataKind) -> Result<Vec<NamedFile>> {
        let dir = &self.folder.dir;
        let mut named = Vec::new();
        for setting in &self.settings.files {
            let error = |message: &str| self.file.error(setting.span(), message);
            let name = Path::new(setting.get_ref().trim_start_matches("./"));
            if !files::is_inner_path(name) {
                return Err(error("name a file or a folder within the problem's folder"));
            }
            let found = files::named_files(dir, &dir.join(name), data_kind);
            named.extend(found.map_err(|cause| error(&format!("{cause:#}")))?);
        }
        Ok(named)
    }
}

/// A source that cannot be read does not. Building it reports the error.
fn uses_testlib(source: &Source) -> bool {
    let is_include = |line: &[u8]| line.contains_str("include") && line.contains_str("testlib.h");
    let includes_it = |path: &Path| {
        files::read(path, MAX_SOURCE_BYTES)
            .is_ok_and(|text| text::clean(&text).lines().any(is_include))
    };
    let mut in_folder = files::walk(&source.path, Links::Follow).flatten();
    includes_it(&source.path) || in_folder.any(|entry| includes_it(entry.path()))
}

/// `None` for text such as `a[1`, which can still be the name of a group.
pub fn public_glob(text: &str) -> Option<Glob> {
    GlobBuilder::new(text)
        .literal_separator(true)
        .build()
        .into_iter()
        .next()
}
