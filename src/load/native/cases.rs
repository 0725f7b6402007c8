//! Makes the cases of a native problem from its pairs of files and its settings.

use super::pairing::Pair;
use crate::load::case_log;
use crate::load::names::SAMPLE_GROUP;
use crate::load::settings::{ProblemSettings, SettingsFile};
use crate::load::workspace::Workspace;
use crate::model::{Case, CaseParts, CaseSettings, DataKind};
use anyhow::Result;
use std::collections::BTreeMap;

pub fn case_settings(
    workspace: &Workspace,
    settings: &ProblemSettings,
    file: &SettingsFile,
) -> Result<CaseSettings> {
    let data_kind = match settings.binary.or(workspace.settings.binary) {
        Some(true) => DataKind::Binary,
        Some(false) | None => DataKind::Text,
    };

    let default = settings.comparison(workspace.comparison, file)?;
    let mut by_group = BTreeMap::new();
    for (name, group) in &settings.groups {
        by_group.insert(name.get_ref().clone(), group.comparison(default, file)?);
    }

    let public_groups = match &settings.public {
        Some(names) => names.iter().map(|name| name.get_ref().clone()).collect(),
        None => vec![SAMPLE_GROUP.to_owned()],
    };
    Ok(CaseSettings {
        data_kind,
        group_comparisons: by_group,
        default_comparison: default,
        public_groups,
    })
}

pub fn load_case(settings: &CaseSettings, pair: Pair) -> Case {
    let case = settings.make_case(CaseParts {
        name: pair.name,
        group: pair.group,
        stdin: settings.data_kind.file(pair.input),
        expected_stdout: pair.expected.map(|path| settings.data_kind.file(path)),
    });
    case_log::taken(&case);
    case
}
