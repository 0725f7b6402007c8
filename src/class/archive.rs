//! Reads a zip, entry by entry.

use crate::model::FileFault;
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use zip::ZipArchive;
use zip::read::Config;
use zip::unstable::read::ZipIterable;

/// The list of entries is held in memory, even of those that are never unpacked.
const MAX_ENTRIES: usize = 200_000;
const BUFFER_BYTES: usize = 32 << 10;

pub struct Archive {
    zip: ZipArchive<BufReader<File>>,
}

pub struct Entry {
    index: usize,
    /// It never leads out of a folder. Of a name that would, this is the part before the escape.
    pub name: PathBuf,
    pub kind: EntryKind,
    /// In bytes, once it is unpacked.
    pub size: u64,
}

#[derive(PartialEq)]
pub enum EntryKind {
    File,
    Folder,
    SymbolicLink,
    /// With the name as the zip has it.
    Escaping(String),
}

pub enum UnpackError {
    /// Something is wrong with a file, which concerns only its owner.
    Fault(FileFault),
    /// A failure to write, as on a full disk, which stops the command.
    CannotWrite(anyhow::Error),
}

impl From<FileFault> for UnpackError {
    fn from(fault: FileFault) -> Self {
        Self::Fault(fault)
    }
}

impl UnpackError {
    pub fn cannot_write(path: &Path, error: io::Error) -> Self {
        Self::CannotWrite(anyhow::Error::new(error).context(format!(
            "cannot write {}; set JUDGE_CACHE_DIR to a folder with more room",
            path.display()
        )))
    }

    /// Fails if the error is no file's fault.
    pub fn into_fault(self) -> anyhow::Result<FileFault> {
        match self {
            Self::Fault(fault) => Ok(fault),
            Self::CannotWrite(error) => Err(error),
        }
    }
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self, FileFault> {
        let mut reader = BufReader::new(File::open(path).map_err(broken)?);
        let unlisted = ZipIterable::try_new(&mut reader, Config::default()).map_err(broken)?;
        if unlisted.len() > MAX_ENTRIES {
            return Err(FileFault::TooManyFiles {
                max_files: MAX_ENTRIES,
            });
        }
        let zip = ZipArchive::new(reader).map_err(broken)?;
        Ok(Self { zip })
    }

    pub fn entries(&self) -> Result<Vec<Entry>, FileFault> {
        let mut entries = Vec::new();
        for index in 0..self.zip.len() {
            let entry = self.zip.by_index_data(index).map_err(broken)?;
            let stored_name = entry.name().map_err(broken)?;
            let (name, escapes) = safe_start(&stored_name);
            let kind = if entry.is_dir() {
                EntryKind::Folder
            } else if escapes {
                EntryKind::Escaping(stored_name.into())
            } else if entry.is_symlink() {
                EntryKind::SymbolicLink
            } else {
                EntryKind::File
            };
            entries.push(Entry {
                index,
                name,
                kind,
                size: entry.size(),
            });
        }
        Ok(entries)
    }

    /// Writes the entry below `folder`. It never writes more than the size that the entry states.
    pub fn extract(&mut self, entry: &Entry, folder: &Path) -> Result<(), UnpackError> {
        let path = folder.join(&entry.name);
        let mut file = create_file(&path)?;
        let mut content = self.zip.by_index(entry.index).map_err(broken)?;
        let mut buffer = [0; BUFFER_BYTES];
        let mut written = 0;
        loop {
            let length = content.read(&mut buffer).map_err(broken)?;
            if length == 0 {
                return Ok(());
            }
            written += length as u64;
            if written > entry.size {
                return Err(broken("a file in it is larger than it says").into());
            }
            file.write_all(&buffer[..length])
                .map_err(|error| UnpackError::cannot_write(&path, error))?;
        }
    }
}

/// Makes an empty file, with the folders above it.
pub fn create_file(path: &Path) -> Result<File, UnpackError> {
    let folder = path.parent().unwrap_or(path);
    let created = fs::create_dir_all(folder).and_then(|()| File::create(path));
    created.map_err(|error| blame_name_or_machine(error, path))
}

pub fn create_folder(path: &Path) -> Result<(), UnpackError> {
    fs::create_dir_all(path).map_err(|error| blame_name_or_machine(error, path))
}

/// A name may be too long, or be used for both a file and a folder.
fn blame_name_or_machine(error: io::Error, path: &Path) -> UnpackError {
    use ErrorKind::{AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory};
    match error.kind() {
        AlreadyExists | InvalidFilename | InvalidInput | IsADirectory | NotADirectory => {
            broken(format!("a name in it cannot be used: {error}")).into()
        }
        _ => UnpackError::cannot_write(path, error),
    }
}

/// The name up to its first `..`, and whether it escapes. Even `ann/../bo` does, since it would
/// replace another student's file. Some Windows programs store backslashes.
fn safe_start(stored_name: &str) -> (PathBuf, bool) {
    let mut name = PathBuf::new();
    if stored_name.starts_with(['/', '\\']) {
        return (name, true);
    }
    for part in stored_name.split(['/', '\\']) {
        match part {
            ".." => return (name, true),
            "" | "." => {}
            _ => name.push(part),
        }
    }
    (name, false)
}

fn broken(error: impl ToString) -> FileFault {
    FileFault::BrokenArchive(error.to_string())
}
