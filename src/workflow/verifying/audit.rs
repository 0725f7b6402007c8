//! The *audits* of `judge check`: the checks of a problem's data and helpers.

use crate::engine::{Checkers, Engine, RequiredBuildError, Worker, judge_output};
use crate::files;
use crate::model::{
    Award, Case, Notice, Output, Problem, ValidatorTest, ValidatorTestKind, Verdict,
};
use crate::workflow::programs::{Generator, Validators, WritableProblem};
use anyhow::Result;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// The most notices that one audit lists. The rest are only counted.
const MAX_LISTED: usize = 10;

/// An output that is the answer to no problem.
const NONSENSE: &[u8] = b"qzx -7731 ?? not an answer\n";

type Audit = fn(&Engine, &Problem) -> Result<Vec<Notice>>;

const AUDITS: [Audit; 4] = [
    validate_inputs,
    find_duplicate_inputs,
    compare_generated_cases,
    try_checkers,
];

/// An audit that fails does not keep the others from running.
pub fn audit(engine: &Engine, problem: &Problem) -> Vec<Notice> {
    let mut notices = Vec::new();
    for audit in AUDITS {
        match audit(engine, problem) {
            Ok(found) => notices.extend(most_severe(found)),
            Err(_) if engine.is_cancelled() => break,
            Err(error) => notices.push(Notice::Error(error)),
        }
    }
    notices
}

fn most_severe(mut notices: Vec<Notice>) -> Vec<Notice> {
    notices.sort_by_key(|notice| Reverse(notice.severity()));
    if notices.len() > MAX_LISTED {
        let rest = notices.split_off(MAX_LISTED);
        notices.push(Notice::MoreNotListed {
            count: rest.len(),
            severity: rest[0].severity(),
        });
    }
    notices
}

fn input_path(case: &Case) -> PathBuf {
    case.place().to_owned()
}

/// An input, and what the validators should say of it.
struct InputToValidate<'a> {
    case: &'a Case,
    should_be_valid: bool,
}

fn validate_inputs(engine: &Engine, problem: &Problem) -> Result<Vec<Notice>> {
    let validators = engine.with_worker(|worker| Validators::build(worker, problem))?;
    let mut notices = Vec::new();
    for validator in &validators.skipped {
        let name = validator.source.name.clone();
        notices.push(Notice::ValidatorNotRun { name });
    }
    if validators.is_empty() {
        notices.push(Notice::NoValidator);
        return Ok(notices);
    }

    let inputs = inputs_to_validate(problem);
    let found = engine.map_with_progress("validating", &inputs, |worker, to_validate| {
        let input = input_path(to_validate.case);
        let objection = validators.objection(worker, to_validate.case)?;
        Ok(match (objection, to_validate.should_be_valid) {
            (Some(objection), true) => Some(Notice::InvalidInput { input, objection }),
            // If a validator was skipped, that may be the one which rejects this input.
            (None, false) if validators.skipped.is_empty() => {
                Some(Notice::InvalidInputAccepted { input })
            }
            _ => None,
        })
    })?;
    notices.extend(found.into_iter().flatten());
    Ok(notices)
}

fn inputs_to_validate(problem: &Problem) -> Vec<InputToValidate<'_>> {
    let mut inputs = Vec::new();
    // A case that is linked into several groups is validated once for each set of arguments.
    let mut seen = HashSet::new();
    for (index, case) in problem.suite.cases.iter().enumerate() {
        if seen.insert((problem.suite.case_to_run(index), &case.validator_args)) {
            inputs.push(InputToValidate {
                case,
                should_be_valid: true,
            });
        }
    }
    for test in &problem.validation.tests {
        inputs.push(InputToValidate {
            case: &test.case,
            should_be_valid: !matches!(test.kind, ValidatorTestKind::InvalidInput),
        });
    }
    inputs
}

fn find_duplicate_inputs(engine: &Engine, problem: &Problem) -> Result<Vec<Notice>> {
    // A link to another case is made on purpose. So is a shared input for cases that bring files.
    let could_be_a_mistake = |case: &&Case| {
        case.same_as.is_none()
            && case.input.files.is_empty()
            && !case.input_path().is_some_and(Path::is_symlink)
    };
    let cases: Vec<_> = problem
        .suite
        .cases
        .iter()
        .filter(could_be_a_mistake)
        .collect();
    let identities = engine.map(&cases, |_, case| case.input.identity(files::hash_data))?;

    let mut first_with_identity = HashMap::new();
    let mut notices = Vec::new();
    for (case, identity) in cases.iter().zip(identities) {
        let original = *first_with_identity.entry(identity).or_insert(&case.name);
        if *original != case.name {
            notices.push(Notice::DuplicateInput {
                case: case.name.clone(),
                original: original.clone(),
            });
        }
    }
    Ok(notices)
}

fn compare_generated_cases(engine: &Engine, problem: &Problem) -> Result<Vec<Notice>> {
    let generated_cases = problem.generated_cases();
    let writable = match WritableProblem::new(problem) {
        Some(writable) if !generated_cases.is_empty() => writable,
        _ => return Ok(Vec::new()),
    };
    let generator = engine.with_worker(|worker| Generator::build(worker, writable, None))?;
    let found = engine.map_with_progress("generating", generated_cases, |worker, generated| {
        let mut cases = problem.suite.cases.iter();
        let Some(case) = cases.find(|case| case.name == generated.name) else {
            return Ok(None);
        };
        let printed = generator.generate(worker, &generated.args)?;
        if blake3::hash(&printed) == files::hash_data(&case.input.stdin)? {
            return Ok(None);
        }
        Ok(Some(Notice::GeneratedCaseDiffers {
            case: case.name.clone(),
            call: generator.call(&generated.args),
        }))
    })?;
    Ok(found.into_iter().flatten().collect())
}

/// Judges outputs whose verdict is known beforehand.
fn try_checkers(engine: &Engine, problem: &Problem) -> Result<Vec<Notice>> {
    let deciders = &problem.deciders;
    // Such a problem has no single output that could be judged without a solution.
    if deciders.interactor.is_some() || deciders.max_passes.is_some() {
        return Ok(Vec::new());
    }
    let checkers = match engine.with_worker(|worker| Ok(Checkers::build(worker, problem)))? {
        Ok(checkers) => checkers,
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
fn accepts_anything(engine: &Engine, checkers: &Checkers<'_>) -> Result<bool> {
    let suite = &checkers.problem.suite;
    let points = suite.scoring.points_by_case(suite.cases.len());
    let first_rejection = engine.find_first(suite.cases.len(), |worker, index| {
        for output in [b"", NONSENSE] {
            let outcome = judge_output(worker, checkers, &suite.cases[index], &output.into())?;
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
    checkers: &Checkers<'_>,
    test: &ValidatorTest,
) -> Result<Option<Notice>> {
    let (path, wanted) = match &test.kind {
        ValidatorTestKind::InvalidInput => return Ok(None),
        ValidatorTestKind::ValidOutput(path) => (path, Verdict::Ac),
        ValidatorTestKind::InvalidOutput(path) => (path, Verdict::Wa),
    };
    let output = files::read(path, files::MAX_DATA_BYTES)?;
    let got = judge_output(worker, checkers, &test.case, &output.into())?.verdict();
    Ok((got != wanted).then(|| Notice::TestOutputMisjudged {
        output: path.clone(),
        wanted,
        got,
    }))
}

fn try_empty_output(
    worker: &mut Worker<'_>,
    checkers: &Checkers<'_>,
    case: &Case,
) -> Result<Option<Notice>> {
    let expects_nothing = match &case.expected.stdout {
        Some(expected) => files::is_blank(expected)?,
        None => false,
    };
    let outcome = judge_output(worker, checkers, case, &Output::default())?;
    let case = case.name.clone();
    Ok(match outcome.reason {
        None if !expects_nothing => Some(Notice::CheckerAcceptsEmptyOutput { case }),
        Some(reason) if reason.verdict() == Verdict::Je => {
            Some(Notice::CheckerFailsOnEmptyOutput { case, reason })
        }
        _ => None,
    })
}
