//! Finds the first place where a block of pattern lines matches, reading the output only once.
//!
//! An *attempt* starts at every line of the output, and lasts for as long as the block's lines
//! match. A block that repeats a line can keep thousands of attempts going. So attempts are kept as
//! bits, one for each position in the block, and 64 are advanced at once (the Shift-And algorithm).

use super::line::LinePattern;
use crate::compare::white_space::trim_line_end;
use bstr::ByteSlice;
use std::collections::HashMap;

const BITS: usize = u64::BITS as usize;

/// `end` is the offset in the output that follows the lines which matched.
pub enum Search {
    Found {
        end: usize,
    },
    /// At best, this many of the block's first lines matched.
    Partial {
        lines: usize,
        end: usize,
    },
}

/// The attempts whose next position is from `word * 64` to `word * 64 + 63`.
#[derive(Clone, Copy)]
struct Attempts {
    word: usize,
    bits: u64,
}

pub fn search(block: &[LinePattern<'_>], output: &[u8]) -> Search {
    if block.is_empty() {
        return Search::Found { end: 0 };
    }
    let mut matcher = Matcher::new(block);
    let mut best = (0, 0);
    let mut end = 0;
    let mut current = vec![Attempts { word: 0, bits: 1 }];
    let mut next = Vec::new();
    for line in output.lines_with_terminator() {
        end += line.len();
        let line = trim_line_end(line);
        next.push(Attempts { word: 0, bits: 1 });
        for attempts in current.drain(..) {
            let matched = matcher.matching(attempts, line, end);
            add(&mut next, attempts.word, matched << 1);
            add(&mut next, attempts.word + 1, matched >> (BITS - 1));
        }
        std::mem::swap(&mut current, &mut next);

        let furthest = current[current.len() - 1];
        let lines = furthest.word * BITS + furthest.bits.ilog2() as usize;
        if lines == block.len() {
            return Search::Found { end };
        }
        if lines > best.0 {
            best = (lines, end);
        }
    }
    let (lines, end) = best;
    Search::Partial { lines, end }
}

/// Keeps the list in order of `word`, with no empty entry.
fn add(list: &mut Vec<Attempts>, word: usize, bits: u64) {
    match list.last_mut() {
        _ if bits == 0 => {}
        Some(last) if last.word == word => last.bits |= bits,
        _ => list.push(Attempts { word, bits }),
    }
}

/// Matches a line of the output at most once against each distinct line of the block.
struct Matcher<'a> {
    block: &'a [LinePattern<'a>],
    /// By position: the first position that has the same text.
    first_alike: Vec<usize>,
    /// By position: the bits of the positions in its word that have the same text.
    alike_in_word: Vec<u64>,
    /// By position: the end of the output line that was last tried there, and whether it matched.
    last_tried: Vec<(usize, bool)>,
}

impl<'a> Matcher<'a> {
    fn new(block: &'a [LinePattern<'a>]) -> Self {
        let mut first_with_text = HashMap::new();
        let mut first_alike = Vec::new();
        for (position, line) in block.iter().enumerate() {
            first_alike.push(*first_with_text.entry(line.text).or_insert(position));
        }
        let mut alike_in_word = Vec::new();
        for word in first_alike.chunks(BITS) {
            for own in word {
                let bits = (0..word.len()).filter(|&bit| word[bit] == *own);
                alike_in_word.push(bits.map(|bit| 1_u64 << bit).sum());
            }
        }
        Self {
            block,
            first_alike,
            alike_in_word,
            last_tried: vec![(0, false); block.len()],
        }
    }

    /// The bits of those attempts that `line` lets go on.
    fn matching(&mut self, attempts: Attempts, line: &[u8], line_end: usize) -> u64 {
        let mut matched = 0;
        let mut untried = attempts.bits;
        while untried != 0 {
            let position = attempts.word * BITS + untried.trailing_zeros() as usize;
            let tried = &mut self.last_tried[self.first_alike[position]];
            if tried.0 != line_end {
                *tried = (line_end, self.block[position].matches(line));
            }
            if tried.1 {
                matched |= untried & self.alike_in_word[position];
            }
            untried &= !self.alike_in_word[position];
        }
        matched
    }
}
