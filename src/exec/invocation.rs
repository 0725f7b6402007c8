//! What differs from one run of a program to the next: its inputs and its limits.

use super::program::Program;
use crate::model::{CaseInput, Data, FileSet, Limits, Stderr};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub struct Invocation<'a> {
    /// These follow the words of the program's own command.
    pub args: Vec<Argument>,
    pub stdin: Stdin<'a>,
    /// What the working folder holds at the start. A later entry replaces an earlier one's files.
    pub files: Vec<InitialFile<'a>>,
    /// The problem's limits. `execute` adds the allowances of the program's language.
    pub limits: Limits,
    /// The program is stopped at this multiple of its time limit.
    pub overrun_factor: f64,
    pub read_back: ReadBack,
    pub kind: RunKind,
}

pub enum Argument {
    Word(OsString),
    /// The full path of this name in the working folder, which is not known until the run starts.
    PathInFolder(&'static str),
}

pub enum Stdin<'a> {
    Empty,
    Data(&'a Data),
    /// One of the initial files.
    FileInFolder(&'static str),
    /// The program reads what the interactor writes, and the interactor what the program writes.
    Interactor(Box<Interactor<'a>>),
}

pub struct Interactor<'a> {
    pub program: &'a Program,
    /// Its `stdin` is not used.
    pub invocation: Invocation<'a>,
    /// Reads its exit code and standard error. Unless it has accepted, the solution is stopped.
    pub has_accepted: fn(i32, &Stderr) -> bool,
}

pub enum InitialFile<'a> {
    Data {
        name: &'static str,
        data: &'a Data,
    },
    Bytes {
        name: &'static str,
        bytes: &'a [u8],
    },
    /// A copy of everything in this folder.
    ContentsOf(&'a Path),
    /// What an earlier run left.
    Set(&'a FileSet),
}

/// Which of the files that the program leaves go into the observation.
///
/// Symbolic links among them are followed, so only a problem's own programs may be read back.
pub enum ReadBack {
    Nothing,
    /// These files, and all that is in these folders.
    Only(&'static [&'static str]),
    AllExcept(&'static [&'static str]),
}

impl ReadBack {
    pub(super) fn includes(&self, name: &Path) -> bool {
        match self {
            Self::Nothing => false,
            Self::Only(wanted) => wanted.iter().any(|path| name.starts_with(path)),
            Self::AllExcept(unwanted) => !unwanted.iter().any(|path| name == *path),
        }
    }
}

pub enum RunKind {
    Ordinary,
    /// A compiler works in the folder of a build. Its standard error is joined to its standard
    /// output, so that its message stays in order.
    Compiler(BuildAccess),
}

pub struct BuildAccess {
    pub current_dir: PathBuf,
    pub readable: Vec<PathBuf>,
    pub writable: Vec<PathBuf>,
}

impl<'a> Invocation<'a> {
    /// A run with no arguments, no input and an empty working folder.
    pub fn new(limits: Limits) -> Self {
        Self {
            args: Vec::new(),
            stdin: Stdin::Empty,
            files: Vec::new(),
            limits,
            overrun_factor: 1.0,
            read_back: ReadBack::Nothing,
            kind: RunKind::Ordinary,
        }
    }

    /// A run on the input of a case. Every command gives a case to a program through this.
    pub fn for_case(input: &'a CaseInput, limits: Limits) -> Self {
        // Every field is named, so that the compiler points here when one is added.
        let CaseInput { stdin, args, files } = input;
        Self {
            args: Argument::words(args),
            stdin: Stdin::Data(stdin),
            files: Vec::from_iter(files.as_deref().map(InitialFile::ContentsOf)),
            ..Self::new(limits)
        }
    }
}

impl Argument {
    pub fn words(words: &[String]) -> Vec<Self> {
        words.iter().map(|word| Self::Word(word.into())).collect()
    }
}
