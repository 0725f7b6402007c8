//! The steps of a build: make the recipe, look in the cache, and compile if need be.
//!
//! `recipes` makes the recipe. `checked` compiles so that the machine's faults are not blamed on
//! the source. This file looks in the cache, runs the compiler and keeps the result.

mod checked;
mod recipes;

use super::cache::Cache;
use super::cargo::CargoBuild;
use super::compile::{Attempts, Compiler};
use super::environment::BuildEnvironment;
use super::error::BuildError;
use super::language::{Language, PREBUILT, SCRIPTS};
use super::manifest::{Manifest, PendingManifest};
use super::precompiled::Precompiled;
use super::program::{EXECUTABLE, built_program};
use super::recipe::Recipe;
use super::slot::{Slot, ValidBuild};
use super::toolchain::Toolchain;
use crate::exec::{Executor, Program};
use crate::files;
use crate::model::{
    CompileError, CompileFailure, Limits, MachineFault, MissingToolchain, RunError, Unbuildable,
};
use blake3::Hash;
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use tempfile::TempDir;
use tracing::debug;

pub struct Builder {
    pub environment: BuildEnvironment,
    pub cache: Cache,
    sandboxed: bool,
    /// By the language's name, and whether it is for debugging.
    toolchains: BTreeMap<(String, bool), LazyToolchain>,
}

/// Each part is found out once, when it is first needed.
#[derive(Default)]
struct LazyToolchain {
    found: OnceLock<Result<Arc<Toolchain>, MissingToolchain>>,
    runs: OnceLock<Result<(), MachineFault>>,
}

/// A build that is deleted when this is dropped. Mutants are many, and are never needed again.
pub struct TemporaryBuild {
    pub program: Program,
    /// Builds with equal hashes behave alike. `None` in a language that has no executables.
    pub executable_hash: Option<Hash>,
    _folder: TempDir,
}

/// A build that has just been compiled, and is not yet in the cache.
struct NewBuild {
    draft: TempDir,
    manifest: Manifest,
}

/// What an entry of the cache holds.
#[derive(Serialize)]
enum CacheEntry<'a> {
    Build {
        sources: Hash,
    },
    Precompiled(Precompiled<'a>),
    /// A folder in which a compiler keeps what it likes from build to build.
    CompilersOwn,
    /// The folder in which Cargo keeps compiled dependencies.
    Cargo {
        for_students: bool,
    },
}

impl Builder {
    pub fn new(mut environment: BuildEnvironment, cache: Cache, sandboxed: bool) -> Self {
        environment.hidden.push(cache.dir().to_owned());
        let mut toolchains = BTreeMap::new();
        let names = environment
            .languages
            .iter()
            .map(|language| language.name.as_str());
        for name in names.chain([SCRIPTS, PREBUILT]) {
            for is_debug in [false, true] {
                toolchains.insert((name.to_owned(), is_debug), LazyToolchain::default());
            }
        }
        Self {
            environment,
            cache,
            sandboxed,
            toolchains,
        }
    }

    pub fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>, Unbuildable> {
        let find = || Toolchain::find(language, &self.environment, &self.cache).map(Arc::new);
        let found = self.lazy_toolchain(language).found.get_or_init(find);
        found.clone().map_err(Unbuildable::NotInstalled)
    }

    fn lazy_toolchain(&self, language: &Language) -> &LazyToolchain {
        &self.toolchains[&(language.name.clone(), language.is_debug)]
    }

    /// Its key changes with any source, the flags or the compiler.
    fn build_slot(&self, recipe: &Recipe) -> Slot {
        let sources = recipe.sources.digest();
        Slot::find(
            &self.cache,
            self.entry_key(recipe, &CacheEntry::Build { sources }),
        )
    }

    fn entry_key(&self, recipe: &Recipe, entry: &CacheEntry<'_>) -> Hash {
        files::hash_value(&(
            env!("CARGO_PKG_VERSION"),
            // A build that was made outside the sandbox may have read what one inside could not.
            self.sandboxed,
            &recipe.sources.language,
            recipe.toolchain.identity,
            entry,
        ))
    }

    pub fn is_cached(&self, recipe: &Recipe) -> bool {
        self.build_slot(recipe).build.is_some()
    }

    /// Takes the program from the cache, or else compiles it and adds it to the cache.
    pub fn build(
        &self,
        executor: &mut Executor<'_>,
        recipe: &Recipe,
        limits: &Limits,
    ) -> Result<Program, BuildError> {
        let source = recipe.sources.base.join(&recipe.sources.main);
        let slot = self.build_slot(recipe);
        let ValidBuild { root, manifest } = match slot.build {
            Some(build) => {
                debug!(?source, entry = ?build.root, "cache hit");
                build
            }
            None => {
                debug!(?source, "cache miss");
                let build = self.compile(executor, recipe, limits, Attempts::WithRetry)?;
                // An incomplete build must not get into the cache.
                program_of_new_build(recipe, &build)?;
                self.check_runtime(executor, &recipe.sources.language)?;
                let root = self.cache.publish(build.draft, &slot.key)?;
                // The entry may be that of another thread, which compiled the same source.
                let manifest = Manifest::of_valid_build(&root).unwrap_or(build.manifest);
                ValidBuild { root, manifest }
            }
        };
        let program = built_program(recipe, &root, &manifest)?;
        Ok(program.ok_or(MachineFault::Damaged(root))?)
    }

    /// Compiles a program without the cache, and without the language's second command.
    pub fn build_temporary(
        &self,
        executor: &mut Executor<'_>,
        recipe: &Recipe,
        limits: &Limits,
    ) -> Result<TemporaryBuild, BuildError> {
        let build = self.compile(executor, recipe, limits, Attempts::FirstCommandOnly)?;
        let program = program_of_new_build(recipe, &build)?;
        let executable = files::if_exists(std::fs::read(program.dir.join(EXECUTABLE)))?;
        Ok(TemporaryBuild {
            program,
            executable_hash: executable.map(|bytes| blake3::hash(&bytes)),
            _folder: build.draft,
        })
    }

    /// The outer error is the machine's. The inner one may be the machine's or the source's.
    fn compile_unchecked(
        &self,
        executor: &mut Executor<'_>,
        recipe: &Recipe,
        limits: &Limits,
        attempts: Attempts,
    ) -> Result<Result<NewBuild, CompileError>, RunError> {
        let draft = self.cache.draft()?;
        let mut manifest = PendingManifest::begin(draft.path())?;
        let mut compiler = self.compiler(executor, recipe, limits)?;
        let compiled = match &recipe.sources.cargo_plan {
            Some(plan) => {
                let entry = CacheEntry::Cargo {
                    for_students: plan.is_student_package,
                };
                let build = CargoBuild {
                    plan,
                    cache: &self.cache,
                    shared_key: self.entry_key(recipe, &entry),
                    may_download: self.environment.may_download,
                };
                build.compile(&mut compiler, draft.path())?
            }
            None => compiler.compile(draft.path(), attempts)?,
        };
        if let Err(error) = compiled {
            manifest.require_undamaged()?;
            return Ok(Err(error));
        }
        if let Some(precompiled) = &compiler.precompiled {
            manifest.inherit_headers(&precompiled.manifest);
        }
        let manifest = manifest.write()?;
        Ok(Ok(NewBuild { draft, manifest }))
    }

    /// The key of what could be precompiled for this recipe, if there is such a thing.
    pub fn precompiled_key(&self, recipe: &Recipe) -> Option<Hash> {
        let precompiled = Precompiled::for_sources(&recipe.sources)?;
        Some(self.entry_key(recipe, &CacheEntry::Precompiled(precompiled)))
    }

    /// Adds that to the cache. It only speeds builds up, so a compiler that cannot is no error.
    pub fn precompile(&self, executor: &mut Executor<'_>, recipe: &Recipe) -> Result<(), RunError> {
        let Some(precompiled) = Precompiled::for_sources(&recipe.sources) else {
            return Ok(());
        };
        let key = self.entry_key(recipe, &CacheEntry::Precompiled(precompiled));
        let slot = Slot::find(&self.cache, key);
        if slot.build.is_some() {
            return Ok(());
        }
        let draft = self.cache.draft()?;
        let manifest = PendingManifest::begin(draft.path())?;
        let mut compiler = self.compiler(executor, recipe, &Limits::COMPILER)?;
        let is_made = match precompiled {
            Precompiled::Header(header) => compiler.precompile_header(header, draft.path())?,
            Precompiled::ClassArchive => compiler.make_class_archive(draft.path())?,
        };
        if is_made {
            manifest.write()?;
            self.cache.publish(draft, &slot.key)?;
        }
        Ok(())
    }

    fn compiler<'a, 'e>(
        &self,
        executor: &'a mut Executor<'e>,
        recipe: &'a Recipe,
        limits: &Limits,
    ) -> Result<Compiler<'a, 'e>, RunError> {
        let language = &recipe.sources.language;
        let wants_own_cache = language.compile.mentions("{cache}")
            || language.env.values().any(|value| value.contains("{cache}"));
        let own_cache = if wants_own_cache {
            let key = self.entry_key(recipe, &CacheEntry::CompilersOwn);
            Some(self.cache.folder(&key)?)
        } else {
            None
        };
        let precompiled_key = self.precompiled_key(recipe);
        Ok(Compiler {
            executor,
            recipe,
            limits: *limits,
            precompiled: precompiled_key.and_then(|key| Slot::find(&self.cache, key).build),
            own_cache,
        })
    }
}

fn program_of_new_build(recipe: &Recipe, build: &NewBuild) -> Result<Program, BuildError> {
    let language = &recipe.sources.language;
    match built_program(recipe, build.draft.path(), &build.manifest)? {
        Some(program) => Ok(program),
        None if language.run.mentions("{class}") => Err(CompileError {
            cause: CompileFailure::NoMainClass,
            message: Vec::new(),
        }
        .into()),
        None => Err(MachineFault::NoExecutable {
            language: language.name.clone(),
        }
        .into()),
    }
}
