//! One language, with the built-in settings and the workspace's already applied.

use super::values::{CommandLine, Driver, Factor, Grammar, Import, Pattern};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::Path;

/// The name of the entry that stands in for a language when a program's folder has its own `build`
/// and `run` scripts.
pub const SCRIPTS: &str = "scripts";
/// The name of the entry that stands in for a language when a program is already built.
pub const PREBUILT: &str = "executable";
/// The name of the variant of Rust that builds a Cargo package.
pub const CARGO: &str = "cargo";

/// A sanitizer and a lack of optimisation make a program this many times slower and larger.
const DEBUG_TIME_FACTOR: f64 = 10.0;
const DEBUG_MEMORY_FACTOR: u64 = 3;
/// In MiB. AddressSanitizer holds on to freed memory, in order to notice its use.
const DEBUG_MEMORY_OVERHEAD: u32 = 512;

/// Each field but `name` and the last two is a key of [`LanguageSettings`](super::LanguageSettings), which says what
/// it means. All of them are hashed into the cache key of a build.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    pub headers: Vec<String>,
    pub compile: CommandLine,
    pub debug: CommandLine,
    pub run: CommandLine,
    pub time_factor: Factor,
    pub memory_overhead: u32,
    pub allow_processes: bool,
    pub env: BTreeMap<String, String>,
    pub debug_env: BTreeMap<String, String>,
    pub read: Vec<String>,
    pub needs: Vec<String>,
    pub uses: Vec<String>,
    pub out_of_memory: Vec<String>,
    pub crashed: Vec<String>,
    pub hello: String,
    pub imports: Vec<Import>,
    pub package: Option<Pattern>,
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
    /// True if this was made by [`Self::for_debugging`].
    pub is_debug: bool,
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
        let name = path.file_name().unwrap_or_default();
        let is_name_of_header = |header: &String| name.eq_ignore_ascii_case(header);
        self.is_source(path)
            || has_extension(path, &self.headers)
            || self.headers.iter().any(is_name_of_header)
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

    /// This language, but with its `debug` command and limits that allow for it. `None` if it has no
    /// such command.
    pub fn for_debugging(&self) -> Option<Self> {
        if self.debug.words.is_empty() {
            return None;
        }
        let mut language = self.clone();
        language.compile = self.debug.clone();
        language.env.extend(self.debug_env.clone());
        language.time_factor.value *= DEBUG_TIME_FACTOR;
        language.memory_overhead += DEBUG_MEMORY_OVERHEAD;
        // Clang's sanitizers start a program to turn addresses into lines.
        language.allow_processes = true;
        language.is_debug = true;
        Some(language)
    }

    /// What the memory limit is multiplied by.
    pub fn memory_factor(&self) -> u64 {
        if self.is_debug {
            DEBUG_MEMORY_FACTOR
        } else {
            1
        }
    }

    /// False for the entries that only stand in for a language.
    pub fn is_real(&self) -> bool {
        self.name != SCRIPTS && self.name != PREBUILT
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
