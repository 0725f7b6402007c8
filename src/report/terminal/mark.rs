//! The *mark* that starts a row of a table: a tick, a cross, or a dash for what was not judged.

use crate::model::Verdict;
use crate::report::document::SolutionResult;
use crate::report::style::{Cell, DIM, GREEN, RED, cell};

pub fn of_result(result: &SolutionResult) -> Cell {
    match result.verdict {
        Verdict::Skip => cell(DIM, "-"),
        _ if result.passed => tick(),
        _ => cross(),
    }
}

pub fn tick() -> Cell {
    cell(GREEN, "✓")
}

pub fn cross() -> Cell {
    cell(RED, "✗")
}
