//! `judge mutate --fix`: searches for cases that *kill* the surviving mutants, which means that
//! the mutants fail on them, and adds as few as possible.

use super::cover;
use crate::build::TemporaryBuild;
use crate::engine::Engine;
use crate::files;
use crate::load::Loaded;
use crate::model::Notice;
use crate::report::document::Survivor;
use crate::workflow::authoring::case_writer;
use crate::workflow::programs::WritableProblem;
use crate::workflow::searching::budget::Budget;
use crate::workflow::searching::search::{Searcher, Substitutes};
use crate::workflow::searching::shrink::shrink;
use anyhow::Result;

/// The group in which the new cases are saved.
const GROUP: &str = "mutants";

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
    writable: WritableProblem<'_>,
    survivors: &[SurvivingMutant],
    budget: Budget,
) -> Result<Fixed> {
    let case_name = case_writer::first_free_name(writable, GROUP);
    let searcher = Searcher::new(engine, writable, &case_name, &Substitutes::default())?;

    // `kills[c][s]` says whether `candidates[c]` kills `survivors[s]`.
    let mut candidates = Vec::new();
    let mut kills: Vec<Vec<bool>> = Vec::new();
    for (index, survivor) in survivors.iter().enumerate() {
        if kills.iter().any(|killed| killed[index]) {
            continue;
        }
        let program = &survivor.build.program;
        let Some(found) = searcher.search(program, budget)?.counterexample else {
            continue;
        };
        let shrunk = shrink(&searcher, program, found, budget)?;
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
    if writable.compares_patterns() {
        fixed.notices.push(Notice::SearchedWithoutPattern);
    }
    let cases: Vec<_> = chosen.iter().map(|&case| &candidates[case]).collect();
    let saved = case_writer::save_in_group(loaded, writable, GROUP, &cases)?;
    fixed.added_inputs = saved.inputs.iter().map(|path| files::shown(path)).collect();
    fixed.notices.push(Notice::CasesAdded {
        cases: cases.len(),
        killed: fixed.is_killed.iter().filter(|killed| **killed).count(),
        effect: saved.effect,
    });
    Ok(fixed)
}
