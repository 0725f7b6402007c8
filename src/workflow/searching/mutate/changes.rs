//! The small faults that can be put into a source, found in its syntax tree. The node names of
//! the four grammars are listed together: where they overlap, they mean the same.

use crate::build::Grammar;
use bstr::ByteSlice;
use std::ops::Range;
use tree_sitter::Node;

#[rustfmt::skip]
const OPERATORS: &[(&str, &[&str])] = &[
    ("<", &["<=", ">"]), ("<=", &["<", ">="]), (">", &[">=", "<"]), (">=", &[">", "<="]), ("==", &["!="]), ("!=", &["=="]),
    ("&&", &["||"]), ("||", &["&&"]), ("and", &["or"]), ("or", &["and"]),
    ("+", &["-"]), ("-", &["+"]), ("*", &["+"]), ("/", &["*"]), ("//", &["*"]), ("%", &["/"]),
    ("+=", &["-="]), ("-=", &["+="]), ("*=", &["+="]), ("/=", &["*="]), ("//=", &["*="]), ("++", &["--"]), ("--", &["++"]),
    ("..", &["..="]), ("..=", &[".."]),
];

#[rustfmt::skip]
const OPERATIONS: &[&str] = &[
    "binary_expression", "compound_assignment_expr", "assignment_expression", "update_expression", "range_expression",
    "binary_operator", "boolean_operator", "comparison_operator", "augmented_assignment",
    // The arguments of a Rust macro.
    "token_tree",
];

#[rustfmt::skip]
const OPPOSITES: &[(&str, &str)] = &[
    ("min", "max"), ("min_by", "max_by"), ("min_by_key", "max_by_key"), ("min_element", "max_element"), ("fmin", "fmax"),
    ("less", "greater"), ("lower_bound", "upper_bound"), ("bisect_left", "bisect_right"), ("front", "back"),
    ("pop_front", "pop_back"), ("push_front", "push_back"), ("true", "false"), ("True", "False"),
];

/// Nothing in these runs.
const INERT: &[&str] = &[
    "attribute_item",
    "inner_attribute_item",
    "use_declaration",
    "preproc_include",
    "preproc_call",
    "string_literal",
    "import_from_statement",
];
const SIMPLE_STATEMENTS: &[&str] = &[
    "expression_statement",
    "break_statement",
    "continue_statement",
    "return_statement",
];

pub struct Change {
    pub place: Range<usize>,
    pub replacement: String,
}

pub fn changes(grammar: Grammar, source: &[u8]) -> Vec<Change> {
    let tree = grammar.parse(source);
    let (mut pending, mut changes) = (vec![tree.root_node()], Vec::new());
    while let Some(node) = pending.pop() {
        if !INERT.contains(&node.kind()) {
            let site = Site {
                grammar,
                source,
                node,
            };
            changes.extend(
                [
                    site.operator(),
                    site.constant(),
                    site.negation(),
                    site.omission(),
                    site.ordering(),
                ]
                .into_iter()
                .flatten(),
            );
            pending.extend(node.children(&mut node.walk()));
        }
    }
    changes.sort_by_key(|change| change.place.start);
    changes
}

impl Change {
    /// A replacement is padded to the room it had. Executables hold the positions of panics and
    /// assertions, and one that differed only in those could not be told to be the same.
    pub fn apply(&self, source: &[u8]) -> Vec<u8> {
        let old = &source[self.place.clone()];
        let lost_lines = old
            .find_iter("\n")
            .count()
            .saturating_sub(self.replacement.matches('\n').count());
        let padding = if lost_lines > 0 && self.replacement.len() <= 4 {
            "\n".repeat(lost_lines)
        } else {
            " ".repeat(old.len().saturating_sub(self.replacement.len()))
        };
        [
            &source[..self.place.start],
            self.replacement.as_bytes(),
            padding.as_bytes(),
            &source[self.place.end..],
        ]
        .concat()
    }

    /// The line and column, from 1, and the line's text before and after.
    pub fn describe(&self, source: &[u8]) -> (usize, usize, String, String) {
        let (before, after) = (&source[..self.place.start], &source[self.place.end..]);
        let lead = before.rsplit_str("\n").next().unwrap_or_default();
        let trail = after.split_str("\n").next().unwrap_or_default();
        let line = |middle: &[u8]| {
            [lead, middle, trail]
                .concat()
                .to_str_lossy()
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
        };
        (
            before.find_iter("\n").count() + 1,
            lead.chars().count() + 1,
            line(&source[self.place.clone()]),
            line(self.replacement.as_bytes()),
        )
    }
}

struct Site<'a> {
    grammar: Grammar,
    source: &'a [u8],
    node: Node<'a>,
}

impl Site<'_> {
    fn text(&self, node: Node<'_>) -> &str {
        self.source[node.byte_range()].to_str().unwrap_or_default()
    }

    fn replace(node: Node<'_>, replacement: impl Into<String>) -> Change {
        Change {
            place: node.byte_range(),
            replacement: replacement.into(),
        }
    }

    fn parent_is(&self, kinds: &[&str]) -> bool {
        self.node
            .parent()
            .is_some_and(|parent| kinds.contains(&parent.kind()))
    }

    fn operator(&self) -> Vec<Change> {
        let swaps = OPERATORS
            .iter()
            .find(|(operator, _)| *operator == self.node.kind())
            .filter(|_| self.parent_is(OPERATIONS));
        swaps
            .iter()
            .flat_map(|(_, others)| *others)
            .map(|other| Self::replace(self.node, *other))
            .collect()
    }

    fn constant(&self) -> Vec<Change> {
        let text = self.text(self.node);
        if !["integer_literal", "number_literal", "integer"].contains(&self.node.kind()) {
            return Vec::new();
        }
        let (digits, suffix) =
            text.split_at(text.find(['u', 'i', 'l', 'U', 'L']).unwrap_or(text.len()));
        let Ok(value) = digits.replace(['_', '\''], "").parse::<i128>() else {
            return Vec::new();
        };
        // A larger buffer is never a fault.
        let steps = if self.parent_is(&["array_declarator"]) {
            &[-1][..]
        } else {
            &[1, -1]
        };
        let written = |value: i128| {
            if value < 0 {
                format!("({value}{suffix})")
            } else {
                format!("{value}{suffix}")
            }
        };
        steps
            .iter()
            .filter_map(|step| value.checked_add(*step))
            .map(|other| Self::replace(self.node, written(other)))
            .collect()
    }

    fn negation(&self) -> Vec<Change> {
        if ["!", "not"].contains(&self.node.kind())
            && self.parent_is(&["unary_expression", "not_operator"])
        {
            return vec![Self::replace(self.node, "")];
        }
        let condition = self
            .node
            .child_by_field_name("condition")
            .filter(|condition| !["let_condition", "let_chain"].contains(&condition.kind()));
        let negated = |condition| match (self.grammar, self.text(condition)) {
            (Grammar::Python, text) => format!("not ({text})"),
            (Grammar::C | Grammar::Cpp, text)
                if ["parenthesized_expression", "condition_clause"].contains(&condition.kind()) =>
            {
                format!("(!{text})")
            }
            (_, text) => format!("!({text})"),
        };
        condition
            .map(|condition| Self::replace(condition, negated(condition)))
            .into_iter()
            .collect()
    }

    fn omission(&self) -> Vec<Change> {
        let text = self.text(self.node);
        let is_python = self.grammar == Grammar::Python;
        let is_docstring = self
            .node
            .child(0)
            .is_some_and(|child| child.kind() == "string");
        // Without its value a C function is undefined, and might do anything on any run.
        let is_needed = self.node.kind() == "return_statement"
            && !is_python
            && self.node.named_child_count() > 0;
        let is_simple = SIMPLE_STATEMENTS.contains(&self.node.kind())
            && (is_python || (text.ends_with(';') && text != ";"));
        (is_simple && !is_docstring && !is_needed)
            .then(|| Self::replace(self.node, if is_python { "pass" } else { ";" }))
            .into_iter()
            .collect()
    }

    fn ordering(&self) -> Vec<Change> {
        let text = self.text(self.node);
        if self.node.child_count() == 0 {
            let is_constant =
                text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false");
            // A variable that is merely called `max` is left alone.
            let is_called = self.source[self.node.end_byte()..].starts_with(b"(")
                || self.source[self.node.end_byte()..].starts_with(b"<");
            let opposite = OPPOSITES
                .iter()
                .flat_map(|&(a, b)| [(a, b), (b, a)])
                .find(|(name, _)| *name == text && (is_constant || is_called));
            return opposite
                .map(|(_, other)| Self::replace(self.node, other))
                .into_iter()
                .collect();
        }
        let (Some(function), Some(arguments)) = (
            self.node.child_by_field_name("function"),
            self.node.child_by_field_name("arguments"),
        ) else {
            return Vec::new();
        };
        let name = self
            .text(function)
            .rsplit(['.', ':'])
            .next()
            .unwrap_or_default()
            .trim();
        let end = self.node.end_byte();
        vec![match name {
            "cmp" | "total_cmp" => Change {
                place: end..end,
                replacement: ".reverse()".into(),
            },
            "strcmp" | "strncmp" | "memcmp" => Self::replace(function, format!("-{name}")),
            "Reverse" | "reversed" => Self::replace(function, ""),
            "rev" if self.text(arguments) == "()" => Change {
                place: function.end_byte() - name.len()..function.end_byte(),
                replacement: "fuse".into(),
            },
            _ => return Vec::new(),
        }]
    }
}
