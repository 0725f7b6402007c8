//! What a command has to say about a problem, apart from the results of its solutions.
//!
//! Each notice becomes a finding in the report.

use super::{
    ClassNote, Equivalent, Excerpt, Exit, FailureReason, LoadNote, MachineFault, NarrowMargin,
    UnmetRule, Verdict,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::Duration;

pub enum Notice {
    // From any command.
    Load(LoadNote),
    /// The command could not do its job for this problem. It goes on with the others.
    Error(anyhow::Error),
    DerivedTimeLimit(Duration),
    /// This candidate for the reference was passed over for a later one.
    ReferenceNotBuildable {
        name: String,
    },

    // From `grade`.
    Class(ClassNote),
    /// The reference cannot be built here, or exceeds a limit, so it does not show that the
    /// expected files are right. `cause` is the verdict that it got.
    ReferenceUnconfirmed {
        cause: Verdict,
    },

    /// From `check` and `grade`: failing the cases of this group costs nothing.
    GroupEarnsNothing {
        group: String,
    },

    // From `check`.
    /// The checker accepts both empty output and nonsense on every case.
    CheckerAcceptsAnything,
    NarrowMargin {
        solution: String,
        margin: NarrowMargin,
    },
    /// The submission has the final verdict that is expected, and another on some case.
    ToleratedVerdict {
        solution: String,
        rule: UnmetRule,
    },
    NoValidator,
    /// Its language is not available on this machine.
    ValidatorNotRun {
        name: String,
    },
    InvalidInput {
        input: PathBuf,
        objection: Objection,
    },
    /// No validator rejects an input that is meant to be invalid.
    InvalidInputAccepted {
        input: PathBuf,
    },
    DuplicateInput {
        case: String,
        original: String,
    },
    /// The generator no longer prints this case's input.
    GeneratedCaseDiffers {
        case: String,
        call: GeneratorCall,
    },
    /// An output whose verdict the problem states got another.
    TestOutputMisjudged {
        output: PathBuf,
        wanted: Verdict,
        got: Verdict,
    },
    CheckerAcceptsEmptyOutput {
        case: String,
    },
    CheckerFailsOnEmptyOutput {
        case: String,
        reason: FailureReason,
    },
    /// Stands for the notices of one kind that are left out of a long list.
    MoreNotListed {
        count: usize,
        severity: Severity,
    },

    // From a search.
    /// It ended early, since all that it could make were repeats of this many inputs.
    NoMoreInputs {
        count: usize,
    },
    /// The reference or the checker failed on this many derived inputs, which were left out.
    InputsUndecided {
        count: usize,
        first: anyhow::Error,
    },

    // From `stress`.
    /// The checker finds this solution's answer better than the reference's.
    ReferenceIsBeaten {
        solution: String,
    },
    ShrunkWithoutValidator,
    ShrinkingRanOutOfTime,
    /// A new input has no pattern, so the reference's output stood in for one.
    SearchedWithoutPattern,
    CounterexampleSaved {
        input: PathBuf,
        effect: ScoringEffect,
    },

    // From `mutate`.
    TooFewMutantsCaught {
        percent: f64,
        wanted: f64,
    },
    /// `--min-caught` was given, and there is nothing to take a percentage of.
    NoMutants,
    /// No surviving mutant matches this mark.
    UnusedEquivalent(Equivalent),
    FixedWithoutValidator,
    NoCaseKillsSurvivors,
    CasesAdded {
        cases: usize,
        killed: usize,
        effect: ScoringEffect,
    },
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Leaves the exit code alone.
    Note,
    /// Exit code 1.
    Failure,
    /// Exit code 2.
    Error,
}

/// A validator's rejection of an input.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Objection {
    pub validator: String,
    /// The end of what it printed.
    pub message: Excerpt,
    pub exit: Exit,
}

/// One run of a generator, as the user could repeat it.
#[derive(Clone, Debug)]
pub struct GeneratorCall {
    pub generator: PathBuf,
    pub args: Vec<String>,
}

/// What adding a case does to a problem's scoring.
#[derive(Clone, Debug)]
pub enum ScoringEffect {
    /// The case was there already, so nothing was added.
    AlreadyThere,
    PointsSharedAmongMore,
    GroupDependsOnMore(String),
    GroupHasNoPoints(String),
    /// The problem is a package, so the case was saved in the cache.
    OutsidePackage,
}

/// Whether programs run in the sandbox.
#[derive(Clone, Debug)]
pub enum SandboxStatus {
    On { mechanisms: String },
    TurnedOff,
    Unavailable(MachineFault),
}

impl SandboxStatus {
    pub fn is_on(&self) -> bool {
        matches!(self, Self::On { .. })
    }
}

impl Notice {
    pub fn severity(&self) -> Severity {
        match self {
            Self::Error(_) => Severity::Error,
            Self::InvalidInput { .. }
            | Self::InvalidInputAccepted { .. }
            | Self::TestOutputMisjudged { .. }
            | Self::TooFewMutantsCaught { .. }
            | Self::CheckerAcceptsAnything
            | Self::NoMutants => Severity::Failure,
            Self::MoreNotListed { severity, .. } => *severity,
            Self::Load(_)
            | Self::DerivedTimeLimit(_)
            | Self::ReferenceNotBuildable { .. }
            | Self::Class(_)
            | Self::ReferenceUnconfirmed { .. }
            | Self::GroupEarnsNothing { .. }
            | Self::NarrowMargin { .. }
            | Self::ToleratedVerdict { .. }
            | Self::NoValidator
            | Self::ValidatorNotRun { .. }
            | Self::DuplicateInput { .. }
            | Self::GeneratedCaseDiffers { .. }
            | Self::CheckerAcceptsEmptyOutput { .. }
            | Self::CheckerFailsOnEmptyOutput { .. }
            | Self::NoMoreInputs { .. }
            | Self::InputsUndecided { .. }
            | Self::ReferenceIsBeaten { .. }
            | Self::ShrunkWithoutValidator
            | Self::ShrinkingRanOutOfTime
            | Self::SearchedWithoutPattern
            | Self::CounterexampleSaved { .. }
            | Self::UnusedEquivalent(_)
            | Self::FixedWithoutValidator
            | Self::NoCaseKillsSurvivors
            | Self::CasesAdded { .. } => Severity::Note,
        }
    }
}
