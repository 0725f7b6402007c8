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
        for validator in &problem.validators {
            match worker.require(problem, &validator.source, Role::Helper) {
                Ok(program) => validators.built.push((validator, program)),
                Err(error) => match error.downcast_ref() {
                    Some(Unbuildable::UnknownLanguage(_) | Unbuildable::NotInstalled(_))
                        if problem.package_format.is_some() =>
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
            let given = &case.extras.validator_args;
            let args = given
                .get(&validator.source.stem())
                .or(given.get(&files::file_name(&validator.source.path)))
                .or(given.get(""));
            let run = worker.capture(
                program,
                &self.problem.helper_limits,
                args.map_or(&[], Vec::as_slice),
                case,
                self.problem.binary,
            )?;
            match (&run.failure, run.exit) {
                (Some((verdict, reason)), _) if *verdict != Verdict::Re => {
                    bail!(
                        "{} {reason}, on {}",
                        files::shown(&validator.source.path),
                        case.name
                    )
                }
                (_, crate::exec::Exit::Code(code)) if validator.valid.contains(&code) => continue,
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
