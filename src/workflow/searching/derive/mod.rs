//! *Derives* new inputs from those that exist, without knowing their format.
//!
//! A *step* guesses at the input's structure and changes it, and the validator says whether the
//! guess was right. Inputs that were derived join the *pool* from which the next ones start, so
//! that small steps add up.
//!
//! | Module | Job |
//! |---|---|
//! | `fields` | An input's lines, the numbers and words on them, and their columns |
//! | `step` | What every step is given, and the search for a bound |
//! | `numbers`, `words` | The steps that change values |
//! | `lists`, `resizing`, `items` | Finding lists and their counts, changing their length, and making their new items |
//! | `ordering` | The steps that move and repeat lines |
//! | `hints` | The constants and the words in the reference |

mod fields;
mod hints;
mod items;
mod lists;
mod numbers;
mod ordering;
mod resizing;
mod step;
mod words;

pub use hints::Hints;
pub use step::IsValid;

use anyhow::Result;
use fastrand::Rng;
use fields::Fields;
use std::sync::Arc;
use step::Step;

const MAX_STEPS: usize = 4;
/// Most guesses that are wrong cost one run of the validator.
const GUESSES_PER_STEP: usize = 6;
const MAX_POOL_INPUTS: usize = 300;
/// A larger input is judged, but nothing is derived from it unless it is one of the problem's own.
const MAX_POOL_INPUT_BYTES: usize = 64 << 10;

pub struct Deriver {
    /// The problem's own inputs come first, and are never dropped.
    pool: Vec<Arc<[u8]>>,
    own_inputs: usize,
    added: usize,
    hints: Hints,
}

/// A valid input.
pub struct Derived {
    pub input: Arc<[u8]>,
    /// The bounds that were found on the way.
    pub bounds: Vec<i128>,
}

impl Deriver {
    pub fn new(own_inputs: Vec<Arc<[u8]>>, hints: Hints) -> Self {
        Self {
            own_inputs: own_inputs.len(),
            pool: own_inputs,
            added: 0,
            hints,
        }
    }

    /// `input` must be valid.
    pub fn add(&mut self, input: &Arc<[u8]>, bounds: &[i128]) {
        self.hints.numbers.extend(bounds);
        if input.len() > MAX_POOL_INPUT_BYTES {
            return;
        }
        match self
            .pool
            .get_mut(self.own_inputs + self.added % MAX_POOL_INPUTS)
        {
            Some(oldest) => *oldest = input.clone(),
            None => self.pool.push(input.clone()),
        }
        self.added += 1;
    }

    /// The same seed and pool give the same input. `None` if no step succeeded.
    pub fn derive(
        &self,
        seed: u64,
        max_bytes: usize,
        is_valid: IsValid<'_>,
    ) -> Result<Option<Derived>> {
        let mut rng = Rng::with_seed(seed);
        let Some(start) = self.choose_start(&mut rng) else {
            return Ok(None);
        };
        let steps = rng.usize(1..=MAX_STEPS);
        let mut step = Step {
            seeks_bounds: rng.usize(..4) == 0,
            rng,
            hints: &self.hints,
            max_bytes: max_bytes.max(start.len()),
            is_valid,
            bounds: Vec::new(),
        };
        let mut derived = None::<Vec<u8>>;
        for _ in 0..steps {
            let fields = Fields::of(derived.as_deref().unwrap_or(start));
            if let Some(changed) = take_step(&mut step, &fields)? {
                derived = Some(changed);
            }
        }
        Ok(derived.map(|input| Derived {
            input: input.into(),
            bounds: step.bounds,
        }))
    }

    /// Small inputs are preferred, since they are quick to judge and full of ties.
    fn choose_start(&self, rng: &mut Rng) -> Option<&[u8]> {
        let starts = match rng.usize(..4) {
            0 if self.own_inputs > 0 => &self.pool[..self.own_inputs],
            _ => &self.pool,
        };
        let drawn = (0..rng.usize(1..=3)).filter_map(|_| rng.choice(starts));
        drawn
            .min_by_key(|input| input.len())
            .map(|input| &input[..])
    }
}

fn take_step(step: &mut Step<'_>, input: &Fields<'_>) -> Result<Option<Vec<u8>>> {
    for _ in 0..GUESSES_PER_STEP {
        let changed = match step.rng.usize(..10) {
            0..3 => resizing::resize(step, input)?,
            3 => ordering::reorder(step, input)?,
            _ => change_values(step, input)?,
        };
        if changed.as_ref().is_some_and(|text| text != input.text) {
            return Ok(changed);
        }
    }
    Ok(None)
}

fn change_values(step: &mut Step<'_>, input: &Fields<'_>) -> Result<Option<Vec<u8>>> {
    let Some(targets) = input.choose_targets(&mut step.rng) else {
        return Ok(None);
    };
    // Digits may be a word too, such as a string of bits.
    if targets.chosen[0].number.is_some() && step.rng.usize(..8) > 0 {
        numbers::change(step, input, &targets)
    } else {
        words::change(step, input, &targets)
    }
}
