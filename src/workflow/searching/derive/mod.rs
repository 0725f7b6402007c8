//! *Derives* new inputs from those that exist, without knowing their format.
//!
//! A *step* guesses at the input's structure and changes it, and the validator says whether the
//! guess was right. Inputs that were derived join the *pool* from which the next ones start, so
//! that small steps add up.
//!
//! | Module | Job |
//! |---|---|
//! | `pool` | The inputs to start from |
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
mod pool;
mod resizing;
mod step;
mod words;

pub use hints::Hints;
pub use step::IsValid;

use anyhow::Result;
use fastrand::Rng;
use fields::Fields;
use pool::{Pool, SMALL_BYTES};
use std::sync::Arc;
use step::Step;

pub const MAX_DERIVED_BYTES: usize = 4 << 20;
/// A step needs much memory for each field, so none is taken from an input with more than this.
const MAX_FIELDS: usize = 700_000;
/// Most guesses that are wrong cost one run of the validator.
const GUESSES_PER_STEP: usize = 6;

pub struct Deriver {
    pool: Pool,
    hints: Hints,
}

/// What kind of input is wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// Most faults of logic show on a small input, but only on one of very many. These cost little.
    Small,
    /// One that may be pushed to its bounds, and have up to this many bytes.
    Bounds(usize),
}

#[derive(Clone, Copy)]
enum StepKind {
    Any {
        chance_of_bound: f64,
    },
    /// It changes numbers or words, most often to a bound.
    Values,
    /// It makes a list as long as it may be.
    Growth,
}

/// A valid input.
pub struct Derived {
    pub input: Arc<[u8]>,
    /// The bounds that were found on the way.
    pub bounds: Vec<i128>,
}

impl Deriver {
    pub fn new(own_inputs: Vec<Arc<[u8]>>, hints: Hints) -> Self {
        let pool = Pool::new(own_inputs);
        Self { pool, hints }
    }

    /// `input` must be valid.
    pub fn add(&mut self, input: &Arc<[u8]>, bounds: &[i128]) {
        self.hints.numbers.extend(bounds);
        self.pool.add(input);
    }

    /// The same seed and pool give the same input. `None` if no step succeeded.
    pub fn derive(&self, seed: u64, aim: Aim, is_valid: IsValid<'_>) -> Result<Option<Derived>> {
        let mut rng = Rng::with_seed(seed);
        let Some(start) = self.pool.choose(aim, &mut rng) else {
            return Ok(None);
        };
        let kinds = choose_steps(aim, &mut rng);
        let max_bytes = match aim {
            Aim::Small => SMALL_BYTES,
            Aim::Bounds(max_bytes) => max_bytes,
        };
        let mut step = Step {
            rng,
            hints: &self.hints,
            max_bytes: max_bytes.max(start.len()),
            chance_of_bound: 0.0,
            is_valid,
            bounds: Vec::new(),
        };
        let mut derived = None::<Vec<u8>>;
        for kind in kinds {
            let text = derived.as_deref().unwrap_or(start);
            let separators = text.iter().filter(|byte| byte.is_ascii_whitespace());
            if separators.count() > MAX_FIELDS {
                break;
            }
            let fields = Fields::of(text);
            if let Some(changed) = take_step(&mut step, kind, &fields)? {
                derived = Some(changed);
            }
        }
        Ok(derived.map(|input| Derived {
            input: input.into(),
            bounds: step.bounds,
        }))
    }
}

fn choose_steps(aim: Aim, rng: &mut Rng) -> Vec<StepKind> {
    use StepKind::{Any, Growth, Values};
    let any = |chance_of_bound| Any { chance_of_bound };
    match (aim, rng.usize(..4)) {
        (Aim::Small, _) => vec![any(0.0); rng.usize(1..=2)],
        // Overflows need several bounds at once. Values cost least to push before lists have grown.
        (_, 0) => [
            vec![Values; rng.usize(0..=2)],
            vec![Growth; rng.usize(1..=3)],
            vec![Values; rng.usize(0..=1)],
        ]
        .concat(),
        (_, 1) => vec![any(0.8); rng.usize(1..=3)],
        _ => vec![any(0.2); rng.usize(1..=3)],
    }
}

fn take_step(step: &mut Step<'_>, kind: StepKind, input: &Fields<'_>) -> Result<Option<Vec<u8>>> {
    let (guesses, chance_of_bound) = match kind {
        StepKind::Any { chance_of_bound } => (GUESSES_PER_STEP, chance_of_bound),
        StepKind::Values => (GUESSES_PER_STEP, 0.6),
        StepKind::Growth => (3 * GUESSES_PER_STEP, 1.0),
    };
    step.chance_of_bound = chance_of_bound;
    for _ in 0..guesses {
        let changed = match (kind, step.rng.usize(..10)) {
            (StepKind::Growth, _) => resizing::resize(step, input, resizing::Direction::Longer)?,
            (StepKind::Any { .. }, 0..3) => {
                resizing::resize(step, input, resizing::Direction::Either)?
            }
            (StepKind::Any { .. }, 3) => ordering::reorder(step, input)?,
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
