//! Walks a syntax tree, and edits the text that it was made from.
//!
//! A student's file may nest very deeply, so nothing here is recursive.

use std::collections::HashSet;
use std::ops::Range;
use tree_sitter::Node;

/// Replaces some bytes of a text.
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

/// `node` and all nodes below it, in the order of the text.
pub fn descendants(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    descendants_within(node, |_| true)
}

/// Like [`descendants`], but it does not go below a node that `enters` rejects.
pub fn descendants_within<'t>(
    node: Node<'t>,
    enters: impl Fn(Node<'t>) -> bool,
) -> impl Iterator<Item = Node<'t>> {
    let mut cursor = node.walk();
    std::iter::successors(Some(node), move |&current| {
        if enters(current) && cursor.goto_first_child() {
            return Some(cursor.node());
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return None;
            }
        }
        Some(cursor.node())
    })
}

pub fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).collect()
}

pub fn text_of(node: Node<'_>, text: &[u8]) -> String {
    String::from_utf8_lossy(&text[node.byte_range()]).into_owned()
}

pub fn field_text(node: Node<'_>, field: &str, text: &[u8]) -> Option<String> {
    Some(text_of(node.child_by_field_name(field)?, text))
}

fn is_identifier(node: &Node<'_>) -> bool {
    matches!(node.kind(), "identifier" | "type_identifier")
}

/// All names below `node`. Those in comments and strings are not among them.
pub fn identifiers(node: Node<'_>, text: &[u8]) -> HashSet<String> {
    let identifiers = descendants(node).filter(is_identifier);
    identifiers.map(|node| text_of(node, text)).collect()
}

/// The edits that change the name `old` to `new` wherever it is used.
pub fn renaming(root: Node<'_>, text: &[u8], old: &str, new: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    for node in descendants(root).filter(is_identifier) {
        if &text[node.byte_range()] == old.as_bytes() {
            edits.push(Edit {
                range: node.byte_range(),
                text: new.into(),
            });
        }
    }
    edits
}

/// Every line keeps its number, so that a compiler's messages still point to the student's lines.
/// An edit within an earlier one is passed over.
pub fn edited(text: &[u8], mut edits: Vec<Edit>) -> Vec<u8> {
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let mut result = Vec::with_capacity(text.len());
    let mut copied_up_to = 0;
    for edit in edits {
        if edit.range.start < copied_up_to {
            continue;
        }
        result.extend(&text[copied_up_to..edit.range.start]);
        result.extend(edit.text.bytes());
        copied_up_to = edit.range.end;
        result.extend(text[edit.range].iter().filter(|&&byte| byte == b'\n'));
    }
    result.extend(&text[copied_up_to..]);
    result
}
