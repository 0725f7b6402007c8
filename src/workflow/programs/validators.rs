//! A problem's validators, which say whether an input is valid.

use super::error::ProgramError;
use crate::build::Role;
use crate::engine::{Engine, RequiredBuildError, RunLog, Worker};
use crate::exec::{Argument, Invocation, Program};
use crate::files;
use crate::model::{Case, Exit, Objection, Problem, UnavailableLanguage, Validator, Verdict};
use crate::text::excerpt;
use anyhow::{Result, anyhow, bail};

const OBJECTION_LINES: usize = 5;

pub struct Validators<'a> {
    problem: &'a Problem,
    built: Vec<BuiltValidator<'a>>,
    /// Those that are skipped because their language is not available on this machine.
    pub skipped: Vec<&'a Validator>,
}

struct BuiltValidator<'a> {
    validator: &'a Validator,
    program: Program,
}

impl<'a> Validators<'a> {
    pub fn build(worker: &mut Worker<'_>, problem: &'a Problem) -> Result<Self> {
        let may_skip = problem.policies.unavailable_language == UnavailableLanguage::IsSkipped;
        let mut built = Vec::new();
        let mut skipped = Vec::new();
        for validator in &problem.validation.validators {
            match worker.build_required(problem, &validator.source, Role::Helper) {
                Ok(program) => built.push(BuiltValidator { validator, program }),
                Err(RequiredBuildError::Unbuildable(program))
                    if may_skip && program.cause.is_language_unavailable() =>
                {
                    skipped.push(validator);
                }
                Err(error) => return Err(error.into()),
            }
        }
        Ok(Self {
            problem,
            built,
            skipped,
        })
    }

    /// True if there is no validator that can be run.
    pub fn is_empty(&self) -> bool {
        self.built.is_empty()
    }

    pub fn open_log<'e>(&self, engine: &'e Engine) -> RunLog<'e> {
        let mut settings = Vec::new();
        for BuiltValidator { validator, .. } in &self.built {
            // The file's name picks the validator's arguments.
            let file_name = validator.source.path.file_name();
            settings.push((file_name, &validator.valid_exit_codes));
        }
        let programs = self.built.iter().map(|built| &built.program);
        engine.open_log(
            programs,
            &("validators", settings, self.problem.limits.helper),
        )
    }

    pub fn require_valid(&self, worker: &mut Worker<'_>, case: &Case) -> Result<()> {
        match self.objection(worker, case)? {
            Some(objection) => bail!("the input of {} is not valid: {objection}", case.name),
            None => Ok(()),
        }
    }

    /// The first validator's reason to reject the case's input, or `None` if all accept it.
    pub fn objection(
        &self,
        worker: &mut Worker<'_>,
        case: &Case,
    ) -> Result<Option<Objection>, ProgramError> {
        for BuiltValidator { validator, program } in &self.built {
            let path = &validator.source.path;
            let mut invocation = Invocation::for_case(&case.input, self.problem.limits.helper);
            let own_args = Argument::words(case.validator_args.for_validator(path));
            invocation.args.splice(0..0, own_args);
            let observation = worker.execute(program, &invocation)?;

            // Many validators reject by crashing, so one has failed only if it exceeds a limit.
            if let Some(failure) = observation.failure()
                && failure.verdict() != Verdict::Re
            {
                let error = anyhow!("{} {failure}, on {}", files::shown(path), case.name);
                return Err(ProgramError::Failed(error));
            }
            let exit = observation.termination.exit;
            if matches!(exit, Exit::Code(code) if validator.valid_exit_codes.contains(&code)) {
                continue;
            }
            let printed = [observation.stdout.bytes, observation.stderr.end.bytes].concat();
            return Ok(Some(Objection {
                validator: validator.source.name.clone(),
                message: excerpt::message_end(&printed, OBJECTION_LINES),
                exit,
            }));
        }
        Ok(None)
    }
}
