//! A program that is ready to run, and the command that starts it.

use super::command::{Access, Bounds, Command, Tracing};
use super::placeholders::Placeholders;
use crate::files;
use crate::model::{BuildFacts, Limits, MIB, RuntimeMessages};
use blake3::Hash;
use rustix::process::{Resource, getrlimit};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

/// The largest stack that the JVM accepts as a flag. No recursion needs more.
const MAX_STACK_FLAG: u64 = 1024 * MIB;

/// A built solution or helper, or a compiler.
pub struct Program {
    /// The words of its command, such as `python3` and `{main}`.
    pub words: Vec<String>,
    /// The full path of the tool that the first word names. `None` if it names no tool.
    pub tool: Option<PathBuf>,
    /// The values for the words and the environment, except those that depend on the limits.
    pub placeholders: Placeholders,
    /// The variables that its language sets.
    pub env: BTreeMap<String, String>,
    /// The value of `PATH`.
    pub search_path: OsString,
    /// What the sandbox lets it read: its own build, its toolchain and the system's software.
    pub readable: Vec<PathBuf>,
    /// The paths that its language's settings name, which may lead through symbolic links.
    pub named_paths: Vec<PathBuf>,
    /// Where its sources and its executable lie.
    pub dir: PathBuf,
    /// Files in `dir` that are copied into the working folder for every run.
    pub data_files: Vec<PathBuf>,
    /// A run counts only if these are still whole after it.
    pub build_files: Vec<BuildFile>,
    /// A hash of those files, and of the headers that they were made from. `None` for a compiler.
    pub build_hash: Option<Hash>,
    /// The name of its language, if that is a variant of another, such as `pypy`.
    pub variant: Option<String>,
    /// True if its source has a name such as `sum.in` in quotes.
    pub names_input_file: bool,
    /// True if this is not a debug build, and its language has one that would explain a crash.
    pub has_debug_build: bool,
    /// In a debug build, the names of its author's files. Otherwise empty.
    pub debugged_files: Vec<String>,
    /// What the compiler of a debug build said.
    pub warnings: Vec<u8>,
    pub allowances: Allowances,
    pub runtime_messages: Arc<RuntimeMessages>,
}

/// A file in the cache that a program needs.
pub struct BuildFile {
    pub path: PathBuf,
    pub length: u64,
}

/// What a language gets on top of a problem's limits.
#[derive(Clone, Copy)]
pub struct Allowances {
    pub time_factor: f64,
    pub memory_factor: u64,
    /// Bytes for the runtime itself.
    pub extra_memory: u64,
    pub allow_processes: bool,
}

impl Allowances {
    pub const NONE: Self = Self {
        time_factor: 1.0,
        memory_factor: 1,
        extra_memory: 0,
        allow_processes: false,
    };

    pub fn added_to(self, limits: &Limits) -> Limits {
        Limits {
            time: limits.time.mul_f64(self.time_factor),
            memory: limits.memory * self.memory_factor + self.extra_memory,
            allow_processes: limits.allow_processes || self.allow_processes,
            ..*limits
        }
    }
}

impl Program {
    pub fn build_facts(&self) -> BuildFacts {
        BuildFacts {
            time_factor: self.allowances.time_factor,
            variant: self.variant.clone(),
            warnings: self.warnings.clone(),
        }
    }

    /// Two programs with the same identity behave alike.
    pub fn identity(&self) -> Hash {
        // The command has the toolchain, the environment and the allowances, under any limits.
        files::hash_value(&(self.build_hash, self.command(&Limits::SOLUTION)))
    }

    /// The command that starts this program under the problem's `limits`, with no arguments.
    pub(super) fn command(&self, limits: &Limits) -> Command {
        let stack = stack_granted(limits.memory * self.allowances.memory_factor);
        // A runtime that is told the size of the whole stack overruns it before it notices.
        let stack_flag_kib = stack.min(MAX_STACK_FLAG) / 1024 * 9 / 10;
        let placeholders = self
            .placeholders
            .clone()
            .with("{memory_mib}", limits.memory.div_ceil(MIB).to_string())
            .with("{stack_kib}", stack_flag_kib.to_string());

        let mut argv = placeholders.fill(&self.words);
        if let Some(tool) = &self.tool {
            argv[0] = tool.into();
        }
        let allowed = self.allowances.added_to(limits);
        Command {
            argv,
            env: self.environment(&placeholders),
            cwd: None,
            access: Access {
                read: self.readable.clone(),
                write: Vec::new(),
                named: self.named_paths.clone(),
                read_only_folder: !limits.allow_writing,
            },
            bounds: Bounds {
                cpu: allowed.time,
                wall: allowed.wall(),
                memory: allowed.memory,
                stack,
                output: allowed.output,
            },
            tracing: Tracing::Off,
            core: None,
        }
    }

    /// If a name occurs twice, a program reads the first. So the language's variables come first.
    fn environment(&self, placeholders: &Placeholders) -> Vec<OsString> {
        let mut env = Vec::new();
        for (name, value) in &self.env {
            env.push(placeholders.fill_word(&format!("{name}={value}")));
        }
        let mut path = OsString::from("PATH=");
        path.push(&self.search_path);
        env.push(path);
        env.push("LANG=C.UTF-8".into());
        env
    }
}

/// No process can raise its hard limit, so a program may get a smaller stack than is wanted.
fn stack_granted(wanted: u64) -> u64 {
    match getrlimit(Resource::Stack).maximum {
        Some(hard_limit) => wanted.min(hard_limit),
        None => wanted,
    }
}
