//! The part of `judge check` that is about a problem's data and helpers, not its submissions.

use crate::engine::{Checkers, Engine};
use crate::exec::Abandoned;
use crate::files;
use crate::model::{Data, ExpectedResult, Finding, Problem, Severity, Verdict};
use crate::workflow::authoring::generate::Generator;
use crate::workflow::programs::validators::Validators;
use anyhow::Result;
use std::collections::{HashMap, HashSet};

/// Of each kind of finding, beyond which the rest are only counted.
const LISTED: usize = 10;

type Audit = fn(&Engine, &Problem) -> Result<Vec<(Severity, String)>>;

pub fn audit(engine: &Engine, problem: &Problem) -> Vec<Finding> {
    let audits: [Audit; 4] = [inputs, duplicates, drift, outputs];
    let mut findings = Vec::new();
    for audit in audits {
        match audit(engine, problem) {
            Ok(mut found) => {
                found.sort_by_key(|(severity, _)| std::cmp::Reverse(*severity));
                let rest = found.get(LISTED).map(|(severity, _)| {
                    (
                        *severity,
                        format!(
                            "{} more findings of one kind are not listed",
                            found.len() - LISTED
                        ),
                    )
                });
                findings.extend(
                    found
                        .into_iter()
                        .take(LISTED)
                        .chain(rest)
                        .map(|(severity, message)| severity.of(&problem.name, message)),
                );
            }
            Err(error) if error.is::<Abandoned>() => break,
            Err(error) => findings.push(Severity::Error.of(&problem.name, format!("{error:#}"))),
        }
    }
    findings
}

fn shown(data: &Data) -> String {
    data.path().map(files::shown).unwrap_or_default()
}

fn inputs(engine: &Engine, problem: &Problem) -> Result<Vec<(Severity, String)>> {
    let validators = engine.once(|worker| Validators::new(worker, problem))?;
    let mut found: Vec<_> = validators
        .not_run
        .iter()
        .map(|note| (Severity::Note, note.clone()))
        .collect();
    if validators.is_empty() {
        found.push((
            Severity::Note,
            "the inputs were not validated: there is no validator to run".into(),
        ));
        return Ok(found);
    }
    let mut seen = HashSet::new();
    let cases = problem
        .suite
        .cases
        .iter()
        .enumerate()
        .filter(|(index, case)| {
            seen.insert((case.same_as.unwrap_or(*index), &case.validator_args))
        });
    let validator_tests = problem.validation.tests.iter().map(|probe| {
        (
            &probe.case,
            !matches!(probe.expected, ExpectedResult::InvalidInput),
        )
    });
    let inputs: Vec<_> = cases
        .map(|(_, case)| (case, true))
        .chain(validator_tests)
        .collect();
    let verdicts = engine.map_shown("validating", &inputs, |worker, &(case, is_valid)| {
        Ok(match (validators.objection(worker, case)?, is_valid) {
            (Some(why), true) => Some((
                Severity::Failure,
                format!("{} is not valid: {why}", shown(&case.input.stdin)),
            )),
            // It may be a validator that was not run which rejects it.
            (None, false) if validators.not_run.is_empty() => Some((
                Severity::Failure,
                format!(
                    "{} is meant to be invalid, but no validator rejects it",
                    shown(&case.input.stdin)
                ),
            )),
            _ => None,
        })
    });
    found.extend(verdicts?.into_iter().flatten());
    Ok(found)
}

/// A link into another group is meant; a copy within the data seldom is.
fn duplicates(engine: &Engine, problem: &Problem) -> Result<Vec<(Severity, String)>> {
    let cases: Vec<_> = problem
        .suite
        .cases
        .iter()
        .filter(|case| {
            case.same_as.is_none()
                && case.input.files.is_none()
                && !case.input_path().is_some_and(|path| path.is_symlink())
        })
        .collect();
    let hashes = engine.map(&cases, |_, case| files::hash_data(&case.input.stdin))?;
    let mut first = HashMap::new();
    let mut found = Vec::new();
    for (case, hash) in cases.into_iter().zip(hashes) {
        let original = *first.entry((hash, &case.input.args)).or_insert(&case.name);
        found.extend((*original != case.name).then(|| {
            (
                Severity::Note,
                format!("{} duplicates the input of {original}", case.name),
            )
        }));
    }
    Ok(found)
}

fn drift(engine: &Engine, problem: &Problem) -> Result<Vec<(Severity, String)>> {
    if problem.generated_cases().is_empty() {
        return Ok(Vec::new());
    }
    let generator = engine.once(|worker| Generator::new(worker, problem, None))?;
    let drifted = engine.map_shown("generating", problem.generated_cases(), |worker, entry| {
        let Some(case) = problem
            .suite
            .cases
            .iter()
            .find(|case| case.name == entry.name)
        else {
            return Ok(None);
        };
        let differs = blake3::hash(&generator.input(worker, &entry.args)?)
            != files::hash_data(&case.input.stdin)?;
        Ok(differs.then(|| {
            format!(
                "{} has drifted from what {} prints; `judge gen --overwrite` renews it",
                case.name,
                generator.call(&entry.args)
            )
        }))
    });
    Ok(drifted?
        .into_iter()
        .flatten()
        .map(|note| (Severity::Note, note))
        .collect())
}

/// Tries the checker on outputs whose verdict is known.
fn outputs(engine: &Engine, problem: &Problem) -> Result<Vec<(Severity, String)>> {
    if problem.judging.interactor.is_some() || problem.judging.max_passes.is_some() {
        return Ok(Vec::new());
    }
    // One that does not build is reported with each submission.
    let Ok(referee) = engine.once(|worker| Checkers::new(worker, problem)) else {
        return Ok(Vec::new());
    };
    let probed = engine.map(&problem.validation.tests, |worker, probe| {
        let (path, wanted) = match &probe.expected {
            ExpectedResult::InvalidInput => return Ok(None),
            ExpectedResult::ValidOutput(path) => (path, Verdict::Ac),
            ExpectedResult::InvalidOutput(path) => (path, Verdict::Wa),
        };
        let verdict = worker
            .judge_output(
                &referee,
                &probe.case,
                &files::read(path, files::MAX_DATA_BYTES)?,
            )?
            .verdict;
        Ok((verdict != wanted).then(|| {
            (
                Severity::Failure,
                format!(
                    "{} should be {wanted}, but is {verdict}",
                    files::shown(path)
                ),
            )
        }))
    });
    let mut found: Vec<_> = probed?.into_iter().flatten().collect();
    if !problem.judging.checkers.is_empty() {
        let fooled = engine.find_first(problem.suite.cases.len(), |worker, case| {
            let case = &problem.suite.cases[case];
            let expects_nothing = case
                .expected
                .stdout
                .as_ref()
                .map(|file| files::read_data(file))
                .transpose()?
                .is_some_and(|bytes| bytes.trim_ascii().is_empty());
            let run = worker.judge_output(&referee, case, b"")?;
            Ok(match run.verdict {
                Verdict::Ac if !expects_nothing => {
                    Some(format!("the checker accepts empty output on {}", case.name))
                }
                Verdict::Je => Some(format!(
                    "on empty output for {}, {}",
                    case.name,
                    run.reason.unwrap_or_default()
                )),
                _ => None,
            })
        });
        found.extend(fooled?.map(|note| (Severity::Note, note)));
    }
    Ok(found)
}
