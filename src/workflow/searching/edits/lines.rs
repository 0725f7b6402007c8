//! An input split into lines, with guesses at which of its numbers are counts.
//!
//! A *count* is a number that says how many lines, words or characters follow, such as the `3` in
//! `3\n10 20 30`. A *header* is a line that holds only a few numbers, any of which may be a count.

use super::tokens::{Number, words};
use bstr::ByteSlice;
use std::ops::Range;

const MAX_NUMBERS_IN_HEADER: usize = 4;
/// How many headers above a line are searched for its count.
const MAX_HEADERS_SEARCHED: usize = 1000;
/// How many guesses are taken from those headers.
const MAX_NEARBY_COUNTS: usize = 3;
/// The count of a line's words or of a word's characters is looked for among this many words.
const MAX_WORDS_SEARCHED: usize = 8;

pub struct Header {
    pub line: usize,
    pub numbers: Vec<Number>,
}

pub struct Lines<'a> {
    pub text: &'a [u8],
    pub headers: Vec<Header>,
    /// The offset at which each line starts, followed by the length of the text.
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a [u8]) -> Self {
        let mut headers = Vec::new();
        let mut starts = vec![0];
        for (line, bytes) in text.lines_with_terminator().enumerate() {
            let span = starts[line]..starts[line] + bytes.len();
            starts.push(span.end);
            if let Some(numbers) = header_numbers(text, span) {
                headers.push(Header { line, numbers });
            }
        }
        Self {
            text,
            headers,
            starts,
        }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The bytes of these lines, with their line ends.
    pub fn span(&self, lines: Range<usize>) -> Range<usize> {
        self.starts[lines.start]..self.starts[lines.end]
    }

    pub fn words(&self, line: usize) -> impl Iterator<Item = Range<usize>> + use<'a> {
        words(self.text, self.span(line..line + 1))
    }

    /// Guesses at the number that counts `lines`, among others. The nearest headers above come
    /// first, and then the input's first header, which often counts everything.
    pub fn counts_of_lines(&self, lines: Range<usize>) -> Vec<Number> {
        let above_count = self
            .headers
            .partition_point(|header| header.line < lines.start);
        let above = &self.headers[..above_count];
        let mut counts: Vec<_> = above
            .iter()
            .rev()
            .take(MAX_HEADERS_SEARCHED)
            .flat_map(|header| self.plausible_counts(header, lines.len()))
            .take(MAX_NEARBY_COUNTS)
            .collect();
        if let Some(first) = above.first() {
            counts.extend(self.plausible_counts(first, lines.len()));
        }
        counts
    }

    /// The header's numbers that are at least `minimum`, and no more than the lines below it. A tree
    /// has one line fewer than its count.
    fn plausible_counts(&self, header: &Header, minimum: usize) -> impl Iterator<Item = Number> {
        let lines_below = self.len() - header.line - 1;
        header
            .numbers
            .iter()
            .filter(move |number| (minimum..=lines_below + 1).contains(&number.value))
            .cloned()
    }

    /// Guesses at the count of something that starts at `offset`, on `line`. They are the numbers
    /// before it that equal one of `values`: first those from the start of the previous line on,
    /// and then those on the input's first line.
    pub fn counts_equal_to(&self, values: &[usize], line: usize, offset: usize) -> Vec<Number> {
        let nearby = self.starts[line.saturating_sub(1)]..offset;
        let first_line = 0..self.starts[1].min(offset);
        let mut counts = Vec::new();
        for span in [nearby, first_line] {
            for word in words(self.text, span).take(MAX_WORDS_SEARCHED) {
                if let Some(number) = Number::parse(self.text, word)
                    && values.contains(&number.value)
                {
                    counts.push(number);
                }
            }
        }
        counts
    }
}

/// The numbers on a line, if that line is a header.
fn header_numbers(text: &[u8], line: Range<usize>) -> Option<Vec<Number>> {
    let mut numbers = Vec::new();
    for word in words(text, line) {
        if numbers.len() == MAX_NUMBERS_IN_HEADER {
            return None;
        }
        numbers.push(Number::parse(text, word)?);
    }
    (!numbers.is_empty()).then_some(numbers)
}
