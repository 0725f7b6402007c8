//! One proposed change to an input, kept as a list of replacements so that it is cheap to make.

use std::ops::Range;

pub type Edits<'a> = Box<dyn Iterator<Item = Edit> + 'a>;

/// The replacements are in the order of the text, and do not overlap.
#[derive(Clone)]
pub struct Edit(pub Vec<Replacement>);

#[derive(Clone)]
pub struct Replacement {
    /// The bytes of the input to replace.
    span: Range<usize>,
    new_text: Vec<u8>,
}

impl Replacement {
    pub fn new(span: Range<usize>, new_text: impl Into<Vec<u8>>) -> Self {
        let new_text = new_text.into();
        Self { span, new_text }
    }

    pub fn delete(span: Range<usize>) -> Self {
        Self::new(span, "")
    }

    pub fn with_number(span: Range<usize>, value: impl ToString) -> Self {
        Self::new(span, value.to_string())
    }
}

impl Edit {
    /// The replacements may come in any order. One that overlaps an earlier one is left out.
    pub fn of(mut replacements: Vec<Replacement>) -> Self {
        replacements.sort_by_key(|one| (one.span.start, one.span.end));
        replacements.dedup_by(|later, earlier| later.span.start < earlier.span.end);
        Self(replacements)
    }

    pub fn apply(&self, text: &[u8]) -> Vec<u8> {
        self.apply_within(text, 0..text.len())
    }

    /// Only that part of the edited text. It must hold all the replacements.
    pub fn apply_within(&self, text: &[u8], span: Range<usize>) -> Vec<u8> {
        self.pieces(text, span).concat()
    }

    /// The hash of what `apply` would return, computed without copying the text.
    pub fn hash(&self, text: &[u8]) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        for piece in self.pieces(text, 0..text.len()) {
            hasher.update(piece);
        }
        hasher.finalize()
    }

    /// The edited text, as kept pieces and new pieces in turn.
    fn pieces<'a>(&'a self, text: &'a [u8], span: Range<usize>) -> Vec<&'a [u8]> {
        let mut pieces = Vec::new();
        let mut kept_from = span.start;
        for replacement in &self.0 {
            pieces.push(&text[kept_from..replacement.span.start]);
            pieces.push(&replacement.new_text);
            kept_from = replacement.span.end;
        }
        pieces.push(&text[kept_from..span.end]);
        pieces
    }
}
