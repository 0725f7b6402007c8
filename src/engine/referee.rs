//! A problem's checkers and interactor, built, and the running of them.

use super::classify::classify;
use super::worker::{Worker, furnish};
use crate::build::{Program, Role};
use crate::compare::protocol::{ANSWER, Decision, FEEDBACK, INPUT, OUTPUT};
use crate::exec::{self, Dialogue, Exit, Finished, Launcher, Party, Termination};
use crate::files;
use crate::model::{Case, Data, Limits, MIB, Problem, Protocol, Source, Verdict};
use anyhow::Result;
use bstr::ByteSlice;
use std::ffi::OsString;
use std::fs::{self, File};
use std::os::fd::AsFd;

/// All that is needed to judge a problem's cases.
pub struct Checkers<'p> {
    pub problem: &'p Problem,
    pub(super) checkers: Vec<(&'p Source, Program)>,
    pub(super) interactor: Option<Program>,
}

/// A checker's or interactor's word.
pub(super) struct Ruling {
    pub who: &'static str,
    pub decision: Decision,
    pub message: Vec<u8>,
}

impl<'p> Checkers<'p> {
    pub fn new(worker: &mut Worker<'_>, problem: &'p Problem) -> Result<Self> {
        let mut build = |source| worker.require(problem, source, Role::Helper);
        Ok(Self {
            problem,
            checkers: problem
                .judging
                .checkers
                .iter()
                .map(|source| Ok((source, build(source)?)))
                .collect::<Result<_>>()?,
            interactor: problem.judging.interactor.as_ref().map(build).transpose()?,
        })
    }

    fn command(&self, program: &Program, launcher: &mut Launcher, case: &Case) -> exec::Command {
        let mut args = self.problem.judging.protocol.arguments(launcher.folder());
        args.extend(case.expected.checker_args.iter().map(OsString::from));
        program.command(&self.problem.limits.helper, &args)
    }

    /// `crash_shows` is false where a stack trace may be the solution's doing, or a quote of it.
    fn ruling(
        &self,
        who: &'static str,
        program: &Program,
        finished: &Finished,
        launcher: &mut Launcher,
        crash_shows: bool,
    ) -> Ruling {
        let protocol = self.problem.judging.protocol;
        let folder = launcher.folder().join(FEEDBACK);
        let feedback = |name: &str| files::read(&folder.join(name), 16 * MIB).ok();
        let run = &finished.termination;
        let overrun = classify(run, &program.limits(&self.problem.limits.helper), b"", &[]);
        // An uncaught exception exits with 1, which under testlib would read as a wrong answer.
        let crashed = |code| {
            crash_shows
                && protocol == Protocol::Testlib
                && code != 0
                && looks_crashed(program, &finished.stderr)
        };
        let decision = match (run.exit, overrun) {
            (Exit::Code(code), None | Some((Verdict::Re, _))) if crashed(code) => {
                Decision::Broken("crashed".into())
            }
            (Exit::Code(code), None | Some((Verdict::Re, _))) => {
                protocol.decide(code, &finished.stderr_start, feedback)
            }
            (_, overrun) => Decision::Broken(overrun.map(|(_, reason)| reason).unwrap_or_default()),
        };
        let written = ["judgemessage.txt", "teammessage.txt", "judgeerror.txt"]
            .into_iter()
            .filter_map(feedback);
        let parts: Vec<_> = written
            .chain([program.without_build_paths(&finished.stderr)])
            .collect();
        let message = bstr::join(
            "\n",
            parts
                .iter()
                .map(|part| part.trim_ascii_end())
                .filter(|part| !part.is_empty()),
        );
        Ruling {
            who,
            decision,
            message,
        }
    }
}

fn looks_crashed(program: &Program, text: &[u8]) -> bool {
    program
        .language
        .crashed
        .iter()
        .any(|sign| text.contains_str(sign))
}

impl Worker<'_> {
    pub(super) fn helper(&mut self, referee: &Checkers<'_>) -> Result<&mut Launcher> {
        let confinement = self.confinement(&referee.problem.limits.helper);
        self.desk.for_helpers.used(confinement)
    }

    /// Lays out a case's files for its checker. The feedback folder lasts from pass to pass.
    pub(super) fn brief(
        &mut self,
        referee: &Checkers<'_>,
        case: &Case,
        input: &Data,
        first_pass: bool,
    ) -> Result<()> {
        let problem = referee.problem;
        let confinement = self.confinement(&problem.limits.helper);
        let launchers = &mut self.desk.for_helpers;
        let folder = if first_pass {
            launchers.fresh(confinement)
        } else {
            launchers.used(confinement)
        }?
        .folder();
        fs::create_dir_all(folder.join(FEEDBACK))?;
        files::copy_data(input, &mut File::create(folder.join(INPUT))?)?;
        let mut answer = File::create(folder.join(ANSWER))?;
        if let Some(expected) = &case.expected.stdout {
            files::copy_data(expected, &mut answer)?;
        }
        File::create(folder.join(OUTPUT))?;
        Ok(())
    }

    /// Asks each checker about the output on the desk, or else about the one already laid out.
    pub(super) fn consult(
        &mut self,
        referee: &Checkers<'_>,
        case: &Case,
        from_desk: bool,
    ) -> Result<Option<Ruling>> {
        let output = self.helper(referee)?.folder().join(OUTPUT);
        if from_desk {
            fs::write(&output, &self.desk.output)?;
        }
        let abandon = self.abandon;
        let launcher = self
            .desk
            .for_helpers
            .used(self.confinement(&referee.problem.limits.helper))?;
        let mut last = None;
        let chosen = |source: &Source| {
            case.expected
                .checker_name
                .as_ref()
                .is_none_or(|name| *name == source.stem())
        };
        for (_, checker) in referee.checkers.iter().filter(|(source, _)| chosen(source)) {
            let command = referee.command(checker, launcher, case);
            let finished = launcher.run(
                &command,
                File::open(&output)?.as_fd(),
                &mut Vec::new(),
                None,
                abandon,
            )?;
            let ruling = last.insert(referee.ruling(
                "checker",
                checker,
                &finished,
                launcher,
                !(from_desk && looks_crashed(checker, &self.desk.output)),
            ));
            if !matches!(ruling.decision, Decision::Accept(_)) {
                break;
            }
        }
        Ok(last)
    }

    pub(super) fn interact(
        &mut self,
        referee: &Checkers<'_>,
        interactor: &Program,
        (program, command, allowed): (&Program, &exec::Command, &Limits),
        case: &Case,
    ) -> Result<(Dialogue, Ruling)> {
        let problem = referee.problem;
        let confinements = (
            self.confinement(allowed),
            self.confinement(&problem.limits.helper),
        );
        let guest = self.desk.for_solutions.fresh(confinements.0)?;
        furnish(guest, program, case)?;
        let host = self.desk.for_helpers.used(confinements.1)?;

        // Each waits on the other most of the time, so only their joint idleness counts as such.
        let (mut command, mut host_command) =
            (command.clone(), referee.command(interactor, host, case));
        command.bounds.wall = allowed.wall() * 5 + problem.limits.helper.time * 2;
        host_command.bounds.wall = command.bounds.wall * 2;

        let failed = |run: &Termination| classify(run, allowed, b"", &[]).is_some();
        let refused = |run: &Termination| {
            run.stop.is_some()
                || !matches!(run.exit, Exit::Code(code) if problem.judging.protocol.may_accept(code))
        };
        let dialogue = exec::converse(
            Party {
                launcher: guest,
                command: &command,
                ended_badly: &failed,
            },
            Party {
                launcher: host,
                command: &host_command,
                ended_badly: &refused,
            },
            allowed.wall(),
            self.abandon,
        )?;
        let crash_shows = (dialogue.host_ended_first || !failed(&dialogue.guest.termination))
            && !looks_crashed(interactor, &dialogue.transcript);
        let ruling = referee.ruling("interactor", interactor, &dialogue.host, host, crash_shows);
        Ok((dialogue, ruling))
    }
}
