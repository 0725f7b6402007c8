//! `judge mutate --fix`: searches for cases that *kill* the surviving mutants, which means that
//! the mutants fail on them, and adds as few as possible.

use super::cover;
use super::subject::Subject;
use crate::build::TemporaryBuild;
use crate::engine::Engine;
use crate::files;
use crate::load::Loaded;
use crate::model::{MUTANTS_GROUP, Notice};
use crate::report::document::Survivor;
use crate::workflow::searching::budget::Budget;
use crate::workflow::searching::saving::save;
use crate::workflow::searching::search::search;
use crate::workflow::searching::searcher::{SearchOptions, SearchSetup, Searcher};
use crate::workflow::searching::shrink::shrink;
use anyhow::Result;

pub struct SurvivingMutant {
    pub description: Survivor,
    pub build: Box<TemporaryBuild>,
}

pub struct Fixed {
    /// For each survivor, whether a new case kills it.
    pub is_killed: Vec<bool>,
    /// The new cases' input files, as the user would type them.
    pub added_inputs: Vec<String>,
    pub notices: Vec<Notice>,
}

pub fn add_cases(
    engine: &Engine,
    loaded: &Loaded,
    subject: &Subject<'_>,
    survivors: &[SurvivingMutant],
    budget: Budget,
    options: &SearchOptions,
) -> Result<Fixed> {
    let setup = SearchSetup {
        problem: subject.problem,
        limits: subject.limits,
        options,
        default_group: MUTANTS_GROUP,
        generator: subject.problem.generator(),
        reference: subject.reference,
        is_substitute: false,
        tested_solution: None,
    };
    let searcher = Searcher::new(engine, setup)?;

    // `kills[c][s]` says whether `candidates[c]` kills `survivors[s]`.
    let mut candidates = Vec::new();
    let mut kills: Vec<Vec<bool>> = Vec::new();
    for (index, survivor) in survivors.iter().enumerate() {
        if kills.iter().any(|killed| killed[index]) {
            continue;
        }
        let program = &survivor.build.program;
        let Some(found) = search(&searcher, program, budget)?.found else {
            continue;
        };
        let shrunk = shrink(&searcher, program, found, budget)?.counterexample;
        kills.push(engine.map(survivors, |worker, other| {
            searcher.also_fails(worker, &other.build.program, &shrunk)
        })?);
        candidates.push(shrunk.case);
    }

    let chosen = cover::fewest(&kills);
    let killed_by_chosen = |survivor: usize| chosen.iter().any(|&case| kills[case][survivor]);
    let mut fixed = Fixed {
        is_killed: (0..survivors.len()).map(killed_by_chosen).collect(),
        added_inputs: Vec::new(),
        notices: Vec::new(),
    };
    if !searcher.has_validator() {
        fixed.notices.push(Notice::FixedWithoutValidator);
    }
    if chosen.is_empty() {
        fixed.notices.push(Notice::NoCaseKillsSurvivors);
        return Ok(fixed);
    }
    if searcher.compares_patterns() {
        fixed.notices.push(Notice::SearchedWithoutPattern);
    }
    let cases: Vec<_> = chosen.iter().map(|&case| &candidates[case]).collect();
    let saved = save(&searcher, loaded, &cases)?;
    fixed.added_inputs = saved.inputs.iter().map(|path| files::shown(path)).collect();
    fixed.notices.push(Notice::CasesAdded {
        cases: cases.len(),
        killed: fixed.is_killed.iter().filter(|killed| **killed).count(),
        effect: saved.effect,
    });
    // A package lacks the new cases until the user copies them in.
    if subject.problem.authoring.is_none() {
        fixed.is_killed.fill(false);
    }
    Ok(fixed)
}
