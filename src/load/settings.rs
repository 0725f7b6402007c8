//! `judge.toml` and `problem.toml`.

use super::units::{FloatTolerance, Points, Seconds, Size, Word};
use crate::build::LanguageSettings;
use crate::files;
use crate::model::{Comparison, Equivalent, Layout, LetterCase, Protocol, Tolerance};
use anyhow::{Result, anyhow};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use toml::Spanned;

/// Serde's `flatten` would lose both the check for unknown keys and the line of an error, so the
/// keys that several tables share are spliced into each by these two macros.
macro_rules! with_comparison_keys {
    ($(#[$doc:meta])* $name:ident { $($own:tt)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            /// How an output is compared with its expected file.
            #[schemars(with = "Option<Layout>")]
            pub compare: Option<Spanned<Layout>>,
            pub ignore_case: Option<bool>,
            /// Absolute or relative; implies `compare = "tokens"`.
            pub float_tolerance: Option<FloatTolerance>,
            $($own)*
        }

        impl $name {
            /// `inherited`, with what this table says.
            pub fn comparison(&self, inherited: Comparison, file: &SettingsFile) -> Result<Comparison> {
                refine(inherited, self.compare.as_ref(), self.ignore_case, self.float_tolerance, file)
            }
        }
    };
}

macro_rules! with_shared_keys {
    ($(#[$doc:meta])* $name:ident { $($own:tt)* }) => {
        with_comparison_keys! {
            $(#[$doc])*
            $name {
                /// CPU seconds, or text such as "500ms". 2 by default.
                pub time_limit: Option<Seconds>,
                /// MiB, or text such as "1GiB". 256 by default.
                pub memory_limit: Option<Size>,
                /// MiB. 64 by default.
                pub output_limit: Option<Size>,
                /// Use inputs and expected files byte for byte.
                pub binary: Option<bool>,
                /// Let solutions start processes; threads are always allowed.
                pub allow_processes: Option<bool>,
                /// CPU seconds for a compiler. 30 by default.
                pub compile_time_limit: Option<Seconds>,
                /// MiB for a compiler. 2048 by default.
                pub compile_memory_limit: Option<Size>,
                /// CPU seconds for a checker, interactor, validator or generator. 10 by default.
                pub helper_time_limit: Option<Seconds>,
                $($own)*
            }
        }
    };
}

with_shared_keys! {
    /// The settings of a workspace: judge.toml.
    WorkspaceSettings {
        /// The folders that hold problems. ["problems"] by default.
        #[schemars(with = "Option<Vec<String>>")]
        pub problems: Option<Vec<Spanned<String>>>,
        /// Folders of headers and modules that any program may import, such as testlib's.
        #[schemars(with = "Vec<String>")]
        #[serde(default)]
        pub include_paths: Vec<Spanned<String>>,
        /// MiB that the build cache may keep. 1024 by default.
        pub cache_limit: Option<Size>,
        /// Changes a built-in language key by key, or adds a new one.
        #[serde(default)]
        pub languages: BTreeMap<String, LanguageSettings>,
    }
}

with_shared_keys! {
    /// The settings of one problem: problem.toml.
    ProblemSettings {
        pub title: Option<String>,
        /// The groups whose data a student's feedback may show. ["sample"] by default.
        #[schemars(with = "Option<Vec<String>>")]
        pub public: Option<Vec<Spanned<String>>>,
        /// How the checker and the interactor are called.
        pub protocol: Option<Protocol>,
        /// By the name of a folder in tests/.
        #[schemars(with = "BTreeMap<String, GroupSettings>")]
        #[serde(default)]
        pub groups: BTreeMap<Spanned<String>, GroupSettings>,
        /// The cases that `judge gen` writes.
        #[serde(default)]
        pub generate: Vec<GenerateSettings>,
        /// Mutants that `judge mutate` should not count.
        #[serde(default)]
        pub equivalent: Vec<Equivalent>,
    }
}

with_comparison_keys! {
    GroupSettings {
        pub points: Option<Points>,
        pub scoring: Option<Scoring>,
        /// The group is worth 0 unless these pass in full.
        #[schemars(with = "Vec<String>")]
        #[serde(default)]
        pub requires: Vec<Spanned<String>>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    /// The worst case decides. The default.
    All,
    /// The points are shared evenly among the cases.
    Each,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GenerateSettings {
    /// GROUP/CASE.
    #[schemars(with = "String")]
    pub case: Spanned<String>,
    /// For the generator.
    pub args: Vec<Word>,
}

/// A settings file's text, kept so that later errors can show their line.
#[derive(Default)]
pub struct SettingsFile {
    path: PathBuf,
    text: String,
}

impl SettingsFile {
    /// A file that is not there has every default.
    pub fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<(T, Self)> {
        if path.symlink_metadata().is_err() {
            return Ok(Default::default());
        }
        let file = Self {
            path: path.to_owned(),
            text: files::read_settings(path)?,
        };
        match toml::from_str(&file.text) {
            Ok(settings) => Ok((settings, file)),
            Err(error) => Err(file.error(
                error.span().unwrap_or_default(),
                &error.message().replace("unknown field", "unknown key"),
            )),
        }
    }

    pub fn error(&self, span: Range<usize>, message: &str) -> anyhow::Error {
        let before = self.text.get(..span.start).unwrap_or_default();
        let number = before.matches('\n').count() + 1;
        let line: String = self
            .text
            .lines()
            .nth(number - 1)
            .unwrap_or_default()
            .chars()
            .take(200)
            .collect();
        anyhow!(
            "{}:{number}: {message}\n{number:>4} | {line}",
            files::shown(&self.path)
        )
    }
}

fn refine(
    mut comparison: Comparison,
    layout: Option<&Spanned<Layout>>,
    ignore_case: Option<bool>,
    tolerance: Option<FloatTolerance>,
    file: &SettingsFile,
) -> Result<Comparison> {
    if let Some(layout) = layout {
        comparison.layout = *layout.get_ref();
        if comparison.layout == Layout::Exact && tolerance.is_some() {
            return Err(file.error(
                layout.span(),
                "an exact comparison cannot have a float_tolerance; remove one of the two",
            ));
        }
        // Asking for lines or bytes overrides a tolerance that was only inherited.
        comparison.tolerance = comparison
            .tolerance
            .filter(|_| comparison.layout == Layout::Tokens);
    }
    if let Some(FloatTolerance(tolerance)) = tolerance {
        comparison.layout = Layout::Tokens;
        comparison.tolerance = Some(Tolerance {
            absolute: tolerance,
            relative: tolerance,
            exact_integers: true,
        });
    }
    if let Some(ignore) = ignore_case {
        comparison.letter_case = if ignore {
            LetterCase::Ignore
        } else {
            LetterCase::Matters
        };
    }
    Ok(comparison)
}
