//! Decides what a run of a solution is worth: [`assess`] turns an `Observation` and an
//! [`Expected`] into an `Outcome`.
//!
//! Nothing here starts a process or reads a file. Where a checker must be asked, the caller runs
//! it, through the [`RunCheckers`] trait.

pub mod protocol;
#[cfg(test)]
mod tests;

use crate::compare;
use crate::model::{
    Comparison, Decider, Evidence, FailedRun, FailureReason, FileContent, Hint, Interaction,
    Observation, Outcome, Protocol, RunError, RunFailure, Stall, Usage, Verdict,
};
use crate::text::excerpt;
use bstr::ByteSlice;
use protocol::{Decision, Response};
use std::path::Path;

/// How many lines are kept of standard error, of a checker's message and of a conversation.
const MESSAGE_LINES: usize = 10;
/// How much of a checker's message is kept for expectations to search.
const MESSAGE_BYTES: usize = 64 << 10;
/// How Java and Python start their report of a thread's uncaught exception.
const THREAD_CRASH: &str = "Exception in thread ";

/// What a solution must do on a case, besides ending well within its limits.
pub struct Expected<'a> {
    pub output: ExpectedOutput<'a>,
}

pub enum ExpectedOutput<'a> {
    /// The output must match this text. A case that has none is a judge error.
    Matches {
        text: Option<Vec<u8>>,
        comparison: Comparison,
    },
    /// The interactor, if there is one, and then every checker must accept the output.
    IsApproved {
        protocol: Protocol,
        checkers: &'a mut dyn RunCheckers,
    },
}

/// The checkers of one case.
pub trait RunCheckers {
    /// Runs the next checker on `output`. Returns `None` once all have been run.
    fn run_next(&mut self, output: &[u8]) -> Result<Option<Observation>, RunError>;
}

/// The outcome of a solution's run. An `Err` means that a checker could not be run.
pub fn assess(observation: &Observation, expected: Expected<'_>) -> Result<Outcome, RunError> {
    let mut outcome = Outcome {
        reason: observation.failure().map(FailureReason::Run),
        usage: Usage::from(&observation.termination),
        ..Outcome::default()
    };
    if !observation.stderr.end.bytes.is_empty() {
        evidence(&mut outcome).stderr = excerpt::both_ends(&observation.stderr, MESSAGE_LINES);
    }
    match (&observation.interaction, expected.output) {
        (Some(interaction), ExpectedOutput::IsApproved { protocol, checkers }) => {
            assess_interaction(&mut outcome, interaction, protocol, checkers)?;
        }
        (_, expected) => match outcome.reason {
            None => check_output(&mut outcome, &observation.stdout, expected)?,
            Some(FailureReason::Run(RunFailure::BadExit(_))) => {
                note_output_before_crash(&mut outcome, &observation.stdout, &expected);
            }
            // What a program printed does not matter if it exceeded a limit.
            Some(_) => {}
        },
    }
    if outcome.verdict() == Verdict::Wa
        && let Some(reason) = thread_failure(observation)
    {
        outcome.reason = Some(reason);
        outcome.award = None;
    }
    Ok(outcome)
}

/// The verdict stays as it is, so no checker is run for this.
fn note_output_before_crash(outcome: &mut Outcome, output: &[u8], expected: &ExpectedOutput<'_>) {
    if output.is_empty() {
        return;
    }
    if let ExpectedOutput::Matches {
        text: Some(text),
        comparison,
    } = expected
        && compare::first_mismatch(comparison, text, output).is_none()
    {
        evidence(outcome).hint = Some(Hint::OutputWasRight);
    }
    evidence(outcome).output =
        excerpt::data_start(output, output.len() as u64, excerpt::DATA_LINES);
}

/// How a thread of the solution died, if one did and that can explain a wrong answer.
fn thread_failure(observation: &Observation) -> Option<FailureReason> {
    if let Some(interaction) = &observation.interaction
        && interaction.interactor_ended_first
    {
        return None;
    }
    let messages = &observation.runtime_messages;
    for text in [&observation.stderr.start, &observation.stderr.end.bytes] {
        if !text.contains_str(THREAD_CRASH) || !messages.shows_crash(text) {
            continue;
        }
        if messages.shows_out_of_memory(text) {
            let limit = observation.limits.memory;
            return Some(FailureReason::Run(RunFailure::OutOfMemory { limit }));
        }
        return Some(FailureReason::ThreadCrashed);
    }
    None
}

/// The outcome of a solution that ended well and printed `output`. This serves to try a checker.
pub fn assess_output(output: &[u8], expected: Expected<'_>) -> Result<Outcome, RunError> {
    let mut outcome = Outcome::default();
    check_output(&mut outcome, output, expected.output)?;
    Ok(outcome)
}

/// The output of a program that has to succeed, such as a generator.
pub fn require_success(observation: Observation) -> Result<Vec<u8>, FailedRun> {
    match observation.failure() {
        None => Ok(observation.stdout),
        Some(failure) => Err(FailedRun {
            failure,
            stderr: excerpt::tail_end(&observation.stderr.end, MESSAGE_LINES),
        }),
    }
}

fn check_output(
    outcome: &mut Outcome,
    output: &[u8],
    expected: ExpectedOutput<'_>,
) -> Result<(), RunError> {
    match expected {
        ExpectedOutput::Matches { text, comparison } => match text {
            Some(text) => compare_output(outcome, output, &text, &comparison),
            None => outcome.reason = Some(FailureReason::NoExpectedFile),
        },
        ExpectedOutput::IsApproved { protocol, checkers } => {
            match ask_checkers(checkers, protocol, output)? {
                Some(response) => apply_response(outcome, Decider::Checker, response),
                None => outcome.reason = Some(FailureReason::NoSuchChecker),
            }
            evidence(outcome).output =
                excerpt::data_start(output, output.len() as u64, excerpt::DATA_LINES);
        }
    }
    Ok(())
}

fn compare_output(outcome: &mut Outcome, output: &[u8], expected: &[u8], comparison: &Comparison) {
    let Some(mismatch) = compare::first_mismatch(comparison, expected, output) else {
        return;
    };
    let diff = compare::diff(comparison, expected, output, mismatch);
    let line = diff.first_changed_line().unwrap_or(1);
    outcome.reason = Some(FailureReason::OutputDiffers { line });
    evidence(outcome).diff = Some(diff);
    evidence(outcome).hint = compare::hint(comparison, expected, output);
}

/// The response of the first checker that does not accept, or else that of the last one.
fn ask_checkers(
    checkers: &mut dyn RunCheckers,
    protocol: Protocol,
    output: &[u8],
) -> Result<Option<Response>, RunError> {
    let mut last_response = None;
    while let Some(checker) = checkers.run_next(output)? {
        // A checker may quote the output, and the solution may have printed a stack trace.
        let may_quote_crash = checker.runtime_messages.shows_crash(output);
        let response = if may_quote_crash {
            protocol::read_response_ignoring_crash(protocol, &checker)
        } else {
            protocol::read_response(protocol, &checker)
        };
        let is_ac_or_pc = matches!(response.decision, Decision::Accept(_));
        last_response = Some(response);
        if !is_ac_or_pc {
            break;
        }
    }
    Ok(last_response)
}

/// `outcome` already says whether the solution itself failed.
fn assess_interaction(
    outcome: &mut Outcome,
    interaction: &Interaction,
    protocol: Protocol,
    checkers: &mut dyn RunCheckers,
) -> Result<(), RunError> {
    let hint = match interaction.stall {
        Some(Stall::BothReading) => Some(Hint::FlushOutput),
        Some(Stall::SolutionNotReading) => Some(Hint::ReadReplies),
        Some(Stall::SolutionAsleep | Stall::Interactor) | None => None,
    };
    let waited_for_each_other = hint.is_some();
    if waited_for_each_other && outcome.verdict() == Verdict::Tle {
        outcome.reason = Some(FailureReason::Standstill);
    }
    evidence(outcome).hint = hint;
    evidence(outcome).is_input_secret = true;
    evidence(outcome).transcript = excerpt::tail_end(&interaction.transcript, MESSAGE_LINES);

    let solution_failed = outcome.reason.is_some();
    let response = interactor_response(interaction, protocol, solution_failed);
    let overrides_solutions_failure = match response.decision {
        Decision::Failed(_) => true,
        // What a solution does after it has been rejected does not matter.
        Decision::Reject(_) => interaction.interactor_ended_first,
        Decision::Accept(_) => false,
    };
    if !solution_failed || overrides_solutions_failure {
        apply_response(outcome, Decider::Interactor, response);
    }

    // Under the testlib protocol, a checker may then read what the interactor wrote for it.
    if outcome.reason.is_none() {
        let written = match interaction
            .interactor
            .files
            .get(Path::new(protocol::OUTPUT))
        {
            Some(FileContent::Bytes(bytes)) => bytes.as_slice(),
            _ => &[],
        };
        if let Some(response) = ask_checkers(checkers, protocol, written)? {
            apply_response(outcome, Decider::Checker, response);
        }
    }
    Ok(())
}

fn interactor_response(
    interaction: &Interaction,
    protocol: Protocol,
    solution_failed: bool,
) -> Response {
    let interactor = &interaction.interactor;
    // Many interactors die of an exception when a failed solution's output ends too early. And an
    // interactor may quote a stack trace that the solution printed.
    let was_cut_off = solution_failed && !interaction.interactor_ended_first;
    let may_quote_crash = interactor
        .runtime_messages
        .shows_crash(&interaction.transcript.bytes);
    if was_cut_off || may_quote_crash {
        protocol::read_response_ignoring_crash(protocol, interactor)
    } else {
        protocol::read_response(protocol, interactor)
    }
}

fn apply_response(outcome: &mut Outcome, decider: Decider, response: Response) {
    match response.decision {
        // A checker that gives no award leaves the interactor's in force.
        Decision::Accept(award) => outcome.award = award.or(outcome.award),
        Decision::Reject(award) => {
            outcome.reason = Some(FailureReason::Rejected(decider));
            outcome.award = award;
        }
        Decision::Failed(failure) => {
            outcome.reason = Some(FailureReason::DeciderFailed(decider, failure));
            outcome.award = None;
        }
    }
    let message = response.message;
    let searchable = &message[..message.len().min(MESSAGE_BYTES)];
    outcome.checker_message = String::from_utf8_lossy(searchable).into();
    if !message.is_empty() {
        let evidence = evidence(outcome);
        evidence.message = excerpt::message_end(&message, MESSAGE_LINES);
        // An ordinary comment may quote the input.
        evidence.team_message = if response.is_message_public && !evidence.is_input_secret {
            evidence.message.clone()
        } else {
            excerpt::message_end(&response.team_message, MESSAGE_LINES)
        };
    }
}

fn evidence(outcome: &mut Outcome) -> &mut Evidence {
    outcome.evidence.get_or_insert_default()
}
