//! The result of one solution on one case.

use super::{
    Award, CasePoints, Evidence, Limits, MachineFault, RunFailure, Stop, Termination, Verdict,
};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::Duration;

/// What `assess` returns. The default is an accepted case that used nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    /// Why the case failed, or `None` if it is accepted. The verdict follows from this, so the two
    /// cannot disagree.
    pub reason: Option<FailureReason>,
    /// A checker's grade. The case's group turns it into points later.
    pub award: Option<Award>,
    pub usage: Usage,
    /// `None` if there is nothing to explain, or if too many cases failed before this one.
    pub evidence: Option<Box<Evidence>>,
    /// What the checker or the interactor said, even of an accepted output.
    pub checker_message: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FailureReason {
    /// The solution exceeded a limit or crashed.
    Run(RunFailure),
    /// A thread died of an uncaught exception, and the output is wrong. Java and Python still exit
    /// with 0 after that.
    ThreadCrashed,
    /// The solution and the interactor waited for each other until time ran out.
    Standstill,
    /// The output differs from the expected file, first at this line.
    OutputDiffers {
        line: usize,
    },
    /// Like `OutputDiffers`, for a file that the solution wrote.
    FileDiffers {
        name: PathBuf,
        line: usize,
    },
    /// The solution left no regular file of this name.
    MissingFile(PathBuf),
    /// The case expects an exit code other than 0, and the solution gave another.
    WrongExitCode {
        expected: i32,
        actual: i32,
    },
    Rejected(Decider),
    DeciderFailed(Decider, DeciderFailure),
    /// In a multi-pass problem, the checker rejected the output and also asked for another pass.
    PassAfterRejection,
    TooManyPasses {
        max: u32,
    },
    /// The case names a checker that the problem does not have.
    NoSuchChecker,
    NoExpectedFile,
    /// A run that ends like this is never saved.
    #[serde(skip)]
    Machine(MachineFault),
}

/// A helper that decides whether a solution is right.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Decider {
    Checker,
    Interactor,
}

/// Why a checker or an interactor gave no decision.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum DeciderFailure {
    /// It exceeded a limit, or was killed by a signal.
    Run(RunFailure),
    /// It died of an uncaught exception.
    Crashed,
    /// It reported a fault in the test or in itself.
    ReportedFault,
    /// The testlib protocol is in force, and it exited with a code of the ICPC protocol.
    IcpcCodeUnderTestlib(i32),
    UnknownTestlibCode(i32),
    UnknownIcpcCode(i32),
    /// It gave testlib's `points`, with a number that is not from 0 to 1.
    PointsOutOfRange(f64),
    /// It exited with testlib's code for `points`, and gave no number.
    PointsMissing,
    /// It gave testlib's `_pc`, with a number above 100.
    PercentOutOfRange(u32),
}

/// What a solution used on a case.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// If set, the solution would have used more had it been left to run.
    pub stop: Option<Stop>,
    /// See [`Termination::sampled`].
    pub sampled: bool,
}

impl FailureReason {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Run(failure) => failure.verdict(),
            Self::ThreadCrashed => Verdict::Re,
            Self::Standstill => Verdict::Tle,
            Self::OutputDiffers { .. }
            | Self::FileDiffers { .. }
            | Self::MissingFile(_)
            | Self::WrongExitCode { .. }
            | Self::Rejected(_) => Verdict::Wa,
            Self::DeciderFailed(..)
            | Self::PassAfterRejection
            | Self::TooManyPasses { .. }
            | Self::NoSuchChecker
            | Self::NoExpectedFile
            | Self::Machine(_) => Verdict::Je,
        }
    }
}

impl Outcome {
    /// The outcome of a case that failed before anything could be measured.
    pub fn failed(reason: FailureReason) -> Self {
        Self {
            reason: Some(reason),
            ..Self::default()
        }
    }

    /// Never `Pc`: whether an award is only part of the points depends on the case's group.
    pub fn verdict(&self) -> Verdict {
        self.reason
            .as_ref()
            .map_or(Verdict::Ac, FailureReason::verdict)
    }

    /// True if the case is accepted and none of its points are withheld.
    pub fn earns_in_full(&self, points: CasePoints) -> bool {
        self.reason.is_none() && points.is_earned_in_full(self.award)
    }

    /// True if this outcome, which was reached under some other time limit, is that under `limits`.
    pub fn holds_under(&self, limits: &Limits) -> bool {
        self.usage.cpu <= limits.time
            && self.usage.wall <= limits.wall()
            && self.verdict() != Verdict::Tle
    }

    /// True if the cause may be one that the user can put right without changing a file, such as
    /// a library that is not installed, or a machine that stood still.
    pub fn may_depend_on_machine(&self) -> bool {
        let was_idle = matches!(
            self.reason,
            Some(FailureReason::Standstill | FailureReason::Run(RunFailure::WallLimit { .. }))
        );
        was_idle || matches!(self.verdict(), Verdict::Re | Verdict::Je)
    }

    /// True if the solution was too slow by so little that a busy machine could be the cause.
    pub fn is_borderline_timeout(&self) -> bool {
        let could_be_load = match self.usage.stop {
            // It got to its end within the overrun that it was allowed.
            None => true,
            // Without sampling, waiting for a core looks the same as sleeping.
            Some(Stop::Wall) => !self.usage.sampled,
            Some(_) => false,
        };
        self.verdict() == Verdict::Tle && could_be_load
    }
}

impl From<&Termination> for Usage {
    fn from(termination: &Termination) -> Self {
        Self {
            cpu: termination.cpu,
            wall: termination.wall,
            memory: termination.memory,
            stop: termination.stop,
            sampled: termination.sampled,
        }
    }
}
