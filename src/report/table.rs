//! The tables that open both the Markdown and the HTML report.

use super::{matrix, scoreboard};
use crate::model::Verdict;
use crate::report::document::{Command, Report, SolutionResult};
use crate::text::format_score_of;
use crate::text::{millis, size, visible};

pub struct Table {
    pub title: &'static str,
    pub heads: Vec<String>,
    pub rows: Vec<Vec<Entry>>,
}

pub struct Entry {
    pub text: String,
    /// The verdict whose colour it takes, or "".
    pub class: &'static str,
}

fn plain(text: impl AsRef<str>) -> Entry {
    Entry {
        text: visible(text.as_ref()),
        class: "",
    }
}

fn coloured(verdict: Verdict, text: impl AsRef<str>) -> Entry {
    Entry {
        class: verdict.code(),
        ..plain(text)
    }
}

fn table<'a>(
    title: &'static str,
    heads: impl IntoIterator<Item = &'a str>,
    rows: impl Iterator<Item = Vec<Entry>>,
) -> Table {
    Table {
        title,
        heads: heads.into_iter().map(visible).collect(),
        rows: rows.collect(),
    }
}

pub fn overview(report: &Report) -> Vec<Table> {
    let mut tables = if report.command == Command::Grade {
        class(report)
    } else {
        vec![solutions(report)]
    };
    let advice = report
        .by_problem()
        .into_iter()
        .map(|(problem, results)| (problem, matrix::advice(&results).join("; ")));
    tables.push(table(
        "Time limits",
        ["Problem", "Advice"],
        advice
            .filter(|(_, advice)| !advice.is_empty())
            .map(|(problem, advice)| vec![plain(problem), plain(advice)]),
    ));
    let survivors = report
        .mutants
        .iter()
        .flat_map(|mutants| &mutants.problems)
        .flat_map(|problem| &problem.survivors);
    tables.push(table(
        "Surviving mutants",
        ["Place", "Reference", "Mutant"],
        survivors.map(|it| {
            vec![
                plain(format!("{}:{}:{}", it.path, it.line, it.column)),
                plain(&it.from),
                plain(&it.to),
            ]
        }),
    ));
    tables.retain(|table| !table.rows.is_empty());
    tables
}

fn solutions(report: &Report) -> Table {
    let row = |result: &SolutionResult| {
        vec![
            plain(&result.problem),
            plain(&result.solution),
            coloured(result.verdict, result.verdict.code()),
            plain(format_score_of(result.score, result.max_score)),
            plain(format!(
                "{}/{}",
                result.accepted_cases(),
                result.cases.len()
            )),
            plain(
                result
                    .slowest()
                    .map(|case| millis(case.cpu_ms))
                    .unwrap_or_default(),
            ),
            plain(
                result
                    .slowest()
                    .map(|_| size(result.peak_memory_kib() * 1024))
                    .unwrap_or_default(),
            ),
            match (result.verdict, result.passed) {
                (Verdict::Skip, _) => coloured(Verdict::Skip, "not judged"),
                (_, true) => coloured(Verdict::Ac, "passed"),
                (_, false) => coloured(Verdict::Wa, "failed"),
            },
        ]
    };
    table(
        "Results",
        [
            "Problem", "Solution", "Verdict", "Score", "Cases", "Slowest", "Memory", "Gate",
        ],
        report.results.iter().map(row),
    )
}

fn class(report: &Report) -> Vec<Table> {
    let places = report.ranking().into_iter().map(|place| {
        let points = place.results.iter().map(|result| {
            result.map_or(plain(""), |result| {
                coloured(result.verdict, scoreboard::points(result))
            })
        });
        let rank = plain(place.rank.map_or("?".into(), |rank| rank.to_string()));
        [rank, plain(place.student)]
            .into_iter()
            .chain(points)
            .chain([plain(scoreboard::total(&place))])
            .collect()
    });
    let excuses = report.results.iter().filter_map(|result| {
        Some(vec![
            plain(result.author()),
            plain(&result.problem),
            plain(result.failure_summary()?),
        ])
    });
    let hard = report.hardest_cases().into_iter().map(|hard| {
        vec![
            plain(hard.problem),
            plain(hard.case),
            plain(format!("{} of {}", hard.failed, hard.judged)),
        ]
    });
    vec![
        table(
            "Scoreboard",
            ["Rank", "Student"]
                .into_iter()
                .chain(report.problems())
                .chain(["Total"]),
            places,
        ),
        table("Failed most often", ["Problem", "Case", "Failed"], hard),
        table(
            "Could not be run",
            ["Student", "Problem", "Reason"],
            excuses,
        ),
    ]
}
