//! The settings of the commands that add cases to a problem.

use super::{CaseSettings, Source};
use schemars::JsonSchema;
use serde::Deserialize;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Authoring {
    pub case_settings: CaseSettings,
    /// Where new cases are written. It may not exist yet.
    pub tests_folder: PathBuf,
    /// What the name of a new case starts with, such as `a/` for one program of several.
    pub prefix_of_new_cases: String,
    /// True if the cases that it has so far may be those of another program in its folder.
    pub shares_cases: bool,
    pub point_sharing: PointSharing,
    pub generator: Option<Source>,
    pub generated: Vec<GeneratedCase>,
    pub equivalents: Vec<Equivalent>,
}

/// Which cases earn points.
#[derive(Clone, Debug)]
pub enum PointSharing {
    /// All cases share the points evenly.
    AllCases,
    /// Only these groups have points.
    Groups(Vec<String>),
}

/// A case whose input is what the generator prints for these arguments.
#[derive(Clone, Debug)]
pub struct GeneratedCase {
    pub name: String,
    pub args: Vec<String>,
}

/// A mutant that the setter declares harmless.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Equivalent {
    /// The line of the reference, as `judge mutate` prints it.
    pub from: String,
    /// The same line in the mutant.
    pub to: String,
    /// Why no valid input can tell the two apart.
    pub reason: String,
}
