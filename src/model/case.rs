//! A case: one test of a problem.
//!
//! A case has two halves. [`CaseInput`] is what the solution is given, and becomes an
//! `Invocation`. [`CaseExpected`] is what the solution must do, and becomes an `Expected`. A new
//! field of a case belongs in one of the two, and in [`Case::identity`].

use super::Comparison;
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Case {
    /// Such as `sample/1`.
    pub name: String,
    /// The name of the group that holds it, which is empty if there is none.
    pub group: String,
    /// True if a student's feedback may show this case's data.
    pub public: bool,
    pub input: CaseInput,
    pub expected: CaseExpected,
    pub validator_args: ValidatorArgs,
    /// The index of an earlier case with the same files and settings, as when one case is linked
    /// into several groups. Only that earlier case is run.
    pub same_as: Option<usize>,
}

/// What a solution is given. A validator gets the same, with its own arguments first.
#[derive(Clone, Debug)]
pub struct CaseInput {
    pub stdin: Data,
    pub args: Vec<String>,
    /// A folder whose contents are copied into the solution's working folder.
    pub files: Option<PathBuf>,
}

/// What decides whether a solution was right.
#[derive(Clone, Debug)]
pub struct CaseExpected {
    /// The expected file. A problem with a checker or an interactor can do without it.
    pub stdout: Option<Data>,
    /// How the output is compared with the expected file, if the problem has no checker.
    pub comparison: Comparison,
    /// The one checker that decides this case. `None` means all of the problem's checkers.
    pub checker_name: Option<String>,
    pub checker_args: Vec<String>,
}

/// The arguments that the problem's validators get with this case's input.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ValidatorArgs {
    ForAll(Vec<String>),
    /// By the validator's file name, with or without its extension.
    ByName(BTreeMap<String, Vec<String>>),
}

/// The content of an input or of an expected file.
#[derive(Clone, Debug)]
pub enum Data {
    File {
        path: PathBuf,
        kind: DataKind,
    },
    /// Used as they are: if they are text, they have already been cleaned.
    Bytes(Arc<[u8]>),
}

/// How a problem's files are read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DataKind {
    /// Cleaned of what an editor may have added, such as CRLF or a byte-order mark.
    Text,
    /// Used byte for byte.
    Binary,
}

/// A part of a case that can be large, and so is known by a key rather than by its content.
#[derive(Clone, Copy)]
pub enum CaseContent<'a> {
    Data(&'a Data),
    Folder(&'a Path),
}

/// All of a case that can change its outcome. Two cases with equal identities get equal outcomes.
#[derive(Serialize)]
pub struct CaseIdentity<'a, Key> {
    input: InputIdentity<'a, Key>,
    expected_stdout: Option<Key>,
    comparison: Comparison,
    checker_name: Option<&'a str>,
    checker_args: &'a [String],
}

/// All of a case that the solution can see.
#[derive(PartialEq, Eq, Hash, Serialize)]
pub struct InputIdentity<'a, Key> {
    stdin: Key,
    args: &'a [String],
    files: Option<Key>,
}

impl Case {
    /// `None` for a case that is only in memory.
    pub fn input_path(&self) -> Option<&Path> {
        self.input.stdin.path()
    }

    pub fn expected_path(&self) -> Option<&Path> {
        self.expected.stdout.as_ref()?.path()
    }

    /// `key_of` says what stands for a file or folder: its real path, or a hash of its content.
    pub fn identity<Key, Error>(
        &self,
        mut key_of: impl FnMut(CaseContent<'_>) -> Result<Key, Error>,
    ) -> Result<CaseIdentity<'_, Key>, Error> {
        // Every field is named, so that the compiler points here when one is added.
        let CaseExpected {
            stdout,
            comparison,
            checker_name,
            checker_args,
        } = &self.expected;
        Ok(CaseIdentity {
            input: self.input.identity(&mut key_of)?,
            expected_stdout: match stdout {
                Some(data) => Some(key_of(CaseContent::Data(data))?),
                None => None,
            },
            comparison: *comparison,
            checker_name: checker_name.as_deref(),
            checker_args,
        })
    }
}

impl CaseInput {
    /// The solution's half of [`Case::identity`].
    pub fn identity<Key, Error>(
        &self,
        mut key_of: impl FnMut(CaseContent<'_>) -> Result<Key, Error>,
    ) -> Result<InputIdentity<'_, Key>, Error> {
        // Every field is named, so that the compiler points here when one is added.
        let Self { stdin, args, files } = self;
        Ok(InputIdentity {
            stdin: key_of(CaseContent::Data(stdin))?,
            args,
            files: match files {
                Some(folder) => Some(key_of(CaseContent::Folder(folder))?),
                None => None,
            },
        })
    }
}

impl ValidatorArgs {
    /// The arguments of the validator whose source is at `path`.
    pub fn for_validator(&self, path: &Path) -> &[String] {
        match self {
            Self::ForAll(args) => args,
            Self::ByName(by_name) => {
                let find = |name: Option<&std::ffi::OsStr>| by_name.get(name?.to_str()?);
                let args = find(path.file_stem()).or(find(path.file_name()));
                args.map_or(&[], Vec::as_slice)
            }
        }
    }
}

impl Data {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File { path, .. } => Some(path),
            Self::Bytes(_) => None,
        }
    }
}

impl DataKind {
    /// The file at `path`, to be read as this kind.
    pub fn file(self, path: impl Into<PathBuf>) -> Data {
        Data::File {
            path: path.into(),
            kind: self,
        }
    }
}
