//! What a step works with, and how it finds a *bound*: the furthest that the validator lets a
//! number, a length or a count go.

use super::fields::Fields;
use super::hints::Hints;
use anyhow::Result;
use fastrand::Rng;

pub type IsValid<'a> = &'a mut dyn FnMut(&[u8]) -> Result<bool>;

pub struct Step<'a> {
    pub rng: Rng,
    pub hints: &'a Hints,
    /// No larger input is made.
    pub max_bytes: usize,
    /// How likely a step is to look for a bound, from 0 to 1.
    pub chance_of_bound: f64,
    pub is_valid: IsValid<'a>,
    pub bounds: Vec<i128>,
}

/// A value for which the input is valid, and that input.
pub struct Accepted {
    pub value: i128,
    pub input: Vec<u8>,
}

impl Step<'_> {
    pub fn if_valid(&mut self, input: Vec<u8>) -> Result<Option<Vec<u8>>> {
        let is_valid = input.len() <= self.max_bytes && (self.is_valid)(&input)?;
        Ok(is_valid.then_some(input))
    }

    pub fn wants_bound(&mut self) -> bool {
        self.rng.f64() < self.chance_of_bound
    }

    /// The value nearest to `limit` for which `make` gives a valid input. `None` unless that of
    /// `start` is valid.
    ///
    /// A bound is most often a round number, one that was found before, or one in the header of
    /// `original`. So those are tried first, and the gap that is left is then halved.
    pub fn push(
        &mut self,
        original: &Fields<'_>,
        start: i128,
        limit: i128,
        make: impl Fn(i128) -> Vec<u8>,
    ) -> Result<Option<Accepted>> {
        let Some(input) = self.if_valid(make(start))? else {
            return Ok(None);
        };
        let in_header = original.header_numbers();
        let likely = self.likely_bounds(start, limit, &in_header);
        let mut best = Accepted {
            value: start,
            input,
        };
        let mut try_value = |value: i128, best: &mut Accepted| -> Result<bool> {
            let valid = self.if_valid(make(value))?;
            Ok(valid
                .map(|input| *best = Accepted { value, input })
                .is_some())
        };

        // The stride doubles, so that a huge input is made only after a large one was valid.
        let (mut untried, mut stride) = (0..likely.len(), 1);
        while !untried.is_empty() {
            let index = untried.start + (stride - 1).min(untried.len() / 2);
            match try_value(likely[index], &mut best)? {
                true => untried.start = index + 1,
                false => untried.end = index,
            }
            stride = stride.saturating_mul(2);
        }
        let Some(mut rejected) = likely.get(untried.end).copied() else {
            return Ok(Some(best));
        };
        let direction = (limit - start).signum();
        let mut first_guesses = [best.value + direction, rejected - direction].into_iter();
        while (rejected - best.value).abs() > 1 {
            let value = first_guesses
                .next()
                .unwrap_or(best.value.midpoint(rejected));
            if !try_value(value, &mut best)? {
                rejected = value;
            }
        }
        // A bound that the header sets says nothing of other inputs.
        if in_header
            .iter()
            .all(|number| (number - best.value).abs() > 1)
        {
            self.bounds.push(best.value.abs());
        }
        Ok(Some(best))
    }

    /// In order from `start`, which is not among them, up to `limit`.
    fn likely_bounds(&self, start: i128, limit: i128, in_header: &[i128]) -> Vec<i128> {
        let signed = self
            .hints
            .numbers
            .iter()
            .flat_map(|&number| [number, -number]);
        let between = start.min(limit)..=start.max(limit);
        let mut likely: Vec<_> = signed.chain([limit]).collect();
        likely.extend(in_header);
        likely.retain(|value| *value != start && between.contains(value));
        likely.sort_by_key(|value| (value - start).abs());
        likely.dedup();
        likely
    }
}
