//! Adds the headers and modules that a program's files import, and those that they import in turn.
//!
//! Imports are found with the language's regular expressions, which also match things that are not
//! files, such as the standard library. So an import that leads nowhere is no error here. If the
//! program really needs the file, its compiler or interpreter will say so.
//!
//! An import is looked for beside the importing file first, and then in the *libraries*, which are
//! the folders in the workspace's `include_paths`.

use super::import_access::ImportAccess;
use super::request::Request;
use super::{listing, reading};
use crate::build::error::BuildError;
use crate::build::language::{Import, Language};
use crate::build::sources::Sources;
use crate::files::{self, Links};
use bstr::ByteSlice;
use regex::bytes::Regex;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// A file of the program whose imports have yet to be followed.
struct Importer {
    place: PathBuf,
    /// If the file came from a library, the folder that it was read from.
    library_folder: Option<PathBuf>,
}

/// A file that an import leads to.
struct ImportedFile {
    path: PathBuf,
    place: PathBuf,
    /// As in [`Importer`].
    library_folder: Option<PathBuf>,
}

pub fn follow(sources: &mut Sources, request: &Request<'_>) -> Result<(), BuildError> {
    let language = sources.language.clone();
    let scanner = Scanner::new(&language)?;
    let finder = Finder {
        request,
        access: ImportAccess::new(request, &language),
        base: sources.base.clone(),
    };

    let mut pending = Vec::new();
    for place in sources.files.keys() {
        pending.push(Importer {
            place: place.clone(),
            library_folder: None,
        });
    }
    while let Some(importer) = pending.pop() {
        let text = &sources.files[&importer.place];
        for name in scanner.imported_names(&importer.place, text) {
            for file in finder.find(&name, &importer) {
                if sources.files.contains_key(&file.place) {
                    continue;
                }
                reading::read_to_place(sources, &file.path, file.place.clone(), request)?;
                if file.library_folder.is_none() {
                    sources.add_authored(&file.place, &file.path);
                }
                pending.push(Importer {
                    place: file.place,
                    library_folder: file.library_folder,
                });
            }
        }
    }
    Ok(())
}

/// Finds the imports in the text of a file.
struct Scanner<'a> {
    /// Each of the language's kinds of import, with its compiled pattern.
    imports: Vec<(&'a Import, Regex)>,
}

impl<'a> Scanner<'a> {
    fn new(language: &'a Language) -> anyhow::Result<Self> {
        let mut imports = Vec::new();
        for import in &language.imports {
            imports.push((import, import.pattern.regex()?));
        }
        Ok(Self { imports })
    }

    /// The relative paths of the files and folders that the file at `place` may be importing.
    fn imported_names(&self, place: &Path, text: &[u8]) -> BTreeSet<String> {
        let stem = place.file_stem().unwrap_or_default().to_string_lossy();
        let mut names = BTreeSet::new();
        for (import, regex) in &self.imports {
            for module in modules_in(text, import, regex) {
                for template in &import.files {
                    names.insert(template.replace("{stem}", &stem).replace("{name}", &module));
                }
            }
        }
        names.retain(|name| !name.starts_with('/'));
        names
    }
}

/// What the imports of one kind name, such as `util` for `mod util;`.
fn modules_in(text: &[u8], import: &Import, regex: &Regex) -> Vec<String> {
    let is_separator = |character: char| !character.is_alphanumeric() && character != '_';
    let mut modules = Vec::new();
    for captures in regex.captures_iter(text) {
        let Some(group) = captures.get(1) else {
            continue;
        };
        let group = group.as_bytes().to_str_lossy();
        if import.each_word {
            modules.extend(group.split(is_separator).map(String::from));
        } else {
            modules.push(group.into_owned());
        }
    }
    modules.retain(|module| !module.is_empty());
    modules
}

/// Finds the files on disk that an imported name stands for.
struct Finder<'a> {
    request: &'a Request<'a>,
    access: ImportAccess<'a>,
    /// The program's base folder.
    base: PathBuf,
}

impl Finder<'_> {
    fn find(&self, name: &str, importer: &Importer) -> Vec<ImportedFile> {
        let importers_folder = importer.place.parent().unwrap_or(&importer.place);
        let beside_importer = files::normalized_ignoring_links(&importers_folder.join(name));
        let mut found = match &importer.library_folder {
            None => self.program_files(&beside_importer),
            Some(folder) => Vec::from_iter(self.library_file(folder.join(name), beside_importer)),
        };
        if found.is_empty() {
            found.extend(self.search_libraries(name));
        }
        found
    }

    /// The file at `path`, or the files of the package there, as far as they may be imported.
    fn program_files(&self, path: &Path) -> Vec<ImportedFile> {
        let candidates = if self.is_package(path) {
            package_files(path)
        } else {
            vec![path.to_owned()]
        };
        let mut found = Vec::new();
        for path in candidates {
            if path.is_file() && self.access.allows(&path) {
                found.push(ImportedFile {
                    place: path.clone(),
                    path,
                    library_folder: None,
                });
            }
        }
        found
    }

    /// A *package* is a folder that is imported as a whole, as in Python. A folder that holds the
    /// program itself is not one.
    fn is_package(&self, path: &Path) -> bool {
        let import_root = self.request.source.import_root.as_ref();
        path.is_dir()
            && !self.base.starts_with(path)
            && path.starts_with(import_root.unwrap_or(&self.base))
    }

    /// The file of this name in the first library that has one. It is placed in the program's base
    /// folder, where the compiler finds it without being told about the library.
    fn search_libraries(&self, name: &str) -> Option<ImportedFile> {
        for library in &self.request.environment.include_paths {
            let place = files::normalized_ignoring_links(&self.base.join(name));
            if let Some(file) = self.library_file(library.join(name), place) {
                return Some(file);
            }
        }
        None
    }

    fn library_file(&self, path: PathBuf, place: PathBuf) -> Option<ImportedFile> {
        if !self.access.allows_from_library(&path) {
            return None;
        }
        Some(ImportedFile {
            library_folder: path.parent().map(Path::to_owned),
            path,
            place,
        })
    }
}

fn package_files(folder: &Path) -> Vec<PathBuf> {
    match listing::files_in(folder, Links::DoNotFollow) {
        Ok(paths) => paths,
        Err(error) => {
            // The folder may only happen to be named like a word in an import.
            tracing::debug!(?folder, ?error, "not imported, because it cannot be listed");
            Vec::new()
        }
    }
}
