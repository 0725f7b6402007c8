//! The steps of one run: prepare a launcher, run the program, and collect the facts.

use super::command::{Command, Confinement};
use super::interaction::{self, Party};
use super::invocation::{Argument, Interactor, Invocation, ReadBack, RunKind, Stdin};
use super::launcher::Launcher;
use super::launchers::Launchers;
use super::pipes::Finished;
use super::poll::IsCancelled;
use super::program::Program;
use super::single::{self, StderrGoes};
use super::{platform, work_folder};
use crate::files;
use crate::model::{FileSet, Interaction, Limits, MIB, Observation, RunError, Stop};
use std::fs::File;
use tracing::debug;

/// A compiler that prints more than this is stopped.
const MAX_COMPILER_MESSAGE: u64 = 16 * MIB;

/// One thread's means of running programs.
pub struct Executor<'a> {
    launchers: &'a mut Launchers,
    is_cancelled: IsCancelled<'a>,
}

/// A run that is about to start. Its files lie in the launcher's working folder.
struct PreparedRun<'a> {
    program: &'a Program,
    invocation: &'a Invocation<'a>,
    /// The invocation's limits, with the allowances of the program's language.
    limits: Limits,
    launcher: Launcher,
    command: Command,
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

    /// Runs a program to its end. Whatever the program does, that is an `Ok`. An `Err` means that
    /// the machine failed, or that the run was cancelled.
    pub fn execute(
        &mut self,
        program: &Program,
        invocation: &Invocation<'_>,
    ) -> Result<Observation, RunError> {
        let mut run = self.prepare(program, invocation)?;
        let stdin = match &invocation.stdin {
            Stdin::Interactor(interactor) => return self.run_with_interactor(run, interactor),
            Stdin::Empty => platform::input_file(|_| Ok(()))?,
            Stdin::Data(data) => platform::input_file(|file| files::copy_data(data, file))?,
            Stdin::FileInFolder(name) => File::open(run.launcher.folder().join(name))?,
        };
        let stderr = match invocation.kind {
            RunKind::Ordinary => StderrGoes::Apart,
            RunKind::Compiler(_) => StderrGoes::WithStdout {
                max_bytes: MAX_COMPILER_MESSAGE,
            },
        };
        let finished = single::run(
            &mut run.launcher,
            &run.command,
            &stdin,
            stderr,
            self.is_cancelled,
        );
        match finished {
            Ok(finished) => self.observe(run, finished),
            // The program was stopped in good order, so its launcher can be used again.
            Err(RunError::Cancelled) => {
                self.launchers.put_back(run.launcher);
                Err(RunError::Cancelled)
            }
            Err(fault) => Err(fault),
        }
    }

    fn prepare<'r>(
        &mut self,
        program: &'r Program,
        invocation: &'r Invocation<'r>,
    ) -> Result<PreparedRun<'r>, RunError> {
        let limits = program.allowances.added_to(&invocation.limits);
        let confinement = match invocation.kind {
            RunKind::Compiler(_) => Confinement::Compiler,
            RunKind::Ordinary if limits.allow_processes => Confinement::Processes,
            RunKind::Ordinary => Confinement::OneProcess,
        };
        let mut launcher = self.launchers.take(confinement)?;
        work_folder::fill(&mut launcher, program, &invocation.files)?;

        let mut command = program.command(&invocation.limits);
        command.bounds.cpu = limits.time.mul_f64(invocation.overrun_factor);
        for argument in &invocation.args {
            command.argv.push(match argument {
                Argument::Word(word) => word.clone(),
                Argument::PathInFolder(name) => launcher.folder().join(name).into(),
            });
        }
        if let RunKind::Compiler(build) = &invocation.kind {
            command.cwd = Some(build.current_dir.clone());
            command.access.read.extend_from_slice(&build.readable);
            command.access.write.extend_from_slice(&build.writable);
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

    fn run_with_interactor(
        &mut self,
        mut solution: PreparedRun<'_>,
        with: &Interactor<'_>,
    ) -> Result<Observation, RunError> {
        let mut interactor = self.prepare(with.program, &with.invocation)?;

        // Each program waits for the other most of the time. So the wall-clock limit is held
        // against the time in which both are idle, and their own bounds are only a last resort.
        let last_resort = solution.limits.wall() * 5 + with.invocation.limits.time * 2;
        solution.command.bounds.wall = last_resort;
        interactor.command.bounds.wall = last_resort * 2;

        let rules = interaction::Rules {
            solution_limits: solution.limits,
            accepting_exit_codes: with.accepting_exit_codes,
        };
        let conversation = interaction::converse(
            Party::new(&mut solution.launcher, &solution.command),
            Party::new(&mut interactor.launcher, &interactor.command),
            &rules,
            self.is_cancelled,
        )?;

        let mut observation = self.observe(solution, conversation.solution)?;
        observation.interaction = Some(Box::new(Interaction {
            interactor: self.observe(interactor, conversation.interactor)?,
            interactor_ended_first: conversation.interactor_ended_first,
            stall: conversation.stall,
            transcript: conversation.transcript,
        }));
        Ok(observation)
    }

    /// Collects the facts of a run that has ended, and frees its launcher for the next.
    fn observe(
        &mut self,
        run: PreparedRun<'_>,
        finished: Finished,
    ) -> Result<Observation, RunError> {
        let Finished {
            mut termination,
            stdout,
            stdout_total,
            mut stderr,
        } = finished;
        if run.limits.stderr_is_output && stdout_total + stderr.end.total() > run.limits.output {
            termination.stop = Some(Stop::Output);
        }
        debug!(program = ?run.command.argv[0], ?termination, "ended");
        if !stderr.end.bytes.is_empty() {
            stderr.end.bytes = run.program.without_build_paths(&stderr.end.bytes);
        }
        let files = match &run.invocation.read_back {
            ReadBack::Nothing => FileSet::new(),
            // A folder that is over its limit could be too large to hold in memory.
            _ if termination.stop == Some(Stop::Files) => FileSet::new(),
            wanted => work_folder::read(&run.launcher, wanted)?,
        };
        self.launchers.put_back(run.launcher);
        Ok(Observation {
            termination,
            limits: run.limits,
            stdout,
            stderr,
            files,
            interaction: None,
            runtime_messages: run.program.runtime_messages.clone(),
        })
    }
}
