//! Lists the small faults that can be put into a source file, such as `<=` in place of `<`.
//!
//! A *change* is one such fault, and a *mutant* is the program with one change applied. Changes are
//! found in the file's syntax tree, so comments and strings are never changed.

mod change;
mod harmless;
mod rules;

pub use change::Change;

use crate::build::Grammar;
use rules::Site;

/// The kinds of node that hold no code that runs. Nothing inside them is changed.
const SKIPPED_NODES: &[&str] = &[
    "attribute_item",
    "inner_attribute_item",
    "use_declaration",
    "preproc_include",
    "preproc_call",
    "string_literal",
    "import_from_statement",
];

/// Every change that can be made to `source`, in order of position.
pub fn changes(grammar: Grammar, source: &[u8]) -> Vec<Change> {
    let tree = grammar.parse(source);
    let mut changes = Vec::new();
    let mut pending = vec![tree.root_node()];
    while let Some(node) = pending.pop() {
        if SKIPPED_NODES.contains(&node.kind()) {
            continue;
        }
        let site = Site {
            grammar,
            source,
            node,
        };
        if site.only_tunes_streams() {
            continue;
        }
        changes.extend(site.changes());
        pending.extend(node.children(&mut node.walk()));
    }
    changes.sort_by_key(|change| change.place.start);
    changes
}
