//! Chooses the generator and the reference.

use super::StressRequest;
use crate::model::{Problem, Source};
use crate::workflow::Context;
use crate::workflow::programs::{named_source, program_beside, program_named};
use anyhow::Result;
use std::path::PathBuf;

/// The one that the user names, or else the problem's own, or else `gen.EXT`.
pub fn choose_generator(
    context: Context<'_>,
    problem: &Problem,
    request: &StressRequest<'_>,
) -> Result<Option<Source>> {
    if let (None, Some(own)) = (request.generator, problem.generator()) {
        return Ok(Some(own.clone()));
    }
    let path = match request.generator {
        Some(path) => Some(path.to_owned()),
        None => find_by_name(context, problem, request, "gen")?,
    };
    path.map(|path| named_source(&path, problem)).transpose()
}

/// The one that the user names. `brute.EXT` serves if the problem has no reference but the solution.
pub fn choose_substitute(
    context: Context<'_>,
    problem: &Problem,
    request: &StressRequest<'_>,
    solution: &Source,
) -> Result<Option<Source>> {
    let mut references = problem.references.candidates().iter();
    let path = match request.reference {
        Some(path) => Some(path.to_owned()),
        None if references.any(|own| own.source.path != solution.path) => None,
        None => find_by_name(context, problem, request, "brute")?,
    };
    path.map(|path| named_source(&path, problem)).transpose()
}

/// It may lie in the problem's folder, or beside the solution.
fn find_by_name(
    context: Context<'_>,
    problem: &Problem,
    request: &StressRequest<'_>,
    stem: &str,
) -> Result<Option<PathBuf>> {
    let languages = &context.engine.builder.environment.languages;
    match program_named(&problem.dir, stem, languages)? {
        None => program_beside(request.solution, stem, languages),
        found => Ok(found),
    }
}
