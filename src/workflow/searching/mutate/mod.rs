//! `judge mutate`: measures how many small faults in the reference the suite would notice.
//!
//! A *mutant* is a copy of the reference with one small change. It is *caught* if some case fails
//! on it, and otherwise it *survives*. A mutant is *unviable*, and is not counted, if it does not
//! compile or compiles to the same program as the reference or another mutant.

mod changes;
mod cover;
mod fix;
mod mutants;
mod subject;

use super::budget::Budget;
use super::searcher::SearchOptions;
use crate::engine::{Engine, OnFailure};
use crate::load::Loaded;
use crate::model::{Equivalent, Gate, Notice, ReferenceMust};
use crate::report::document::{Command, Finding, Mutants, ProblemMutants, Report, Survivor};
use crate::workflow::Context;
use crate::workflow::planning::{self, SolutionToJudge};
use anyhow::{Result, anyhow};
use fix::SurvivingMutant;
use mutants::{Fate, TestedMutant};
use std::collections::HashSet;
use subject::Subject;

pub struct MutateRequest {
    /// If set, new cases are searched for, with this budget for each survivor.
    pub fix: Option<Budget>,
    pub options: SearchOptions,
    /// The percentage of its mutants that each problem must catch.
    pub min_caught: Option<f64>,
}

pub fn mutate(context: Context<'_>, request: &MutateRequest) -> Result<Report> {
    let engine = context.engine;
    let problems = &context.loaded.problems;
    let mut report = Report::new(Command::Mutate, (&engine.sandbox).into());
    let mut references = Vec::new();
    let mut to_judge = Vec::new();
    for problem in problems {
        let reference = context.reference(problem)?;
        to_judge.push(SolutionToJudge {
            gate: match problem.policies.reference_must {
                ReferenceMust::EarnFullMarks => Gate::FullMarks,
                ReferenceMust::MeetExpectation => Gate::Expect(&reference.expectation),
            },
            ..SolutionToJudge::new(problem, reference.source.clone())
        });
        references.push(&reference.source);
    }
    let planned = planning::settle_time_limits(context, to_judge, &mut report.findings);
    let judgements =
        planning::judge_solutions(context, &planned, OnFailure::Continue, |_, judged| judged);

    let mut all_mutants = Mutants::default();
    for (index, problem) in problems.iter().enumerate() {
        let subject = Subject {
            problem,
            limits: planned[index].limits(),
            reference: references[index],
            reference_judgement: &judgements[index],
        };
        let result = planned[index].result(context, subject.reference_judgement);
        let mut notices: Vec<_> = problem.notes.iter().cloned().map(Notice::Load).collect();
        let measured = if result.passed {
            measure(engine, context.loaded, &subject, request, &mut notices)
        } else {
            Err(anyhow!("its reference must pass before it can be mutated"))
        };
        match measured {
            Ok(counts) => {
                notices.extend(
                    request
                        .min_caught
                        .and_then(|wanted| shortfall(&counts, wanted)),
                );
                all_mutants.add(counts);
            }
            Err(_) if engine.is_cancelled() => {}
            Err(error) => notices.push(Notice::Error(error)),
        }
        report.results.push(result);
        for notice in &notices {
            report.findings.push(Finding::about(&problem.name, notice));
        }
    }
    report.mutants = Some(all_mutants);
    Ok(context.finish_report(report))
}

fn measure(
    engine: &Engine,
    loaded: &Loaded,
    subject: &Subject<'_>,
    request: &MutateRequest,
    notices: &mut Vec<Notice>,
) -> Result<ProblemMutants> {
    let problem = subject.problem;
    let equivalents = problem
        .authoring
        .as_ref()
        .map_or(&[][..], |own| &own.equivalents);
    let tested = mutants::test_all(engine, subject)?;
    notices.extend(unused_equivalents(equivalents, &tested));

    let mut counts = ProblemMutants {
        problem: problem.name.clone(),
        is_package: problem.authoring.is_none(),
        ..ProblemMutants::default()
    };
    let mut survivors = Vec::new();
    let mut executables_seen = HashSet::new();
    for mutant in tested {
        let repeats_another = match mutant.executable_hash {
            Some(hash) => !executables_seen.insert(hash),
            None => false,
        };
        let is_marked = find_mark(equivalents, &mutant.description).is_some();
        match mutant.fate {
            _ if repeats_another => counts.unviable += 1,
            Fate::Unviable => counts.unviable += 1,
            Fate::Caught => counts.caught += 1,
            Fate::Survived(_) if is_marked => counts.equivalent += 1,
            Fate::Survived(build) => survivors.push(SurvivingMutant {
                description: mutant.description,
                build,
            }),
        }
    }

    let mut is_killed = vec![false; survivors.len()];
    if let Some(budget) = request.fix
        && !survivors.is_empty()
    {
        match fix::add_cases(
            engine,
            loaded,
            subject,
            &survivors,
            budget,
            &request.options,
        ) {
            Ok(fixed) => {
                is_killed = fixed.is_killed;
                counts.added = fixed.added_inputs;
                notices.extend(fixed.notices);
            }
            Err(error) if engine.is_cancelled() => return Err(error),
            // The counts without the new cases are still worth reporting.
            Err(error) => notices.push(Notice::Error(error)),
        }
    }
    for (survivor, is_killed) in survivors.into_iter().zip(is_killed) {
        if is_killed {
            counts.caught += 1;
        } else {
            counts.survivors.push(survivor.description);
        }
    }
    Ok(counts)
}

/// The index of the `[[equivalent]]` entry for this mutant. White space does not matter.
fn find_mark(equivalents: &[Equivalent], mutant: &Survivor) -> Option<usize> {
    let same_words = |a: &str, b: &str| a.split_whitespace().eq(b.split_whitespace());
    equivalents
        .iter()
        .position(|mark| same_words(&mark.from, &mutant.from) && same_words(&mark.to, &mutant.to))
}

fn unused_equivalents(equivalents: &[Equivalent], tested: &[TestedMutant]) -> Vec<Notice> {
    let mut used = HashSet::new();
    for mutant in tested {
        // A mutant that is unviable here may survive with another compiler, so its mark is of use.
        if !matches!(mutant.fate, Fate::Caught) {
            used.extend(find_mark(equivalents, &mutant.description));
        }
    }
    let mut notices = Vec::new();
    for (index, mark) in equivalents.iter().enumerate() {
        if !used.contains(&index) {
            notices.push(Notice::UnusedEquivalent(mark.clone()));
        }
    }
    notices
}

fn shortfall(counts: &ProblemMutants, wanted: f64) -> Option<Notice> {
    match counts.percent_caught() {
        Some(percent) if percent >= wanted => None,
        Some(percent) => Some(Notice::TooFewMutantsCaught { percent, wanted }),
        None => Some(Notice::NoMutants),
    }
}
