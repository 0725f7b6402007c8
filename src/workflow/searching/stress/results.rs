//! The one result of a report of `stress`. If there is a counterexample, that is its only case.

use crate::exec::Program;
use crate::model::{
    Award, BuildStatus, Case, CasePoints, Gate, Group, Judgement, Limits, Member, NotJudged,
    Problem, STRESS_GROUP, Selection, SolutionScore, Source, Suite, Unbuildable, UnbuildablePolicy,
};
use crate::report::ResultHeading;
use crate::report::document::SolutionResult;
use crate::text::excerpt;
use crate::workflow::searching::searcher::Counterexample;

/// The input is the point of this report, so more of it is shown than usual.
const INPUT_LINES: usize = 40;

pub fn heading_of<'a>(
    problem: &'a Problem,
    source: &'a Source,
    limits: Limits,
) -> ResultHeading<'a> {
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

pub fn unbuildable_result(heading: ResultHeading<'_>, cause: Unbuildable) -> SolutionResult {
    let judgement = Judgement {
        build: BuildStatus::NotJudged(NotJudged::Unbuildable(cause)),
        outcomes: Vec::new(),
    };
    result_on(&suite_of(Vec::new(), 1.0), &judgement, heading)
}

pub fn counterexample_result(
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
            name: STRESS_GROUP.into(),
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
