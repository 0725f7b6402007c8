//! The outline of a Java file. It defines its top-level types, and may want any name that it uses.

use super::tree::{children, descendants, field_text, identifiers, text_of};
use super::{Import, Outline, Package};
use tree_sitter::Node;

pub fn outline(root: Node<'_>, text: &[u8]) -> Outline {
    let mut outline = Outline {
        wanted: identifiers(root, text),
        ..Outline::default()
    };
    for item in children(root) {
        match item.kind() {
            "package_declaration" => {
                outline.package = Some(Package {
                    name: dotted_name(item, text),
                    statement: item.byte_range(),
                });
            }
            "import_declaration" => outline.imports.push(Import {
                name: dotted_name(item, text),
                is_bracketed: false,
                statement: item.byte_range(),
            }),
            _ => outline.defined.extend(type_name(item, text)),
        }
    }
    for method in descendants(root).filter(|node| is_main(*node, text)) {
        outline.is_entry_point = true;
        outline.main_classes.extend(class_around(method, text));
    }
    outline.main_classes.dedup();
    outline
}

/// Such as `java.util.*`, without `import`, `static` and `package`.
fn dotted_name(statement: Node<'_>, text: &[u8]) -> String {
    let mut parts = Vec::new();
    for part in children(statement) {
        if matches!(part.kind(), "identifier" | "scoped_identifier" | "asterisk") {
            parts.push(text_of(part, text));
        }
    }
    parts.join(".")
}

fn type_name(node: Node<'_>, text: &[u8]) -> Option<String> {
    match node.kind() {
        "class_declaration"
        | "interface_declaration"
        | "enum_declaration"
        | "record_declaration"
        | "annotation_type_declaration" => field_text(node, "name", text),
        _ => None,
    }
}

fn is_main(node: Node<'_>, text: &[u8]) -> bool {
    node.kind() == "method_declaration"
        && field_text(node, "name", text).is_some_and(|name| name == "main")
        && field_text(node, "parameters", text).is_some_and(|list| list.contains("String"))
}

/// As its class file is named, such as `Outer$Inner`. `None` if the method is in no class.
fn class_around(method: Node<'_>, text: &[u8]) -> Option<String> {
    let ancestors = std::iter::successors(method.parent(), Node::parent);
    let mut names: Vec<_> = ancestors.filter_map(|node| type_name(node, text)).collect();
    names.reverse();
    (!names.is_empty()).then(|| names.join("$"))
}
