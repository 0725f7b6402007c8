//! The outline of a Go file.

use super::tree::{children, descendants_within, field_text, identifiers, text_of};
use super::{Outline, Package};
use tree_sitter::Node;

pub fn outline(root: Node<'_>, text: &[u8]) -> Outline {
    let mut outline = Outline {
        wanted: identifiers(root, text),
        ..Outline::default()
    };
    for node in descendants_within(root, |node| node.kind() != "block") {
        match node.kind() {
            "function_declaration" | "type_spec" | "var_spec" | "const_spec" => {
                outline.defined.extend(field_text(node, "name", text));
            }
            "package_clause" => {
                outline.package = children(node).first().map(|name| Package {
                    name: text_of(*name, text),
                    statement: node.byte_range(),
                });
            }
            _ => {}
        }
    }
    outline.is_entry_point = outline.defined.remove("main");
    // A package may have many functions of this name.
    outline.defined.remove("init");
    outline
}
