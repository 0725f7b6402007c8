//! What a comparison finds when an output is wrong.

/// Where the first difference lies, as a byte offset into each text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mismatch {
    pub expected: usize,
    pub output: usize,
}
