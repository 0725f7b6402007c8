//! `judge run`.

use crate::engine::{Gate, Task, conclude};
use crate::files;
use crate::load::name_matcher;
use crate::model::{Command, Finding, Problem, Report, Severity, Source};
use crate::workflow::Context;
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

pub struct Request<'a> {
    /// Narrows the loaded problems to one.
    pub problem: Option<&'a str>,
    pub solutions: &'a [PathBuf],
    pub cases: &'a [String],
    pub fail_fast: bool,
    pub min_score: Option<f64>,
}

pub fn run(context: Context<'_>, request: &Request<'_>) -> Result<Report> {
    let mut report = context.report(Command::Run);
    let tasks = tasks(context, request, &mut report.findings)?;
    let tasks = context.prepare(&mut report, tasks)?;
    report.results = context
        .engine
        .judge(&tasks, request.fail_fast, |task, judgement| {
            conclude(&tasks[task], &judgement)
        });
    Ok(context.conclude(report))
}

fn tasks<'a>(
    context: Context<'a>,
    request: &Request<'_>,
    findings: &mut Vec<Finding>,
) -> Result<Vec<Task<'a>>> {
    let problems = &context.loaded.problems;
    if !request.solutions.is_empty() && problems.len() > 1 {
        bail!(
            "--solution needs one problem, but {} are selected; name one, as in `judge run {} --solution FILE`",
            problems.len(),
            context.problem_word(&problems[0])
        );
    }
    for pattern in request.cases.iter().filter(|_| !problems.is_empty()) {
        let matches = problems
            .iter()
            .any(|problem| selection(problem, std::slice::from_ref(pattern)).contains(&true));
        ensure!(
            matches,
            "no case matches \"{pattern}\"; cases are named like \"{}\", and `judge list -v` shows them all",
            problems[0].suite.cases[0].name
        );
    }
    let mut tasks = Vec::new();
    for problem in problems
        .iter()
        .filter(|problem| request.problem.is_none_or(|name| name == problem.name))
    {
        let selected = (!request.cases.is_empty()).then(|| selection(problem, request.cases));
        if selected
            .as_ref()
            .is_some_and(|selected| !selected.contains(&true))
        {
            continue;
        }
        let (sources, gate) = if request.solutions.is_empty() {
            let reference = context.reference(problem)?;
            let passed_over = problem
                .references
                .candidates()
                .iter()
                .take_while(|other| other.source.path != reference.source.path);
            findings.extend(passed_over.map(|other| {
                Severity::Note.of(
                    &problem.name,
                    format!(
                        "{} cannot be built here; `judge check` says why",
                        other.source.name
                    ),
                )
            }));
            // A package's own rules say what its accepted submissions must score.
            let gate = if problem.policies.reference_must
                == crate::model::ReferenceMust::MeetExpectation
                && selected.is_none()
            {
                Gate::Expect(&reference.expectation)
            } else {
                Gate::FullMarks
            };
            (vec![reference.source.clone()], gate)
        } else {
            (
                request
                    .solutions
                    .iter()
                    .map(|path| outside_source(path, problem))
                    .collect::<Result<_>>()?,
                Gate::FullMarks,
            )
        };
        tasks.extend(sources.into_iter().map(|source| Task {
            selected: selected.clone(),
            gate: request.min_score.map_or(gate, Gate::Percent),
            ..context.task(problem, source)
        }));
    }
    Ok(tasks)
}

/// A pattern is a case's name, a group, a glob, or the path of an input file.
fn selection(problem: &Problem, patterns: &[String]) -> Vec<bool> {
    let mut selected = vec![false; problem.suite.cases.len()];
    for pattern in patterns {
        let (matches, path) = (name_matcher(pattern), files::normalized(Path::new(pattern)));
        let exact = problem
            .suite
            .cases
            .iter()
            .position(|case| case.name == *pattern || case.input_path() == Some(&path));
        for (index, case) in problem.suite.cases.iter().enumerate() {
            selected[index] |= exact.map_or_else(|| matches(&case.name), |exact| exact == index);
        }
    }
    selected
}

/// A program named on the command line.
pub fn outside_source(typed: &Path, problem: &Problem) -> Result<Source> {
    let path = files::normalized(typed);
    if let Err(cause) = path.metadata() {
        bail!(
            "cannot read {}: {cause}; name a source file, or a folder of them",
            typed.display()
        );
    }
    let name = typed.to_string_lossy().into();
    let mut own = problem
        .references
        .candidates()
        .iter()
        .chain(&problem.submissions)
        .map(|submission| &submission.source);
    Ok(match own.find(|source| source.path == path) {
        Some(source) => Source {
            name,
            ..source.clone()
        },
        None => Source {
            name,
            import_root: if path.is_dir() {
                Some(path.clone())
            } else {
                path.parent().map(Path::to_owned)
            },
            path,
            untrusted: true,
            ..Source::default()
        },
    })
}
