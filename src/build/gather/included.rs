//! Adds a problem's *included files*, which are built together with every solution.
//!
//! One of them may be a *driver*: a main file that calls functions which the solution defines.

use super::main_file::has_stem;
use super::request::Request;
use super::{listing, reading};
use crate::build::error::BuildError;
use crate::build::language::Language;
use crate::build::sources::{Sources, with_plain_name};
use crate::files::Links;
use crate::model::{FileLayout, SourceRefusal};
use std::path::{Path, PathBuf};

const DRIVER_STEMS: [&str; 2] = ["main", "__main__"];
/// The name by which a driver imports the solution.
pub const SOLUTION_STEM: &str = "solution";

/// The included files for one language.
pub struct IncludedFiles<'a> {
    folder: &'a Path,
    paths: Vec<PathBuf>,
}

/// Adds the files for the solution's language, and returns the driver's name if there is a driver.
pub fn add(sources: &mut Sources, request: &Request<'_>) -> Result<Option<PathBuf>, BuildError> {
    let settings = request.settings;
    let Some(folder) = settings.includes.for_language(sources.language.family()) else {
        return Ok(None);
    };
    let included = IncludedFiles::list(folder)?;
    if settings.file_layout == FileLayout::CodeOnly {
        rename_solution_if_needed(sources, &included);
    }
    for path in &included.paths {
        // An included `solution.EXT` is a template, and must not be judged in the solution's place.
        let is_template = settings.file_layout == FileLayout::CodeOnly
            && has_stem(path, SOLUTION_STEM)
            && sources
                .compiled
                .iter()
                .any(|name| folder.join(name) == *path);
        if !is_template {
            reading::add_file(sources, path, folder, request)?;
        }
    }
    Ok(included.driver(&sources.language))
}

impl<'a> IncludedFiles<'a> {
    pub fn list(folder: &'a Path) -> Result<Self, SourceRefusal> {
        let paths = listing::files_in(folder, Links::Follow)?;
        Ok(Self { folder, paths })
    }

    /// Without `solution.EXT`, which only shows what a solution looks like.
    pub fn names_except_templates(&self) -> impl Iterator<Item = &Path> {
        let paths = self
            .paths
            .iter()
            .filter(|path| !has_stem(path, SOLUTION_STEM));
        paths.map(|path| path.strip_prefix(self.folder).unwrap_or(path))
    }

    fn contains(&self, name: &Path) -> bool {
        self.paths.contains(&self.folder.join(name))
    }

    pub fn driver(&self, language: &Language) -> Option<PathBuf> {
        for path in &self.paths {
            let is_at_top = path.parent() == Some(self.folder);
            let has_drivers_name = DRIVER_STEMS.iter().any(|stem| has_stem(path, stem));
            if is_at_top && has_drivers_name && language.is_source(path) {
                return path.file_name().map(PathBuf::from);
            }
        }
        None
    }
}

/// Renames the solution's file to `solution.EXTENSION` if an included file would replace it, or if
/// a driver has to import it.
fn rename_solution_if_needed(sources: &mut Sources, included: &IncludedFiles<'_>) {
    let Some(name) = solution_file(sources, included) else {
        return;
    };
    let extension = name.extension().unwrap_or_default();
    let standard_name = Path::new(SOLUTION_STEM).with_extension(extension);
    // In a language that is given only its main file, that file has to import all the others.
    let is_imported_by_driver =
        included.driver(&sources.language).is_some() && sources.language.mentions("{main}");

    if included.contains(&name) {
        let mut new_name = standard_name;
        // A driver looks for the standard name. Without one, any name that is free will do.
        while included.driver(&sources.language).is_none() && included.contains(&new_name) {
            new_name = with_plain_name(&new_name);
        }
        sources.rename(&name, &new_name);
    } else if is_imported_by_driver && name != standard_name {
        // A copy stays under the author's name, in case that is the name which the driver imports.
        let text = sources.text(&name).to_vec();
        sources.rename(&name, &standard_name);
        sources.set_text(&name, text);
    }
}

/// The name of the one file that holds the solution, or `None` if that is unclear. Authors may hand
/// in their copies of the included files too, so those do not count if there is any other file.
fn solution_file(sources: &Sources, included: &IncludedFiles<'_>) -> Option<PathBuf> {
    let mut names = sources.compiled.clone();
    if names.len() > 1 {
        names.retain(|name| !included.contains(name) || has_stem(name, SOLUTION_STEM));
    }
    match &names[..] {
        [only] => Some(only.clone()),
        _ => None,
    }
}
