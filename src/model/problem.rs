//! A problem, in the same form whichever kind of folder it was loaded from.
//!
//! - A *solution* is any program that is judged on the problem's cases.
//! - The *reference* is the problem's own correct solution.
//! - A *submission* is a solution that comes with the problem and is meant to get a certain result.
//! - A *helper* is a program of the problem that is not a solution: a *checker* decides whether an
//!   output is right, an *interactor* talks with the solution, a *validator* decides whether an
//!   input is valid, and a *generator* prints inputs.

use super::{
    Authoring, BuildSettings, Case, Data, DataKind, Expectation, GeneratedCase, Group, LoadNote,
    OmittedFiles, ProblemLimits, Source, TimeRules,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    pub title: Option<String>,
    pub dir: PathBuf,
    /// The path that selects it in a command: its folder, or one program of several there.
    pub selector: PathBuf,
    /// Such as `ICPC 2025-09`, or `None` for `judge`'s own layout. It is only ever shown. What a
    /// format means for judging is in the other fields.
    pub format_name: Option<String>,
    pub limits: ProblemLimits,
    pub time_rules: TimeRules,
    pub suite: Suite,
    pub deciders: Deciders,
    pub references: References,
    pub submissions: Vec<Submission>,
    pub validation: Validation,
    pub build_settings: BuildSettings,
    pub policies: Policies,
    /// `None` if `judge` may not write into the problem's folder.
    pub authoring: Option<Authoring>,
    pub omitted_files: Option<OmittedFiles>,
    pub notes: Vec<LoadNote>,
}

impl Problem {
    pub fn generator(&self) -> Option<&Source> {
        self.authoring.as_ref()?.generator.as_ref()
    }

    /// The one that the case names, or else the main one.
    pub fn generator_of<'a>(&'a self, case: &'a GeneratedCase) -> Option<&'a Source> {
        case.generator.as_ref().or(self.generator())
    }

    /// How the files of a new case would be read.
    pub fn data_kind(&self) -> DataKind {
        let first_input = self.suite.cases.first().map(|case| &case.input.stdin);
        match (&self.authoring, first_input) {
            (Some(authoring), _) => authoring.case_settings.data_kind,
            (None, Some(Data::File { kind, .. })) => *kind,
            (None, _) => DataKind::Text,
        }
    }

    pub fn generated_cases(&self) -> &[GeneratedCase] {
        match &self.authoring {
            Some(authoring) => &authoring.generated,
            None => &[],
        }
    }
}

/// A problem that cannot be judged, because it has mistakes or needs a feature that `judge` lacks.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{problem}: {}", causes.join("\n"))]
pub struct Refusal {
    pub problem: String,
    /// The messages of the errors that loading it met. There is at least one.
    pub causes: Vec<String>,
}

/// A problem's cases, and how their verdicts add up to a score.
#[derive(Clone, Debug)]
pub struct Suite {
    /// In the order in which they run. Elsewhere, a case is known by its index here.
    pub cases: Vec<Case>,
    /// The root of the tree of groups.
    pub scoring: Group,
    /// True if the whole problem scores all or nothing, so that groups have no points to show.
    pub is_pass_fail: bool,
}

impl Suite {
    /// The case whose run gives the outcome of `case`: itself, or the earlier one that it repeats.
    pub fn case_to_run(&self, case: usize) -> usize {
        self.cases[case].same_as.unwrap_or(case)
    }
}

/// The helpers that decide a case. Where there are none, the case's own comparison decides.
#[derive(Clone, Debug, Default)]
pub struct Deciders {
    pub protocol: Protocol,
    /// All of them must accept.
    pub checkers: Vec<Source>,
    pub interactor: Option<Source>,
    /// In a multi-pass problem, the checker can have the solution run again on a new input, up to
    /// this many runs in all. `None` for any other problem.
    pub max_passes: Option<u32>,
}

impl Deciders {
    pub fn programs(&self) -> impl Iterator<Item = &Source> {
        self.checkers.iter().chain(&self.interactor)
    }

    pub fn is_built_in(&self) -> bool {
        self.checkers.is_empty() && self.interactor.is_none()
    }
}

// How a checker or an interactor is called, and what its exit code means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    #[default]
    Testlib,
    Icpc,
    /// Like `Testlib`, but the number after `points` is the case's points themselves.
    #[serde(skip_deserializing)]
    TestlibWithPoints,
    /// Like `Testlib`, but that number is a percentage of the case's points.
    #[serde(skip_deserializing)]
    TestlibWithPercent,
}

#[derive(Clone, Debug)]
pub struct Submission {
    pub source: Source,
    pub expectation: Expectation,
}

/// The solutions that could serve as the reference. A problem that has none is still of use to a
/// command that brings its own solutions.
#[derive(Clone, Debug)]
pub enum References {
    /// At least one, in order of preference.
    Found(Vec<Submission>),
    Missing(MissingReference),
}

/// The error of a command that needs the reference. Its paths are as the user would type them.
#[derive(Clone, Debug, thiserror::Error)]
pub enum MissingReference {
    #[error(
        "{dir} has no reference solution; add solution.EXT there ({extensions}), \
         or name the program to judge, as in `judge run FILE`"
    )]
    NoSolution { dir: String, extensions: String },
    #[error(
        "{first} and {second} are both the solution; keep one, \
         and move the other to submissions/accepted/"
    )]
    TwoSolutions { first: String, second: String },
    #[error(
        "{dir} has no accepted submission; add one to submissions/accepted/, \
         or pass --solution FILE"
    )]
    NoAcceptedSubmission { dir: String },
    #[error("{dir} has no solution with the tag main; add one, or pass --solution FILE")]
    NoMainSolution { dir: String },
}

impl References {
    /// Empty if the reference is missing.
    pub fn candidates(&self) -> &[Submission] {
        match self {
            Self::Found(candidates) => candidates,
            Self::Missing(_) => &[],
        }
    }

    /// The candidates, for a command that cannot do without one.
    pub fn required(&self) -> Result<&[Submission], MissingReference> {
        match self {
            Self::Found(candidates) => Ok(candidates),
            Self::Missing(missing) => Err(missing.clone()),
        }
    }
}

/// What `check` needs to try a problem's inputs and its helpers.
#[derive(Clone, Debug, Default)]
pub struct Validation {
    pub validators: Vec<Validator>,
    pub tests: Vec<ValidatorTest>,
}

#[derive(Clone, Debug)]
pub struct Validator {
    pub source: Source,
    /// The exit codes by which it says that an input is valid.
    pub valid_exit_codes: &'static [i32],
}

/// A case that tests the validators or the checkers. No solution is run on it.
#[derive(Clone, Debug)]
pub struct ValidatorTest {
    pub case: Case,
    pub kind: ValidatorTestKind,
}

#[derive(Clone, Debug)]
pub enum ValidatorTestKind {
    /// A validator must reject the case's input.
    InvalidInput,
    /// The output in this file must be accepted.
    ValidOutput(PathBuf),
    /// The output in this file must be a wrong answer.
    InvalidOutput(PathBuf),
}

/// The points on which problem formats disagree about what a command should do.
#[derive(Clone, Copy, Debug)]
pub struct Policies {
    pub reference_must: ReferenceMust,
    pub unavailable_language: UnavailableLanguage,
}

/// What `judge run` demands of the reference.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReferenceMust {
    EarnFullMarks,
    /// It is held to its own expectation, which may allow less than the best score.
    MeetExpectation,
}

/// What becomes of a submission or a validator in a language that this machine cannot build.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnavailableLanguage {
    IsError,
    /// It is named and not run. This suits problems that come with programs in many languages.
    IsSkipped,
}
