//! The steps that change numbers.

use super::fields::{Field, Fields, Targets};
use super::step::Step;
use crate::workflow::searching::edits::Edit;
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
    let mut values = values_of(&targets.chosen);
    // The order of a long list matters more, since little else can change it much.
    let kinds = if values.len() > 100 { 6 } else { 15 };
    match step.rng.usize(..kinds) {
        0 => step.rng.shuffle(&mut values),
        1 => values.sort(),
        2 => values.sort_by(|left, right| right.cmp(left)),
        // This keeps the input's proportions, and makes products overflow.
        3 => {
            let factor = step.hints.choose_number(&mut step.rng);
            values
                .iter_mut()
                .for_each(|value| *value = value.saturating_mul(factor).clamp(-FURTHEST, FURTHEST));
        }
        _ => {
            let was_rising = values.is_sorted_by(|left, right| left < right);
            draw_values(step, input, targets, &mut values);
            if was_rising && step.rng.bool() {
                make_rising(&mut values);
            }
        }
    }
    step.if_valid(with_values(input, &targets.chosen, values))
}

fn draw_values(
    step: &mut Step<'_>,
    input: &Fields<'_>,
    targets: &Targets<'_>,
    values: &mut [i128],
) {
    let (rng, hints) = (&mut step.rng, step.hints);
    let column = values_of(&targets.column);
    let (low, high) = range_of(&column);
    let lowest = low.min(rng.i128(0..=1));
    let any_field = input.choose_field(rng);
    let other = any_field.and_then(|field| field.number).unwrap_or(high);
    let in_header = rng.choice(input.header_numbers()).unwrap_or(high);
    match rng.usize(..12) {
        0 => values.fill(column[rng.usize(..column.len())]),
        1 => values.fill_with(|| rng.i128(low..=low + 2)),
        2 => values.fill_with(|| rng.i128(low..=high)),
        3 | 4 => values
            .iter_mut()
            .for_each(|value| *value += rng.i128(-1..=1)),
        5 | 6 => values.fill(hints.choose_number(rng) + rng.i128(-1..=1)),
        7 => values.fill_with(|| other + rng.i128(-1..=1)),
        8 => values.fill_with(|| rng.i128(lowest..=in_header.max(lowest))),
        9 | 10 => {
            let top = rng.i128(1..=4);
            values.fill_with(|| rng.i128(lowest.max(-top)..=top));
        }
        _ => {
            // Each number of digits is as likely as any other.
            let top = 10i128.pow(rng.u32(1..=high.abs().max(1).ilog10() + 2));
            let is_signed = low < 0 || rng.usize(..4) == 0;
            let bottom = if is_signed { -top } else { lowest };
            values.fill_with(|| rng.i128(bottom..=top));
        }
    }
}

/// Many formats have lists that must rise, such as of times or places.
fn make_rising(values: &mut [i128]) {
    values.sort();
    for position in 1..values.len() {
        values[position] = values[position].max(values[position - 1] + 1);
    }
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
    let Some(bound) = step.push(input, start, limit, in_a_row)? else {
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
    let replace = |(field, value): (&&Field, i128)| field.replaced_by(value);
    Edit(fields.iter().zip(values).map(replace).collect()).apply(input.text)
}
