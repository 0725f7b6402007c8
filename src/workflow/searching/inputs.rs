//! The input of each attempt of a search.
//!
//! The attempts come in *batches*. With both a generator and a validator, a batch of generated
//! inputs and a batch of derived ones take turns. Each input depends only on the seed and on the
//! batches before its own.

use super::aims::Aims;
use super::budget::{Budget, GeneratorArgs, MAX_SIZE};
use super::derive::Deriver;
use super::own_inputs::deriver_for;
use super::searcher::Searcher;
use crate::engine::{Worker, lock};
use anyhow::Result;
use blake3::Hash;
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

const BATCH_SIZE: usize = 64;
/// Under `--max-size`, or for a reference that is a brute force.
const BYTES_PER_SIZE: usize = 20;
/// The validator's answers are forgotten once there are this many.
const MAX_ANSWERS: usize = 200_000;

pub struct Inputs<'a> {
    searcher: &'a Searcher<'a>,
    budget: Budget,
    deriver: Option<Deriver>,
    aims: Aims,
    seen: HashSet<Hash>,
    /// The deriver gets these when its next batch starts.
    for_deriver: Vec<NewInput>,
    validator_answers: Mutex<HashMap<Hash, bool>>,
}

pub struct NewInput {
    pub input: Arc<[u8]>,
    /// `None` if it was derived.
    pub args: Option<GeneratorArgs>,
    hash: Hash,
    bounds: Vec<i128>,
}

impl<'a> Inputs<'a> {
    pub fn new(searcher: &'a Searcher<'a>, budget: Budget) -> Result<Self> {
        let deriver = searcher.has_validator().then(|| deriver_for(searcher));
        let is_size_limited = budget.max_size < MAX_SIZE || searcher.setup.is_substitute;
        Ok(Self {
            aims: Aims::new(is_size_limited.then_some(budget.max_size * BYTES_PER_SIZE)),
            searcher,
            budget,
            deriver: deriver.transpose()?,
            seen: HashSet::new(),
            for_deriver: Vec::new(),
            validator_answers: Mutex::default(),
        })
    }

    /// What is derived later depends on the inputs that are skipped, so those are made too.
    pub fn first_attempt(&self) -> usize {
        if self.deriver.is_some() {
            0
        } else {
            self.budget.skip
        }
    }

    /// Gets ready for the attempts from this one on, and returns the end of their batch.
    pub fn start_at(&mut self, attempt: usize) -> usize {
        let starts_derived_batch =
            attempt.is_multiple_of(BATCH_SIZE) && !self.is_generated(attempt);
        if let Some(deriver) = self.deriver.as_mut().filter(|_| starts_derived_batch) {
            let mut bytes = 0;
            for new in self.for_deriver.drain(..) {
                deriver.add(&new.input, &new.bounds);
                bytes += new.args.map_or(new.input.len(), |_| 0);
            }
            self.aims.start_batch(bytes);
        }
        (attempt + 1).next_multiple_of(BATCH_SIZE)
    }

    pub fn is_repeat(&self, new: &NewInput) -> bool {
        self.seen.contains(&new.hash)
    }

    pub fn add(&mut self, new: NewInput) {
        self.seen.insert(new.hash);
        // A generated input may be beyond the limits of the group that the user named.
        let is_valid = new.args.is_none() || self.searcher.setup.options.group.is_none();
        if is_valid && self.deriver.is_some() {
            self.for_deriver.push(new);
        }
    }

    /// `None` if no input could be derived, or if the search `must_stop`.
    pub fn make(
        &self,
        worker: &mut Worker<'_>,
        attempt: usize,
        must_stop: &dyn Fn() -> bool,
    ) -> Result<Option<NewInput>> {
        if must_stop() {
            return Ok(None);
        }
        let Some(deriver) = self
            .deriver
            .as_ref()
            .filter(|_| !self.is_generated(attempt))
        else {
            // Its number among the generated inputs.
            let index = match self.deriver {
                Some(_) => attempt / BATCH_SIZE / 2 * BATCH_SIZE + attempt % BATCH_SIZE,
                None => attempt,
            };
            let args = self.budget.args(index);
            let input = self.searcher.generate(worker, args)?;
            return Ok(Some(NewInput::new(input, Some(args), Vec::new())));
        };

        let seed = u64::from(self.budget.seed) << 32 ^ attempt as u64;
        let is_valid = &mut |input: &[u8]| Ok(!must_stop() && self.is_valid(worker, input)?);
        let derived = deriver.derive(seed, self.aims.of(attempt), is_valid)?;
        // One that was cut short could not be made again from its seed.
        let whole = derived.filter(|_| !must_stop());
        Ok(whole.map(|derived| NewInput::new(derived.input, None, derived.bounds)))
    }

    fn is_generated(&self, attempt: usize) -> bool {
        let is_generators_turn = (attempt / BATCH_SIZE).is_multiple_of(2) || self.deriver.is_none();
        self.searcher.has_generator() && is_generators_turn
    }

    /// Many steps lead to an input that the validator has seen before.
    fn is_valid(&self, worker: &mut Worker<'_>, input: &[u8]) -> Result<bool> {
        let hash = blake3::hash(input);
        if let Some(&is_valid) = lock(&self.validator_answers).get(&hash) {
            return Ok(is_valid);
        }
        let is_valid = self.searcher.objection(worker, input)?.is_none();
        let mut answers = lock(&self.validator_answers);
        if answers.len() >= MAX_ANSWERS {
            answers.clear();
        }
        answers.insert(hash, is_valid);
        Ok(is_valid)
    }
}

impl NewInput {
    fn new(input: Arc<[u8]>, args: Option<GeneratorArgs>, bounds: Vec<i128>) -> Self {
        let hash = blake3::hash(&input);
        Self {
            input,
            args,
            hash,
            bounds,
        }
    }
}
