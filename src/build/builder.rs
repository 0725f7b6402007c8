//! The steps of a build: make the recipe, look in the cache, and compile if need be.

use super::cache::Cache;
use super::cargo::{self, CargoBuild, CargoPlan};
use super::compile::{Attempts, Compiler};
use super::environment::BuildEnvironment;
use super::error::BuildError;
use super::gather::{Request, Role, gather};
use super::language::{CARGO, Language, PREBUILT, SCRIPTS};
use super::manifest::{Manifest, PendingManifest};
use super::precompiled::Precompiled;
use super::program::{EXECUTABLE, built_program};
use super::recipe::Recipe;
use super::slot::{Slot, ValidBuild};
use super::sources::Sources;
use super::toolchain::Toolchain;
use super::toolchain_check;
use crate::exec::{Executor, Invocation, Program};
use crate::files;
use crate::model::{
    BuildSettings, CompileError, CompileFailure, Limits, MachineFault, MissingToolchain, RunError,
    RunFailure, Source, Unbuildable,
};
use blake3::Hash;
use bstr::ByteSlice;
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
    fn smallest_recipe(&self, language: &Arc<Language>) -> Result<Recipe, Unbuildable> {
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

    /// Compiles into a new draft. Every compile error comes from here, and only after the machine's
    /// part in it has been ruled out.
    fn compile(
        &self,
        executor: &mut Executor<'_>,
        recipe: &Recipe,
        limits: &Limits,
        attempts: Attempts,
    ) -> Result<NewBuild, BuildError> {
        let mut result = self.compile_unchecked(executor, recipe, limits, attempts)?;
        if let Err(error) = &result
            && may_be_passing_fault(error, &recipe.sources)
        {
            debug!("compiling again, because the error is not clearly about the source");
            result = self.compile_unchecked(executor, recipe, limits, attempts)?;
        }
        if result.is_err() {
            self.check_toolchain(executor, recipe)?;
        }
        Ok(result?)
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

    /// A compiler that rejects everything must not cost an author the marks. So before a compile
    /// error counts, the language's hello program must compile. It is compiled anew each time,
    /// because an earlier success says nothing about the machine's present state.
    fn check_toolchain(
        &self,
        executor: &mut Executor<'_>,
        failed: &Recipe,
    ) -> Result<(), BuildError> {
        let language = &failed.sources.language;
        let hello = self.smallest_recipe(language)?;
        if !language.is_real() || hello.sources.files == failed.sources.files {
            return Ok(());
        }
        match self.compile_unchecked(executor, &hello, &Limits::COMPILER, Attempts::WithRetry)? {
            Ok(_build) => Ok(()),
            Err(error) => Ok(toolchain_check::of_failed_build(language, error)?),
        }
    }

    /// A runtime that the workspace names may need files which the sandbox hides. Every program
    /// would then crash, so the smallest one is tried before any build of the language is kept.
    fn check_runtime(
        &self,
        executor: &mut Executor<'_>,
        language: &Arc<Language>,
    ) -> Result<(), BuildError> {
        let result = &self.lazy_toolchain(language).runs;
        let has_runtime = !language.run.words[0].contains('{');
        if result.get().is_none() && language.has_own_commands && has_runtime {
            let recipe = self.smallest_recipe(language)?;
            let mut checked = Ok(());
            // An empty program need not be a valid one, and then there is nothing to try.
            if let Ok(build) =
                self.compile_unchecked(executor, &recipe, &Limits::COMPILER, Attempts::WithRetry)?
                && let Some(program) = built_program(&recipe, build.draft.path(), &build.manifest)?
            {
                let observation = executor.execute(&program, &Invocation::new(Limits::HELPER))?;
                checked = toolchain_check::of_run(language, &observation);
            }
            result.get_or_init(|| checked);
        }
        Ok(result.get().cloned().unwrap_or(Ok(()))?)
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

/// A shortage of memory or processes may be over by the time that the toolchain is checked. It
/// kills the compiler or gives a message that names no source, as an author's mistake seldom does.
fn may_be_passing_fault(error: &CompileError, sources: &Sources) -> bool {
    match error.cause {
        CompileFailure::Rejected => {
            let mut names = sources.files.keys().map(|place| files::file_name(place));
            !names.any(|name| error.message.contains_str(name))
        }
        CompileFailure::Aborted(failure) => matches!(failure, RunFailure::BadExit(_)),
        CompileFailure::IsLibrary
        | CompileFailure::NoMainClass
        | CompileFailure::NoSingleBinary => false,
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
