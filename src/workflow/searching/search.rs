//! Tries inputs on a program until one is a counterexample.
//!
//! An *attempt* makes one input and judges the program on it. Some attempts give a repeat, or no
//! input at all, and those do not count.

use super::budget::Budget;
use super::inputs::{Inputs, NewInput};
use super::searcher::{Counterexample, Searcher, Trial};
use crate::engine::{Worker, lock};
use crate::exec::Program;
use crate::model::Notice;
use anyhow::{Error, Result, bail};
use bstr::ByteSlice;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;
use std::time::Instant;

/// A search ends after this many attempts in a row that give no new input.
const MAX_ATTEMPTS_WITHOUT_INPUT: usize = 400;
/// A search tries this many inputs however little time it has. With fewer it has shown nothing.
const MIN_INPUTS: usize = 2;
const QUOTED_INPUT_BYTES: usize = 200;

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
    inputs: Inputs<'a>,
    result: SearchResult,
    /// The last attempt that counted.
    last_counted: usize,
    undecided: Option<UndecidedInputs>,
}

/// The inputs on which one of the problem's own programs failed.
struct UndecidedInputs {
    count: usize,
    first: Error,
}

pub fn search(searcher: &Searcher<'_>, program: &Program, budget: Budget) -> Result<SearchResult> {
    let search = Search {
        searcher,
        program,
        budget,
        inputs: Inputs::new(searcher, budget)?,
        start: Instant::now(),
        result: SearchResult::default(),
        last_counted: budget.skip,
        undecided: None,
    };
    let progress = &searcher.engine.progress;
    progress.begin("inputs tried", budget.count.unwrap_or(0));
    let result = search.run();
    progress.end();
    result
}

impl Search<'_> {
    fn run(mut self) -> Result<SearchResult> {
        let mut next = self.inputs.first_attempt();
        while self.result.inputs_tried < self.inputs_wanted() && !self.must_stop() {
            if next > self.last_counted + MAX_ATTEMPTS_WITHOUT_INPUT {
                let count = self.result.inputs_tried;
                self.result.notices.push(Notice::NoMoreInputs { count });
                break;
            }
            let end = self
                .inputs
                .start_at(next)
                .min(self.end_of_wanted_attempts(next));
            self.make_attempts(next..end)?;
            if self.result.found.is_some() {
                return Ok(self.result);
            }
            next = end;
        }
        self.finish_without_failure()
    }

    /// What is skipped may have had repeats, so at least one input is left to try.
    fn inputs_wanted(&self) -> usize {
        let left = |count: usize| count.saturating_sub(self.budget.skip).max(1);
        self.budget.count.map_or(usize::MAX, left)
    }

    /// Where the next attempts must end, so that they give no more inputs than are wanted. The time
    /// is ignored until `MIN_INPUTS` have been tried, so at first only those are wanted.
    fn end_of_wanted_attempts(&self, next: usize) -> usize {
        let tried = self.result.inputs_tried;
        let wanted = match tried < MIN_INPUTS {
            true => self.inputs_wanted().min(MIN_INPUTS),
            false => self.inputs_wanted(),
        };
        next.max(self.budget.skip).saturating_add(wanted - tried)
    }

    fn must_stop(&self) -> bool {
        let is_over = |time| self.start.elapsed() > time;
        self.result.inputs_tried >= MIN_INPUTS && self.budget.time.is_some_and(is_over)
    }

    /// The attempts run in parallel, and are then counted in order.
    fn make_attempts(&mut self, attempts: Range<usize>) -> Result<()> {
        let made = Mutex::new(BTreeMap::new());
        let found = self
            .searcher
            .engine
            .find_first(attempts.len(), |worker, index| {
                let attempt = attempts.start + index;
                let Some(new) = self.inputs.make(worker, attempt, &|| self.must_stop())? else {
                    return Ok(None);
                };
                let is_judged = attempt >= self.budget.skip && !self.inputs.is_repeat(&new);
                let trial = is_judged.then(|| self.judge(worker, &new)).transpose()?;
                if let Some(Trial::Failed(counterexample)) = trial {
                    return Ok(Some(Found {
                        counterexample: *counterexample,
                        attempt,
                        size: new.args.map_or(self.budget.max_size, |args| args.size),
                    }));
                }
                lock(&made).insert(attempt, (new, trial));
                Ok(None)
            })?;

        let end = found.as_ref().map_or(attempts.end, |found| found.attempt);
        for (attempt, (new, trial)) in std::mem::take(&mut *lock(&made)) {
            if attempt < end && !self.inputs.is_repeat(&new) {
                self.count(attempt, &new, trial);
                self.inputs.add(new);
            }
        }
        self.result.inputs_tried += usize::from(found.is_some());
        self.result.found = found;
        Ok(())
    }

    fn judge(&self, worker: &mut Worker<'_>, new: &NewInput) -> Result<Trial> {
        let (searcher, input) = (self.searcher, new.input.clone());
        let trial = match new.args {
            Some(args) => searcher.try_generated(worker, self.program, input, args)?,
            None => searcher.try_derived(worker, self.program, input)?,
        };
        searcher.engine.progress.step();
        Ok(trial)
    }

    fn count(&mut self, attempt: usize, new: &NewInput, trial: Option<Trial>) {
        match trial {
            Some(Trial::Passed) => {
                self.result.inputs_tried += 1;
                self.last_counted = attempt;
            }
            Some(Trial::ValidatorFailed(error) | Trial::Undecided(error)) => {
                let undecided = self.undecided.get_or_insert_with(|| UndecidedInputs {
                    count: 0,
                    first: error.context(quoted(&new.input)),
                });
                undecided.count += 1;
            }
            _ => {}
        }
    }

    /// A search that could not vary its input, or judge most of it, must not pass.
    fn finish_without_failure(mut self) -> Result<SearchResult> {
        let (setup, tried) = (&self.searcher.setup, self.result.inputs_tried);
        if let Some(UndecidedInputs { count, first }) = self.undecided.take() {
            let tests_reference = setup
                .tested_solution
                .is_some_and(|one| one.path == setup.reference.path);
            // A brute force is expected to be too slow for many.
            if tried == 0 || tests_reference || (count > tried && !setup.is_substitute) {
                return Err(first.context("the validator allows inputs that cannot be judged"));
            }
            self.result
                .notices
                .push(Notice::InputsUndecided { count, first });
        }
        if tried < self.inputs_wanted().min(MIN_INPUTS) {
            let cause = match self.searcher.has_generator() {
                true => format!(
                    "{} must use its arguments; --generator-args sets them",
                    self.searcher.generator_call(self.budget.args(0))?
                ),
                false => "it found no valid change to the cases; add generator.EXT".into(),
            };
            bail!("the search cannot vary its input: {cause}");
        }
        Ok(self.result)
    }
}

fn quoted(input: &[u8]) -> String {
    match input.len() > QUOTED_INPUT_BYTES {
        true => format!(
            "the input that starts {:?}",
            input[..QUOTED_INPUT_BYTES].as_bstr()
        ),
        false => format!("the input {:?}", input.as_bstr()),
    }
}
