//! Turns typed results into the parts of a `Report`. This is where reasons become sentences.

use super::common::compiler_error;
use super::document::{CaseResult, ExcerptText, Finding, GroupResult, Isolation, SolutionResult};
use super::wording;
use crate::files;
use crate::model::{
    BuildFacts, CaseScore, CompileFailure, GateReason, GateResult, GroupScore, Limits, NotJudged,
    Notice, Refusal, SandboxStatus, Shortfall, SolutionScore, TimeBounds, Unbuildable, Verdict,
};
use crate::text::excerpt;
use std::path::Path;
use std::time::Duration;

pub(super) const COMPILER_LINES: usize = 40;

/// What a result says besides the score: whose it is, and on what terms it was judged.
pub struct ResultHeading<'a> {
    pub problem: &'a str,
    pub solution: &'a str,
    pub student: Option<&'a str>,
    /// `None` if there was nothing to run.
    pub path: Option<&'a Path>,
    pub is_reference: bool,
    /// The label of the expectation that it is held to.
    pub expectation_label: Option<&'a str>,
    pub limits: Limits,
    pub time_bounds: Option<TimeBounds>,
    pub rerun: Option<String>,
}

impl SolutionResult {
    pub fn new(heading: ResultHeading<'_>, score: &SolutionScore<'_>, gate: &GateResult) -> Self {
        Self {
            interpreter: score.build.and_then(|build| build.variant.clone()),
            warnings: score.build.map(warnings).unwrap_or_default(),
            advice: compiler_error::advice(&compiler_message(score).lines),
            verdict: score.verdict,
            score: score.selected.earned,
            max_score: score.selected.max,
            passed: gate.passed,
            finished: score.finished,
            reasons: reasons(score, gate),
            skipped_because: skipped_because(score),
            compiler_message: compiler_message(score),
            unselected: score.unselected,
            groups: score.groups.iter().map(group_result).collect(),
            cases: score
                .cases
                .iter()
                .map(|case| case_result(case, gate))
                .collect(),
            ..Self::from_heading(heading)
        }
    }

    /// The result of a search that found no failing input. It has no cases, and one point of one.
    pub fn with_no_failure(heading: ResultHeading<'_>, build: &BuildFacts) -> Self {
        Self {
            warnings: warnings(build),
            verdict: Verdict::Ac,
            score: 1.0,
            max_score: Some(1.0),
            passed: true,
            finished: true,
            ..Self::from_heading(heading)
        }
    }

    /// The result that stands for a problem on which nothing could be judged.
    pub fn of_refusal(refusal: &Refusal, student: Option<&str>) -> Self {
        Self {
            problem: refusal.problem.clone(),
            solution: String::new(),
            student: student.map(String::from),
            hand_in: None,
            path: String::new(),
            reference: false,
            interpreter: None,
            warnings: ExcerptText::default(),
            advice: None,
            expected: None,
            time_limit_ms: 0.0,
            memory_limit_kib: 0,
            time_bounds: None,
            rerun: String::new(),
            verdict: Verdict::Je,
            score: 0.0,
            max_score: None,
            passed: false,
            finished: true,
            // The findings have all the causes, once, however many students there are.
            reasons: refusal.causes[..1].to_vec(),
            skipped_because: None,
            compiler_message: ExcerptText::default(),
            compiler_message_for_student: ExcerptText::default(),
            unselected: 0,
            groups: Vec::new(),
            cases: Vec::new(),
        }
    }

    /// The result of a solution that has not been judged.
    fn from_heading(heading: ResultHeading<'_>) -> Self {
        Self {
            problem: heading.problem.into(),
            solution: heading.solution.into(),
            student: heading.student.map(String::from),
            hand_in: None,
            path: heading.path.map(files::shown).unwrap_or_default(),
            reference: heading.is_reference,
            interpreter: None,
            warnings: ExcerptText::default(),
            advice: None,
            expected: heading.expectation_label.map(String::from),
            time_limit_ms: milliseconds(heading.limits.time),
            memory_limit_kib: heading.limits.memory / 1024,
            time_bounds: heading.time_bounds,
            rerun: heading.rerun.unwrap_or_default(),
            verdict: Verdict::Skip,
            score: 0.0,
            max_score: None,
            passed: false,
            finished: false,
            reasons: Vec::new(),
            skipped_because: None,
            compiler_message: ExcerptText::default(),
            compiler_message_for_student: ExcerptText::default(),
            unselected: 0,
            groups: Vec::new(),
            cases: Vec::new(),
        }
    }
}

fn reasons(score: &SolutionScore<'_>, gate: &GateResult) -> Vec<String> {
    let mut reasons = Vec::new();
    if let Some(out_of_range) = &score.tree.out_of_range {
        reasons.push(out_of_range.to_string());
    }
    match score.not_judged {
        // The compiler's own message is the reason, and has a field of its own.
        Some(NotJudged::Unbuildable(Unbuildable::DoesNotCompile(error)))
            if error.cause == CompileFailure::Rejected => {}
        Some(why) => reasons.push(why.to_string()),
        None => {}
    }
    reasons.extend(gate.reasons.iter().map(GateReason::to_string));
    // Two rules of one expectation can be broken in the same way.
    reasons.dedup();
    reasons
}

fn skipped_because(score: &SolutionScore<'_>) -> Option<String> {
    match score.not_judged? {
        NotJudged::Unbuildable(cause) if score.verdict == Verdict::Skip => {
            wording::unavailable_language(cause)
        }
        _ => None,
    }
}

fn compiler_message(score: &SolutionScore<'_>) -> ExcerptText {
    match score.not_judged {
        Some(NotJudged::Unbuildable(Unbuildable::DoesNotCompile(error))) => {
            ExcerptText::from(&excerpt::message_start(&error.message, COMPILER_LINES))
        }
        _ => ExcerptText::default(),
    }
}

fn warnings(build: &BuildFacts) -> ExcerptText {
    ExcerptText::from(&excerpt::message_start(&build.warnings, COMPILER_LINES))
}

fn group_result(group: &GroupScore) -> GroupResult {
    GroupResult {
        name: group.name.clone(),
        verdict: group.verdict,
        score: group.points.map(|points| points.earned),
        max_score: group.points.and_then(|points| points.max),
        requirement_unmet: group.requirement_unmet,
        unmet_groups: group.unmet_groups.clone(),
        all_or_nothing: group.is_all_or_nothing,
        accepted: group.accepted_cases,
        cases: group.cases,
    }
}

fn case_result(scored: &CaseScore<'_>, gate: &GateResult) -> CaseResult {
    let case = scored.case;
    let usage = scored
        .outcome
        .map(|outcome| outcome.usage)
        .unwrap_or_default();
    let mut result = CaseResult {
        name: case.name.clone(),
        group: case.group.clone(),
        public: case.public,
        verdict: scored.verdict,
        unexpected: broke_expectation(&case.name, gate),
        cpu_ms: milliseconds(usage.cpu),
        wall_ms: milliseconds(usage.wall),
        memory_kib: usage.memory / 1024,
        path: None,
        reason: None,
        failure: None,
    };
    if let Some(outcome) = scored.outcome
        && scored.verdict.is_failure()
    {
        result.path = case.input_path().map(files::shown);
        result.reason = Some(match scored.award_error {
            Some(error) => error.to_string(),
            None => wording::shortcoming(outcome),
        });
        let evidence = outcome.evidence.as_deref();
        result.failure = evidence.map(|evidence| Box::new(evidence.into()));
    }
    result
}

fn broke_expectation(case_name: &str, gate: &GateResult) -> bool {
    gate.reasons.iter().any(|reason| match reason {
        GateReason::Unmet(unmet) => matches!(
            &unmet.shortfall,
            Shortfall::VerdictNotPermitted { case, .. } if case == case_name
        ),
        _ => false,
    })
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

impl Finding {
    pub fn about(problem: &str, notice: &Notice) -> Self {
        Self {
            problem: Some(problem.to_owned()),
            ..Self::general(notice)
        }
    }

    /// A finding that is about no problem in particular.
    pub fn general(notice: &Notice) -> Self {
        Self {
            severity: notice.severity(),
            problem: None,
            message: notice.to_string(),
        }
    }
}

impl From<&SandboxStatus> for Isolation {
    fn from(status: &SandboxStatus) -> Self {
        Self {
            sandboxed: status.is_on(),
            detail: match status {
                SandboxStatus::On { mechanisms } => mechanisms.clone(),
                SandboxStatus::TurnedOff => "turned off by --no-sandbox".into(),
                SandboxStatus::Unavailable(fault) => fault.to_string(),
            },
        }
    }
}
