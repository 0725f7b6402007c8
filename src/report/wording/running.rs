//! The words for why a run or a case failed.

use crate::model::{
    Award, Decider, DeciderFailure, Exit, FailedRun, FailureReason, MAX_THREADS, Outcome,
    RunFailure,
};
use crate::text::{duration, format_points, size};
use std::fmt::{Display, Formatter, Result};

/// Why an outcome did not earn all of its points: its reason, or else the checker's award.
pub fn shortcoming(outcome: &Outcome) -> String {
    match (&outcome.reason, outcome.award) {
        (Some(reason), _) => reason.to_string(),
        (None, Some(Award::Fraction(share))) => format!("the checker gave {share} of the points"),
        (None, Some(Award::Points(points))) => {
            format!("the checker gave {} points", format_points(points))
        }
        (None, Some(Award::Invalid(error))) => error.to_string(),
        (None, None) => String::new(),
    }
}

impl Display for FailureReason {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Run(failure) => failure.fmt(f),
            Self::ThreadCrashed => f.write_str("a thread died of an uncaught exception"),
            Self::Standstill => f.write_str("the conversation came to a standstill (wall-clock)"),
            Self::OutputDiffers { line } => write!(f, "the output differs at line {line}"),
            Self::FileDiffers { name, line } => {
                write!(f, "the file {} differs at line {line}", name.display())
            }
            Self::MissingFile(name) => write!(f, "it did not write the file {}", name.display()),
            Self::WrongExitCode { expected, actual } => {
                write!(
                    f,
                    "exited with code {actual}, but the case expects {expected}"
                )
            }
            Self::Rejected(decider) => write!(f, "the {decider} rejected it"),
            Self::DeciderFailed(decider, failure) => write!(f, "the {decider} {failure}"),
            Self::PassAfterRejection => {
                f.write_str("the checker rejected the output, yet asked for another pass")
            }
            Self::TooManyPasses { max } => {
                write!(f, "the checker asked for more than {max} passes")
            }
            Self::NoSuchChecker => f.write_str("no checker has the name that this case asks for"),
            Self::NoExpectedFile => f.write_str("it has no expected file"),
            Self::Machine(fault) => fault.fmt(f),
        }
    }
}

impl Display for Decider {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
        })
    }
}

// The rest are predicates: the name of the program comes before them, or is understood.

impl Display for DeciderFailure {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Run(failure) => failure.fmt(f),
            Self::Crashed => f.write_str("crashed"),
            Self::ReportedFault => f.write_str("reported a fault in the test or in itself"),
            Self::IcpcCodeUnderTestlib(code) => write!(
                f,
                "exited with {code}; if it follows the ICPC protocol, set protocol = \"icpc\" in \
                 problem.toml"
            ),
            Self::UnknownTestlibCode(code) => write!(
                f,
                "exited with {code}, which means nothing in the testlib protocol"
            ),
            Self::UnknownIcpcCode(code) => write!(
                f,
                "exited with {code}, but must exit with 42 to accept or 43 to reject"
            ),
            Self::PointsOutOfRange(points) => write!(
                f,
                "gave {points} points, but points are the share of the case, from 0 to 1"
            ),
            Self::PercentOutOfRange(percent) => write!(
                f,
                "ended with _pc({percent}), but that is a percentage of the case, from 0 to 100"
            ),
            Self::PointsMissing => f.write_str(
                "exited with 7, but its message does not start with `points` and a number",
            ),
        }
    }
}

impl Display for RunFailure {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match *self {
            Self::OutputLimit { limit } => {
                write!(f, "printed more than the limit of {}", size(limit))
            }
            Self::FileLimit { limit } => write!(
                f,
                "wrote more than the limit of {}, or too many files, into its folder",
                size(limit)
            ),
            Self::MemoryLimit { limit } => write!(f, "used more than the limit of {}", size(limit)),
            Self::OutOfMemory { limit } => {
                write!(f, "ran out of memory; the limit is {}", size(limit))
            }
            Self::CpuLimit {
                used,
                limit,
                stopped,
            } => write!(
                f,
                "{} {} of CPU time; the limit is {}",
                if stopped { "was stopped after" } else { "took" },
                duration(used),
                duration(limit)
            ),
            Self::WallLimit { elapsed, limit } => write!(
                f,
                "was stopped after {} of wall-clock time, mostly asleep or waiting; \
                 the limit is {}",
                duration(elapsed),
                duration(limit)
            ),
            Self::TooManyThreads => {
                write!(f, "started more than {MAX_THREADS} threads or processes")
            }
            Self::BadExit(exit) => exit.fmt(f),
        }
    }
}

impl Display for FailedRun {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{} ({})", self.failure, self.failure.verdict())?;
        for line in &self.stderr.lines {
            write!(f, "\n{line}")?;
        }
        Ok(())
    }
}

impl Display for Exit {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let signal = match *self {
            Self::Code(code) => return write!(f, "exited with code {code}"),
            Self::Signal(signal) => signal,
        };
        let Some(name) = signal_hook::low_level::signal_name(signal) else {
            return write!(f, "was killed by signal {signal}");
        };
        write!(f, "was killed by {name} (signal {signal})")?;
        match usual_cause(signal) {
            Some(cause) => write!(f, ": {cause}"),
            None => Ok(()),
        }
    }
}

fn usual_cause(signal: i32) -> Option<&'static str> {
    match signal {
        libc::SIGSEGV => Some("a segmentation fault, from a bad pointer or index, or a full stack"),
        libc::SIGABRT => Some("it aborted, as on a failed assertion or an uncaught exception"),
        libc::SIGFPE => Some("an arithmetic error, such as a division by zero"),
        libc::SIGILL | libc::SIGTRAP => Some("often undefined behaviour, such as a missing return"),
        _ => None,
    }
}
