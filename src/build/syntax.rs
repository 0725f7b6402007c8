//! Parses source files into syntax trees, with tree-sitter.

use super::language::Grammar;
use tree_sitter::{Parser, Tree};

impl Grammar {
    /// A source with syntax errors still gives a tree, which has error nodes in it.
    pub fn parse(self, source: &[u8]) -> Tree {
        let language = match self {
            Self::Rust => tree_sitter_rust::LANGUAGE,
            Self::C => tree_sitter_c::LANGUAGE,
            Self::Cpp => tree_sitter_cpp::LANGUAGE,
            Self::Python => tree_sitter_python::LANGUAGE,
            Self::Java => tree_sitter_java::LANGUAGE,
            Self::Go => tree_sitter_go::LANGUAGE,
        };
        let mut parser = Parser::new();
        parser
            .set_language(&language.into())
            .expect("Cargo.lock pins grammars that this version of tree-sitter can load");
        parser
            .parse(source, None)
            .expect("a parser with a language and no timeout gives a tree")
    }

    /// The names of the items, such as functions, that `source` defines at its top level. A search
    /// of the text would also find names in comments and strings.
    pub fn top_level_names(self, source: &[u8]) -> Vec<String> {
        let tree = self.parse(source);
        let mut names = Vec::new();
        for item in tree.root_node().children(&mut tree.walk()) {
            if let Some(name) = item.child_by_field_name("name") {
                names.push(String::from_utf8_lossy(&source[name.byte_range()]).into_owned());
            }
        }
        names
    }
}
