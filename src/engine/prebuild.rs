//! Builds done ahead of need, to keep every core busy. Nothing here changes a result.

use super::Engine;
use crate::build::{Keep, Recipe, Role};
use crate::model::{Problem, Source};
use std::collections::HashMap;

/// A precompiled header takes as long to make as about this many builds without it.
const HEADER_COST: usize = 3;

pub type Wanted<'a> = (&'a Problem, &'a Source, Role);

impl Engine {
    /// Fills the cache. A program that does not build is left for its user to report.
    pub fn prebuild(&self, programs: &[Wanted<'_>]) {
        let headers = self.worth_precompiling(programs);
        let _ = self.map_shown(
            "building",
            &(0..headers.len() + programs.len()).collect::<Vec<_>>(),
            |worker, &job| {
                if let Some(recipe) = headers.get(job) {
                    let _ = worker.precompile(recipe);
                } else {
                    let (problem, source, role) = programs[job - headers.len()];
                    let recipe = self.builder.recipe(source, role, &problem.build_settings);
                    let _ = recipe.map(|recipe| {
                        worker.build(&recipe, Keep::InCache, &problem.limits.compiler)
                    });
                }
                Ok(())
            },
        );
    }

    /// One recipe for each header that enough builds will still be there to use once it is made.
    pub(super) fn worth_precompiling(&self, programs: &[Wanted<'_>]) -> Vec<Recipe> {
        let enough = HEADER_COST * self.jobs() + 1;
        let mut wanted = HashMap::new();
        for (problem, source, role) in programs.iter().filter(|_| programs.len() >= enough) {
            let sources = self
                .builder
                .sources(source, *role, &problem.build_settings)
                .ok()
                .filter(|sources| sources.language.precompile.is_some());
            if let Some(Ok(recipe)) = sources.map(|sources| self.builder.recipe_of(sources, source))
                && let Some(key) = self
                    .builder
                    .precompiled_key(&recipe)
                    .filter(|_| !self.builder.is_cached(&recipe))
            {
                wanted.entry(key).or_insert((0, recipe)).0 += 1;
            }
        }
        wanted
            .into_values()
            .filter(|(uses, _)| *uses >= enough)
            .map(|(_, recipe)| recipe)
            .collect()
    }
}
