//! How one failure reads on a terminal.

use super::style::{self, BOLD, CYAN, DIM, GREEN, PLAIN, RED, YELLOW, paint};
use crate::model::Verdict;
use crate::report::document::{CaseResult, DiffText, ExcerptText, SolutionResult};
use crate::text::{shell_word, visible};
use unicode_width::UnicodeWidthStr;

pub fn heading(verdict: Verdict, result: &SolutionResult, case: Option<&str>) -> String {
    let names = [Some(result.problem.as_str()), Some(result.author()), case];
    let place = names.into_iter().flatten().collect::<Vec<_>>().join(" › ");
    format!(
        "{} {}\n",
        paint(
            style::of_verdict(verdict).bold().invert(),
            format!(" {verdict} ")
        ),
        paint(BOLD, place)
    )
}

/// Why a case failed, and its evidence.
pub fn case_text(result: &SolutionResult, case: &CaseResult) -> String {
    let reason = case.reason.as_deref().unwrap_or_default();
    let mut text = format!(
        "  {}",
        style::labelled(
            style::of_verdict(case.verdict),
            case.verdict.meaning(),
            reason
        )
    );
    let failure = case.failure.as_deref();
    if let Some(hint) = failure.and_then(|failure| failure.hint.as_ref()) {
        text += &format!("  {}", style::labelled(YELLOW, "hint", hint));
    }
    if case.path.is_some() || failure.is_some() {
        text += &label(
            "input",
            &paint(CYAN, case.path.as_deref().unwrap_or_default()),
        );
    }
    if let Some(failure) = failure {
        text += &excerpt_text(&failure.input);
        if let Some(diff) = &failure.diff {
            text += &label(
                "diff",
                &format!(
                    "{}  {}",
                    paint(GREEN, "- expected"),
                    paint(RED, "+ printed")
                ),
            );
            text += &diff_text(diff);
        }
        for (name, excerpt) in failure.remarks() {
            let legend = if name == "dialogue" {
                "> solution  < interactor"
            } else {
                ""
            };
            text += &(label(name, &paint(DIM, legend)) + &excerpt_text(excerpt));
        }
    }
    if !result.rerun.is_empty() {
        text += &label("rerun", &paint(CYAN, rerun(result, case)));
    }
    text
}

/// Why a solution has no cases to show, or how it missed what was expected.
pub fn solution_text(result: &SolutionResult) -> String {
    let judged = !matches!(result.verdict, Verdict::Ce | Verdict::Je | Verdict::Skip);
    let what = match &result.expected {
        Some(expected) if judged => format!("not {expected}"),
        _ => result.verdict.meaning().into(),
    };
    let mut text: String = result
        .reasons
        .iter()
        .map(|reason| format!("  {}", style::labelled(RED, &visible(&what), reason)))
        .collect();
    if !result.compiler_message.is_empty() {
        text += &(label("compiler", &paint(CYAN, &result.path))
            + &excerpt_text(&result.compiler_message));
    }
    text
}

pub fn rerun(result: &SolutionResult, case: &CaseResult) -> String {
    let joint = if case.name.starts_with('-') { '=' } else { ' ' };
    format!("{} --case{joint}{}", result.rerun, shell_word(&case.name))
}

fn label(name: &str, rest: &str) -> String {
    format!("  {}  {rest}", paint(BOLD, name))
        .trim_end()
        .to_owned()
        + "\n"
}

fn excerpt_text(excerpt: &ExcerptText) -> String {
    let aside = |words: &Option<String>| {
        words
            .iter()
            .map(|words| format!("    {}\n", paint(DIM, format!("┊ {words}"))))
            .collect::<String>()
    };
    let lines = excerpt
        .lines
        .iter()
        .map(|line| format!("    {} {}\n", paint(DIM, "│"), paint(PLAIN, line)));
    aside(&excerpt.before) + &lines.collect::<String>() + &aside(&excerpt.after)
}

pub fn diff_text(diff: &DiffText) -> String {
    let highest = diff
        .lines
        .iter()
        .flat_map(|line| [line.expected, line.output])
        .flatten()
        .max();
    let width = highest.unwrap_or(0).to_string().len();
    let gutter = |expected: Option<usize>, output: Option<usize>, bar: &str| {
        let [expected, output] = [expected, output]
            .map(|number| number.map(|number| number.to_string()).unwrap_or_default());
        paint(
            DIM,
            format!("    {expected:>width$} {output:>width$} {bar}"),
        )
    };
    let mut text = String::new();
    // The first wrong line is pointed at, if it stands against an expected one.
    let mut must_point = diff
        .lines
        .iter()
        .skip_while(|line| line.sign() == ' ')
        .take_while(|line| line.sign() != ' ')
        .any(|line| !line.text[1].is_empty());
    for line in &diff.lines {
        let colour = match line.sign() {
            '-' => GREEN,
            '+' => RED,
            _ => PLAIN,
        };
        let [before, word, after] = &line.text;
        let start = format!("{} {before}", line.sign());
        text += &format!(
            "{} {}{}{}\n",
            gutter(line.expected, line.output, "│"),
            paint(colour, &start),
            paint(colour.bold().invert(), word),
            paint(colour, after)
        );
        // Colour alone would not survive a pipe or a log.
        if line.sign() == '+' && std::mem::take(&mut must_point) {
            text += &format!(
                "{} {}{}\n",
                gutter(None, None, "│"),
                " ".repeat(start.width()),
                paint(RED.bold(), "^".repeat(word.width().max(1)))
            );
        }
    }
    if let Some(omitted) = &diff.omitted {
        text += &format!("{} {}\n", gutter(None, None, "┊"), paint(DIM, omitted));
    }
    text
}
