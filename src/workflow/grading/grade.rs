//! `judge grade`: judges every student's submission for every problem.

use super::class::Student;
use super::saved_results::{SavedResults, is_worth_saving};
use crate::engine::OnFailure;
use crate::model::{Gate, Notice, Selection, UnbuildablePolicy};
use crate::report::document::{Command, Finding, Report};
use crate::workflow::Context;
use crate::workflow::planning::{self, SolutionToJudge};
use anyhow::Result;

/// What to do with the results that an earlier `grade` saved.
#[derive(Clone, Copy, PartialEq)]
pub enum EarlierResults {
    Ignore,
    /// Keep those that were saved, if nothing that they depend on has changed since.
    Reuse,
}

pub fn grade(
    context: Context<'_>,
    students: Vec<Student>,
    earlier: EarlierResults,
) -> Result<Report> {
    let engine = context.engine;
    let mut report = context.start_report(Command::Grade);
    report
        .findings
        .extend(planning::unscored_groups(&context.loaded.problems));
    let names: Vec<_> = students
        .iter()
        .map(|student| student.name.clone())
        .collect();
    let planned = planning::plan(context, &mut report, solutions_for(context, students))?;

    let saved = SavedResults::new(context)?;
    let keys = engine.map(&planned, |_, to_judge| Ok(saved.key(to_judge)))?;
    let mut results = vec![None; planned.len()];
    if earlier == EarlierResults::Reuse {
        results = keys.iter().map(|key| saved.load(key.as_ref()?)).collect();
        report.findings.push(Finding::general(&Notice::Resumed));
    }

    let positions: Vec<_> = (0..planned.len())
        .filter(|&position| results[position].is_none())
        .collect();
    let tasks: Vec<_> = positions
        .iter()
        .map(|&position| planned[position].task())
        .collect();
    let judged = engine.judge(&tasks, OnFailure::Continue, |task, judgement| {
        let position = positions[task];
        let to_judge = &planned[position];
        let result = to_judge.result(context, &judgement);
        // If a file changed meanwhile, either version of it may have been judged.
        if let Some(key) = keys[position]
            && result.settled_score().is_some()
            && is_worth_saving(&judgement)
            && saved.key(to_judge) == Some(key)
        {
            saved.save(&key, &result);
        }
        result
    });
    for (position, result) in positions.into_iter().zip(judged) {
        results[position] = Some(result);
    }
    report.results = results.into_iter().flatten().collect();
    for name in &names {
        context.add_refused_problems(&mut report, Some(name));
    }
    Ok(context.finish_report(report))
}

fn solutions_for(context: Context<'_>, students: Vec<Student>) -> Vec<SolutionToJudge<'_>> {
    let mut solutions = Vec::new();
    for student in students {
        for (problem, solution) in context.loaded.problems.iter().zip(student.submissions) {
            solutions.push(SolutionToJudge {
                problem,
                solution,
                student: Some(student.name.clone()),
                selection: Selection::All,
                gate: Gate::FullMarks,
                if_unbuildable: UnbuildablePolicy::SkipStudentMistake,
            });
        }
    }
    solutions
}
