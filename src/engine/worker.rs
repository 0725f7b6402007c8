//! What one job uses to build and run programs.

use super::Engine;
use crate::build::{BuildError, Builder, Recipe, Role, TemporaryBuild};
use crate::exec::{Executor, Invocation, Program};
use crate::files;
use crate::model::{Limits, Observation, Problem, RunError, Source, UnbuildableProgram};
use std::sync::PoisonError;

pub struct Worker<'a> {
    engine: &'a Engine,
    executor: Executor<'a>,
}

/// Like `BuildError`, for a program that a command cannot do without. It names the program.
#[derive(Debug, thiserror::Error)]
pub enum RequiredBuildError {
    #[error(transparent)]
    Unbuildable(UnbuildableProgram),
    #[error(transparent)]
    Run(RunError),
}

impl<'a> Worker<'a> {
    pub(super) fn new(engine: &'a Engine, executor: Executor<'a>) -> Self {
        Self { engine, executor }
    }

    pub fn engine(&self) -> &'a Engine {
        self.engine
    }

    pub fn builder(&self) -> &'a Builder {
        &self.engine.builder
    }

    /// See [`Executor::execute`].
    pub fn execute(
        &mut self,
        program: &Program,
        invocation: &Invocation<'_>,
    ) -> Result<Observation, RunError> {
        self.beside_others(|executor| executor.execute(program, invocation))
    }

    pub fn build(
        &mut self,
        problem: &Problem,
        source: &Source,
        role: Role,
    ) -> Result<Program, BuildError> {
        let builder = self.builder();
        let recipe = builder.recipe(source, role, &problem.build_settings)?;
        self.beside_others(|executor| builder.build(executor, &recipe, &problem.limits.compiler))
    }

    pub fn build_required(
        &mut self,
        problem: &Problem,
        source: &Source,
        role: Role,
    ) -> Result<Program, RequiredBuildError> {
        self.build(problem, source, role)
            .map_err(|error| match error {
                BuildError::Unbuildable(cause) => {
                    RequiredBuildError::Unbuildable(UnbuildableProgram {
                        path: files::shown(&source.path),
                        cause,
                    })
                }
                BuildError::Run(error) => RequiredBuildError::Run(error),
            })
    }

    pub fn build_temporary(
        &mut self,
        recipe: &Recipe,
        limits: &Limits,
    ) -> Result<TemporaryBuild, BuildError> {
        let builder = self.builder();
        self.beside_others(|executor| builder.build_temporary(executor, recipe, limits))
    }

    pub fn precompile(&mut self, recipe: &Recipe) -> Result<(), RunError> {
        let builder = self.builder();
        self.beside_others(|executor| builder.precompile(executor, recipe))
    }

    pub(super) fn warm_up(&mut self) {
        self.executor.warm_up();
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.executor.is_cancelled()
    }

    /// Runs programs while the other workers may do so too.
    pub(super) fn beside_others<R>(&mut self, work: impl FnOnce(&mut Executor<'a>) -> R) -> R {
        let machine = self.engine.machine.read();
        let _shared = machine.unwrap_or_else(PoisonError::into_inner);
        work(&mut self.executor)
    }

    /// Waits until no other worker runs a program, and keeps them all waiting meanwhile.
    pub(super) fn alone<R>(&mut self, work: impl FnOnce(&mut Executor<'a>) -> R) -> R {
        let machine = self.engine.machine.write();
        let _exclusive = machine.unwrap_or_else(PoisonError::into_inner);
        work(&mut self.executor)
    }
}
