//! One change to a source file: how to apply it, and how to show it to a person.

use bstr::ByteSlice;
use std::ops::Range;

/// A replacement this short, such as `;` or `pass`, stands for code that was removed. Line ends can
/// safely follow it, which is not so in the middle of a Python statement.
const MAX_PLACEHOLDER_LENGTH: usize = "pass".len();

pub struct Change {
    /// The bytes of the source to replace.
    pub place: Range<usize>,
    pub replacement: String,
}

/// Where a change starts, counted from 1, and the text of its line before and after it.
pub struct ChangedLine {
    pub line: usize,
    pub column: usize,
    pub original: String,
    pub changed: String,
}

impl Change {
    /// The source with this change made.
    pub fn apply(&self, source: &[u8]) -> Vec<u8> {
        let padding = self.padding(&source[self.place.clone()]);
        [
            &source[..self.place.start],
            self.replacement.as_bytes(),
            padding.as_bytes(),
            &source[self.place.end..],
        ]
        .concat()
    }

    /// White space that keeps the code after the change on its line and column.
    ///
    /// A mutant that compiles to the same executable as the original is known to be harmless. But
    /// executables record the positions of panics and assertions, so moving code would hide that.
    fn padding(&self, original: &[u8]) -> String {
        let original_line_ends = original.find_iter("\n").count();
        let new_line_ends = self.replacement.matches('\n').count();
        if original_line_ends > new_line_ends && self.replacement.len() <= MAX_PLACEHOLDER_LENGTH {
            "\n".repeat(original_line_ends - new_line_ends)
        } else {
            " ".repeat(original.len().saturating_sub(self.replacement.len()))
        }
    }

    pub fn describe(&self, source: &[u8]) -> ChangedLine {
        let before = &source[..self.place.start];
        let after = &source[self.place.end..];
        let line_start = before.rsplit_str("\n").next().unwrap_or(b"");
        let line_end = after.split_str("\n").next().unwrap_or(b"");
        let line_with = |middle: &[u8]| collapse_spaces(&[line_start, middle, line_end].concat());

        let line = before.find_iter("\n").count() + 1;
        let column = line_start.chars().count() + 1;
        let original = line_with(&source[self.place.clone()]);
        let changed = line_with(self.replacement.as_bytes());
        ChangedLine {
            line,
            column,
            original,
            changed,
        }
    }
}

/// The words of `code` on one line, with a single space between them.
fn collapse_spaces(code: &[u8]) -> String {
    let code = code.to_str_lossy();
    let words: Vec<_> = code.split_whitespace().collect();
    words.join(" ")
}
