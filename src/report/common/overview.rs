//! The *overview*: the tables that open both the Markdown and the HTML report.
//!
//! Control characters in them are already made visible. Each format adds its own escaping.

use super::scoreboard::Scoreboard;
use super::time_advice;
use crate::model::Verdict;
use crate::report::document::{Command, Mutants, Report, SolutionResult};
use crate::text::{format_score_of, millis, size, visible};

pub struct Table {
    pub title: &'static str,
    pub headings: Vec<String>,
    pub rows: Vec<Vec<TableCell>>,
}

pub struct TableCell {
    pub text: String,
    /// The verdict whose colour the cell takes.
    pub colour: Option<Verdict>,
}

impl Table {
    fn new(title: &'static str, headings: &[&str]) -> Self {
        Self {
            title,
            headings: headings.iter().map(visible).collect(),
            rows: Vec::new(),
        }
    }
}

fn plain(text: impl AsRef<str>) -> TableCell {
    TableCell {
        text: visible(text.as_ref()),
        colour: None,
    }
}

fn coloured(verdict: Verdict, text: impl AsRef<str>) -> TableCell {
    TableCell {
        colour: Some(verdict),
        ..plain(text)
    }
}

/// Leaves out the tables that would have no rows.
pub fn overview(report: &Report) -> Vec<Table> {
    let mut tables = Vec::new();
    if report.command == Command::Grade {
        let scoreboard = Scoreboard::of(report);
        tables.push(scores_table(&scoreboard));
        tables.push(hardest_cases_table(&scoreboard));
        tables.push(not_run_table(&scoreboard));
    } else {
        tables.push(results_table(report));
    }
    tables.push(time_limits_table(report));
    if let Some(mutants) = &report.mutants {
        tables.push(survivors_table(mutants));
    }
    tables.retain(|table| !table.rows.is_empty());
    tables
}

fn results_table(report: &Report) -> Table {
    let headings = [
        "Problem", "Solution", "Verdict", "Score", "Cases", "Slowest", "Memory", "Gate",
    ];
    let mut table = Table::new("Results", &headings);
    table.rows.extend(report.results.iter().map(result_row));
    table
}

fn result_row(result: &SolutionResult) -> Vec<TableCell> {
    let mut row = vec![
        plain(&result.problem),
        plain(result.label()),
        coloured(result.verdict, result.verdict.code()),
        plain(format_score_of(result.score, result.max_score)),
        plain(format!(
            "{}/{}",
            result.accepted_cases(),
            result.cases.len()
        )),
    ];
    if let Some(slowest) = result.slowest() {
        row.push(plain(millis(slowest.cpu_ms)));
        row.push(plain(size(result.peak_memory_kib() * 1024)));
    } else {
        row.extend([plain(""), plain("")]);
    }
    row.push(match result.verdict {
        Verdict::Skip => coloured(Verdict::Skip, "not judged"),
        _ if result.passed => coloured(Verdict::Ac, "passed"),
        _ => coloured(Verdict::Wa, "failed"),
    });
    row
}

fn scores_table(scoreboard: &Scoreboard<'_>) -> Table {
    let mut headings = vec!["Rank", "Student"];
    headings.extend(&scoreboard.problems);
    headings.push("Total");
    let mut table = Table::new("Scoreboard", &headings);
    for row in &scoreboard.rows {
        let mut cells = vec![plain(row.rank_text()), plain(row.student)];
        for score in &row.scores {
            cells.push(match score {
                Some(score) => coloured(score.verdict, &score.text),
                None => plain(""),
            });
        }
        cells.push(plain(&row.total));
        table.rows.push(cells);
    }
    table
}

fn hardest_cases_table(scoreboard: &Scoreboard<'_>) -> Table {
    let mut table = Table::new("Failed most often", &["Problem", "Case", "Failed"]);
    for hard in &scoreboard.hardest_cases {
        table.rows.push(vec![
            plain(hard.problem),
            plain(hard.case),
            plain(format!("{} of {}", hard.failed, hard.judged)),
        ]);
    }
    table
}

fn not_run_table(scoreboard: &Scoreboard<'_>) -> Table {
    let mut table = Table::new("Could not be run", &["Student", "Problem", "Reason"]);
    for not_run in &scoreboard.not_run {
        table.rows.push(vec![
            plain(not_run.result.author()),
            plain(&not_run.result.problem),
            plain(&not_run.reason),
        ]);
    }
    table
}

fn time_limits_table(report: &Report) -> Table {
    let mut table = Table::new("Time limits", &["Problem", "Advice"]);
    for (problem, results) in report.by_problem() {
        let advice = time_advice::advice_lines(&results);
        if !advice.is_empty() {
            table
                .rows
                .push(vec![plain(problem), plain(advice.join("; "))]);
        }
    }
    table
}

fn survivors_table(mutants: &Mutants) -> Table {
    let mut table = Table::new("Surviving mutants", &["Place", "Reference", "Mutant"]);
    for survivor in mutants.survivors() {
        table.rows.push(vec![
            plain(survivor.location()),
            plain(&survivor.from),
            plain(&survivor.to),
        ]);
    }
    table
}
