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

/// A case whose input is what a generator prints for these arguments.
#[derive(Clone, Debug)]
pub struct GeneratedCase {
    pub name: String,
    /// `None` stands for the problem's main generator.
    pub generator: Option<Source>,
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

/// The files that a package leaves out, and how they are made. They go into one entry of the cache.
#[derive(Clone, Debug)]
pub struct OmittedFiles {
    pub cache_key: blake3::Hash,
    pub inputs: Vec<OmittedInput>,
    /// The indices of the cases whose expected file is to be the reference's output.
    pub answers: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct OmittedInput {
    /// Its index in the suite.
    pub case: usize,
    pub generator: Source,
    pub args: Vec<String>,
    /// The file that the generator writes it to. `None` if it prints it.
    pub from_file: Option<String>,
}
