//! Run times against the limit: cases along the bottom, and a logarithmic scale of CPU time.

use crate::model::Verdict;
use crate::report::document::SolutionResult;
use crate::text::millis;
use std::collections::{BTreeMap, BTreeSet};

const LEFT: f64 = 64.0;
const WIDTH: f64 = 880.0;
const TOP: f64 = 12.0;
const HEIGHT: f64 = 190.0;
const FASTEST_MS: f64 = 0.1;

pub struct Plot {
    pub ticks: Vec<(i32, String)>,
    pub limit_y: i32,
    pub limit: String,
    /// Where each group starts, and its name if there is room for it.
    pub groups: Vec<(i32, String)>,
    /// For each verdict, one path of all its dots: thousands of elements would slow the page.
    pub dots: Vec<(&'static str, String)>,
}

impl Plot {
    pub fn of(results: &[&SolutionResult]) -> Self {
        let (limit, cases) = (results[0].time_limit_ms, &results[0].cases);
        let slowest = results
            .iter()
            .filter_map(|result| result.slowest())
            .map(|case| case.cpu_ms)
            .fold(limit * 2.0, f64::max);
        let y = |ms: f64| {
            (TOP + HEIGHT
                * (1.0 - (ms.max(FASTEST_MS) / FASTEST_MS).ln() / (slowest / FASTEST_MS).ln()))
                as i32
        };
        let step = WIDTH / cases.len().max(1) as f64;
        let mut dots = BTreeMap::<_, BTreeSet<_>>::new();
        for (row, result) in results.iter().enumerate() {
            // Solutions are spread across their case's column, so that fewer hide each other.
            let within = 0.15 + 0.7 * (row as f64 + 0.5) / results.len() as f64;
            for (column, case) in result
                .cases
                .iter()
                .enumerate()
                .filter(|(_, case)| case.verdict != Verdict::Skip)
            {
                dots.entry(case.verdict.code()).or_default().insert((
                    (LEFT + step * (column as f64 + within)) as i32,
                    y(case.cpu_ms),
                ));
            }
        }
        let mut start = LEFT;
        let groups = cases.chunk_by(|a, b| a.group == b.group).map(|group| {
            let (x, width) = (start, step * group.len() as f64);
            start += width;
            let name = &group[0].group;
            (
                x as i32,
                if name.chars().count() as f64 * 7.0 < width {
                    name.clone()
                } else {
                    String::new()
                },
            )
        });
        let decades = (-1..7)
            .map(|power| 10f64.powi(power))
            .filter(|ms| *ms < slowest);
        Self {
            groups: groups.collect(),
            ticks: decades.map(|ms| (y(ms), millis(ms))).collect(),
            limit_y: y(limit),
            limit: millis(limit),
            dots: dots
                .into_iter()
                .map(|(verdict, dots)| {
                    (
                        verdict,
                        dots.iter().map(|(x, y)| format!("M{x} {y}h0")).collect(),
                    )
                })
                .collect(),
        }
    }
}
