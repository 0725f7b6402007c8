//! Runs a compiler over a copy of the sources, under limits and in the sandbox.

use super::template::Values;
use super::toolchain::Toolchain;
use super::{EXE, Sources, program};
use crate::exec::{self, Abandon, Exit, Launcher, Stop};
use crate::model::{Limits, MIB};
use crate::{files, text};
use anyhow::{Context, Result};
use bstr::ByteSlice;
use std::fs;
use std::io::Read;
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// A compiler that says more than this is stopped.
const MAX_MESSAGE: u64 = 16 * MIB;
/// A syntax tree takes hundreds of times its source's size, and is made inside `judge`.
const MAX_PARSED: usize = 128 << 10;
const MAX_RENAMES: usize = 4;

/// Why a source did not become a program.
#[derive(Clone, Debug)]
pub struct CompileError {
    /// Set when the compiler did not get to say so itself.
    pub reason: Option<String>,
    pub message: Vec<u8>,
}

pub struct Compiler<'a> {
    pub toolchain: &'a Toolchain,
    pub limits: &'a Limits,
    pub launcher: &'a mut Launcher,
    pub abandon: Abandon<'a>,
    /// The folder of a precompiled header.
    pub precompiled: Option<PathBuf>,
    /// Where the compiler may keep what it learns from build to build.
    pub own_cache: Option<PathBuf>,
    pub may_retry: bool,
}

impl Compiler<'_> {
    pub fn compile(&mut self, sources: &Sources, root: &Path) -> Result<Result<(), CompileError>> {
        let language = sources.language.clone();
        let mut sources = sources.clone();
        add_driver(&mut sources);
        write_out(&sources, root)
            .with_context(|| format!("cannot write to the cache in {}", root.display()))?;
        let words = &language.compile.0;
        if words.is_empty() {
            return Ok(Ok(()));
        }
        let mut outcome = self.attempt(words, &mut sources, root)?;
        let other_words = language.retried().compile.0;
        if self.may_retry
            && outcome.as_ref().is_err_and(|error| error.reason.is_none())
            && other_words != *words
        {
            outcome = self.attempt(&other_words, &mut sources, root)?.or(outcome);
        }
        if outcome.is_ok()
            && language.run.0[0] == "{exe}"
            && is_archive(&sources.dir_in(root).join(EXE))
        {
            outcome = Err(CompileError {
                reason: Some(
                    "it builds as a library, not as a program with a main function".into(),
                ),
                message: Vec::new(),
            });
        }
        // The sandbox lets no compiler set a mode.
        for entry in files::walk(root, false)
            .flatten()
            .filter(|entry| entry.file_type().is_file())
        {
            make_executable(entry.path())?;
        }
        Ok(outcome)
    }

    /// Gives files the names that the compiler insists on, and keeps the author's in its message.
    fn attempt(
        &mut self,
        words: &[String],
        sources: &mut Sources,
        root: &Path,
    ) -> Result<Result<(), CompileError>> {
        let language = sources.language.clone();
        let mut outcome = self.run(words, sources, root)?;
        for _ in 0..MAX_RENAMES {
            let (Err(error), Some(pattern)) = (&outcome, &language.rename) else {
                break;
            };
            let Some((old, new)) = misnamed(&pattern.regex()?, &error.message, sources) else {
                break;
            };
            fs::rename(
                sources.dir_in(root).join(&old),
                sources.dir_in(root).join(&new),
            )?;
            sources.rename(&old, &new);
            let own_name = |error: CompileError| CompileError {
                message: error.message.replace(
                    new.as_os_str().as_encoded_bytes(),
                    old.as_os_str().as_encoded_bytes(),
                ),
                ..error
            };
            outcome = self.run(words, sources, root)?.map_err(own_name);
        }
        Ok(outcome)
    }

    /// Makes `HEADER.gch` in `root`, with the flags of an ordinary build, or it would go unused.
    pub fn precompile(&mut self, sources: &Sources, header: &str, root: &Path) -> Result<bool> {
        let wrapper = Sources::single(
            &sources.language,
            "all.hpp",
            &format!("#include <{header}>"),
        );
        write_out(&wrapper, root)?;
        let words = [&sources.language.compile.0[..], &["-c".into()]].concat();
        if self.run(&words, &wrapper, root)?.is_err() {
            return Ok(false);
        }
        let compiled = root.join(format!("{header}.gch"));
        fs::create_dir_all(compiled.parent().unwrap_or(root))?;
        // Only a first inclusion can use the compiled form; a second looks for this beside it.
        fs::write(root.join(header), format!("#include_next <{header}>\n"))?;
        Ok(fs::rename(root.join(EXE), compiled).is_ok())
    }

    fn run(
        &mut self,
        words: &[String],
        sources: &Sources,
        root: &Path,
    ) -> Result<Result<(), CompileError>> {
        let at_top = sources
            .compiled
            .iter()
            .filter(|name| name.components().count() == 1);
        // Relative names keep the cache's path out of messages and executables.
        let values = Values::default()
            .with("{exe}", Path::new(".").join(EXE))
            .with("{dir}", ".")
            .with("{main}", as_argument(&sources.main))
            .with_all(
                "{sources}",
                sources.compiled.iter().map(|name| as_argument(name)),
            )
            .with_all("{top_sources}", at_top.map(|name| as_argument(name)))
            .with("{cache}", self.own_cache.clone().unwrap_or_default());
        let mut command = program::command(
            &sources.language,
            words,
            self.toolchain,
            values,
            self.limits,
        );
        command.cwd = Some(sources.dir_in(root));
        command.access.write.push(root.to_owned());
        command.access.write.extend(self.own_cache.clone());
        if let Some(precompiled) = &self.precompiled {
            command.argv.extend(["-I".into(), precompiled.into()]);
            command.access.read.push(precompiled.clone());
        }
        let mut message = Vec::new();
        let stdin = exec::input_file(|_| Ok(()))?;
        let termination = self
            .launcher
            .run(
                &command,
                stdin.as_fd(),
                &mut message,
                Some(MAX_MESSAGE),
                self.abandon,
            )?
            .termination;
        let reason = match (termination.stop, termination.exit) {
            (None, Exit::Code(0)) => return Ok(Ok(())),
            (None, Exit::Code(_)) => None,
            (Some(Stop::Cpu | Stop::Wall), _) | (None, Exit::Signal(libc::SIGXCPU)) => {
                Some(format!(
                    "the compiler ran past its time limit of {}",
                    text::duration(self.limits.time)
                ))
            }
            (Some(Stop::Memory), _) => Some(format!(
                "the compiler passed its memory limit of {}",
                text::size(self.limits.memory)
            )),
            (Some(_), _) => {
                Some("the compiler wrote too much, or started too many processes".into())
            }
            (None, Exit::Signal(signal)) => {
                Some(format!("the compiler was killed by signal {signal}"))
            }
        };
        message.truncate(1 << 16);
        message.shrink_to_fit();
        Ok(Err(CompileError { reason, message }))
    }
}

impl Sources {
    /// Where `base` lies in a build whose top is `root`.
    pub(super) fn dir_in(&self, root: &Path) -> PathBuf {
        root.join(self.base.strip_prefix(self.root()).unwrap_or(Path::new("")))
            .components()
            .collect()
    }
}

fn add_driver(sources: &mut Sources) {
    let language = sources.language.clone();
    let (Some(driver), Some(grammar)) = (&language.driver, language.grammar) else {
        return;
    };
    let main = sources.main.clone();
    let text = sources.text(&main);
    let is_module = if text.len() <= MAX_PARSED {
        let names = grammar.top_level_names(text);
        names.contains(&driver.calls) && !names.contains(&driver.entry)
    } else {
        text.contains_str(format!(" {}(", driver.calls))
            && !text.contains_str(format!(" {}(", driver.entry))
    };
    if is_module {
        sources.set_text(
            &main,
            [sources.text(&main), driver.hook.as_bytes(), b"\n"].concat(),
        );
        sources.set_text(
            &main.with_file_name(&driver.file),
            driver.text.clone().into(),
        );
    }
}

fn write_out(sources: &Sources, root: &Path) -> std::io::Result<()> {
    let top = sources.root();
    for (place, text) in &sources.files {
        let path = root.join(place.strip_prefix(top).map_err(std::io::Error::other)?);
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        fs::write(&path, text)?;
        make_executable(&path)?;
    }
    Ok(())
}

fn is_archive(path: &Path) -> bool {
    let mut magic = [0; 7];
    fs::File::open(path)
        .and_then(|mut file| file.read_exact(&mut magic))
        .is_ok()
        && magic == *b"!<arch>"
}

fn make_executable(path: &Path) -> std::io::Result<()> {
    fs::set_permissions(path, fs::Permissions::from_mode(0o755))
}

/// A name that starts with `-` or `@` would be read as an option.
fn as_argument(name: &Path) -> PathBuf {
    let plain = name.to_string_lossy().starts_with(char::is_alphanumeric);
    if plain {
        name.to_owned()
    } else {
        Path::new(".").join(name)
    }
}

fn misnamed(
    pattern: &regex::bytes::Regex,
    message: &[u8],
    sources: &Sources,
) -> Option<(PathBuf, PathBuf)> {
    let found = pattern.captures(message)?;
    let (old, new) = (
        found.get(1)?.as_bytes().to_path().ok()?,
        found.get(2)?.as_bytes().to_path().ok()?,
    );
    let old = sources
        .compiled
        .iter()
        .find(|name| as_argument(name) == old)?;
    let new = old.with_file_name(new.file_name()?);
    (!sources.compiled.contains(&new)).then(|| (old.clone(), new))
}
