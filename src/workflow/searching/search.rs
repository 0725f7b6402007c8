//! Looks for an input on which a program fails, and makes it small. Serves `stress` and
//! `mutate --fix`. From one seed, the find is the same at any number of jobs.

use super::edits;

use crate::build::Program;
use crate::engine::{Engine, Run, Worker};
use crate::exec::Abandoned;
use crate::model::{Case, CasePoints, Data, Problem, Source, Verdict};
use crate::workflow::authoring::case_writer::new_case;
use crate::workflow::authoring::generate::Generator;
use crate::workflow::programs::reference::{Answer, Reference};
use crate::workflow::programs::validators::Validators;
use anyhow::{Context, Result, bail};
use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Shrinking stops here, with the smallest input so far.
const SHRINK_TIME: Duration = Duration::from_secs(30);
const BATCH: usize = 64;
/// Inputs in one sweep from the smallest size to the largest.
const SWEEP: usize = 200;

pub struct Hunter<'a> {
    engine: &'a Engine,
    problem: &'a Problem,
    /// The name that a find goes by, whose group decides how it is compared.
    case_name: String,
    generator: Generator<'a>,
    validators: Validators<'a>,
    oracle: Reference<'a>,
}

#[derive(Clone, Copy)]
pub struct Budget {
    pub seed: u32,
    pub count: Option<usize>,
    pub time: Option<Duration>,
    pub max_size: usize,
}

pub struct Counterexample {
    pub case: Case,
    pub input: Arc<[u8]>,
    pub run: Run,
    /// What a right output earns.
    pub points: f64,
    /// Of the generated input that it came from.
    pub size: usize,
}

impl Budget {
    /// Most of a sweep is spent on small sizes, where inputs are cheap and ties are likely.
    fn size(&self, index: usize) -> usize {
        let step = self
            .count
            .filter(|count| *count < SWEEP)
            .map_or(index % SWEEP, |count| index * SWEEP / count);
        let size = match step {
            0..120 => 1 + step / 12,
            120..180 => 11 + (step - 120) / 2,
            _ => 43 + (step - 180) * 3,
        };
        if size > self.max_size {
            1 + index % self.max_size
        } else {
            size
        }
    }

    /// Within what any language's `int` holds.
    fn seed(&self, index: usize) -> u32 {
        self.seed.wrapping_add(index as u32) & i32::MAX as u32
    }
}

impl<'a> Hunter<'a> {
    pub fn new(
        engine: &'a Engine,
        problem: &'a Problem,
        case_name: String,
        generator: Option<&Source>,
        reference: Option<&Source>,
    ) -> Result<Self> {
        let (generator, validators, oracle) = engine.once(|worker| {
            Ok((
                Generator::new(worker, problem, generator)?,
                Validators::new(worker, problem)?,
                Reference::new(worker, problem, reference)?,
            ))
        })?;
        Ok(Self {
            engine,
            problem,
            case_name,
            generator,
            validators,
            oracle,
        })
    }

    pub fn can_edit(&self) -> bool {
        !self.validators.is_empty()
    }

    pub fn judge(&self, worker: &mut Worker<'_>, program: &Program, case: &Case) -> Result<Run> {
        let run = worker.judge(
            &self.oracle.referee,
            program,
            case,
            &self.problem.limits.solution,
        )?;
        if run.verdict == Verdict::Je {
            bail!("{}\n{}", run.reason.unwrap_or_default(), run.message);
        }
        Ok(run)
    }

    /// How many inputs were tried, and the first that fails.
    pub fn search(
        &self,
        program: &Program,
        budget: Budget,
    ) -> Result<(usize, Option<Counterexample>)> {
        let (start, count) = (Instant::now(), budget.count.unwrap_or(usize::MAX));
        self.engine
            .progress
            .begin("inputs tried", budget.count.unwrap_or(0));
        let found = self.engine.find_first(count, |worker, index| {
            if index > 0 && budget.time.is_some_and(|time| start.elapsed() > time) {
                return Ok(Some((index, None)));
            }
            let find = self.try_generated(
                worker,
                program,
                budget.seed(index),
                budget.size(index),
                usize::MAX,
            )?;
            self.engine.progress.step();
            Ok(find.map(|find| (index + 1, Some(find))))
        });
        self.engine.progress.end();
        Ok(found?.unwrap_or((count, None)))
    }

    fn try_generated(
        &self,
        worker: &mut Worker<'_>,
        program: &Program,
        seed: u32,
        size: usize,
        shorter_than: usize,
    ) -> Result<Option<Counterexample>> {
        let args = [seed.to_string(), size.to_string()];
        let input = self.generator.input(worker, &args)?;
        if input.len() >= shorter_than {
            return Ok(None);
        }
        let mut case = new_case(self.problem, &self.case_name, input.clone());
        if let Some(why) = self.validators.objection(worker, &case)? {
            bail!(
                "{} printed an input that is not valid: {why}",
                self.generator.call(&args)
            );
        }
        let with_input = || format!("with the input of {}", self.generator.call(&args));
        let Answer { expected, points } =
            self.oracle.answer(worker, &case).with_context(with_input)?;
        case.expected.stdout = expected.map(Data::Bytes);
        let run = self
            .judge(worker, program, &case)
            .with_context(with_input)?;
        Ok(
            (!run.is_right(CasePoints::UpTo(points))).then_some(Counterexample {
                case,
                input,
                run,
                points,
                size,
            }),
        )
    }

    /// An edited input is only a guess, so a reference or checker that fails on it just rules it out.
    fn try_edited(
        &self,
        worker: &mut Worker<'_>,
        program: &Program,
        input: Arc<[u8]>,
        size: usize,
    ) -> Result<Option<Counterexample>> {
        let mut case = new_case(self.problem, &self.case_name, input.clone());
        let mut attempt = || -> Result<_> {
            if self.validators.objection(worker, &case)?.is_some() {
                return Ok(None);
            }
            let Answer { expected, points } = self.oracle.answer(worker, &case)?;
            case.expected.stdout = expected.map(Data::Bytes);
            let run = self.judge(worker, program, &case)?;
            Ok((!run.is_right(CasePoints::UpTo(points))).then_some((run, points)))
        };
        match attempt() {
            Ok(failed) => Ok(failed.map(|(run, points)| Counterexample {
                case,
                input,
                run,
                points,
                size,
            })),
            Err(error) if error.is::<Abandoned>() => Err(error),
            Err(_) => Ok(None),
        }
    }

    /// An interruption ends the shrinking, and keeps what it has reached.
    pub fn shrink(
        &self,
        program: &Program,
        mut find: Counterexample,
        budget: Budget,
    ) -> Result<Counterexample> {
        let deadline = Instant::now() + SHRINK_TIME;
        self.engine.progress.begin("shrinking steps", 0);
        let mut shrunk = self.regenerate(program, &mut find, budget, deadline);
        if shrunk.is_ok() && self.can_edit() {
            shrunk = self.edit(program, &mut find, deadline);
        }
        self.engine.progress.end();
        match shrunk {
            Err(error) if !error.is::<Abandoned>() => Err(error),
            _ => Ok(find),
        }
    }

    /// Tries fresh inputs of the find's size and below; harder, where that is all that can be done.
    fn regenerate(
        &self,
        program: &Program,
        find: &mut Counterexample,
        budget: Budget,
        deadline: Instant,
    ) -> Result<()> {
        let tries = if self.can_edit() { 32 } else { 400 };
        for round in 1.. {
            let smaller = self.engine.find_first(tries, |worker, index| {
                if Instant::now() > deadline {
                    return Ok(None);
                }
                let seed = budget.seed(round * 1_000_003 + index);
                Ok(self
                    .try_generated(
                        worker,
                        program,
                        seed,
                        1 + index * find.size / tries,
                        find.input.len(),
                    )?
                    .filter(|other| other.is_like(find)))
            })?;
            let Some(smaller) = smaller else { break };
            *find = smaller;
            self.engine.progress.step();
        }
        Ok(())
    }

    fn edit(&self, program: &Program, find: &mut Counterexample, deadline: Instant) -> Result<()> {
        let mut failed = HashSet::new();
        loop {
            let before = find.input.clone();
            for pass in edits::PASSES {
                // After a success the pass goes on from the same place, in the smaller input.
                let mut done = 0;
                while Instant::now() < deadline {
                    let input = find.input.clone();
                    let batch: Vec<_> = pass(&input).skip(done).take(BATCH).collect();
                    if batch.is_empty() {
                        break;
                    }
                    let hashes: Vec<_> = batch.iter().map(|edit| edit.hash(&input)).collect();
                    let smaller = self.engine.find_first(batch.len(), |worker, index| {
                        if failed.contains(&hashes[index])
                            || hashes[..index].contains(&hashes[index])
                            || Instant::now() > deadline
                        {
                            return Ok(None);
                        }
                        let other = self.try_edited(
                            worker,
                            program,
                            batch[index].apply(&input).into(),
                            find.size,
                        )?;
                        Ok(other
                            .filter(|other| other.is_like(find))
                            .map(|other| (index, other)))
                    })?;
                    let tried = smaller.as_ref().map_or(batch.len(), |(index, _)| *index);
                    failed.extend(hashes.into_iter().take(tried));
                    done += tried;
                    if let Some((_, smaller)) = smaller {
                        (*find, done) = (smaller, done.saturating_sub(edits::VARIANTS));
                        self.engine.progress.step();
                    }
                }
            }
            if find.input == before {
                return Ok(());
            }
        }
    }
}

impl Counterexample {
    /// A slow case that shrank to the very edge of the limit would pass on the next run.
    fn is_like(&self, original: &Self) -> bool {
        self.run.verdict == original.run.verdict
            && (self.run.verdict != Verdict::Tle || self.run.stopped)
    }

    pub fn expected(&self) -> Option<Arc<[u8]>> {
        match &self.case.expected.stdout {
            Some(Data::Bytes(bytes)) => Some(bytes.clone()),
            _ => None,
        }
    }
}
