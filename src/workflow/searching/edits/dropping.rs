//! The passes that remove text: blocks, lines, words and characters.
//!
//! Removing items usually makes a count wrong: `3\n10 20 30` has to become `2\n10 20`. Which number
//! is the count is unknown, so each removal is proposed once for every guess, and then on its own.

use super::cuts::{CUTS_AT_EACH_END, cuts};
use super::edit::{Edit, Edits, Replacement};
use super::lines::{Header, Lines};
use super::tokens::{Number, data_in_word};
use std::ops::Range;
use std::rc::Rc;

const MAX_BLOCK_LINES: usize = 10_000;

/// Removes a *block*: a header and the lines that belong to it, such as one of several tests.
pub fn drop_blocks(text: &[u8]) -> Edits<'_> {
    let lines = Lines::of(text);
    let headers = 0..lines.headers.len().min(CUTS_AT_EACH_END);
    Box::new(headers.flat_map(move |index| block_edits(&lines, &lines.headers[index])))
}

fn block_edits(lines: &Lines<'_>, header: &Header) -> Vec<Edit> {
    let start = header.line;
    let counts = lines.counts_of_lines(start..start + 1);
    if counts.is_empty() {
        // No number above could say how many blocks there are.
        return Vec::new();
    }
    // A number in the header may count the lines that follow it, or be one more than those, as for
    // a tree. It may also count the words on them, and then there are usually one or two lines.
    let values = header.numbers.iter().map(|number| number.value);
    let near_values =
        values.flat_map(|value| [value, value.saturating_sub(1), value.saturating_add(1)]);
    let width = |line| lines.words(line).count();
    let mut later_lines = (start + 1..lines.len()).take(MAX_BLOCK_LINES);
    let up_to_next_header = later_lines.position(|line| width(line) == width(start));
    let rest = lines.len() - start - 1;
    let mut edits = Vec::new();
    for body_length in near_values.chain([1, 2, rest]).chain(up_to_next_header) {
        if body_length < lines.len() - start {
            let block = lines.span(start..start + 1 + body_length);
            edits.extend(removal_edits(block, 1, &counts));
        }
    }
    edits
}

pub fn drop_lines(text: &[u8]) -> Edits<'_> {
    let lines = Lines::of(text);
    Box::new(cuts(lines.len()).flat_map(move |cut| line_edits(&lines, cut)))
}

fn line_edits(lines: &Lines<'_>, cut: Range<usize>) -> Vec<Edit> {
    let text = lines.text;
    let whole = lines.span(cut.clone());
    let mut spans = vec![whole.clone()];

    // The lines may be items of a list in brackets. If they begin the list, keep its opening one.
    if b"[({".contains(&text[whole.start]) && whole.end < text.len() {
        spans.push(whole.start + 1..whole.end);
    }
    // If they end it, keep the closing one, and remove the separator before them instead. Each of
    // those is the byte before a line feed, so it is 2 bytes before the start of the next line.
    if whole.start >= 2
        && b",;".contains(&text[whole.start - 2])
        && b"])}".contains(&text[whole.end - 2])
    {
        spans.push(whole.start - 2..whole.end - 2);
    }

    let counts = lines.counts_of_lines(cut.clone());
    let mut edits = Vec::new();
    for span in spans {
        if !span.is_empty() {
            edits.extend(removal_edits(span, cut.len(), &counts));
        }
    }
    edits
}

/// Removes some of the words of one line, but never all of them.
pub fn drop_words(text: &[u8]) -> Edits<'_> {
    let lines = Rc::new(Lines::of(text));
    Box::new((0..lines.len()).flat_map(move |line| word_edits(Rc::clone(&lines), line)))
}

fn word_edits(lines: Rc<Lines<'_>>, line: usize) -> impl Iterator<Item = Edit> {
    let words: Vec<_> = lines.words(line).collect();
    let removable = if words.len() > 1 { words.len() } else { 0 };
    cuts(removable).flat_map(move |cut| {
        // Words are removed with the space before them, or at a line's start, the space after.
        let span = if cut.start > 0 {
            words[cut.start - 1].end..words[cut.end - 1].end
        } else {
            words[0].start..words[cut.end].start
        };
        // The count is one less than the number of words if it is itself the first of them.
        let count_values = [words.len(), words.len() - 1];
        let counts = lines.counts_equal_to(&count_values, line, span.start);
        removal_edits(span, cut.len(), &counts)
    })
}

/// Removes some of the characters of one word, but never all of them.
pub fn drop_characters(text: &[u8]) -> Edits<'_> {
    let lines = Rc::new(Lines::of(text));
    Box::new((0..lines.len()).flat_map(move |line| {
        let lines = Rc::clone(&lines);
        lines
            .words(line)
            .flat_map(|word| data_in_word(text, word))
            .filter(|data| data.len() > 1)
            .flat_map(move |data| character_edits(&lines, line, data))
    }))
}

fn character_edits<'a>(
    lines: &Lines<'a>,
    line: usize,
    data: Range<usize>,
) -> impl Iterator<Item = Edit> + use<'a> {
    let text = lines.text;
    let counts = lines.counts_equal_to(&[data.len()], line, data.start);
    cuts(data.len())
        .map(move |cut| data.start + cut.start..data.start + cut.end)
        .filter(|span| is_char_boundary(text, span.start) && is_char_boundary(text, span.end))
        .flat_map(move |span| removal_edits(span.clone(), span.len(), &counts))
}

/// In UTF-8, every byte of a character but the first has the form `10xxxxxx`.
fn is_char_boundary(text: &[u8], offset: usize) -> bool {
    text.get(offset)
        .is_none_or(|byte| byte & 0b1100_0000 != 0b1000_0000)
}

/// The edits that remove `span`, which holds `item_count` items. There is one for each of `counts`,
/// which lowers that count to match, and a last one that lowers none.
fn removal_edits(span: Range<usize>, item_count: usize, counts: &[Number]) -> Vec<Edit> {
    let removal = Replacement::delete(span.clone());
    let mut edits = Vec::new();
    for count in counts {
        if count.value >= item_count && count.span.end <= span.start {
            let lowered = Replacement::with_number(count.span.clone(), count.value - item_count);
            edits.push(Edit(vec![lowered, removal.clone()]));
        }
    }
    edits.push(Edit(vec![removal]));
    edits
}
