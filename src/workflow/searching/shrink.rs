//! Makes a counterexample small: first with smaller generated inputs, and then by editing it.

use super::budget::{Budget, GeneratorArgs};
use super::edits::{self, Edit, Pass};
use super::search::Found;
use super::searcher::{Counterexample, Searcher, Trial};
use crate::exec::Program;
use crate::model::Verdict;
use anyhow::Result;
use std::collections::HashSet;
use std::time::{Duration, Instant};

/// Shrinking stops after this time, with the smallest input so far.
const MAX_TIME: Duration = Duration::from_secs(30);
/// It also stops after this time in which the input has not become notably shorter.
const MAX_TIME_WITHOUT_GAIN: Duration = Duration::from_secs(10);
/// How many edits are tried in parallel before the next ones are made.
const EDITS_PER_BATCH: usize = 64;
/// An edit may be as large as the input, so a batch has fewer of a large one.
const BYTES_PER_BATCH: usize = 4 << 20;
/// How many inputs are generated in one round. Where edits can follow, fewer are enough.
const INPUTS_PER_ROUND: usize = 400;
const INPUTS_PER_ROUND_BEFORE_EDITS: usize = 32;
/// This keeps the seeds of each round apart from those of the search and of other rounds.
const SEEDS_PER_ROUND: usize = 1_000_003;

struct Shrinker<'a> {
    searcher: &'a Searcher<'a>,
    program: &'a Program,
    deadline: Instant,
    /// When the input last became notably shorter.
    last_gain_at: Instant,
    length_at_last_gain: usize,
    smallest: Counterexample,
    /// The hashes of the edited inputs that were tried in vain.
    already_tried: HashSet<blake3::Hash>,
}

pub struct Shrunk {
    pub counterexample: Counterexample,
    pub ran_out_of_time: bool,
}

/// Ctrl-C ends the shrinking too, and keeps the smallest input so far.
pub fn shrink(
    searcher: &Searcher<'_>,
    program: &Program,
    found: Found,
    budget: Budget,
) -> Result<Shrunk> {
    let mut shrinker = Shrinker {
        searcher,
        program,
        deadline: Instant::now() + MAX_TIME,
        last_gain_at: Instant::now(),
        length_at_last_gain: found.counterexample.input.len(),
        smallest: found.counterexample,
        already_tried: HashSet::new(),
    };
    let engine = searcher.engine;
    engine.progress.begin("shrinking steps", 0);
    let mut result = Ok(());
    if searcher.has_generator() {
        result = shrinker.generate_smaller(budget, found.size);
    }
    if result.is_ok() && searcher.has_validator() {
        result = shrinker.edit_while_it_helps();
    }
    engine.progress.end();
    match result {
        Err(error) if !engine.is_cancelled() => Err(error),
        _ => Ok(Shrunk {
            ran_out_of_time: shrinker.is_out_of_time(),
            counterexample: shrinker.smallest,
        }),
    }
}

impl Shrinker<'_> {
    /// Each round tries new inputs, from size 1 up to the size of the smallest so far.
    fn generate_smaller(&mut self, budget: Budget, mut size: usize) -> Result<()> {
        let inputs = if self.searcher.has_validator() {
            INPUTS_PER_ROUND_BEFORE_EDITS
        } else {
            INPUTS_PER_ROUND
        };
        for round in 1.. {
            let smaller = self.searcher.engine.find_first(inputs, |worker, index| {
                if self.is_out_of_time() {
                    return Ok(None);
                }
                let args = GeneratorArgs {
                    seed: budget.nth_seed(round * SEEDS_PER_ROUND + index),
                    size: 1 + index * size / inputs,
                };
                let input = self.searcher.generate(worker, args)?;
                if input.len() >= self.smallest.input.len() {
                    return Ok(None);
                }
                let trial = self
                    .searcher
                    .try_generated(worker, self.program, input, args)?;
                match trial {
                    Trial::Failed(found) if self.fails_alike(&found) => {
                        Ok(Some((*found, args.size)))
                    }
                    _ => Ok(None),
                }
            })?;
            match smaller {
                Some((smaller, its_size)) => {
                    size = its_size;
                    self.accept(smaller);
                }
                None => break,
            }
        }
        Ok(())
    }

    fn edit_while_it_helps(&mut self) -> Result<()> {
        loop {
            let before = self.smallest.input.clone();
            for pass in edits::PASSES {
                self.run_pass(pass)?;
            }
            if self.smallest.input == before {
                return Ok(());
            }
        }
    }

    /// Goes through all edits of one kind.
    fn run_pass(&mut self, pass: Pass) -> Result<()> {
        let mut position = 0;
        while !self.is_out_of_time() {
            let input = self.smallest.input.clone();
            let count = (BYTES_PER_BATCH / input.len().max(1)).clamp(4, EDITS_PER_BATCH);
            let batch: Vec<_> = pass(&input).skip(position).take(count).collect();
            if batch.is_empty() {
                break;
            }
            match self.try_batch(&input, &batch)? {
                None => position += batch.len(),
                // The pass goes on in the smaller input, from just before the cut that worked.
                Some((index, smaller)) => {
                    position = (position + index).saturating_sub(edits::EDITS_PER_CUT);
                    self.accept(smaller);
                }
            }
        }
        Ok(())
    }

    /// The first edit that gives a counterexample: its index in the batch, and the counterexample.
    fn try_batch(
        &mut self,
        input: &[u8],
        batch: &[Edit],
    ) -> Result<Option<(usize, Counterexample)>> {
        let hashes: Vec<_> = batch.iter().map(|edit| edit.hash(input)).collect();
        let found = self
            .searcher
            .engine
            .find_first(batch.len(), |worker, index| {
                let hash = &hashes[index];
                let is_repeat = self.already_tried.contains(hash) || hashes[..index].contains(hash);
                if is_repeat || self.is_out_of_time() {
                    return Ok(None);
                }
                let edited = batch[index].apply(input).into();
                Ok(
                    match self.searcher.try_input(worker, self.program, edited)? {
                        Trial::Failed(smaller) if self.fails_alike(&smaller) => {
                            Some((index, *smaller))
                        }
                        // An edited input is only a guess. So if a validator, the reference or
                        // a checker cannot cope with it, that merely rules it out.
                        _ => None,
                    },
                )
            })?;
        let tried_in_vain = found.as_ref().map_or(batch.len(), |(index, _)| *index);
        self.already_tried.extend(&hashes[..tried_in_vain]);
        Ok(found)
    }

    /// A slow case must stay clearly too slow. At the very edge of the limit, it could pass later.
    fn fails_alike(&self, candidate: &Counterexample) -> bool {
        let outcome = &candidate.outcome;
        let is_at_edge = outcome.verdict() == Verdict::Tle && outcome.usage.stop.is_none();
        outcome.verdict() == self.smallest.outcome.verdict()
            && candidate.is_against_reference == self.smallest.is_against_reference
            && !is_at_edge
    }

    fn accept(&mut self, smaller: Counterexample) {
        if smaller.input.len() * 100 <= self.length_at_last_gain * 99 {
            self.last_gain_at = Instant::now();
            self.length_at_last_gain = smaller.input.len();
        }
        self.smallest = smaller;
        self.searcher.engine.progress.step();
    }

    fn is_out_of_time(&self) -> bool {
        Instant::now() > self.deadline.min(self.last_gain_at + MAX_TIME_WITHOUT_GAIN)
    }
}
