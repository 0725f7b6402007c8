//! Cuts one line of a diff down to the part around the word that differs.

use super::mismatch::Mismatch;
use super::white_space::{is_space, trim_line_end};
use crate::model::{Layout, LineText, MarkedWord};
use crate::text::visible;
use bstr::ByteSlice;
use unicode_security::skeleton;

/// About how many bytes are kept before the marked word, of the word, and after it. That fills a
/// wide terminal, and a narrower one cuts the line further.
const BEFORE_BYTES: usize = 160;
const WORD_BYTES: usize = 24;
const AFTER_BYTES: usize = 160;
/// A line is cut only if that saves more than this, since saying so takes room as well.
const LEAST_CUT_BYTES: usize = 16;

/// Where a line first differs from its counterpart.
#[derive(Clone, Copy)]
pub struct Mark {
    /// The offset in the line of the first byte that differs.
    pub column: usize,
    pub spelling: Spelling,
    /// How many bytes are marked from `column` on. `None` marks the word around it.
    pub length: Option<usize>,
}

/// How a marked word is written.
#[derive(Clone, Copy)]
pub enum Spelling {
    Natural,
    /// Backslashes and all that is not ASCII are escaped, so no two words look the same.
    Escaped,
}

impl Spelling {
    /// The spelling that shows how two lines differ at these offsets. The natural one does not for
    /// a tab against `\t`, for `é` as one code point against two, or for a Latin against a
    /// Cyrillic `a`.
    pub fn to_tell_apart(expected: &[u8], output: &[u8], columns: Mismatch) -> Self {
        // A tab that the comparison skips is not at the offset, yet it too is shown as `\t`.
        let imitates_escape = |line: &[u8], other: &[u8]| {
            line.contains(&b'\\') && trim_line_end(other).iter().any(u8::is_ascii_control)
        };
        if appearance(expected, columns.expected) == appearance(output, columns.output)
            || imitates_escape(expected, output)
            || imitates_escape(output, expected)
        {
            Self::Escaped
        } else {
            Self::Natural
        }
    }

    fn spell(self, word: &[u8]) -> String {
        let mut spelled = String::new();
        match self {
            Self::Natural => spelled = visible(word),
            Self::Escaped => {
                for character in visible(word.replace("\\", "\\\\")).chars() {
                    if character.is_ascii() {
                        spelled.push(character);
                    } else {
                        spelled.extend(character.escape_unicode());
                    }
                }
            }
        }
        spelled.replace(' ', "·")
    }
}

/// The first two shapes that a reader sees at `column`. A letter and its accent are two shapes.
/// Unicode's *skeleton* of a text is the same for all texts that are easily confused.
fn appearance(line: &[u8], column: usize) -> Vec<char> {
    let rest = &line[character_start(line, column.min(line.len()))..];
    let rest = rest.strip_suffix(b"\n").unwrap_or(rest);
    let near = &rest[..character_start(rest, rest.len().min(WORD_BYTES))];
    let is_variation_selector = |character| matches!(character, '\u{fe00}'..='\u{fe0f}');
    let shown = Spelling::Natural
        .spell(near)
        .replace(is_variation_selector, "");
    skeleton(&shown).take(2).collect()
}

pub fn line_text(whole_line: &[u8], mark: Option<Mark>, layout: Layout) -> LineText {
    let line_ends_matter = matches!(layout, Layout::Exact | Layout::SpacedTokens);
    let line = if line_ends_matter {
        whole_line.strip_suffix(b"\n").unwrap_or(whole_line)
    } else {
        trim_line_end(whole_line)
    };
    let (marked, rest, room) = match mark {
        Some(mark) => {
            let (marked, rest) = mark_word(line, mark);
            (Some(marked), rest, AFTER_BYTES)
        }
        None => (None, line, BEFORE_BYTES + WORD_BYTES + AFTER_BYTES),
    };
    let cut = if rest.len() > room + LEAST_CUT_BYTES {
        character_start(rest, room)
    } else {
        rest.len()
    };
    LineText {
        marked,
        rest: visible(&rest[..cut]),
        bytes_after: rest.len() - cut,
        lacks_line_end: line_ends_matter && !whole_line.ends_with(b"\n"),
    }
}

/// Marks the word, or the run of white space, at the mark. Also returns the rest of the line.
fn mark_word(line: &[u8], mark: Mark) -> (MarkedWord, &[u8]) {
    let column = mark.column.min(line.len());
    let (left, right) = line.split_at(column);
    let marks_space = right.first().is_some_and(|&byte| is_space(byte));
    let is_in_word = |byte: &&u8| is_space(**byte) == marks_space;
    let reach = WORD_BYTES / 2;
    let (bytes_left, bytes_right) = match mark.length {
        Some(length) => (0, length.min(AFTER_BYTES)),
        None => (
            left.iter().rev().take(reach).take_while(is_in_word).count(),
            right.iter().take(reach).take_while(is_in_word).count(),
        ),
    };

    let word_start = character_start(line, column - bytes_left);
    let word_end = character_start(line, column + bytes_right).max(word_start);
    let shown_from = character_start(line, word_start.saturating_sub(BEFORE_BYTES));
    let marked = MarkedWord {
        bytes_before: shown_from,
        before: visible(&line[shown_from..word_start]),
        word: mark.spelling.spell(&line[word_start..word_end]),
    };
    (marked, &line[word_end..])
}

/// Moves `offset` back to the start of the UTF-8 character that it lies in, so that a cut there
/// does not split the character.
fn character_start(text: &[u8], offset: usize) -> usize {
    let continues_character = |byte: &u8| byte & 0xc0 == 0x80;
    let starts_long_character = |byte: &u8| byte & 0xc0 == 0xc0;
    if !text.get(offset).is_some_and(continues_character) {
        return offset;
    }
    let mut bytes_before = text[..offset].iter().rev().take(3);
    match bytes_before.position(starts_long_character) {
        Some(steps_back) => offset - steps_back - 1,
        None => offset,
    }
}
