//! Puts files into a launcher's working folder before a run, and reads back what the run left.

use super::invocation::{InitialFile, ReadBack};
use super::launcher::Launcher;
use super::program::Program;
use crate::files;
use crate::model::{Data, DataKind, FileContent, FileSet, LongOutput, MAX_SHORT_OUTPUT, Output};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use tracing::debug;
use walkdir::WalkDir;

pub fn fill(launcher: &mut Launcher, program: &Program, initial: &[InitialFile<'_>]) -> Result<()> {
    // Most runs have no files, and then the folder need not be emptied afterwards.
    if program.data_files.is_empty() && initial.is_empty() {
        return Ok(());
    }
    let folder = launcher.folder_to_write();
    for name in &program.data_files {
        copy_file(&program.dir.join(name), &folder.join(name))?;
    }
    for file in initial {
        match file {
            InitialFile::Data { name, data } => {
                let mut file = create(&folder.join(name)).with_context(|| {
                    format!("cannot put {} into the working folder", name.display())
                })?;
                files::copy_data(data, &mut file)?;
            }
            InitialFile::Bytes { name, bytes } => fs::write(folder.join(name), bytes)?,
            InitialFile::Set(set) => write_set(set, folder)?,
        }
    }
    Ok(())
}

/// The file can always be written and run, whatever the mode of its original.
fn create(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create(true).truncate(true).mode(0o755);
    match options.open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            options.open(path)
        }
        result => result,
    }
}

fn copy_file(from: &Path, to: &Path) -> Result<()> {
    let copy = || io::copy(&mut File::open(from)?, &mut create(to)?);
    copy()
        .with_context(|| format!("cannot copy {} into the working folder", files::shown(from)))?;
    Ok(())
}

fn write_set(set: &FileSet, folder: &Path) -> Result<()> {
    // The set is sorted, so a folder comes before the files in it.
    for (name, content) in set {
        match content {
            FileContent::Folder => fs::create_dir_all(folder.join(name))?,
            FileContent::File(output) => {
                files::copy_data(&output.data(), &mut File::create(folder.join(name))?)?;
            }
            FileContent::Unreadable => {}
        }
    }
    Ok(())
}

pub fn read(launcher: &Launcher, wanted: &ReadBack) -> Result<FileSet> {
    let mut set = FileSet::new();
    for entry in WalkDir::new(launcher.folder()).min_depth(1) {
        let entry = entry.context("cannot list the working folder")?;
        let name = entry.relative_path();
        // The walk does not enter a link to a folder, so no part of the path is a link.
        let must_be_regular = matches!(wanted, ReadBack::RegularFiles(_));
        if !wanted.includes(name) || (must_be_regular && !entry.file_type().is_file()) {
            continue;
        }
        let content = if entry.file_type().is_dir() {
            FileContent::Folder
        } else if must_be_regular {
            if_readable(read_output(entry.path()))
        } else {
            if_readable(files::read(entry.path(), files::MAX_DATA_BYTES).map(Output::from))
        };
        set.insert(name.to_owned(), content);
    }
    Ok(set)
}

/// A long file is kept open, so it can still be read after the folder has been emptied.
fn read_output(path: &Path) -> Result<Output> {
    let (file, length) = files::open(path, files::MAX_DATA_BYTES)?;
    let mut bytes = Vec::new();
    (&file)
        .take(MAX_SHORT_OUTPUT as u64)
        .read_to_end(&mut bytes)?;
    let long = (length > MAX_SHORT_OUTPUT as u64).then(|| LongOutput {
        data: Data::Temporary {
            file: file.into(),
            kind: DataKind::Binary,
        },
        length,
        is_as_expected: false,
    });
    Ok(Output { bytes, long })
}

/// Only the caller knows which files matter, so one that cannot be read is recorded as such.
fn if_readable(content: Result<Output>) -> FileContent {
    match content {
        Ok(content) => FileContent::File(content),
        Err(error) => {
            debug!(
                error = format!("{error:#}"),
                "a program left an unreadable file"
            );
            FileContent::Unreadable
        }
    }
}
