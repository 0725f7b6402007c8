//! The outline of a Rust file.

use super::Outline;
use super::tree::{children, field_text, identifiers};
use tree_sitter::Node;

pub fn outline(root: Node<'_>, text: &[u8]) -> Outline {
    let mut outline = Outline {
        wanted: identifiers(root, text),
        ..Outline::default()
    };
    for item in children(root) {
        // `mod util;` only names another file.
        if item.kind() != "mod_item" {
            outline.defined.extend(field_text(item, "name", text));
        }
    }
    outline.is_entry_point = outline.defined.remove("main");
    outline
}
