//! The *audits* of `judge check`: the checks of a problem's data and helpers.

use super::checker_trials::try_checkers;
use crate::engine::Engine;
use crate::model::{Case, Notice, Problem, ValidatorTestKind};
use crate::workflow::programs::{Generators, Validators};
use anyhow::Result;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// The most notices that one audit lists. The rest are only counted.
const MAX_LISTED: usize = 10;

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
    let log = validators.open_log(engine);
    let found = engine.map_with_progress("validating", &inputs, |worker, to_validate| {
        let case = to_validate.case;
        let input = input_path(case);
        // A validator may object by crashing, which a missing library can cause too.
        let validate = || validators.objection(worker, case);
        let objection = log.reuse_or_run(case, &case.validator_args, Option::is_none, validate)?;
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
    let identities = engine.map(&cases, |_, case| {
        case.input.identity(|data| engine.hash_data(data))
    })?;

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
    let generators = Generators::build(engine, problem)?;
    let logs = generators
        .iter()
        .map(|one| (one.path(), one.open_log(engine)));
    let logs: HashMap<_, _> = logs.collect();
    let cases = problem.suite.cases.iter();
    let cases_by_name: HashMap<_, _> = cases.map(|case| (&case.name, case)).collect();
    let found = engine.map_with_progress("generating", generated_cases, |worker, generated| {
        let Some(case) = cases_by_name.get(&generated.name) else {
            return Ok(None);
        };
        let generator = generators.of(generated)?;
        let log = &logs[generator.path()];
        let generate =
            || -> Result<_> { Ok(blake3::hash(&generator.generate(worker, &generated.args)?)) };
        let printed = log.reuse_or_run(case, &generated.args, |_| true, generate)?;
        if printed == engine.hash_data(&case.input.stdin)? {
            return Ok(None);
        }
        Ok(Some(Notice::GeneratedCaseDiffers {
            case: case.name.clone(),
            call: generator.call(&generated.args),
        }))
    })?;
    Ok(found.into_iter().flatten().collect())
}
