//! Builds that are done before they are needed, to keep every core busy.
//!
//! They only fill the cache. So an error here is only logged: it happens again, and is reported,
//! when the program is built for use.

use super::Engine;
use super::worker::Worker;
use crate::build::{BuildError, Recipe, Role};
use crate::model::{Problem, RunError, Source};
use indexmap::IndexMap;
use tracing::debug;

/// Precompiling a header takes about as long as this many builds without it.
const HEADER_COST_IN_BUILDS: usize = 3;

#[derive(Clone, Copy)]
pub struct ProgramToBuild<'a> {
    pub problem: &'a Problem,
    pub source: &'a Source,
    pub role: Role,
}

enum Job<'a> {
    Header(Box<Recipe>),
    Program(ProgramToBuild<'a>),
}

impl Engine {
    pub fn prebuild(&self, programs: &[ProgramToBuild<'_>]) {
        let mut jobs = Vec::new();
        for recipe in self.headers_worth_precompiling(programs) {
            jobs.push(Job::Header(Box::new(recipe)));
        }
        jobs.extend(programs.iter().copied().map(Job::Program));
        let finished = self.map_with_progress("building", &jobs, |worker, job| {
            match job {
                Job::Header(recipe) => precompile_ahead(worker, recipe),
                Job::Program(program) => build_ahead(worker, program),
            }
            Ok(())
        });
        if finished.is_err() {
            debug!("building ahead was cancelled");
        }
    }

    /// One recipe for each header that enough builds will still use by the time that it is made.
    pub(super) fn headers_worth_precompiling(
        &self,
        programs: &[ProgramToBuild<'_>],
    ) -> Vec<Recipe> {
        // While one thread makes the header, the others go on building without it.
        let enough_uses = HEADER_COST_IN_BUILDS * self.threads() + 1;
        if programs.len() < enough_uses {
            return Vec::new();
        }
        let mut uses_by_header = IndexMap::new();
        for program in programs {
            let recipe = match self.recipe_if_language_precompiles(program) {
                Ok(Some(recipe)) => recipe,
                Ok(None) => continue,
                Err(error) => {
                    debug!(source = ?program.source.path, ?error, "cannot look ahead at a build");
                    continue;
                }
            };
            if let Some(header) = self.builder.precompiled_key(&recipe)
                && !self.builder.is_cached(&recipe)
            {
                let (uses, _first_recipe) = uses_by_header.entry(header).or_insert((0, recipe));
                *uses += 1;
            }
        }
        let mut recipes = Vec::new();
        for (uses, recipe) in uses_by_header.into_values() {
            if uses >= enough_uses {
                recipes.push(recipe);
            }
        }
        recipes
    }

    /// The language is checked first, because a recipe needs a toolchain, which is slow to find.
    fn recipe_if_language_precompiles(
        &self,
        program: &ProgramToBuild<'_>,
    ) -> Result<Option<Recipe>, BuildError> {
        let settings = &program.problem.build_settings;
        let sources = self
            .builder
            .sources(program.source, program.role, settings)?;
        if sources.language.precompile.is_none() {
            return Ok(None);
        }
        Ok(Some(self.builder.recipe_from(sources, program.source)?))
    }
}

pub(super) fn precompile_ahead(worker: &mut Worker<'_>, recipe: &Recipe) {
    if let Err(RunError::Machine(fault)) = worker.precompile(recipe) {
        debug!(?fault, "cannot precompile a header");
    }
}

fn build_ahead(worker: &mut Worker<'_>, program: &ProgramToBuild<'_>) {
    if worker
        .build(program.problem, program.source, program.role)
        .is_err()
    {
        debug!(source = ?program.source.path, "cannot build a program ahead");
    }
}
