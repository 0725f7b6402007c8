//! The first step of a build: reading the files of a program, and choosing its toolchain.

use super::Builder;
use crate::build::cargo::{self, CargoPlan};
use crate::build::error::BuildError;
use crate::build::gather::{Request, Role, gather};
use crate::build::language::{CARGO, Language};
use crate::build::recipe::Recipe;
use crate::build::sources::Sources;
use crate::model::{BuildSettings, Source, Unbuildable};
use bstr::ByteSlice;
use std::sync::Arc;

impl Builder {
    /// Reads the files of a program. Unlike [`Self::recipe`], this works without a toolchain,
    /// except for a Cargo package.
    pub fn sources(
        &self,
        source: &Source,
        role: Role,
        settings: &BuildSettings,
    ) -> Result<Sources, BuildError> {
        let mut sources = gather(&Request {
            source,
            role,
            settings,
            environment: &self.environment,
            cargo_plan: self.cargo_plan(source, role, settings)?,
        })?;
        if let Some(variant) = self.variant_for(&sources, settings) {
            sources.language = variant;
        }
        if source.debug
            && let Some(language) = sources.language.for_debugging()
        {
            sources.language = Arc::new(language);
        }
        Ok(sources)
    }

    /// `None` if the program is not built by Cargo.
    fn cargo_plan(
        &self,
        source: &Source,
        role: Role,
        settings: &BuildSettings,
    ) -> Result<Option<Arc<CargoPlan>>, BuildError> {
        let language = self
            .environment
            .languages
            .named(CARGO)
            .expect("Cargo is built in");
        // A problem's driver takes the place of whatever the package would build.
        let has_driver =
            role == Role::Solution && settings.includes.for_language(language.family()).is_some();
        if has_driver || source.language.is_some() {
            return Ok(None);
        }
        let plan = cargo::plan(source, &self.cache, || self.toolchain(language))?;
        Ok(plan.map(Arc::new))
    }

    /// An installed variant of the program's language that the problem prefers, or that the `#!`
    /// line of the program's main file names.
    fn variant_for(&self, sources: &Sources, settings: &BuildSettings) -> Option<Arc<Language>> {
        let language = &sources.language;
        let first_line = sources
            .text(&sources.main)
            .lines()
            .next()
            .unwrap_or_default();
        for variant in self.environment.languages.iter() {
            if variant.variant_of.as_ref() != Some(&language.name) || variant.name == CARGO {
                continue;
            }
            let is_named = first_line.starts_with(b"#!") && first_line.contains_str(&variant.name);
            // A workspace that sets a language's commands has chosen how to run it.
            let is_preferred =
                settings.preferred_variants.contains(&variant.name) && !language.has_own_commands;
            if (is_named || is_preferred) && self.toolchain(variant).is_ok() {
                return Some(variant.clone());
            }
        }
        None
    }

    pub fn recipe(
        &self,
        source: &Source,
        role: Role,
        settings: &BuildSettings,
    ) -> Result<Recipe, BuildError> {
        let sources = self.sources(source, role, settings)?;
        Ok(self.recipe_from(sources, source)?)
    }

    /// `sources` are the files that were read from `source`.
    pub fn recipe_from(&self, sources: Sources, source: &Source) -> Result<Recipe, Unbuildable> {
        Ok(Recipe {
            toolchain: self.toolchain(&sources.language)?,
            sources,
            entry: source.entry.clone(),
        })
    }

    /// The language's own program that prints `hello`, if it has one.
    pub fn hello_recipe(&self, language: &Arc<Language>) -> Result<Option<Recipe>, Unbuildable> {
        let recipe = self.smallest_recipe(language)?;
        Ok(Some(recipe).filter(|_| !language.hello.is_empty()))
    }

    /// The hello program, or an empty one if the language has none.
    pub(super) fn smallest_recipe(&self, language: &Arc<Language>) -> Result<Recipe, Unbuildable> {
        let extension = language.extensions.first().map_or("", String::as_str);
        let mut sources = Sources::single(language, &format!("hello.{extension}"), &language.hello);
        if language.name == CARGO {
            cargo::make_package_of(&mut sources);
        }
        Ok(Recipe {
            sources,
            toolchain: self.toolchain(language)?,
            entry: None,
        })
    }
}
