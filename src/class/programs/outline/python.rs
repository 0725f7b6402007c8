//! The outline of a Python file. It is an entry point if running it does more than define things.

use super::tree::{descendants, descendants_within, field_text, identifiers, text_of};
use super::{Import, Outline};
use tree_sitter::Node;

pub fn outline(root: Node<'_>, text: &[u8]) -> Outline {
    let mut outline = Outline {
        wanted: identifiers(root, text),
        ..Outline::default()
    };
    for node in run_on_import(root).filter(|node| is_definition(*node)) {
        outline.defined.extend(field_text(node, "name", text));
    }
    outline.is_entry_point = run_on_import(root)
        .any(|node| is_action(node) || is_call_that_may_talk(node, text, &outline));
    outline.defined.remove("main");
    for node in descendants(root) {
        outline.imports.extend(imports(node, text));
        outline.used.extend(source_of_name(node, text));
    }
    outline
}

/// The nodes outside any function or class.
fn run_on_import(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    descendants_within(root, |node| !is_definition(node))
}

pub fn is_definition(node: Node<'_>) -> bool {
    matches!(node.kind(), "function_definition" | "class_definition")
}

/// A statement that is there for its effect, unlike an assignment or a docstring.
fn is_action(node: Node<'_>) -> bool {
    let is_passive = |inner: Node<'_>| {
        matches!(
            inner.kind(),
            "assignment" | "augmented_assignment" | "string" | "concatenated_string" | "ellipsis"
        )
    };
    match node.kind() {
        "expression_statement" => !node.named_child(0).is_some_and(is_passive),
        "print_statement" | "raise_statement" => true,
        _ => false,
    }
}

/// Such as `game = Game()`, in a file that defines `Game` and reads input.
fn is_call_that_may_talk(node: Node<'_>, text: &[u8], file: &Outline) -> bool {
    let Some(function) = field_text(node, "function", text) else {
        return false;
    };
    let reads_input = file.wanted.contains("input") || file.wanted.contains("stdin");
    reads_input && (function == "input" || file.defined.contains(&function))
}

/// The `a` of `from a import b`, and of `a.b`.
fn source_of_name(node: Node<'_>, text: &[u8]) -> Option<String> {
    let source = match node.kind() {
        "import_from_statement" => node.child_by_field_name("module_name")?,
        "attribute" => node.child_by_field_name("object")?,
        _ => return None,
    };
    matches!(source.kind(), "dotted_name" | "identifier").then(|| text_of(source, text))
}

/// `from a import b` gives `a` and `a.b`, since `b` may be a module.
fn imports(node: Node<'_>, text: &[u8]) -> Vec<Import> {
    if !matches!(node.kind(), "import_statement" | "import_from_statement") {
        return Vec::new();
    }
    let package = field_text(node, "module_name", text);
    let mut names = Vec::from_iter(package.clone());
    for imported in node.children_by_field_name("name", &mut node.walk()) {
        let without_alias = imported.child_by_field_name("name").unwrap_or(imported);
        let name = text_of(without_alias, text);
        names.push(match &package {
            Some(package) => format!("{package}.{name}"),
            None => name,
        });
    }
    let import = |name| Import {
        name,
        is_bracketed: false,
        statement: node.byte_range(),
    };
    names.into_iter().map(import).collect()
}
