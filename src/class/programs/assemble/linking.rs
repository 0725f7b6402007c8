//! Picks the files that define what a program still wants, as a linker does from a library.

use super::Parts;
use crate::class::programs::code::CodeFile;
use crate::class::programs::side_files::is_named_like_test;
use std::collections::HashSet;

/// The names of the files that a program has so far.
#[derive(Default)]
pub struct Symbols<'a> {
    defined: HashSet<&'a String>,
    wanted: HashSet<&'a String>,
    used: HashSet<&'a String>,
}

impl<'a> Symbols<'a> {
    pub fn of_included(parts: Parts<'a>) -> Self {
        let mut symbols = Self::default();
        for file in &parts.included.files {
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
    /// do not show its class, so every member counts.
    pub fn cannot_do_without(&self, file: &CodeFile) -> bool {
        let mut missing = self.missing_in(file);
        missing.any(|name| self.used.contains(name) || name.contains("::"))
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

/// The student's other files, in the order in which they are preferred: those that are no tests
/// first, and then those nearest to the start.
pub fn others_by_preference(parts: Parts<'_>) -> Vec<&CodeFile> {
    let mut others: Vec<_> = parts.files.iter().filter(|f| !f.is(parts.start)).collect();
    others.sort_by_cached_key(|file| {
        let distance = file.distance_from(parts.base());
        (is_named_like_test(&file.name), distance)
    });
    others
}
