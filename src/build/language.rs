//! The language table: the built-in entries, changed key by key by the workspace's.

use anyhow::{Result, bail, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// The pseudo-language of a folder that brings its own `build` and `run`.
pub const SCRIPTS: &str = "scripts";

const PLACEHOLDERS: [&str; 9] = [
    "exe",
    "sources",
    "top_sources",
    "main",
    "dir",
    "class",
    "memory_mib",
    "stack_kib",
    "cache",
];

/// Declares each key once, for the table entry and for the settings that change it.
macro_rules! language_keys {
    ($($(#[$doc:meta])* $key:ident: $kind:ty,)*) => {
        #[derive(Clone, Debug, Default, Serialize)]
        pub struct Language {
            pub name: String,
            $(pub $key: $kind,)*
        }

        #[derive(Clone, Debug, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct LanguageSettings {
            $($(#[$doc])* $key: Option<$kind>,)*
        }

        impl Language {
            fn change(&mut self, settings: LanguageSettings) {
                $(if let Some(value) = settings.$key {
                    self.$key = value;
                })*
            }
        }
    };
}

language_keys! {
    /// Of source files, without the dot.
    extensions: Vec<String>,
    /// Extensions of files that are built with the sources but not named on the command line.
    headers: Vec<String>,
    /// Split into words, then filled in; never run through a shell. Empty for no build step.
    compile: CommandLine,
    /// `{exe}` unless set.
    run: CommandLine,
    /// Multiplies the time limit.
    time_factor: Factor,
    /// MiB added to the memory limit for the runtime itself.
    memory_overhead: u32,
    allow_processes: bool,
    env: BTreeMap<String, String>,
    /// More files or folders that the toolchain reads; a path may end in `*`.
    read: Vec<String>,
    /// Programs that the commands start in turn.
    needs: Vec<String>,
    /// Like `needs`, but they may be missing.
    uses: Vec<String>,
    /// Text on standard error that makes a crash a memory error.
    out_of_memory: Vec<String>,
    /// Text on standard error that shows that a checker crashed, whatever its exit code.
    crashed: Vec<String>,
    /// A program that prints `hello`, to tell a broken toolchain from a broken solution.
    hello: String,
    /// How a single file names the files beside it that it needs.
    imports: Vec<Import>,
    /// Words of `compile` to swap for a second attempt.
    retry: BTreeMap<String, String>,
    /// Finds a file, and the name that it should have, in the compiler's message.
    rename: Option<Pattern>,
    /// A header worth precompiling when many sources include it.
    precompile: Option<String>,
    /// Makes a program of a module.
    driver: Option<Driver>,
    /// The syntax that `judge mutate` reads.
    grammar: Option<Grammar>,
    /// In a folder of several languages, files of this one are not the program.
    auxiliary: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct CommandLine(pub Vec<String>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub struct Factor(pub f64);

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Pattern(String);

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Import {
    /// Its first group is `{name}`.
    pub pattern: Pattern,
    /// Each word of the group is a name.
    #[serde(default)]
    pub each_word: bool,
    /// Files or folders to look for beside the importing file, whose own name is `{stem}`.
    pub files: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Driver {
    /// The driver is added to a source that defines this function...
    pub calls: String,
    /// ...and does not define this one.
    pub entry: String,
    /// Appended to the source, which so keeps its name and line numbers.
    pub hook: String,
    pub file: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Grammar {
    Rust,
    C,
    Cpp,
    Python,
}

#[derive(Debug, Deserialize)]
pub struct Probe {
    /// A version number may follow the name.
    pub programs: Vec<String>,
    pub args: Vec<String>,
    #[serde(default)]
    pub label: String,
    /// The folder holds nothing but this toolchain.
    #[serde(default)]
    pub whole_folder: bool,
}

#[derive(Deserialize)]
struct BuiltIn {
    languages: BTreeMap<String, LanguageSettings>,
    probes: Vec<Probe>,
}

#[derive(Debug)]
pub struct Languages {
    /// Those whose extensions the workspace set come first, and so win an extension.
    all: Vec<Arc<Language>>,
    pub probes: Vec<Probe>,
}

impl Languages {
    pub fn new(changes: BTreeMap<String, LanguageSettings>) -> Result<Self> {
        let built_in: BuiltIn = toml::from_str(include_str!("languages.toml"))?;
        let claimed: Vec<_> = changes
            .iter()
            .filter(|(_, settings)| settings.extensions.is_some())
            .map(|(name, _)| name.clone())
            .collect();
        let mut table = BTreeMap::<String, Language>::new();
        for (name, settings) in built_in.languages.into_iter().chain(changes) {
            table.entry(name).or_default().change(settings);
        }
        let mut all = Vec::new();
        for (name, mut language) in table {
            ensure!(
                name == SCRIPTS || !language.extensions.is_empty(),
                "[languages.{name}] is not a built-in language, so it needs `extensions`"
            );
            if language.run.0.is_empty() {
                ensure!(
                    !language.compile.0.is_empty(),
                    "[languages.{name}] needs `compile`, `run` or both"
                );
                language.run = CommandLine(vec!["{exe}".into()]);
            }
            for extension in language.extensions.iter_mut().chain(&mut language.headers) {
                *extension = extension.trim_start_matches('.').to_lowercase();
            }
            all.push(Arc::new(Language { name, ..language }));
        }
        all.sort_by_key(|language| !claimed.contains(&language.name));
        Ok(Self {
            all,
            probes: built_in.probes,
        })
    }

    pub fn named(&self, name: &str) -> Option<&Arc<Language>> {
        self.all.iter().find(|language| language.name == name)
    }

    pub fn of_file(&self, path: &Path) -> Option<&Arc<Language>> {
        self.all.iter().find(|language| language.is_source(path))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Language>> {
        self.all.iter().filter(|language| language.name != SCRIPTS)
    }

    /// For messages: `.c .cpp .go`.
    pub fn known_extensions(&self) -> String {
        let first = self
            .iter()
            .map(|language| format!(".{}", language.extensions[0]));
        first.collect::<Vec<_>>().join(" ")
    }
}

impl Language {
    pub fn is_source(&self, path: &Path) -> bool {
        has_extension(path, &self.extensions)
    }

    pub fn is_code(&self, path: &Path) -> bool {
        self.is_source(path) || has_extension(path, &self.headers)
    }

    /// With the compile command of the second attempt.
    pub fn retried(&self) -> Self {
        let words = self
            .compile
            .0
            .iter()
            .map(|word| self.retry.get(word).unwrap_or(word).clone());
        Self {
            compile: CommandLine(words.collect()),
            ..self.clone()
        }
    }

    pub fn mentions(&self, placeholder: &str) -> bool {
        self.compile.mentions(placeholder) || self.run.mentions(placeholder)
    }
}

fn has_extension(path: &Path, extensions: &[String]) -> bool {
    path.extension().is_some_and(|own| {
        extensions
            .iter()
            .any(|known| own.eq_ignore_ascii_case(known))
    })
}

impl CommandLine {
    pub fn mentions(&self, placeholder: &str) -> bool {
        self.0.iter().any(|word| word.contains(placeholder))
    }
}

impl TryFrom<String> for CommandLine {
    type Error = anyhow::Error;

    fn try_from(line: String) -> Result<Self> {
        let Some(words) = shlex::split(&line) else {
            bail!("a quote in this command is never closed")
        };
        for word in &words {
            let names = word
                .match_indices('{')
                .filter(|(at, _)| !word[..*at].ends_with('$'))
                .filter_map(|(at, _)| word[at + 1..].split_once('}'));
            for (name, _) in names.filter(|(name, _)| {
                !name.is_empty()
                    && name
                        .bytes()
                        .all(|byte| byte.is_ascii_lowercase() || byte == b'_')
            }) {
                ensure!(
                    PLACEHOLDERS.contains(&name),
                    "{{{name}}} is not a placeholder; use one of {{{}}}",
                    PLACEHOLDERS.join("}, {")
                );
                ensure!(
                    !name.ends_with("sources") || word.len() == name.len() + 2,
                    "{{{name}}} stands for several words, so it must stand alone"
                );
            }
        }
        Ok(Self(words))
    }
}

impl Default for Factor {
    fn default() -> Self {
        Self(1.0)
    }
}

impl TryFrom<f64> for Factor {
    type Error = &'static str;

    fn try_from(factor: f64) -> Result<Self, Self::Error> {
        if (0.01..=100.0).contains(&factor) {
            Ok(Self(factor))
        } else {
            Err("a factor must be between 0.01 and 100")
        }
    }
}

impl Pattern {
    /// Compiled on use: most runs need one language's patterns, not all.
    pub fn regex(&self) -> Result<regex::bytes::Regex> {
        Ok(regex::bytes::RegexBuilder::new(&self.0)
            .unicode(false)
            .build()?)
    }
}

impl TryFrom<String> for Pattern {
    type Error = regex_syntax::Error;

    fn try_from(pattern: String) -> Result<Self, Self::Error> {
        regex_syntax::ParserBuilder::new()
            .unicode(false)
            .utf8(false)
            .build()
            .parse(&pattern)?;
        Ok(Self(pattern))
    }
}
