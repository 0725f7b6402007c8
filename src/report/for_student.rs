//! Gives a result the students' version of each text that may quote the problem's own files.
//!
//! These versions are saved in the report, because `judge merge` makes feedback without the
//! problem. `Report::redacted` puts them in place of the full texts.

use super::describe::COMPILER_LINES;
use super::document::{ExcerptText, SolutionResult, StudentEvidence};
use crate::model::{NotJudged, SolutionScore, Unbuildable};
use crate::text::authorship::{Authorship, MixedFiles};
use crate::text::excerpt;

const LEFT_OUT: &str = "[lines that may come from the problem's own files are left out]";

impl SolutionResult {
    /// `score` is the one that this result was made from.
    pub fn add_texts_for_student(&mut self, score: &SolutionScore<'_>, authorship: &Authorship) {
        if let Some(NotJudged::Unbuildable(Unbuildable::DoesNotCompile(error))) = score.not_judged {
            self.compiler_message_for_student = match authorship {
                Authorship::AllOwn => self.compiler_message.clone(),
                // The student's own error may come after many of the driver's.
                Authorship::Mixed(files) => {
                    let whole = excerpt::message_start(&error.message, usize::MAX);
                    own_part(&whole.lines, files)
                }
            };
        }
        for (case, scored) in self.cases.iter_mut().zip(&score.cases) {
            if case.public
                && let Some(failure) = &mut case.failure
                && let Some(outcome) = scored.outcome
                && let Some(evidence) = &outcome.evidence
            {
                failure.for_student = Some(StudentEvidence {
                    shows_input: !evidence.is_input_secret,
                    message: (&evidence.team_message).into(),
                    stderr: match authorship {
                        Authorship::AllOwn => failure.stderr.clone(),
                        Authorship::Mixed(files) => own_part(&failure.stderr.lines, files),
                    },
                });
            }
        }
    }
}

fn own_part(all_lines: &[String], files: &MixedFiles) -> ExcerptText {
    let mut lines = files.own_lines(all_lines);
    let is_whole = lines == all_lines;
    let is_too_long = lines.len() > COMPILER_LINES;
    lines.truncate(COMPILER_LINES);
    if is_too_long {
        lines.push("[…]".into());
    }
    if !is_whole {
        lines.push(LEFT_OUT.into());
    }
    ExcerptText {
        lines,
        ..ExcerptText::default()
    }
}
