//! The outline of a C or C++ file, in the terms of a linker.
//!
//! A file *defines* its functions and variables that are not `static`, and it *wants* those that it
//! only declares. A member's name has its class or namespace in front, as in `Stack::push`.

use super::tree::{children, descendants, descendants_within, field_text, identifiers, text_of};
use super::{Import, Outline};
use std::collections::HashSet;
use tree_sitter::Node;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    C,
    Cpp,
}

/// A node outside any function, with the innermost class or namespace around it.
struct Item<'t> {
    node: Node<'t>,
    scope: String,
}

/// What a declarator, such as `*add(int, int)`, declares.
struct Declared {
    name: String,
    is_function: bool,
}

pub fn outline(root: Node<'_>, text: &[u8], dialect: Dialect) -> Outline {
    let mut outline = Outline {
        is_entry_point: has_main(root, text),
        ..Outline::default()
    };
    let mut static_names = HashSet::new();
    let mut pending = vec![Item {
        node: root,
        scope: String::new(),
    }];
    while let Some(item) = pending.pop() {
        add_item(&mut outline, &mut static_names, &item, text);
        pending.extend(inner_items(&item, text));
    }
    for node in descendants(root) {
        outline.imports.extend(include(node, text));
        // C lets a function be called without a declaration.
        if dialect == Dialect::C && node.kind() == "call_expression" {
            outline.wanted.extend(field_text(node, "function", text));
        }
    }
    outline
        .wanted
        .retain(|name| name != "main" && !static_names.contains(name));
    outline.defined.remove("main");
    outline
}

/// Macros and old habits can keep `main` from being parsed as a function. So this looks for the
/// name, before a bracket and outside any body.
fn has_main(root: Node<'_>, text: &[u8]) -> bool {
    let is_outside_bodies = |node: Node<'_>| {
        !matches!(
            node.kind(),
            "compound_statement" | "field_declaration_list" | "qualified_identifier"
        )
    };
    descendants_within(root, is_outside_bodies).any(|node| {
        let after = text[node.end_byte()..].trim_ascii_start();
        &text[node.byte_range()] == b"main" && after.starts_with(b"(")
    })
}

fn inner_items<'t>(item: &Item<'t>, text: &[u8]) -> Vec<Item<'t>> {
    let scope = match item.node.kind() {
        "compound_statement" | "initializer_list" | "parameter_list" => return Vec::new(),
        "class_specifier" | "struct_specifier" | "namespace_definition" => {
            let name = field_text(item.node, "name", text).unwrap_or_default();
            name.rsplit("::").next().unwrap_or_default().to_owned()
        }
        "friend_declaration" => String::new(),
        _ => item.scope.clone(),
    };
    let inner = |node| Item {
        node,
        scope: scope.clone(),
    };
    children(item.node).into_iter().map(inner).collect()
}

fn add_item(
    outline: &mut Outline,
    static_names: &mut HashSet<String>,
    item: &Item<'_>,
    text: &[u8],
) {
    let node = item.node;
    let kind = node.kind();
    outline.used.extend(used_names(node, text));
    if !matches!(
        kind,
        "function_definition" | "declaration" | "field_declaration"
    ) {
        return;
    }
    let has_keyword = |keyword: &[u8]| {
        let mut parts = children(node).into_iter();
        parts.any(|part| &text[part.byte_range()] == keyword)
    };
    let is_member = kind == "field_declaration";
    let is_static = has_keyword(b"static") && !is_member;
    for declarator in node.children_by_field_name("declarator", &mut node.walk()) {
        let Declared { name, is_function } = declared(declarator, &item.scope, text);
        if is_static {
            static_names.insert(name);
        } else if kind == "function_definition" {
            outline.defined.insert(name);
        } else if is_function || has_keyword(b"extern") && declarator.kind() != "init_declarator" {
            outline.wanted.insert(name);
        } else if !is_member {
            outline.defined.insert(name);
        }
    }
}

/// The names in a function's body, a variable's first value or a macro, if `node` is one of those.
fn used_names(node: Node<'_>, text: &[u8]) -> HashSet<String> {
    match node.kind() {
        "compound_statement" | "init_declarator" | "field_initializer_list" => {
            identifiers(node, text)
        }
        // The grammar leaves the text of a macro in one piece.
        "preproc_arg" => {
            let definition = text_of(node, text);
            let words = definition.split(|c: char| !c.is_alphanumeric() && c != '_');
            words.map(String::from).collect()
        }
        _ => HashSet::new(),
    }
}

fn declared(declarator: Node<'_>, scope: &str, text: &[u8]) -> Declared {
    let mut node = declarator;
    let mut scope = scope.to_owned();
    let mut is_function = false;
    loop {
        is_function |= node.kind() == "function_declarator";
        let inner = match node.kind() {
            "qualified_identifier" => {
                let qualifier = field_text(node, "scope", text).unwrap_or_default();
                scope = qualifier.split('<').next().unwrap_or_default().into();
                node.child_by_field_name("name")
            }
            "reference_declarator" | "parenthesized_declarator" => node.named_child(0),
            _ => node.child_by_field_name("declarator"),
        };
        match inner {
            Some(inner) => node = inner,
            None => break,
        }
    }
    let mut name = text_of(node, text).replace(char::is_whitespace, "");
    if !scope.is_empty() {
        name = format!("{scope}::{name}");
    }
    Declared { name, is_function }
}

fn include(node: Node<'_>, text: &[u8]) -> Option<Import> {
    if node.kind() != "preproc_include" {
        return None;
    }
    let path = field_text(node, "path", text)?;
    Some(Import {
        name: path.trim_matches(['"', '<', '>']).into(),
        is_bracketed: path.starts_with('<'),
        statement: node.byte_range(),
    })
}
