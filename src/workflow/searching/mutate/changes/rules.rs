//! The rules that say how one node of a syntax tree can be changed.
//!
//! Kinds of node are named as in the tree-sitter grammars of Rust, C, C++ and Python. One list
//! serves all four, because a name that two grammars share means the same in both.

use super::change::Change;
use crate::build::Grammar;
use crate::text::parse_number;
use std::ops::Range;
use tree_sitter::Node;

/// The kinds of node in which a token such as `<` or `*` is an operator, and not part of a type.
const OPERATIONS: &[&str] = &[
    "binary_expression",
    "compound_assignment_expr",
    "assignment_expression",
    "update_expression",
    "range_expression",
    "binary_operator",
    "boolean_operator",
    "comparison_operator",
    "augmented_assignment",
    // The arguments of a Rust macro, which the grammar does not parse any further.
    "token_tree",
];

const INTEGER_LITERALS: &[&str] = &["integer_literal", "number_literal", "integer"];

/// The statements that can be removed without leaving a name undeclared.
const REMOVABLE_STATEMENTS: &[&str] = &[
    "expression_statement",
    "break_statement",
    "continue_statement",
    "return_statement",
];

/// Each name of a pair is replaced by the other.
const OPPOSITE_NAMES: &[(&str, &str)] = &[
    ("min", "max"),
    ("min_by", "max_by"),
    ("min_by_key", "max_by_key"),
    ("min_element", "max_element"),
    ("fmin", "fmax"),
    ("less", "greater"),
    ("lower_bound", "upper_bound"),
    ("bisect_left", "bisect_right"),
    ("front", "back"),
    ("pop_front", "pop_back"),
    ("push_front", "push_back"),
    ("true", "false"),
    ("True", "False"),
];

fn operator_replacements(operator: &str) -> &'static [&'static str] {
    match operator {
        "<" => &["<=", ">"],
        "<=" => &["<", ">="],
        ">" => &[">=", "<"],
        ">=" => &[">", "<="],
        "==" => &["!="],
        "!=" => &["=="],
        "&&" => &["||"],
        "||" => &["&&"],
        "and" => &["or"],
        "or" => &["and"],
        "+" => &["-"],
        "-" | "*" => &["+"],
        "/" | "//" => &["*"],
        "%" => &["/"],
        "+=" => &["-="],
        "-=" | "*=" => &["+="],
        "/=" | "//=" => &["*="],
        "++" => &["--"],
        "--" => &["++"],
        ".." => &["..="],
        "..=" => &[".."],
        _ => &[],
    }
}

fn opposite_name(name: &str) -> Option<&'static str> {
    for &(first, second) in OPPOSITE_NAMES {
        if name == first {
            return Some(second);
        }
        if name == second {
            return Some(first);
        }
    }
    None
}

/// A node of a syntax tree, with what is needed to read it.
pub struct Site<'a> {
    pub grammar: Grammar,
    pub source: &'a [u8],
    pub node: Node<'a>,
}

impl Site<'_> {
    /// The changes that every rule makes to this node.
    pub fn changes(&self) -> Vec<Change> {
        let mut changes = self.replace_operator();
        changes.extend(self.shift_integer());
        changes.extend(self.remove_negation());
        changes.extend(self.negate_condition());
        changes.extend(self.remove_statement());
        changes.extend(self.use_opposite_name());
        changes.extend(self.reverse_order());
        changes
    }

    /// `a < b` becomes `a <= b` or `a > b`.
    fn replace_operator(&self) -> Vec<Change> {
        let replacements = operator_replacements(self.node.kind());
        if replacements.is_empty() || !self.parent_is(OPERATIONS) {
            return Vec::new();
        }
        let is_subtraction = self.node.kind() == "-";
        if is_subtraction
            && self
                .node
                .parent()
                .is_some_and(|whole| self.only_makes_room(whole))
        {
            return Vec::new();
        }
        replacements
            .iter()
            .map(|operator| replace_node(self.node, operator))
            .collect()
    }

    /// `10` becomes `11` or `9`.
    fn shift_integer(&self) -> Vec<Change> {
        if !INTEGER_LITERALS.contains(&self.node.kind()) {
            return Vec::new();
        }
        // The literal may have separators and a type, as in `1_000u64` or `1'000LL`.
        let literal = self.text(self.node);
        let suffix_start = literal.find(['u', 'i', 'l', 'U', 'L']);
        let (digits, suffix) = literal.split_at(suffix_start.unwrap_or(literal.len()));
        let Some(value) = parse_number::<i128>(digits.replace(['_', '\''], "")) else {
            return Vec::new();
        };
        let steps: &[i128] = if self.only_makes_room(self.node) {
            &[-1]
        } else {
            &[1, -1]
        };

        let mut changes = Vec::new();
        for &step in steps {
            let shifted = match value.checked_add(step) {
                // Without the brackets, `x-0` would become `x--1`.
                Some(shifted @ ..0) => format!("({shifted}{suffix})"),
                Some(shifted) => format!("{shifted}{suffix}"),
                None => continue,
            };
            changes.push(replace_node(self.node, &shifted));
        }
        changes
    }

    /// `!done` becomes `done`.
    fn remove_negation(&self) -> Option<Change> {
        let is_negation = matches!(self.node.kind(), "!" | "not")
            && self.parent_is(&["unary_expression", "not_operator"]);
        is_negation.then(|| replace_node(self.node, ""))
    }

    /// `if done` becomes `if !(done)`, and likewise for anything else that has a condition.
    fn negate_condition(&self) -> Option<Change> {
        let condition = self.node.child_by_field_name("condition")?;
        let text = self.text(condition);
        let negated = match (self.grammar, condition.kind()) {
            // Rust's `if let` has a pattern, which cannot be negated.
            (_, "let_condition" | "let_chain") => return None,
            (Grammar::Python, _) => format!("not ({text})"),
            // These nodes include the brackets that `if` and `while` require.
            (Grammar::C | Grammar::Cpp, "parenthesized_expression" | "condition_clause") => {
                format!("(!{text})")
            }
            _ => format!("!({text})"),
        };
        Some(replace_node(condition, &negated))
    }

    /// `total += x;` becomes `;`, or `pass` in Python.
    fn remove_statement(&self) -> Option<Change> {
        if !REMOVABLE_STATEMENTS.contains(&self.node.kind()) {
            return None;
        }
        let first_child = self.node.child(0);
        let is_docstring = first_child.is_some_and(|child| child.kind() == "string");
        if is_docstring || self.prints_last_line_end() {
            return None;
        }
        if self.grammar == Grammar::Python {
            return Some(replace_node(self.node, "pass"));
        }
        // A C function that fails to return its value has undefined behaviour, so the mutant might
        // pass on one run and fail on the next.
        if self.node.kind() == "return_statement" && self.node.named_child_count() > 0 {
            return None;
        }
        // In Rust a whole `if` or loop is an expression statement too, but has no semicolon.
        let text = self.text(self.node);
        if !text.ends_with(';') || text == ";" {
            return None;
        }
        Some(replace_node(self.node, ";"))
    }

    /// `min(a, b)` becomes `max(a, b)`, and `true` becomes `false`.
    fn use_opposite_name(&self) -> Option<Change> {
        if self.node.child_count() > 0 {
            return None;
        }
        let name = self.text(self.node);
        let opposite = opposite_name(name)?;
        let is_boolean = name.eq_ignore_ascii_case("true") || name.eq_ignore_ascii_case("false");
        // A variable that happens to be named `max` is left alone. `<` starts template arguments.
        let is_called = matches!(self.source.get(self.node.end_byte()), Some(b'(' | b'<'));
        (is_boolean || is_called).then(|| replace_node(self.node, opposite))
    }

    /// Makes a call that compares or reverses give the opposite order.
    fn reverse_order(&self) -> Option<Change> {
        let function = self.node.child_by_field_name("function")?;
        let arguments = self.node.child_by_field_name("arguments")?;
        // The name is the last part of a path such as `a.cmp` or `std::strcmp`.
        let name = self.text(function).rsplit(['.', ':']).next()?.trim();
        match name {
            "cmp" | "total_cmp" => {
                let end = self.node.end_byte();
                Some(replace(end..end, ".reverse()"))
            }
            "strcmp" | "strncmp" | "memcmp" => Some(replace_node(function, &format!("-{name}"))),
            "Reverse" | "reversed" => Some(replace_node(function, "")),
            // `.fuse()` fits wherever `.rev()` does, and leaves the order as it is.
            "rev" if self.text(arguments) == "()" => {
                let end = function.end_byte();
                Some(replace(end - name.len()..end, "fuse"))
            }
            _ => None,
        }
    }

    pub(super) fn text(&self, node: Node<'_>) -> &str {
        // Code that is not UTF-8 is read as empty, which matches no name and no number.
        str::from_utf8(&self.source[node.byte_range()]).unwrap_or("")
    }

    fn parent_is(&self, kinds: &[&str]) -> bool {
        self.node
            .parent()
            .is_some_and(|parent| kinds.contains(&parent.kind()))
    }
}

fn replace_node(node: Node<'_>, replacement: &str) -> Change {
    replace(node.byte_range(), replacement)
}

fn replace(place: Range<usize>, replacement: &str) -> Change {
    Change {
        place,
        replacement: replacement.to_owned(),
    }
}
