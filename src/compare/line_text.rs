//! Cuts one line of a diff down to the part around the word that differs.

use super::mismatch::{is_space, trim_line_end};
use crate::model::{Layout, LineText, MarkedWord};
use crate::text::visible;

/// About how many bytes are shown before the marked word, of the word, and after it.
const BEFORE_BYTES: usize = 32;
const WORD_BYTES: usize = 24;
const AFTER_BYTES: usize = 24;
/// A line is cut only if that saves more than this, since saying so takes room as well.
const LEAST_CUT_BYTES: usize = 16;

/// `column` is the offset in the line of the first byte that differs, if there is one to mark.
pub fn line_text(whole_line: &[u8], column: Option<usize>, layout: Layout) -> LineText {
    let line_ends_matter = matches!(layout, Layout::Exact | Layout::SpacedTokens);
    let line = if line_ends_matter {
        whole_line.strip_suffix(b"\n").unwrap_or(whole_line)
    } else {
        trim_line_end(whole_line)
    };
    let (marked, rest, room) = match column {
        Some(column) => {
            let (marked, rest) = mark_word(line, column.min(line.len()));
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

/// Marks the word, or the run of white space, at `column`. Also returns the rest of the line.
fn mark_word(line: &[u8], column: usize) -> (MarkedWord, &[u8]) {
    let (left, right) = line.split_at(column);
    let marks_space = right.first().is_some_and(|&byte| is_space(byte));
    let is_in_word = |byte: &&u8| is_space(**byte) == marks_space;
    let reach = WORD_BYTES / 2;
    let bytes_left = left.iter().rev().take(reach).take_while(is_in_word).count();
    let bytes_right = right.iter().take(reach).take_while(is_in_word).count();

    let word_start = character_start(line, column - bytes_left);
    let word_end = character_start(line, column + bytes_right).max(word_start);
    let shown_from = character_start(line, word_start.saturating_sub(BEFORE_BYTES));
    let marked = MarkedWord {
        bytes_before: shown_from,
        before: visible(&line[shown_from..word_start]),
        word: visible(&line[word_start..word_end]).replace(' ', "·"),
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
