//! What `judge stress` and `judge mutate` show.

use super::style::{self, BOLD, CYAN, DIM, GREEN, PLAIN, RED, cell, paint};
use crate::report::document::{Mutants, Stress, Survivor};
use crate::text::format_score;
use crate::text::{count, millis, size};
use similar::{ChangeTag, TextDiff};

pub fn stress(stress: &Stress) -> String {
    let shrunk = stress
        .found_bytes
        .zip(stress.shrunk_bytes)
        .filter(|(found, shrunk)| shrunk < found);
    let shrunk = shrunk.map(|(found, shrunk)| {
        format!(
            "{}  from {} to {}\n",
            paint(BOLD, "shrunk"),
            size(found as u64),
            size(shrunk as u64)
        )
    });
    format!(
        "{}{}  {}\n",
        shrunk.unwrap_or_default(),
        paint(BOLD, "repeat"),
        paint(CYAN, &stress.repeat)
    )
}

pub fn stress_tally(stress: &Stress) -> String {
    let found = if stress.found_bytes.is_some() {
        "a failure after"
    } else {
        "no failure in"
    };
    let rate = stress.inputs as f64 * 1000.0 / stress.search_ms.max(0.001);
    format!(
        "{found} {} ({}, {rate:.0} a second, seed {})",
        count(stress.inputs, "input"),
        millis(stress.search_ms),
        stress.seed
    )
}

pub fn mutants(mutants: &Mutants) -> String {
    let mut text = String::new();
    let survivors = || {
        mutants
            .problems
            .iter()
            .flat_map(|problem| &problem.survivors)
    };
    for survivor in survivors() {
        let place = paint(
            CYAN,
            format!("{}:{}:{}", survivor.path, survivor.line, survivor.column),
        );
        text += &format!(
            "{} {place}  {}\n",
            paint(RED.bold(), "survived"),
            one_line_diff(survivor)
        );
    }
    if let Some(first) = survivors().next() {
        let quoted = |line: &str| toml::Value::from(line).to_string();
        let example = [
            "[[equivalent]]".into(),
            format!("from = {}", quoted(&first.from)),
            format!("to = {}", quoted(&first.to)),
            "reason = \"…\"".into(),
        ];
        text += "\nAdd a case that fails each, or let --fix look for one. If no input could, say why in problem.toml:\n";
        text.extend(example.map(|line| format!("  {}\n", paint(DIM, line))));
        text.push('\n');
    }
    text.extend(
        mutants
            .problems
            .iter()
            .flat_map(|problem| &problem.added)
            .map(|path| style::labelled(GREEN, "wrote", path)),
    );
    let rows = mutants.problems.iter().map(|problem| {
        let (colour, mark) = if problem.survivors.is_empty() {
            (GREEN, "✓")
        } else {
            (RED, "✗")
        };
        vec![
            cell(colour, mark),
            cell(BOLD, &problem.problem),
            cell(
                colour.bold(),
                problem
                    .percent_caught()
                    .map_or("no mutants".into(), |percent| {
                        format!("{}% caught", format_score(percent, Some(100.0)))
                    }),
            )
            .right(),
            cell(
                PLAIN,
                format!(
                    "{} of {}",
                    problem.caught,
                    problem.caught + problem.survivors.len()
                ),
            )
            .right(),
            cell(
                DIM,
                format!(
                    "not counted: {} unviable, {} marked equivalent",
                    problem.unviable, problem.equivalent
                ),
            ),
        ]
    });
    text + &style::table(&rows.collect::<Vec<_>>()).concat()
}

pub fn mutants_tally(mutants: &Mutants) -> String {
    format!(
        "{} of {} caught",
        mutants.caught,
        count(mutants.caught + mutants.survived, "mutant")
    )
}

/// As `git diff --word-diff` writes it, which needs no colour.
fn one_line_diff(survivor: &Survivor) -> String {
    let diff = TextDiff::from_words(&survivor.from, &survivor.to);
    let changes: Vec<_> = diff.iter_all_changes().collect();
    let runs = changes.chunk_by(|a, b| a.tag() == b.tag()).map(|run| {
        let words: String = run.iter().map(|change| change.value()).collect();
        match run[0].tag() {
            ChangeTag::Equal => paint(PLAIN, words),
            ChangeTag::Delete => paint(GREEN, format!("[-{words}-]")),
            ChangeTag::Insert => paint(RED, format!("{{+{words}+}}")),
        }
    });
    runs.collect()
}
