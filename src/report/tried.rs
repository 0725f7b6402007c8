//! What `judge try` says on standard error, before and after the program's own output.

use super::common::{compiler_error, failure};
use super::document::ExcerptText;
use super::style::{self, CYAN, DIM, GREEN, RED, YELLOW, paint};
use crate::model::{Exit, FailureReason, RunFailure, Unbuildable, Usage};
use crate::text::{duration, excerpt, size, visible};
use std::path::Path;

pub fn warnings(path: &str, message: &[u8]) -> String {
    failure::warnings_text(
        path,
        &ExcerptText::from(&excerpt::message_start(message, usize::MAX)),
    )
}

/// All of the compiler's message, or else why the program was not given to one.
pub fn unbuildable(cause: &Unbuildable) -> String {
    let Unbuildable::DoesNotCompile(error) = cause else {
        return style::labelled(RED, "compile error", &cause.to_string());
    };
    let lines = excerpt::message_start(&error.message, usize::MAX).lines;
    let mut text: String = lines.iter().map(|line| format!("{line}\n")).collect();
    let summary = compiler_error::main_line(&lines).cloned();
    text += &style::labelled(
        RED,
        "compile error",
        &summary.unwrap_or_else(|| error.to_string()),
    );
    text.extend(
        compiler_error::advice(&lines).map(|advice| style::labelled(YELLOW, "hint", &advice)),
    );
    text
}

/// This comes before the content of a file that the program wrote.
pub fn file_heading(name: &Path) -> String {
    style::labelled(CYAN, "file", &visible(name.as_os_str().as_encoded_bytes()))
}

/// It starts with a line end, because the program's last line may lack one.
pub fn ending(failure: Option<&FailureReason>, usage: Usage, could_be_debugged: bool) -> String {
    let mut text = String::from("\n");
    let Usage {
        cpu, wall, memory, ..
    } = usage;
    let used = format!(
        "{} of CPU time, {} on the clock, {} of memory",
        duration(cpu),
        duration(wall),
        size(memory)
    );
    let Some(reason) = failure else {
        return text + &style::labelled(GREEN, "ended", &used);
    };
    text += &style::labelled(RED, reason.verdict().meaning(), &reason.to_string());
    if could_be_debugged
        && matches!(
            reason,
            FailureReason::Run(RunFailure::BadExit(Exit::Signal(_)))
        )
    {
        text += &style::labelled(
            YELLOW,
            "hint",
            "--debug can show the file and the line of the crash",
        );
    }
    text + &paint(DIM, used) + "\n"
}
