//! What `judge list` shows.

use super::style::{self, BOLD, DIM, PLAIN, YELLOW, cell};
use crate::model::{Group, Member, Problem};
use crate::text::format_points;
use crate::text::{count, duration, size};
use serde_json::{Value, json};

pub fn text(problems: &[Problem], with_cases: bool) -> String {
    let rows: Vec<_> = problems
        .iter()
        .map(|problem| {
            vec![
                cell(BOLD, &problem.name),
                cell(PLAIN, reference(problem).unwrap_or("(no solution)")),
                cell(PLAIN, count(problem.suite.cases.len(), "case")).right(),
                cell(
                    DIM,
                    if problem.time_rules.derived {
                        "time limit to be derived".into()
                    } else {
                        duration(problem.limits.solution.time)
                    },
                )
                .right(),
                cell(DIM, size(problem.limits.solution.memory)).right(),
                cell(DIM, features(problem).join(", ")),
            ]
        })
        .collect();
    let mut text = String::new();
    for (line, problem) in style::table(&rows).into_iter().zip(problems) {
        let describe = |(group, cases): (&Group, usize)| {
            let points = group
                .max
                .filter(|max| !problem.suite.is_pass_fail && *max > 0.0)
                .map(|max| format!(", {} points", format_points(max)));
            cell(
                PLAIN,
                format!("{} ({cases}{})", group.name, points.unwrap_or_default()),
            )
        };
        let groups: Vec<_> = groups(&problem.suite.scoring)
            .into_iter()
            .filter(|(group, _)| !group.name.is_empty())
            .map(describe)
            .collect();
        text += &(line + &style::flow(&groups, 2, 96));
        text.extend(
            problem
                .suite
                .cases
                .iter()
                .filter(|_| with_cases)
                .map(|case| format!("    - {}\n", style::paint(DIM, &case.name))),
        );
    }
    let notes = problems.iter().flat_map(|problem| {
        problem
            .notes
            .iter()
            .map(move |note| format!("{}: {note}", problem.name))
    });
    text.extend(notes.map(|note| style::labelled(YELLOW, "note", &note)));
    text
}

pub fn json(problems: &[Problem]) -> Value {
    let describe = |problem: &Problem| {
        json!({
            "name": problem.name,
            "title": problem.title,
            "path": problem.dir.to_string_lossy(),
            "solution": reference(problem),
            "features": features(problem),
            "time_limit_ms": (!problem.time_rules.derived).then_some(problem.limits.solution.time.as_secs_f64() * 1000.0),
            "memory_limit_kib": problem.limits.solution.memory / 1024,
            "max_score": problem.suite.scoring.max,
            "cases": problem.suite.cases.iter().map(|case| json!({"name": case.name, "group": case.group})).collect::<Value>(),
            "notes": problem.notes.iter().map(ToString::to_string).collect::<Vec<_>>(),
        })
    };
    json!({"version": 1, "problems": problems.iter().map(describe).collect::<Value>()})
}

fn reference(problem: &Problem) -> Option<&str> {
    Some(&problem.references.candidates().first()?.source.name)
}

/// The groups that hold cases themselves, with how many.
fn groups(group: &Group) -> Vec<(&Group, usize)> {
    let cases = group
        .members
        .iter()
        .filter(|member| matches!(member, Member::Case(_)))
        .count();
    (cases > 0)
        .then_some((group, cases))
        .into_iter()
        .chain(group.subgroups().flat_map(groups))
        .collect()
}

fn features(problem: &Problem) -> Vec<String> {
    let judging = &problem.judging;
    let parts = [
        (!judging.checkers.is_empty(), "checker"),
        (judging.interactor.is_some(), "interactive"),
        (judging.max_passes.is_some(), "multi-pass"),
        (!problem.validation.validators.is_empty(), "validator"),
        (problem.generator().is_some(), "generator"),
    ];
    let format = problem.format_name.iter().cloned();
    let submissions =
        (!problem.submissions.is_empty()).then(|| count(problem.submissions.len(), "submission"));
    format
        .chain(
            parts
                .into_iter()
                .filter(|(has, _)| *has)
                .map(|(_, name)| name.into()),
        )
        .chain(submissions)
        .collect()
}
