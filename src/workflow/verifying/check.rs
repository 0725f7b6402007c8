//! `judge check`: proof that a problem is sound.

use super::audit::audit;
use crate::build::Role;
use crate::engine::{Gate, Task, UnbuildablePolicy, conclude};
use crate::exec::Abandoned;
use crate::files;
use crate::model::{Command, Problem, Report, SUBMISSION_FOLDERS, Severity, Source, Submission};
use crate::workflow::{Context, timing};
use anyhow::{Result, bail};

pub fn check(context: Context<'_>) -> Result<Report> {
    let (engine, problems) = (context.engine, &context.loaded.problems);
    let mut report = context.report(Command::Check);
    if context.shard.is_none() {
        engine.prebuild(&problems.iter().flat_map(programs_of).collect::<Vec<_>>());
    }
    let mut tasks = Vec::new();
    for problem in problems {
        tasks.extend(tasks_of(context, problem)?);
    }
    let tasks = context.prepare(&mut report, tasks)?;
    let (results, judgements): (Vec<_>, Vec<_>) = engine
        .judge(&tasks, false, |task, judgement| {
            (conclude(&tasks[task], &judgement), judgement)
        })
        .into_iter()
        .unzip();
    report.results = results;

    let judged = report.results.iter_mut().zip(tasks.iter().zip(&judgements));
    let (results, passed): (Vec<_>, Vec<_>) = judged.filter(|(result, _)| result.passed).unzip();
    match engine.map_shown("timing", &passed, |worker, (task, judgement)| {
        timing::measure(worker, task, judgement)
    }) {
        Ok(measured) => {
            for ((result, (task, _)), bounds) in results.into_iter().zip(passed).zip(measured) {
                result.time_bounds = bounds;
                match timing::narrow_margin(task.problem, result) {
                    Some(why) if task.problem.time_rules.strict => {
                        (result.passed, result.reasons) = (false, vec![why])
                    }
                    Some(why) => report.findings.push(
                        Severity::Note.of(&result.problem, format!("{} {why}", result.solution)),
                    ),
                    None => {}
                }
            }
        }
        Err(error) if error.is::<Abandoned>() => {}
        Err(error) => return Err(error),
    }
    for (_, problem) in problems
        .iter()
        .enumerate()
        .filter(|(index, _)| context.shard.is_none_or(|part| part.owns(*index)))
    {
        report.findings.extend(audit(engine, problem));
    }
    Ok(context.conclude(report))
}

fn programs_of(problem: &Problem) -> impl Iterator<Item = (&Problem, &Source, Role)> {
    let validators = problem
        .validation
        .validators
        .iter()
        .map(|validator| &validator.source);
    let generator = problem
        .generator()
        .into_iter()
        .filter(|_| !problem.generated_cases().is_empty());
    let helpers = validators
        .chain(problem.judging.programs())
        .chain(generator);
    let solutions = problem
        .submissions
        .iter()
        .map(|submission| (&submission.source, Role::Solution));
    helpers
        .map(|source| (source, Role::Helper))
        .chain(solutions)
        .map(move |(source, role)| (problem, source, role))
}

fn tasks_of<'a>(context: Context<'a>, problem: &'a Problem) -> Result<Vec<Task<'a>>> {
    if let Some(Submission { source, .. }) = problem
        .submissions
        .iter()
        .find(|submission| submission.expectation.rules.is_empty())
    {
        bail!(
            "the folder of {} names no verdict; use one of {}",
            files::shown(&source.path),
            SUBMISSION_FOLDERS.join(", ")
        );
    }
    let reference = context.reference(problem)?;
    let is_reference = |submission: &Submission| submission.source.path == reference.source.path;
    let apart = (!problem.submissions.iter().any(is_reference)).then_some(reference);
    let task = |submission: &'a Submission| Task {
        gate: Gate::Expect(&submission.expectation),
        // If not even the reference can be judged, nothing has been proved.
        lenience: if problem.policies.unavailable_language
            == crate::model::UnavailableLanguage::IsSkipped
            && !is_reference(submission)
        {
            UnbuildablePolicy::Package
        } else {
            UnbuildablePolicy::Strict
        },
        ..context.task(problem, submission.source.clone())
    };
    Ok(apart
        .into_iter()
        .chain(&problem.submissions)
        .map(task)
        .collect())
}
