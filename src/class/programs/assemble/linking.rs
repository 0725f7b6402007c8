//! Picks the files that define what a program still wants, as a linker does from a library.

use super::AssemblyInput;
use crate::class::programs::code::CodeFile;
use crate::class::programs::side_files::is_named_like_test;
use std::collections::HashSet;

/// Linking stops here, since its time grows with the square of the number of files.
pub const MAX_LINKED_FILES: usize = 500;

/// The names that a program's files define and want so far.
#[derive(Default)]
pub struct Symbols<'a> {
    defined: HashSet<&'a String>,
    wanted: HashSet<&'a String>,
    used: HashSet<&'a String>,
}

impl<'a> Symbols<'a> {
    pub fn of_included(input: AssemblyInput<'a>) -> Self {
        let mut symbols = Self::default();
        for file in &input.included.files {
            symbols.add(file);
        }
        symbols
    }

    pub fn add(&mut self, file: &'a CodeFile) {
        let outline = file.outline();
        self.defined.extend(&outline.defined);
        self.wanted.extend(&outline.wanted);
        self.used.extend(&outline.used);
    }

    pub fn mentions(&self, name: &String) -> bool {
        self.wanted.contains(name)
    }

    /// Whether `file` defines something that is wanted, and not yet defined.
    pub fn needs(&self, file: &CodeFile) -> bool {
        self.missing_in(file).next().is_some()
    }

    /// Like [`Self::needs`], but a name that is only declared does not count. The uses of a member
    /// or an operator do not show its full name, so all of those count.
    pub fn cannot_do_without(&self, file: &CodeFile) -> bool {
        let mut missing = self.missing_in(file);
        missing.any(|name| {
            self.used.contains(name) || name.contains("::") || name.starts_with("operator")
        })
    }

    fn missing_in<'f>(&self, file: &'f CodeFile) -> impl Iterator<Item = &'f String> {
        let offered = file.outline().defined.iter();
        offered.filter(|name| self.wanted.contains(name) && !self.defined.contains(name))
    }

    /// Whether `file` defines something a second time, as an old copy of a file does.
    pub fn clashes_with(&self, file: &CodeFile) -> bool {
        let mut offered = file.outline().defined.iter();
        offered.any(|name| self.defined.contains(name))
    }
}

/// The student's other files, in the order in which they are preferred.
pub fn others_by_preference(input: AssemblyInput<'_>) -> Vec<&CodeFile> {
    let mut others = input.files.to_vec();
    others.retain(|file| !file.is(input.start));
    others.sort_by_cached_key(|file| preference(file, input));
    others
}

/// Lower is better: files that are no tests come first, and then those nearest to the start.
pub fn preference(file: &CodeFile, input: AssemblyInput<'_>) -> (bool, usize) {
    let distance = file.distance_from(input.base());
    (is_named_like_test(&file.name), distance)
}
