//! From the runs of a task to its line in the report: scores, verdict and gate. Pure.

use super::{BuildStatus, Gate, Judgement, Run, Task, UnbuildablePolicy};
use crate::files;
use crate::model::{
    Award, Case, CaseResult, CaseState, Excerpt, GroupResult, ScoredCase, ScoredTree,
    SolutionResult, Verdict, without_noise,
};
use crate::text::excerpt;
use crate::text::{format_points, format_score_of};
use std::collections::HashMap;
use std::time::Duration;

const COMPILER_LINES: usize = 40;

pub fn conclude(task: &Task<'_>, judgement: &Judgement) -> SolutionResult {
    let problem = task.problem;
    let marks = task.marks(&judgement.runs);
    let scored = problem.suite.scoring.score(&marks);
    let run_of = |case: usize| {
        judgement
            .runs
            .get(task.runner(case))
            .and_then(Option::as_ref)
    };
    let selected = (0..problem.suite.cases.len()).filter(|&case| task.selects(case));
    let cases: Vec<_> = selected
        .map(|case| {
            (
                case,
                case_result(
                    &problem.suite.cases[case],
                    run_of(case),
                    &scored.cases[case],
                ),
            )
        })
        .collect();
    let unselected = problem.suite.cases.len() - cases.len();

    // With some cases left out, the best score is what a perfect solution gets on the rest.
    let perfect = |mark: &CaseState| {
        if *mark == CaseState::Unselected {
            *mark
        } else {
            CaseState::Judged(Verdict::Ac, None)
        }
    };
    let best = (unselected > 0).then(|| {
        problem
            .suite
            .scoring
            .score(&marks.iter().map(perfect).collect::<Vec<_>>())
    });
    let max_score = problem
        .suite
        .scoring
        .max
        .map(|max| best.as_ref().map_or(max, |best| without_noise(best.points)));

    let (mut reasons, mut compiler_message) = (
        Vec::from_iter(scored.out_of_range.as_ref().map(ToString::to_string)),
        Excerpt::default(),
    );
    let verdict = match &judgement.standing {
        BuildStatus::Built(_) => scored.verdict,
        BuildStatus::Unbuilt => Verdict::Skip,
        BuildStatus::NotJudged(verdict, why) => {
            reasons.push(why.clone());
            *verdict
        }
        BuildStatus::CompileError(error) => {
            reasons.extend(error.reason.clone());
            compiler_message = excerpt::message_start(&error.message, COMPILER_LINES);
            Verdict::Ce
        }
    };
    let complete = scored
        .cases
        .iter()
        .zip(&marks)
        .all(|(case, mark)| case.ruled_out || *mark != CaseState::Pending);
    let all_accepted = cases.iter().all(|(_, case)| case.verdict == Verdict::Ac);
    let reaches = |points: f64, max: Option<f64>, percent: f64| {
        max.filter(|max| *max > 0.0).map_or(all_accepted, |max| {
            points * 100.0 >= max * percent * (1.0 - 1e-12)
        })
    };
    let passed = match (task.gate, verdict) {
        (_, Verdict::Skip) => {
            task.lenience == UnbuildablePolicy::Package
                && matches!(judgement.standing, BuildStatus::NotJudged(..))
        }
        (Gate::Percent(0.0), Verdict::Ce) => true,
        (_, Verdict::Ce | Verdict::Je) => false,
        _ if !complete => false,
        (Gate::FullMarks, _) => all_accepted && reaches(scored.points, max_score, 100.0),
        (Gate::Percent(percent), _) => {
            // A failure in a partly selected group costs nothing above, but would in the whole run.
            let hopeful: Vec<_> = marks
                .iter()
                .map(|mark| {
                    if *mark == CaseState::Unselected {
                        CaseState::Judged(Verdict::Ac, None)
                    } else {
                        *mark
                    }
                })
                .collect();
            reaches(scored.points, max_score, percent)
                && reaches(
                    problem.suite.scoring.score(&hopeful).points,
                    problem.suite.scoring.max,
                    percent,
                )
        }
        (Gate::Expect(expectation), _) => {
            let messages: Vec<_> = (0..marks.len())
                .map(|case| {
                    run_of(case)
                        .map(|run| run.message.clone())
                        .unwrap_or_default()
                })
                .collect();
            reasons.extend(expectation.unmet(&cases, &scored, &messages));
            reasons.is_empty()
        }
    };
    if !passed && all_accepted && !cases.is_empty() && reasons.is_empty() {
        reasons.push(format!(
            "every case is accepted, but the score is {}",
            format_score_of(scored.points, max_score)
        ));
    }
    let cases: Vec<_> = cases.into_iter().map(|(_, case)| case).collect();
    SolutionResult {
        problem: problem.name.clone(),
        solution: task.source.name.clone(),
        student: task.student.clone(),
        path: if task.absent.is_some() {
            String::new()
        } else {
            files::shown(&task.source.path)
        },
        verdict,
        score: scored.points,
        max_score,
        passed,
        finished: match judgement.standing {
            BuildStatus::Unbuilt => false,
            BuildStatus::Built(_) => complete,
            BuildStatus::CompileError(_) | BuildStatus::NotJudged(..) => true,
        },
        expected: match task.gate {
            Gate::Expect(expectation) => Some(expectation.label.clone()),
            _ => None,
        },
        reasons,
        compiler_message,
        time_limit_ms: millis(task.limits.time),
        memory_limit_kib: task.limits.memory / 1024,
        time_bounds: None,
        rerun: task.rerun.clone(),
        unselected,
        groups: group_results(&scored, best.as_ref(), &cases, !problem.suite.is_pass_fail),
        cases,
    }
}

fn case_result(case: &Case, run: Option<&Run>, scored: &ScoredCase) -> CaseResult {
    let run = run.filter(|_| scored.verdict != Verdict::Skip);
    let failed = run.filter(|_| scored.verdict.is_failure());
    let reason = failed.and_then(|run| match (scored.award_error, run.award) {
        (Some(fault), _) => Some(fault.to_string()),
        (_, Some(Award::Fraction(share))) if run.verdict == Verdict::Ac => {
            Some(format!("the checker gave {share} of the points"))
        }
        (_, Some(Award::Points(points))) if run.verdict == Verdict::Ac => {
            Some(format!("the checker gave {} points", format_points(points)))
        }
        _ => run.reason.clone(),
    });
    CaseResult {
        name: case.name.clone(),
        group: case.group.clone(),
        public: case.public,
        verdict: scored.verdict,
        cpu_ms: run.map_or(0.0, |run| millis(run.cpu)),
        wall_ms: run.map_or(0.0, |run| millis(run.wall)),
        memory_kib: run.map_or(0, |run| run.memory / 1024),
        path: failed.and(case.input_path()).map(files::shown),
        reason,
        failure: failed.and_then(|run| run.failure.clone()),
    }
}

fn group_results(
    scored: &ScoredTree,
    best: Option<&ScoredTree>,
    cases: &[CaseResult],
    with_points: bool,
) -> Vec<GroupResult> {
    let mut counts = HashMap::<&str, (usize, usize)>::new();
    for case in cases {
        let (accepted, all) = counts.entry(&case.group).or_default();
        (*accepted, *all) = (
            *accepted + usize::from(case.verdict == Verdict::Ac),
            *all + 1,
        );
    }
    let groups = scored
        .groups
        .iter()
        .enumerate()
        .filter(|(_, group)| group.has_cases)
        .filter_map(|(place, group)| {
            let &(accepted, cases) = counts.get(group.name.as_str())?;
            Some(GroupResult {
                name: group.name.clone(),
                verdict: group.verdict,
                score: with_points.then_some(group.points),
                max_score: group
                    .max
                    .filter(|_| with_points)
                    .map(|max| best.map_or(max, |best| best.groups[place].points)),
                accepted,
                cases,
            })
        });
    groups.collect()
}

fn millis(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}
