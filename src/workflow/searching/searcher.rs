//! A problem with the programs that a search needs, which can try one input on a program.

use super::budget::{ArgsTemplate, GeneratorArgs};
use crate::engine::{Engine, Worker, judge_case};
use crate::exec::Program;
use crate::files;
use crate::load::is_case_name;
use crate::model::{
    Case, CasePoints, Data, Decider, FailureReason, GeneratorCall, Layout, Limits, Objection,
    Outcome, Problem, RunError, Source, Verdict,
};
use crate::workflow::authoring::case_writer;
use crate::workflow::programs::{
    AnsweredCase, Generator, ProgramError, Reference, Validators, WritableProblem,
};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::sync::Arc;
use std::time::Duration;

/// A brute force gets this long on a derived input. Many of those are beyond its reach.
const BRUTE_FORCE_TIME_ON_DERIVED: Duration = Duration::from_millis(300);

/// What the user may choose for any search.
#[derive(Clone, Default)]
pub struct SearchOptions {
    /// The group that new cases are for.
    pub group: Option<String>,
    pub generator_args: Option<ArgsTemplate>,
}

pub struct SearchSetup<'a> {
    pub problem: &'a Problem,
    /// The solution's, with the time limit settled.
    pub limits: Limits,
    pub options: &'a SearchOptions,
    /// The group, if the user names none.
    pub default_group: &'a str,
    pub generator: Option<&'a Source>,
    pub reference: &'a Source,
    /// True if the reference is not the problem's own. It is often a brute force.
    pub is_substitute: bool,
    /// The solution that is tested, if its answer may show that the reference is wrong.
    pub tested_solution: Option<&'a Source>,
}

pub struct Searcher<'a> {
    pub engine: &'a Engine,
    pub setup: SearchSetup<'a>,
    /// Each new case is a copy of this one, with its own input and answer.
    template: Case,
    generator: Option<Generator<'a>>,
    validators: Validators<'a>,
    reference: Reference<'a>,
    /// A substitute gets a shorter time limit on derived inputs. `None` for the problem's own.
    reference_for_derived: Option<Reference<'a>>,
    /// Set only if a checker decides, since only a checker can find one answer better.
    tested_solution: Option<Reference<'a>>,
}

pub struct Counterexample {
    /// With the better of the two programs' outputs as its expected output.
    pub case: Case,
    pub input: Arc<[u8]>,
    /// That of the program which fails.
    pub outcome: Outcome,
    /// What a right output earns.
    pub points: f64,
    /// True if it is the reference that fails.
    pub is_against_reference: bool,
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

impl SearchSetup<'_> {
    pub fn group(&self) -> &str {
        self.options.group.as_deref().unwrap_or(self.default_group)
    }

    /// In a package, this is the last case of the group, for the sake of its settings. If the user
    /// names no group, it is the last case of all, whose limits are usually the widest.
    fn template_case(&self) -> Result<Case> {
        let group = self.group();
        if let Some(writable) = WritableProblem::new(self.problem) {
            ensure!(is_case_name(group), "\"{group}\" cannot name a group");
            // A mistyped name must not lift the limits of the group that was meant.
            let listed = &writable.authoring.case_settings.group_validator_args;
            let has_cases = self
                .problem
                .suite
                .cases
                .iter()
                .any(|case| case.group == group);
            ensure!(
                group == self.default_group
                    || listed.is_empty()
                    || listed.contains_key(group)
                    || has_cases,
                "{} has no group \"{group}\"; its settings list {}",
                self.problem.name,
                Vec::from_iter(listed.keys().cloned()).join(", ")
            );
            return Ok(writable.new_case(&case_writer::first_free_name(writable, group), b""));
        }
        let is_in_group = |case: &&Case| {
            let folder = case.name.rsplit_once('/').map_or("", |(folder, _)| folder);
            self.options.group.is_none() || case.group == group || folder == group
        };
        let last = self.problem.suite.cases.iter().rfind(is_in_group);
        let mut case = last
            .with_context(|| format!("{} has no group \"{group}\"", self.problem.name))?
            .clone();
        case.name = format!("{group}/new");
        case.expected.stdout = None;
        case.same_as = None;
        Ok(case)
    }
}

impl<'a> Searcher<'a> {
    pub fn new(engine: &'a Engine, setup: SearchSetup<'a>) -> Result<Self> {
        let (problem, limits) = (setup.problem, setup.limits);
        let template = setup.template_case()?;
        let reference_time = match setup.is_substitute {
            true => limits.time.max(problem.limits.helper.time),
            false => limits.time,
        };
        let (generator, validators) = engine.with_worker(|worker| {
            let build = |source| Generator::build(worker, problem, source);
            let generator = setup.generator.map(build).transpose()?;
            Ok((generator, Validators::build(worker, problem)?))
        })?;
        ensure!(
            generator.is_some() || !validators.is_empty(),
            "{} has no generator and no validator, so there is no way to get new inputs; add \
             generator.EXT, which prints one input for the arguments SEED SIZE, or validator.EXT, \
             so that its cases can be changed",
            files::shown(&problem.dir)
        );
        let as_reference = |source, time| {
            engine.with_worker(|worker| {
                Reference::from_source(worker, problem, source, limits.with_time(time))
            })
        };
        let for_derived = setup
            .is_substitute
            .then(|| as_reference(setup.reference, BRUTE_FORCE_TIME_ON_DERIVED));
        let tested_solution = setup
            .tested_solution
            .filter(|_| !problem.deciders.is_built_in());
        Ok(Self {
            engine,
            template,
            generator,
            validators,
            reference: as_reference(setup.reference, reference_time)?,
            reference_for_derived: for_derived.transpose()?,
            tested_solution: tested_solution
                .map(|source| as_reference(source, limits.time))
                .transpose()?,
            setup,
        })
    }

    /// Without a validator, only the generator's own inputs are known to be valid.
    pub fn has_validator(&self) -> bool {
        !self.validators.is_empty()
    }

    pub fn has_generator(&self) -> bool {
        self.generator.is_some()
    }

    pub fn reference_program(&self) -> &Program {
        &self.reference.program
    }

    /// True if the problem's answers are patterns, which a new input has none of.
    pub fn compares_patterns(&self) -> bool {
        self.template.expected.comparison.layout == Layout::Pattern
            && self.setup.problem.deciders.is_built_in()
    }

    fn generator(&self) -> Result<&Generator<'a>> {
        self.generator.as_ref().context("there is no generator")
    }

    pub fn generate(&self, worker: &mut Worker<'_>, args: GeneratorArgs) -> Result<Arc<[u8]>> {
        Ok(self.generator()?.generate(worker, &self.words(args))?)
    }

    pub fn generator_call(&self, args: GeneratorArgs) -> Result<GeneratorCall> {
        Ok(self.generator()?.call(&self.words(args)))
    }

    fn words(&self, args: GeneratorArgs) -> Vec<String> {
        args.words(self.setup.options.generator_args.as_ref())
    }

    fn case_with(&self, input: &[u8]) -> Case {
        let mut case = self.template.clone();
        case.input.stdin = Data::Bytes(files::as_if_read(input, self.setup.problem.data_kind()));
        case
    }

    /// Why the input is not valid, or `None` if it is. One on which a validator fails is not valid.
    pub fn objection(&self, worker: &mut Worker<'_>, input: &[u8]) -> Result<Option<String>> {
        match self.validators.objection(worker, &self.case_with(input)) {
            Ok(objection) => Ok(objection.map(|objection| objection.to_string())),
            Err(ProgramError::Failed(error)) => Ok(Some(format!("{error:#}"))),
            Err(ProgramError::Run(error)) => Err(error.into()),
        }
    }

    /// A generated input must be valid and have an answer, so anything else is an error.
    pub fn try_generated(
        &self,
        worker: &mut Worker<'_>,
        program: &Program,
        input: Arc<[u8]>,
        args: GeneratorArgs,
    ) -> Result<Trial> {
        let call = || self.generator_call(args);
        match self.try_input(worker, program, input)? {
            trial @ (Trial::Passed | Trial::Failed(_)) => Ok(trial),
            // The generator knows nothing of one group's narrower limits.
            trial @ Trial::Invalid(_) if self.setup.options.group.is_some() => Ok(trial),
            Trial::Invalid(objection) => {
                bail!(
                    "{} printed an input that is not valid: {objection}",
                    call()?
                )
            }
            Trial::ValidatorFailed(error) => Err(error),
            Trial::Undecided(error) => Err(error.context(format!("with the input of {}", call()?))),
        }
    }

    /// An `Err` means that the machine failed, or that the search was cancelled.
    pub fn try_input(
        &self,
        worker: &mut Worker<'_>,
        program: &Program,
        input: Arc<[u8]>,
    ) -> Result<Trial> {
        match self.validators.objection(worker, &self.case_with(&input)) {
            Ok(None) => self.try_valid(worker, program, input, &self.reference),
            Ok(Some(objection)) => Ok(Trial::Invalid(objection)),
            Err(ProgramError::Failed(error)) => Ok(Trial::ValidatorFailed(error)),
            Err(ProgramError::Run(error)) => Err(error.into()),
        }
    }

    /// A derived input has already passed the validator.
    pub fn try_derived(
        &self,
        worker: &mut Worker<'_>,
        program: &Program,
        input: Arc<[u8]>,
    ) -> Result<Trial> {
        let reference = self
            .reference_for_derived
            .as_ref()
            .unwrap_or(&self.reference);
        self.try_valid(worker, program, input, reference)
    }

    fn try_valid(
        &self,
        worker: &mut Worker<'_>,
        program: &Program,
        input: Arc<[u8]>,
        reference: &Reference<'_>,
    ) -> Result<Trial> {
        match self.compare_programs(worker, program, input, reference) {
            Ok(Some(counterexample)) => Ok(Trial::Failed(Box::new(counterexample))),
            Ok(None) => Ok(Trial::Passed),
            Err(ProgramError::Failed(error)) => Ok(Trial::Undecided(error)),
            Err(ProgramError::Run(error)) => Err(error.into()),
        }
    }

    fn compare_programs(
        &self,
        worker: &mut Worker<'_>,
        program: &Program,
        input: Arc<[u8]>,
        reference: &Reference<'_>,
    ) -> Result<Option<Counterexample>, ProgramError> {
        let case = self.case_with(&input);
        let counterexample = |answered: AnsweredCase, outcome: Outcome, is_against_reference| {
            let has_failed = !outcome.earns_in_full(CasePoints::UpTo(answered.points));
            has_failed.then(|| Counterexample {
                case: answered.case,
                input: input.clone(),
                outcome,
                points: answered.points,
                is_against_reference,
            })
        };
        let answered = reference.answer(worker, &case)?;
        let outcome = self.judge(worker, program, &answered.case)?;
        // A checker fails when an output is better than the answer. If that is why, it rejects the
        // reference once the two change places.
        if let Some(FailureReason::DeciderFailed(Decider::Checker, _)) = outcome.reason
            && let Some(tested_solution) = &self.tested_solution
            && let Ok(better) = tested_solution.answer(worker, &case)
            && let of_reference = self.judge(worker, &reference.program, &better.case)?
            && of_reference.verdict() == Verdict::Wa
        {
            return Ok(counterexample(better, of_reference, true));
        }
        Ok(counterexample(
            answered,
            require_no_judge_error(outcome)?,
            false,
        ))
    }

    /// True if `program` fails on a counterexample that was found for another program.
    pub fn also_fails(
        &self,
        worker: &mut Worker<'_>,
        program: &Program,
        counterexample: &Counterexample,
    ) -> Result<bool> {
        let outcome = require_no_judge_error(self.judge(worker, program, &counterexample.case)?)?;
        Ok(!outcome.earns_in_full(CasePoints::UpTo(counterexample.points)))
    }

    fn judge(
        &self,
        worker: &mut Worker<'_>,
        program: &Program,
        case: &Case,
    ) -> Result<Outcome, RunError> {
        judge_case(
            worker,
            &self.reference.checkers,
            program,
            case,
            self.setup.limits,
        )
    }
}

/// A judge error is the checker's failure, and must not pass for a failure of the program.
fn require_no_judge_error(outcome: Outcome) -> Result<Outcome, ProgramError> {
    match &outcome.reason {
        Some(reason) if reason.verdict() == Verdict::Je => {
            let message = &outcome.checker_message;
            Err(ProgramError::Failed(anyhow!("{reason}\n{message}")))
        }
        _ => Ok(outcome),
    }
}
