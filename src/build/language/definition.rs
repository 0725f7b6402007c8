//! One language, with the built-in settings and the workspace's already applied.

use super::values::{CommandLine, Driver, Factor, Grammar, Import, Pattern};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::Path;

/// The name of the entry that stands in for a language when a program's folder has its own `build`
/// and `run` scripts.
pub const SCRIPTS: &str = "scripts";

/// Each field but `name` and `has_own_commands` is a key of [`LanguageSettings`](super::LanguageSettings), which says what
/// it means. All of them are hashed into the cache key of a build.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    pub headers: Vec<String>,
    pub compile: CommandLine,
    pub run: CommandLine,
    pub time_factor: Factor,
    pub memory_overhead: u32,
    pub allow_processes: bool,
    pub env: BTreeMap<String, String>,
    pub read: Vec<String>,
    pub needs: Vec<String>,
    pub uses: Vec<String>,
    pub out_of_memory: Vec<String>,
    pub crashed: Vec<String>,
    pub hello: String,
    pub imports: Vec<Import>,
    pub retry: BTreeMap<String, String>,
    pub rename: Option<Pattern>,
    pub default_files: BTreeMap<String, String>,
    pub precompile: Option<String>,
    pub driver: Option<Driver>,
    pub grammar: Option<Grammar>,
    pub auxiliary: bool,
    pub variant_of: Option<String>,
    /// True if the workspace has set `compile` or `run`.
    pub has_own_commands: bool,
}

impl Language {
    /// The name that stands for this language in a problem's `include/` and `languages`.
    pub fn family(&self) -> &str {
        self.variant_of.as_deref().unwrap_or(&self.name)
    }

    pub fn is_source(&self, path: &Path) -> bool {
        has_extension(path, &self.extensions)
    }

    /// Whether this is a source file or a header.
    pub fn is_code(&self, path: &Path) -> bool {
        self.is_source(path) || has_extension(path, &self.headers)
    }

    /// This language, but with the compile command for a second attempt.
    pub fn retried(&self) -> Self {
        let mut retried = self.clone();
        for word in &mut retried.compile.words {
            if let Some(replacement) = self.retry.get(word) {
                word.clone_from(replacement);
            }
        }
        retried
    }

    /// Whether the compile command or the run command uses this placeholder.
    pub fn mentions(&self, placeholder: &str) -> bool {
        self.compile.mentions(placeholder) || self.run.mentions(placeholder)
    }
}

fn has_extension(path: &Path, extensions: &[String]) -> bool {
    let Some(actual) = path.extension() else {
        return false;
    };
    extensions
        .iter()
        .any(|extension| actual.eq_ignore_ascii_case(extension))
}
