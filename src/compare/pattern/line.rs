//! One line of a pattern. Its *literals* are the texts before, between and after its `[..]`.

use crate::compare::mismatch::Mismatch;
use crate::compare::white_space::trim_line_end;
use bstr::ByteSlice;

const ANY_TEXT: &str = "[..]";

pub struct LinePattern<'a> {
    /// Without its line end and the spaces before that.
    pub text: &'a [u8],
    /// Where it starts in the whole pattern.
    pub offset: usize,
    has_wildcard: bool,
}

impl<'a> LinePattern<'a> {
    pub fn all_in(pattern: &'a [u8]) -> Vec<Self> {
        let mut lines = Vec::new();
        let mut offset = 0;
        for line in pattern.lines_with_terminator() {
            lines.push(Self {
                text: trim_line_end(line),
                offset,
                has_wildcard: line.contains_str(ANY_TEXT),
            });
            offset += line.len();
        }
        lines
    }

    /// `line` must have no spaces at its end.
    pub fn matches(&self, line: &[u8]) -> bool {
        if !self.has_wildcard {
            return self.text == line;
        }
        if missing_literal(self.text, line).is_none() {
            return true;
        }
        // `Name: [..]` matches `Name: `, whose last space has been dropped.
        let shorter = self.text.strip_suffix(ANY_TEXT.as_bytes());
        shorter.is_some_and(|text| missing_literal(trim_line_end(text), line).is_none())
    }

    /// The columns at which a line that does not match first departs from the pattern.
    pub fn mismatch(&self, line: &[u8]) -> Mismatch {
        let Some(Missing { literal, from }) = missing_literal(self.text, line) else {
            unreachable!("only a line that does not match has a mismatch");
        };
        let rest = &line[from.output..];
        let follows_wildcard = from.expected > 0;
        let (start, length) = if follows_wildcard {
            longest_start_within(literal, rest)
        } else {
            let pairs = literal.iter().zip(rest);
            (0, pairs.take_while(|(left, right)| left == right).count())
        };
        Mismatch {
            expected: from.expected + length,
            output: from.output + start + length,
        }
    }
}

/// A literal that a line lacks.
struct Missing<'a> {
    literal: &'a [u8],
    /// Where the literal starts in the pattern, and how much of the line was matched before it.
    from: Mismatch,
}

fn missing_literal<'a>(pattern: &'a [u8], line: &[u8]) -> Option<Missing<'a>> {
    let mut from = Mismatch {
        expected: 0,
        output: 0,
    };
    for literal in pattern.split_str(ANY_TEXT) {
        let rest = &line[from.output..];
        let is_first = from.expected == 0;
        let is_last = from.expected + literal.len() == pattern.len();
        let start = match (is_first, is_last) {
            (true, true) => (rest == literal).then_some(0),
            (true, false) => rest.starts_with(literal).then_some(0),
            (false, true) => rest.strip_suffix(literal).map(<[u8]>::len),
            (false, false) => rest.find(literal),
        };
        let Some(start) = start else {
            return Some(Missing { literal, from });
        };
        from.expected += literal.len() + ANY_TEXT.len();
        from.output += start + literal.len();
    }
    None
}

/// Where the longest start of `literal` last occurs in `text`, and its length. If not even the first
/// byte occurs, the place is where the literal would end the text.
fn longest_start_within(literal: &[u8], text: &[u8]) -> (usize, usize) {
    let lengths: Vec<usize> = (1..=literal.len().min(text.len())).collect();
    let length = lengths.partition_point(|&length| text.contains_str(&literal[..length]));
    match text.rfind(&literal[..length]) {
        Some(start) if length > 0 => (start, length),
        _ => (text.len().saturating_sub(literal.len()), 0),
    }
}
