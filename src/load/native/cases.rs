//! Gives each case of a native problem its fields.
//!
//! [`CaseSettings::make_case`] is the one place where a native case is made. It takes the case's
//! own files from a [`Pair`], and all else from the settings of its group, problem and workspace.

use super::pairing::Pair;
use crate::load::case_log;
use crate::load::names::SAMPLE_GROUP;
use crate::load::settings::{ProblemSettings, SettingsFile};
use crate::load::workspace::Workspace;
use crate::model::{Case, CaseExpected, CaseInput, Comparisons, DataKind, ValidatorArgs};
use anyhow::Result;
use std::collections::BTreeMap;

/// What the settings files say about a problem's cases.
pub struct CaseSettings {
    pub data_kind: DataKind,
    pub comparisons: Comparisons,
    public_groups: Vec<String>,
}

impl CaseSettings {
    pub fn new(
        workspace: &Workspace,
        settings: &ProblemSettings,
        file: &SettingsFile,
    ) -> Result<Self> {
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
        Ok(Self {
            data_kind,
            comparisons: Comparisons { by_group, default },
            public_groups,
        })
    }

    pub fn make_case(&self, pair: Pair) -> Case {
        // Every field is named, so that the compiler points here when one is added.
        let case = Case {
            input: CaseInput {
                stdin: self.data_kind.file(pair.input),
                args: Vec::new(),
                files: None,
            },
            expected: CaseExpected {
                stdout: pair.expected.map(|path| self.data_kind.file(path)),
                comparison: self.comparisons.for_group(&pair.group),
                checker_name: None,
                checker_args: Vec::new(),
            },
            public: self.public_groups.contains(&pair.group),
            name: pair.name,
            group: pair.group,
            validator_args: ValidatorArgs::ForAll(Vec::new()),
            // `links` sets this, once all the cases are known.
            same_as: None,
        };
        case_log::taken(&case);
        case
    }
}
