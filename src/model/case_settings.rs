//! Gives a case of a native problem its fields.
//!
//! The loader uses this for the cases on disk, and `add`, `gen`, `stress` and `mutate --fix` use it
//! for new ones. So a case is judged in the same way before and after it is saved.

use super::{Case, CaseExpected, CaseInput, Comparison, Data, DataKind, ValidatorArgs};
use std::collections::BTreeMap;

/// What the settings files say about a problem's cases.
#[derive(Clone, Debug)]
pub struct CaseSettings {
    pub data_kind: DataKind,
    pub group_comparisons: BTreeMap<String, Comparison>,
    /// For a group that has no comparison of its own.
    pub default_comparison: Comparison,
    pub public_groups: Vec<String>,
}

/// What a case has of its own. All else comes from the settings.
pub struct CaseParts {
    pub name: String,
    pub group: String,
    pub stdin: Data,
    pub expected_stdout: Option<Data>,
}

impl CaseSettings {
    pub fn make_case(&self, parts: CaseParts) -> Case {
        let group_comparison = self.group_comparisons.get(&parts.group);
        Case {
            input: CaseInput {
                stdin: parts.stdin,
                args: Vec::new(),
                files: None,
            },
            expected: CaseExpected {
                stdout: parts.expected_stdout,
                comparison: *group_comparison.unwrap_or(&self.default_comparison),
                checker_name: None,
                checker_args: Vec::new(),
            },
            public: self.public_groups.contains(&parts.group),
            name: parts.name,
            group: parts.group,
            validator_args: ValidatorArgs::ForAll(Vec::new()),
            // The loader sets this once it knows all the cases.
            same_as: None,
        }
    }
}
