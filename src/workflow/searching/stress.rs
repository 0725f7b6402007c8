//! `judge stress`: finds a small input on which a solution fails.
//!
//! Its report has one result. If there is a counterexample, that is the result's only case.

use super::budget::{Budget, MAX_SIZE};
use super::search::{Counterexample, SearchResult, Searcher, Substitutes};
use super::shrink::shrink;
use crate::build::Role;
use crate::engine::RequiredBuildError;
use crate::exec::Program;
use crate::model::{
    Award, BuildStatus, Case, CasePoints, Gate, Group, Judgement, Member, NotJudged, Notice,
    Problem, Selection, SolutionScore, Source, Suite, Unbuildable, UnbuildablePolicy,
    UnbuildableProgram,
};
use crate::report::ResultHeading;
use crate::report::document::{Command, Finding, Report, SolutionResult, Stress};
use crate::report::rerun::StressCommand;
use crate::text::excerpt;
use crate::workflow::Context;
use crate::workflow::authoring::case_writer;
use crate::workflow::programs::{WritableProblem, named_source};
use anyhow::Result;
use std::path::Path;
use std::time::Instant;

/// The group in which a counterexample is judged and saved.
const GROUP: &str = "stress";
/// The input is the point of this report, so more of it is shown than usual.
const INPUT_LINES: usize = 40;

pub struct StressRequest<'a> {
    pub solution: &'a Path,
    pub generator: Option<&'a Path>,
    pub reference: Option<&'a Path>,
    pub budget: Budget,
    pub save: bool,
}

pub fn stress(
    context: Context<'_>,
    problem: &Problem,
    request: &StressRequest<'_>,
) -> Result<Report> {
    let engine = context.engine;
    let writable = WritableProblem::require(problem, "stress")?;
    let source = Source {
        debug: context.rerun_flags.debug,
        ..named_source(request.solution, problem)?
    };
    let substitute = |path: Option<&Path>| path.map(|path| named_source(path, problem)).transpose();
    let substitutes = Substitutes {
        generator: substitute(request.generator)?,
        reference: substitute(request.reference)?,
    };
    let case_name = case_writer::first_free_name(writable, GROUP);
    let searcher = Searcher::new(engine, writable, &case_name, &substitutes)?;

    let mut report = Report::new(Command::Stress, (&engine.sandbox).into());
    let heading = heading(problem, &source);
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

    let start = Instant::now();
    let searched = searcher.search(&program, request.budget)?;
    let mut summary = Stress {
        seed: request.budget.seed,
        inputs: searched.inputs_tried,
        search_ms: start.elapsed().as_secs_f64() * 1000.0,
        repeat: repeat_command(context, problem, request, &searched),
        ..Stress::default()
    };
    let result = match searched.counterexample {
        None => SolutionResult::with_no_failure(heading, &program.build_facts()),
        Some(found) => {
            summary.found_bytes = Some(found.input.len());
            let mut shrunk = shrink(&searcher, &program, found, request.budget)?;
            summary.shrunk_bytes = Some(shrunk.input.len());
            summary.input = Some(String::from_utf8_lossy(&shrunk.input).into());
            if !searcher.has_validator() {
                let notice = Notice::ShrunkWithoutValidator;
                report.findings.push(Finding::about(&problem.name, &notice));
            }
            if writable.compares_patterns() {
                report.findings.push(Finding::about(
                    &problem.name,
                    &Notice::SearchedWithoutPattern,
                ));
            }
            if request.save {
                let notice = save(context, writable, &mut shrunk.case)?;
                report.findings.push(Finding::about(&problem.name, &notice));
            }
            counterexample_result(heading, &program, shrunk)
        }
    };
    report.results.push(result);
    report.stress = Some(summary);
    Ok(context.finish_report(report))
}

/// Afterwards, the case's input is the saved file, so that the report names it.
fn save(context: Context<'_>, writable: WritableProblem<'_>, case: &mut Case) -> Result<Notice> {
    let mut saved = case_writer::save_in_group(context.loaded, writable, GROUP, &[case])?;
    let input = saved.inputs.remove(0);
    case.input.stdin = writable.data_kind().file(&input);
    Ok(Notice::CounterexampleSaved {
        input,
        effect: saved.effect,
    })
}

fn heading<'a>(problem: &'a Problem, source: &'a Source) -> ResultHeading<'a> {
    ResultHeading {
        problem: &problem.name,
        solution: &source.name,
        student: None,
        path: Some(&source.path),
        is_reference: false,
        expectation_label: None,
        limits: problem.limits.solution,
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
    let (skip, time) = match searched.counterexample {
        Some(_) => (budget.skip + searched.inputs_tried - 1, None),
        None => (budget.skip, budget.time),
    };
    let command = StressCommand {
        problem: context.problem_argument(problem),
        solution: request.solution,
        generator: request.generator,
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
