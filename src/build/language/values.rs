//! The types of the values in a language's settings.
//!
//! Values are checked while the settings are parsed, so that an error can point to its line. The
//! `///` comments on these types and their fields are the descriptions in the JSON schema.

use anyhow::{Result, bail, ensure};
use regex::bytes::{Regex, RegexBuilder};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The names that may stand between braces in a command.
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
/// The placeholders that are replaced by any number of words.
const LIST_PLACEHOLDERS: [&str; 2] = ["sources", "top_sources"];

/// A command, which is split into words as a shell would. It may hold placeholders like `{main}`.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct CommandLine {
    pub words: Vec<String>,
}

impl CommandLine {
    pub fn mentions(&self, text: &str) -> bool {
        self.words.iter().any(|word| word.contains(text))
    }
}

impl TryFrom<String> for CommandLine {
    type Error = anyhow::Error;

    fn try_from(line: String) -> Result<Self> {
        let Some(words) = shlex::split(&line) else {
            bail!("a quote in this command is never closed")
        };
        for word in &words {
            check_placeholders(word)?;
        }
        Ok(Self { words })
    }
}

fn check_placeholders(word: &str) -> Result<()> {
    for name in placeholder_names(word) {
        ensure!(
            PLACEHOLDERS.contains(&name),
            "{{{name}}} is not a placeholder; use one of {{{}}}",
            PLACEHOLDERS.join("}, {")
        );
        let is_whole_word = word == format!("{{{name}}}");
        ensure!(
            is_whole_word || !LIST_PLACEHOLDERS.contains(&name),
            "{{{name}}} stands for several words, so it must stand alone"
        );
    }
    Ok(())
}

/// The names in `word` that are written like placeholders. A word may be a script for `sh -c`, so
/// other uses of braces, such as `${name}` and `{ echo; }`, are left alone.
fn placeholder_names(word: &str) -> Vec<&str> {
    let is_name_byte = |byte: u8| byte.is_ascii_lowercase() || byte == b'_';
    let mut names = Vec::new();
    for (brace, _) in word.match_indices('{') {
        let is_shell_variable = word[..brace].ends_with('$');
        if !is_shell_variable
            && let Some((name, _)) = word[brace + 1..].split_once('}')
            && !name.is_empty()
            && name.bytes().all(is_name_byte)
        {
            names.push(name);
        }
    }
    names
}

/// A number from 0.01 to 100.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub struct Factor {
    pub value: f64,
}

impl Default for Factor {
    fn default() -> Self {
        Self { value: 1.0 }
    }
}

impl TryFrom<f64> for Factor {
    type Error = &'static str;

    fn try_from(value: f64) -> Result<Self, Self::Error> {
        if (0.01..=100.0).contains(&value) {
            Ok(Self { value })
        } else {
            Err("a factor must be between 0.01 and 100")
        }
    }
}

/// A regular expression, which is matched against bytes.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Pattern {
    text: String,
}

impl Pattern {
    /// Patterns are compiled only when they are used, because compiling is slow and most runs need
    /// the patterns of just one language.
    pub fn regex(&self) -> Result<Regex> {
        Ok(RegexBuilder::new(&self.text).unicode(false).build()?)
    }
}

impl TryFrom<String> for Pattern {
    type Error = regex_syntax::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        regex_syntax::ParserBuilder::new()
            .unicode(false)
            .utf8(false)
            .build()
            .parse(&text)?;
        Ok(Self { text })
    }
}

/// One way in which a file can import another, such as `#include "NAME"`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Import {
    /// Matches an import. Its first group is the imported name, which `{name}` stands for.
    pub pattern: Pattern,
    /// If true, each word in that group is a name of its own, as in `import a, b`.
    #[serde(default)]
    pub each_word: bool,
    /// If true, the name is like `util.Adder`, and may start from a folder further up.
    #[serde(default)]
    pub dotted: bool,
    /// If true, the name is also tried without its first folders, which may name the whole program.
    #[serde(default)]
    pub each_ending: bool,
    /// Paths to try beside the importing file, and then beside the main file. `{stem}` is the
    /// importing file's name without its extension.
    pub files: Vec<String>,
    /// Files beside the main file that are needed too, if this import leads anywhere.
    #[serde(default)]
    pub brings: Vec<String>,
}

/// Code that is added to a main file which defines the function `calls`, but not `entry`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Driver {
    /// The function that the driver calls, such as `solve`.
    pub calls: String,
    /// The function that the driver defines, such as `main`.
    pub entry: String,
    /// A line that brings in the driver's file. It is appended, so line numbers do not change.
    pub hook: String,
    /// The name of the driver's file, which is put beside the main file.
    pub file: String,
    /// The content of the driver's file.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Grammar {
    Rust,
    C,
    Cpp,
    Python,
    Java,
    Go,
}
