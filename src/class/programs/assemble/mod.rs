//! To *assemble* a program is to take a start together with the files that it needs.
//!
//! Any build follows the imports that lead from a file to its neighbours. This adds what that
//! misses: files that are linked and not imported, and files that an IDE or a Makefile would find.
//! With a driver, it also takes the student's own `main` out of the way.

mod c;
mod go;
mod java;
mod linking;
mod python;

use super::code::CodeFile;
use super::driver::Included;
use super::outline::can_parse;
use super::outline::tree::{Edit, edited, renaming};
use crate::build::{Grammar, Language};
use crate::model::ChosenFile;
use std::path::{Path, PathBuf};

/// What a program is assembled from.
#[derive(Clone, Copy)]
pub struct Parts<'a> {
    pub start: &'a CodeFile,
    /// All of the student's files in this language.
    pub files: &'a [CodeFile],
    pub included: &'a Included,
    pub language: &'a Language,
}

#[derive(Default)]
pub struct Assembly {
    /// The start comes first.
    pub chosen: Vec<ChosenFile>,
    /// The paths of the student's files that `chosen` was made from.
    pub originals: Vec<PathBuf>,
    /// True if the start's own top-level code was removed for the driver's sake.
    pub lacks_own_run: bool,
}

/// There are two only for a Python file that may work better without its own top-level code.
pub fn assemble(parts: Parts<'_>) -> Vec<Assembly> {
    match parts.language.grammar {
        Some(Grammar::C | Grammar::Cpp) => vec![c::assemble(parts)],
        Some(Grammar::Go) => vec![go::assemble(parts)],
        Some(Grammar::Java) => vec![java::assemble(parts)],
        Some(Grammar::Python) => python::assemble(parts),
        Some(Grammar::Rust) | None => vec![Assembly::of_start(parts)],
    }
}

/// All of the language's files in a folder, for a command that finds its files by itself.
pub fn whole_folder(parts: Parts<'_>, folder: &Path) -> Assembly {
    let mut assembly = Assembly::of_start(parts);
    for file in parts.files {
        if file.path.starts_with(folder) && !file.is(parts.start) {
            assembly.add(file, parts.language.is_source(&file.name));
        }
    }
    assembly
}

impl Assembly {
    fn of_start(parts: Parts<'_>) -> Self {
        let mut assembly = Self::default();
        assembly.add(parts.start, true);
        assembly
    }

    fn add(&mut self, file: &CodeFile, is_compiled: bool) -> &mut ChosenFile {
        self.originals.push(file.path.clone());
        self.chosen.push_mut(ChosenFile {
            place: file.path.clone(),
            text: None,
            is_compiled,
        })
    }

    /// Adds a source file that is linked with others, as in C, Go and Java.
    fn add_linked(&mut self, file: &CodeFile, edits: Vec<Edit>, parts: Parts<'_>) {
        let chosen = self.add(file, true);
        // An included file would replace one of the same name.
        let is_name_taken = match file.path.strip_prefix(parts.base()) {
            Ok(name) => parts.included.file_named(name).is_some(),
            Err(_outside_base) => false,
        };
        if is_name_taken {
            let name = own_name(&crate::files::file_name(&file.path));
            chosen.place.set_file_name(name);
        }
        if is_name_taken || !edits.is_empty() {
            chosen.text = Some(edited(file.text(), edits));
        }
    }
}

impl Parts<'_> {
    /// The folder in which the compiler runs, and into which the included files go.
    fn base(&self) -> &Path {
        self.start.folder()
    }

    /// The edits that rename the function `main` in `file`, unless it is the one that is to run.
    fn renaming_unused_main(&self, file: &CodeFile) -> Vec<Edit> {
        let is_used = file.is(self.start) && !self.included.is_driver;
        if is_used || !file.outline().is_entry_point {
            return Vec::new();
        }
        self.renaming_to_own(file, "main")
    }

    fn renaming_to_own(&self, file: &CodeFile, name: &str) -> Vec<Edit> {
        match self.language.grammar {
            Some(grammar) if can_parse(file.text()) => {
                let tree = grammar.parse(file.text());
                renaming(tree.root_node(), file.text(), name, &own_name(name))
            }
            _ => Vec::new(),
        }
    }
}

/// What a student's file, function or class is called when the driver needs its name.
fn own_name(name: &str) -> String {
    format!("own_{name}")
}
