//! The Markdown report, which is also the job summary under GitHub Actions. It has the status,
//! the overview tables, the remarks, and the first failure of each solution that did not pass.

use super::common::overview::overview;
use super::common::table::Table;
use super::common::{failure, headline};
use super::document::{Command, Report, SolutionResult};
use super::style;
use crate::text::visible;

const MAX_FAILED_SOLUTIONS: usize = 20;

pub fn render(report: &Report) -> String {
    let tally = escape(&headline::tally(report));
    let mut text = format!("## judge: {}\n\n{tally}\n", headline::title_status(report));
    for note in headline::partial_run_notes(report) {
        text += &format!("\n{}\n", escape(&note));
    }
    for table in overview(report) {
        text += &table_section(&table);
    }
    text += &remarks_list(report);
    // A class has too many failures to list, and they do not fail the job.
    if report.command != Command::Grade {
        text += &failure_sections(report);
    }
    text
}

fn table_section(table: &Table<'_>) -> String {
    let mut text = format!("\n### {}\n", table.title);
    if let Some(note) = &table.note {
        text += &format!("\n{}\n", escape(note));
    }
    if table.rows.is_empty() {
        return text;
    }
    text += "\n";
    text += &table_line(table.columns.iter().map(|column| column.heading.as_str()));
    text += &table_line(std::iter::repeat_n("---", table.columns.len()));
    for row in &table.rows {
        text += &table_line(row.cells.iter().map(|cell| cell.text.as_str()));
    }
    text
}

fn table_line<'a>(cells: impl Iterator<Item = &'a str>) -> String {
    let escaped: Vec<_> = cells.map(escape).collect();
    format!("| {} |\n", escaped.join(" | "))
}

fn remarks_list(report: &Report) -> String {
    let remarks = headline::remarks(report);
    if remarks.is_empty() {
        return String::new();
    }
    let mut text = String::from("\n");
    for remark in remarks {
        text += &format!(
            "- **{}:** {}\n",
            remark.severity.word(),
            escape(&remark.text)
        );
    }
    text
}

fn failure_sections(report: &Report) -> String {
    let mut failed: Vec<_> = report.results.iter().collect();
    failed.retain(|result| !result.passed);
    let mut text = String::new();
    for result in failed.iter().take(MAX_FAILED_SOLUTIONS) {
        text += &failure_section(result);
    }
    if failed.len() > MAX_FAILED_SOLUTIONS {
        let not_shown = failed.len() - MAX_FAILED_SOLUTIONS;
        text += &format!("\n{not_shown} more solutions failed.\n");
    }
    text
}

fn failure_section(result: &SolutionResult) -> String {
    let body = style::plain(&failure::solution_and_first_case_text(result));
    if body.is_empty() {
        return String::new();
    }
    let case_name = result.failures().next().map(|case| case.name.as_str());
    let heading = style::plain(&failure::heading(result.verdict, result, case_name));
    format!("\n### {}\n\n{}", escape(heading.trim()), code_block(&body))
}

/// The fence is longer than any run of backticks in `body`, so that nothing can close it early.
fn code_block(body: &str) -> String {
    let backtick_runs = body.split(|character| character != '`');
    let longest_run = backtick_runs.map(str::len).max().unwrap_or(0);
    let fence = "`".repeat((longest_run + 1).max(3));
    format!("{fence}text\n{body}{fence}\n")
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in visible(text).chars() {
        match character {
            // These three become entities, since not every renderer honours a backslash for them.
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' | '!' | '@' => {
                escaped.extend(['\\', character])
            }
            _ => escaped.push(character),
        }
    }
    escaped
}
