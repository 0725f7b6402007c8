//! The one primitive: one program, judged on one case.

use super::classify::classify;
use super::referee::{Checkers, Ruling};
use super::worker::Worker;
use crate::build::Program;
use crate::compare;
use crate::compare::protocol::{Decision, NEXT_PASS};
use crate::exec::{self, Finished, Stall, Stop};
use crate::files;
use crate::model::{Award, Case, CasePoints, Data, Failure, Limits, Verdict};
use crate::text::excerpt;
use anyhow::Result;
use std::io::Read;
use std::sync::PoisonError;
use std::time::Duration;

/// A run may go this far past its time limit, to tell a near miss from a hopeless one.
pub const GRACE: f64 = 1.2;
const MESSAGE_LINES: usize = 10;
const MESSAGE_BYTES: usize = 64 << 10;

/// What came of one case. A checker's award is turned into points later, by the case's group.
#[derive(Clone, Debug)]
pub struct Run {
    pub verdict: Verdict,
    pub award: Option<Award>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: u64,
    /// It did not end by itself.
    pub stopped: bool,
    pub reason: Option<String>,
    pub failure: Option<Box<Failure>>,
    /// What the checker said, even of an accepted output.
    pub message: String,
    /// Too slow, but perhaps only because the machine was busy.
    borderline: bool,
}

impl Run {
    pub fn judge_error(reason: String) -> Self {
        Self {
            verdict: Verdict::Je,
            reason: Some(reason),
            ..Self::accepted()
        }
    }

    fn accepted() -> Self {
        Self {
            verdict: Verdict::Ac,
            award: None,
            cpu: Duration::ZERO,
            wall: Duration::ZERO,
            memory: 0,
            stopped: false,
            reason: None,
            failure: None,
            message: String::new(),
            borderline: false,
        }
    }

    /// Accepted, and with no share of the points withheld.
    pub fn is_right(&self, worth: CasePoints) -> bool {
        self.verdict == Verdict::Ac && worth.is_earned_in_full(self.award)
    }

    fn fail(&mut self, verdict: Verdict, reason: String) {
        (self.verdict, self.reason, self.award) = (verdict, Some(reason), None);
    }

    fn evidence(&mut self) -> &mut Failure {
        self.failure.get_or_insert_default()
    }

    fn measure(&mut self, finished: &Finished, program: &Program, allowed: &Limits) {
        let mut run = finished.termination;
        if allowed.stderr_is_output
            && finished.stdout_total + finished.stderr_total > allowed.output
        {
            run.stop = Some(Stop::Output);
        }
        (self.cpu, self.wall, self.memory) = (
            self.cpu.max(run.cpu),
            self.wall.max(run.wall),
            self.memory.max(run.memory),
        );
        self.stopped = run.stop.is_some();
        if let Some((verdict, reason)) = classify(
            &run,
            allowed,
            &finished.stderr,
            &program.language.out_of_memory,
        ) {
            self.fail(verdict, reason);
            self.borderline = verdict == Verdict::Tle
                && (run.stop.is_none() || (run.stop == Some(Stop::Wall) && !run.sampled));
        }
        if !finished.stderr.is_empty() {
            let stderr = program.without_build_paths(&finished.stderr);
            let total = finished.stderr_total - finished.stderr.len() as u64 + stderr.len() as u64;
            self.evidence().stderr = excerpt::message_end(&stderr, total, MESSAGE_LINES);
        }
    }

    fn obey(&mut self, ruling: Ruling) {
        match ruling.decision {
            Decision::Accept(award) => self.award = award.or(self.award),
            Decision::Reject(award) => {
                self.fail(Verdict::Wa, format!("the {} rejected it", ruling.who));
                self.award = award;
            }
            Decision::Broken(how) => self.fail(Verdict::Je, format!("the {} {how}", ruling.who)),
        }
        self.message =
            String::from_utf8_lossy(&ruling.message[..ruling.message.len().min(MESSAGE_BYTES)])
                .into();
        if !ruling.message.is_empty() {
            self.evidence().message =
                excerpt::message_end(&ruling.message, ruling.message.len() as u64, MESSAGE_LINES);
        }
    }
}

impl Worker<'_> {
    /// `Err` means that the case could not be judged, or was abandoned.
    pub fn judge(
        &mut self,
        referee: &Checkers<'_>,
        program: &Program,
        case: &Case,
        limits: &Limits,
    ) -> Result<Run> {
        let machine = &self.engine.machine;
        let shared = machine.read().unwrap_or_else(PoisonError::into_inner);
        let mut run = self.attempt(referee, program, case, limits)?;
        drop(shared);
        // Programs that share a core's caches slow each other, even in CPU time.
        if run.borderline && self.engine.jobs() > 1 {
            let _alone = machine.write().unwrap_or_else(PoisonError::into_inner);
            run = self.attempt(referee, program, case, limits)?;
        }
        self.with_input(run, case)
    }

    /// Judges an output that no solution printed just now.
    pub fn judge_output(
        &mut self,
        referee: &Checkers<'_>,
        case: &Case,
        output: &[u8],
    ) -> Result<Run> {
        let mut run = Run::accepted();
        output.clone_into(&mut self.desk.output);
        self.decide(&mut run, referee, case, &case.input.stdin, true)?;
        self.with_input(run, case)
    }

    fn with_input(&self, mut run: Run, case: &Case) -> Result<Run> {
        if run.verdict == Verdict::Ac && run.award.is_none() {
            run.failure = None;
        } else {
            let input = exec::input_file(|file| files::copy_data(&case.input.stdin, file))?;
            let mut start = Vec::new();
            (&input).take(4096).read_to_end(&mut start)?;
            run.evidence().input = excerpt::data(&start, input.metadata()?.len());
        }
        Ok(run)
    }

    fn attempt(
        &mut self,
        referee: &Checkers<'_>,
        program: &Program,
        case: &Case,
        limits: &Limits,
    ) -> Result<Run> {
        let allowed = program.limits(limits);
        let mut command = program.command(limits, &case.input.args);
        command.bounds.cpu = allowed.time.mul_f64(GRACE);
        let mut run = Run::accepted();
        let mut input = case.input.stdin.clone();
        for pass in 1.. {
            if let Some(interactor) = &referee.interactor {
                self.brief(referee, case, &input, pass == 1)?;
                self.interactive_pass(
                    &mut run,
                    referee,
                    interactor,
                    (program, &command, &allowed),
                    case,
                )?;
            } else {
                let finished = self.run(program, &command, &allowed, (case, &input), None)?;
                run.measure(&finished, program, &allowed);
                if run.verdict == Verdict::Ac {
                    self.decide(&mut run, referee, case, &input, pass == 1)?;
                }
            }
            let Some(most) = referee
                .problem
                .judging
                .max_passes
                .filter(|_| matches!(run.verdict, Verdict::Ac | Verdict::Wa))
            else {
                break;
            };
            let next = self.helper(referee)?.folder().join(NEXT_PASS);
            if !next.exists() {
                break;
            } else if run.verdict == Verdict::Wa {
                run.fail(
                    Verdict::Je,
                    "the checker rejected the output, yet asked for another pass".into(),
                );
                break;
            } else if pass == most {
                run.fail(
                    Verdict::Je,
                    format!("the checker asked for more than {most} passes"),
                );
                break;
            }
            input = Data::Bytes(files::read(&next, files::MAX_DATA_BYTES)?.into());
            std::fs::remove_file(next)?;
        }
        Ok(run)
    }

    /// Decides on the output that lies on the desk.
    fn decide(
        &mut self,
        run: &mut Run,
        referee: &Checkers<'_>,
        case: &Case,
        input: &Data,
        first_pass: bool,
    ) -> Result<()> {
        if !referee.checkers.is_empty() {
            self.brief(referee, case, input, first_pass)?;
            run.obey(self.consult(referee, case, true)?.ok_or_else(|| {
                anyhow::anyhow!("no checker has the name that this case asks for")
            })?);
            run.evidence().output = excerpt::data(&self.desk.output, self.desk.output.len() as u64);
            return Ok(());
        }
        let (output, expected) = (&self.desk.output, &mut self.desk.expected);
        expected.clear();
        let file = case
            .expected
            .stdout
            .as_ref()
            .ok_or_else(|| anyhow::anyhow!("it has no expected file"))?;
        files::copy_data(file, expected)?;
        if let Some(mismatch) = compare::first_mismatch(&case.expected.comparison, expected, output)
        {
            let diff = compare::diff(&case.expected.comparison, expected, output, mismatch);
            let first = diff
                .lines
                .iter()
                .find(|line| line.sign() != ' ')
                .and_then(|line| line.expected.or(line.output));
            run.fail(
                Verdict::Wa,
                format!("the output differs at line {}", first.unwrap_or(1)),
            );
            run.evidence().diff = Some(diff);
            run.evidence().hint = compare::hint(&case.expected.comparison, expected, output);
        }
        Ok(())
    }

    fn interactive_pass(
        &mut self,
        run: &mut Run,
        referee: &Checkers<'_>,
        interactor: &Program,
        solution: (&Program, &exec::Command, &Limits),
        case: &Case,
    ) -> Result<()> {
        let (dialogue, ruling) = self.interact(referee, interactor, solution, case)?;
        run.measure(&dialogue.guest, solution.0, solution.2);
        if run.verdict == Verdict::Tle
            && matches!(
                dialogue.stall,
                Some(Stall::Silence | Stall::GuestNotReading)
            )
        {
            run.reason = Some("the conversation came to a standstill (wall-clock)".into());
        }
        let decisive = match ruling.decision {
            Decision::Broken(_) => true,
            // What a solution does after it has been rejected does not matter.
            Decision::Reject(_) => dialogue.host_ended_first,
            Decision::Accept(_) => false,
        };
        if decisive || run.verdict == Verdict::Ac {
            run.borderline = false;
            run.obey(ruling);
        }
        if run.verdict == Verdict::Ac
            && let Some(ruling) = self.consult(referee, case, false)?
        {
            run.obey(ruling);
        }
        run.evidence().conversation = excerpt::message_end(
            &dialogue.transcript,
            dialogue.transcript_total,
            MESSAGE_LINES,
        );
        run.evidence().hint = match dialogue.stall {
            Some(Stall::Silence) => {
                Some("both programs were waiting to read: flush the output after each line".into())
            }
            Some(Stall::GuestNotReading) => {
                Some("the solution kept writing and did not read the replies".into())
            }
            _ => None,
        };
        Ok(())
    }
}
