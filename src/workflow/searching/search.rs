//! Tries inputs on a program until one is a counterexample.

use super::budget::Budget;
use super::inputs::{Inputs, NewInput};
use super::searcher::{Counterexample, Searcher, Trial};
use crate::engine::{Worker, lock};
use crate::exec::Program;
use crate::model::Notice;
use anyhow::{Result, anyhow, bail};
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Instant;

/// A search ends after this many attempts in a row that give no new input.
const MAX_FRUITLESS_ATTEMPTS: usize = 400;

#[derive(Default)]
pub struct SearchResult {
    /// How many different inputs the program was judged on.
    pub inputs_tried: usize,
    pub found: Option<Found>,
    pub notices: Vec<Notice>,
}

pub struct Found {
    pub counterexample: Counterexample,
    /// The value of `--skip` that leads straight to it.
    pub attempt: usize,
    /// The size that the generator was asked for, or else the largest.
    pub size: usize,
}

struct Search<'a> {
    searcher: &'a Searcher<'a>,
    program: &'a Program,
    budget: Budget,
    start: Instant,
    /// By attempt: why the program could not be judged on that input.
    unjudged: Mutex<BTreeMap<usize, Unjudged>>,
}

enum Unjudged {
    OutOfTime,
    BeyondGroupsLimits,
    Undecided(anyhow::Error),
}

pub fn search(searcher: &Searcher<'_>, program: &Program, budget: Budget) -> Result<SearchResult> {
    let inputs = Inputs::new(searcher, budget)?;
    let search = Search {
        searcher,
        program,
        budget,
        start: Instant::now(),
        unjudged: Mutex::default(),
    };
    let progress = &searcher.engine.progress;
    progress.begin("inputs tried", budget.count.unwrap_or(0));
    let result = search.run(inputs);
    progress.end();
    result
}

impl Search<'_> {
    fn run(&self, mut inputs: Inputs<'_>) -> Result<SearchResult> {
        let budget = self.budget;
        // What was skipped may have had repeats, so at least one input is left to try.
        let wanted = budget
            .count
            .map_or(usize::MAX, |count| count.saturating_sub(budget.skip).max(1));
        let mut result = SearchResult::default();
        let mut last_fruitful = budget.skip;
        while result.inputs_tried < wanted
            && (inputs.attempts <= budget.skip || !self.is_out_of_time())
        {
            if inputs.attempts > last_fruitful + MAX_FRUITLESS_ATTEMPTS {
                result.notices.push(Notice::NoMoreInputs {
                    count: result.inputs_tried,
                });
                break;
            }
            let mut batch = inputs.next_batch(&|| self.is_out_of_time())?;
            batch.truncate(wanted - result.inputs_tried);
            result.found = self.try_batch(&batch, result.inputs_tried == 0)?;

            let last = result
                .found
                .as_ref()
                .map_or(usize::MAX, |found| found.attempt);
            let unjudged = lock(&self.unjudged);
            for new in batch
                .iter()
                .filter(|new| new.attempt <= last && !unjudged.contains_key(&new.attempt))
            {
                result.inputs_tried += 1;
                last_fruitful = new.attempt;
            }
            if result.found.is_some() {
                return Ok(result);
            }
        }
        self.without_find(result, inputs.attempts)
    }

    /// The first inputs of a search are tried however little time there is.
    fn try_batch(&self, batch: &[NewInput], is_first: bool) -> Result<Option<Found>> {
        self.searcher
            .engine
            .find_first(batch.len(), |worker, index| {
                let new = &batch[index];
                if self.is_out_of_time() && !(is_first && index < 2) {
                    lock(&self.unjudged).insert(new.attempt, Unjudged::OutOfTime);
                    return Ok(None);
                }
                let counterexample = self.try_one(worker, new)?;
                self.searcher.engine.progress.step();
                Ok(counterexample.map(|counterexample| Found {
                    counterexample,
                    attempt: new.attempt,
                    size: new.args.map_or(self.budget.max_size, |args| args.size),
                }))
            })
    }

    fn try_one(&self, worker: &mut Worker<'_>, new: &NewInput) -> Result<Option<Counterexample>> {
        let input = new
            .input
            .as_ref()
            .map_err(|error| anyhow!("{error:#}"))?
            .clone();
        let trial = match new.args {
            Some(args) => self
                .searcher
                .try_generated(worker, self.program, input, args)?,
            None => self.searcher.try_derived(worker, self.program, input)?,
        };
        let why = match trial {
            Trial::Passed => return Ok(None),
            Trial::Failed(counterexample) => return Ok(Some(*counterexample)),
            Trial::Invalid(_) => Unjudged::BeyondGroupsLimits,
            Trial::ValidatorFailed(error) | Trial::Undecided(error) => Unjudged::Undecided(error),
        };
        lock(&self.unjudged).insert(new.attempt, why);
        Ok(None)
    }

    /// A search that could not vary its input has shown nothing, and must not pass.
    fn without_find(&self, mut result: SearchResult, attempts: usize) -> Result<SearchResult> {
        let unjudged = std::mem::take(&mut *lock(&self.unjudged)).into_values();
        let mut errors = unjudged.filter_map(|why| match why {
            Unjudged::Undecided(error) => Some(error),
            Unjudged::OutOfTime | Unjudged::BeyondGroupsLimits => None,
        });
        if let Some(first) = errors.next() {
            if result.inputs_tried == 0 {
                return Err(first.context("no input could be judged"));
            }
            let count = 1 + errors.count();
            result
                .notices
                .push(Notice::InputsUndecided { count, first });
        }
        if result.inputs_tried <= 1 && self.budget.count != Some(1) && self.budget.skip == 0 {
            let cause = match self.searcher.has_generator() {
                true => format!(
                    "{} must use its arguments; --generator-args sets them",
                    self.searcher.generator_call(self.budget.args(0))
                ),
                false => {
                    "the validator rejects every change to the cases; add generator.EXT".into()
                }
            };
            bail!("the search cannot vary its input, after up to {attempts} attempts: {cause}");
        }
        Ok(result)
    }

    fn is_out_of_time(&self) -> bool {
        self.budget
            .time
            .is_some_and(|time| self.start.elapsed() > time)
    }
}
