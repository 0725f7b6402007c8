//! To *assemble* a program is to take a start together with the files that it needs.
//!
//! Any build follows the imports that lead from a file to its neighbours. This adds what that
//! misses: files that are linked and not imported, and files that an IDE or a Makefile would find.
//! With a driver, it also takes the student's own `main` out of the way.

mod c;
mod c_headers;
mod go;
mod java;
mod linking;
mod python;
mod rivals;

use super::code::CodeFile;
use super::driver::Included;
use super::outline::can_parse;
use super::outline::tree::{Edit, edited, renaming};
use crate::build::{Grammar, Language};
use crate::model::ChosenFile;
use std::path::{Path, PathBuf};

/// What a program is assembled from.
#[derive(Clone, Copy)]
pub struct AssemblyInput<'a> {
    pub start: &'a CodeFile,
    /// The student's files in this language that the program may take.
    pub files: &'a [&'a CodeFile],
    pub included: &'a Included,
    pub language: &'a Language,
}

#[derive(Default)]
pub struct Assembly {
    /// The start comes first, unless a file was added to run it.
    pub chosen: Vec<ChosenFile>,
    /// True if a file was changed or replaced for the driver's sake, in a way that could break it.
    pub is_adapted: bool,
    /// The names of the files that tell this from the first assembly of the same start.
    pub alternatives: Vec<PathBuf>,
}

/// There are several if it is unclear which of two files the start is to be linked with.
pub fn assemble(input: AssemblyInput<'_>) -> Vec<Assembly> {
    match input.language.grammar {
        Some(Grammar::C | Grammar::Cpp) => rivals::assemble_with_each(input, c::assemble),
        Some(Grammar::Go) => rivals::assemble_with_each(input, go::assemble),
        Some(Grammar::Java) => rivals::assemble_with_each(input, java::assemble),
        Some(Grammar::Python) => vec![python::assemble(input)],
        Some(Grammar::Rust) | None => vec![Assembly::of_start(input)],
    }
}

/// All of the language's files in a folder, for a command that finds its files by itself.
pub fn whole_folder(input: AssemblyInput<'_>, folder: &Path) -> Assembly {
    let mut assembly = Assembly::of_start(input);
    for file in input.files {
        if file.path.starts_with(folder) && !file.is(input.start) {
            assembly.add(file, input.language.is_source(&file.name));
        }
    }
    assembly
}

impl Assembly {
    fn of_start(input: AssemblyInput<'_>) -> Self {
        let mut assembly = Self::default();
        assembly.add(input.start, true);
        assembly
    }

    fn add(&mut self, file: &CodeFile, is_compiled: bool) -> &mut ChosenFile {
        self.chosen.push_mut(ChosenFile {
            path: file.path.clone(),
            place: file.path.clone(),
            text: None,
            is_compiled,
        })
    }

    /// Adds a file that the student did not write.
    fn add_new(&mut self, place: PathBuf, text: String, is_compiled: bool) {
        self.chosen.push(ChosenFile {
            path: place.clone(),
            place,
            text: Some(text.into()),
            is_compiled,
        });
    }

    /// Adds a source file that is linked with others, as in C, Go and Java.
    fn add_linked(&mut self, file: &CodeFile, edits: Vec<Edit>, input: AssemblyInput<'_>) {
        let chosen = self.add(file, true);
        // An included file would replace one of the same name.
        let is_name_taken = match file.path.strip_prefix(input.base()) {
            Ok(name) => input.included.file_named(name).is_some(),
            Err(_outside_base) => false,
        };
        if is_name_taken {
            let name = own_name(&crate::files::file_name(&file.path));
            chosen.place.set_file_name(name);
        }
        if !edits.is_empty() {
            chosen.text = Some(edited(&file.read_text(), edits));
        }
    }
}

impl AssemblyInput<'_> {
    /// A C++ program may have C files too.
    fn is_source(&self, file: &CodeFile) -> bool {
        self.language.is_source(&file.name) || file.name.extension() == Some("c".as_ref())
    }

    /// The folder in which the compiler runs, and into which the included files go.
    fn base(&self) -> &Path {
        self.start.folder()
    }

    /// The edits that rename the function `main` in `file`, unless it is the one that is to run.
    fn renaming_unused_main(&self, file: &CodeFile) -> Vec<Edit> {
        // A start without a `main` may include a file that has one.
        let is_only_main = file.is(self.start) || !self.start.outline().is_entry_point;
        let is_used = is_only_main && !self.included.is_driver;
        if is_used || !file.outline().is_entry_point {
            return Vec::new();
        }
        self.renaming_to_own(file, "main")
    }

    fn renaming_to_own(&self, file: &CodeFile, name: &str) -> Vec<Edit> {
        let text = file.read_text();
        match self.language.grammar {
            Some(grammar) if can_parse(&text) => {
                let tree = grammar.parse(&text);
                renaming(tree.root_node(), &text, name, &own_name(name))
            }
            _ => Vec::new(),
        }
    }
}

/// What a student's file, function or class is called when the driver needs its name.
fn own_name(name: &str) -> String {
    format!("own_{name}")
}
