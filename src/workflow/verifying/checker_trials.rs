//! The audit of a problem's checkers.

use crate::engine::{Checkers, Engine, RequiredBuildError, RunLog, Worker, judge_output};
use crate::files;
use crate::model::{
    Award, Case, Notice, Outcome, Problem, ValidatorTest, ValidatorTestKind, Verdict,
};
use anyhow::Result;

/// An output that is the answer to no problem.
const NONSENSE: &[u8] = b"qzx -7731 ?? not an answer\n";

struct LoggedCheckers<'a> {
    built: Checkers<'a>,
    log: RunLog<'a>,
}

impl LoggedCheckers<'_> {
    fn judge(&self, worker: &mut Worker<'_>, case: &Case, output: &[u8]) -> Result<Outcome> {
        let judge = || judge_output(worker, &self.built, case, &output.into());
        let is_reusable = |outcome: &Outcome| !outcome.may_depend_on_machine();
        Ok(self
            .log
            .reuse_or_run(case, &blake3::hash(output), is_reusable, judge)?)
    }
}

/// Judges outputs whose verdict is known beforehand.
pub fn try_checkers(engine: &Engine, problem: &Problem) -> Result<Vec<Notice>> {
    let deciders = &problem.deciders;
    // Such a problem has no single output that could be judged without a solution.
    if deciders.interactor.is_some() || deciders.max_passes.is_some() {
        return Ok(Vec::new());
    }
    let checkers = match engine.with_worker(|worker| Ok(Checkers::build(worker, problem)))? {
        Ok(built) => LoggedCheckers {
            log: built.open_log(engine, None),
            built,
        },
        // The result of every submission already says so.
        Err(RequiredBuildError::Unbuildable(_)) => return Ok(Vec::new()),
        Err(RequiredBuildError::Run(error)) => return Err(error.into()),
    };
    let found = engine.map(&problem.validation.tests, |worker, test| {
        try_test_output(worker, &checkers, test)
    })?;
    let mut notices: Vec<_> = found.into_iter().flatten().collect();
    if deciders.checkers.is_empty() {
        return Ok(notices);
    }
    if accepts_anything(engine, &checkers)? {
        notices.push(Notice::CheckerAcceptsAnything);
    } else {
        let cases = &problem.suite.cases;
        notices.extend(engine.find_first(cases.len(), |worker, index| {
            try_empty_output(worker, &checkers, &cases[index])
        })?);
    }
    Ok(notices)
}

/// A checker that was written for another judge's protocol often exits with 0 whatever it reads.
fn accepts_anything(engine: &Engine, checkers: &LoggedCheckers<'_>) -> Result<bool> {
    let suite = &checkers.built.problem.suite;
    let points = suite.scoring.points_by_case(suite.cases.len());
    let first_rejection = engine.find_first(suite.cases.len(), |worker, index| {
        for output in [b"", NONSENSE] {
            let outcome = checkers.judge(worker, &suite.cases[index], output)?;
            // Where the score has no upper end, a checker may reject by awarding nothing.
            let is_worthless = outcome.award == Some(Award::Points(0.0));
            if is_worthless || !outcome.earns_in_full(points[index]) {
                return Ok(Some(index));
            }
        }
        Ok(None)
    })?;
    Ok(first_rejection.is_none())
}

fn try_test_output(
    worker: &mut Worker<'_>,
    checkers: &LoggedCheckers<'_>,
    test: &ValidatorTest,
) -> Result<Option<Notice>> {
    let (path, wanted) = match &test.kind {
        ValidatorTestKind::InvalidInput => return Ok(None),
        ValidatorTestKind::ValidOutput(path) => (path, Verdict::Ac),
        ValidatorTestKind::InvalidOutput(path) => (path, Verdict::Wa),
    };
    let output = files::read(path, files::MAX_DATA_BYTES)?;
    let got = checkers.judge(worker, &test.case, &output)?.verdict();
    Ok((got != wanted).then(|| Notice::TestOutputMisjudged {
        output: path.clone(),
        wanted,
        got,
    }))
}

fn try_empty_output(
    worker: &mut Worker<'_>,
    checkers: &LoggedCheckers<'_>,
    case: &Case,
) -> Result<Option<Notice>> {
    let expects_nothing = match &case.expected.stdout {
        Some(expected) => files::is_blank(expected)?,
        None => false,
    };
    let outcome = checkers.judge(worker, case, b"")?;
    let case = case.name.clone();
    Ok(match outcome.reason {
        None if !expects_nothing => Some(Notice::CheckerAcceptsEmptyOutput { case }),
        Some(reason) if reason.verdict() == Verdict::Je => {
            Some(Notice::CheckerFailsOnEmptyOutput { case, reason })
        }
        _ => None,
    })
}
