//! The step that makes lists longer or shorter, and repairs their count.

use super::fields::{Field, Fields};
use super::items::ItemMaker;
use super::lists::{self, CountedLists, ItemKind, List};
use super::step::Step;
use crate::workflow::searching::edits::{Edit, Replacement};
use anyhow::Result;
use fastrand::Rng;

struct Resizer<'a> {
    text: &'a [u8],
    counted: CountedLists<'a>,
    adds_vertices: bool,
    background: Option<u8>,
    /// Every length that is tried makes the same random choices.
    seed: u64,
}

/// Where the bound of a length is looked for.
#[derive(PartialEq)]
pub enum Direction {
    Longer,
    Either,
}

pub fn resize(
    step: &mut Step<'_>,
    input: &Fields<'_>,
    direction: Direction,
) -> Result<Option<Vec<u8>>> {
    let Some(counted) = lists::choose(input, &mut step.rng) else {
        return Ok(None);
    };
    let lengths = counted.lists.iter().map(|list| list.items.len() as i128);
    let length = lengths.min().unwrap_or(0);
    let longest_item = |list: &List| list.items.iter().map(|item| item.len() + 1).max();
    let bytes_per_item: usize = counted.lists.iter().filter_map(longest_item).sum();
    let room = (step.max_bytes.saturating_sub(input.text.len()) / bytes_per_item) as i128;
    let count = counted.count.and_then(|count| count.number);
    let is_tree = count == Some(length + 1);
    let resizer = Resizer {
        text: input.text,
        adds_vertices: step.rng.usize(..4) < if is_tree { 3 } else { 1 },
        background: commonest_character(input.text).filter(|_| step.rng.usize(..5) < 2),
        counted,
        seed: step.rng.u64(..),
    };

    if step.wants_bound() {
        // It is the count that has a round bound, and not the number of a tree's edges.
        let now = count.unwrap_or(length);
        let (start, limit) = match step.rng.usize(..4) {
            0 if direction == Direction::Either => (now - 1, now - length),
            _ => (now + 1, now + room.max(1)),
        };
        let bound = step.push(input, start, limit, |wanted| {
            resizer.resized_by(wanted - now)
        })?;
        return Ok(bound.map(|bound| bound.input));
    }
    let change = match step.rng.usize(..8) {
        0 | 1 => -1,
        2 => -step.rng.i128(1..=length),
        3 | 4 => 1,
        5 | 6 => step.rng.i128(2..=8),
        _ => step.rng.i128(1..=room.clamp(1, 600)),
    };
    step.if_valid(resizer.resized_by(change))
}

/// Of those below the first line.
fn commonest_character(text: &[u8]) -> Option<u8> {
    let mut counts = [0usize; 256];
    for &byte in text.iter().skip_while(|&&byte| byte != b'\n') {
        counts[usize::from(byte)] += 1;
    }
    let present = (b'!'..=b'~').filter(|&byte| counts[usize::from(byte)] > 0);
    present.max_by_key(|&byte| counts[usize::from(byte)])
}

impl Resizer<'_> {
    fn resized_by(&self, change: i128) -> Vec<u8> {
        let mut rng = Rng::with_seed(self.seed);
        let adjusted = |count: &Field| count.replaced_by(count.number.unwrap_or(0) + change);
        let mut replacements = Vec::from_iter(self.counted.count.map(adjusted));
        if self.adds_vertices && change > 0 {
            replacements.extend(self.counted.first_of_header.map(adjusted));
        }
        let amount = change.unsigned_abs() as usize;
        let place = rng.f64();
        let lists = &self.counted.lists;
        for (position, list) in lists.iter().enumerate() {
            if change < 0 {
                replacements.push(self.removal(list, amount, place));
            } else {
                // The lists before the edges are the vertices' own, such as their weights.
                let is_of_edges = self.adds_vertices && position + 1 == lists.len();
                replacements.push(self.insertion(list, amount, rng.fork(), is_of_edges));
            }
        }
        Edit::of(replacements).apply(self.text)
    }

    fn insertion(&self, list: &List, amount: usize, rng: Rng, is_of_edges: bool) -> Replacement {
        let mut maker = ItemMaker::new(self.text, list, rng, is_of_edges, self.background);
        let mut inserted = Vec::new();
        for index in 0..amount {
            if list.kind == ItemKind::Word {
                inserted.push(b' ');
            }
            inserted.extend(maker.make(index));
        }
        let last = &list.items[list.items.len() - 1];
        let offset = if self.has_closing_bracket(list) {
            last.start
        } else {
            last.end
        };
        Replacement::new(offset..offset, inserted)
    }

    /// `place` says where in the list, from 0 to 1.
    fn removal(&self, list: &List, amount: usize, place: f64) -> Replacement {
        let items = &list.items;
        let kept = items.len() - amount;
        let first = match self.has_closing_bracket(list) {
            true => kept.min(1),
            // Removing the end is likeliest to be valid, as with a permutation's largest number.
            false => kept.min((place * 2.0 * kept as f64) as usize),
        };
        let end = items[first + amount - 1].end;
        let span = match (first.checked_sub(1), items.get(amount)) {
            // What was before the last line's end, such as `]`, takes the place of the first's.
            (Some(before), _) if kept == 1 && self.has_closing_bracket(list) => {
                items[before].end - 2..end - 2
            }
            (Some(before), _) => items[before].end..end,
            (None, Some(next)) => items[0].start..next.start,
            (None, None) => items[0].start..end,
        };
        Replacement::delete(span)
    }

    fn has_closing_bracket(&self, list: &List) -> bool {
        let ending = |position: usize| &self.text[list.items[position].clone()];
        list.kind == ItemKind::Line
            && matches!(ending(0), [.., b',' | b';', b'\n'])
            && matches!(
                ending(list.items.len() - 1),
                [.., b']' | b')' | b'}', b'\n']
            )
    }
}
