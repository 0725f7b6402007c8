//! Says what may lie behind a failure, from the clues of its run. This never changes a verdict.

use super::{Expected, evidence};
use crate::model::{Advice, Exit, FailureReason, Hint, Observation, Outcome, RunFailure};

pub fn add(outcome: &mut Outcome, observation: &Observation, expected: &Expected<'_>) {
    let clues = &observation.clues;
    let printed = !observation.stdout.is_empty();
    let judges_only_stdout = expected.outputs.iter().all(|output| output.file.is_none());
    let judges_only_files = expected.outputs.iter().all(|output| output.file.is_some());
    let wants_input_file = clues.looked_for_input_file && !expected.has_input_file;
    let wants_output_file = clues.wrote_files && !printed && judges_only_stdout;
    let exit = match outcome.reason {
        Some(FailureReason::Run(RunFailure::BadExit(exit))) => Some(exit),
        _ => None,
    };
    let lacks_file = matches!(outcome.reason, Some(FailureReason::MissingFile(_)));

    let advice = match (wants_input_file, wants_output_file) {
        (true, _) if !printed && judges_only_stdout => Some(Advice::SetBothFiles),
        (true, _) => Some(Advice::SetInputFile),
        (false, true) if observation.interaction.is_none() => Some(Advice::SetOutputFile),
        _ if clues.could_be_debugged && matches!(exit, Some(Exit::Signal(_))) => {
            Some(Advice::UseDebug)
        }
        _ => None,
    };
    if advice.is_some() {
        evidence(outcome).advice = advice;
    }
    if let Some(place) = &clues.crash_site
        && exit.is_some()
    {
        evidence(outcome).hint = Some(Hint::CrashedAt(place.clone()));
    } else if lacks_file && printed && judges_only_files {
        evidence(outcome).hint = Some(Hint::PrintedInsteadOfFile);
    }
}
