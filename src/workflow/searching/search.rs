//! Tries inputs on a program until one is a counterexample.

use super::budget::{Budget, GeneratorArgs};
use crate::engine::{Engine, Worker, judge_case};
use crate::exec::Program;
use crate::model::{Case, CasePoints, Objection, Outcome, Source, Verdict};
use crate::workflow::programs::{Generator, ProgramError, Reference, Validators, WritableProblem};
use anyhow::{Result, anyhow, bail};
use std::sync::Arc;
use std::time::Instant;

/// A problem, with the programs that making and answering new inputs needs.
pub struct Searcher<'a> {
    pub engine: &'a Engine,
    writable: WritableProblem<'a>,
    /// What every input is called while it is tried. Its group decides how outputs are compared.
    case_name: String,
    generator: Generator<'a>,
    validators: Validators<'a>,
    reference: Reference<'a>,
}

/// Programs to use in place of the problem's own.
#[derive(Default)]
pub struct Substitutes {
    pub generator: Option<Source>,
    pub reference: Option<Source>,
}

pub struct Counterexample {
    /// With the reference's output as its expected output.
    pub case: Case,
    pub input: Arc<[u8]>,
    /// That of the program which fails.
    pub outcome: Outcome,
    /// What a right output earns.
    pub points: f64,
    /// The size that the generator was asked for, before any edit.
    pub size: usize,
}

pub struct SearchResult {
    pub inputs_tried: usize,
    pub counterexample: Option<Counterexample>,
}

/// What came of trying one input.
pub enum Trial {
    Passed,
    Failed(Box<Counterexample>),
    Invalid(Objection),
    ValidatorFailed(anyhow::Error),
    /// The reference or a checker failed, so nothing is known of the program.
    Undecided(anyhow::Error),
}

impl<'a> Searcher<'a> {
    pub fn new(
        engine: &'a Engine,
        writable: WritableProblem<'a>,
        case_name: &str,
        substitutes: &Substitutes,
    ) -> Result<Self> {
        engine.with_worker(|worker| {
            Ok(Self {
                engine,
                writable,
                case_name: case_name.into(),
                generator: Generator::build(worker, writable, substitutes.generator.as_ref())?,
                validators: Validators::build(worker, writable.problem)?,
                reference: Reference::build(worker, writable, substitutes.reference.as_ref())?,
            })
        })
    }

    /// Without a validator, only the generator's own inputs are known to be valid.
    pub fn has_validator(&self) -> bool {
        !self.validators.is_empty()
    }

    pub fn search(&self, program: &Program, budget: Budget) -> Result<SearchResult> {
        let progress = &self.engine.progress;
        let count = budget
            .count
            .unwrap_or(usize::MAX)
            .saturating_sub(budget.skip);
        let start = Instant::now();
        progress.begin("inputs tried", budget.count.map_or(0, |_| count));
        let ended_early = self.engine.find_first(count, |worker, index| {
            let is_out_of_time = budget.time.is_some_and(|time| start.elapsed() > time);
            if is_out_of_time && index > 0 {
                return Ok(Some(SearchResult {
                    inputs_tried: index,
                    counterexample: None,
                }));
            }
            let args = budget.args(budget.skip + index);
            let input = self.generate(worker, args)?;
            let counterexample = self.try_generated(worker, program, input, args)?;
            progress.step();
            Ok(counterexample.map(|counterexample| SearchResult {
                inputs_tried: index + 1,
                counterexample: Some(counterexample),
            }))
        });
        progress.end();
        Ok(ended_early?.unwrap_or(SearchResult {
            inputs_tried: count,
            counterexample: None,
        }))
    }

    pub fn generate(&self, worker: &mut Worker<'_>, args: GeneratorArgs) -> Result<Arc<[u8]>> {
        Ok(self.generator.generate(worker, &args.words())?)
    }

    /// A generated input must be valid and have an answer, so anything else is an error.
    pub fn try_generated(
        &self,
        worker: &mut Worker<'_>,
        program: &Program,
        input: Arc<[u8]>,
        args: GeneratorArgs,
    ) -> Result<Option<Counterexample>> {
        let call = || self.generator.call(&args.words());
        match self.try_input(worker, program, input, args.size)? {
            Trial::Passed => Ok(None),
            Trial::Failed(counterexample) => Ok(Some(*counterexample)),
            Trial::Invalid(objection) => {
                bail!("{} printed an input that is not valid: {objection}", call())
            }
            Trial::ValidatorFailed(error) => Err(error),
            Trial::Undecided(error) => Err(error.context(format!("with the input of {}", call()))),
        }
    }

    /// An `Err` means that the machine failed, or that the search was cancelled.
    pub fn try_input(
        &self,
        worker: &mut Worker<'_>,
        program: &Program,
        input: Arc<[u8]>,
        size: usize,
    ) -> Result<Trial> {
        let case = self.writable.new_case(&self.case_name, &input);
        match self.validators.objection(worker, &case) {
            Ok(None) => {}
            Ok(Some(objection)) => return Ok(Trial::Invalid(objection)),
            Err(ProgramError::Failed(error)) => return Ok(Trial::ValidatorFailed(error)),
            Err(ProgramError::Run(error)) => return Err(error.into()),
        }
        let judged = self.reference.answer(worker, &case).and_then(|answered| {
            let outcome = self.judge(worker, program, &answered.case)?;
            Ok((answered, outcome))
        });
        let (answered, outcome) = match judged {
            Ok(judged) => judged,
            Err(ProgramError::Failed(error)) => return Ok(Trial::Undecided(error)),
            Err(ProgramError::Run(error)) => return Err(error.into()),
        };
        if outcome.earns_in_full(CasePoints::UpTo(answered.points)) {
            return Ok(Trial::Passed);
        }
        Ok(Trial::Failed(Box::new(Counterexample {
            case: answered.case,
            input,
            outcome,
            points: answered.points,
            size,
        })))
    }

    /// True if `program` fails on a counterexample that was found for another program.
    pub fn also_fails(
        &self,
        worker: &mut Worker<'_>,
        program: &Program,
        counterexample: &Counterexample,
    ) -> Result<bool> {
        let outcome = self.judge(worker, program, &counterexample.case)?;
        Ok(!outcome.earns_in_full(CasePoints::UpTo(counterexample.points)))
    }

    /// A judge error is the checker's failure, and must not pass for a failure of the program.
    fn judge(
        &self,
        worker: &mut Worker<'_>,
        program: &Program,
        case: &Case,
    ) -> Result<Outcome, ProgramError> {
        let limits = self.writable.problem.limits.solution;
        let outcome = judge_case(worker, &self.reference.checkers, program, case, limits)?;
        match &outcome.reason {
            Some(reason) if reason.verdict() == Verdict::Je => Err(ProgramError::Failed(anyhow!(
                "{reason}\n{}",
                outcome.checker_message
            ))),
            _ => Ok(outcome),
        }
    }
}
