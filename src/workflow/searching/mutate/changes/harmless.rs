//! Recognises changes that no case could catch, and that would only hide the survivors that matter:
//! making an array larger, slowing C++'s streams down, and leaving out the last line end of the output.

use super::rules::Site;
use bstr::ByteSlice;
use tree_sitter::Node;

/// Calls whose first argument says how much room there is to be.
const RESERVING_CALLS: &[&str] = &["calloc", "malloc", "reserve", "with_capacity"];
/// Through these, a larger operand makes a larger result. A subtraction's right one does not.
const GROWING_OPERATORS: &[&str] = &["+", "*", "-", "<<"];
/// Without their white space.
const LINE_END_STATEMENTS: &[&str] = &[
    r#"puts("");"#,
    r#"printf("\n");"#,
    r"putchar('\n');",
    "cout<<endl;",
    r"cout<<'\n';",
    r#"cout<<"\n";"#,
    "println!();",
    "print()",
];

impl<'a> Site<'a> {
    /// True for a statement that only makes C++'s streams faster.
    pub(super) fn only_tunes_streams(&self) -> bool {
        let is_tuning = |code: &str| code.contains("sync_with_stdio(") || code.contains(".tie(");
        self.node.kind() == "expression_statement" && is_tuning(self.text(self.node))
    }

    /// True if raising the value of `node` can only give some array more room.
    pub(super) fn only_makes_room(&self, node: Node<'a>) -> bool {
        let expression = self.outermost_growing_with(node);
        if self.is_size(expression) {
            return true;
        }
        // The value of a constant, if that is used only in sizes.
        let Some(name) = self.name_of_constant(expression) else {
            return false;
        };
        let mut uses = self.uses_of(name).peekable();
        uses.peek().is_some() && uses.all(|one| self.is_size(self.outermost_growing_with(one)))
    }

    /// True if the statement prints only a line end, and nothing runs after it in its function.
    pub(super) fn prints_last_line_end(&self) -> bool {
        let code = self
            .text(self.node)
            .replace(char::is_whitespace, "")
            .replace("std::", "");
        let is_function = |node: Node<'_>| node.kind().starts_with("function_");
        let block = self.node.parent();
        let is_at_top = block.is_some_and(|block| block.parent().is_none_or(is_function));
        let mut later =
            std::iter::successors(self.node.next_named_sibling(), Node::next_named_sibling);
        let is_no_output =
            |node: Node<'_>| node.kind() == "return_statement" || node.kind().contains("comment");
        let function = block.and_then(|block| block.parent());
        // Another function may be called many times.
        let is_main = function.is_none_or(|function| {
            self.text(function)
                .lines()
                .take(2)
                .any(|line| line.contains("main("))
        });
        LINE_END_STATEMENTS.contains(&code.as_str())
            && is_at_top
            && is_main
            && later.all(is_no_output)
    }

    fn outermost_growing_with(&self, mut node: Node<'a>) -> Node<'a> {
        while let Some(parent) = node.parent() {
            let operator = parent.child_by_field_name("operator").map(|one| one.kind());
            let is_subtracted =
                operator == Some("-") && parent.child_by_field_name("left") != Some(node);
            let grows = parent.kind() == "parenthesized_expression"
                || (operator.is_some_and(|one| GROWING_OPERATORS.contains(&one)) && !is_subtracted);
            if !grows || self.is_repeated_list(parent) {
                break;
            }
            node = parent;
        }
        node
    }

    /// Such as Python's `[0] * n`.
    fn is_repeated_list(&self, node: Node<'_>) -> bool {
        node.kind() == "binary_operator" && node.child(0).is_some_and(|left| left.kind() == "list")
    }

    fn is_size(&self, node: Node<'_>) -> bool {
        let Some(parent) = node.parent() else {
            return false;
        };
        let is_field = |name| parent.child_by_field_name(name) == Some(node);
        match parent.kind() {
            "array_declarator" | "new_declarator" | "array_expression" | "array_type" => {
                is_field("size") || is_field("length")
            }
            // `vec![0; n + 1]`, which the grammar does not parse any further.
            "token_tree" => {
                let before = &self.source[parent.start_byte()..node.start_byte()];
                let size = before.rsplit_once_str(";").map(|(_, size)| size);
                self.source[..parent.start_byte()].ends_with(b"vec!")
                    && size.is_some_and(|size| !size.contains(&b'-'))
            }
            "argument_list" | "arguments" => {
                parent.named_child(0) == Some(node) && self.is_sized_by_first_argument(parent)
            }
            _ => self.is_repeated_list(parent) && is_field("right"),
        }
    }

    fn is_sized_by_first_argument(&self, arguments: Node<'_>) -> bool {
        let before = self.source[..arguments.start_byte()].trim_end();
        let declaration = arguments
            .parent()
            .and_then(|declarator| declarator.parent());
        let declared_type = declaration.and_then(|node| node.child_by_field_name("type"));
        RESERVING_CALLS
            .iter()
            .any(|call| before.ends_with_str(call))
            || declared_type.is_some_and(|node| self.text(node).contains("vector"))
    }

    fn name_of_constant(&self, value: Node<'a>) -> Option<Node<'a>> {
        let parent = value.parent()?;
        match parent.kind() {
            "init_declarator" => parent.child_by_field_name("declarator"),
            "const_item" | "static_item" => parent.child_by_field_name("name"),
            "assignment" => parent.child_by_field_name("left"),
            _ => None,
        }
    }

    /// The other places in the file that have the same text as `name`.
    fn uses_of(&self, name: Node<'a>) -> impl Iterator<Item = Node<'a>> {
        let root = std::iter::successors(Some(name), Node::parent)
            .last()
            .unwrap_or(name);
        let text = &self.source[name.byte_range()];
        let places = self
            .source
            .find_iter(text)
            .map(move |start| (start, start + text.len()));
        let nodes =
            places.filter_map(move |(start, end)| root.descendant_for_byte_range(start, end));
        nodes.filter(move |node| *node != name && node.byte_range().len() == text.len())
    }
}
