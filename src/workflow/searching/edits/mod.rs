//! Proposes ways to make a failing input smaller, without knowing its format.
//!
//! An *edit* is one proposal. A *pass* yields all the edits of one kind, such as dropping lines.
//! Many edits break the input's format; the caller finds that out by running the validator. Every
//! edit shortens the text or lowers a number in it, so shrinking always ends.
//!
//! A large input has a great many edits, and the caller takes only a few before the input changes.
//! So each pass is a lazy iterator.

mod cuts;
mod dropping;
mod edit;
mod graphs;
mod lines;
mod lowering;
mod tokens;
mod vertices;

use edit::Edits;

pub use edit::{Edit, Replacement};
pub use tokens::{data_in_word, words};

/// Yields all edits of one kind for an input.
pub type Pass = fn(&[u8]) -> Edits<'_>;

/// The passes that can remove the most come first.
pub const PASSES: [Pass; 7] = [
    vertices::remove_vertices,
    dropping::drop_blocks,
    dropping::drop_lines,
    dropping::drop_words,
    dropping::drop_characters,
    lowering::lower_columns,
    lowering::lower_numbers,
];

/// Roughly how many edits in a row remove the same text, and differ only in which count they lower.
/// After an edit succeeds, the caller steps back this far to try the same place again.
pub const EDITS_PER_CUT: usize = 6;

#[cfg(test)]
mod tests {
    use super::PASSES;
    use crate::proptest_config::seeded;
    use bstr::ByteSlice;
    use proptest::{prop_assert, prop_assert_eq, proptest};

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn every_edit_makes_the_input_smaller(text in "([0-4]|10|a|é|[ \n\n,\\[\\]+]){0,24}|[2-4]\n([0-4] [0-4]( 10)?\n){1,4}") {
            let text = text.as_bytes();
            for edit in PASSES.iter().flat_map(|pass| pass(text)) {
                let edited = edit.apply(text);
                let is_smaller = (edited.len(), &edited[..]) < (text.len(), text);
                prop_assert!(is_smaller, "{:?}", edited.as_bstr());
                prop_assert_eq!(edit.hash(text), blake3::hash(&edited));
            }
        }
    }
}
