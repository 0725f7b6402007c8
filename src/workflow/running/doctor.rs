//! `judge doctor`: builds and runs a tiny program in each language, just as a solution would be.

use crate::build::{Keep, Language};
use crate::engine::{Engine, Worker};
use crate::model::{Case, Data, Limits};
use anyhow::{Result, anyhow, ensure};
use std::path::PathBuf;
use std::sync::Arc;

pub enum Health {
    Works(Vec<PathBuf>),
    /// Found, but the language has no `hello` to try.
    Untried(Vec<PathBuf>),
    Missing(String),
    Broken(String),
}

pub fn examine(engine: &Engine) -> Result<Vec<(String, Health)>> {
    let mut languages: Vec<_> = engine.builder.environment.languages.iter().collect();
    languages.sort_by_key(|language| &language.name);
    engine.map_shown("trying", &languages, |worker, language| {
        let health = match engine.builder.toolchain(language) {
            Err(why) => Health::Missing(why.to_string()),
            Ok(toolchain) => {
                let programs = toolchain.programs.values().cloned().collect();
                match say_hello(engine, worker, language) {
                    Ok(true) => Health::Works(programs),
                    Ok(false) => Health::Untried(programs),
                    Err(why) => Health::Broken(format!("{why:#}")),
                }
            }
        };
        Ok((language.name.clone(), health))
    })
}

fn say_hello(engine: &Engine, worker: &mut Worker<'_>, language: &Arc<Language>) -> Result<bool> {
    let Some(recipe) = engine.builder.hello(language)? else {
        return Ok(false);
    };
    let program = worker.build(&recipe, Keep::WhileUsed, &Limits::COMPILER)?;
    let program = program.map_err(|error| {
        anyhow!(
            "it cannot build: {}",
            error
                .reason
                .unwrap_or(String::from_utf8_lossy(&error.message).into())
        )
    })?;
    let case = Case::new(String::new(), Data::Bytes([].into()), None);
    let output = worker
        .capture(&program, &Limits::SOLUTION, &[], &case)?
        .output(|| "a program that prints hello".into())?;
    ensure!(
        output.trim_ascii() == b"hello",
        "a program that should print hello printed something else"
    );
    Ok(true)
}
