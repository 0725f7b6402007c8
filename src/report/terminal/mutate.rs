//! What `judge mutate` shows: the mutants that survived, what to do about them, the cases that
//! `--fix` added, and a row for each problem.

use super::mark;
use crate::report::document::{Mutants, ProblemMutants, Survivor};
use crate::report::style::{self, BOLD, CYAN, Cell, DIM, GREEN, PLAIN, RED, cell, paint};
use crate::text::format_score;
use similar::{ChangeTag, TextDiff};

pub fn render(mutants: &Mutants) -> String {
    let mut text = String::new();
    for survivor in mutants.survivors() {
        text += &format!(
            "{} {}  {}\n",
            paint(RED.bold(), "survived"),
            paint(CYAN, survivor.location()),
            word_diff(survivor)
        );
    }
    if mutants.survivors().next().is_some() {
        text += "\nAdd a case that fails each; --fix tries --count inputs to find one.\n";
        let native_problems = mutants.problems.iter().filter(|one| !one.is_package);
        if let Some(example) = native_problems.flat_map(|one| &one.survivors).next() {
            text += &how_to_mark_equivalent(example);
        }
        text += "\n";
    }
    for problem in &mutants.problems {
        for path in &problem.added {
            text += &style::labelled(GREEN, "wrote", path);
        }
    }
    let rows: Vec<_> = mutants.problems.iter().map(problem_row).collect();
    text + &style::table(&rows).concat()
}

/// For example `a [-<-]{+<=+} b`. This is git's notation for words, and it needs no colour.
fn word_diff(survivor: &Survivor) -> String {
    let diff = TextDiff::from_words(&survivor.from, &survivor.to);
    let changes: Vec<_> = diff.iter_all_changes().collect();
    let mut text = String::new();
    for chunk in changes.chunk_by(|left, right| left.tag() == right.tag()) {
        let words: String = chunk.iter().map(|change| change.value()).collect();
        text += &match chunk[0].tag() {
            ChangeTag::Equal => paint(PLAIN, words),
            ChangeTag::Delete => paint(GREEN, format!("[-{words}-]")),
            ChangeTag::Insert => paint(RED, format!("{{+{words}+}}")),
        };
    }
    text
}

fn how_to_mark_equivalent(example: &Survivor) -> String {
    let mut text = String::from("If no input could, say why in problem.toml:\n");
    let settings = [
        "[[equivalent]]".into(),
        format!("from = {}", toml::Value::from(example.from.as_str())),
        format!("to = {}", toml::Value::from(example.to.as_str())),
        "reason = \"…\"".into(),
    ];
    for line in settings {
        text += &format!("  {}\n", paint(DIM, line));
    }
    text
}

fn problem_row(problem: &ProblemMutants) -> Vec<Cell> {
    let (mark, colour) = if problem.survivors.is_empty() {
        (mark::tick(), GREEN)
    } else {
        (mark::cross(), RED)
    };
    let percentage = match problem.percent_caught() {
        Some(percent) => format!("{}% caught", format_score(percent, Some(100.0))),
        None => "no mutants".into(),
    };
    let not_counted = format!(
        "not counted: {} unviable, {} marked equivalent",
        problem.unviable, problem.equivalent
    );
    vec![
        mark,
        cell(BOLD, &problem.problem),
        cell(colour.bold(), percentage).right(),
        cell(
            PLAIN,
            format!("{} of {}", problem.caught, problem.counted()),
        )
        .right(),
        cell(DIM, not_counted),
    ]
}
