//! The outline of a Python file. It is an entry point if running it does more than define things.

use super::tree::{Edit, children, descendants, descendants_within, field_text};
use super::tree::{identifiers, text_of};
use super::{Import, Outline};
use std::collections::HashSet;
use tree_sitter::Node;

/// Code that uses one of these talks to the user.
const INPUT_AND_OUTPUT: [&str; 7] = ["input", "print", "stdin", "stdout", "exit", "quit", "main"];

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
    }
    outline
}

/// The edits that remove a file's *own run*: the top-level statements that read, print or assert,
/// and those that use what they left. It would disturb a driver that imports the file.
pub fn removing_own_run(root: Node<'_>, text: &[u8]) -> Vec<Edit> {
    let mut names_of_run = HashSet::from(INPUT_AND_OUTPUT.map(String::from));
    let mut edits = Vec::new();
    for statement in children(root) {
        let definition = statement.child_by_field_name("definition");
        let definition = Some(definition.unwrap_or(statement)).filter(|node| is_definition(*node));
        let uses_run = !identifiers(statement, text).is_disjoint(&names_of_run);
        if let Some(definition) = definition {
            if uses_run {
                names_of_run.extend(field_text(definition, "name", text));
            }
        } else if (uses_run && may_be_removed(statement, text))
            || statement.kind() == "assert_statement"
        {
            names_of_run.extend(assigned_names(statement, text));
            edits.push(Edit {
                range: statement.byte_range(),
                text: "pass".into(),
            });
        }
    }
    edits
}

/// An import does no harm, and neither does what stands under `if __name__ == "__main__"`.
fn may_be_removed(statement: Node<'_>, text: &[u8]) -> bool {
    let condition = field_text(statement, "condition", text).unwrap_or_default();
    !statement.kind().contains("import") && !condition.contains("__name__")
}

fn assigned_names(statement: Node<'_>, text: &[u8]) -> Vec<String> {
    let assignments = descendants(statement).filter(|node| node.kind() == "assignment");
    let targets = assignments.filter_map(|node| node.child_by_field_name("left"));
    targets.flat_map(|node| identifiers(node, text)).collect()
}

/// The nodes outside any function or class.
fn run_on_import(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    descendants_within(root, |node| !is_definition(node))
}

fn is_definition(node: Node<'_>) -> bool {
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
