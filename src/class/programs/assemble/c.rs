//! Assembles a C or C++ program: its headers, wherever they lie, and the sources to link.
//!
//! A Makefile or an IDE tells the compiler where headers are. Here a *forwarding header* does that:
//! it lies where the compiler looks, and only includes the real one.

use super::linking::{Symbols, others_by_preference};
use super::{Assembly, Parts};
use crate::class::programs::code::CodeFile;
use crate::class::programs::outline::Import;
use crate::class::programs::starts::has_file_name;
use crate::files;
use crate::model::ChosenFile;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Only in these is `#include <name>` looked for, as a student's `lib/math.h` is not `<math.h>`.
const HEADER_FOLDERS: [&str; 4] = ["include", "includes", "inc", "headers"];

struct Linker<'a> {
    parts: Parts<'a>,
    symbols: Symbols<'a>,
    compiled: Vec<&'a CodeFile>,
    /// The files that some `#include` leads to. A source file may be one.
    headers: Vec<&'a CodeFile>,
    /// The place of the real header, by that of its forwarding header.
    forwards: BTreeMap<PathBuf, PathBuf>,
}

pub fn assemble(parts: Parts<'_>) -> Assembly {
    let mut linker = Linker {
        parts,
        symbols: Symbols::of_included(parts),
        compiled: Vec::new(),
        headers: Vec::new(),
        forwards: BTreeMap::new(),
    };
    for file in &parts.included.files {
        let place = parts.base().join(&file.name);
        linker.follow_includes(file, place.parent().unwrap_or(&place));
    }
    if !linker.has(parts.start) {
        linker.compile(parts.start);
    }
    let mut unused = others_by_preference(parts);
    unused.retain(|file| linker.is_source(file));
    while let Some(file) = linker.next_to_link(&unused) {
        linker.compile(file);
    }
    linker.into_assembly()
}

impl<'a> Linker<'a> {
    fn has(&self, file: &CodeFile) -> bool {
        let mut taken = self.compiled.iter().chain(&self.headers);
        taken.any(|other| other.is(file))
    }

    /// A C++ program may have C files too.
    fn is_source(&self, file: &CodeFile) -> bool {
        self.parts.language.is_source(&file.name) || file.name.extension() == Some("c".as_ref())
    }

    fn compile(&mut self, file: &'a CodeFile) {
        self.compiled.push(file);
        self.symbols.add(file);
        self.follow_includes(file, file.folder());
    }

    fn next_to_link(&self, unused: &[&'a CodeFile]) -> Option<&'a CodeFile> {
        let symbols = &self.symbols;
        let linkable = unused.iter().copied().filter(|file| self.may_link(file));
        let harmless = linkable.clone().filter(|file| !symbols.clashes_with(file));
        // By custom, `util.c` defines what `util.h` declares.
        let by_custom = harmless
            .clone()
            .find(|file| self.is_named_like_header(file));
        let by_need = || harmless.clone().find(|file| symbols.needs(file));
        // Two overloads of one function look like a clash.
        let despite_clash = || {
            linkable
                .clone()
                .find(|file| symbols.cannot_do_without(file))
        };
        by_custom.or_else(by_need).or_else(despite_clash)
    }

    /// A file with a `main` is another program, unless that `main` seems to be there only to try
    /// the file's functions.
    fn may_link(&self, file: &CodeFile) -> bool {
        let is_module = || self.parts.included.is_driver || self.is_named_like_header(file);
        !self.has(file)
            && (!file.outline().is_entry_point || (self.symbols.needs(file) && is_module()))
    }

    /// Of several sources with a header's name, only one is linked for that reason.
    fn is_named_like_header(&self, file: &CodeFile) -> bool {
        let stem = file.name.file_stem().unwrap_or_default();
        let has_stem = |other: &CodeFile| {
            let others_stem = other.name.file_stem().unwrap_or_default();
            others_stem.eq_ignore_ascii_case(stem)
        };
        let included = self.parts.included.files.iter();
        let mut headers = self.headers.iter().copied().chain(included);
        headers.any(|header| has_stem(header) && !self.is_source(header))
            && !self.compiled.iter().copied().any(has_stem)
    }

    /// `folder` is where `file` lies in the build.
    fn follow_includes(&mut self, file: &'a CodeFile, folder: &Path) {
        let mut pending = vec![(file, folder.to_owned())];
        while let Some((file, folder)) = pending.pop() {
            for import in &file.outline().imports {
                if let Some(header) = self.resolve(import, file, &folder)
                    && !self.headers.iter().any(|known| known.is(header))
                {
                    self.headers.push(header);
                    self.symbols.add(header);
                    pending.push((header, header.folder().to_owned()));
                }
            }
        }
    }

    /// The student's file that an `#include` means. If the compiler would not find that by itself,
    /// or would find it in place of the problem's, this adds a forwarding header.
    fn resolve(
        &mut self,
        import: &Import,
        includer: &CodeFile,
        folder: &Path,
    ) -> Option<&'a CodeFile> {
        let base = self.parts.base();
        let name = PathBuf::from(import.name.replace('\\', "/"));
        if name.is_absolute() {
            return None;
        }
        let searched = if import.is_bracketed { base } else { folder };
        let expected_place = files::normalized_ignoring_links(&searched.join(&import.name));

        let problems_name = Path::new(name.file_name()?);
        let (header, real_place) = if self.parts.included.file_named(&name).is_some() {
            (None, base.join(&name))
        } else if self.parts.included.file_named(problems_name).is_some() && !import.is_bracketed {
            (None, base.join(problems_name))
        } else {
            let header = self.students_header(import, &name, includer, &expected_place)?;
            (Some(header), header.path.clone())
        };
        if real_place != expected_place {
            self.forwards.insert(expected_place, real_place);
        }
        header
    }

    fn students_header(
        &self,
        import: &Import,
        name: &Path,
        includer: &CodeFile,
        expected_place: &Path,
    ) -> Option<&'a CodeFile> {
        let files = self.parts.files;
        if let Some(header) = files.iter().find(|file| file.path == expected_place) {
            return Some(header);
        }
        let is_in_header_folder = |file: &CodeFile| {
            let has_name = |folder| file.name.ends_with(Path::new(folder).join(name));
            let has_own_folder = name.iter().count() > 1 && file.name.ends_with(name);
            has_own_folder || HEADER_FOLDERS.iter().any(has_name)
        };
        let could_be_meant = |file: &&CodeFile| match import.is_bracketed {
            true => is_in_header_folder(file),
            false => has_file_name(file, name) && !file.is(includer),
        };
        let folder = expected_place.parent()?;
        let candidates = files.iter().filter(could_be_meant);
        candidates.min_by_key(|file| (!file.name.ends_with(name), file.distance_from(folder)))
    }

    fn into_assembly(mut self) -> Assembly {
        let parts = self.parts;
        let mut assembly = Assembly::default();
        // A source that another one includes must not be compiled a second time.
        self.compiled.retain(|file| {
            let is_included = self.headers.iter().any(|header| header.is(file));
            !is_included || (file.is(parts.start) && !parts.included.is_driver)
        });
        self.headers
            .retain(|file| !self.compiled.iter().any(|c| c.is(file)));

        let mut files: Vec<_> = self.compiled.iter().chain(&self.headers).collect();
        files.sort_by_key(|file| !file.is(parts.start));
        for file in files {
            assembly.add_linked(file, parts.renaming_unused_main(file), parts);
            if let Some(chosen) = assembly.chosen.last_mut() {
                chosen.is_compiled = self.compiled.iter().any(|source| source.is(file));
            }
        }
        for (place, real_place) in self.forwards {
            let path = files::relative_path(place.parent().unwrap_or(&place), &real_place);
            assembly.chosen.push(ChosenFile {
                text: Some(format!("#include \"{}\"\n", path.display()).into()),
                place,
                is_compiled: false,
            });
        }
        assembly
    }
}
