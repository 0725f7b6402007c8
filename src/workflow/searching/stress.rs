//! `judge stress`: finds a small input on which a solution fails.
//!
//! Its report has one result. If there is a counterexample, that is the result's only case.

use super::budget::{Budget, MAX_SIZE};
use super::saving::save;
use super::search::{SearchResult, search};
use super::searcher::{Counterexample, SearchOptions, SearchSetup, Searcher};
use super::shrink::shrink;
use crate::build::Role;
use crate::engine::RequiredBuildError;
use crate::exec::Program;
use crate::files;
use crate::model::{
    Award, BuildStatus, Case, CasePoints, Gate, Group, Judgement, Limits, Member, NotJudged,
    Notice, Problem, Selection, SolutionScore, Source, Suite, Unbuildable, UnbuildablePolicy,
    UnbuildableProgram,
};
use crate::report::ResultHeading;
use crate::report::document::{Command, Finding, Report, SolutionResult, Stress};
use crate::report::rerun::StressCommand;
use crate::text::excerpt;
use crate::workflow::Context;
use crate::workflow::planning::{self, SolutionToJudge};
use crate::workflow::programs::{named_source, program_named};
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::time::Instant;

/// The group in which a counterexample is judged and saved, unless the user names one.
const GROUP: &str = "stress";
/// The input is the point of this report, so more of it is shown than usual.
const INPUT_LINES: usize = 40;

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
        default_group: GROUP,
        generator: generator.as_ref(),
        reference,
        is_substitute: substitute.is_some(),
        challenger: Some(&source),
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
            let mut shrunk = shrink(&searcher, &program, found, request.budget)?;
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

/// The one that the user names, or else the problem's own, or else `gen.EXT`.
fn choose_generator(
    context: Context<'_>,
    problem: &Problem,
    request: &StressRequest<'_>,
) -> Result<Option<Source>> {
    if let (None, Some(own)) = (request.generator, problem.generator()) {
        return Ok(Some(own.clone()));
    }
    let path = match request.generator {
        Some(path) => Some(path.to_owned()),
        None => find_by_name(context, problem, request, "gen")?,
    };
    path.map(|path| named_source(&path, problem)).transpose()
}

/// The one that the user names. `brute.EXT` serves if the problem has no reference but the solution.
fn choose_substitute(
    context: Context<'_>,
    problem: &Problem,
    request: &StressRequest<'_>,
    solution: &Source,
) -> Result<Option<Source>> {
    let mut references = problem.references.candidates().iter();
    let path = match request.reference {
        Some(path) => Some(path.to_owned()),
        None if references.any(|own| own.source.path != solution.path) => None,
        None => find_by_name(context, problem, request, "brute")?,
    };
    path.map(|path| named_source(&path, problem)).transpose()
}

/// It may lie in the problem's folder, or beside the solution.
fn find_by_name(
    context: Context<'_>,
    problem: &Problem,
    request: &StressRequest<'_>,
    stem: &str,
) -> Result<Option<PathBuf>> {
    let languages = &context.engine.builder.environment.languages;
    let beside_solution = files::normalized(request.solution).with_file_name("");
    match program_named(&problem.dir, stem, languages)? {
        None => program_named(&beside_solution, stem, languages),
        found => Ok(found),
    }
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

fn heading_of<'a>(problem: &'a Problem, source: &'a Source, limits: Limits) -> ResultHeading<'a> {
    ResultHeading {
        problem: &problem.name,
        solution: &source.name,
        student: None,
        path: Some(&source.path),
        is_reference: false,
        expectation_label: None,
        limits,
        time_bounds: None,
        rerun: None,
    }
}

fn unbuildable_result(heading: ResultHeading<'_>, cause: Unbuildable) -> SolutionResult {
    let judgement = Judgement {
        build: BuildStatus::NotJudged(NotJudged::Unbuildable(cause)),
        outcomes: Vec::new(),
    };
    result_on(&suite_of(Vec::new(), 1.0), &judgement, heading)
}

fn counterexample_result(
    heading: ResultHeading<'_>,
    program: &Program,
    counterexample: Counterexample,
) -> SolutionResult {
    let Counterexample {
        case,
        input,
        mut outcome,
        points,
        ..
    } = counterexample;
    // The case is worth one point, unless the checker counts in points of its own.
    let points = match outcome.award {
        Some(Award::Points(_)) => points,
        _ => 1.0,
    };
    outcome.evidence.get_or_insert_default().input =
        excerpt::data_start(&input, input.len() as u64, INPUT_LINES);
    let judgement = Judgement {
        build: BuildStatus::Built(program.build_facts()),
        outcomes: vec![Some(outcome)],
    };
    result_on(&suite_of(vec![case], points), &judgement, heading)
}

/// The cases that the search found, which are none or one.
fn suite_of(cases: Vec<Case>, points: f64) -> Suite {
    Suite {
        scoring: Group {
            name: GROUP.into(),
            members: (0..cases.len()).map(Member::Case).collect(),
            case_points: CasePoints::UpTo(points),
            max: Some(points),
            ..Group::default()
        },
        cases,
        is_pass_fail: false,
    }
}

fn result_on(suite: &Suite, judgement: &Judgement, heading: ResultHeading<'_>) -> SolutionResult {
    let policy = UnbuildablePolicy::JudgeError;
    let score = SolutionScore::new(suite, &Selection::All, judgement, policy);
    SolutionResult::new(heading, &score, &Gate::FullMarks.check(&score))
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
