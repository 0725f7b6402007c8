//! A problem, whichever kind of folder it was loaded from.

use super::{Expectation, Group, Limits, Timing};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    pub title: Option<String>,
    pub dir: PathBuf,
    /// `None` for a native problem, which is the only kind that `judge` writes into.
    pub package_format: Option<String>,
    pub limits: Limits,
    pub helper_limits: Limits,
    pub compiler_limits: Limits,
    pub timing: Timing,
    /// Inputs and expected files are used byte for byte.
    pub binary: bool,
    pub cases: Vec<Case>,
    pub scoring: Group,
    /// False when the score is all or nothing, so that groups have no points of their own.
    pub scored: bool,
    /// The groups that settings give points to; `None` when all cases share them evenly.
    pub scoring_groups: Option<Vec<String>>,
    /// How a new case compares, by group; the key "" stands for every other group.
    pub comparisons: BTreeMap<String, Comparison>,
    /// Candidates in order of preference, or why there is none.
    pub references: Result<Vec<Submission>, String>,
    pub submissions: Vec<Submission>,
    pub judging: Judging,
    pub validators: Vec<Validator>,
    /// Data that only tests the validators and checkers.
    pub validator_tests: Vec<ValidatorTest>,
    pub generator: Option<Source>,
    pub generated: Vec<Generated>,
    pub equivalents: Vec<Equivalent>,
    pub build_settings: BuildSettings,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub group: String,
    pub input: Data,
    pub expected: Option<Data>,
    pub comparison: Comparison,
    pub public: bool,
    /// An earlier case whose run would be equal in every way.
    pub same_as: Option<usize>,
    pub extras: Arc<CaseExtras>,
}

impl Case {
    pub fn new(name: String, input: Data, expected: Option<Data>) -> Self {
        Self {
            name,
            group: String::new(),
            input,
            expected,
            comparison: Comparison::default(),
            public: false,
            same_as: None,
            extras: Arc::default(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CaseExtras {
    pub args: Vec<String>,
    pub checker_args: Vec<String>,
    /// When set, the one checker that decides this case.
    pub checker_name: Option<String>,
    /// By validator name; the key "" stands for every validator.
    pub validator_args: BTreeMap<String, Vec<String>>,
    /// A folder whose contents start out in the working folder.
    pub files: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub enum Data {
    File(PathBuf),
    Bytes(Arc<[u8]>),
}

impl Data {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Bytes(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub layout: Layout,
    pub letter_case: LetterCase,
    pub tolerance: Option<Tolerance>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    #[default]
    Lines,
    Tokens,
    Exact,
    /// Token by token, with the white space between them equal too.
    #[serde(skip)]
    SpacedTokens,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum LetterCase {
    #[default]
    Matters,
    IgnoreAscii,
    Ignore,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
    /// An expected integer that is printed as an integer must be equal.
    pub exact_integers: bool,
}

/// Who decides a case. With no checker and no interactor, the case's own comparison does.
#[derive(Clone, Debug, Default)]
pub struct Judging {
    pub protocol: Protocol,
    /// All of them must accept.
    pub checkers: Vec<Source>,
    pub interactor: Option<Source>,
    /// For a multi-pass problem, the most runs that one case may take.
    pub passes: Option<u32>,
}

impl Judging {
    pub fn programs(&self) -> impl Iterator<Item = &Source> {
        self.checkers.iter().chain(&self.interactor)
    }

    pub fn is_built_in(&self) -> bool {
        self.checkers.is_empty() && self.interactor.is_none()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Icpc,
}

/// A program as its author left it: one file or one folder.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub path: PathBuf,
    /// What reports call it.
    pub name: String,
    /// Overrides what the extension says.
    pub language: Option<String>,
    pub entry: Option<String>,
    /// The folder within which its imports are followed.
    pub import_root: Option<PathBuf>,
    /// Somebody else's code: its symbolic links are never followed.
    pub outside: bool,
    /// `build` and `run` scripts in its folder take the place of a language.
    pub scripted: bool,
}

impl Source {
    /// The file's name without its extension, or the folder's.
    pub fn stem(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default();
        stem.to_string_lossy().into_owned()
    }
}

#[derive(Clone, Debug)]
pub struct Submission {
    pub source: Source,
    pub expectation: Expectation,
}

#[derive(Clone, Debug)]
pub struct Validator {
    pub source: Source,
    /// The exit codes that mean valid.
    pub valid: &'static [i32],
}

#[derive(Clone, Debug)]
pub struct ValidatorTest {
    pub case: Case,
    pub claim: ExpectedResult,
}

#[derive(Clone, Debug)]
pub enum ExpectedResult {
    InvalidInput,
    ValidOutput(PathBuf),
    InvalidOutput(PathBuf),
}

#[derive(Clone, Debug)]
pub struct Generated {
    pub case: String,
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

/// What a problem adds to the programs that are built for it.
#[derive(Clone, Debug, Default)]
pub struct BuildSettings {
    /// Files built together with a solution, by language; the key "" stands for the others.
    pub includes: BTreeMap<String, PathBuf>,
    /// Text replaced in every source, such as `{{n}}`.
    pub constants: Vec<(String, String)>,
    /// Solutions, which no import may reach.
    pub private: Vec<PathBuf>,
    /// When set, the only languages that solutions may use.
    pub languages: Option<Vec<String>>,
    pub max_source_bytes: Option<u64>,
    /// Files keep their names, an included one replaces its namesake, and those that are not
    /// code start out in the working folder.
    pub overlay: bool,
}
