//! The steps that move lines and repeat them.

use super::fields::{Fields, Line};
use super::lists::lines_like;
use super::step::Step;
use crate::workflow::searching::edits::{Edit, Replacement};
use anyhow::Result;

pub fn reorder(step: &mut Step<'_>, input: &Fields<'_>) -> Result<Option<Vec<u8>>> {
    let rng = &mut step.rng;
    let Some(line) = input.choose_line(rng) else {
        return Ok(None);
    };
    let place = rng.usize(..input.lines.len());
    let other = &input.lines[place];
    let text = &input.text[line.span.clone()];
    let insertion = Replacement::new(other.span.start..other.span.start, text);
    let replacements = match rng.usize(..5) {
        0 => vec![insertion],
        1 => vec![insertion, Replacement::delete(line.span.clone())],
        2 => vec![Replacement::new(other.span.clone(), text)],
        kind => {
            let lines = lines_like(input, place);
            let mut order: Vec<_> = lines.iter().collect();
            match kind {
                3 => rng.shuffle(&mut order),
                _ => order.reverse(),
            }
            let moves = lines.iter().zip(order);
            moves
                .flat_map(|(to, from)| copying_fields(input, from, to))
                .collect()
        }
    };
    step.if_valid(Edit::of(replacements).apply(input.text))
}

/// The punctuation of each line stays where it is.
fn copying_fields(input: &Fields<'_>, from: &Line, to: &Line) -> Vec<Replacement> {
    let pairs = to.fields.iter().zip(&from.fields);
    pairs
        .map(|(to, from)| Replacement::new(to.span.clone(), input.text_of(from)))
        .collect()
}
