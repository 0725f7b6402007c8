//! The HTML report, and a student's page of feedback. Each is one file that loads nothing else.
//!
//! | Files | Hold |
//! |---|---|
//! | `report.html`, `report.css` | The report: what failed, the overview, then each problem |
//! | `table.html`, `table.js` | A table of the overview, and searching and sorting it |
//! | `plot.html`, `plot.rs` | A problem's plot of run times |
//! | `grid.html`, `grid.js` | A problem's *grid*: a row for each solution, a column for each case |
//! | `details.html`, `details.js`, `links.rs` | The *details*: the reasons for each result |
//! | `feedback.html`, `feedback.css`, `feedback.rs` | A student's page |
//! | `parts.html`, `style.css` | What both pages use |
//! | `explanation.rs` | The sentences that say why points were lost |
//! | `labels.rs` | Short texts and class names |
//!
//! Scripts only add comfort. Without them, a link to some details shows those in the page.
//!
//! The templates are Askama's, which escapes every value. They call what this file imports, as
//! `self::function` or `module::function`. The white space next to a template tag shrinks to one
//! character, and a `-` inside the tag removes it. So `{#- -#}` breaks a line of the template
//! without breaking the line of the page.

mod explanation;
mod feedback;
mod labels;
mod links;
mod plot;

use super::common::diff::line_number;
use super::common::failure::{excerpts_after_diff, rerun_command};
use super::common::headline::{self, Remark};
use super::common::overview::overview;
use super::common::table::{ColumnKind, Table};
use super::common::{scoreboard, totals};
use super::document::{Command, Report, SolutionResult};
use crate::text::{count, visible, visible_prose};
use anyhow::Result;
use askama::Template;
use feedback::ProblemFeedback;
use links::Links;
use plot::Plot;
use std::io::Write;

/// How many failed solutions a report opens on. The others are found through its tables.
const OPENING_FAILURES: usize = 10;

#[derive(Template)]
#[template(path = "report.html")]
struct ReportPage<'a> {
    report: &'a Report,
    is_class: bool,
    status: String,
    tally: String,
    partial_run_notes: Vec<String>,
    remarks: Vec<Remark>,
    opening_failures: Vec<&'a SolutionResult>,
    /// How many solutions failed besides `opening_failures`.
    further_failures: usize,
    tables: Vec<Table<'a>>,
    problems: Vec<ProblemSection<'a>>,
    links: Links<'a>,
}

struct ProblemSection<'a> {
    name: &'a str,
    plot: Plot,
    results: Vec<&'a SolutionResult>,
}

#[derive(Template)]
#[template(path = "feedback.html")]
struct FeedbackPage<'a> {
    student: &'a str,
    total: String,
    problems: Vec<ProblemFeedback<'a>>,
}

pub fn write(report: &Report, out: &mut dyn Write) -> Result<()> {
    let mut problems = Vec::new();
    for (name, results) in report.by_problem() {
        problems.push(ProblemSection {
            name,
            plot: Plot::of(&results),
            results,
        });
    }
    let mut failed = failed_solutions(report);
    let further_failures = failed.len().saturating_sub(OPENING_FAILURES);
    failed.truncate(OPENING_FAILURES);
    let page = ReportPage {
        report,
        is_class: report.command == Command::Grade,
        status: headline::title_status(report),
        tally: headline::tally(report),
        partial_run_notes: headline::partial_run_notes(report),
        remarks: headline::remarks(report),
        opening_failures: failed,
        further_failures,
        tables: overview(report),
        problems,
        links: Links::new(report),
    };
    Ok(page.write_into(out)?)
}

/// `report` must hold the results of one student only.
pub fn write_feedback(report: &Report, out: &mut dyn Write) -> Result<()> {
    let report = report.redacted();
    for student in totals::student_totals(&report) {
        let page = FeedbackPage {
            student: student.student,
            total: scoreboard::total_text(&student),
            problems: feedback::problems_to_fix_first(&report.results),
        };
        page.write_into(out)?;
    }
    Ok(())
}

/// The element by which a page of feedback is known later.
pub fn feedback_title(student: &str) -> String {
    let Ok(name) = askama::filters::escape(visible(student), askama::filters::Html);
    format!("<title>Feedback for {name}</title>")
}

/// None for a class, where failures are ordinary and do not fail the command.
fn failed_solutions(report: &Report) -> Vec<&SolutionResult> {
    if report.command == Command::Grade {
        return Vec::new();
    }
    let mut failed: Vec<_> = report.results.iter().collect();
    // A solution that was skipped without a reason was only cut off by the end of the run.
    failed.retain(|result| {
        result.failed_its_gate() || (!result.passed && !result.reasons.is_empty())
    });
    failed
}
