//! The passes that replace numbers with lower ones.

use super::edit::{Edit, Edits, Replacement};
use super::lines::Lines;
use super::tokens::{Number, runs};
use indexmap::IndexMap;
use std::collections::BTreeSet;
use std::ops::Range;

/// How many numbers, from a given one on, are searched for others with the same value.
const MAX_NUMBERS_SEARCHED: usize = 1000;

/// The words of a longer line are all of one column.
const MAX_COLUMNS: usize = 4;

/// Lowers all numbers of a column together, since a failure may depend on their order or their
/// proportions, as with the weights of a graph.
pub fn lower_columns(text: &[u8]) -> Edits<'_> {
    let lines = Lines::of(text);
    let mut columns = IndexMap::<_, Vec<Number>>::new();
    for line in 0..lines.len() {
        let words: Vec<_> = lines.words(line).collect();
        let width = words.len();
        for (position, word) in words.into_iter().enumerate() {
            let column = (width <= MAX_COLUMNS).then_some((width, position));
            for key in [(None, column), (Some(line), None)] {
                columns
                    .entry(key)
                    .or_default()
                    .extend(Number::parse(text, word.clone()));
            }
        }
    }
    columns.retain(|_, numbers| numbers.len() > 1);
    Box::new(columns.into_values().flat_map(lower_together))
}

fn lower_together(numbers: Vec<Number>) -> Vec<Edit> {
    let values = Vec::from_iter(BTreeSet::from_iter(
        numbers.iter().map(|number| number.value),
    ));
    let lowest = values[0].min(1);
    let rank = |value| lowest + values.partition_point(|&other| other < value);
    let lowerings: [&dyn Fn(usize) -> usize; 4] = [
        &rank,
        &|value| value - (values[0] - lowest),
        &|value| value.div_ceil(10),
        &|value| value.div_ceil(2),
    ];
    let mut edits = Vec::new();
    for lower in lowerings {
        let changed = numbers
            .iter()
            .filter(|number| lower(number.value) < number.value);
        let replace =
            |number: &Number| Replacement::with_number(number.span.clone(), lower(number.value));
        edits.push(Edit(changed.map(replace).collect()));
    }
    edits.retain(|edit| !edit.0.is_empty());
    edits
}

pub fn lower_numbers(text: &[u8]) -> Edits<'_> {
    let numbers: Vec<_> = runs(text, 0..text.len(), u8::is_ascii_digit)
        .filter(|digits| !touches_letter(text, digits))
        .filter_map(|digits| Number::parse(text, digits))
        .collect();
    Box::new((0..numbers.len()).flat_map(move |index| lower_first(&numbers[index..])))
}

/// Digits next to a letter, as in `x1`, are part of a name.
fn touches_letter(text: &[u8], digits: &Range<usize>) -> bool {
    let before = text[..digits.start].last();
    let after = text.get(digits.end);
    before.is_some_and(u8::is_ascii_alphabetic) || after.is_some_and(u8::is_ascii_alphabetic)
}

/// The edits that lower the first of `numbers`. It is lowered together with the numbers that equal
/// it, in case the failure depends on their being equal, and after that on its own.
fn lower_first(numbers: &[Number]) -> impl Iterator<Item = Edit> + use<> {
    let first = &numbers[0];
    let equal_spans: Vec<_> = numbers
        .iter()
        .take(MAX_NUMBERS_SEARCHED)
        .filter(|number| number.value == first.value)
        .map(|number| number.span.clone())
        .collect();
    let mut span_sets = Vec::new();
    if equal_spans.len() > 1 {
        span_sets.push(equal_spans);
    }
    span_sets.push(vec![first.span.clone()]);

    let value = first.value;
    span_sets
        .into_iter()
        .flat_map(move |spans| lower_values(value).map(move |lower| set_all(&spans, lower)))
}

/// The values to try in place of `value`: 0, 1 and 2, and then 1/2 of it, 3/4, 7/8 and so on.
fn lower_values(value: usize) -> impl Iterator<Item = usize> {
    let fractions = (1..usize::BITS)
        .map(move |shift| value - (value >> shift))
        .filter(|&fraction| fraction > 2);
    (0..=2).chain(fractions).filter(move |&lower| lower < value)
}

fn set_all(spans: &[Range<usize>], value: usize) -> Edit {
    let replacements = spans
        .iter()
        .map(|span| Replacement::with_number(span.clone(), value));
    Edit(replacements.collect())
}
