//! Markdown, which is also the job summary under GitHub Actions.

use super::table::{Table, overview};
use super::{failure, style, terminal};
use crate::report::document::{Command, Report};
use crate::text::visible;

const FAILURES: usize = 20;

pub fn render(report: &Report) -> String {
    let mut text = format!(
        "## judge: {}\n\n{}\n",
        terminal::status(report),
        escape(&terminal::tally(report))
    );
    for Table { title, heads, rows } in overview(report) {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        text += &format!(
            "\n### {title}\n\n{}{}",
            line(heads.iter().map(|head| escape(head)).collect()),
            line(vec!["---".into(); heads.len()])
        );
        text.extend(
            rows.iter()
                .map(|row| line(row.iter().map(|entry| escape(&entry.text)).collect())),
        );
    }
    let remarks: String = terminal::remarks(report)
        .iter()
        .map(|(severity, remark)| format!("- **{}:** {}\n", severity.word(), escape(remark)))
        .collect();
    if !remarks.is_empty() {
        text += &format!("\n{remarks}");
    }
    let failed: Vec<_> = report
        .results
        .iter()
        .filter(|result| !result.passed && report.command != Command::Grade)
        .collect();
    for result in failed.iter().take(FAILURES) {
        let case = result.failures().next();
        let body = style::plain(
            &(failure::solution_text(result)
                + &case
                    .map(|case| failure::case_text(result, case))
                    .unwrap_or_default()),
        );
        if !body.is_empty() {
            // Longer than any run of backticks within, so that nothing can close it early.
            let fence = "`".repeat(
                body.split(|c| c != '`')
                    .map(str::len)
                    .max()
                    .unwrap_or(0)
                    .max(2)
                    + 1,
            );
            let heading = style::plain(&failure::heading(
                result.verdict,
                result,
                case.map(|case| case.name.as_str()),
            ));
            text += &format!(
                "\n### {}\n\n{fence}text\n{body}{fence}\n",
                escape(heading.trim())
            );
        }
    }
    if failed.len() > FAILURES {
        text += &format!("\n{} more solutions failed.\n", failed.len() - FAILURES);
    }
    text
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in visible(text).chars() {
        match character {
            // Entities, since not every renderer honours a backslash before these.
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
