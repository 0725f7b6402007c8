//! The *overview*: the tables that both the Markdown and the HTML report have.

use super::class_tables::class_tables;
use super::table::ColumnKind::{Name, Number, Sentence, Word};
use super::table::{Subject, Table, TableCell, TableRow};
use super::time_advice;
use crate::model::Verdict;
use crate::report::document::{Command, Mutants, Report, SolutionResult};
use crate::text::{format_score_of, millis, size};

/// Leaves out the tables that would say nothing.
pub fn overview(report: &Report) -> Vec<Table<'_>> {
    let mut tables = match report.command {
        Command::Grade => class_tables(report),
        _ => vec![results_table(report)],
    };
    tables.push(time_limits_table(report));
    if let Some(mutants) = &report.mutants {
        tables.push(survivors_table(mutants));
    }
    tables.retain(|table| !table.rows.is_empty() || table.note.is_some());
    tables
}

fn results_table(report: &Report) -> Table<'_> {
    let columns = [
        ("Problem", Name),
        ("Solution", Name),
        ("Verdict", Word),
        ("Score", Number),
        ("Cases", Number),
        ("Slowest", Number),
        ("Memory", Number),
        ("Gate", Word),
    ];
    let mut table = Table::new("Results", &columns);
    for result in &report.results {
        table.rows.push(TableRow {
            cells: result_cells(result),
            is_highlighted: result.failed_its_gate(),
        });
    }
    table
}

fn result_cells(result: &SolutionResult) -> Vec<TableCell<'_>> {
    let accepted = format!("{}/{}", result.accepted_cases(), result.cases.len());
    let mut cells = vec![
        TableCell::plain(&result.problem),
        TableCell::plain(result.label()).about(Subject::Result(result)),
        TableCell::coloured(result.verdict, result.verdict.code()),
        TableCell::plain(format_score_of(result.score, result.max_score)),
        TableCell::plain(accepted),
    ];
    if let Some(slowest) = result.slowest() {
        cells.push(TableCell::plain(millis(slowest.cpu_ms)));
        cells.push(TableCell::plain(size(result.peak_memory_kib() * 1024)));
    } else {
        cells.extend([TableCell::default(), TableCell::default()]);
    }
    cells.push(match result.verdict {
        Verdict::Skip => TableCell::coloured(Verdict::Skip, "not judged"),
        _ if result.passed => TableCell::coloured(Verdict::Ac, "passed"),
        _ => TableCell::coloured(Verdict::Wa, "failed"),
    });
    cells
}

fn time_limits_table(report: &Report) -> Table<'_> {
    let mut table = Table::new("Time limits", &[("Problem", Name), ("Advice", Sentence)]);
    for (problem, results) in report.by_problem() {
        let advice = time_advice::advice_lines(&results);
        if !advice.is_empty() {
            table.add_row(vec![
                TableCell::plain(problem),
                TableCell::plain(advice.join("; ")),
            ]);
        }
    }
    table
}

fn survivors_table(mutants: &Mutants) -> Table<'_> {
    let columns = [("Place", Name), ("Reference", Name), ("Mutant", Name)];
    let mut table = Table::new("Surviving mutants", &columns);
    for survivor in mutants.survivors() {
        table.add_row(vec![
            TableCell::plain(survivor.location()),
            TableCell::plain(&survivor.from),
            TableCell::plain(&survivor.to),
        ]);
    }
    table
}
