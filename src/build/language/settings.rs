//! The keys of a `[languages.NAME]` table, in `languages.toml` or in a workspace's `judge.toml`.
//!
//! Users read the comments on the keys, because they are the descriptions in the JSON schema. After
//! changing one, run `judge schema judge > docs/schemas/judge.json`.
//!
//! A new key needs a field here, a field in [`Language`], and a line in `apply_to`.

use super::definition::Language;
use super::values::{CommandLine, Driver, Factor, Grammar, Import, Pattern};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LanguageSettings {
    /// The extensions of source files, without the dot.
    extensions: Option<Vec<String>>,
    /// The extensions of files that accompany the source files, but are not named in a command.
    /// For a file without an extension, such as `Makefile`, give its name.
    headers: Option<Vec<String>>,
    /// The command that builds the program. No shell is involved. If empty, nothing is built.
    compile: Option<CommandLine>,
    /// The command that builds the program under `--debug`. If only `compile` is set, this becomes
    /// that command with the built-in flags for debugging.
    debug: Option<CommandLine>,
    /// The command that runs the program. The default is `{exe}`.
    run: Option<CommandLine>,
    /// A number by which the time limit is multiplied.
    time_factor: Option<Factor>,
    /// MiB that are added to the memory limit, for the language's runtime.
    memory_overhead: Option<u32>,
    /// Lets the program start processes.
    allow_processes: Option<bool>,
    /// Environment variables for both commands.
    env: Option<BTreeMap<String, String>>,
    /// More environment variables under `--debug`.
    debug_env: Option<BTreeMap<String, String>>,
    /// More files or folders that the compiler or runtime reads. A path may end in `*`.
    read: Option<Vec<String>>,
    /// Other programs that the commands start, and that must be installed.
    needs: Option<Vec<String>>,
    /// Like `needs`, for programs that may be missing.
    uses: Option<Vec<String>>,
    /// If a program crashes with one of these texts on standard error, its verdict is `MLE`.
    out_of_memory: Option<Vec<String>>,
    /// A checker with one of these texts on standard error has crashed, whatever its exit code.
    crashed: Option<Vec<String>>,
    /// The source of a program that prints `hello`. If it does not build, the compiler is broken.
    hello: Option<String>,
    /// The ways in which a file can import other files, which are then built with it.
    imports: Option<Vec<Import>>,
    /// A regular expression for the dotted name (group 1) of the package that a file declares. An
    /// imported file is put in the folder of that name.
    package: Option<Option<Pattern>>,
    /// If `compile` rejects a program, it is tried again with these of its words replaced.
    retry: Option<BTreeMap<String, String>>,
    /// A regular expression for a compiler's demand to rename a file (group 1) to a name (group 2).
    /// Without group 1 it is the main file, and without group 2 it gets a plain name.
    rename: Option<Option<Pattern>>,
    /// The content of files, by name, that are added to a program which lacks them.
    default_files: Option<BTreeMap<String, String>>,
    /// A header that is compiled once, ahead of time, when many programs include it.
    precompile: Option<Option<String>>,
    /// Code that supplies the main function for a source file that has none.
    driver: Option<Option<Driver>>,
    /// The grammar with which source files are parsed, for `judge mutate`, for `driver`, and to find
    /// the programs in a hand-in.
    grammar: Option<Option<Grammar>>,
    /// If true, this language is not chosen for a folder that also has files in another language.
    auxiliary: Option<bool>,
    /// The language whose files this one runs in another way. Its keys are this one's defaults.
    pub(super) variant_of: Option<String>,
}

impl LanguageSettings {
    pub(super) fn sets_extensions(&self) -> bool {
        self.extensions.is_some()
    }

    pub(super) fn sets_commands(&self) -> bool {
        self.compile.is_some() || self.run.is_some()
    }

    /// Copies the keys that are set into `language`, and leaves its other fields as they are.
    pub(super) fn apply_to(self, language: &mut Language) {
        replace_if_set(&mut language.extensions, self.extensions);
        replace_if_set(&mut language.headers, self.headers);
        if let Some(compile) = &self.compile {
            language.debug = debug_command_like(compile, language);
        }
        replace_if_set(&mut language.compile, self.compile);
        replace_if_set(&mut language.debug, self.debug);
        replace_if_set(&mut language.debug_env, self.debug_env);
        replace_if_set(&mut language.package, self.package);
        replace_if_set(&mut language.run, self.run);
        replace_if_set(&mut language.time_factor, self.time_factor);
        replace_if_set(&mut language.memory_overhead, self.memory_overhead);
        replace_if_set(&mut language.allow_processes, self.allow_processes);
        replace_if_set(&mut language.env, self.env);
        replace_if_set(&mut language.read, self.read);
        replace_if_set(&mut language.needs, self.needs);
        replace_if_set(&mut language.uses, self.uses);
        replace_if_set(&mut language.out_of_memory, self.out_of_memory);
        replace_if_set(&mut language.crashed, self.crashed);
        replace_if_set(&mut language.hello, self.hello);
        replace_if_set(&mut language.imports, self.imports);
        replace_if_set(&mut language.retry, self.retry);
        replace_if_set(&mut language.rename, self.rename);
        replace_if_set(&mut language.default_files, self.default_files);
        replace_if_set(&mut language.precompile, self.precompile);
        replace_if_set(&mut language.driver, self.driver);
        replace_if_set(&mut language.grammar, self.grammar);
        replace_if_set(&mut language.auxiliary, self.auxiliary);
        replace_if_set(&mut language.variant_of, self.variant_of.map(Some));
    }
}

/// Changes `compile` in the way that the language's `debug` command differs from its own `compile`,
/// so that the user's compiler, standard and folders of headers also apply under `--debug`.
fn debug_command_like(compile: &CommandLine, language: &Language) -> CommandLine {
    let (usual, debug) = (&language.compile.words, &language.debug.words);
    if debug.is_empty() || compile.words.is_empty() {
        return CommandLine::default();
    }
    let mut words = compile.words.clone();
    words.retain(|word| debug.contains(word) || !usual.contains(word));
    words.extend(debug.iter().filter(|word| !usual.contains(word)).cloned());
    CommandLine { words }
}

fn replace_if_set<T>(field: &mut T, setting: Option<T>) {
    if let Some(value) = setting {
        *field = value;
    }
}
