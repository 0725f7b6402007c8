//! `judge doctor`: builds and runs a tiny program in each language, just as a solution would be.

use crate::assess::require_success;
use crate::build::{BuildError, Language, Recipe};
use crate::engine::{Engine, Worker};
use crate::exec::{self, Invocation};
use crate::model::{Health, InheritedLimit, LanguageHealth, Limits, Unbuildable};
use anyhow::{Result, bail, ensure};
use std::sync::Arc;

pub fn examine(engine: &Engine) -> Result<Vec<LanguageHealth>> {
    let mut languages: Vec<_> = engine.builder.environment.languages.iter().collect();
    languages.sort_by_key(|language| &language.name);
    engine.map_with_progress("trying", &languages, |worker, language| {
        Ok(LanguageHealth {
            language: language.name.clone(),
            health: try_language(worker, language).unwrap_or_else(Health::Missing),
        })
    })
}

/// The inherited limits that can fail a correct solution under the default settings.
pub fn low_limits() -> Vec<InheritedLimit> {
    exec::low_limits(&Limits::SOLUTION)
}

fn try_language(worker: &mut Worker<'_>, language: &Arc<Language>) -> Result<Health, Unbuildable> {
    let toolchain = worker.builder().toolchain(language)?;
    let tools = toolchain.programs.values().cloned().collect();
    let Some(recipe) = worker.builder().hello_recipe(language)? else {
        return Ok(Health::Untried(tools));
    };
    Ok(match run_hello(worker, &recipe) {
        Ok(()) => Health::Works(tools),
        Err(error) => Health::Broken(error),
    })
}

fn run_hello(worker: &mut Worker<'_>, recipe: &Recipe) -> Result<()> {
    let build = match worker.build_temporary(recipe, &Limits::COMPILER) {
        Ok(build) => build,
        Err(BuildError::Unbuildable(cause)) => bail!("it cannot build: {cause}"),
        Err(BuildError::Run(error)) => return Err(error.into()),
    };
    let observation = worker.execute(&build.program, &Invocation::new(Limits::SOLUTION))?;
    if let Err(failed) = require_success(&observation) {
        bail!("a program that prints hello {failed}");
    }
    ensure!(
        observation.stdout.bytes.trim_ascii() == b"hello",
        "a program that should print hello printed something else"
    );
    Ok(())
}
