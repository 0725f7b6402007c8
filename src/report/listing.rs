//! What `judge list` shows, as text or as JSON.

use super::style::{self, BOLD, Cell, DIM, PLAIN, YELLOW, cell, paint};
use super::terminal::Verbosity;
use crate::model::{Group, Member, Problem, Refusal, Verdict};
use crate::text::{count, duration, format_points, size};
use serde_json::{Value, json};
use std::time::Duration;

pub fn text(problems: &[Problem], refused: &[Refusal], verbosity: Verbosity) -> String {
    let rows: Vec<_> = problems.iter().map(problem_row).collect();
    let mut text = String::new();
    for (line, problem) in style::table(&rows).into_iter().zip(problems) {
        text += &line;
        text += &style::wrapped_list(&group_cells(problem, &problem.suite.scoring), 2);
        if verbosity == Verbosity::Verbose {
            for case in &problem.suite.cases {
                text += &format!("    - {}\n", paint(DIM, &case.name));
            }
        }
    }
    let mut refused_rows = Vec::new();
    for refusal in refused {
        refused_rows.push(vec![
            cell(BOLD, &refusal.problem),
            style::verdict_cell(Verdict::Je),
        ]);
    }
    text += &style::table(&refused_rows).concat();
    for problem in problems {
        for note in &problem.notes {
            text += &style::labelled(YELLOW, "note", &format!("{}: {note}", problem.name));
        }
    }
    text
}

fn problem_row(problem: &Problem) -> Vec<Cell> {
    let time_limit = match stated_time_limit(problem) {
        Some(limit) => duration(limit),
        None => "time limit to be derived".into(),
    };
    vec![
        cell(BOLD, &problem.name),
        cell(PLAIN, reference_name(problem).unwrap_or("(no solution)")),
        cell(PLAIN, count(problem.suite.cases.len(), "case")).right(),
        cell(DIM, time_limit).right(),
        cell(DIM, size(problem.limits.solution.memory)).right(),
        cell(DIM, features(problem).join(", ")),
    ]
}

/// A cell such as `small (3, 40 points)` for `group` and for each group within it. A group is left
/// out if it has no name, or holds only other groups.
fn group_cells(problem: &Problem, group: &Group) -> Vec<Cell> {
    let is_case = |member: &&Member| matches!(member, Member::Case(_));
    let cases = group.members.iter().filter(is_case).count();
    let mut cells = Vec::new();
    if cases > 0 && !group.name.is_empty() {
        let points = match group.max {
            Some(max) if max > 0.0 && !problem.suite.is_pass_fail => {
                format!(", {} points", format_points(max))
            }
            _ => String::new(),
        };
        cells.push(cell(PLAIN, format!("{} ({cases}{points})", group.name)));
    }
    for subgroup in group.subgroups() {
        cells.extend(group_cells(problem, subgroup));
    }
    cells
}

pub fn json(problems: &[Problem], refused: &[Refusal]) -> Value {
    let problems: Vec<_> = problems.iter().map(problem_json).collect();
    let mut broken = Vec::new();
    for refusal in refused {
        broken.push(
            json!({"name": refusal.problem, "verdict": Verdict::Je, "errors": refusal.causes}),
        );
    }
    json!({"version": 1, "problems": problems, "broken": broken})
}

fn problem_json(problem: &Problem) -> Value {
    let time_limit_ms = stated_time_limit(problem).map(|limit| limit.as_secs_f64() * 1000.0);
    let mut cases = Vec::new();
    for case in &problem.suite.cases {
        cases.push(json!({"name": case.name, "group": case.group}));
    }
    let notes: Vec<_> = problem.notes.iter().map(ToString::to_string).collect();
    json!({
        "name": problem.name,
        "title": problem.title,
        "path": problem.dir.to_string_lossy(),
        "solution": reference_name(problem),
        "features": features(problem),
        "time_limit_ms": time_limit_ms,
        "memory_limit_kib": problem.limits.solution.memory / 1024,
        "max_score": problem.suite.scoring.max,
        "cases": cases,
        "notes": notes,
    })
}

/// `None` if the limit is derived from the submissions' times, which `list` does not measure.
fn stated_time_limit(problem: &Problem) -> Option<Duration> {
    if problem.time_rules.derived {
        return None;
    }
    Some(problem.limits.solution.time)
}

fn reference_name(problem: &Problem) -> Option<&str> {
    let reference = problem.references.candidates().first()?;
    Some(&reference.source.name)
}

fn features(problem: &Problem) -> Vec<String> {
    let mut features = Vec::new();
    if let Some(format_name) = &problem.format_name {
        features.push(format_name.clone());
    }
    if !problem.deciders.checkers.is_empty() {
        features.push("checker".into());
    }
    if problem.deciders.interactor.is_some() {
        features.push("interactive".into());
    }
    if problem.deciders.max_passes.is_some() {
        features.push("multi-pass".into());
    }
    if !problem.validation.validators.is_empty() {
        features.push("validator".into());
    }
    if problem.generator().is_some() {
        features.push("generator".into());
    }
    if !problem.submissions.is_empty() {
        features.push(count(problem.submissions.len(), "submission"));
    }
    features
}
