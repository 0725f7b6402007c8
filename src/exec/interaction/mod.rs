//! Runs a solution and an interactor that talk to each other.
//!
//! `judge` stands between the two and passes on what each one writes. That removes the races:
//! neither program sees an end of file or a broken pipe until `judge` decides that it should.

mod side;
mod transcript;

use super::command::Command;
use super::launcher::Launcher;
use super::machine::SuspensionWatch;
use super::pipes::Finished;
use super::platform::Wait;
use super::poll::{HEARTBEAT, IsCancelled};
use crate::model::{Exit, Limits, RunError, Stall, Stderr, Stop, Tail, Termination};
use anyhow::Result;
use side::Side;
use std::time::{Duration, Instant};
use transcript::{Speaker, Transcript};

/// Where the system cannot tell what a program waits for, one that has been idle for this long is
/// taken to be waiting for input.
const ASSUME_READING_AFTER: Duration = Duration::from_millis(500);

/// Two programs that have both been blocked on their pipes for this long always will be.
const DEADLOCK_AFTER: Duration = Duration::from_millis(300);

/// One of the two programs, before it starts.
pub struct Party<'a> {
    launcher: &'a mut Launcher,
    command: &'a Command,
}

impl<'a> Party<'a> {
    pub fn new(launcher: &'a mut Launcher, command: &'a Command) -> Self {
        Self { launcher, command }
    }
}

/// How to tell that a program ended badly, which decides what the other one is shown.
pub struct Rules {
    pub solution_limits: Limits,
    pub has_accepted: fn(i32, &Stderr) -> bool,
}

/// The fields mean what they do in `model::Interaction`.
pub struct Conversation {
    pub solution: Finished,
    pub interactor: Finished,
    pub interactor_ended_first: bool,
    pub stall: Option<Stall>,
    pub transcript: Tail,
}

/// Runs both programs to their ends.
pub fn converse(
    solution: Party<'_>,
    interactor: Party<'_>,
    rules: &Rules,
    is_cancelled: IsCancelled<'_>,
    suspension: &mut SuspensionWatch,
) -> Result<Conversation, RunError> {
    let mut relay = Relay {
        solution: Side::begin(solution.launcher, solution.command, Speaker::Solution)?,
        interactor: Side::begin(interactor.launcher, interactor.command, Speaker::Interactor)?,
        rules,
        transcript: Transcript::default(),
        idle_in_all: Duration::ZERO,
        idle_streak: Duration::ZERO,
        both_were_blocked: false,
        interactor_ended_first: false,
        stall: None,
    };
    while relay.solution.is_running() || relay.interactor.is_running() {
        if is_cancelled() {
            return Err(RunError::Cancelled);
        }
        relay.pass_on_output()?;
        suspension.heartbeat();
        if let Some(termination) = relay.interactor.termination() {
            relay.after_interactor_ended(&termination)?;
        } else if let Some(termination) = relay.solution.termination() {
            relay.after_solution_ended(&termination);
        } else {
            relay.pass_on_end_of_output();
        }
        relay.stop_if_stalled()?;
    }
    Ok(Conversation {
        solution: relay.solution.finish(),
        interactor: relay.interactor.finish(),
        interactor_ended_first: relay.interactor_ended_first,
        stall: relay.stall,
        transcript: relay.transcript.into_tail(),
    })
}

/// A conversation in progress. It is *idle* while neither program runs or writes.
struct Relay<'a> {
    solution: Side<'a>,
    interactor: Side<'a>,
    rules: &'a Rules,
    transcript: Transcript,
    /// This is what the solution's wall-clock limit is held against.
    idle_in_all: Duration,
    /// How long it has been idle without a break.
    idle_streak: Duration,
    both_were_blocked: bool,
    interactor_ended_first: bool,
    stall: Option<Stall>,
}

impl Relay<'_> {
    /// Waits for at most one heartbeat, and hands each program what the other has written.
    fn pass_on_output(&mut self) -> Result<()> {
        let Self {
            solution,
            interactor,
            transcript,
            ..
        } = self;
        let start = Instant::now();
        let [solution_events, interactor_events] = side::wait_for_events(solution, interactor)?;
        solution.handle(solution_events, interactor, transcript)?;
        interactor.handle(interactor_events, solution, transcript)?;
        solution.write_backlog();
        interactor.write_backlog();

        let waited = start.elapsed();
        let was_idle = !solution_events.any()
            && !interactor_events.any()
            && waited >= HEARTBEAT
            && !solution.is_working()
            && !interactor.is_working();
        if was_idle {
            // A much longer wait means that `judge` was suspended, not that the programs were idle.
            let idle = waited.min(HEARTBEAT * 2);
            self.idle_in_all += idle;
            self.idle_streak += idle;
        } else {
            self.idle_streak = Duration::ZERO;
        }
        Ok(())
    }

    /// A rejection is final, so the solution is stopped. Otherwise it may read all that is left.
    fn after_interactor_ended(&mut self, termination: &Termination) -> Result<()> {
        if self.interactor.stdin_is_open() {
            self.interactor_ended_first = true;
            self.interactor.close_stdin();
        }
        let may_have_accepted = match (termination.stop, termination.exit) {
            (None, Exit::Code(code)) => (self.rules.has_accepted)(code, &self.interactor.stderr),
            _ => false,
        };
        if !may_have_accepted {
            self.solution.stop(Stop::Asked)?;
        } else if !self.solution.has_backlog() {
            self.solution.close_stdin();
        }
        Ok(())
    }

    /// Shows the interactor the end of its input, once it has been given everything before that.
    fn after_solution_ended(&mut self, termination: &Termination) {
        if self.interactor.has_backlog() || !self.interactor.stdin_is_open() {
            return;
        }
        // If the solution failed, the interactor first gets the chance to reject what the solution
        // wrote before failing. It has had that chance when it asks for more.
        let solution_failed = termination.failure(&self.rules.solution_limits).is_some();
        if solution_failed && !self.wants_input(&self.interactor) {
            return;
        }
        self.interactor.close_stdin();
        self.idle_in_all = Duration::ZERO;
    }

    /// Shows a program the end of its input if the other has closed its output but runs on.
    ///
    /// A program that ends closes its output too, a moment before its exit is known. So this waits
    /// until the conversation is idle, which it is not while a program is ending.
    fn pass_on_end_of_output(&mut self) {
        if self.idle_streak < HEARTBEAT {
            return;
        }
        let is_due_end = |reader: &Side<'_>, writer: &Side<'_>| {
            writer.stdout_is_closed() && reader.stdin_is_open() && !reader.has_backlog()
        };
        if is_due_end(&self.solution, &self.interactor) {
            self.solution.close_stdin();
            self.idle_streak = Duration::ZERO;
        } else if is_due_end(&self.interactor, &self.solution) && self.wants_input(&self.solution) {
            self.interactor.close_stdin();
            self.idle_streak = Duration::ZERO;
            // The solution has said all that it will, and has not failed. So a rejection counts,
            // whichever of the two then happens to end first.
            self.interactor_ended_first = true;
        }
    }

    fn wants_input(&self, side: &Side<'_>) -> bool {
        if self.idle_streak < HEARTBEAT {
            return false;
        }
        match side.waits_for() {
            Wait::Pipe | Wait::Input => true,
            Wait::Time => false,
            Wait::Unknown => self.idle_streak >= ASSUME_READING_AFTER,
        }
    }

    /// Stops the program that holds things up, if they have been held up for too long.
    fn stop_if_stalled(&mut self) -> Result<()> {
        let both_are_blocked = self.idle_streak >= DEADLOCK_AFTER
            && self.solution.waits_for() == Wait::Pipe
            && self.interactor.waits_for() == Wait::Pipe;
        // A program may have woken and written just after its pipe was looked at. Then the next
        // look finds that output, and ends the idle streak.
        let is_deadlocked = both_are_blocked && self.both_were_blocked;
        self.both_were_blocked = both_are_blocked;
        if !is_deadlocked && self.idle_in_all <= self.rules.solution_limits.wall() {
            return Ok(());
        }
        let stall = self.cause_of_stall();
        self.stall.get_or_insert(stall);
        self.idle_in_all = Duration::ZERO;
        match stall {
            Stall::Interactor => self.interactor.stop(Stop::Wall),
            _ => self.solution.stop(Stop::Wall),
        }
    }

    fn cause_of_stall(&self) -> Stall {
        if !self.solution.is_running() {
            Stall::Interactor
        } else if !self.interactor.is_running() || self.solution.waits_for() == Wait::Time {
            Stall::SolutionAsleep
        } else if self.interactor.waits_for() == Wait::Time {
            Stall::Interactor
        } else if self.solution.has_backlog() {
            Stall::SolutionNotReading
        } else {
            Stall::BothReading
        }
    }
}
