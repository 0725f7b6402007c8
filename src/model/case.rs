//! A case: one test of a problem.
//!
//! A case has two halves. [`CaseInput`] is what the solution is given, and becomes an
//! `Invocation`. [`CaseExpected`] is what the solution must do, and becomes an `Expected`. A new
//! field of a case belongs in one of the two, and in [`Case::identity`].

use super::Comparison;
use serde::Serialize;
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::File;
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
    /// If it has a `.toml`, `.files` or `.outfiles`: their path without that extension.
    pub parts_path: Option<PathBuf>,
    /// The index of an earlier case with the same files and settings, as when one case is linked
    /// into several groups. Only that earlier case is run.
    pub same_as: Option<usize>,
}

/// What a solution is given. A validator gets the same, with its own arguments first.
#[derive(Clone, Debug)]
pub struct CaseInput {
    pub stdin: Data,
    pub args: Vec<String>,
    /// What the working folder holds at the start. A later file replaces an earlier one.
    pub files: Vec<NamedFile>,
    /// The name under which the input also lies in the working folder.
    pub input_file: Option<Arc<Path>>,
    /// True if a solution gets the input only in that file.
    pub is_only_in_file: bool,
}

/// A file in a solution's working folder.
#[derive(Clone, Debug)]
pub struct NamedFile {
    /// Its path from that folder.
    pub name: PathBuf,
    pub data: Data,
}

/// What decides whether a solution was right.
#[derive(Clone, Debug)]
pub struct CaseExpected {
    /// The expected file. A problem with a checker or an interactor can do without it. So can
    /// a case that expects `files`, and then standard output is not judged.
    pub stdout: Option<Data>,
    /// The file that is judged in place of standard output.
    pub output_file: Option<Arc<Path>>,
    /// More files that the solution must leave.
    pub files: Vec<NamedFile>,
    pub exit_code: i32,
    /// How the output is compared with the expected file, if the problem has no checker.
    pub comparison: Comparison,
    /// The one checker that decides this case. `None` means all of the problem's checkers.
    pub checker_name: Option<String>,
    pub checker_args: Vec<String>,
}

/// One of the things that a solution writes, and that is judged.
pub struct JudgedOutput<'a> {
    /// `None` for standard output.
    pub file: Option<&'a Path>,
    pub answer: Option<&'a Data>,
    pub comparison: Comparison,
}

/// The arguments that the problem's validators get with this case's input.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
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
    /// A long output. The file has no name, and is gone once this is dropped.
    Temporary {
        file: Arc<File>,
        kind: DataKind,
    },
}

/// How a problem's files are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DataKind {
    /// Cleaned of what an editor may have added, such as CRLF or a byte-order mark.
    #[default]
    Text,
    /// Used byte for byte.
    Binary,
    /// Like `Binary`, for a file such as a picture, in a problem whose other files are text.
    NotText,
}

/// All of a case that can change its outcome. Two cases with equal identities get equal outcomes.
#[derive(Serialize)]
pub struct CaseIdentity<'a, Key> {
    input: InputIdentity<'a, Key>,
    expected_stdout: Option<Key>,
    output_file: Option<&'a OsStr>,
    expected_files: Vec<(&'a OsStr, Key)>,
    exit_code: i32,
    comparison: Comparison,
    checker_name: Option<&'a str>,
    checker_args: &'a [String],
}

/// All of a case that the solution can see.
#[derive(PartialEq, Eq, Hash, Serialize)]
pub struct InputIdentity<'a, Key> {
    stdin: Key,
    args: &'a [String],
    files: Vec<(&'a OsStr, Key)>,
    input_file: Option<&'a OsStr>,
    is_only_in_file: bool,
}

impl Case {
    /// `None` for a case that is only in memory, or that has no input.
    pub fn input_path(&self) -> Option<&Path> {
        self.input.stdin.path()
    }

    /// What a message names the case by: its input file, or else its other parts or its name.
    pub fn place(&self) -> &Path {
        let path = self.input_path().or(self.parts_path.as_deref());
        path.unwrap_or(Path::new(&self.name))
    }

    pub fn expected_path(&self) -> Option<&Path> {
        self.expected.stdout.as_ref()?.path()
    }

    /// `key_of` says what stands for some data: its real path, or a hash of its content.
    pub fn identity<Key, Error>(
        &self,
        mut key_of: impl FnMut(&Data) -> Result<Key, Error>,
    ) -> Result<CaseIdentity<'_, Key>, Error> {
        // Every field is named, so that the compiler points here when one is added.
        let CaseExpected {
            stdout,
            output_file,
            files,
            exit_code,
            comparison,
            checker_name,
            checker_args,
        } = &self.expected;
        Ok(CaseIdentity {
            input: self.input.identity(&mut key_of)?,
            expected_stdout: stdout.as_ref().map(&mut key_of).transpose()?,
            output_file: output_file.as_deref().map(Path::as_os_str),
            expected_files: keys_by_name(files, key_of)?,
            exit_code: *exit_code,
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
        mut key_of: impl FnMut(&Data) -> Result<Key, Error>,
    ) -> Result<InputIdentity<'_, Key>, Error> {
        // Every field is named, so that the compiler points here when one is added.
        let Self {
            stdin,
            args,
            files,
            input_file,
            is_only_in_file,
        } = self;
        Ok(InputIdentity {
            stdin: key_of(stdin)?,
            args,
            files: keys_by_name(files, key_of)?,
            input_file: input_file.as_deref().map(Path::as_os_str),
            is_only_in_file: *is_only_in_file,
        })
    }
}

fn keys_by_name<Key, Error>(
    files: &[NamedFile],
    mut key_of: impl FnMut(&Data) -> Result<Key, Error>,
) -> Result<Vec<(&OsStr, Key)>, Error> {
    let keyed = |file: &'_ NamedFile| key_of(&file.data);
    let keys = files.iter().map(keyed).collect::<Result<Vec<_>, _>>()?;
    Ok(files
        .iter()
        .map(|file| file.name.as_os_str())
        .zip(keys)
        .collect())
}

impl CaseExpected {
    /// Whether standard output, or the file in its place, is judged.
    pub fn judges_stdout(&self) -> bool {
        self.stdout.is_some() || self.files.is_empty()
    }

    /// In the order in which they are judged. There is at least one.
    pub fn outputs(&self) -> Vec<JudgedOutput<'_>> {
        let mut outputs = Vec::new();
        if self.judges_stdout() {
            outputs.push(JudgedOutput {
                file: self.output_file.as_deref(),
                answer: self.stdout.as_ref(),
                comparison: self.comparison,
            });
        }
        for file in &self.files {
            outputs.push(JudgedOutput {
                file: Some(&file.name),
                answer: Some(&file.data),
                comparison: if file.data.is_picture_or_such() {
                    Comparison::EXACT
                } else {
                    self.comparison
                },
            });
        }
        outputs
    }
}

impl ValidatorArgs {
    /// The arguments of the validator whose source is at `path`.
    pub fn for_validator(&self, path: &Path) -> &[String] {
        match self {
            Self::ForAll(args) => args,
            Self::ByName(by_name) => {
                let find = |name: Option<&OsStr>| by_name.get(name?.to_str()?);
                let args = find(path.file_stem()).or(find(path.file_name()));
                args.map_or(&[], Vec::as_slice)
            }
        }
    }
}

impl Data {
    pub fn empty() -> Self {
        Self::Bytes(Arc::default())
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File { path, .. } => Some(path),
            Self::Bytes(_) | Self::Temporary { .. } => None,
        }
    }

    fn is_picture_or_such(&self) -> bool {
        match self {
            Self::File { kind, .. } | Self::Temporary { kind, .. } => *kind == DataKind::NotText,
            Self::Bytes(_) => false,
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
