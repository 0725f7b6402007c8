//! A Python file's *own run* is its top-level statements that read, print or test, and those that
//! use what they left. It would disturb a driver that imports the file.

use super::python::is_definition;
use super::tree::{Edit, children, descendants, field_text, identifiers};
use std::collections::HashSet;
use tree_sitter::Node;

/// Code that uses one of these talks to the user.
const INPUT_AND_OUTPUT: [&str; 7] = ["input", "print", "stdin", "stdout", "exit", "quit", "main"];
/// Students test with it, but it need not be installed where they are graded.
const TEST_LIBRARY: &str = "pytest";

pub fn removing_own_run(root: Node<'_>, text: &[u8]) -> Vec<Edit> {
    let needed_names = globals_of_definitions(root, text);
    let mut names_of_run = HashSet::from(INPUT_AND_OUTPUT.map(String::from));
    let mut edits = Vec::new();
    for statement in children(root) {
        let uses_run = !identifiers(statement, text).is_disjoint(&names_of_run);
        let is_removed = if needs_test_library(statement, text) {
            true
        } else if let Some(definition) = definition_in(statement) {
            names_of_run.extend(field_text(definition, "name", text).filter(|_| uses_run));
            false
        } else {
            let assigned = assigned_names(statement, text);
            let is_needed = statement.kind() == "expression_statement"
                && !assigned.is_disjoint(&needed_names)
                && !identifiers(statement, text).contains("input");
            let is_part_of_run = uses_run && !is_needed && may_be_removed(statement, text);
            if is_part_of_run {
                names_of_run.extend(assigned);
            }
            is_part_of_run || statement.kind() == "assert_statement"
        };
        if is_removed {
            edits.push(Edit {
                range: statement.byte_range(),
                text: "pass".into(),
            });
        }
    }
    edits
}

/// The function or class that this statement defines, with or without decorators.
fn definition_in(statement: Node<'_>) -> Option<Node<'_>> {
    let inner = statement.child_by_field_name("definition");
    Some(inner.unwrap_or(statement)).filter(|node| is_definition(*node))
}

fn needs_test_library(statement: Node<'_>, text: &[u8]) -> bool {
    let runs_on_import =
        statement.kind().contains("import") || statement.kind() == "decorated_definition";
    runs_on_import && identifiers(statement, text).contains(TEST_LIBRARY)
}

/// An import does no harm, and neither does what stands under `if __name__ == "__main__"`.
fn may_be_removed(statement: Node<'_>, text: &[u8]) -> bool {
    let condition = field_text(statement, "condition", text).unwrap_or_default();
    !statement.kind().contains("import") && !condition.contains("__name__")
}

/// The names that the functions and classes use, and do not bind themselves.
fn globals_of_definitions(root: Node<'_>, text: &[u8]) -> HashSet<String> {
    let mut globals = HashSet::new();
    for definition in children(root).into_iter().filter_map(definition_in) {
        let mut locals = assigned_names(definition, text);
        for list in descendants(definition).filter(|node| node.kind() == "parameters") {
            locals.extend(identifiers(list, text));
        }
        globals.extend(&identifiers(definition, text) - &locals);
    }
    globals
}

fn assigned_names(statement: Node<'_>, text: &[u8]) -> HashSet<String> {
    let binds = |node: &Node<'_>| matches!(node.kind(), "assignment" | "for_statement");
    let targets = descendants(statement).filter(binds);
    let targets = targets.filter_map(|node| node.child_by_field_name("left"));
    targets.flat_map(|node| identifiers(node, text)).collect()
}
