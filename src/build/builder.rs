//! The steps of a build: make the recipe, look in the cache, and compile if need be.

use super::cache::Cache;
use super::compile::{Attempts, Compiler};
use super::environment::BuildEnvironment;
use super::error::BuildError;
use super::gather::{Request, Role, gather};
use super::language::{Language, SCRIPTS};
use super::manifest::{Manifest, PendingManifest};
use super::program::{EXECUTABLE, built_program};
use super::recipe::Recipe;
use super::slot::{Slot, ValidBuild};
use super::sources::Sources;
use super::toolchain::Toolchain;
use crate::exec::{Executor, Program};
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
    /// By language. Each is looked for once, when it is first needed.
    toolchains: BTreeMap<String, OnceLock<Result<Arc<Toolchain>, MissingToolchain>>>,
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
    PrecompiledHeader(&'a str),
    /// A folder in which a compiler keeps what it likes from build to build.
    CompilersOwn,
}

impl Builder {
    pub fn new(mut environment: BuildEnvironment, cache: Cache, sandboxed: bool) -> Self {
        environment.hidden.push(cache.dir().to_owned());
        let mut toolchains = BTreeMap::from([(SCRIPTS.to_owned(), OnceLock::new())]);
        for language in environment.languages.iter() {
            toolchains.insert(language.name.clone(), OnceLock::new());
        }
        Self {
            environment,
            cache,
            sandboxed,
            toolchains,
        }
    }

    pub fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>, Unbuildable> {
        let find = || Toolchain::find(language, &self.environment).map(Arc::new);
        let found = self.toolchains[&language.name].get_or_init(find);
        found.clone().map_err(Unbuildable::NotInstalled)
    }

    /// Reads the files of a program. Unlike [`Self::recipe`], this works without a toolchain.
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
        })?;
        if let Some(variant) = self.variant_for(&sources, settings) {
            sources.language = variant;
        }
        Ok(sources)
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
            if variant.variant_of.as_ref() != Some(&language.name) {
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
        let toolchain = self.toolchain(language)?;
        if language.hello.is_empty() {
            return Ok(None);
        }
        let name = format!("hello.{}", language.extensions[0]);
        Ok(Some(Recipe {
            sources: Sources::single(language, &name, &language.hello),
            toolchain,
            entry: None,
        }))
    }

    /// The build's key in the cache. It changes with any source, the flags or the compiler, and
    /// when the build under it is no longer valid.
    pub fn key(&self, recipe: &Recipe) -> Hash {
        self.build_slot(recipe).key
    }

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
        if let Err(error) = compiler.compile(draft.path(), attempts)? {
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
        let Some(hello) = self.hello_recipe(language)? else {
            return Ok(());
        };
        let is_hello_itself = hello.sources.files == failed.sources.files;
        if is_hello_itself {
            return Ok(());
        }
        let limits = &Limits::COMPILER;
        match self.compile_unchecked(executor, &hello, limits, Attempts::WithRetry)? {
            Ok(_build) => Ok(()),
            Err(error) => Err(MachineFault::BrokenToolchain {
                language: language.name.clone(),
                error: Box::new(error),
            }
            .into()),
        }
    }

    /// The key of the precompiled header that this recipe could use, if there is such a header.
    pub fn precompiled_key(&self, recipe: &Recipe) -> Option<Hash> {
        let header = precompilable_header(recipe)?;
        Some(self.entry_key(recipe, &CacheEntry::PrecompiledHeader(header)))
    }

    /// Adds that header to the cache. It only speeds builds up, so a compiler that cannot
    /// precompile is no error.
    pub fn precompile(&self, executor: &mut Executor<'_>, recipe: &Recipe) -> Result<(), RunError> {
        let Some(header) = precompilable_header(recipe) else {
            return Ok(());
        };
        let key = self.entry_key(recipe, &CacheEntry::PrecompiledHeader(header));
        let slot = Slot::find(&self.cache, key);
        if slot.build.is_some() {
            return Ok(());
        }
        let draft = self.cache.draft()?;
        let manifest = PendingManifest::begin(draft.path())?;
        let mut compiler = self.compiler(executor, recipe, &Limits::COMPILER)?;
        if compiler.precompile(header, draft.path())? {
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
        CompileFailure::IsLibrary | CompileFailure::NoMainClass => false,
    }
}

fn precompilable_header(recipe: &Recipe) -> Option<&str> {
    let header = recipe.sources.language.precompile.as_deref()?;
    let mut texts = recipe.sources.files.values();
    texts
        .any(|text| text.contains_str(header))
        .then_some(header)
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
