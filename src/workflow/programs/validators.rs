//! A problem's input validators, built.

use crate::build::{Program, Role, Unbuildable};
use crate::engine::{Worker, describe_end};
use crate::files;
use crate::model::{Case, Problem, Validator, Verdict};
use crate::text::excerpt;
use anyhow::{Result, bail};

pub struct Validators<'p> {
    problem: &'p Problem,
    built: Vec<(&'p Validator, Program)>,
    /// For each validator of a package that cannot run here, a note that says so.
    pub not_run: Vec<String>,
}

impl<'p> Validators<'p> {
    pub fn new(worker: &mut Worker<'_>, problem: &'p Problem) -> Result<Self> {
        let mut validators = Self {
            problem,
            built: Vec::new(),
            not_run: Vec::new(),
        };
        for validator in &problem.validation.validators {
            match worker.require(problem, &validator.source, Role::Helper) {
                Ok(program) => validators.built.push((validator, program)),
                Err(error) => match error.downcast_ref() {
                    Some(Unbuildable::UnknownLanguage(_) | Unbuildable::NotInstalled(_))
                        if problem.policies.unavailable_language
                            == crate::model::UnavailableLanguage::IsSkipped =>
                    {
                        validators.not_run.push(format!(
                            "{} was not run: its language is not available",
                            validator.source.name
                        ));
                    }
                    _ => return Err(error),
                },
            }
        }
        Ok(validators)
    }

    pub fn is_empty(&self) -> bool {
        self.built.is_empty()
    }

    pub fn require_valid(&self, worker: &mut Worker<'_>, case: &Case) -> Result<()> {
        match self.objection(worker, case)? {
            Some(why) => bail!("the input of {} is not valid: {why}", case.name),
            None => Ok(()),
        }
    }

    /// Why the input is invalid, if it is.
    pub fn objection(&self, worker: &mut Worker<'_>, case: &Case) -> Result<Option<String>> {
        for (validator, program) in &self.built {
            let args = case.validator_args.for_validator(&validator.source.path);
            let run = worker.capture(program, &self.problem.limits.helper, args, case)?;
            match (&run.failure, run.exit) {
                (Some((verdict, reason)), _) if *verdict != Verdict::Re => {
                    bail!(
                        "{} {reason}, on {}",
                        files::shown(&validator.source.path),
                        case.name
                    )
                }
                (_, crate::exec::Exit::Code(code))
                    if validator.valid_exit_codes.contains(&code) =>
                {
                    continue;
                }
                _ => {}
            }
            let said = excerpt::message_end(&[run.stdout, run.stderr].concat(), 0, 5)
                .lines
                .join("\n");
            let name = &validator.source.name;
            return Ok(Some(if said.is_empty() {
                format!("{name} {}", describe_end(run.exit))
            } else {
                format!("{name} says: {said}")
            }));
        }
        Ok(None)
    }
}
