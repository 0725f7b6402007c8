//! Gives a case of a native problem its fields.
//!
//! The loader uses this for the cases on disk, and `add`, `gen`, `stress` and `mutate --fix` use it
//! for new ones. So a case is judged in the same way before and after it is saved.

use super::{Case, CaseExpected, CaseInput, Comparison, Data, DataKind, NamedFile, ValidatorArgs};
use globset::GlobSet;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The groups in which `stress` and `mutate` save their cases, unless the user names another.
pub const STRESS_GROUP: &str = "stress";
pub const MUTANTS_GROUP: &str = "mutants";

/// What the settings files say about a problem's cases.
#[derive(Clone, Debug, Default)]
pub struct CaseSettings {
    pub data_kind: DataKind,
    pub group_comparisons: BTreeMap<String, Comparison>,
    /// For a group that has no comparison of its own.
    pub default_comparison: Comparison,
    pub group_validator_args: BTreeMap<String, Vec<String>>,
    /// True if the validator is also told the name of each case's group, as testlib expects.
    pub names_group_to_validator: bool,
    pub public_groups: Vec<String>,
    /// A case is public too if one of these matches its name, or a folder in that.
    pub public_globs: GlobSet,
    /// These start in every case's working folder.
    pub files: Vec<NamedFile>,
    pub input_file: Option<Arc<Path>>,
    pub output_file: Option<Arc<Path>>,
}

/// What a case has of its own. All else comes from the settings.
pub struct CaseParts {
    /// The first folder in it is the case's group.
    pub name: String,
    pub stdin: Data,
    pub expected_stdout: Option<Data>,
    pub args: Vec<String>,
    pub exit_code: i32,
    pub files: Vec<NamedFile>,
    pub expected_files: Vec<NamedFile>,
    /// See [`Case::parts_path`].
    pub path: Option<PathBuf>,
}

impl CaseParts {
    /// A case that has only an input, so far.
    pub fn new(name: String, stdin: Data) -> Self {
        Self {
            name,
            stdin,
            expected_stdout: None,
            args: Vec::new(),
            exit_code: 0,
            files: Vec::new(),
            expected_files: Vec::new(),
            path: None,
        }
    }
}

impl CaseSettings {
    pub fn make_case(&self, parts: CaseParts) -> Case {
        let group = parts
            .name
            .split_once('/')
            .map_or("", |(group, _)| group)
            .to_owned();
        let group_comparison = self.group_comparisons.get(&group);
        let mut validator_args = self
            .group_validator_args
            .get(&group)
            .cloned()
            .unwrap_or_default();
        // A validator may reject a group that it does not know.
        let is_users_group = !["", STRESS_GROUP, MUTANTS_GROUP].contains(&group.as_str());
        if self.names_group_to_validator && is_users_group {
            validator_args.extend(["--group".into(), group.clone()]);
        }
        Case {
            input: CaseInput {
                stdin: parts.stdin,
                args: parts.args,
                files: [&self.files[..], &parts.files].concat(),
                input_file: self.input_file.clone(),
                is_only_in_file: false,
            },
            expected: CaseExpected {
                stdout: parts.expected_stdout,
                output_file: self.output_file.clone(),
                files: parts.expected_files,
                exit_code: parts.exit_code,
                comparison: *group_comparison.unwrap_or(&self.default_comparison),
                checker_name: None,
                checker_args: Vec::new(),
            },
            public: self.public_groups.contains(&group)
                || matches_name_or_folder(&self.public_globs, &parts.name),
            name: parts.name,
            group,
            validator_args: ValidatorArgs::ForAll(validator_args),
            parts_path: parts.path,
            // The loader sets this once it knows all the cases.
            same_as: None,
        }
    }
}

/// Whether a glob matches `name`, such as `large/trees/1`, or a folder in it.
pub fn matches_name_or_folder(globs: &GlobSet, name: impl AsRef<Path>) -> bool {
    let mut parts = name.as_ref().ancestors();
    !globs.is_empty() && parts.any(|part| !part.as_os_str().is_empty() && globs.is_match(part))
}
