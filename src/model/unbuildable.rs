//! Why a source did not become a program.

use super::{RunFailure, Verdict};

/// What is wrong with a source, or with its language on this machine.
#[derive(Clone, Debug)]
pub enum Unbuildable {
    UnknownLanguage(UnknownLanguage),
    NotInstalled(MissingToolchain),
    /// `judge` would not give it to a compiler.
    Refused(SourceRefusal),
    DoesNotCompile(CompileError),
}

#[derive(Clone, Debug)]
pub enum UnknownLanguage {
    /// The problem names a language that the language table lacks.
    Named(String),
    /// No language has the files' extensions. `known` lists one extension of each language.
    Extension { known: String },
}

#[derive(Clone, Debug)]
pub struct MissingToolchain {
    pub language: String,
    /// The compiler or interpreter, as the language's commands name it.
    pub tool: String,
    pub cause: ToolProblem,
}

#[derive(Clone, Debug)]
pub enum ToolProblem {
    NotOnPath,
    /// This holds the system's message.
    CannotStart(String),
    /// It failed when it was asked where it is installed. This holds its first line of stderr.
    Fails(String),
    /// Its folder has a name that cannot stand in `PATH`.
    ColonInPath,
}

/// Sizes are in bytes, and `source` is the name of the source.
#[derive(Clone, Debug)]
pub enum SourceRefusal {
    LanguageNotAllowed {
        language: String,
    },
    OverProblemLimit {
        max_bytes: u64,
    },
    TooLarge {
        max_bytes: u64,
        max_files: usize,
    },
    NoFiles {
        source: String,
    },
    NoMainFile {
        source: String,
        extension: String,
    },
    MixedLanguages {
        source: String,
        languages: Vec<String>,
    },
    /// A Cargo package has binary targets of these names, and none is its default.
    SeveralTargets(Vec<String>),
    /// Its folder could not be listed. This holds the error's message.
    Unlistable(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct CompileError {
    pub cause: CompileFailure,
    /// The start of what the compiler printed.
    pub message: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CompileFailure {
    /// The compiler exited with an error, and its message says why.
    Rejected,
    /// The compiler exceeded a limit or was killed.
    Aborted(RunFailure),
    IsLibrary,
    NoMainClass,
    /// A Cargo package has no binary target, or several.
    NoSingleBinary,
}

/// A program that a command cannot do without, such as a checker, and that cannot be built.
#[derive(Clone, Debug)]
pub struct UnbuildableProgram {
    /// As the user would type it.
    pub path: String,
    pub cause: Unbuildable,
}

impl std::error::Error for Unbuildable {}
impl std::error::Error for UnbuildableProgram {}

/// Which verdict a solution gets if it cannot even be given to a compiler.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnbuildablePolicy {
    /// The command cannot do its job.
    JudgeError,
    /// For a submission of a problem that comes with many languages. One that this machine cannot
    /// build is skipped, and does not fail the command.
    SkipUnavailableLanguage,
    /// For a student's work. The student's own mistake scores nothing, and is no judge error.
    SkipStudentMistake,
}

impl Unbuildable {
    pub fn is_language_unavailable(&self) -> bool {
        matches!(self, Self::UnknownLanguage(_) | Self::NotInstalled(_))
    }

    pub fn verdict(&self, policy: UnbuildablePolicy) -> Verdict {
        use UnbuildablePolicy::{JudgeError, SkipStudentMistake, SkipUnavailableLanguage};
        match (self, policy) {
            (
                Self::DoesNotCompile(_) | Self::Refused(SourceRefusal::LanguageNotAllowed { .. }),
                _,
            ) => Verdict::Ce,
            (_, JudgeError) => Verdict::Je,
            (Self::UnknownLanguage(_), _) => Verdict::Skip,
            (Self::NotInstalled(_), SkipUnavailableLanguage) => Verdict::Skip,
            (Self::NotInstalled(_), SkipStudentMistake) => Verdict::Je,
            (Self::Refused(_), SkipUnavailableLanguage) => Verdict::Ce,
            (Self::Refused(_), SkipStudentMistake) => Verdict::Skip,
        }
    }
}
