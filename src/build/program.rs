//! A built program, and the command that runs it. Solutions, checkers, validators, generators
//! and mutants are all this one type.

use super::language::Language;
use super::template::Values;
use super::toolchain::Toolchain;
use super::{EXE, Sources};
use crate::exec::{self, Access, Bounds};
use crate::files;
use crate::model::{Limits, MIB};
use bstr::ByteSlice;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

/// The largest that the JVM takes, and more than any recursion needs.
const MAX_STACK_FLAG: u64 = 1024 * MIB;

pub struct Program {
    pub language: Arc<Language>,
    /// Where its sources and executable lie.
    pub dir: PathBuf,
    /// Files in `dir` that start out in the working folder.
    pub data: Vec<PathBuf>,
    toolchain: Arc<Toolchain>,
    root: PathBuf,
    values: Values,
    /// Keeps an uncached build alive.
    pub(super) draft: Option<TempDir>,
}

impl Program {
    /// `None` if the build in `root` lacks what the run command needs.
    pub(super) fn new(
        sources: &Sources,
        entry: Option<&str>,
        toolchain: &Arc<Toolchain>,
        root: &Path,
    ) -> Option<Self> {
        let dir = sources.dir_in(root);
        let run = &sources.language.run;
        let mut values = Values::default()
            .with("{exe}", dir.join(EXE))
            .with("{dir}", &dir)
            .with("{main}", dir.join(&sources.main))
            .with_all(
                "{sources}",
                sources.compiled.iter().map(|name| dir.join(name)),
            );
        if run.mentions("{class}") {
            values = values.with("{class}", main_class(&dir, entry, sources)?);
        }
        if (run.mentions("{exe}") && !dir.join(EXE).is_file())
            || (run.mentions("{main}") && !dir.join(&sources.main).is_file())
        {
            return None;
        }
        Some(Self {
            language: sources.language.clone(),
            data: sources.data.clone(),
            toolchain: toolchain.clone(),
            root: root.to_owned(),
            dir,
            values,
            draft: None,
        })
    }

    /// The problem's limits, with the allowances of this program's language.
    pub fn limits(&self, limits: &Limits) -> Limits {
        Limits {
            time: limits.time.mul_f64(self.language.time_factor.0),
            memory: limits.memory + u64::from(self.language.memory_overhead) * MIB,
            allow_processes: limits.allow_processes || self.language.allow_processes,
            ..*limits
        }
    }

    /// `limits` are the problem's own; the allowances are added here.
    pub fn command(&self, limits: &Limits, args: &[impl Into<OsString> + Clone]) -> exec::Command {
        let mut command = command(
            &self.language,
            &self.language.run.0,
            &self.toolchain,
            self.values.clone(),
            limits,
        );
        command.argv.extend(args.iter().cloned().map(Into::into));
        command.access.read.push(self.root.clone());
        let allowed = self.limits(limits);
        (
            command.bounds.cpu,
            command.bounds.wall,
            command.bounds.memory,
        ) = (allowed.time, allowed.wall(), allowed.memory);
        command
    }

    /// Equal for two builds that must behave alike; `None` where there is no executable to compare.
    pub fn executable_hash(&self) -> Option<blake3::Hash> {
        Some(blake3::hash(&std::fs::read(self.dir.join(EXE)).ok()?))
    }

    /// A traceback should name the author's file, not its copy in the cache.
    pub fn without_build_paths(&self, message: &[u8]) -> Vec<u8> {
        message.replace(self.dir.join("").as_os_str().as_encoded_bytes(), "")
    }
}

pub(super) fn command(
    language: &Language,
    words: &[String],
    toolchain: &Toolchain,
    values: Values,
    limits: &Limits,
) -> exec::Command {
    let stack = exec::stack_granted(limits.memory);
    // A runtime that is told of the whole stack overruns it before it notices.
    let stack_flag = stack.min(MAX_STACK_FLAG) / 1024 * 9 / 10;
    let values = values
        .with("{memory_mib}", limits.memory.div_ceil(MIB).to_string())
        .with("{stack_kib}", stack_flag.to_string());
    let mut argv = values.fill(words);
    if let Some(program) = toolchain.programs.get(&words[0]) {
        argv[0] = program.into();
    }
    let mut env = vec![
        OsString::from_iter(["PATH=".as_ref(), toolchain.search_path.as_os_str()]),
        "LANG=C.UTF-8".into(),
    ];
    // The language's own come first: of two equal names, a program reads the first.
    env.splice(
        0..0,
        language
            .env
            .iter()
            .map(|(name, value)| values.fill_word(&format!("{name}={value}"))),
    );
    exec::Command {
        argv,
        env,
        cwd: None,
        access: Access {
            read: toolchain.readable.clone(),
            write: Vec::new(),
            read_only_folder: !limits.allow_writing,
        },
        bounds: Bounds {
            cpu: limits.time,
            wall: limits.wall(),
            memory: limits.memory,
            stack,
            output: limits.output,
        },
    }
}

/// The compiled class that has a `main` method, whatever the file was called.
fn main_class(dir: &Path, entry: Option<&str>, sources: &Sources) -> Option<String> {
    let mut classes = Vec::new();
    for file in files::walk(dir, false).flatten().filter(|file| {
        file.path()
            .extension()
            .is_some_and(|extension| extension == "class")
    }) {
        // The method's name and type, as they stand in the class's pool of constants.
        let bytes = std::fs::read(file.path()).ok()?;
        if bytes.contains_str("\0\x04main") {
            let name = file
                .relative_path()
                .with_extension("")
                .to_string_lossy()
                .replace('/', ".");
            classes.push((!bytes.contains_str("([Ljava/lang/String;)V"), name));
        }
    }
    let stem = sources
        .main
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    let included = || {
        sources
            .compiled
            .iter()
            .filter(|name| !sources.own.iter().any(|(own, _)| own == *name))
    };
    let is_driver = |class: &str| {
        included().any(|name| {
            name.file_stem()
                .is_some_and(|stem| class.rsplit('.').next() == stem.to_str())
        })
    };
    let rank = |name: &str| {
        [entry.unwrap_or("Main"), &stem]
            .map(|wanted| name != wanted && name.rsplit('.').next() != Some(wanted))
    };
    classes
        .into_iter()
        .min_by_key(|(untyped, name)| (*untyped, !is_driver(name), rank(name), name.clone()))
        .map(|(_, name)| name)
}
