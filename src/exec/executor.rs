//! The steps of one run: prepare a launcher, run the program, and collect the facts.

use super::command::{Command, Confinement, Tracing};
use super::doubts::Doubts;
use super::invocation::{Argument, Invocation, ReadBack, RunKind, Stdin};
use super::launcher::Launcher;
use super::launchers::Launchers;
use super::machine::{self, EndedRun, SuspensionWatch};
use super::pipes::Finished;
use super::poll::IsCancelled;
use super::program::Program;
use super::single::{self, StderrGoes};
use super::{attached, clues, interaction, work_folder};
use crate::model::{Data, FileSet, Limits, MIB, MachineFault, Observation, RunError, Stop};
use bstr::ByteSlice;
use std::fs::File;
use tracing::debug;

/// A compiler that prints more than this is stopped.
const MAX_COMPILER_MESSAGE: u64 = 16 * MIB;

/// How often a run is tried, if `judge` is suspended each time.
const MAX_ATTEMPTS: usize = 4;

/// One thread's means of running programs.
pub struct Executor<'a> {
    pub(super) launchers: &'a mut Launchers,
    pub(super) is_cancelled: IsCancelled<'a>,
}

/// A run that is about to start. Its files lie in the launcher's working folder.
pub(super) struct PreparedRun<'a> {
    program: &'a Program,
    invocation: &'a Invocation<'a>,
    /// The invocation's limits, with the allowances of the program's language.
    pub(super) limits: Limits,
    pub(super) launcher: Launcher,
    pub(super) command: Command,
}

impl PreparedRun<'_> {
    /// Removes the build's folder and the working folder from the paths in a message, so that a
    /// traceback names the author's file and not a copy of it.
    fn without_temporary_paths(&self, message: &[u8]) -> Vec<u8> {
        let mut message = message.to_vec();
        for folder in [&self.program.dir, self.launcher.folder()] {
            let with_slash = folder.join("");
            message = message.replace(with_slash.as_os_str().as_encoded_bytes(), "");
        }
        message
    }
}

/// One try at a run, and what is noticed during it.
pub(super) struct Attempt {
    pub tracing: Tracing,
    pub suspension: SuspensionWatch,
    pub doubts: Doubts,
}

impl Attempt {
    pub(super) fn new(tracing: Tracing) -> Self {
        Self {
            tracing,
            suspension: SuspensionWatch::start(),
            doubts: Doubts::default(),
        }
    }
}

impl<'a> Executor<'a> {
    pub fn new(launchers: &'a mut Launchers, is_cancelled: IsCancelled<'a>) -> Self {
        Self {
            launchers,
            is_cancelled,
        }
    }

    pub fn is_cancelled(&self) -> bool {
        (self.is_cancelled)()
    }

    /// Makes the next run start sooner. This is for a thread that has to wait anyway.
    pub fn warm_up(&mut self) {
        self.launchers.warm_up();
    }

    /// Runs a program to its end. Whatever the program does, that is an `Ok`. An `Err` means that
    /// the machine failed or may have made the program fail, or that the run was cancelled.
    pub fn execute(
        &mut self,
        program: &Program,
        invocation: &Invocation<'_>,
    ) -> Result<Observation, RunError> {
        if matches!(invocation.kind, RunKind::Attached) {
            // Its input has been used up and its output shown, so it cannot be run again.
            return self.run_once(program, invocation, &mut Attempt::new(Tracing::Off));
        }
        let (observation, doubts) = self.run_unsuspended(program, invocation, Tracing::Off)?;
        if let Some(limit) = doubts.stack_limit {
            debug!("running again, to see whether the stack overflowed");
            let (_, traced) = self.run_unsuspended(program, invocation, Tracing::On)?;
            if traced.stack_limit.is_some() || !traced.crashed_outside_stack {
                return Err(MachineFault::InheritedLimit(limit).into());
            }
        }
        Ok(observation)
    }

    /// Repeats a run that took too long while `judge` was suspended. Just leaving the suspension
    /// out of its time would pass a program that sleeps through it.
    fn run_unsuspended(
        &mut self,
        program: &Program,
        invocation: &Invocation<'_>,
        tracing: Tracing,
    ) -> Result<(Observation, Doubts), RunError> {
        let mut attempts = 0;
        loop {
            let mut attempt = Attempt::new(tracing);
            let observation = self.run_once(program, invocation, &mut attempt)?;
            attempts += 1;
            let doubts = attempt.doubts;
            if !doubts.took_too_long || !attempt.suspension.was_suspended() {
                return Ok((observation, doubts));
            }
            if attempts == MAX_ATTEMPTS {
                // Gaps in every attempt point to an overloaded machine, where CPU time still holds.
                if doubts.was_stopped_by_wall_clock {
                    return Err(MachineFault::Suspended.into());
                }
                return Ok((observation, doubts));
            }
            debug!("running again, because judge was suspended");
        }
    }

    fn run_once(
        &mut self,
        program: &Program,
        invocation: &Invocation<'_>,
        attempt: &mut Attempt,
    ) -> Result<Observation, RunError> {
        if let Stdin::Interactor(interactor) = &invocation.stdin {
            return interaction::run(self, program, invocation, interactor, attempt);
        }
        let mut run = self.prepare(program, invocation, attempt.tracing)?;
        let input_files = &mut self.launchers.input_files;
        let stdin = match &invocation.stdin {
            Stdin::Empty | Stdin::Interactor(_) => input_files.with_content(&Data::empty())?,
            Stdin::Data(data) => input_files.with_content(data)?,
            Stdin::Inherited => attached::inherited_input()?,
            Stdin::FileInFolder(name) => File::open(run.launcher.folder().join(name))?,
        };
        // Preparing a large input is slow, but is no suspension.
        attempt.suspension = SuspensionWatch::start();
        let (launcher, command, is_cancelled) =
            (&mut run.launcher, &run.command, self.is_cancelled);
        let mut capture = |launcher, stderr| {
            single::run(
                launcher,
                command,
                &stdin,
                invocation.capture,
                stderr,
                is_cancelled,
                &mut attempt.suspension,
            )
        };
        let finished = match invocation.kind {
            RunKind::Ordinary => capture(launcher, StderrGoes::Apart),
            RunKind::Compiler(_) => capture(
                launcher,
                StderrGoes::WithStdout {
                    max_bytes: MAX_COMPILER_MESSAGE,
                },
            ),
            RunKind::Attached => attached::run(launcher, command, &stdin, is_cancelled),
        };
        match finished {
            Ok(finished) => {
                let mut observation = self.observe(run, finished, &mut attempt.doubts)?;
                observation.clues.looked_for_input_file =
                    clues::looked_for_input_file(program, &stdin);
                Ok(observation)
            }
            // The program was stopped in good order, so its launcher can be used again.
            Err(RunError::Cancelled) => {
                self.launchers.put_back(run.launcher);
                Err(RunError::Cancelled)
            }
            Err(fault) => Err(fault),
        }
    }

    pub(super) fn prepare<'r>(
        &mut self,
        program: &'r Program,
        invocation: &'r Invocation<'r>,
        tracing: Tracing,
    ) -> Result<PreparedRun<'r>, RunError> {
        let limits = program.allowances.added_to(&invocation.limits);
        let confinement = match invocation.kind {
            RunKind::Compiler(_) => Confinement::Compiler,
            _ if limits.allow_processes => Confinement::Processes,
            _ => Confinement::OneProcess,
        };
        let mut command = program.command(&invocation.limits);
        command.tracing = tracing;
        command.bounds.cpu = limits.time.mul_f64(invocation.overrun_factor);
        if let RunKind::Compiler(build) = &invocation.kind {
            command.cwd = Some(build.current_dir.clone());
            command.access.read.extend_from_slice(&build.readable);
            command.access.write.extend_from_slice(&build.writable);
        }

        if matches!(invocation.kind, RunKind::Attached) {
            attached::prepare(&mut command, matches!(invocation.stdin, Stdin::Inherited));
        }
        let mut launcher = self.launchers.take(confinement, &command)?;
        // A program can fail to write without leaving any sign of it. So a launcher does not start
        // work on a full disk. Looking before every run would slow them all down.
        if launcher.is_new() {
            machine::require_space(launcher.folder())?;
        }
        work_folder::fill(&mut launcher, program, &invocation.files)?;
        for argument in &invocation.args {
            command.argv.push(match argument {
                Argument::Word(word) => word.clone(),
                Argument::PathInFolder(name) => launcher.folder().join(name).into(),
            });
        }
        debug!(command = ?command.argv, "running");
        Ok(PreparedRun {
            program,
            invocation,
            limits,
            launcher,
            command,
        })
    }

    /// Collects the facts of a run that has ended, and frees its launcher for the next.
    pub(super) fn observe(
        &mut self,
        run: PreparedRun<'_>,
        finished: Finished,
        doubts: &mut Doubts,
    ) -> Result<Observation, RunError> {
        let Finished {
            ended,
            stdout,
            stdout_total,
            mut stderr,
        } = finished;
        doubts.add(&ended, &run.limits);
        let mut termination = ended.termination;
        let written = stdout_total + stderr.end.total() + ended.file_bytes.unwrap_or(0);
        if run.limits.one_output_limit
            && written > run.limits.output
            && termination.stop != Some(Stop::Files)
        {
            termination.stop = Some(Stop::Output);
        }
        debug!(program = ?run.command.argv[0], ?termination, "ended");
        if !stderr.end.bytes.is_empty() {
            stderr.start = run.without_temporary_paths(&stderr.start);
            stderr.end.bytes = run.without_temporary_paths(&stderr.end.bytes);
        }
        let files = match &run.invocation.read_back {
            ReadBack::Nothing => FileSet::new(),
            // A folder that is over its limit could be too large to hold in memory.
            _ if termination.stop == Some(Stop::Files) => FileSet::new(),
            wanted => work_folder::read(&run.launcher, wanted)?,
        };
        let observation = Observation {
            clues: clues::of_run(run.program, &stderr.start, ended.file_bytes),
            termination,
            limits: run.limits,
            stdout,
            stderr,
            files,
            interaction: None,
            runtime_messages: run.program.runtime_messages.clone(),
        };
        machine::rule_out(&EndedRun {
            observation: &observation,
            build_files: &run.program.build_files,
            working_folder: run.launcher.folder(),
            used_working_folder: run.launcher.folder_has_files(),
            other_folders: &run.command.access.write,
            file_bytes: ended.file_bytes,
        })?;
        self.launchers.put_back(run.launcher);
        Ok(observation)
    }
}
