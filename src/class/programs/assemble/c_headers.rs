//! Follows the `#include` lines of a C or C++ program to its headers, wherever they lie.
//!
//! A Makefile or an IDE tells the compiler where headers are. Here a *forwarding header* does that:
//! it lies where the compiler looks, and only includes the real one.

use super::AssemblyInput;
use crate::class::programs::code::CodeFile;
use crate::class::programs::outline::tree::Edit;
use crate::class::programs::outline::{Import, can_parse};
use crate::class::programs::starts::has_file_name;
use crate::files;
use indexmap::IndexMap;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

/// Only in these is `#include <name>` looked for, as a student's `lib/math.h` is not `<math.h>`.
const HEADER_FOLDERS: [&str; 4] = ["include", "includes", "inc", "headers"];

pub struct Headers<'a> {
    input: AssemblyInput<'a>,
    /// The files that some `#include` leads to, by their paths. A source file may be one.
    pub found: IndexMap<&'a Path, &'a CodeFile>,
    /// The place of the real header, by that of its forwarding header.
    pub forwards: BTreeMap<PathBuf, PathBuf>,
    /// By the path of a file: the corrections of its `#include` lines that lead out of the work,
    /// where no forwarding header can lie.
    pub corrections: HashMap<&'a Path, Vec<Edit>>,
    /// True if one of the problem's headers takes the place of a different one of the student's.
    pub replaces_students_header: bool,
}

impl<'a> Headers<'a> {
    pub fn new(input: AssemblyInput<'a>) -> Self {
        Self {
            input,
            found: IndexMap::new(),
            forwards: BTreeMap::new(),
            corrections: HashMap::new(),
            replaces_students_header: false,
        }
    }

    /// Returns the headers that are new. `folder` is where `file` lies in the build.
    pub fn follow_includes(&mut self, file: &'a CodeFile, folder: &Path) -> Vec<&'a CodeFile> {
        let mut new_headers = Vec::new();
        let mut pending = vec![(file, folder)];
        while let Some((file, folder)) = pending.pop() {
            for import in &file.outline().imports {
                if let Some(header) = self.resolve(import, file, folder)
                    && self.found.insert(&header.path, header).is_none()
                {
                    new_headers.push(header);
                    pending.push((header, header.folder()));
                }
            }
        }
        new_headers
    }

    /// The student's file that an `#include` means. If the compiler would not find that by itself,
    /// or would find it in place of the problem's, this shows it the way.
    fn resolve(
        &mut self,
        import: &Import,
        includer: &'a CodeFile,
        folder: &Path,
    ) -> Option<&'a CodeFile> {
        let base = self.input.base();
        let name = PathBuf::from(import.name.replace('\\', "/"));
        if name.is_absolute() {
            return None;
        }
        let searched = if import.is_bracketed { base } else { folder };
        let expected_place = files::normalized_ignoring_links(&searched.join(&import.name));

        let mut header = self.students_header(import, &name, includer, &expected_place);
        let real_place = match self.problems_header(import, &name) {
            Some(problems) => {
                let differs = |own: &CodeFile| own.read_text() != problems.read_text();
                self.replaces_students_header |= header.take().is_some_and(differs);
                base.join(&problems.name)
            }
            None => header?.path.clone(),
        };
        if real_place == expected_place {
            return header;
        }
        if expected_place.starts_with(self.input.start.root()) {
            self.forwards.insert(expected_place, real_place);
        } else if can_parse(&includer.read_text()) {
            let edits = self.corrections.entry(&includer.path).or_default();
            edits.push(Edit {
                range: import.statement.clone(),
                text: include_line(folder, &real_place),
            });
        }
        header
    }

    fn problems_header(&self, import: &Import, name: &Path) -> Option<&'a CodeFile> {
        let included = self.input.included;
        let file_name = Path::new(name.file_name()?);
        let by_file_name = || {
            included
                .file_named(file_name)
                .filter(|_| !import.is_bracketed)
        };
        included.file_named(name).or_else(by_file_name)
    }

    fn students_header(
        &self,
        import: &Import,
        name: &Path,
        includer: &CodeFile,
        expected_place: &Path,
    ) -> Option<&'a CodeFile> {
        let files = self.input.files.iter().copied();
        let with_name = files.filter(|file| has_file_name(file, name));
        if let Some(header) = with_name.clone().find(|file| file.path == expected_place) {
            return Some(header);
        }
        let is_in_header_folder = |file: &CodeFile| {
            let has_name = |folder| file.name.ends_with(Path::new(folder).join(name));
            let has_own_folder = name.iter().count() > 1 && file.name.ends_with(name);
            has_own_folder || HEADER_FOLDERS.iter().any(has_name)
        };
        let could_be_meant = |file: &&CodeFile| match import.is_bracketed {
            true => is_in_header_folder(file),
            false => !file.is(includer),
        };
        let folder = expected_place.parent()?;
        let candidates = with_name.filter(could_be_meant);
        candidates.min_by_key(|file| (!file.name.ends_with(name), file.distance_from(folder)))
    }
}

/// The line with which a file in `folder` includes `header`.
pub fn include_line(folder: &Path, header: &Path) -> String {
    let path = files::relative_path(folder, header);
    format!("#include \"{}\"", path.display())
}
