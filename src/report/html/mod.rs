//! The HTML report, and a student's page of feedback. Each is one file that loads nothing else.
//!
//! | File | Holds |
//! |---|---|
//! | `report.html` | The report: the overview tables, then a plot and a grid for each problem |
//! | `feedback.html` | A student's page |
//! | `parts.html` | The macros that both pages use |
//! | `style.css`, `grid.js` | Copied into the page |
//!
//! A *grid* has a row for each solution and a column for each case.
//!
//! The templates are Askama's, which escapes every value. They call the functions that this file
//! defines or imports as `self::name`. The white space next to a template tag shrinks to one
//! character, and a `-` inside the tag removes it. So `{#- -#}` breaks a line of the template
//! without breaking the line of the page.

mod plot;

use super::common::diff::line_number;
use super::common::failure::{excerpts_after_diff, rerun_command};
use super::common::group::group_text;
use super::common::headline::{self, Remark};
use super::common::overview::{Table, TableCell, overview};
use super::common::{ranking, scoreboard};
use super::document::{CaseResult, DiffLineText, DiffSide, Report, SolutionResult};
use crate::model::Verdict;
use crate::text::{format_score_of, millis, size, visible, visible_prose};
use anyhow::Result;
use askama::Template;
use plot::Plot;
use std::io::Write;

#[derive(Template)]
#[template(path = "report.html")]
struct ReportPage<'a> {
    status: &'static str,
    tally: String,
    passed: bool,
    remarks: Vec<Remark>,
    tables: Vec<Table>,
    problems: Vec<ProblemSection<'a>>,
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
    results: &'a [SolutionResult],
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
    let page = ReportPage {
        status: headline::status(report),
        tally: headline::tally(report),
        passed: report.passed,
        remarks: headline::remarks(report),
        tables: overview(report),
        problems,
    };
    Ok(page.write_into(out)?)
}

/// `report` must hold the results of one student only.
pub fn write_feedback(report: &Report, out: &mut dyn Write) -> Result<()> {
    let report = report.redacted();
    for student in ranking::student_totals(&report) {
        let page = FeedbackPage {
            student: student.student,
            total: scoreboard::total_text(&student),
            results: &report.results,
        };
        page.write_into(out)?;
    }
    Ok(())
}

/// The character in a cell of a grid, so that the grid can be read without telling colours apart.
fn verdict_symbol(case: &CaseResult) -> char {
    match case.verdict {
        Verdict::Ac => '✓',
        Verdict::Pc => 'P',
        Verdict::Wa => 'W',
        Verdict::Tle => 'T',
        Verdict::Mle => 'M',
        Verdict::Ole => 'O',
        Verdict::Re => 'R',
        Verdict::Ce => 'C',
        Verdict::Je => 'J',
        Verdict::Skip => '–',
    }
}

fn time_and_memory(case: &CaseResult) -> String {
    // A case has no measurements if it was not run, or if they are hidden from the student.
    if case.memory_kib == 0 {
        return String::new();
    }
    format!("{}, {}", millis(case.cpu_ms), size(case.memory_kib * 1024))
}

fn score_text(result: &SolutionResult) -> String {
    match result.settled_score() {
        Some(score) => format_score_of(score, result.max_score),
        None => scoreboard::UNKNOWN.into(),
    }
}

/// The style sheet has a class for each verdict, named by its code.
fn cell_class(cell: &TableCell) -> &'static str {
    cell.colour.map_or("", Verdict::code)
}

fn diff_line_class(line: &DiffLineText) -> &'static str {
    match line.side() {
        DiffSide::Expected => "expected",
        DiffSide::Output => "printed",
        DiffSide::Both => "",
    }
}
