//! `judge check`: holds every submission to its expectation, and then audits each problem.

use super::{audit, margins};
use crate::build::Role;
use crate::engine::{Engine, OnFailure, ProgramToBuild};
use crate::model::{
    Gate, GateReason, GateResult, Judgement, Notice, Problem, Submission, TimeBounds,
    UnavailableLanguage, UnbuildablePolicy,
};
use crate::report::ResultHeading;
use crate::report::document::{Command, Finding, Report, SolutionResult};
use crate::workflow::Context;
use crate::workflow::planning::{self, PlannedSolution, SolutionToJudge};
use anyhow::Result;
use indexmap::IndexMap;

pub fn check(context: Context<'_>) -> Result<Report> {
    let engine = context.engine;
    let problems = &context.loaded.problems;
    let mut report = context.start_report(Command::Check);
    report.findings.extend(planning::unscored_groups(problems));
    // A shard needs only some of the programs, so it builds each when it gets to it.
    if context.shard.is_none() {
        let programs: Vec<_> = problems.iter().flat_map(programs_of).collect();
        engine.prebuild(&programs);
    }

    let mut solutions = Vec::new();
    for problem in problems {
        solutions.extend(solutions_for(context, problem)?);
    }
    let planned = planning::plan(context, &mut report, solutions)?;
    let judgements =
        planning::judge_solutions(context, &planned, OnFailure::Continue, |_, judged| judged);
    let judged: Vec<_> = planned.iter().zip(&judgements).collect();
    let all_bounds = measure_time_bounds(engine, &judged)?;
    for ((to_judge, judgement), bounds) in judged.into_iter().zip(all_bounds) {
        let result = result_of(context, to_judge, judgement, bounds, &mut report.findings);
        report.results.push(result);
    }

    for (index, problem) in problems.iter().enumerate() {
        if context.shard.is_none_or(|shard| shard.owns(index)) {
            for notice in audit::audit(engine, problem) {
                report.findings.push(Finding::about(&problem.name, &notice));
            }
        }
    }
    Ok(context.finish_report(report))
}

fn programs_of(problem: &Problem) -> Vec<ProgramToBuild<'_>> {
    let to_build = |source, role| ProgramToBuild {
        problem,
        source,
        role,
    };
    let mut programs = Vec::new();
    for validator in &problem.validation.validators {
        programs.push(to_build(&validator.source, Role::Helper));
    }
    for source in problem.deciders.programs() {
        programs.push(to_build(source, Role::Helper));
    }
    let generated = problem.generated_cases().iter();
    let generators = generated.filter_map(|case| problem.generator_of(case));
    let by_path: IndexMap<_, _> = generators.map(|source| (&source.path, source)).collect();
    programs.extend(
        by_path
            .values()
            .map(|&source| to_build(source, Role::Helper)),
    );
    for submission in &problem.submissions {
        programs.push(to_build(&submission.source, Role::Solution));
    }
    programs
}

/// One for each submission, after one for the reference if that is not among them.
fn solutions_for<'a>(
    context: Context<'a>,
    problem: &'a Problem,
) -> Result<Vec<SolutionToJudge<'a>>> {
    let reference = context.reference(problem)?;
    let is_reference = |submission: &Submission| submission.source.path == reference.source.path;
    let mut submissions: Vec<_> = problem.submissions.iter().collect();
    if !problem.submissions.iter().any(is_reference) {
        submissions.insert(0, reference);
    }

    let mut solutions = Vec::new();
    for submission in submissions {
        let if_unbuildable = match problem.policies.unavailable_language {
            // The reference is never skipped, because without it nothing would have been shown.
            UnavailableLanguage::IsSkipped if !is_reference(submission) => {
                UnbuildablePolicy::SkipUnavailableLanguage
            }
            _ => UnbuildablePolicy::JudgeError,
        };
        solutions.push(SolutionToJudge {
            gate: Gate::Expect(&submission.expectation),
            if_unbuildable,
            ..SolutionToJudge::new(problem, submission.source.clone())
        });
    }
    Ok(solutions)
}

/// For each submission, what its times say about the time limit.
fn measure_time_bounds(
    engine: &Engine,
    judged: &[(&PlannedSolution<'_>, &Judgement)],
) -> Result<Vec<Option<TimeBounds>>> {
    let measured = engine.map_with_progress("timing", judged, |worker, (to_judge, judgement)| {
        margins::measure(worker, to_judge, judgement)
    });
    match measured {
        // The verdicts that were reached are still worth reporting.
        Err(_) if engine.is_cancelled() => Ok(vec![None; judged.len()]),
        measured => measured,
    }
}

fn result_of(
    context: Context<'_>,
    planned: &PlannedSolution<'_>,
    judgement: &Judgement,
    time_bounds: Option<TimeBounds>,
    findings: &mut Vec<Finding>,
) -> SolutionResult {
    let problem = planned.to_judge.problem;
    let heading = ResultHeading {
        time_bounds,
        ..planned.heading(context)
    };
    let score = planned.score(judgement);
    let rules = &problem.time_rules;
    let narrow_margin =
        time_bounds.and_then(|bounds| rules.narrow_margin(&bounds, heading.limits.time));
    let gate = match narrow_margin {
        Some(margin) if rules.strict => GateResult::failed(vec![GateReason::NarrowMargin(margin)]),
        _ => planned.to_judge.gate.check(&score),
    };
    if let Some(margin) = narrow_margin
        && !rules.strict
    {
        let solution = heading.solution.to_owned();
        let notice = Notice::NarrowMargin { solution, margin };
        findings.push(Finding::about(&problem.name, &notice));
    }
    if let Gate::Expect(expectation) = planned.to_judge.gate {
        for rule in expectation
            .rules
            .iter()
            .filter_map(|rule| rule.tolerated(&score))
        {
            let solution = heading.solution.to_owned();
            let notice = Notice::ToleratedVerdict { solution, rule };
            findings.push(Finding::about(&problem.name, &notice));
        }
    }
    SolutionResult::new(heading, &score, &gate)
}
