//! The *outline* of a source file: what its syntax tree says about its place in a program.
//!
//! Each language's grammar has a file of its own. `tree` has what they share.

mod c;
mod go;
mod java;
pub mod python;
pub mod python_run;
mod rust;
pub mod tree;

use crate::build::Grammar;
use bstr::ByteSlice;
use std::borrow::Cow;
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
    /// In C and C++: the names that its code uses. A header declares many more.
    /// In Python: the modules, and other objects, from which it takes a name.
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
        let text = &*part_to_parse(text);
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

/// Of a larger file, only the two ends are read. What lies between them is mostly a table of data.
fn part_to_parse(text: &[u8]) -> Cow<'_, [u8]> {
    if can_parse(text) {
        return Cow::Borrowed(text);
    }
    let head = &text[..MAX_PARSED_BYTES / 2];
    let tail = &text[text.len() - MAX_PARSED_BYTES / 2..];
    let head_end = head.rfind_byte(b'\n').unwrap_or(head.len());
    let tail_start = tail.find_byte(b'\n').unwrap_or(0);
    Cow::Owned([&head[..head_end], &tail[tail_start..]].concat())
}

/// True if the whole text is parsed, so that the places in its outline can be edited.
pub fn can_parse(text: &[u8]) -> bool {
    text.len() <= MAX_PARSED_BYTES
}
