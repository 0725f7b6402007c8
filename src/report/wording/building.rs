//! The words for why a program could not be built or run at all.

use crate::model::{
    CompileError, CompileFailure, Exit, MissingToolchain, NotJudged, RunFailure, SourceRefusal,
    ToolProblem, Unbuildable, UnbuildableProgram, UnknownLanguage,
};
use crate::text::{duration, excerpt, size};
use bstr::ByteSlice;
use std::fmt::{Display, Formatter, Result};

/// How much of a compiler's message is quoted within a sentence.
const QUOTED_LINES: usize = 30;
const QUOTED_CHARACTERS: usize = 1000;

/// Why a language cannot be used here, in brief and without the remedy. `None` if it can.
pub fn unavailable_language(cause: &Unbuildable) -> Option<String> {
    match cause {
        Unbuildable::UnknownLanguage(UnknownLanguage::Named(name)) => {
            Some(format!("its language, {name}, is not known"))
        }
        Unbuildable::UnknownLanguage(UnknownLanguage::Extension { .. }) => {
            Some("it is in no known language".into())
        }
        Unbuildable::NotInstalled(missing) => {
            let problem = match missing.cause {
                ToolProblem::NotOnPath => "is not installed or not on PATH",
                ToolProblem::CannotStart(_) => "cannot be started",
                ToolProblem::Fails(_) => "does not work",
                ToolProblem::ColonInPath => "lies in a folder with a colon in its path",
            };
            let MissingToolchain { language, tool, .. } = missing;
            Some(format!("{language} needs `{tool}`, which {problem}"))
        }
        Unbuildable::Refused(_) | Unbuildable::DoesNotCompile(_) => None,
    }
}

impl Display for Unbuildable {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        if let Some(in_brief) = unavailable_language(self) {
            f.write_str(&in_brief)?;
        }
        match self {
            Self::UnknownLanguage(UnknownLanguage::Named(name)) => {
                write!(f, "; add [languages.{name}] to judge.toml")
            }
            Self::UnknownLanguage(UnknownLanguage::Extension { known }) => {
                write!(f, " ({known}); others can be added in judge.toml")
            }
            Self::NotInstalled(MissingToolchain {
                language, cause, ..
            }) => {
                if let ToolProblem::CannotStart(detail) | ToolProblem::Fails(detail) = cause {
                    write!(f, " ({detail})")?;
                }
                write!(
                    f,
                    "; install it, or name another program under [languages.{language}] in \
                     judge.toml"
                )
            }
            Self::Refused(refusal) => refusal.fmt(f),
            Self::DoesNotCompile(error) => error.fmt(f),
        }
    }
}

impl Display for SourceRefusal {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::LanguageNotAllowed { language } => {
                write!(f, "the problem does not allow solutions in {language}")
            }
            Self::OverProblemLimit { max_bytes } => write!(
                f,
                "the source is larger than the problem's limit of {}",
                size(*max_bytes)
            ),
            Self::TooLarge {
                max_bytes,
                max_files,
            } => write!(
                f,
                "the source is larger than the limit of {} or {max_files} files",
                size(*max_bytes)
            ),
            Self::NoFiles { source } => write!(
                f,
                "{source} holds no files; symbolic links in it are not followed"
            ),
            Self::NoMainFile { source, extension } => write!(
                f,
                "cannot tell which file of {source} is the main one; name it main.{extension}"
            ),
            Self::MixedLanguages { source, languages } => write!(
                f,
                "{source} mixes {}; keep one language in it",
                languages.join(" and ")
            ),
            Self::SeveralTargets(names) => write!(
                f,
                "the package has the programs {}; name the source file of one",
                names.join(", ")
            ),
            Self::Unlistable(message) => f.write_str(message),
        }
    }
}

/// The cause, or the start of the compiler's message where that is the cause.
impl Display for CompileError {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self.cause {
            CompileFailure::Rejected => {
                let message = self.message.trim_ascii_end().to_str_lossy();
                write!(f, "{message:.QUOTED_CHARACTERS$}")
            }
            CompileFailure::Aborted(failure) => write_aborted_compiler(f, failure),
            CompileFailure::IsLibrary => {
                f.write_str("it builds as a library, not as a program with a main function")
            }
            CompileFailure::NoSingleBinary => {
                f.write_str("the package must have one program, or else one in src/main.rs")
            }
            CompileFailure::NoMainClass => f.write_str("no class has a main method"),
        }
    }
}

fn write_aborted_compiler(f: &mut Formatter<'_>, failure: RunFailure) -> Result {
    f.write_str("the compiler ")?;
    match failure {
        RunFailure::CpuLimit { limit, .. } | RunFailure::WallLimit { limit, .. } => {
            write!(f, "ran past its time limit of {}", duration(limit))
        }
        RunFailure::MemoryLimit { limit } | RunFailure::OutOfMemory { limit } => {
            write!(f, "passed its memory limit of {}", size(limit))
        }
        RunFailure::OutputLimit { .. }
        | RunFailure::FileLimit { .. }
        | RunFailure::TooManyThreads => {
            f.write_str("wrote too much, or started too many processes")
        }
        RunFailure::BadExit(Exit::Signal(signal)) => write!(f, "was killed by signal {signal}"),
        RunFailure::BadExit(exit) => exit.fmt(f),
    }
}

impl Display for UnbuildableProgram {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let Unbuildable::DoesNotCompile(error) = &self.cause else {
            return write!(f, "cannot build {}: {}", self.path, self.cause);
        };
        let mut lines = excerpt::message_start(&error.message, QUOTED_LINES).lines;
        if error.cause != CompileFailure::Rejected {
            lines.insert(0, error.to_string());
        }
        write!(f, "{} does not compile:\n{}", self.path, lines.join("\n"))
    }
}

impl Display for NotJudged {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Unbuildable(cause) => cause.fmt(f),
            Self::UnbuildableHelper(helper) => helper.fmt(f),
            Self::Machine(fault) => fault.fmt(f),
            Self::NoHandIn(why) => why.fmt(f),
            Self::NoTimeLimit { cause } => {
                f.write_str(
                    "the package states no time limit, and no accepted submission runs here to \
                     derive one",
                )?;
                if let Some(cause) = cause {
                    write!(f, " ({cause})")?;
                }
                f.write_str("; pass --time-limit")
            }
        }
    }
}
