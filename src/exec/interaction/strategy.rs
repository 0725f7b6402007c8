//! Chooses the wiring of a conversation.
//!
//! Most conversations are short, and are relayed. One that turns out to be long is stopped, and
//! held again with direct wiring. It is relayed in full only if that leaves the result open, or to
//! record how a failure came about.

use super::conversation::{Conversation, Party, Rules, Wiring, converse};
use super::core::ReservedCore;
use crate::exec::executor::{Attempt, Executor};
use crate::exec::invocation::{Interactor, Invocation};
use crate::exec::machine::SuspensionWatch;
use crate::exec::program::Program;
use crate::model::{Interaction, Observation, RunError, RunFailure, Termination, Transcript};
use tracing::debug;

struct InteractiveRun<'a, 'e> {
    executor: &'a mut Executor<'e>,
    solution: &'a Program,
    invocation: &'a Invocation<'a>,
    interactor: &'a Interactor<'a>,
}

/// A conversation that was held to its end.
struct Held {
    solution: Observation,
    interaction: Interaction,
}

/// A conversation that was stopped, since it needs the other wiring.
struct Abandoned {
    transcript: Transcript,
}

pub fn run(
    executor: &mut Executor<'_>,
    solution: &Program,
    invocation: &Invocation<'_>,
    interactor: &Interactor<'_>,
    attempt: &mut Attempt,
) -> Result<Observation, RunError> {
    let mut run = InteractiveRun {
        executor,
        solution,
        invocation,
        interactor,
    };
    let held = match run.hold(Wiring::RelayedIfShort, attempt)? {
        Ok(held) => held,
        Err(Abandoned { transcript }) => run.hold_long(transcript, attempt)?,
    };
    Ok(Observation {
        interaction: Some(Box::new(held.interaction)),
        ..held.solution
    })
}

impl InteractiveRun<'_, '_> {
    /// `opening` is what was recorded before the conversation turned out to be long.
    fn hold_long(&mut self, opening: Transcript, attempt: &mut Attempt) -> Result<Held, RunError> {
        debug!("starting again with direct pipes, because the conversation is long");
        let Ok(mut direct) = self.hold(Wiring::Direct, attempt)? else {
            return self.relay_in_full(attempt);
        };
        direct.interaction.transcript = opening;
        let failure = direct.solution.failure();
        // A solution that waits for input in a busy loop is far slower on a shared core.
        let may_be_slowed_down = matches!(failure, Some(RunFailure::CpuLimit { .. }));
        let interactor = &direct.interaction.interactor;
        let has_failed = failure.is_some()
            || !self
                .interactor
                .has_accepted(&interactor.termination, &interactor.stderr);
        if !(may_be_slowed_down || (has_failed && self.interactor.records_failure)) {
            return Ok(direct);
        }

        let mut second_attempt = Attempt::new(attempt.tracing);
        let relayed = self.relay_in_full(&mut second_attempt)?;
        if may_be_slowed_down && relayed.solution.failure().is_none() {
            *attempt = second_attempt;
            return Ok(relayed);
        }
        // The first result stands, so that a solution which is right by chance gets no second try.
        if relayed.exits() == direct.exits() {
            direct.interaction.transcript = relayed.interaction.transcript;
        }
        Ok(direct)
    }

    fn relay_in_full(&mut self, attempt: &mut Attempt) -> Result<Held, RunError> {
        debug!("starting again, to relay the whole conversation");
        let held = self.hold(Wiring::Relayed, attempt)?;
        Ok(held.unwrap_or_else(|_| unreachable!("a relayed conversation is never abandoned")))
    }

    fn hold(
        &mut self,
        wiring: Wiring,
        attempt: &mut Attempt,
    ) -> Result<Result<Held, Abandoned>, RunError> {
        let (executor, with) = (&mut *self.executor, self.interactor);
        let mut solution = executor.prepare(self.solution, self.invocation, attempt.tracing)?;
        let mut interactor = executor.prepare(with.program, &with.invocation, attempt.tracing)?;

        // Each program waits for the other most of the time. So the wall-clock limit is held
        // against the time in which both are idle, and their own bounds are only a last resort.
        let last_resort = solution.limits.wall() * 5 + with.invocation.limits.time * 2;
        solution.command.bounds.wall = last_resort;
        interactor.command.bounds.wall = last_resort * 2;

        let core = (wiring == Wiring::Direct).then(ReservedCore::any).flatten();
        solution.command.core = core.as_ref().map(|core| core.0);
        interactor.command.core = solution.command.core;

        let rules = Rules {
            wiring,
            solution_limits: solution.limits,
            interactor: with,
        };
        attempt.suspension = SuspensionWatch::start();
        let conversation: Conversation = converse(
            Party::new(&mut solution.launcher, &solution.command),
            Party::new(&mut interactor.launcher, &interactor.command),
            &rules,
            executor.is_cancelled,
            &mut attempt.suspension,
        )?;
        let transcript = conversation.transcript;
        if conversation.was_abandoned {
            executor.launchers.put_back(solution.launcher);
            executor.launchers.put_back(interactor.launcher);
            return Ok(Err(Abandoned { transcript }));
        }
        let doubts = &mut attempt.doubts;
        Ok(Ok(Held {
            solution: executor.observe(solution, conversation.solution, doubts)?,
            interaction: Interaction {
                interactor: executor.observe(interactor, conversation.interactor, doubts)?,
                interactor_ended_first: conversation.interactor_ended_first,
                stall: conversation.stall,
                transcript,
            },
        }))
    }
}

impl Held {
    /// How the interactor ended, and how the solution did if that can have mattered.
    fn exits(&self) -> impl PartialEq {
        let ending = |termination: &Termination| (termination.stop, termination.exit);
        let mattered = !self.interaction.interactor_ended_first;
        (
            ending(&self.interaction.interactor.termination),
            mattered.then(|| ending(&self.solution.termination)),
        )
    }
}
