//! Finds words and numbers in an input. A *span* is a range of byte offsets in the whole input.

use crate::text::parse_number;
use std::ops::Range;

/// A whole number that is not negative, and where it is written.
#[derive(Clone)]
pub struct Number {
    pub span: Range<usize>,
    pub value: usize,
}

impl Number {
    pub fn parse(text: &[u8], span: Range<usize>) -> Option<Self> {
        let value = parse_number(&text[span.clone()])?;
        Some(Self { span, value })
    }
}

/// The spans of the longest runs of bytes that pass the test `belongs`.
pub fn runs<'a>(
    text: &'a [u8],
    within: Range<usize>,
    belongs: impl Fn(&u8) -> bool + Copy + 'a,
) -> impl Iterator<Item = Range<usize>> + 'a {
    let mut offset = within.start;
    text[within]
        .chunk_by(move |left, right| belongs(left) == belongs(right))
        .filter_map(move |run| {
            let span = offset..offset + run.len();
            offset = span.end;
            belongs(&run[0]).then_some(span)
        })
}

/// The spans of the words, which white space separates.
pub fn words(text: &[u8], within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    runs(text, within, |byte| !byte.is_ascii_whitespace())
}

/// The parts of a word that are data. In a word such as `"name":"abc",` the punctuation is
/// probably format, so only letters and digits count. In any other word it is probably data, such
/// as the row `#..#` of a maze.
pub fn data_in_word(text: &[u8], word: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let has_format = text[word.clone()].iter().any(|byte| b"\":,".contains(byte));
    runs(text, word, move |byte| {
        !has_format || byte.is_ascii_alphanumeric()
    })
}
