//! One thread's means of building and running programs.

use super::Engine;
use super::classify::classify;
use crate::build::{CompileError, Keep, Program, Recipe, Role};
use crate::exec::{self, Abandon, Confinement, Exit, Finished, Launcher};
use crate::files;
use crate::model::{Case, Data, Limits, Problem, Source, Verdict};
use crate::text::excerpt;
use anyhow::{Context, Result, anyhow};
use std::fs;
use std::os::fd::AsFd;
use std::path::Path;
use std::sync::PoisonError;

/// What a thread keeps from job to job.
#[derive(Default)]
pub struct WorkerState {
    pub for_solutions: Launchers,
    /// Apart, so that a checker's files never lie where a solution runs.
    pub for_helpers: Launchers,
    pub output: Vec<u8>,
    pub expected: Vec<u8>,
}

#[derive(Default)]
pub struct Launchers(Vec<(Confinement, Launcher)>);

impl Launchers {
    pub fn keep(&mut self, confinement: Confinement, launcher: Launcher) {
        self.0.push((confinement, launcher));
    }

    /// With its working folder as the last run left it.
    pub fn used(&mut self, confinement: Confinement) -> Result<&mut Launcher> {
        let place = self
            .0
            .iter()
            .position(|(known, _)| *known == confinement)
            .unwrap_or(self.0.len());
        if place == self.0.len() {
            self.keep(confinement, Launcher::start(confinement)?);
        }
        Ok(&mut self.0[place].1)
    }

    /// With an empty working folder.
    pub fn fresh(&mut self, confinement: Confinement) -> Result<&mut Launcher> {
        self.0
            .retain_mut(|(known, launcher)| *known != confinement || launcher.reset());
        self.used(confinement)
    }
}

pub struct Worker<'a> {
    pub(super) engine: &'a Engine,
    pub(super) desk: &'a mut WorkerState,
    pub(super) abandon: Abandon<'a>,
}

/// A run whose output is wanted for itself, rather than to be judged.
pub struct Capture {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub exit: Exit,
    /// Set unless it exited with 0 within its limits.
    pub failure: Option<(Verdict, String)>,
}

impl Capture {
    /// The output of a program that must succeed; `who` starts the sentence if it did not.
    pub fn output(self, who: impl FnOnce() -> String) -> Result<Vec<u8>> {
        let Some((verdict, reason)) = self.failure else {
            return Ok(self.stdout);
        };
        let said = excerpt::message_end(&self.stderr, 0, 10)
            .lines
            .into_iter()
            .map(|line| format!("\n{line}"));
        Err(anyhow!(
            "{} {reason} ({verdict}){}",
            who(),
            said.collect::<String>()
        ))
    }
}

impl<'a> Worker<'a> {
    pub(super) fn new(engine: &'a Engine, desk: &'a mut WorkerState, abandon: Abandon<'a>) -> Self {
        Self {
            engine,
            desk,
            abandon,
        }
    }

    pub fn build(
        &mut self,
        recipe: &Recipe,
        keep: Keep,
        limits: &Limits,
    ) -> Result<Result<Program, CompileError>> {
        let _shared = self
            .engine
            .machine
            .read()
            .unwrap_or_else(PoisonError::into_inner);
        self.engine
            .builder
            .build(recipe, keep, limits, &mut || self.compiler(), self.abandon)
    }

    pub fn precompile(&mut self, recipe: &Recipe) -> Result<()> {
        self.engine
            .builder
            .precompile(recipe, &mut self.compiler()?, self.abandon)
    }

    /// Builds a program without which the job cannot be done, so that any failure is an error.
    pub fn require(&mut self, problem: &Problem, source: &Source, role: Role) -> Result<Program> {
        let path = files::shown(&source.path);
        let recipe = self
            .engine
            .builder
            .recipe(source, role, &problem.build_settings)
            .with_context(|| format!("cannot build {path}"))?;
        self.build(&recipe, Keep::InCache, &problem.limits.compiler)?
            .map_err(|error| {
                let said = error
                    .reason
                    .into_iter()
                    .chain(excerpt::message_start(&error.message, 30).lines);
                anyhow!(
                    "{path} does not compile:\n{}",
                    said.collect::<Vec<_>>().join("\n")
                )
            })
    }

    /// Runs a program on a case's input, with `args` before the case's own.
    pub fn capture(
        &mut self,
        program: &Program,
        limits: &Limits,
        args: &[String],
        case: &Case,
    ) -> Result<Capture> {
        let _shared = self
            .engine
            .machine
            .read()
            .unwrap_or_else(PoisonError::into_inner);
        let command = program.command(limits, &[args, &case.input.args].concat());
        let allowed = program.limits(limits);
        let mut stdout = Vec::new();
        let finished = self.run(
            program,
            &command,
            &allowed,
            (case, &case.input.stdin),
            Some(&mut stdout),
        )?;
        Ok(Capture {
            failure: classify(
                &finished.termination,
                &allowed,
                &finished.stderr,
                &program.language.out_of_memory,
            ),
            stderr: program.without_build_paths(&finished.stderr),
            exit: finished.termination.exit,
            stdout,
        })
    }

    /// The output goes to `stdout`, or else to the desk.
    pub(super) fn run(
        &mut self,
        program: &Program,
        command: &exec::Command,
        allowed: &Limits,
        (case, input): (&Case, &Data),
        stdout: Option<&mut Vec<u8>>,
    ) -> Result<Finished> {
        let confinement = self.confinement(allowed);
        let launcher = self.desk.for_solutions.fresh(confinement)?;
        furnish(launcher, program, case)?;
        let stdin = exec::input_file(|file| files::copy_data(input, file))?;
        launcher.run(
            command,
            stdin.as_fd(),
            stdout.unwrap_or(&mut self.desk.output),
            None,
            self.abandon,
        )
    }

    fn compiler(&self) -> Result<Launcher> {
        Launcher::start(if self.engine.isolation.sandboxed {
            Confinement::Compiler
        } else {
            Confinement::None
        })
    }

    pub(super) fn confinement(&self, allowed: &Limits) -> Confinement {
        match (self.engine.isolation.sandboxed, allowed.allow_processes) {
            (false, _) => Confinement::None,
            (true, false) => Confinement::OneProcess,
            (true, true) => Confinement::Processes,
        }
    }
}

/// Puts the program's and the case's own files into the working folder.
pub(super) fn furnish(launcher: &mut Launcher, program: &Program, case: &Case) -> Result<()> {
    let mut copy = |from: &Path, name: &Path| {
        let to = launcher.folder().join(name);
        let copied = fs::create_dir_all(to.parent().unwrap_or(&to))
            .and_then(|()| fs::write(&to, fs::read(from)?));
        copied
            .with_context(|| format!("cannot copy {} into the working folder", files::shown(from)))
    };
    for name in &program.data {
        copy(&program.dir.join(name), name)?;
    }
    for entry in case
        .input
        .files
        .iter()
        .flat_map(|dir| files::walk(dir, true))
    {
        let entry = entry?;
        if entry.file_type().is_file() {
            copy(entry.path(), entry.relative_path())?;
        }
    }
    Ok(())
}
