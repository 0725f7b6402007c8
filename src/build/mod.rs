//! From a source to a program that can be run: the language table, compiling, and the cache.

mod cache;
mod compile;
mod imports;
mod language;
mod program;
mod sources;
mod syntax;
mod template;
mod toolchain;
mod visibility;

pub use cache::Cache;
pub use compile::CompileError;
pub use language::{Grammar, Language, LanguageSettings, Languages};
pub use program::Program;
pub use sources::Sources;
pub use toolchain::Toolchain;

use crate::exec::{Abandon, Launcher};
use crate::model::{BuildSettings, Limits, Source};
use anyhow::{Result, bail};
use bstr::ByteSlice;
use compile::Compiler;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

const EXE: &str = "judge-program";

/// What the workspace decides about every build.
pub struct BuildEnvironment {
    pub languages: Arc<Languages>,
    pub root: PathBuf,
    pub include_paths: Vec<PathBuf>,
    /// Canonical paths that no program may see, even inside a system folder.
    pub hidden: Vec<PathBuf>,
    pub sandboxed: bool,
}

impl BuildEnvironment {
    fn resolve(&self, path: &str) -> PathBuf {
        match (path.strip_prefix("~/"), dirs::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.root.join(path),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Solution,
    Helper,
}

/// Why there is nothing to give to a compiler.
#[derive(Clone, Debug)]
pub enum Unbuildable {
    UnknownLanguage(String),
    NotInstalled(String),
    /// The author's fault.
    Refused(String),
    /// Ours, or the machine's.
    Fault(String),
}

impl From<anyhow::Error> for Unbuildable {
    fn from(error: anyhow::Error) -> Self {
        Self::Fault(format!("{error:#}"))
    }
}

impl std::fmt::Display for Unbuildable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (Self::UnknownLanguage(why)
        | Self::NotInstalled(why)
        | Self::Refused(why)
        | Self::Fault(why)) = self;
        f.write_str(why)
    }
}

impl std::error::Error for Unbuildable {}

/// All that a build is made from.
#[derive(Clone)]
pub struct Recipe {
    pub sources: Sources,
    pub toolchain: Arc<Toolchain>,
    entry: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    InCache,
    /// For mutants, which are many and never seen again.
    WhileUsed,
}

pub struct Builder {
    pub environment: BuildEnvironment,
    pub cache: Cache,
    toolchains: BTreeMap<String, OnceLock<Result<Arc<Toolchain>, String>>>,
}

impl Builder {
    pub fn new(mut environment: BuildEnvironment, cache: Cache) -> Self {
        environment.hidden.push(cache.dir().to_owned());
        let names = environment
            .languages
            .iter()
            .map(|language| language.name.as_str())
            .chain([language::SCRIPTS]);
        let toolchains = names
            .map(|name| (name.to_owned(), OnceLock::new()))
            .collect();
        Self {
            environment,
            cache,
            toolchains,
        }
    }

    pub fn toolchain(&self, language: &Language) -> Result<Arc<Toolchain>, Unbuildable> {
        let found = self.toolchains[&language.name]
            .get_or_init(|| Toolchain::find(language, &self.environment).map(Arc::new));
        found.clone().map_err(Unbuildable::NotInstalled)
    }

    pub fn sources(
        &self,
        source: &Source,
        role: Role,
        build_settings: &BuildSettings,
    ) -> Result<Sources, Unbuildable> {
        Sources::gather(source, role, build_settings, &self.environment)
    }

    pub fn recipe(
        &self,
        source: &Source,
        role: Role,
        build_settings: &BuildSettings,
    ) -> Result<Recipe, Unbuildable> {
        self.recipe_of(self.sources(source, role, build_settings)?, source)
    }

    pub fn recipe_of(&self, sources: Sources, source: &Source) -> Result<Recipe, Unbuildable> {
        Ok(Recipe {
            toolchain: self.toolchain(&sources.language)?,
            sources,
            entry: source.entry.clone(),
        })
    }

    /// The language's own tiny program, if it has one.
    pub fn hello(&self, language: &Arc<Language>) -> Result<Option<Recipe>, Unbuildable> {
        let toolchain = self.toolchain(language)?;
        Ok((!language.hello.is_empty()).then(|| Recipe {
            sources: Sources::single(
                language,
                &format!("hello.{}", language.extensions[0]),
                &language.hello,
            ),
            toolchain,
            entry: None,
        }))
    }

    /// Changes with the content of any source, the flags or the compiler.
    pub fn key(&self, recipe: &Recipe) -> blake3::Hash {
        self.hash(recipe, recipe.sources.digest().as_bytes())
    }

    pub fn is_cached(&self, recipe: &Recipe) -> bool {
        self.cache.get(&self.key(recipe)).is_some()
    }

    /// `Err` is a fault of ours or of the toolchain's; the source's own is the inner error.
    pub fn build(
        &self,
        recipe: &Recipe,
        keep: Keep,
        limits: &Limits,
        launcher: &mut dyn FnMut() -> Result<Launcher>,
        abandon: Abandon<'_>,
    ) -> Result<Result<Program, CompileError>> {
        let Recipe {
            sources,
            toolchain,
            entry,
        } = recipe;
        let program_in =
            |root: &std::path::Path| Program::new(sources, entry.as_deref(), toolchain, root);
        let key = self.key(recipe);
        if let Some(root) = self.cache.get(&key).filter(|_| keep == Keep::InCache) {
            match program_in(&root) {
                Some(program) => return Ok(Ok(program)),
                // Something else has removed files from the cache.
                None => drop(self.cache.remove(&root)),
            }
        }
        let draft = self.cache.draft()?;
        let mut started = launcher()?;
        let mut compiler = self.compiler(recipe, limits, &mut started, abandon)?;
        compiler.may_retry = keep == Keep::InCache;
        if let Err(error) = compiler.compile(sources, draft.path())? {
            if keep == Keep::InCache {
                self.prove_toolchain(recipe, launcher, abandon)?;
            }
            return Ok(Err(error));
        }
        let Some(mut program) = program_in(draft.path()) else {
            if !sources.language.run.mentions("{class}") {
                bail!(
                    "the compile command of {0} made no {{exe}}; check [languages.{0}] in judge.toml",
                    sources.language.name
                );
            }
            return Ok(Err(CompileError {
                reason: Some("no class has a main method".into()),
                message: Vec::new(),
            }));
        };
        if keep == Keep::WhileUsed {
            program.draft = Some(draft);
            return Ok(Ok(program));
        }
        let root = self.cache.publish(draft, &key)?;
        program_in(&root)
            .map(Ok)
            .ok_or_else(|| anyhow::anyhow!("{} is damaged; run `judge clean`", root.display()))
    }

    /// The key of the precompiled header that this recipe would use.
    pub fn precompiled_key(&self, recipe: &Recipe) -> Option<blake3::Hash> {
        let header = recipe.sources.language.precompile.as_ref()?;
        recipe
            .sources
            .files
            .values()
            .any(|text| text.contains_str(header))
            .then(|| self.hash(recipe, header.as_bytes()))
    }

    /// Only speeds builds up, so a compiler that cannot do it is no error.
    pub fn precompile(
        &self,
        recipe: &Recipe,
        launcher: &mut Launcher,
        abandon: Abandon<'_>,
    ) -> Result<()> {
        let (Some(key), Some(header)) = (
            self.precompiled_key(recipe),
            &recipe.sources.language.precompile,
        ) else {
            return Ok(());
        };
        if self.cache.get(&key).is_none() {
            let draft = self.cache.draft()?;
            if self
                .compiler(recipe, &Limits::COMPILER, launcher, abandon)?
                .precompile(&recipe.sources, header, draft.path())?
            {
                self.cache.publish(draft, &key)?;
            }
        }
        Ok(())
    }

    /// A compiler that rejects everything must not cost an author the marks.
    fn prove_toolchain(
        &self,
        failed: &Recipe,
        launcher: &mut dyn FnMut() -> Result<Launcher>,
        abandon: Abandon<'_>,
    ) -> Result<()> {
        let language = &failed.sources.language;
        let Some(hello) = self
            .hello(language)?
            .filter(|hello| self.key(hello) != self.key(failed))
        else {
            return Ok(());
        };
        if let Err(error) =
            self.build(&hello, Keep::InCache, &Limits::COMPILER, launcher, abandon)?
        {
            let said = error.reason.unwrap_or_else(|| {
                error
                    .message
                    .trim_ascii_end()
                    .to_str_lossy()
                    .chars()
                    .take(1000)
                    .collect()
            });
            bail!(
                "the {0} toolchain cannot build even a program that prints hello; check it, and [languages.{0}] in judge.toml:\n{said}",
                language.name
            );
        }
        Ok(())
    }

    fn compiler<'a>(
        &self,
        recipe: &'a Recipe,
        limits: &'a Limits,
        launcher: &'a mut Launcher,
        abandon: Abandon<'a>,
    ) -> Result<Compiler<'a>> {
        let language = &recipe.sources.language;
        let keeps_cache = language.compile.mentions("{cache}")
            || language.env.values().any(|value| value.contains("{cache}"));
        Ok(Compiler {
            toolchain: &recipe.toolchain,
            limits,
            launcher,
            abandon,
            precompiled: self
                .precompiled_key(recipe)
                .and_then(|key| self.cache.get(&key)),
            own_cache: keeps_cache
                .then(|| self.cache.folder(&self.hash(recipe, b"own cache")))
                .transpose()?,
            may_retry: false,
        })
    }

    fn hash(&self, recipe: &Recipe, content: &[u8]) -> blake3::Hash {
        // A build made outside the sandbox may have read what one inside it could not.
        let setting = format!(
            "{} {} {:?}",
            env!("CARGO_PKG_VERSION"),
            self.environment.sandboxed,
            recipe.sources.language
        );
        blake3::Hasher::new()
            .update(recipe.toolchain.identity.as_bytes())
            .update(setting.as_bytes())
            .update(content)
            .finalize()
    }
}
