//! What differs from one run of a program to the next: its inputs and its limits.

use super::program::Program;
use crate::model::{Case, CaseInput, Data, Exit, FileSet, Limits, NamedFile, Stderr, Termination};
use std::borrow::Cow;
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
    pub capture: Capture<'a>,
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
    /// `judge`'s own standard input.
    Inherited,
    /// One of the initial files.
    FileInFolder(&'static str),
    /// The program reads what the interactor writes, and the interactor what the program writes.
    Interactor(Box<Interactor<'a>>),
}

type IsAcceptance = dyn Fn(i32, &Stderr) -> bool;

pub struct Interactor<'a> {
    pub program: &'a Program,
    /// Its `stdin` is not used.
    pub invocation: Invocation<'a>,
    /// Reads its exit code and standard error. Unless it has accepted, the solution is stopped.
    pub is_acceptance: Box<IsAcceptance>,
    /// True if a long conversation that fails is worth holding again, to record its end.
    pub records_failure: bool,
}

pub enum InitialFile<'a> {
    Data {
        name: Cow<'a, Path>,
        data: &'a Data,
    },
    Bytes {
        name: &'static str,
        bytes: &'a [u8],
    },
    /// What an earlier run left.
    Set(&'a FileSet),
}

/// How standard output goes into the observation.
#[derive(Clone, Copy)]
pub enum Capture<'a> {
    /// In memory, however long it is.
    Whole,
    /// A long output is not held in memory. It is likely to be the same as `expected`.
    Bounded { expected: Option<&'a Data> },
}

/// Which of the files that the program leaves go into the observation.
pub enum ReadBack {
    Nothing,
    /// Those of these names that are regular files. This is the only kind that is safe for a
    /// solution: the others follow symbolic links, which could lead to the expected file.
    RegularFiles(Vec<PathBuf>),
    /// These files, and all that is in these folders.
    Only(&'static [&'static str]),
    AllExcept(&'static [&'static str]),
}

impl ReadBack {
    pub(super) fn includes(&self, name: &Path) -> bool {
        match self {
            Self::Nothing => false,
            Self::RegularFiles(wanted) => wanted.iter().any(|path| name == path),
            Self::Only(wanted) => wanted.iter().any(|path| name.starts_with(path)),
            Self::AllExcept(unwanted) => !unwanted.iter().any(|path| name.starts_with(path)),
        }
    }
}

pub enum RunKind {
    Ordinary,
    /// It writes straight to `judge`'s own standard output and error, so the observation has neither.
    Attached,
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
            capture: Capture::Whole,
            read_back: ReadBack::Nothing,
            kind: RunKind::Ordinary,
        }
    }

    /// A run on the input of a case. Every command gives a case to a program through this.
    pub fn for_case(input: &'a CaseInput, limits: Limits) -> Self {
        // Every field is named, so that the compiler points here when one is added.
        let CaseInput {
            stdin,
            args,
            files,
            input_file,
            // That holds for solutions, and not for validators.
            is_only_in_file: _,
        } = input;
        let mut initial_files = Vec::new();
        for NamedFile { name, data } in files {
            initial_files.push(InitialFile::data(name, data));
        }
        if let Some(name) = input_file {
            initial_files.push(InitialFile::data(&**name, stdin));
        }
        Self {
            args: Argument::words(args),
            stdin: Stdin::Data(stdin),
            files: initial_files,
            ..Self::new(limits)
        }
    }

    /// Like [`Self::for_case`], and the files that the case judges are read back.
    pub fn for_solution(case: &'a Case, limits: Limits) -> Self {
        let outputs = case.expected.outputs().into_iter();
        let names: Vec<_> = outputs
            .filter_map(|output| Some(output.file?.to_owned()))
            .collect();
        let is_printed = case.expected.output_file.is_none();
        let expected = case.expected.stdout.as_ref().filter(|_| is_printed);
        Self {
            capture: Capture::Bounded { expected },
            read_back: if names.is_empty() {
                ReadBack::Nothing
            } else {
                ReadBack::RegularFiles(names)
            },
            stdin: match case.input.is_only_in_file {
                true => Stdin::Empty,
                false => Stdin::Data(&case.input.stdin),
            },
            ..Self::for_case(&case.input, limits)
        }
    }
}

impl Interactor<'_> {
    pub(super) fn has_accepted(&self, termination: &Termination, stderr: &Stderr) -> bool {
        match (termination.stop, termination.exit) {
            (None, Exit::Code(code)) => (self.is_acceptance)(code, stderr),
            _ => false,
        }
    }
}

impl<'a> InitialFile<'a> {
    pub fn data(name: &'a (impl AsRef<Path> + ?Sized), data: &'a Data) -> Self {
        let name = Cow::Borrowed(name.as_ref());
        Self::Data { name, data }
    }
}

impl Argument {
    pub fn words(words: &[String]) -> Vec<Self> {
        words.iter().map(|word| Self::Word(word.into())).collect()
    }
}
