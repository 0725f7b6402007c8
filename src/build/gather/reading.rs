//! Reads one file into a program's `Sources`.
//!
//! A *source file* is named on the compiler's command line. A *header* is code that only
//! accompanies the source files. The language tells the two apart by their extensions.

use super::request::Request;
use crate::build::error::BuildError;
use crate::build::language::PREBUILT;
use crate::build::sources::Sources;
use crate::model::{Author, FileLayout, MIB, SourceRefusal};
use crate::{files, text};
use bstr::ByteSlice;
use std::path::{Path, PathBuf};

// These limit a whole program, because all of its files are held in memory.
const MAX_FILES: usize = 2000;
pub const MAX_SOURCE_BYTES: u64 = 32 * MIB;
const MAX_EXECUTABLE_BYTES: u64 = 512 * MIB;

/// Adds a file from `folder`, which is either the program's base or a folder of included files.
pub fn add_file(
    sources: &mut Sources,
    path: &Path,
    folder: &Path,
    request: &Request<'_>,
) -> Result<(), BuildError> {
    if sources.language.is_source(path) {
        return add_source_file(sources, path, folder, request);
    }
    let name = name_in(folder, path);
    let place = sources.base.join(&name);
    let is_header = sources.language.is_code(path);
    if is_header {
        if folder == sources.base {
            sources.add_authored(&place, path);
        }
        return read_to_place(sources, path, place, request);
    }

    // The file is not code, so it is left out unless there is a reason to take it.
    let takes_all_files = request.settings.file_layout == FileLayout::AllFiles;
    let is_included = folder != sources.base;
    if takes_all_files || is_included || request.source.may_use_scripts {
        read_to_place(sources, path, place, request)?;
    }
    Ok(())
}

/// Like [`add_file`], for a file that is known to be a source file.
pub fn add_source_file(
    sources: &mut Sources,
    path: &Path,
    folder: &Path,
    request: &Request<'_>,
) -> Result<(), BuildError> {
    let mut name = name_in(folder, path);
    lower_extension(&mut name);
    read_to_place(sources, path, sources.base.join(&name), request)?;

    let replaced_a_file = sources.compiled.contains(&name);
    if replaced_a_file {
        return Ok(());
    }
    if folder == sources.base {
        sources.add_authored(&name, path);
    }
    sources.compiled.push(name);
    Ok(())
}

/// Compilers choose a language by the extension, and few of them recognise `.CPP`.
pub fn lower_extension(name: &mut PathBuf) {
    if let Some(extension) = name.extension() {
        name.set_extension(extension.to_ascii_lowercase());
    }
}

/// Reads the file at `path`, and stores its content under `place`.
pub fn read_to_place(
    sources: &mut Sources,
    path: &Path,
    place: PathBuf,
    request: &Request<'_>,
) -> Result<(), BuildError> {
    let max_bytes = if sources.language.name == PREBUILT {
        MAX_EXECUTABLE_BYTES
    } else {
        MAX_SOURCE_BYTES
    };
    let bytes_left = max_bytes.saturating_sub(sources.total_bytes());
    // If the file's size cannot be found, reading the file reports why.
    let is_too_long = path.metadata().is_ok_and(|file| file.len() > bytes_left);
    if is_too_long || sources.files.len() >= MAX_FILES {
        return Err(BuildError::from(SourceRefusal::TooLarge {
            max_bytes,
            max_files: MAX_FILES,
        }));
    }

    let mut content = files::read(path, bytes_left)?;
    if sources.language.is_code(path) {
        content = text::clean(&content);
    }
    if may_use_constants(path, request) {
        for constant in &request.settings.constants {
            content = content.replace(&constant.placeholder, &constant.value);
        }
    }
    sources.files.insert(place, content);
    Ok(())
}

/// Constants are not replaced in students' code, where `{{n}}` may be a C++ initializer. They are
/// replaced in the files that the problem adds to that code.
fn may_use_constants(path: &Path, request: &Request<'_>) -> bool {
    let mut included_folders = request.settings.includes.folders();
    request.source.author == Author::Problem
        || included_folders.any(|folder| path.starts_with(folder))
}

fn name_in(folder: &Path, path: &Path) -> PathBuf {
    path.strip_prefix(folder).unwrap_or(path).to_owned()
}
