//! Runs a compiler on copies of the sources.
//!
//! The copies are written into the *root* of a build, which is a new folder in the cache.

use super::header_lists;
use super::precompiled::{CLASS_ARCHIVE_NAME, Precompiled};
use super::program::{EXECUTABLE, WARNINGS, toolchain_program};
use super::recipe::Recipe;
use super::slot::ValidBuild;
use super::sources::{Sources, with_plain_name};
use crate::exec::{Argument, BuildAccess, Executor, Invocation, Placeholders, RunKind};
use crate::files;
use crate::model::{CompileError, CompileFailure, Exit, Limits, Observation, RunError, RunFailure};
use anyhow::Context;
use bstr::ByteSlice;
use std::ffi::OsStr;
use std::fs;
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// A syntax tree is hundreds of times larger than its source, and it is made inside `judge`.
const MAX_PARSED_BYTES: usize = 128 << 10;
const MAX_RENAMES: usize = 4;
const KEPT_MESSAGE_BYTES: usize = 64 << 10;
/// The first bytes of a static library.
const ARCHIVE_MAGIC: &[u8] = b"!<arch>";

/// The outer error is the machine's, and the inner one is the source's.
pub type Compiled = Result<Result<(), CompileError>, RunError>;

pub struct Compiler<'a, 'e> {
    pub executor: &'a mut Executor<'e>,
    pub recipe: &'a Recipe,
    pub limits: Limits,
    /// See [`Precompiled`].
    pub precompiled: Option<ValidBuild>,
    /// The folder that `{cache}` stands for.
    pub own_cache: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Attempts {
    FirstCommandOnly,
    /// If the source is rejected, the language's other command is tried too, such as the one for
    /// an older edition.
    WithRetry,
}

/// A file that the compiler wants under another name. Both are paths within the build.
struct Rename {
    old: PathBuf,
    new: PathBuf,
}

impl Compiler<'_, '_> {
    pub fn compile(&mut self, root: &Path, attempts: Attempts) -> Compiled {
        let language = &self.recipe.sources.language;
        let first = &language.compile.words;
        let second = language.retried().compile.words;
        let tries_second = attempts == Attempts::WithRetry && second != *first;
        self.compile_with_commands(first, tries_second.then_some(&second), root)
    }

    /// Returns the sources with all that their language adds to them.
    pub fn write_complete_sources(&self, root: &Path) -> Result<Sources, RunError> {
        let mut sources = self.recipe.sources.clone();
        add_driver(&mut sources);
        add_default_files(&mut sources);
        write_sources(&sources, root)
            .with_context(|| format!("cannot write to the cache in {}", root.display()))?;
        Ok(sources)
    }

    /// What the compiler's run came to. A debug build keeps its message.
    pub fn result_of(&self, observation: Observation, root: &Path) -> Compiled {
        if self.recipe.sources.language.is_debug {
            let message = &observation.stdout.bytes;
            // The compiler could have left a link of this name, which must not be followed.
            files::if_exists(fs::remove_file(root.join(WARNINGS)))?;
            fs::write(
                root.join(WARNINGS),
                &message[..message.len().min(KEPT_MESSAGE_BYTES)],
            )?;
        }
        Ok(compile_result(observation))
    }

    fn compile_with_commands(
        &mut self,
        first: &[String],
        second: Option<&[String]>,
        root: &Path,
    ) -> Compiled {
        let mut sources = self.write_complete_sources(root)?;
        if first.is_empty() {
            return Ok(Ok(()));
        }

        if let Err(first_error) = self.run_with_renames(first, &mut sources, root)? {
            let second_succeeds = match second {
                Some(second) if first_error.cause == CompileFailure::Rejected => {
                    self.run_with_renames(second, &mut sources, root)?.is_ok()
                }
                _ => false,
            };
            if !second_succeeds {
                return Ok(Err(first_error));
            }
        }

        let runs_executable = sources.language.run.words[0] == "{exe}";
        if runs_executable && is_library(&sources.dir_in(root).join(EXECUTABLE))? {
            return Ok(Err(CompileError {
                cause: CompileFailure::IsLibrary,
                message: Vec::new(),
            }));
        }
        // The sandbox does not let a compiler set the mode of a file.
        for entry in files::walk(root, files::Links::DoNotFollow) {
            let entry = entry?;
            if entry.file_type().is_file() {
                make_executable(entry.path())?;
            }
        }
        Ok(Ok(()))
    }

    /// Java and Go have rules for the names of files. This gives files the names that
    /// the compiler asks for, and shows the author's own name in its message.
    fn run_with_renames(
        &mut self,
        words: &[String],
        sources: &mut Sources,
        root: &Path,
    ) -> Compiled {
        let mut result = self.run(words, sources, root)?;
        for _ in 0..MAX_RENAMES {
            let Err(error) = &result else { break };
            let Some(Rename { old, new }) = requested_rename(&error.message, sources)? else {
                break;
            };
            let dir = sources.dir_in(root);
            fs::rename(dir.join(&old), dir.join(&new))?;
            sources.rename(&old, &new);

            result = self.run(words, sources, root)?;
            if let Err(error) = &mut result {
                let [old, new] = [&old, &new].map(|name| name.as_os_str().as_bytes());
                error.message = error.message.replace(new, old);
            }
        }
        Ok(result)
    }

    /// Makes `HEADER.gch` in `root`, and returns whether the compiler could.
    pub fn precompile_header(&mut self, header: &str, root: &Path) -> Result<bool, RunError> {
        let language = &self.recipe.sources.language;
        let wrapper = Sources::single(language, "all.hpp", &format!("#include <{header}>"));
        write_sources(&wrapper, root)?;
        // A precompiled header is used only by a build that has the same flags.
        let mut words = language.compile.words.clone();
        words.push("-c".into());
        if self.run(&words, &wrapper, root)?.is_err() {
            return Ok(false);
        }
        let precompiled = root.join(format!("{header}.gch"));
        fs::create_dir_all(precompiled.parent().unwrap_or(root))?;
        // Only the first inclusion can use the precompiled form. A second finds this beside it.
        fs::write(root.join(header), format!("#include_next <{header}>\n"))?;
        let moved = files::if_exists(fs::rename(root.join(EXECUTABLE), precompiled))?;
        Ok(moved.is_some())
    }

    /// Makes the archive in `root`, and returns whether `javac` could. It is made from the
    /// language's own program, so no student's code can shape another's build.
    pub fn make_class_archive(&mut self, root: &Path) -> Result<bool, RunError> {
        let language = &self.recipe.sources.language;
        let hello = Sources::single(language, "hello.java", &language.hello);
        write_sources(&hello, root)?;
        let mut words = language.compile.words.clone();
        words.push(format!("-J-XX:ArchiveClassesAtExit={CLASS_ARCHIVE_NAME}"));
        Ok(self.run(&words, &hello, root)?.is_ok() && root.join(CLASS_ARCHIVE_NAME).is_file())
    }

    fn run(&mut self, words: &[String], sources: &Sources, root: &Path) -> Compiled {
        let dir = sources.dir_in(root);
        let mut compiler = toolchain_program(self.recipe, words, self.placeholders(sources), &dir);
        for (name, value) in header_lists::VARIABLES {
            compiler.env.insert(name.into(), value.into());
        }

        let mut invocation = Invocation::new(self.limits);
        let mut access = BuildAccess {
            current_dir: dir,
            readable: sources.read_in_place.clone(),
            writable: vec![root.to_owned()],
        };
        access.writable.extend(self.own_cache.clone());
        if let Some(ValidBuild { root, manifest }) = &self.precompiled
            && let Some(precompiled) = Precompiled::for_sources(&self.recipe.sources)
        {
            compiler.build_files = manifest.files_in(root);
            let arguments = precompiled.arguments(root).into_iter();
            invocation.args.extend(arguments.map(Argument::Word));
            access.readable.push(root.clone());
        }
        invocation.kind = RunKind::Compiler(access);

        let observation = self.executor.execute(&compiler, &invocation)?;
        self.result_of(observation, root)
    }

    /// The paths are relative, which keeps the cache's path out of messages and executables.
    fn placeholders(&self, sources: &Sources) -> Placeholders {
        let all = sources.compiled.iter();
        let at_top = all.clone().filter(|name| name.components().count() == 1);
        Placeholders::default()
            .with("{exe}", Path::new(".").join(EXECUTABLE))
            .with("{dir}", ".")
            .with("{main}", as_argument(&sources.main))
            .with_list("{sources}", all.map(|name| as_argument(name)))
            .with_list("{top_sources}", at_top.map(|name| as_argument(name)))
            .with("{cache}", self.own_cache.clone().unwrap_or_default())
    }
}

fn compile_result(observation: Observation) -> Result<(), CompileError> {
    let termination = observation.termination;
    // A compiler's limits only guard the machine. If it got to its end, its exit code decides.
    let cause = match (termination.stop, termination.exit) {
        (None, Exit::Code(0)) => return Ok(()),
        (None, Exit::Code(_)) => CompileFailure::Rejected,
        (_, exit) => {
            let failure = termination.failure(&observation.limits);
            CompileFailure::Aborted(failure.unwrap_or(RunFailure::BadExit(exit)))
        }
    };
    let mut message = observation.stdout.bytes;
    message.truncate(KEPT_MESSAGE_BYTES);
    message.shrink_to_fit();
    Err(CompileError { cause, message })
}

/// Gives a `main` function to a source that has only the function which its language's driver
/// calls, such as a Rust module with `solve`.
fn add_driver(sources: &mut Sources) {
    let language = sources.language.clone();
    let (Some(driver), Some(grammar)) = (&language.driver, language.grammar) else {
        return;
    };
    let main = sources.main.clone();
    let text = sources.text(&main);
    let needs_driver = if text.len() <= MAX_PARSED_BYTES {
        let names = grammar.top_level_names(text);
        names.contains(&driver.calls) && !names.contains(&driver.entry)
    } else {
        let mentions = |function: &str| text.contains_str(format!(" {function}("));
        mentions(&driver.calls) && !mentions(&driver.entry)
    };
    if needs_driver {
        let with_hook = [text, driver.hook.as_bytes(), b"\n"].concat();
        sources.set_text(&main, with_hook);
        sources.set_text(
            &main.with_file_name(&driver.file),
            driver.text.clone().into(),
        );
    }
}

/// They go to the top of the build, so that they also lie above files imported from outside `base`.
fn add_default_files(sources: &mut Sources) {
    let top = sources.root().to_owned();
    for (name, text) in &sources.language.default_files {
        let file = sources.files.entry(top.join(name));
        file.or_insert_with(|| text.clone().into_bytes());
    }
}

fn write_sources(sources: &Sources, root: &Path) -> io::Result<()> {
    let top = sources.root();
    for (place, text) in &sources.files {
        let path = root.join(place.strip_prefix(top).map_err(io::Error::other)?);
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        fs::write(&path, text)?;
        make_executable(&path)?;
    }
    Ok(())
}

/// Go builds a package without a `main` function into a library, and reports no error.
fn is_library(path: &Path) -> io::Result<bool> {
    let Some(file) = files::if_exists(fs::File::open(path))? else {
        return Ok(false);
    };
    let mut start = Vec::new();
    file.take(ARCHIVE_MAGIC.len() as u64)
        .read_to_end(&mut start)?;
    Ok(start == ARCHIVE_MAGIC)
}

fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(0o755))
}

/// A name that starts with `-` or `@` would be read as an option, so it gets `./` in front.
fn as_argument(name: &Path) -> PathBuf {
    if name.to_string_lossy().starts_with(char::is_alphanumeric) {
        name.to_owned()
    } else {
        Path::new(".").join(name)
    }
}

/// The rename that the compiler's message asks for, if it asks for one that is possible.
fn requested_rename(message: &[u8], sources: &Sources) -> anyhow::Result<Option<Rename>> {
    let Some(pattern) = &sources.language.rename else {
        return Ok(None);
    };
    let Some(captures) = pattern.regex()?.captures(message) else {
        return Ok(None);
    };
    let path_in_group = |group| {
        Some(Path::new(OsStr::from_bytes(
            captures.get(group)?.as_bytes(),
        )))
    };
    let find_rename = || {
        let main = as_argument(&sources.main);
        let named = path_in_group(1).unwrap_or(&main);
        let mut compiled = sources.compiled.iter();
        let old = compiled.find(|name| as_argument(name) == named)?.clone();
        let new = match path_in_group(2) {
            Some(wanted) => old.with_file_name(wanted.file_name()?),
            None => with_plain_name(&old),
        };
        (!sources.compiled.contains(&new)).then_some(Rename { old, new })
    };
    Ok(find_rename())
}
