//! Holds one conversation: starts both programs, and decides what each is shown of the other's end.

use super::side::{self, Side};
use super::transcript::{Recorder, Speaker};
use crate::exec::command::Command;
use crate::exec::invocation::Interactor;
use crate::exec::launcher::Launcher;
use crate::exec::machine::SuspensionWatch;
use crate::exec::pipes::Finished;
use crate::exec::platform::Wait;
use crate::exec::poll::{HEARTBEAT, IsCancelled};
use crate::model::{Limits, RunError, Stall, Stop, Termination, Transcript};
use anyhow::Result;
use std::time::{Duration, Instant};

/// A conversation is long once this many messages have been relayed, in both directions together.
const SHORT_MESSAGES: usize = 1000;

/// A direct conversation that has been idle for this long is abandoned. A program may have closed
/// a pipe or filled it, and only relaying can tell that from a deadlock.
const ABANDON_DIRECT_AFTER: Duration = Duration::from_millis(200);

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

#[derive(Clone, Copy, PartialEq)]
pub enum Wiring {
    Relayed,
    /// It is abandoned once it is long, unless this system cannot hold a direct one.
    RelayedIfShort,
    /// It is abandoned if it stalls, or if a program may have exceeded its output limit.
    Direct,
}

pub struct Rules<'a> {
    pub wiring: Wiring,
    // These tell that a program ended badly, which decides what the other one is shown.
    pub solution_limits: Limits,
    pub interactor: &'a Interactor<'a>,
}

/// The fields mean what they do in `model::Interaction`.
pub struct Conversation {
    pub solution: Finished,
    pub interactor: Finished,
    pub interactor_ended_first: bool,
    pub stall: Option<Stall>,
    pub transcript: Transcript,
    /// True if both programs were stopped because the wiring does not suit them.
    pub was_abandoned: bool,
}

/// Runs both programs to their ends.
pub fn converse<'a>(
    solution: Party<'a>,
    interactor: Party<'a>,
    rules: &Rules<'_>,
    is_cancelled: IsCancelled<'_>,
    suspension: &mut SuspensionWatch,
) -> Result<Conversation, RunError> {
    let (solution_pipes, interactor_pipes) = match rules.wiring {
        Wiring::Direct => side::Pipes::joined()?,
        _ => (side::Pipes::to_judge()?, side::Pipes::to_judge()?),
    };
    let begin = |party: Party<'a>, pipes, speaker| {
        Side::begin(party.launcher, party.command, pipes, speaker)
    };
    let mut state = State {
        solution: begin(solution, solution_pipes, Speaker::Solution)?,
        interactor: begin(interactor, interactor_pipes, Speaker::Interactor)?,
        rules,
        recorder: Recorder::default(),
        may_be_abandoned: rules.wiring != Wiring::Relayed,
        was_abandoned: false,
        idle_in_all: Duration::ZERO,
        idle_streak: Duration::ZERO,
        both_were_blocked: false,
        interactor_ended_first: false,
        stall: None,
    };
    while state.solution.is_running() || state.interactor.is_running() {
        if is_cancelled() {
            return Err(RunError::Cancelled);
        }
        state.pass_on_output()?;
        suspension.heartbeat();
        if let Some(termination) = state.interactor.termination() {
            state.after_interactor_ended(&termination)?;
        } else if let Some(termination) = state.solution.termination() {
            state.after_solution_ended(&termination);
        } else {
            state.pass_on_end_of_output();
        }
        state.abandon_if_miswired()?;
        state.stop_if_stalled()?;
    }
    let has_unknown_output =
        state.solution.may_exceed_output_limit() || state.interactor.may_exceed_output_limit();
    Ok(Conversation {
        solution: state.solution.finish(),
        interactor: state.interactor.finish(),
        interactor_ended_first: state.interactor_ended_first,
        stall: state.stall,
        transcript: state.recorder.into_transcript(!state.was_abandoned),
        was_abandoned: state.was_abandoned || has_unknown_output,
    })
}

/// A conversation in progress. It is *idle* while neither program runs or writes.
struct State<'a> {
    solution: Side<'a>,
    interactor: Side<'a>,
    rules: &'a Rules<'a>,
    recorder: Recorder,
    may_be_abandoned: bool,
    was_abandoned: bool,
    /// This is what the solution's wall-clock limit is held against.
    idle_in_all: Duration,
    /// How long it has been idle without a break.
    idle_streak: Duration,
    both_were_blocked: bool,
    interactor_ended_first: bool,
    stall: Option<Stall>,
}

impl State<'_> {
    /// Waits for at most one heartbeat, and hands each program what the other has written.
    fn pass_on_output(&mut self) -> Result<()> {
        let Self {
            solution,
            interactor,
            recorder,
            ..
        } = self;
        let start = Instant::now();
        let [solution_events, interactor_events] = side::wait_for_events(solution, interactor)?;
        solution.handle(solution_events, interactor, recorder)?;
        interactor.handle(interactor_events, solution, recorder)?;
        solution.write_backlog();
        interactor.write_backlog();

        let waited = start.elapsed();
        let was_quiet = !solution_events.any() && !interactor_events.any() && waited >= HEARTBEAT;
        // Two programs that take turns may each be asleep at the moment when it is looked at.
        let is_dialogue = solution.is_running() && interactor.is_running();
        let was_idle = was_quiet
            && !(is_dialogue
                && (solution.is_writing_directly() || interactor.is_writing_directly()))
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
        let interactor = self.rules.interactor;
        if !interactor.has_accepted(termination, &self.interactor.stderr) {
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

    fn abandon_if_miswired(&mut self) -> Result<()> {
        let (solution, interactor) = (&mut self.solution, &mut self.interactor);
        if !self.may_be_abandoned || !solution.is_running() || !interactor.is_running() {
            return Ok(());
        }
        if self.rules.wiring == Wiring::Direct {
            self.was_abandoned = self.idle_streak >= ABANDON_DIRECT_AFTER
                || solution.may_exceed_output_limit()
                || interactor.may_exceed_output_limit();
        } else if self.recorder.messages() > SHORT_MESSAGES {
            self.was_abandoned =
                solution.can_be_wired_directly() && interactor.can_be_wired_directly();
            self.may_be_abandoned = false;
        }
        if self.was_abandoned {
            self.may_be_abandoned = false;
            solution.stop(Stop::Asked)?;
            interactor.stop(Stop::Asked)?;
        }
        Ok(())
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
