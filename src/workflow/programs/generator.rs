//! A problem's generator, which prints an input for the arguments that it is given.

use super::error::ProgramError;
use crate::assess::require_success;
use crate::build::Role;
use crate::engine::{Engine, RunLog, Worker};
use crate::exec::{Argument, Invocation, Program, ReadBack};
use crate::files;
use crate::model::{DataKind, GeneratedCase, GeneratorCall, Observation, Problem, Source};
use anyhow::{Context, Result, anyhow};
use indexmap::IndexMap;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Generator<'a> {
    problem: &'a Problem,
    program: Program,
    path: PathBuf,
}

/// The generators that a problem's generated cases need, each built once.
pub struct Generators<'a> {
    problem: &'a Problem,
    by_path: HashMap<&'a Path, Generator<'a>>,
}

impl<'a> Generators<'a> {
    pub fn build(engine: &Engine, problem: &'a Problem) -> Result<Self> {
        let mut sources = IndexMap::new();
        for case in problem.generated_cases() {
            let source = required_generator(case, problem)?;
            sources.insert(source.path.as_path(), source);
        }
        let built = engine.map(&Vec::from_iter(sources), |worker, &(path, source)| {
            Ok((path, Generator::build(worker, problem, source)?))
        })?;
        let by_path = built.into_iter().collect();
        Ok(Self { problem, by_path })
    }

    pub fn of(&self, case: &GeneratedCase) -> Result<&Generator<'a>> {
        Ok(&self.by_path[required_generator(case, self.problem)?.path.as_path()])
    }

    pub fn iter(&self) -> impl Iterator<Item = &Generator<'a>> {
        self.by_path.values()
    }
}

fn required_generator<'a>(case: &'a GeneratedCase, problem: &'a Problem) -> Result<&'a Source> {
    problem.generator_of(case).with_context(|| {
        format!(
            "{} has no generator for {}; add generator.EXT, which prints one input for its \
             arguments, or name one of generators/ as `generator`",
            files::shown(&problem.dir),
            case.name
        )
    })
}

impl<'a> Generator<'a> {
    pub fn build(worker: &mut Worker<'_>, problem: &'a Problem, source: &Source) -> Result<Self> {
        Ok(Self {
            problem,
            program: worker.build_required(problem, source, Role::Helper)?,
            path: source.path.clone(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn open_log<'e>(&self, engine: &'e Engine) -> RunLog<'e> {
        let is_binary = self.problem.data_kind() != DataKind::Text;
        let limits = self.problem.limits.helper;
        engine.open_log([&self.program], &("generator", is_binary, limits))
    }

    /// The input as solutions would read it.
    pub fn generate(
        &self,
        worker: &mut Worker<'_>,
        args: &[String],
    ) -> Result<Arc<[u8]>, ProgramError> {
        let printed = self.run(worker, args, ReadBack::Nothing)?.stdout.bytes;
        Ok(files::as_if_read(&printed, self.problem.data_kind()))
    }

    /// For a generator that may write its inputs to files.
    pub fn run_and_read_files(
        &self,
        worker: &mut Worker<'_>,
        args: &[String],
    ) -> Result<Observation, ProgramError> {
        self.run(worker, args, ReadBack::AllExcept(&[]))
    }

    fn run(
        &self,
        worker: &mut Worker<'_>,
        args: &[String],
        read_back: ReadBack,
    ) -> Result<Observation, ProgramError> {
        let invocation = Invocation {
            args: Argument::words(args),
            read_back,
            ..Invocation::new(self.problem.limits.helper)
        };
        let observation = worker.execute(&self.program, &invocation)?;
        require_success(&observation)
            .map_err(|failed| ProgramError::Failed(anyhow!("{} {failed}", self.call(args))))?;
        Ok(observation)
    }

    pub fn call(&self, args: &[String]) -> GeneratorCall {
        GeneratorCall {
            generator: self.path.clone(),
            args: args.to_vec(),
        }
    }
}
