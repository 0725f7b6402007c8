//! Puts files into a launcher's working folder before a run, and reads back what the run left.

use super::invocation::{InitialFile, ReadBack};
use super::launcher::Launcher;
use super::program::Program;
use crate::files;
use crate::model::{FileContent, FileSet};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io;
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
                files::copy_data(data, &mut File::create(folder.join(name))?)?;
            }
            InitialFile::Bytes { name, bytes } => fs::write(folder.join(name), bytes)?,
            InitialFile::ContentsOf(source) => copy_contents(source, folder)?,
            InitialFile::Set(set) => write_set(set, folder)?,
        }
    }
    Ok(())
}

fn copy_contents(source: &Path, folder: &Path) -> Result<()> {
    for entry in files::walk(source, files::Links::Follow) {
        let entry = entry?;
        if entry.file_type().is_file() {
            copy_file(entry.path(), &folder.join(entry.relative_path()))?;
        }
    }
    Ok(())
}

/// Unlike `fs::copy`, this leaves the mode behind, so that the copy can always be written and run.
fn copy_file(from: &Path, to: &Path) -> Result<()> {
    let copy = || {
        fs::create_dir_all(to.parent().unwrap_or(to))?;
        let mut options = File::options();
        options.write(true).create(true).truncate(true).mode(0o755);
        io::copy(&mut File::open(from)?, &mut options.open(to)?)
    };
    copy()
        .with_context(|| format!("cannot copy {} into the working folder", files::shown(from)))?;
    Ok(())
}

fn write_set(set: &FileSet, folder: &Path) -> io::Result<()> {
    // The set is sorted, so a folder comes before the files in it.
    for (name, content) in set {
        match content {
            FileContent::Folder => fs::create_dir_all(folder.join(name))?,
            FileContent::Bytes(bytes) => fs::write(folder.join(name), bytes)?,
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
        if !wanted.includes(name) {
            continue;
        }
        let content = if entry.file_type().is_dir() {
            FileContent::Folder
        } else {
            read_file(entry.path())
        };
        set.insert(name.to_owned(), content);
    }
    Ok(set)
}

/// Only the caller knows which files matter, so one that cannot be read is recorded as such.
fn read_file(path: &Path) -> FileContent {
    match files::read(path, files::MAX_DATA_BYTES) {
        Ok(bytes) => FileContent::Bytes(bytes),
        Err(error) => {
            debug!(
                error = format!("{error:#}"),
                "a program left an unreadable file"
            );
            FileContent::Unreadable
        }
    }
}
