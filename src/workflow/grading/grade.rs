//! `judge grade`: judges every student's submission for every problem.

use super::misplaced_class::check_download_is_the_class;
use super::reference::{check_reference, references_to_judge};
use super::submission::{Submission, hand_in_text};
use crate::class::{Chooser, ClassContext, Student};
use crate::engine::OnFailure;
use crate::model::{ClassNote, Notice};
use crate::report::document::{Command, Finding, Report};
use crate::workflow::Context;
use crate::workflow::planning;
use anyhow::Result;
use std::path::Path;

pub struct GradeRequest<'a> {
    /// The zip or the folder that the user named.
    pub download: &'a Path,
    pub students: &'a [Student],
    pub class_context: ClassContext<'a>,
    pub notes: &'a [ClassNote],
    /// True if the user has said that there is only one student.
    pub is_for_one_student: bool,
}

pub fn grade(context: Context<'_>, request: &GradeRequest<'_>) -> Result<Report> {
    let mut report = start_report(context, request);
    let submissions = submissions(context, request)?;
    let submissions =
        planning::keep_own_shard(context, &mut report, submissions, Submission::solutions)?;

    // The time limits are settled for all at once, since deriving one takes many runs.
    let mut solutions = references_to_judge(context)?;
    let reference_count = solutions.len();
    solutions.extend(submissions.iter().flat_map(Submission::solutions).cloned());
    let planned = planning::settle_time_limits(context, solutions, &mut report.findings);
    let (references, students_programs) = planned.split_at(reference_count);

    let judge = |solutions| {
        planning::judge_solutions(
            context,
            solutions,
            OnFailure::Continue,
            |planned, judged| planned.result(context, &judged),
        )
    };
    for result in judge(references) {
        report.findings.extend(check_reference(&result)?);
    }
    let mut results = judge(students_programs).into_iter();
    for submission in &submissions {
        let own_results = results.by_ref().take(submission.solutions().len());
        report
            .results
            .push(submission.best_of(own_results.collect()));
    }
    for student in request.students {
        let first_added = report.results.len();
        context.add_refused_problems(&mut report, Some(&student.name));
        for result in &mut report.results[first_added..] {
            result.hand_in = Some(hand_in_text(student, &[]));
        }
    }
    Ok(context.finish_report(report))
}

fn start_report(context: Context<'_>, request: &GradeRequest<'_>) -> Report {
    let mut report = context.start_report(Command::Grade);
    let findings = &mut report.findings;
    findings.extend(planning::unscored_groups(&context.loaded.problems));
    for note in request.notes {
        findings.push(Finding::general(&Notice::Class(note.clone())));
    }
    report
}

/// For each student, one for each problem.
fn submissions<'a>(
    context: Context<'a>,
    request: &GradeRequest<'a>,
) -> Result<Vec<Submission<'a>>> {
    let (engine, problems) = (context.engine, &context.loaded.problems);
    let graded = context.loaded.selected_names();
    let chooser = Chooser::new(request.class_context, &engine.builder, problems, graded)?;
    let choices = engine.map_with_progress("reading", request.students, |_, student| {
        chooser.choose(student)
    })?;
    if !request.is_for_one_student {
        let problem_names = request.class_context.problem_names;
        check_download_is_the_class(request.students, &choices, problem_names, request.download)?;
    }

    let mut submissions = Vec::new();
    for (student, choices) in request.students.iter().zip(choices) {
        for (problem, choice) in problems.iter().zip(choices) {
            submissions.push(Submission::new(student, problem, choice));
        }
    }
    Ok(submissions)
}
