//! Adds the headers and modules that a program's files import, and those that they import in turn.
//!
//! Imports are found with the language's regular expressions, which also match things that are not
//! files, such as the standard library. So an import that leads nowhere is no error here. If the
//! program really needs the file, its compiler or interpreter will say so.
//!
//! An import is looked for beside the importing file first, then in the program's base folder, and
//! then in the *libraries*, which are the folders in the workspace's `include_paths`.

use super::import_access::ImportAccess;
use super::import_scanner::Scanner;
use super::request::Request;
use super::{listing, reading};
use crate::build::error::BuildError;
use crate::build::language::Import;
use crate::build::sources::Sources;
use crate::files::{self, Links};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// A file that is imported by an absolute path gets a place in this folder. The compiler reads the
/// original, and the copy only makes its content a part of the build's key.
const READ_IN_PLACE_FOLDER: &str = "judge-imported";

/// A file of the program, or one that an import leads to.
struct ImportedFile {
    path: PathBuf,
    place: PathBuf,
    origin: Origin,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Program,
    AbsolutePath,
    Library,
}

pub fn follow(sources: &mut Sources, request: &Request<'_>) -> Result<(), BuildError> {
    let language = sources.language.clone();
    let scanner = Scanner::new(&language)?;
    let finder = Finder {
        request,
        access: ImportAccess::new(request, &language),
        base: sources.base.clone(),
    };
    let mut seen: HashSet<_> = sources.files.keys().cloned().collect();
    let mut pending = Vec::from_iter(sources.files.keys().map(|place| ImportedFile {
        path: place.clone(),
        place: place.clone(),
        origin: Origin::Program,
    }));
    while let Some(importer) = pending.pop() {
        let text = &sources.files[&importer.place];
        let package_depth = scanner
            .package_folder(text)
            .map_or(0, |folder| folder.iter().count());
        for (name, import) in scanner.imported_names(&importer.path, text) {
            for mut file in finder.find(&name, import, &importer, package_depth) {
                if !seen.insert(file.place.clone()) {
                    continue;
                }
                reading::read_to_place(sources, &file.path, file.place.clone(), request)?;
                if !move_into_package_folder(sources, &mut file, &scanner) {
                    continue;
                }
                match file.origin {
                    Origin::Program => sources.add_authored(&file.place, &file.path),
                    Origin::AbsolutePath => sources.read_in_place.push(file.path.clone()),
                    Origin::Library => {}
                }
                pending.push(file);
            }
        }
    }
    Ok(())
}

/// A compiler looks for a package's files in the folder of that name, wherever they lay before.
/// Returns false if the file was dropped, because the program already has one there.
fn move_into_package_folder(
    sources: &mut Sources,
    file: &mut ImportedFile,
    scanner: &Scanner<'_>,
) -> bool {
    let Some(folder) = scanner.package_folder(&sources.files[&file.place]) else {
        return true;
    };
    let text = sources.files.remove(&file.place).unwrap_or_default();
    file.place = sources
        .base
        .join(folder)
        .join(file.path.file_name().unwrap_or_default());
    if sources.files.contains_key(&file.place) {
        return false;
    }
    sources.files.insert(file.place.clone(), text);
    true
}

/// Finds the files on disk that an imported name stands for.
struct Finder<'a> {
    request: &'a Request<'a>,
    access: ImportAccess<'a>,
    /// The program's base folder.
    base: PathBuf,
}

impl Finder<'_> {
    /// `package_depth` is how many folders the importer's own package has.
    fn find(
        &self,
        name: &str,
        import: &Import,
        importer: &ImportedFile,
        package_depth: usize,
    ) -> Vec<ImportedFile> {
        let folder = importer.path.parent().unwrap_or(&importer.path);
        let within = |folder: &Path| files::normalized_ignoring_links(&folder.join(name));
        let mut found = match importer.origin {
            _ if name.starts_with('/') => Vec::from_iter(self.file_in_place(within(folder))),
            Origin::AbsolutePath => Vec::from_iter(self.file_in_place(within(folder))),
            Origin::Library => {
                let place = within(importer.place.parent().unwrap_or(&importer.place));
                Vec::from_iter(self.library_file(folder.join(name), place))
            }
            Origin::Program => {
                let steps_up = if import.dotted { package_depth } else { 0 };
                let top = folder.ancestors().nth(steps_up).unwrap_or(folder);
                self.program_files(&within(top))
            }
        };
        if found.is_empty() && !name.starts_with('/') {
            if importer.origin != Origin::Library && folder != self.base {
                found = self.program_files(&within(&self.base));
            }
            if found.is_empty() {
                found.extend(self.search_libraries(name));
            }
        }
        if !found.is_empty() {
            for name in &import.brings {
                found.extend(self.program_files(&self.base.join(name)));
            }
        }
        found
    }

    /// The file at `path`, or the files of the package there, as far as they may be imported.
    fn program_files(&self, path: &Path) -> Vec<ImportedFile> {
        let mut paths = if self.is_package(path) {
            package_files(path)
        } else {
            vec![path.to_owned()]
        };
        paths.retain(|path| path.is_file() && self.access.allows(path));
        let imported = |path: PathBuf| ImportedFile {
            place: path.clone(),
            path,
            origin: Origin::Program,
        };
        paths.into_iter().map(imported).collect()
    }

    fn file_in_place(&self, path: PathBuf) -> Option<ImportedFile> {
        let mut place = self.base.join(READ_IN_PLACE_FOLDER);
        place.extend(path.components().skip(1));
        let origin = Origin::AbsolutePath;
        (path.is_file() && self.access.allows(&path)).then_some(ImportedFile {
            path,
            place,
            origin,
        })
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
            origin: Origin::Library,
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
