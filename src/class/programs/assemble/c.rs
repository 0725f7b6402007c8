//! Assembles a C or C++ program: its headers, and the sources to link.

use super::c_headers::{Headers, include_line};
use super::linking::{MAX_LINKED_FILES, Symbols, others_by_preference};
use super::{Assembly, AssemblyInput};
use crate::class::programs::code::CodeFile;
use crate::class::programs::side_files::is_named_like_test;
use indexmap::IndexMap;
use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;

struct Linker<'a> {
    input: AssemblyInput<'a>,
    symbols: Symbols<'a>,
    headers: Headers<'a>,
    /// By their paths.
    compiled: IndexMap<&'a Path, &'a CodeFile>,
    header_stems: HashSet<OsString>,
    compiled_stems: HashSet<OsString>,
    /// The folders in which another program starts, and from which this one includes no header.
    foreign_folders: HashSet<&'a Path>,
}

pub fn assemble(input: AssemblyInput<'_>) -> Assembly {
    let mut linker = Linker {
        input,
        symbols: Symbols::of_included(input),
        headers: Headers::new(input),
        compiled: IndexMap::new(),
        header_stems: HashSet::new(),
        compiled_stems: HashSet::new(),
        foreign_folders: folders_of_other_programs(input),
    };
    for file in &input.included.files {
        let place = input.base().join(&file.name);
        linker.note_header(file);
        linker.follow_includes(file, place.parent().unwrap_or(&place));
    }
    if !linker.is_included(input.start) {
        linker.compile(input.start);
    }
    let mut unused = others_by_preference(input);
    unused.retain(|file| input.is_source(file));
    while linker.compiled.len() < MAX_LINKED_FILES
        && let Some(position) = linker.next_to_link(&unused)
    {
        let file = unused.remove(position);
        if !linker.is_included(file) {
            linker.compile(file);
        }
    }
    linker.into_assembly()
}

impl<'a> Linker<'a> {
    fn is_included(&self, file: &CodeFile) -> bool {
        self.headers.found.contains_key(file.path.as_path())
    }

    fn compile(&mut self, file: &'a CodeFile) {
        self.compiled.insert(&file.path, file);
        self.compiled_stems.insert(stem(file));
        self.symbols.add(file);
        self.follow_includes(file, file.folder());
    }

    fn follow_includes(&mut self, file: &'a CodeFile, folder: &Path) {
        for header in self.headers.follow_includes(file, folder) {
            self.symbols.add(header);
            self.note_header(header);
            self.foreign_folders.remove(header.folder());
        }
    }

    fn note_header(&mut self, file: &CodeFile) {
        if !self.input.is_source(file) {
            self.header_stems.insert(stem(file));
        }
    }

    /// The position of a file in `unused`.
    fn next_to_link(&self, unused: &[&'a CodeFile]) -> Option<usize> {
        let symbols = &self.symbols;
        let first = |is_wanted: &dyn Fn(&CodeFile) -> bool| {
            let mut files = unused.iter();
            files.position(|file| is_wanted(file) && self.may_link(file))
        };
        // By custom, `util.c` defines what `util.h` declares.
        let by_custom = first(&|f| self.is_named_like_header(f) && !symbols.clashes_with(f));
        // A declaration that is left over must not pull in an older version from another folder.
        let is_needed = |file: &CodeFile| match file.folder() == self.input.base() {
            true => symbols.needs(file),
            false => symbols.cannot_do_without(file),
        };
        let by_need = || first(&|file| is_needed(file) && !symbols.clashes_with(file));
        // Two overloads of one function look like a clash.
        let despite_clash = || first(&|file| symbols.cannot_do_without(file));
        by_custom.or_else(by_need).or_else(despite_clash)
    }

    /// A file with a `main` is another program, unless that `main` seems to be there only to try
    /// the file's functions.
    fn may_link(&self, file: &CodeFile) -> bool {
        let is_module = || self.input.included.is_driver || self.is_named_like_header(file);
        if self.foreign_folders.contains(file.folder()) && !is_module() {
            return false;
        }
        !file.outline().is_entry_point || (self.symbols.needs(file) && is_module())
    }

    /// Of several sources with a header's name, only one is linked for that reason.
    fn is_named_like_header(&self, file: &CodeFile) -> bool {
        let stem = stem(file);
        self.header_stems.contains(&stem) && !self.compiled_stems.contains(&stem)
    }

    fn into_assembly(self) -> Assembly {
        let (input, mut compiled, mut headers) = (self.input, self.compiled, self.headers);
        // A source that another one includes must not be compiled a second time.
        compiled.retain(|path, file| {
            !headers.found.contains_key(path) || (file.is(input.start) && !input.included.is_driver)
        });
        headers.found.retain(|path, _| !compiled.contains_key(path));

        let mut assembly = Assembly {
            is_adapted: headers.replaces_students_header,
            ..Assembly::default()
        };
        let mut files: Vec<_> = compiled.iter().chain(&headers.found).collect();
        files.sort_by_key(|(_, file)| !file.is(input.start));
        for (path, file) in files {
            let mut edits = input.renaming_unused_main(file);
            edits.extend(headers.corrections.remove(path).unwrap_or_default());
            assembly.add_linked(file, edits, input);
            if let Some(chosen) = assembly.chosen.last_mut() {
                chosen.is_compiled = compiled.contains_key(path);
            }
        }
        for (place, real_place) in headers.forwards {
            let line = include_line(place.parent().unwrap_or(&place), &real_place);
            assembly.add_new(place, line + "\n", false);
        }
        assembly
    }
}

/// An older version may have its own `strcmp`, which this one takes from the standard library.
/// A test or an example is no such version, and may need the files of the folder above it.
fn folders_of_other_programs(input: AssemblyInput<'_>) -> HashSet<&Path> {
    let is_program =
        |file: &&&CodeFile| file.outline().is_entry_point && !is_named_like_test(&file.name);
    let folders = input.files.iter().filter(is_program).map(|f| f.folder());
    folders
        .filter(|folder| !input.base().starts_with(folder))
        .collect()
}

/// In lower case, as Windows and macOS find a file whatever the case of its letters.
fn stem(file: &CodeFile) -> OsString {
    let stem = file.name.file_stem().unwrap_or_default();
    stem.to_ascii_lowercase()
}
