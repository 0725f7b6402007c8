//! Ways to make an input smaller, knowing nothing of its format: the validator sorts out the rest.
//! Every edit shortens the text or lowers a number, so shrinking always ends.

use bstr::ByteSlice;
use std::ops::Range;

type Edits<'a> = Box<dyn Iterator<Item = Edit> + 'a>;

/// Boldest first.
pub const PASSES: [fn(&[u8]) -> Edits<'_>; 5] = [
    drop_blocks,
    drop_lines,
    drop_words,
    drop_characters,
    lower_numbers,
];
/// About how many edits one cut may have, with its different repairs.
pub const VARIANTS: usize = 6;
/// Of the many small cuts in a long sequence, only this many at each end are tried.
const CUTS_AT_EACH_END: usize = 128;

/// Ranges to replace, in order, none overlapping.
#[derive(Clone)]
pub struct Edit(Vec<(Range<usize>, String)>);

impl Edit {
    fn pieces<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        let mut kept_from = 0;
        let replaced = self.0.iter().flat_map(move |(range, new)| {
            [
                &text[std::mem::replace(&mut kept_from, range.end)..range.start],
                new.as_bytes(),
            ]
        });
        replaced.chain([&text[self.0.last().map_or(0, |(range, _)| range.end)..]])
    }

    pub fn apply(&self, text: &[u8]) -> Vec<u8> {
        self.pieces(text).collect::<Vec<_>>().concat()
    }

    pub fn hash(&self, text: &[u8]) -> blake3::Hash {
        self.pieces(text)
            .fold(&mut blake3::Hasher::new(), |hasher, piece| {
                hasher.update(piece)
            })
            .finalize()
    }
}

/// A number in the text that may say how many of something follow.
#[derive(Clone, PartialEq)]
struct Number {
    place: Range<usize>,
    value: usize,
}

fn runs<'a>(
    text: &'a [u8],
    within: Range<usize>,
    belongs: impl Fn(&u8) -> bool + Copy + 'a,
) -> impl Iterator<Item = Range<usize>> + 'a {
    let mut end = within.start;
    text[within]
        .chunk_by(move |a, b| belongs(a) == belongs(b))
        .filter_map(move |run| {
            end += run.len();
            belongs(&run[0]).then_some(end - run.len()..end)
        })
}

fn words(text: &[u8], line: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    runs(text, line, |byte| !byte.is_ascii_whitespace())
}

fn number(text: &[u8], place: Range<usize>) -> Option<Number> {
    Some(Number {
        value: text[place.clone()].to_str().ok()?.parse().ok()?,
        place,
    })
}

struct Lines<'a> {
    text: &'a [u8],
    /// Where each line starts, and then the end of the text.
    starts: Vec<usize>,
    /// The lines that are just a few numbers, with those numbers.
    headers: Vec<(usize, Vec<Number>)>,
}

impl<'a> Lines<'a> {
    fn of(text: &'a [u8]) -> std::rc::Rc<Self> {
        let ends = text.lines_with_terminator().scan(0, |end, line| {
            Some(std::mem::replace(end, *end + line.len()) + line.len())
        });
        let starts: Vec<_> = [0].into_iter().chain(ends).collect();
        let header = |line: usize| {
            words(text, starts[line]..starts[line + 1])
                .take(5)
                .map(|word| number(text, word))
                .collect::<Option<Vec<_>>>()
                .filter(|numbers| (1..5).contains(&numbers.len()))
        };
        let headers = (0..starts.len() - 1)
            .filter_map(|line| Some((line, header(line)?)))
            .collect();
        Self {
            text,
            starts,
            headers,
        }
        .into()
    }

    fn count(&self) -> usize {
        self.starts.len() - 1
    }

    fn span(&self, lines: Range<usize>) -> Range<usize> {
        self.starts[lines.start]..self.starts[lines.end]
    }

    /// The numbers above `line` that could count lines as far down as `line + lines`, nearest first.
    fn counts_of_lines(&self, line: usize, lines: usize) -> Vec<Number> {
        let above = &self.headers[..self.headers.partition_point(|(header, _)| *header < line)];
        let fitting = |&(header, ref numbers): &'_ (usize, Vec<Number>)| {
            numbers
                .iter()
                .filter(|number| number.value >= lines && number.value < self.count() - header)
                .cloned()
                .collect::<Vec<_>>()
        };
        let near = above.iter().rev().take(1000).flat_map(fitting).take(3);
        near.chain(above.first().into_iter().flat_map(fitting))
            .collect()
    }

    /// The numbers just before `offset`, or on the first line, that equal one of `lengths`.
    fn counts_equal_to(&self, line: usize, offset: usize, lengths: [usize; 2]) -> Vec<Number> {
        let places = [
            self.starts[line.saturating_sub(1)]..offset,
            0..self.starts[1].min(offset),
        ];
        let numbers = places.into_iter().flat_map(|place| {
            words(self.text, place)
                .take(8)
                .filter_map(|word| number(self.text, word))
        });
        numbers
            .filter(|number| lengths.contains(&number.value))
            .collect()
    }
}

/// The cut with each count lowered to match, and then the cut alone.
fn repaired(cut: Range<usize>, counts: Vec<Number>, by: usize) -> impl Iterator<Item = Edit> {
    let alone = (cut.clone(), String::new());
    let with_counts = counts
        .into_iter()
        .filter(move |count| count.value >= by && count.place.end <= cut.start)
        .map({
            let alone = alone.clone();
            move |count| {
                Edit(vec![
                    (count.place, (count.value - by).to_string()),
                    alone.clone(),
                ])
            }
        });
    with_counts.chain([Edit(vec![alone])])
}

/// Halves of `0..count`, then quarters, and so on down to single ones.
fn cuts(count: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors((count > 0).then_some(count.div_ceil(2)), |&size| {
        (size > 1).then(|| size.div_ceil(2))
    });
    sizes.flat_map(move |size| {
        let pieces = count.div_ceil(size);
        let tried = (0..pieces.min(CUTS_AT_EACH_END)).chain(
            pieces
                .saturating_sub(CUTS_AT_EACH_END)
                .max(CUTS_AT_EACH_END)..pieces,
        );
        tried.map(move |piece| piece * size..count.min((piece + 1) * size))
    })
}

/// A count with all that it counts, such as one of several tests.
fn drop_blocks(text: &[u8]) -> Edits<'_> {
    let lines = Lines::of(text);
    Box::new(
        (0..lines.headers.len().min(CUTS_AT_EACH_END)).flat_map(move |header| {
            let (line, numbers) = &lines.headers[header];
            let lengths = numbers
                .iter()
                .map(|number| number.value.saturating_add(1))
                .chain([2, 3])
                .filter(|length| *length <= lines.count() - line);
            let counts = lines.counts_of_lines(*line, 1);
            lengths
                .filter(|_| !counts.is_empty())
                .flat_map(|length| repaired(lines.span(*line..line + length), counts.clone(), 1))
                .collect::<Vec<_>>()
        }),
    )
}

fn drop_lines(text: &[u8]) -> Edits<'_> {
    let lines = Lines::of(text);
    Box::new(cuts(lines.count()).flat_map(move |cut| {
        let span = lines.span(cut.clone());
        let is_mark = |at: Option<usize>, marks: &[u8]| {
            at.and_then(|at| text.get(at))
                .is_some_and(|byte| marks.contains(byte))
        };
        // The first item of a list keeps its opening bracket, and the last its closing one.
        let keeping_open = (is_mark(Some(span.start), b"[({") && span.end < text.len())
            .then(|| span.start + 1..span.end);
        let keeping_close = (is_mark(span.start.checked_sub(2), b",;")
            && is_mark(span.end.checked_sub(2), b"])}"))
        .then(|| span.start - 2..span.end - 2);
        let counts = lines.counts_of_lines(cut.start, cut.len());
        [Some(span), keeping_open, keeping_close]
            .into_iter()
            .flatten()
            .filter(|span| !span.is_empty())
            .flat_map(move |span| repaired(span, counts.clone(), cut.len()))
    }))
}

fn drop_words(text: &[u8]) -> Edits<'_> {
    let lines = Lines::of(text);
    Box::new((0..lines.count()).flat_map(move |line| {
        let words: Vec<_> = words(text, lines.span(line..line + 1)).collect();
        let (lines, count) = (lines.clone(), words.len());
        cuts(if count > 1 { count } else { 0 }).flat_map(move |cut| {
            // Each word goes with the space before it, and the first with the space after.
            let span = if cut.start > 0 {
                words[cut.start - 1].end..words[cut.end - 1].end
            } else {
                words[0].start..words[cut.end].start
            };
            repaired(
                span.clone(),
                lines.counts_equal_to(line, span.start, [count, count - 1]),
                cut.len(),
            )
        })
    }))
}

fn drop_characters(text: &[u8]) -> Edits<'_> {
    let lines = Lines::of(text);
    Box::new((0..lines.count()).flat_map(move |line| {
        let lines = lines.clone();
        // Punctuation between letters is likely format; a run of it alone is likely data, such as a maze.
        let pieces = words(text, lines.span(line..line + 1)).flat_map(|word| {
            let is_structured = text[word.clone()].iter().any(|byte| b"\":,".contains(byte));
            runs(text, word, move |byte| {
                !is_structured || byte.is_ascii_alphanumeric()
            })
        });
        pieces
            .filter(|piece| piece.len() > 1)
            .flat_map(move |piece| {
                let counts = lines.counts_equal_to(line, piece.start, [piece.len(); 2]);
                let spans = cuts(piece.len())
                    .map(move |cut| piece.start + cut.start..piece.start + cut.end);
                let whole_characters = move |span: &Range<usize>| {
                    [span.start, span.end]
                        .iter()
                        .all(|&at| text.get(at).is_none_or(|byte| byte & 0xc0 != 0x80))
                };
                spans
                    .filter(whole_characters)
                    .flat_map(move |span| repaired(span.clone(), counts.clone(), span.len()))
            })
    }))
}

/// Equal numbers are first lowered together, in case their being equal is the point.
fn lower_numbers(text: &[u8]) -> Edits<'_> {
    let is_alone = |place: &Range<usize>| {
        ![place.start.wrapping_sub(1), place.end]
            .iter()
            .any(|&at| text.get(at).is_some_and(u8::is_ascii_alphabetic))
    };
    let numbers: Vec<_> = runs(text, 0..text.len(), u8::is_ascii_digit)
        .filter(is_alone)
        .filter_map(|place| number(text, place))
        .collect();
    Box::new((0..numbers.len()).flat_map(move |index| {
        let Number { place, value } = numbers[index].clone();
        let twins: Vec<_> = numbers[index..]
            .iter()
            .take(1000)
            .filter(|other| other.value == value)
            .map(|other| other.place.clone())
            .collect();
        let halvings = (1..usize::BITS)
            .map(move |shift| value - (value >> shift))
            .filter(|lower| *lower > 2);
        let lower = [0, 1, 2]
            .into_iter()
            .chain(halvings)
            .filter(move |lower| *lower < value);
        let sets = [(twins.len() > 1).then_some(twins), Some(vec![place])];
        sets.into_iter().flatten().flat_map(move |places| {
            lower.clone().map(move |lower| {
                Edit(
                    places
                        .iter()
                        .map(|place| (place.clone(), lower.to_string()))
                        .collect(),
                )
            })
        })
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(2026), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn every_edit_makes_the_input_smaller(text in "([0-4]|10|a|é|[ \n\n,\\[\\]+]){0,24}") {
            let text = text.as_bytes();
            for edit in PASSES.iter().flat_map(|pass| pass(text)) {
                let edited = edit.apply(text);
                prop_assert!((edited.len(), &edited[..]) < (text.len(), text), "{:?}", edited.as_bstr());
                prop_assert_eq!(edit.hash(text), blake3::hash(&edited));
            }
        }
    }
}
