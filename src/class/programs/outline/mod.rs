//! The *outline* of a source file: what its syntax tree says about its place in a program.
//!
//! Each language's grammar has a file of its own. `tree` has what they share.

mod c;
mod go;
mod java;
pub mod python;
mod rust;
pub mod tree;

use crate::build::Grammar;
use bstr::ByteSlice;
use std::collections::HashSet;
use std::ops::Range;

/// A syntax tree is hundreds of times larger than its source.
const MAX_PARSED_BYTES: usize = 128 << 10;

#[derive(Default)]
pub struct Outline {
    /// True if a program can start here.
    pub is_entry_point: bool,
    /// In Java: the classes that have a `main` method.
    pub main_classes: Vec<String>,
    /// The names that it offers to other files.
    pub defined: HashSet<String>,
    /// The names that it may be taking from other files.
    pub wanted: HashSet<String>,
    /// In C and C++: the names in its functions' bodies. A header declares many more.
    pub used: HashSet<String>,
    pub imports: Vec<Import>,
    pub package: Option<Package>,
}

pub struct Import {
    /// As it is written, such as `lib/util.h` or `java.util.*`.
    pub name: String,
    /// True for `#include <name>`.
    pub is_bracketed: bool,
    /// The bytes of the whole statement.
    pub statement: Range<usize>,
}

pub struct Package {
    pub name: String,
    pub statement: Range<usize>,
}

impl Outline {
    pub fn of(grammar: Grammar, text: &[u8]) -> Self {
        if !can_parse(text) {
            let has_main = |line: &[u8]| {
                let code = line.split_str("//").next().unwrap_or(line);
                code.contains_str(" main(") || code.contains_str(" main (")
            };
            return Self {
                is_entry_point: grammar == Grammar::Python || text.lines().any(has_main),
                ..Self::default()
            };
        }
        let tree = grammar.parse(text);
        let root = tree.root_node();
        match grammar {
            Grammar::C => c::outline(root, text, c::Dialect::C),
            Grammar::Cpp => c::outline(root, text, c::Dialect::Cpp),
            Grammar::Go => go::outline(root, text),
            Grammar::Java => java::outline(root, text),
            Grammar::Python => python::outline(root, text),
            Grammar::Rust => rust::outline(root, text),
        }
    }

    /// Empty if it declares none.
    pub fn package_name(&self) -> &str {
        self.package.as_ref().map_or("", |package| &package.name)
    }
}

pub fn can_parse(text: &[u8]) -> bool {
    text.len() <= MAX_PARSED_BYTES
}
