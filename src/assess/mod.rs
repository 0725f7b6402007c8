//! Decides what a run of a solution is worth: [`assess`] turns an `Observation` and an
//! [`Expected`] into an `Outcome`.
//!
//! Nothing here starts a process. Where a checker must be asked, the caller runs it, through the
//! [`RunCheckers`] trait.

mod advice;
pub mod protocol;
#[cfg(test)]
mod tests;

use crate::compare;
use crate::model::{
    Award, Comparison, Data, Decider, Evidence, Excerpt, Exit, FailedRun, FailureReason,
    FileContent, Hint, Interaction, Observation, Omitted, Outcome, Output, Protocol, RunError,
    RunFailure, Stall, Transcript, Usage, Verdict,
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

/// What a solution must do on a case, besides keeping to its limits.
pub struct Expected<'a> {
    pub exit_code: i32,
    /// There is at least one. The first that is wrong decides.
    pub outputs: Vec<ExpectedOutput<'a>>,
    pub judged_by: JudgedBy<'a>,
    pub has_input_file: bool,
}

pub struct ExpectedOutput<'a> {
    /// `None` for standard output.
    pub file: Option<&'a Path>,
    /// What the built-in comparison needs. To have none there is a judge error.
    pub text: Option<&'a Data>,
    pub comparison: Comparison,
}

pub enum JudgedBy<'a> {
    Comparison,
    /// The interactor, if there is one, and then every checker must accept each output.
    Programs {
        protocol: Protocol,
        checkers: &'a mut dyn RunCheckers,
    },
}

/// The checkers of one case.
pub trait RunCheckers {
    /// Starts again from the first checker, for the output with this index.
    fn turn_to(&mut self, output_index: usize);

    /// Runs the next checker on `output`. Returns `None` once all have been run.
    fn run_next(&mut self, output: &Output) -> Result<Option<Observation>, RunError>;
}

/// The outcome of a solution's run. An `Err` means that a checker could not be run.
pub fn assess(observation: &Observation, mut expected: Expected<'_>) -> Result<Outcome, RunError> {
    let mut outcome = Outcome {
        reason: failure_to_end_well(observation, expected.exit_code),
        usage: Usage::from(&observation.termination),
        ..Outcome::default()
    };
    if !observation.stderr.end.bytes.is_empty() {
        evidence(&mut outcome).stderr = excerpt::both_ends(&observation.stderr, MESSAGE_LINES);
    }

    match (&observation.interaction, &mut expected.judged_by) {
        (Some(interaction), JudgedBy::Programs { protocol, checkers }) => {
            assess_interaction(&mut outcome, interaction, *protocol, *checkers)?;
        }
        _ => match outcome.reason {
            None => check_all_outputs(&mut outcome, observation, &mut expected)?,
            Some(
                FailureReason::Run(RunFailure::BadExit(_)) | FailureReason::WrongExitCode { .. },
            ) => {
                note_output_before_bad_exit(&mut outcome, &observation.stdout, &expected)?;
            }
            // What a program printed does not matter if it exceeded a limit.
            Some(_) => {}
        },
    }
    if outcome.verdict() == Verdict::Wa
        && let Some(reason) = thread_failure(observation, expected.exit_code)
    {
        outcome.reason = Some(reason);
        outcome.award = None;
    }
    if outcome.reason.is_some() {
        advice::add(&mut outcome, observation, &expected);
    }
    Ok(outcome)
}

/// `None` if the program exited with `expected_code`, within its limits.
pub fn failure_to_end_well(observation: &Observation, expected_code: i32) -> Option<FailureReason> {
    let actual = match observation.failure() {
        None => 0,
        Some(RunFailure::BadExit(Exit::Code(code))) if expected_code != 0 => code,
        Some(failure) => return Some(FailureReason::Run(failure)),
    };
    (actual != expected_code).then_some(FailureReason::WrongExitCode {
        expected: expected_code,
        actual,
    })
}

/// What the program wrote to `file`, or with `None` to standard output.
pub fn written_to<'a>(
    observation: &'a Observation,
    file: Option<&Path>,
) -> Result<&'a Output, FailureReason> {
    let Some(name) = file else {
        return Ok(&observation.stdout);
    };
    match observation.files.get(name) {
        Some(FileContent::File(output)) => Ok(output),
        _ => Err(FailureReason::MissingFile(name.to_owned())),
    }
}

/// The verdict stays as it is, so no checker is run for this.
fn note_output_before_bad_exit(
    outcome: &mut Outcome,
    output: &Output,
    expected: &Expected<'_>,
) -> Result<(), RunError> {
    if output.is_empty() {
        return Ok(());
    }
    if expected.exit_code == 0
        && let [
            ExpectedOutput {
                file: None,
                text: Some(text),
                comparison,
            },
        ] = &expected.outputs[..]
        && compare::matches(comparison, text, &output.data())?
    {
        evidence(outcome).hint = Some(Hint::OutputWasRight);
    }
    evidence(outcome).output = start_of(output);
    Ok(())
}

fn start_of(output: &Output) -> Excerpt {
    excerpt::data_start(&output.bytes, output.length(), excerpt::DATA_LINES)
}

/// How a thread of the solution died, if one did and that can explain a wrong answer.
fn thread_failure(observation: &Observation, expected_code: i32) -> Option<FailureReason> {
    // An exception may be how the program meant to end with that code.
    if expected_code != 0 {
        return None;
    }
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

/// The outcome of a solution that ended well and wrote `output` as the first of its outputs. This
/// serves to try a checker.
pub fn assess_output(output: &Output, mut expected: Expected<'_>) -> Result<Outcome, RunError> {
    let mut outcome = Outcome::default();
    check_output(
        &mut outcome,
        output,
        &expected.outputs[0],
        &mut expected.judged_by,
    )?;
    Ok(outcome)
}

/// For a program that has to succeed, such as a generator.
pub fn require_success(observation: &Observation) -> Result<(), FailedRun> {
    match observation.failure() {
        None => Ok(()),
        Some(failure) => Err(failed_run(failure, observation)),
    }
}

pub fn failed_run(failure: RunFailure, observation: &Observation) -> FailedRun {
    let stderr = excerpt::tail_end(&observation.stderr.end, MESSAGE_LINES);
    FailedRun { failure, stderr }
}

fn check_all_outputs(
    outcome: &mut Outcome,
    observation: &Observation,
    expected: &mut Expected<'_>,
) -> Result<(), RunError> {
    for (index, wanted) in expected.outputs.iter().enumerate() {
        let output = match written_to(observation, wanted.file) {
            Ok(output) => output,
            Err(missing) => {
                outcome.reason = Some(missing);
                outcome.award = None;
                // What is kept so far is about an earlier output, which was right.
                let evidence = evidence(outcome);
                (
                    evidence.judged_file,
                    evidence.output,
                    evidence.message,
                    evidence.team_message,
                ) = Default::default();
                return Ok(());
            }
        };
        if let JudgedBy::Programs { checkers, .. } = &mut expected.judged_by {
            checkers.turn_to(index);
        }
        let earlier_award = outcome.award;
        check_output(outcome, output, wanted, &mut expected.judged_by)?;
        if outcome.reason.is_some() {
            return Ok(());
        }
        outcome.award = lower_award(earlier_award, outcome.award);
    }
    Ok(())
}

/// A case with several outputs earns what the worst of them does.
fn lower_award(earlier: Option<Award>, later: Option<Award>) -> Option<Award> {
    match (earlier, later) {
        (Some(Award::Fraction(a)), Some(Award::Fraction(b))) => Some(Award::Fraction(a.min(b))),
        (Some(Award::Points(a)), Some(Award::Points(b))) => Some(Award::Points(a.min(b))),
        (Some(Award::Invalid(_)), _) => earlier,
        _ => later,
    }
}

fn check_output(
    outcome: &mut Outcome,
    output: &Output,
    wanted: &ExpectedOutput<'_>,
    judged_by: &mut JudgedBy<'_>,
) -> Result<(), RunError> {
    if let Some(name) = wanted.file {
        evidence(outcome).judged_file = Some(name.to_string_lossy().into());
    }
    match judged_by {
        JudgedBy::Comparison => compare_output(outcome, output, wanted)?,
        JudgedBy::Programs { protocol, checkers } => {
            match ask_checkers(*checkers, *protocol, output)? {
                Some(response) => apply_response(outcome, Decider::Checker, response),
                None => outcome.reason = Some(FailureReason::NoSuchChecker),
            }
            evidence(outcome).output = start_of(output);
        }
    }
    Ok(())
}

fn compare_output(
    outcome: &mut Outcome,
    output: &Output,
    wanted: &ExpectedOutput<'_>,
) -> Result<(), RunError> {
    let ExpectedOutput {
        file,
        text,
        comparison,
    } = wanted;
    let Some(expected) = text else {
        outcome.reason = Some(FailureReason::NoExpectedFile);
        return Ok(());
    };
    if output.long.as_ref().is_some_and(|long| long.is_as_expected) {
        return Ok(());
    }
    let written = output.data();
    let Some(diff) = compare::difference(comparison, expected, &written)? else {
        return Ok(());
    };
    let line = diff.first_changed_line().unwrap_or(1);
    outcome.reason = Some(match file {
        Some(name) => FailureReason::FileDiffers {
            name: name.into(),
            line,
        },
        None => FailureReason::OutputDiffers { line },
    });
    evidence(outcome).diff = Some(diff);
    evidence(outcome).hint = match output.is_empty() {
        true => file.is_none().then_some(Hint::PrintedNothing),
        false => compare::hint(comparison, expected, &written)?,
    };
    Ok(())
}

/// The response of the first checker that does not accept, or else that of the last one.
fn ask_checkers(
    checkers: &mut dyn RunCheckers,
    protocol: Protocol,
    output: &Output,
) -> Result<Option<Response>, RunError> {
    let mut last_response = None;
    while let Some(checker) = checkers.run_next(output)? {
        // A checker may quote the output, and the solution may have printed a stack trace.
        let may_quote_crash = checker.runtime_messages.shows_crash(&output.bytes);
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
    evidence(outcome).transcript = match &interaction.transcript {
        Transcript::End(tail) => excerpt::tail_end(tail, MESSAGE_LINES),
        Transcript::Start(start) => Excerpt {
            omitted: Omitted::Unrecorded,
            ..excerpt::message_start(start, MESSAGE_LINES)
        },
    };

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
            Some(FileContent::File(output)) => output,
            _ => &Output::default(),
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
    let may_quote_crash = match &interaction.transcript {
        Transcript::End(tail) => interactor.runtime_messages.shows_crash(&tail.bytes),
        Transcript::Start(_) => false,
    };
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
