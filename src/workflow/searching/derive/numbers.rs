//! The steps that change numbers.

use super::fields::{Field, Fields, Targets};
use super::step::Step;
use crate::workflow::searching::edits::{Edit, Replacement};
use anyhow::Result;

/// Where a validator sets no bound, numbers stay within what 64 bits hold.
const FURTHEST: i128 = 10i128.pow(18);

pub fn change(
    step: &mut Step<'_>,
    input: &Fields<'_>,
    targets: &Targets<'_>,
) -> Result<Option<Vec<u8>>> {
    if step.wants_bound() {
        return push_to_bound(step, input, &targets.chosen);
    }
    let (rng, hints) = (&mut step.rng, step.hints);
    let column = values_of(&targets.column);
    let (low, high) = range_of(&column);
    let mut values = values_of(&targets.chosen);
    match rng.usize(..9) {
        0 => values.fill(column[rng.usize(..column.len())]),
        1 => values.fill_with(|| rng.i128(low..=low + 2)),
        2 => values.fill_with(|| rng.i128(low..=high)),
        3 => values
            .iter_mut()
            .for_each(|value| *value += rng.i128(-1..=1)),
        4 => values.fill(
            rng.choice(&hints.numbers)
                .map_or(0, |&hint| hint + rng.i128(-1..=1)),
        ),
        5 => {
            // Each number of digits is as likely as any other.
            let top = 10i128.pow(rng.u32(1..=high.abs().max(1).ilog10() + 2));
            let bottom = if low < 0 || rng.usize(..4) == 0 {
                -top
            } else {
                low.min(1)
            };
            values.fill_with(|| rng.i128(bottom..=top));
        }
        6 => rng.shuffle(&mut values),
        7 => values.sort(),
        _ => values.sort_by(|left, right| right.cmp(left)),
    }
    step.if_valid(with_values(input, &targets.chosen, values))
}

/// The numbers all get the bound, or stand in a row before it, or lie anywhere up to it.
fn push_to_bound(
    step: &mut Step<'_>,
    input: &Fields<'_>,
    chosen: &[&Field],
) -> Result<Option<Vec<u8>>> {
    let (low, high) = range_of(&values_of(chosen));
    let direction = if step.rng.usize(..3) == 0 { -1 } else { 1 };
    let gap = if step.rng.usize(..3) == 0 {
        direction
    } else {
        0
    };
    let in_a_row = |first: i128| {
        let values = (0..chosen.len() as i128).map(|position| first - gap * position);
        with_values(input, chosen, values)
    };
    let start = if direction > 0 { high } else { low };
    let limit = direction * FURTHEST.max(start.abs());
    let Some(bound) = step.push(start, limit, in_a_row)? else {
        return Ok(None);
    };
    if step.rng.usize(..3) > 0 {
        return Ok(Some(bound.input));
    }
    let range = low.min(bound.value)..=high.max(bound.value);
    let scattered: Vec<_> = chosen
        .iter()
        .map(|_| step.rng.i128(range.clone()))
        .collect();
    let scattered = step.if_valid(with_values(input, chosen, scattered))?;
    Ok(scattered.or(Some(bound.input)))
}

fn values_of(fields: &[&Field]) -> Vec<i128> {
    fields.iter().filter_map(|field| field.number).collect()
}

pub fn range_of(values: &[i128]) -> (i128, i128) {
    let (low, high) = (values.iter().min(), values.iter().max());
    (*low.unwrap_or(&0), *high.unwrap_or(&0))
}

fn with_values(
    input: &Fields<'_>,
    fields: &[&Field],
    values: impl IntoIterator<Item = i128>,
) -> Vec<u8> {
    let replace =
        |(field, value): (&&Field, i128)| Replacement::with_number(field.span.clone(), value);
    Edit(fields.iter().zip(values).map(replace).collect()).apply(input.text)
}
