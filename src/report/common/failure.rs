//! One failure as coloured text. The terminal prints it as it is, and other formats quote it
//! through `style::plain`.

use super::diff::diff_text;
use crate::model::Verdict;
use crate::report::document::{CaseResult, EvidenceText, ExcerptText, SolutionResult};
use crate::report::style::{self, BOLD, CYAN, DIM, GREEN, PLAIN, RED, YELLOW, paint};
use crate::text::{shell_word, visible};

pub struct LabelledExcerpt<'a> {
    pub label: &'static str,
    /// The label in full words, for a page.
    pub title: &'static str,
    /// Explains the signs that start the excerpt's lines, or names its file. It may be empty.
    pub legend: &'a str,
    pub excerpt: &'a ExcerptText,
}

/// For example `WA  sum › alice › small/3`.
pub fn heading(verdict: Verdict, result: &SolutionResult, case_name: Option<&str>) -> String {
    let mut place = result.problem.clone();
    // A program in a contest folder gives its name to its problem.
    let repeats_problem = result.reference && result.problem.ends_with(result.author());
    if !result.author().is_empty() && !repeats_problem {
        place += &format!(" › {}", result.author());
    }
    if let Some(case_name) = case_name {
        place += &format!(" › {case_name}");
    }
    let badge_style = style::of_verdict(verdict).bold().invert();
    let badge = paint(badge_style, format!(" {verdict} "));
    format!("{badge} {}\n", paint(BOLD, place))
}

/// Why a solution was not judged, or how it missed what was expected. Empty if neither happened.
pub fn solution_text(result: &SolutionResult) -> String {
    let was_judged = !matches!(result.verdict, Verdict::Ce | Verdict::Je | Verdict::Skip);
    let label = match &result.expected {
        Some(expected) if was_judged => visible(format!("not {expected}")),
        _ => result.verdict.meaning().into(),
    };
    let mut text = String::new();
    for reason in &result.reasons {
        text += &format!("  {}", style::labelled(RED, &label, reason));
    }
    if !result.compiler_message.is_empty() {
        text += &subheading("compiler", &paint(CYAN, &result.path));
        text += &excerpt_text(&result.compiler_message);
    }
    if let Some(advice) = &result.advice {
        text += &format!("  {}", style::labelled(YELLOW, "hint", advice));
    }
    text
}

/// What the compiler of a debug build said. Empty if it said nothing.
pub fn warnings_text(path: &str, warnings: &ExcerptText) -> String {
    if warnings.is_empty() {
        return String::new();
    }
    let heading = format!(
        "{}  {}",
        paint(YELLOW.bold(), "warnings"),
        paint(CYAN, path)
    );
    format!("{heading}\n{}\n", excerpt_text(warnings))
}

/// Why a case failed, its evidence, and the command that judges it again.
pub fn case_text(result: &SolutionResult, case: &CaseResult) -> String {
    let colour = style::of_verdict(case.verdict);
    let reason = case.reason.as_deref().unwrap_or("");
    let mut text = format!(
        "  {}",
        style::labelled(colour, case.verdict.meaning(), reason)
    );
    let mut has_input = case.path.is_some();
    if let Some(failure) = &case.failure {
        for hint in failure.hint.iter().chain(&failure.advice) {
            text += &format!("  {}", style::labelled(YELLOW, "hint", hint));
        }
        for (label, words) in [
            ("args", &failure.arguments),
            ("files", &failure.given_files),
        ] {
            if !words.is_empty() {
                text += &subheading(label, &paint(PLAIN, words.join(" ")));
            }
        }
        has_input |= !failure.input.is_empty();
    }
    if has_input {
        text += &subheading("input", &paint(CYAN, case.path.as_deref().unwrap_or("")));
    }
    if let Some(failure) = &case.failure {
        text += &evidence_text(failure);
    }
    if !result.rerun.is_empty() {
        text += &subheading("rerun", &paint(CYAN, rerun_command(result, case)));
    }
    text
}

/// The solution's own text followed by that of its first failed case, for the formats that have
/// one entry for each solution.
pub fn solution_and_first_case_text(result: &SolutionResult) -> String {
    let mut text = solution_text(result);
    if let Some(case) = result.failures().next() {
        text += &case_text(result, case);
    }
    text
}

pub fn rerun_command(result: &SolutionResult, case: &CaseResult) -> String {
    // After a space, a name that starts with a dash would be read as an option.
    let separator = if case.name.starts_with('-') { '=' } else { ' ' };
    format!(
        "{} --case{separator}{}",
        result.rerun,
        shell_word(&case.name)
    )
}

/// In the order in which they are shown, and without the empty ones.
pub fn excerpts_after_diff(failure: &EvidenceText) -> Vec<LabelledExcerpt<'_>> {
    let mut excerpts = vec![
        LabelledExcerpt {
            label: "output",
            title: "Output",
            legend: failure.file.as_deref().unwrap_or(""),
            excerpt: &failure.output,
        },
        LabelledExcerpt {
            label: "dialogue",
            title: "Conversation",
            legend: "> solution  < interactor",
            excerpt: &failure.conversation,
        },
        LabelledExcerpt {
            label: "checker",
            title: "Message from the checker",
            legend: "",
            excerpt: &failure.message,
        },
        LabelledExcerpt {
            label: "stderr",
            title: "Standard error",
            legend: "",
            excerpt: &failure.stderr,
        },
    ];
    excerpts.retain(|labelled| !labelled.excerpt.is_empty());
    excerpts
}

fn evidence_text(failure: &EvidenceText) -> String {
    let mut text = excerpt_text(&failure.input);
    if let Some(diff) = &failure.diff {
        let expected = paint(GREEN, "- expected");
        let legend = match &failure.file {
            Some(name) => format!(
                "{}  {expected}  {}",
                paint(CYAN, name),
                paint(RED, "+ written")
            ),
            None => format!("{expected}  {}", paint(RED, "+ printed")),
        };
        text += &subheading("diff", &legend);
        text += &diff_text(diff);
    }
    for labelled in excerpts_after_diff(failure) {
        text += &subheading(labelled.label, &paint(DIM, labelled.legend));
        text += &excerpt_text(labelled.excerpt);
    }
    text
}

fn subheading(label: &str, detail: &str) -> String {
    let line = format!("  {}  {detail}", paint(BOLD, label));
    format!("{}\n", line.trim_end())
}

fn excerpt_text(excerpt: &ExcerptText) -> String {
    let mut text = String::new();
    if let Some(omitted) = &excerpt.before {
        text += &omission_line(omitted);
    }
    for line in &excerpt.lines {
        text += &format!("    {} {}\n", paint(DIM, "│"), paint(PLAIN, line));
    }
    if let Some(omitted) = &excerpt.after {
        text += &omission_line(omitted);
    }
    text
}

fn omission_line(omitted: &str) -> String {
    format!("    {}\n", paint(DIM, format!("┊ {omitted}")))
}
