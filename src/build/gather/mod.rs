//! Finds and reads the files that make up a program: [`gather`] turns a `Source` into [`Sources`].
//!
//! | Module | Job |
//! |---|---|
//! | `request` | What is to be gathered, and under which settings |
//! | `listing` | Which files a folder holds |
//! | `language_choice` | Which language they are in |
//! | `reading` | Reading one file, within the limits on size |
//! | `main_file` | Which file the program starts from |
//! | `cargo_files` | The files of a Cargo package |
//! | `chosen_files` | The files that were chosen in a student's hand-in |
//! | `included` | The files that a problem adds to every solution |
//! | `imports`, `import_scanner`, `import_access` | The files that the code imports, and whether it may |

mod cargo_files;
mod chosen_files;
mod import_access;
mod import_scanner;
mod imports;
mod included;
mod language_choice;
mod listing;
mod main_file;
mod reading;
mod request;

pub use included::{IncludedFiles, SOLUTION_STEM};
pub use reading::MAX_SOURCE_BYTES;
pub use request::{Request, Role};

use super::error::BuildError;
use super::language::{Language, SCRIPTS};
use super::sources::{Sources, WorkingFolder};
use crate::files::Links;
use crate::model::{Author, FileLayout, SourceRefusal};
use std::path::PathBuf;
use std::sync::Arc;

pub fn gather(request: &Request<'_>) -> Result<Sources, BuildError> {
    let mut sources = if let Some(plan) = &request.cargo_plan {
        let mut sources = Sources::empty(allowed_language(&[], request)?, plan.package_dir());
        cargo_files::add(&mut sources, plan, request)?;
        sources
    } else if let Some(chosen) = &request.source.chosen {
        let mut sources = Sources::empty(allowed_language(&[], request)?, &chosen.base);
        chosen_files::add(&mut sources, chosen, request)?;
        sources
    } else if request.source.path.is_dir() {
        read_folder(request)?
    } else {
        read_single_file(request)?
    };
    // This comes first so that the included files are not candidates.
    if request.source.chosen.is_none()
        && let Some(main) = main_file::find(&sources, request.source)
    {
        sources.main = main;
    }

    if request.role == Role::Solution {
        check_problems_size_limit(&sources, request)?;
        if let Some(driver) = included::add(&mut sources, request)? {
            sources.main = driver;
        }
    }

    // A language such as C is given all of its files, and needs no main one.
    if sources.main.as_os_str().is_empty() && sources.language.mentions("{main}") {
        return Err(main_file::not_found(&sources, request.source).into());
    }
    imports::follow(&mut sources, request)?;
    sources.working_folder = working_folder(&sources, request);
    Ok(sources)
}

fn working_folder(sources: &Sources, request: &Request<'_>) -> WorkingFolder {
    let takes_all_files = request.settings.file_layout == FileLayout::AllFiles;
    // A copy holds only what lies below the base.
    let is_self_contained = sources.root() == sources.base;
    if takes_all_files && request.role == Role::Solution && is_self_contained {
        WorkingFolder::RunsCopyOfBuild
    } else if takes_all_files || sources.language.name == SCRIPTS {
        WorkingFolder::HoldsCopyOfBuild
    } else {
        WorkingFolder::Empty
    }
}

fn read_folder(request: &Request<'_>) -> Result<Sources, BuildError> {
    let folder = &request.source.path;
    // A student's link could lead to a file that the student must not see.
    let links = if request.source.author == Author::Problem {
        Links::Follow
    } else {
        Links::DoNotFollow
    };
    let paths = listing::files_in(folder, links)?;
    let mut sources = Sources::empty(allowed_language(&paths, request)?, folder);
    for path in &paths {
        reading::add_file(&mut sources, path, folder, request)?;
    }
    Ok(sources)
}

fn read_single_file(request: &Request<'_>) -> Result<Sources, BuildError> {
    let path = &request.source.path;
    let folder = path.parent().unwrap_or(path);
    let language = allowed_language(std::slice::from_ref(path), request)?;
    let mut sources = Sources::empty(language, folder);
    // The file is compiled whatever its extension is, since its language may have been named.
    reading::add_source_file(&mut sources, path, folder, request)?;
    Ok(sources)
}

/// The language of these files, provided that the problem allows it.
fn allowed_language(paths: &[PathBuf], request: &Request<'_>) -> Result<Arc<Language>, BuildError> {
    let language = language_choice::choose(request, paths)?;
    if request.role == Role::Solution
        && let Some(allowed) = &request.settings.languages
        && !allowed.iter().any(|name| name == language.family())
    {
        let language = language.name.clone();
        return Err(SourceRefusal::LanguageNotAllowed { language }.into());
    }
    Ok(language)
}

fn check_problems_size_limit(
    sources: &Sources,
    request: &Request<'_>,
) -> Result<(), SourceRefusal> {
    if let Some(max_bytes) = request.settings.max_source_bytes
        && sources.total_bytes() > max_bytes
    {
        return Err(SourceRefusal::OverProblemLimit { max_bytes });
    }
    Ok(())
}
