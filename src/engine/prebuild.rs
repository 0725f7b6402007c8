//! Builds that are done before they are needed, to keep every core busy.
//!
//! They only fill the cache. So an error here is only logged: it happens again, and is reported,
//! when the program is built for use.

use super::Engine;
use super::worker::Worker;
use crate::build::{BuildError, Precompiled, Recipe, Role};
use crate::model::{Problem, RunError, Source};
use indexmap::IndexMap;
use tracing::debug;

/// Precompiling takes about as long as this many builds without it.
const COST_IN_BUILDS: usize = 3;

#[derive(Clone, Copy)]
pub struct ProgramToBuild<'a> {
    pub problem: &'a Problem,
    pub source: &'a Source,
    pub role: Role,
}

pub(super) struct Precompilation {
    pub recipe: Recipe,
    /// The indices of the programs whose builds can use it.
    users: Vec<usize>,
}

enum Job<'a> {
    Precompile(Box<Recipe>),
    Program(ProgramToBuild<'a>),
}

impl Engine {
    pub fn prebuild(&self, programs: &[ProgramToBuild<'_>]) {
        let mut jobs = Vec::new();
        let mut can_wait = vec![false; programs.len()];
        for Precompilation { recipe, users } in self.worth_precompiling(programs) {
            jobs.push(Job::Precompile(Box::new(recipe)));
            users.into_iter().for_each(|user| can_wait[user] = true);
        }
        // While one thread precompiles, the others build what would gain nothing from that.
        let mut in_order: Vec<_> = programs.iter().zip(can_wait).collect();
        in_order.sort_by_key(|&(_, can_wait)| can_wait);
        jobs.extend(in_order.iter().map(|&(&program, _)| Job::Program(program)));
        let finished = self.map_with_progress("building", &jobs, |worker, job| {
            match job {
                Job::Precompile(recipe) => precompile_ahead(worker, recipe),
                Job::Program(program) => build_ahead(worker, program),
            }
            Ok(())
        });
        if finished.is_err() {
            debug!("building ahead was cancelled");
        }
    }

    /// What enough builds will still use by the time that it is made.
    pub(super) fn worth_precompiling(
        &self,
        programs: &[ProgramToBuild<'_>],
    ) -> Vec<Precompilation> {
        // While one thread precompiles, the others go on building without it.
        let enough_uses = COST_IN_BUILDS * self.threads() + 1;
        if programs.len() < enough_uses {
            return Vec::new();
        }
        let mut by_key = IndexMap::new();
        for (index, program) in programs.iter().enumerate() {
            let recipe = match self.recipe_if_language_precompiles(program) {
                Ok(Some(recipe)) => recipe,
                Ok(None) => continue,
                Err(error) => {
                    debug!(source = ?program.source.path, ?error, "cannot look ahead at a build");
                    continue;
                }
            };
            if let Some(key) = self.builder.precompiled_key(&recipe)
                && !self.builder.is_cached(&recipe)
            {
                let users = Vec::new();
                let precompilation = by_key
                    .entry(key)
                    .or_insert(Precompilation { recipe, users });
                precompilation.users.push(index);
            }
        }
        let all = by_key.into_values();
        all.filter(|one| one.users.len() >= enough_uses).collect()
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
        if Precompiled::for_sources(&sources).is_none() {
            return Ok(None);
        }
        Ok(Some(self.builder.recipe_from(sources, program.source)?))
    }
}

pub(super) fn precompile_ahead(worker: &mut Worker<'_>, recipe: &Recipe) {
    if let Err(RunError::Machine(fault)) = worker.precompile(recipe) {
        debug!(?fault, "cannot precompile");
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
