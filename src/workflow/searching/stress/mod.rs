//! `judge stress`: finds a small input on which a solution fails.

mod programs;
mod results;

use super::budget::{Budget, MAX_SIZE};
use super::saving::save;
use super::search::{SearchResult, search};
use super::searcher::{Counterexample, SearchOptions, SearchSetup, Searcher};
use super::shrink::shrink;
use crate::build::Role;
use crate::engine::RequiredBuildError;
use crate::model::{Case, Notice, Problem, STRESS_GROUP, Source, Unbuildable, UnbuildableProgram};
use crate::report::document::{Command, Finding, Report, SolutionResult, Stress};
use crate::report::rerun::StressCommand;
use crate::workflow::Context;
use crate::workflow::planning::{self, SolutionToJudge};
use crate::workflow::programs::named_source;
use anyhow::Result;
use programs::{choose_generator, choose_substitute};
use results::{counterexample_result, heading_of, unbuildable_result};
use std::path::Path;
use std::time::Instant;

pub struct StressRequest<'a> {
    pub solution: &'a Path,
    pub generator: Option<&'a Path>,
    pub reference: Option<&'a Path>,
    pub options: &'a SearchOptions,
    pub budget: Budget,
    pub save: bool,
}

pub fn stress(
    context: Context<'_>,
    problem: &Problem,
    request: &StressRequest<'_>,
) -> Result<Report> {
    let engine = context.engine;
    let source = Source {
        debug: context.rerun_flags.debug,
        ..named_source(request.solution, problem)?
    };
    let generator = choose_generator(context, problem, request)?;
    let substitute = choose_substitute(context, problem, request, &source)?;
    let reference = match &substitute {
        Some(substitute) => substitute,
        None => &context.reference(problem)?.source,
    };
    let mut report = Report::new(Command::Stress, (&engine.sandbox).into());
    let to_judge = vec![SolutionToJudge::new(problem, source.clone())];
    let limits = planning::settle_time_limits(context, to_judge, &mut report.findings)[0].limits();

    let heading = heading_of(problem, &source, limits);
    let built =
        engine.with_worker(|worker| Ok(worker.build_required(problem, &source, Role::Solution)))?;
    let program = match built {
        Ok(program) => program,
        Err(RequiredBuildError::Unbuildable(UnbuildableProgram {
            cause: cause @ Unbuildable::DoesNotCompile(_),
            ..
        })) => {
            report.results.push(unbuildable_result(heading, cause));
            return Ok(context.finish_report(report));
        }
        Err(error) => return Err(error.into()),
    };

    let setup = SearchSetup {
        problem,
        limits,
        options: request.options,
        default_group: STRESS_GROUP,
        generator: generator.as_ref(),
        reference,
        is_substitute: substitute.is_some(),
        tested_solution: Some(&source),
    };
    let searcher = Searcher::new(engine, setup)?;

    let start = Instant::now();
    let searched = search(&searcher, &program, request.budget)?;
    let mut summary = Stress {
        seed: request.budget.seed,
        inputs: searched.inputs_tried,
        search_ms: start.elapsed().as_secs_f64() * 1000.0,
        repeat: repeat_command(context, problem, request, &searched),
        ..Stress::default()
    };
    let mut notices = searched.notices;
    let result = match searched.found {
        None => SolutionResult::with_no_failure(heading, &program.build_facts()),
        Some(found) => {
            summary.found_bytes = Some(found.counterexample.input.len());
            let shrunk = shrink(&searcher, &program, found, request.budget)?;
            notices.extend(
                shrunk
                    .ran_out_of_time
                    .then_some(Notice::ShrinkingRanOutOfTime),
            );
            let mut shrunk = shrunk.counterexample;
            summary.shrunk_bytes = Some(shrunk.input.len());
            summary.input = Some(String::from_utf8_lossy(&shrunk.input).into());
            notices.extend(notices_about(&searcher, &shrunk, &source));
            if request.save {
                notices.push(save_case(context, &searcher, &mut shrunk.case)?);
            }
            if shrunk.is_against_reference {
                let heading = heading_of(problem, reference, limits);
                counterexample_result(heading, searcher.reference_program(), shrunk)
            } else {
                counterexample_result(heading, &program, shrunk)
            }
        }
    };
    let findings = notices
        .iter()
        .map(|notice| Finding::about(&problem.name, notice));
    report.findings.extend(findings);
    report.results.push(result);
    report.stress = Some(summary);
    Ok(context.finish_report(report))
}

fn notices_about(
    searcher: &Searcher<'_>,
    shrunk: &Counterexample,
    solution: &Source,
) -> Vec<Notice> {
    let mut notices = Vec::new();
    if shrunk.is_against_reference {
        let solution = solution.name.clone();
        notices.push(Notice::ReferenceIsBeaten { solution });
    }
    if !searcher.has_validator() {
        notices.push(Notice::ShrunkWithoutValidator);
    }
    if searcher.compares_patterns() {
        notices.push(Notice::SearchedWithoutPattern);
    }
    notices
}

/// Afterwards, the case's input is the saved file, so that the report names it.
fn save_case(context: Context<'_>, searcher: &Searcher<'_>, case: &mut Case) -> Result<Notice> {
    let mut saved = save(searcher, context.loaded, &[case])?;
    let input = saved.inputs.remove(0);
    case.input.stdin = searcher.setup.problem.data_kind().file(&input);
    Ok(Notice::CounterexampleSaved {
        input,
        effect: saved.effect,
    })
}

/// After a find, the command goes straight to that input, however long the search took to reach it.
fn repeat_command(
    context: Context<'_>,
    problem: &Problem,
    request: &StressRequest<'_>,
    searched: &SearchResult,
) -> String {
    let budget = request.budget;
    let (skip, time) = match &searched.found {
        Some(found) => (found.attempt, None),
        None => (budget.skip, budget.time),
    };
    let command = StressCommand {
        problem: context.problem_argument(problem),
        solution: request.solution,
        generator: request.generator,
        generator_args: request
            .options
            .generator_args
            .as_ref()
            .map(|args| &*args.text),
        group: request.options.group.as_deref(),
        reference: request.reference,
        count: budget.count,
        time,
        skip: (skip > 0).then_some(skip),
        max_size: (budget.max_size < MAX_SIZE).then_some(budget.max_size),
        flags: context.rerun_flags,
        seed: budget.seed,
    };
    command.to_string()
}
