//! `judge run`: judges each problem's reference, or the solutions that the user names.

use crate::engine::OnFailure;
use crate::files;
use crate::load::name_matcher;
use crate::model::{Gate, Notice, Problem, ReferenceMust, Selection};
use crate::report::document::{Command, Finding, Report};
use crate::workflow::Context;
use crate::workflow::planning::{self, SolutionToJudge};
use crate::workflow::programs::named_source;
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub struct RunRequest<'a> {
    /// Narrows the loaded problems to the one with this name.
    pub only_problem: Option<&'a str>,
    /// With none, the references are judged.
    pub solutions: &'a [PathBuf],
    /// Each is a case's name, a group, a glob, or the path of an input. With none, all cases run.
    pub case_patterns: &'a [String],
    pub on_failure: OnFailure,
    /// A percentage of the points that is enough to pass.
    pub min_score: Option<f64>,
}

pub fn run(context: Context<'_>, request: &RunRequest<'_>) -> Result<Report> {
    check_request(context, request)?;
    let mut report = context.start_report(Command::Run);
    let mut solutions = Vec::new();
    for problem in &context.loaded.problems {
        if request.only_problem.is_none_or(|name| name == problem.name) {
            solutions.extend(solutions_for(
                context,
                problem,
                request,
                &mut report.findings,
            )?);
        }
    }
    let planned = planning::plan(context, &mut report, solutions)?;
    report.results = planning::judge_solutions(
        context,
        &planned,
        request.on_failure,
        |solution, judgement| solution.result(context, &judgement),
    );
    Ok(context.finish_report(report))
}

fn check_request(context: Context<'_>, request: &RunRequest<'_>) -> Result<()> {
    let problems = &context.loaded.problems;
    let Some(first_problem) = problems.first() else {
        return Ok(());
    };
    if !request.solutions.is_empty() && context.loaded.selected_count() > 1 {
        bail!(
            "--solution needs one problem, but {} are selected; name one, as in \
             `judge run {} --solution FILE`",
            context.loaded.selected_count(),
            context.problem_argument(first_problem)
        );
    }
    for pattern in request.case_patterns {
        let has_match = |problem| !matching_cases(problem, pattern).is_empty();
        // The pattern may be meant for a problem that cannot be judged.
        ensure!(
            problems.iter().any(has_match) || !context.loaded.refused.is_empty(),
            "no case matches \"{pattern}\"; cases are named like \"{}\", and `judge list -v` \
             shows them all",
            first_problem.suite.cases[0].name
        );
    }
    Ok(())
}

fn solutions_for<'a>(
    context: Context<'a>,
    problem: &'a Problem,
    request: &RunRequest<'_>,
    findings: &mut Vec<Finding>,
) -> Result<Vec<SolutionToJudge<'a>>> {
    let Some(selection) = select_cases(problem, request.case_patterns) else {
        return Ok(Vec::new());
    };
    let mut solutions = Vec::new();
    for path in request.solutions {
        solutions.push(SolutionToJudge::new(problem, named_source(path, problem)?));
    }
    if request.solutions.is_empty() {
        solutions.push(reference_to_judge(context, problem, &selection, findings)?);
    }
    for to_judge in &mut solutions {
        to_judge.selection = selection.clone();
        if let Ok(source) = &mut to_judge.solution {
            source.debug = context.rerun_flags.debug;
        }
        if let Some(percent) = request.min_score {
            to_judge.gate = Gate::Percent(percent);
        }
    }
    Ok(solutions)
}

fn reference_to_judge<'a>(
    context: Context<'a>,
    problem: &'a Problem,
    selection: &Selection,
    findings: &mut Vec<Finding>,
) -> Result<SolutionToJudge<'a>> {
    let reference = context.reference(problem)?;
    for candidate in problem.references.candidates() {
        if candidate.source.path == reference.source.path {
            break;
        }
        let name = candidate.source.name.clone();
        findings.push(Finding::about(
            &problem.name,
            &Notice::ReferenceNotBuildable { name },
        ));
    }
    // An expectation is about the whole suite, so it cannot be applied to only some cases.
    let gate = match (problem.policies.reference_must, selection) {
        (ReferenceMust::MeetExpectation, Selection::All) => Gate::Expect(&reference.expectation),
        _ => Gate::FullMarks,
    };
    Ok(SolutionToJudge {
        gate,
        ..SolutionToJudge::new(problem, reference.source.clone())
    })
}

/// `None` if the patterns match none of this problem's cases.
fn select_cases(problem: &Problem, patterns: &[String]) -> Option<Selection> {
    if patterns.is_empty() {
        return Some(Selection::All);
    }
    let mut selected = vec![false; problem.suite.cases.len()];
    for pattern in patterns {
        for case in matching_cases(problem, pattern) {
            selected[case] = true;
        }
    }
    selected
        .contains(&true)
        .then_some(Selection::Only(selected))
}

/// A case's exact name or path selects that case alone, even if it would also match as a glob.
pub(super) fn matching_cases(problem: &Problem, pattern: &str) -> Vec<usize> {
    let cases = &problem.suite.cases;
    let path = files::normalized(Path::new(pattern));
    let exact = cases
        .iter()
        .position(|case| case.name == pattern || case.input_path() == Some(&path));
    if let Some(exact) = exact {
        return vec![exact];
    }
    let matches = name_matcher(pattern);
    let indices = 0..cases.len();
    indices.filter(|&case| matches(&cases[case].name)).collect()
}
