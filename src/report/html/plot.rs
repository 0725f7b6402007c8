//! The coordinates of a problem's plot of run times, which `plot.html` draws as SVG.
//!
//! Each case has a column, and each run of a solution on that case is a dot in it. The height of
//! the dot is its CPU time, on a logarithmic scale. As in all SVG, `y` grows downwards.

use crate::model::Verdict;
use crate::report::document::{CaseResult, SolutionResult};
use crate::text::millis;
use std::collections::{BTreeMap, BTreeSet};

// The area that holds the dots. The lines and labels in `plot.html` are placed to match it.
const LEFT: f64 = 64.0;
const WIDTH: f64 = 880.0;
const TOP: f64 = 12.0;
const HEIGHT: f64 = 190.0;

/// The time at the bottom of the plot. Faster runs are drawn there too.
const BOTTOM_MS: f64 = 0.1;
/// A generous guess at the width of one character of a label.
const CHARACTER_WIDTH: f64 = 7.0;
/// The share of a column that is left empty on each side, and the share between them.
const COLUMN_MARGIN: f64 = 0.15;
const COLUMN_INTERIOR: f64 = 0.7;

pub struct Plot {
    /// One for each power of ten.
    pub ticks: Vec<TimeLine>,
    pub limit: TimeLine,
    pub groups: Vec<GroupStart>,
    pub dots: Vec<Dots>,
}

/// A horizontal line that marks a time.
pub struct TimeLine {
    pub y: i32,
    pub label: String,
}

/// A vertical line to the left of a group's first case.
pub struct GroupStart {
    pub x: i32,
    /// The group's name, or nothing if the group is too narrow for it.
    pub label: String,
}

/// All dots of one verdict. They are one SVG path, as thousands of elements would slow the page.
pub struct Dots {
    pub verdict_code: &'static str,
    pub path: String,
}

struct Scale {
    top_ms: f64,
    column_width: f64,
}

impl Plot {
    /// `results` must all be of one problem, and there must be at least one.
    pub fn of(results: &[&SolutionResult]) -> Self {
        let limit_ms = results[0].time_limit_ms;
        let cases = &results[0].cases;
        let mut top_ms = limit_ms * 2.0;
        for slowest in results.iter().filter_map(|result| result.slowest()) {
            top_ms = top_ms.max(slowest.cpu_ms);
        }
        let scale = Scale {
            top_ms,
            column_width: WIDTH / cases.len().max(1) as f64,
        };
        Self {
            ticks: scale.ticks(),
            limit: scale.time_line(limit_ms),
            groups: scale.group_starts(cases),
            dots: scale.dots(results),
        }
    }
}

impl Scale {
    fn y(&self, time_ms: f64) -> i32 {
        let above_bottom = (time_ms.max(BOTTOM_MS) / BOTTOM_MS).ln();
        let whole_range = (self.top_ms / BOTTOM_MS).ln();
        (TOP + HEIGHT * (1.0 - above_bottom / whole_range)) as i32
    }

    fn time_line(&self, time_ms: f64) -> TimeLine {
        TimeLine {
            y: self.y(time_ms),
            label: millis(time_ms),
        }
    }

    fn ticks(&self) -> Vec<TimeLine> {
        let mut ticks = Vec::new();
        for power in -1..7 {
            let time_ms = 10f64.powi(power);
            if time_ms < self.top_ms {
                ticks.push(self.time_line(time_ms));
            }
        }
        ticks
    }

    fn group_starts(&self, cases: &[CaseResult]) -> Vec<GroupStart> {
        let mut starts = Vec::new();
        let mut x = LEFT;
        for group in cases.chunk_by(|left, right| left.group == right.group) {
            let name = &group[0].group;
            let width = self.column_width * group.len() as f64;
            let name_fits = name.chars().count() as f64 * CHARACTER_WIDTH < width;
            starts.push(GroupStart {
                x: x as i32,
                label: if name_fits {
                    name.clone()
                } else {
                    String::new()
                },
            });
            x += width;
        }
        starts
    }

    fn dots(&self, results: &[&SolutionResult]) -> Vec<Dots> {
        // The sets drop dots that fall on the same pixel.
        let mut points_by_verdict = BTreeMap::<&str, BTreeSet<(i32, i32)>>::new();
        for (row, result) in results.iter().enumerate() {
            // Solutions are spread across their case's column, so that fewer hide each other.
            let spread = COLUMN_INTERIOR * (row as f64 + 0.5) / results.len() as f64;
            let within_column = COLUMN_MARGIN + spread;
            for (column, case) in result.cases.iter().enumerate() {
                if case.verdict == Verdict::Skip {
                    continue;
                }
                let x = LEFT + self.column_width * (column as f64 + within_column);
                let points = points_by_verdict.entry(case.verdict.code()).or_default();
                points.insert((x as i32, self.y(case.cpu_ms)));
            }
        }
        let mut dots = Vec::new();
        for (verdict_code, points) in points_by_verdict {
            // A line of no length is drawn as a dot, because the style sheet rounds its ends.
            let path = points.iter().map(|(x, y)| format!("M{x} {y}h0")).collect();
            dots.push(Dots { verdict_code, path });
        }
        dots
    }
}
