//! The self-contained HTML report, and a student's page of feedback. The templates escape all
//! that they are given, and the page's policy forbids loading anything.

mod plot;

use super::table::{Table, overview};
use super::{failure, scoreboard, terminal};
use crate::model::{Severity, Verdict};
use crate::report::document::{CaseResult, Report, SolutionResult};
use crate::text::format_score_of;
use crate::text::{millis, size, visible, visible_prose};
use anyhow::Result;
use askama::Template;
use plot::Plot;
use std::io::Write;

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    status: &'static str,
    tally: String,
    passed: bool,
    remarks: Vec<(Severity, String)>,
    tables: Vec<Table>,
    grids: Vec<Grid<'a>>,
}

struct Grid<'a> {
    problem: &'a str,
    results: Vec<&'a SolutionResult>,
    plot: Plot,
}

#[derive(Template)]
#[template(path = "feedback.html")]
struct Feedback<'a> {
    student: &'a str,
    total: String,
    results: &'a [SolutionResult],
}

pub fn write(report: &Report, out: &mut dyn Write) -> Result<()> {
    let page = Page {
        status: terminal::status(report),
        tally: terminal::tally(report),
        passed: report.passed,
        remarks: terminal::remarks(report),
        tables: overview(report),
        grids: report
            .by_problem()
            .into_iter()
            .map(|(problem, results)| Grid {
                problem,
                plot: Plot::of(&results),
                results,
            })
            .collect(),
    };
    Ok(page.write_into(out)?)
}

/// `report` holds one student's results.
pub fn write_feedback(report: &Report, out: &mut dyn Write) -> Result<()> {
    let report = report.redacted();
    for place in report.places() {
        Feedback {
            student: place.student,
            total: scoreboard::total(&place),
            results: &report.results,
        }
        .write_into(out)?;
    }
    Ok(())
}

/// Colour is never the only sign.
fn glyph(case: &CaseResult) -> &'static str {
    match case.verdict {
        Verdict::Ac => "✓",
        Verdict::Skip => "–",
        verdict => &verdict.code()[..1],
    }
}

fn usage(case: &CaseResult) -> String {
    if case.memory_kib == 0 {
        String::new()
    } else {
        format!("{}, {}", millis(case.cpu_ms), size(case.memory_kib * 1024))
    }
}

fn score(result: &SolutionResult) -> String {
    result
        .settled_score()
        .map_or("?".into(), |score| format_score_of(score, result.max_score))
}

fn number(line: &Option<usize>) -> String {
    line.map(|line| line.to_string()).unwrap_or_default()
}
