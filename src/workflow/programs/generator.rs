//! A problem's generator, which prints an input for the arguments that it is given.

use super::error::ProgramError;
use super::writable::WritableProblem;
use crate::assess::require_success;
use crate::build::Role;
use crate::engine::{Engine, RunLog, Worker};
use crate::exec::{Argument, Invocation, Program};
use crate::files;
use crate::model::{DataKind, GeneratorCall, Source};
use anyhow::{Context, Result, anyhow};
use std::path::PathBuf;
use std::sync::Arc;

pub struct Generator<'a> {
    writable: WritableProblem<'a>,
    program: Program,
    path: PathBuf,
}

impl<'a> Generator<'a> {
    /// Builds `substitute` if it is given, and otherwise the problem's own generator.
    pub fn build(
        worker: &mut Worker<'_>,
        writable: WritableProblem<'a>,
        substitute: Option<&Source>,
    ) -> Result<Self> {
        let problem = writable.problem;
        let source = substitute.or(problem.generator()).with_context(|| {
            format!(
                "{} has no generator; add generator.EXT, which prints one input for the arguments \
                 SEED SIZE",
                files::shown(&problem.dir)
            )
        })?;
        Ok(Self {
            writable,
            program: worker.build_required(problem, source, Role::Helper)?,
            path: source.path.clone(),
        })
    }

    pub fn open_log<'e>(&self, engine: &'e Engine) -> RunLog<'e> {
        let is_binary = self.writable.data_kind() != DataKind::Text;
        let limits = self.writable.problem.limits.helper;
        engine.open_log([&self.program], &("generator", is_binary, limits))
    }

    /// The input as solutions would read it.
    pub fn generate(
        &self,
        worker: &mut Worker<'_>,
        args: &[String],
    ) -> Result<Arc<[u8]>, ProgramError> {
        let invocation = Invocation {
            args: Argument::words(args),
            ..Invocation::new(self.writable.problem.limits.helper)
        };
        let observation = worker.execute(&self.program, &invocation)?;
        match require_success(observation) {
            Ok(printed) => Ok(files::as_if_read(&printed, self.writable.data_kind())),
            Err(failed) => Err(ProgramError::Failed(anyhow!(
                "{} {failed}",
                self.call(args)
            ))),
        }
    }

    pub fn call(&self, args: &[String]) -> GeneratorCall {
        GeneratorCall {
            generator: self.path.clone(),
            args: args.to_vec(),
        }
    }
}
