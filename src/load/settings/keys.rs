//! The keys of `judge.toml` and `problem.toml`.
//!
//! The doc comments on these types are published: they are the descriptions that `judge schema`
//! prints. After changing one, run `scripts/update-docs.py`.
//!
//! Several tables share keys. Serde's `flatten` would lose both the check for unknown keys and the
//! line of an error, so two macros add the shared keys to each struct instead. A `Spanned` value
//! remembers its place in the file, for `SettingsFile::error`.

use super::comparison::ComparisonKeys;
use super::file::SettingsFile;
use crate::build::LanguageSettings;
use crate::load::units::{FloatTolerance, Points, Seconds, Size, Word};
use crate::model::{Comparison, Equivalent, Layout, Protocol, Verdict};
use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::Spanned;

/// Declares a struct with the given fields and the keys about comparing outputs. A workspace, a
/// problem and a group all have those.
macro_rules! with_comparison_keys {
    ($(#[$doc:meta])* $name:ident { $($fields:tt)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            /// How an output is compared with its expected file. "lines" by default.
            #[schemars(with = "Option<Layout>")]
            pub compare: Option<Spanned<Layout>>,
            /// Treat upper-case and lower-case letters as equal.
            pub ignore_case: Option<bool>,
            /// The absolute or relative error that a number may have. Implies `compare = "tokens"`,
            /// unless that is "numbers".
            pub float_tolerance: Option<FloatTolerance>,
            $($fields)*
        }

        impl $name {
            /// `inherited`, changed by the keys that this table sets.
            pub fn comparison(
                &self,
                inherited: Comparison,
                file: &SettingsFile,
            ) -> Result<Comparison> {
                let keys = ComparisonKeys {
                    compare: self.compare.as_ref(),
                    ignore_case: self.ignore_case,
                    float_tolerance: self.float_tolerance,
                };
                keys.apply_to(inherited, file)
            }
        }
    };
}

/// Declares a struct with the given fields and every key that a workspace can set for all its
/// problems and a problem can override.
macro_rules! with_shared_keys {
    ($(#[$doc:meta])* $name:ident { $($fields:tt)* }) => {
        with_comparison_keys! {
            $(#[$doc])*
            $name {
                /// A solution's CPU time on one case, in seconds or like "500ms". 2 by default.
                pub time_limit: Option<Seconds>,
                /// A solution's memory, in MiB or like "1GiB". 256 by default.
                pub memory_limit: Option<Size>,
                /// The most that a solution may print on one case, in MiB. 64 by default.
                pub output_limit: Option<Size>,
                /// Use inputs and expected files byte for byte, without converting line ends.
                pub binary: Option<bool>,
                /// The name under which the input also lies in the working folder, such as "sum.in".
                pub input_file: Option<String>,
                /// The file that is judged in place of standard output, such as "sum.out".
                pub output_file: Option<String>,
                /// Let solutions start processes. Threads are always allowed.
                pub allow_processes: Option<bool>,
                /// A compiler's CPU time, in seconds. 30 by default.
                pub compile_time_limit: Option<Seconds>,
                /// A compiler's memory, in MiB. 2048 by default.
                pub compile_memory_limit: Option<Size>,
                /// CPU seconds for a checker, interactor, validator or generator. 10 by default.
                pub helper_time_limit: Option<Seconds>,
                $($fields)*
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
        /// Folders of headers and modules that any program may import, such as testlib.h.
        #[schemars(with = "Vec<String>")]
        #[serde(default)]
        pub include_paths: Vec<Spanned<String>>,
        /// The most that the build cache may keep, in MiB. 1024 by default.
        pub cache_limit: Option<Size>,
        /// Each table changes some keys of a built-in language, or adds a new language.
        #[serde(default)]
        pub languages: BTreeMap<String, LanguageSettings>,
    }
}

with_shared_keys! {
    /// The settings of one problem: problem.toml.
    ProblemSettings {
        pub title: Option<String>,
        /// Globs for the groups or cases that a student's feedback may show. ["sample"] by default.
        #[schemars(with = "Option<Vec<String>>")]
        pub public: Option<Vec<Spanned<String>>>,
        /// Globs for the paths in the problem's folder that are not cases, such as "old/**".
        #[schemars(with = "Vec<String>")]
        #[serde(default)]
        pub ignore: Vec<Spanned<String>>,
        /// Files or folders in the problem's folder that start in every case's working folder.
        #[schemars(with = "Vec<String>")]
        #[serde(default)]
        pub files: Vec<Spanned<String>>,
        /// The only languages that a solution may be in. Any other gets the verdict CE.
        #[schemars(with = "Option<Vec<String>>")]
        pub languages: Option<Vec<Spanned<String>>>,
        /// What all the cases are worth together, if no group has points. 100 by default.
        #[schemars(with = "Option<Points>")]
        pub points: Option<Spanned<Points>>,
        /// How the checker and the interactor are called.
        pub protocol: Option<Protocol>,
        /// The settings of each group of cases. A group is a folder in tests/, and has its name.
        #[schemars(with = "BTreeMap<String, GroupSettings>")]
        #[serde(default)]
        pub groups: BTreeMap<Spanned<String>, GroupSettings>,
        /// The cases that `judge gen` writes.
        #[serde(default)]
        pub generate: Vec<GenerateSettings>,
        /// What a submission must get, by its path in submissions/.
        #[schemars(with = "BTreeMap<String, SubmissionSettings>")]
        #[serde(default)]
        pub submissions: BTreeMap<Spanned<String>, SubmissionSettings>,
        /// Mutants that no valid input can expose, which `judge mutate` should not count.
        #[serde(default)]
        pub equivalent: Vec<Equivalent>,
    }
}

with_comparison_keys! {
    /// The settings of one group of cases.
    GroupSettings {
        /// The most that the group can earn.
        pub points: Option<Points>,
        /// How the results of the group's cases decide its points.
        pub scoring: Option<Scoring>,
        /// Other groups that must pass in full, or else this group earns nothing.
        #[schemars(with = "Vec<String>")]
        #[serde(default)]
        pub requires: Vec<Spanned<String>>,
        /// The arguments that the validator gets with this group's inputs, such as their limits.
        #[serde(default)]
        pub validator_args: Vec<Word>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    /// The case with the lowest score decides the group's points. This is the default.
    All,
    /// The points are shared evenly among the cases.
    Each,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GenerateSettings {
    /// The name of the case to write, as GROUP/CASE.
    #[schemars(with = "String")]
    pub case: Spanned<String>,
    /// The NAME of generators/NAME.EXT. By default, the generator is generator.EXT.
    #[schemars(with = "Option<String>")]
    pub generator: Option<Spanned<String>>,
    /// The arguments that the generator is run with.
    pub args: Vec<Word>,
}

/// What a submission must get, besides what its folder says.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SubmissionSettings {
    /// Its score, or its lowest and highest, such as [30, 50].
    pub score: Option<StatedScore>,
    /// By the name of a group: its verdict, or the verdicts that it may get.
    #[schemars(with = "BTreeMap<String, StatedVerdicts>")]
    #[serde(default)]
    pub groups: BTreeMap<Spanned<String>, StatedVerdicts>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected a score such as 40, or a range such as [30, 50]"
)]
pub enum StatedScore {
    Exactly(Points),
    Between([Points; 2]),
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected one of AC, PC, WA, TLE, MLE, OLE and RE, or a list of them"
)]
pub enum StatedVerdicts {
    One(Verdict),
    AnyOf(Vec<Verdict>),
}

/// The settings of one case: CASE.toml.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CaseFileSettings {
    /// The arguments that the solution is run with.
    #[schemars(with = "Vec<Word>")]
    pub args: Vec<Spanned<Word>>,
    /// The code that the solution must exit with.
    pub exit_code: u8,
}
