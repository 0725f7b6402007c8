//! The inputs of a search, in *batches*.
//!
//! With both a generator and a validator, a batch of generated inputs and a batch of derived ones
//! take turns. Each input depends only on the seed and on the batches before its own.

use super::budget::{Budget, GeneratorArgs, MAX_SIZE};
use super::derive::{Aim, Deriver, Hints};
use super::searcher::Searcher;
use crate::build::Role;
use crate::engine::{Worker, lock};
use crate::files;
use crate::model::Data;
use anyhow::{Result, ensure};
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

const BATCH_SIZE: usize = 64;
const MAX_DERIVED_BYTES: usize = 4 << 20;
/// Large inputs are slow, so the batches that look for bounds take turns at these limits.
const DERIVED_BYTES: [usize; 4] = [4 << 10, 64 << 10, 256 << 10, MAX_DERIVED_BYTES];
/// A batch that looks for bounds costs about as much as this many batches of small inputs.
const COST_OF_BOUNDS: usize = 7;
/// The validator's answers are forgotten once there are this many.
const MAX_ANSWERS: usize = 200_000;
/// Under `--max-size`, or for a reference that is a brute force.
const BYTES_PER_SIZE: usize = 20;
/// Of the problem's own inputs, only the smallest are started from.
const MAX_OWN_INPUTS: usize = 40;
/// A larger one is taken only if there is no other.
const SMALL_INPUT_BYTES: usize = 16 << 10;

pub struct Inputs<'a> {
    searcher: &'a Searcher<'a>,
    budget: Budget,
    deriver: Option<Deriver>,
    seen: HashSet<blake3::Hash>,
    validator_answers: Mutex<HashMap<blake3::Hash, bool>>,
    /// How many attempts have been made. Some give a repeat, or no input at all.
    pub attempts: usize,
}

pub struct NewInput {
    /// The number of its attempt, from 0.
    pub attempt: usize,
    /// `None` if it was derived.
    pub args: Option<GeneratorArgs>,
    /// A generator's failure matters only if no input before it is a counterexample.
    pub input: Result<Arc<[u8]>>,
    bounds: Vec<i128>,
}

impl<'a> Inputs<'a> {
    pub fn new(searcher: &'a Searcher<'a>, budget: Budget) -> Result<Self> {
        let deriver = searcher
            .has_validator()
            .then(|| deriver_for(searcher))
            .transpose()?;
        Ok(Self {
            searcher,
            budget,
            // What is derived later depends on the inputs that are skipped, so those are made too.
            attempts: if deriver.is_some() { 0 } else { budget.skip },
            deriver,
            seen: HashSet::new(),
            validator_answers: Mutex::default(),
        })
    }

    /// The batch's inputs, without repeats. Once `is_out_of_time`, no more are made.
    pub fn next_batch(
        &mut self,
        is_out_of_time: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<NewInput>> {
        let attempts =
            Vec::from_iter(self.attempts..(self.attempts + 1).next_multiple_of(BATCH_SIZE));
        self.attempts += attempts.len();
        let made = self.searcher.engine.map(&attempts, |worker, &attempt| {
            match attempt > self.budget.skip + 1 && is_out_of_time() {
                true => Ok(None),
                false => self.make(worker, attempt),
            }
        })?;

        let mut batch = Vec::new();
        for new in made.into_iter().flatten() {
            if let Ok(input) = &new.input {
                if !self.seen.insert(blake3::hash(input)) {
                    continue;
                }
                // A generated input may be beyond the limits of the group that the user named.
                let is_valid = new.args.is_none() || self.searcher.setup.options.group.is_none();
                if let Some(deriver) = self.deriver.as_mut().filter(|_| is_valid) {
                    deriver.add(input, &new.bounds);
                }
            }
            batch.extend((new.attempt >= self.budget.skip).then_some(new));
        }
        Ok(batch)
    }

    fn make(&self, worker: &mut Worker<'_>, attempt: usize) -> Result<Option<NewInput>> {
        let batch = attempt / BATCH_SIZE;
        let deriver = match (&self.deriver, self.searcher.has_generator()) {
            (None, _) => return Ok(Some(self.generate(worker, attempt, attempt))),
            (Some(_), true) if batch.is_multiple_of(2) => {
                let index = batch / 2 * BATCH_SIZE + attempt % BATCH_SIZE;
                return Ok(Some(self.generate(worker, attempt, index)));
            }
            (Some(deriver), _) => deriver,
        };
        let seed = u64::from(self.budget.seed) << 32 ^ attempt as u64;
        let is_valid = &mut |input: &[u8]| self.is_valid(worker, input);
        let derived = deriver.derive(seed, self.aim_of(batch), is_valid)?;
        Ok(derived.map(|derived| NewInput {
            attempt,
            args: None,
            input: Ok(derived.input),
            bounds: derived.bounds,
        }))
    }

    /// `index` counts only the generated inputs.
    fn generate(&self, worker: &mut Worker<'_>, attempt: usize, index: usize) -> NewInput {
        let args = self.budget.args(index);
        NewInput {
            attempt,
            args: Some(args),
            input: self.searcher.generate(worker, args),
            bounds: Vec::new(),
        }
    }

    /// Every other batch looks for bounds until each limit has had its turn. From then on, bounds
    /// and small inputs share the time about evenly.
    fn aim_of(&self, batch: usize) -> Aim {
        let turn = if self.searcher.has_generator() {
            batch / 2
        } else {
            batch
        };
        let period = if turn < 2 * DERIVED_BYTES.len() {
            2
        } else {
            COST_OF_BOUNDS + 1
        };
        if !turn.is_multiple_of(period) {
            Aim::Small
        } else if self.budget.max_size < MAX_SIZE || self.searcher.setup.is_substitute {
            Aim::Bounds(self.budget.max_size * BYTES_PER_SIZE)
        } else {
            Aim::Bounds(DERIVED_BYTES[turn / period % DERIVED_BYTES.len()])
        }
    }

    /// Many steps lead to an input that the validator has seen before.
    fn is_valid(&self, worker: &mut Worker<'_>, input: &[u8]) -> Result<bool> {
        let hash = blake3::hash(input);
        if let Some(&is_valid) = lock(&self.validator_answers).get(&hash) {
            return Ok(is_valid);
        }
        let is_valid = self.searcher.is_valid(worker, input)?;
        let mut answers = lock(&self.validator_answers);
        if answers.len() >= MAX_ANSWERS {
            answers.clear();
        }
        answers.insert(hash, is_valid);
        Ok(is_valid)
    }
}

fn deriver_for(searcher: &Searcher<'_>) -> Result<Deriver> {
    let (engine, setup) = (searcher.engine, &searcher.setup);
    let own_inputs = valid_own_inputs(searcher)?;
    ensure!(
        !own_inputs.is_empty() || searcher.has_generator(),
        "{} has no generator, and no valid case of up to 4 MiB to start from; add a case, or \
         generator.EXT",
        files::shown(&setup.problem.dir)
    );
    let settings = &setup.problem.build_settings;
    let sources = engine
        .builder
        .sources(setup.reference, Role::Solution, settings)?;
    let texts = sources.authored.iter().map(|file| sources.text(&file.name));
    Ok(Deriver::new(own_inputs, Hints::from_sources(texts)))
}

fn valid_own_inputs(searcher: &Searcher<'_>) -> Result<Vec<Arc<[u8]>>> {
    let mut by_size: Vec<(u64, &Data)> = Vec::new();
    for case in searcher
        .setup
        .problem
        .suite
        .cases
        .iter()
        .filter(|case| case.same_as.is_none())
    {
        let stdin = &case.input.stdin;
        by_size.push((files::DataReader::open(stdin)?.stored_length(), stdin));
    }
    by_size.sort_by_key(|&(size, _)| size);
    let max_bytes = by_size.first().map_or(0, |&(size, _)| {
        size.clamp(SMALL_INPUT_BYTES as u64, MAX_DERIVED_BYTES as u64)
    });
    by_size.retain(|&(size, _)| size <= max_bytes);
    by_size.truncate(MAX_OWN_INPUTS);

    let inputs = searcher.engine.map(&by_size, |worker, &(_, data)| {
        let mut input = Vec::new();
        files::copy_data(data, &mut input)?;
        Ok(searcher.is_valid(worker, &input)?.then(|| input.into()))
    })?;
    Ok(inputs.into_iter().flatten().collect())
}
