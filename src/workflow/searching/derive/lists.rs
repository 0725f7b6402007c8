//! Guesses where an input has lists, and which number is each one's *count*.
//!
//! One count may stand for several lists, such as a tree's weights and its edges, or the rows of a
//! grid. Those grow and shrink together.

use super::fields::{Field, Fields, Line};
use fastrand::Rng;
use std::ops::Range;

const MAX_COUNTS_ON_LINE: usize = 5;
/// How many lines may stand between a count and its first list.
const MAX_LINES_BETWEEN: usize = 3;

pub struct CountedLists<'a> {
    pub count: Option<&'a Field>,
    /// The first number on the count's line, which in a graph counts the vertices.
    pub first_of_header: Option<&'a Field>,
    /// At least one.
    pub lists: Vec<List>,
}

pub struct List {
    pub kind: ItemKind,
    /// At least one.
    pub items: Vec<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ItemKind {
    Character,
    Word,
    Line,
    /// Several lines, such as one of an input's tests.
    Block,
}

pub fn choose<'a>(input: &'a Fields<'_>, rng: &mut Rng) -> Option<CountedLists<'a>> {
    let chosen_line = input.choose_line(rng)?;
    let line = input
        .lines
        .partition_point(|line| line.span.start < chosen_line.span.start);
    // The chosen line may be a header, or lie in a list below one.
    let header = [line, 0][usize::from(rng.usize(..3) == 0)];
    let mut counted = lists_counted_on(input, header, rng);
    if !counted.is_empty() && rng.usize(..8) > 0 {
        return Some(counted.swap_remove(rng.usize(..counted.len())));
    }
    let list = match chosen_line.fields.len() > 1 && rng.usize(..3) == 0 {
        true => words_of(&chosen_line.fields),
        false => lines_of(lines_like(input, line)),
    };
    Some(CountedLists {
        count: None,
        first_of_header: None,
        lists: vec![list],
    })
}

fn lists_counted_on<'a>(
    input: &'a Fields<'_>,
    header: usize,
    rng: &mut Rng,
) -> Vec<CountedLists<'a>> {
    let fields = &input.lines[header].fields;
    let below = &input.lines[header + 1..];
    let mut starts = Vec::from_iter(0..=MAX_LINES_BETWEEN);
    let mut all = Vec::new();
    for (position, count) in fields.iter().enumerate().take(MAX_COUNTS_ON_LINE) {
        let Some(Ok(length @ 1..)) = count.number.map(usize::try_from) else {
            continue;
        };
        let mut guesses = Vec::new();
        if fields.len() - position - 1 == length {
            guesses.push(vec![words_of(&fields[position + 1..])]);
        }
        guesses.extend(blocks(below, length).map(|list| vec![list]));
        guesses.push(rows(below, length, rng));
        let records = records(below, length, &mut starts);
        guesses.extend(
            records
                .iter()
                .map(|lines| vec![lines_of(&below[lines.clone()])]),
        );
        if let Some(lines) = records.last() {
            let mut together = rows(&below[..lines.start], length, rng);
            together.push(lines_of(&below[lines.clone()]));
            guesses.extend((together.len() > 1).then_some(together));
        }
        all.extend(
            guesses
                .into_iter()
                .filter(|lists| !lists.is_empty())
                .map(|lists| CountedLists {
                    count: Some(count),
                    first_of_header: fields
                        .first()
                        .filter(|first| position > 0 && first.number.is_some()),
                    lists,
                }),
        );
    }
    all
}

/// The runs of `length` lines of equal width, or of one fewer, as a tree has. The end of each joins
/// `starts`, since the list of the header's next count may begin there.
fn records(below: &[Line], length: usize, starts: &mut Vec<usize>) -> Vec<Range<usize>> {
    let width = |line: usize| below.get(line).map(|line| line.fields.len());
    let mut found = Vec::new();
    for &start in starts.iter() {
        let is_start_of_run =
            start == 0 || start > MAX_LINES_BETWEEN || width(start - 1) != width(start);
        let alike = (start..below.len()).take_while(|&line| width(line) == width(start));
        let run_length = alike.take(length).count();
        if is_start_of_run && run_length > 0 && run_length + 1 >= length {
            found.push(start..start + run_length);
        }
    }
    starts.extend(found.iter().map(|lines| lines.end));
    found
}

/// The lines that have `length` words, or one fewer, or one word of `length` characters.
fn rows(below: &[Line], length: usize, rng: &mut Rng) -> Vec<List> {
    let may_be_shorter = rng.usize(..4) == 0;
    let as_row = |line: &Line| match &line.fields[..] {
        [word] if word.span.len() == length && length > 1 => Some(List {
            kind: ItemKind::Character,
            items: word.span.clone().map(|offset| offset..offset + 1).collect(),
        }),
        [] => None,
        words if words.len() == length || (may_be_shorter && words.len() + 1 == length) => {
            Some(words_of(words))
        }
        _ => None,
    };
    let first = below
        .iter()
        .take(MAX_LINES_BETWEEN + 1)
        .position(|line| as_row(line).is_some());
    let rows = below[first.unwrap_or(below.len())..]
        .iter()
        .map_while(as_row);
    let is_of_characters = |row: &List| row.kind == ItemKind::Character;
    let is_grid = rows.clone().take(3).filter(is_of_characters).count() == 3;
    if is_grid {
        return rows.collect();
    }
    // Unless they are a grid, what follows the first row may only happen to be as long.
    rows.take([1, 2, usize::MAX, usize::MAX][rng.usize(..4)])
        .collect()
}

/// All lines below, as `count` blocks. Each starts with a line as wide as the first, or else all
/// have equally many lines.
fn blocks(below: &[Line], count: usize) -> Option<List> {
    let width = below.first()?.fields.len();
    let mut starts =
        Vec::from_iter((0..below.len()).filter(|&line| below[line].fields.len() == width));
    if starts.len() != count {
        let length = below
            .len()
            .is_multiple_of(count)
            .then(|| below.len() / count)?;
        starts = (0..below.len()).step_by(length).collect();
    }
    starts.push(below.len());
    let span = |&[start, end]: &[usize; 2]| below[start].span.start..below[end - 1].span.end;
    (count < below.len()).then(|| List {
        kind: ItemKind::Block,
        items: starts.array_windows().map(span).collect(),
    })
}

/// The lines around this one that have its shape.
pub fn lines_like<'a>(input: &'a Fields<'_>, line: usize) -> &'a [Line] {
    let (before, after) = input.lines.split_at(line);
    let is_alike = |other: &&Line| other.shape == after[0].shape;
    let start = line - before.iter().rev().take_while(is_alike).count();
    &input.lines[start..line + after.iter().take_while(is_alike).count()]
}

fn lines_of(lines: &[Line]) -> List {
    List {
        kind: ItemKind::Line,
        items: lines.iter().map(|line| line.span.clone()).collect(),
    }
}

fn words_of(words: &[Field]) -> List {
    List {
        kind: ItemKind::Word,
        items: words.iter().map(|word| word.span.clone()).collect(),
    }
}
