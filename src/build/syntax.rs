//! Syntax trees of sources.

use super::Grammar;
use tree_sitter::{Parser, Tree};

impl Grammar {
    pub fn parse(self, source: &[u8]) -> Tree {
        let language = match self {
            Self::Rust => tree_sitter_rust::LANGUAGE,
            Self::C => tree_sitter_c::LANGUAGE,
            Self::Cpp => tree_sitter_cpp::LANGUAGE,
            Self::Python => tree_sitter_python::LANGUAGE,
        };
        let mut parser = Parser::new();
        parser
            .set_language(&language.into())
            .expect("the grammars are locked to this tree-sitter");
        parser
            .parse(source, None)
            .expect("a parser with a language and no timeout gives a tree")
    }

    /// The names of the items at the top level, which no comment or string can fake.
    pub fn top_level_names(self, source: &[u8]) -> Vec<String> {
        let tree = self.parse(source);
        let mut cursor = tree.walk();
        let names = tree
            .root_node()
            .children(&mut cursor)
            .filter_map(|item| item.child_by_field_name("name"));
        names
            .map(|name| String::from_utf8_lossy(&source[name.byte_range()]).into())
            .collect()
    }
}
