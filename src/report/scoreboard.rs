//! What `judge grade` shows.

use super::style::{self, BOLD, DIM, PLAIN, YELLOW, cell, paint};
use crate::model::Verdict;
use crate::report::document::{Report, SolutionResult};
use crate::text::count;
use crate::text::{format_score, format_score_of};

pub fn render(report: &Report) -> String {
    let problems = report.problems();
    let (ranking, several) = (report.ranking(), problems.len() > 1);
    let mut heads = vec![cell(DIM, "#").right(), cell(DIM, "student")];
    heads.extend(problems.iter().map(|problem| cell(DIM, problem).right()));
    heads.extend(several.then(|| cell(DIM, "total").right()));
    let mut rows = vec![heads];
    for place in &ranking {
        let mut row = vec![
            cell(DIM, place.rank.map_or("?".into(), |rank| rank.to_string())).right(),
            cell(BOLD, place.student),
        ];
        row.extend(place.results.iter().map(|result| {
            result.map_or(cell(PLAIN, ""), |result| {
                cell(style::of_verdict(result.verdict), points(result)).right()
            })
        }));
        row.extend(several.then(|| cell(BOLD, total(place)).right()));
        rows.push(row);
    }
    let mut text = if ranking.is_empty() {
        String::new()
    } else {
        style::table(&rows).concat()
    };

    let excused = report.results.iter().filter_map(|result| {
        Some((
            result,
            result.failure_summary().filter(|_| result.finished)?,
        ))
    });
    let failure_summary = |(result, why): (&SolutionResult, String)| {
        vec![
            cell(DIM, "-"),
            cell(PLAIN, result.author()),
            cell(DIM, if several { &result.problem } else { "" }),
            cell(YELLOW, why),
        ]
    };
    text += &section(
        "Could not be run",
        &excused.map(failure_summary).collect::<Vec<_>>(),
    );
    let hard = report.hardest_cases().into_iter().map(|hard| {
        vec![
            cell(
                PLAIN,
                format!("{} of {}", hard.failed, count(hard.judged, "student")),
            )
            .right(),
            cell(PLAIN, format!("{} › {}", hard.problem, hard.case)),
        ]
    });
    text + &section("Failed most often", &hard.collect::<Vec<_>>())
}

fn section(heading: &str, rows: &[Vec<style::Cell>]) -> String {
    let lines: String = style::table(rows)
        .iter()
        .map(|line| format!("  {line}"))
        .collect();
    if lines.is_empty() {
        lines
    } else {
        format!("\n{}\n{lines}", paint(BOLD, heading))
    }
}

/// `100`, `WA 60`, or `JE ?`.
pub fn points(result: &SolutionResult) -> String {
    let points = result
        .settled_score()
        .map_or("?".into(), |score| format_score(score, result.max_score));
    match result.verdict {
        Verdict::Ac | Verdict::Skip => points,
        verdict => format!("{verdict} {points}"),
    }
}

pub fn total(place: &super::ranking::Place<'_>) -> String {
    place
        .total
        .map_or("?".into(), |total| format_score_of(total, place.max_total))
}
