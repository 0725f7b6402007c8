//! `judge add` and `judge bless`.

use crate::engine::Engine;
use crate::files::{self, Existing};
use crate::load::{expected_path, is_case_name};
use crate::model::{Data, Problem};
use crate::workflow::authoring::case_writer::{
    Change, Written, case_paths, changes, effect_on_scoring, new_case,
};
use crate::workflow::programs::reference::Reference;
use crate::workflow::programs::validators::Validators;
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;

pub fn require_native(problem: &Problem, command: &str) -> Result<()> {
    ensure!(
        problem.authoring.is_some(),
        "{} is an ICPC package, and `judge {command}` works only on native problems",
        problem.name
    );
    Ok(())
}

/// Checks what can be checked before the input is typed, and returns the case's proper name.
pub fn name_to_add<'a>(problem: &Problem, name: &'a str, existing: Existing) -> Result<&'a str> {
    require_native(problem, "add")?;
    let name = name.strip_prefix("tests/").unwrap_or(name);
    let name = name.strip_suffix(".in").unwrap_or(name);
    ensure!(
        is_case_name(name),
        "\"{name}\" cannot name a case; use a name such as 7 or edge/empty-queue"
    );
    let (input, _) = case_paths(problem, name);
    ensure!(
        existing == Existing::Replace || input.symlink_metadata().is_err(),
        "{} already exists; choose another name, or pass --overwrite",
        files::shown(&input)
    );
    Ok(name)
}

pub fn add(
    engine: &Engine,
    problem: &Problem,
    name: &str,
    input: Vec<u8>,
    expected: Option<Vec<u8>>,
    existing: Existing,
) -> Result<Written> {
    let case = new_case(problem, name, input.into());
    let expected = engine.once(|worker| {
        Validators::new(worker, problem)?.require_valid(worker, &case)?;
        match &expected {
            Some(given) => Ok(Some(given.as_slice().into())),
            None => Ok(Reference::new(worker, problem, None)?
                .answer(worker, &case)?
                .expected),
        }
    });
    let mut written = Written::apply(
        [changes(problem, &case, expected.context(NOTHING_WRITTEN)?)?],
        existing,
    )?;
    if let Some((path, _)) = written.kept.first() {
        bail!(
            "{} already exists; choose another name, or pass --overwrite",
            files::shown(path)
        );
    }
    if case.group != "sample"
        && matches!(&problem.authoring.as_ref().expect("only writable problems get new cases").point_sharing, crate::model::PointSharing::Groups(groups) if !groups.contains(&case.group))
    {
        written.notes.push(effect_on_scoring(problem, &case.group));
    }
    Ok(written)
}

pub const NOTHING_WRITTEN: &str = "nothing was written";

pub fn bless(engine: &Engine, problems: &[Problem], existing: Existing) -> Result<Written> {
    let problems: Vec<_> = problems
        .iter()
        .filter(|problem| problem.judging.interactor.is_none())
        .collect();
    let tools = engine.map(&problems, |worker, problem| {
        Ok((
            Reference::new(worker, problem, None)?,
            Validators::new(worker, problem)?,
        ))
    });
    let tools = tools.context(NOTHING_WRITTEN)?;
    let cases = tools.iter().flat_map(|tools| {
        tools
            .0
            .referee
            .problem
            .suite
            .cases
            .iter()
            .map(move |case| (tools, case))
    });
    let cases: Vec<_> = cases
        .filter(|(_, case)| case.same_as.is_none() || case.expected.stdout.is_none())
        .collect();
    let changes = engine.map_shown(
        "blessing",
        &cases,
        |worker, ((oracle, validators), case)| {
            let problem = oracle.referee.problem;
            // The reference's output for an invalid input is no answer.
            if case.expected.stdout.is_none() || existing == Existing::Replace {
                validators.require_valid(worker, case)?;
            }
            let path = case
                .expected
                .stdout
                .as_ref()
                .and_then(Data::path)
                .map(Path::to_owned);
            match path
                .or(case
                    .input_path()
                    .map(|input| expected_path(&problem.dir, input)))
                .zip(oracle.answer(worker, case)?.expected)
            {
                Some((path, answer)) => Change::new(
                    path,
                    answer,
                    problem
                        .authoring
                        .as_ref()
                        .expect("only writable problems get new cases")
                        .data_kind,
                ),
                None => Ok(None),
            }
        },
    );
    Written::apply(
        changes
            .context(NOTHING_WRITTEN)?
            .into_iter()
            .map(Vec::from_iter),
        existing,
    )
}
