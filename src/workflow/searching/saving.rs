//! Keeps counterexamples as cases. A package is never written to, so its new cases go to the cache.

use super::searcher::Searcher;
use crate::files::{self, Draft, Existing};
use crate::load::Loaded;
use crate::model::{Case, ScoringEffect};
use crate::workflow::authoring::case_writer::{self, SavedCases};
use crate::workflow::programs::WritableProblem;
use anyhow::Result;

pub fn save(searcher: &Searcher<'_>, loaded: &Loaded, cases: &[&Case]) -> Result<SavedCases> {
    if let Some(writable) = WritableProblem::new(searcher.setup.problem) {
        return case_writer::save_in_group(loaded, writable, searcher.setup.group(), cases);
    }
    let hashes = cases.iter().map(|case| files::hash_data(&case.input.stdin));
    let key = files::hash_value(&("new cases", hashes.collect::<Result<Vec<_>>>()?));
    let folder = searcher.engine.builder.cache.folder(&key)?;
    let mut inputs = Vec::new();
    for (number, case) in (1..).zip(cases) {
        let input = folder.join(format!("{number}.in"));
        let answer = case
            .expected
            .stdout
            .iter()
            .map(|data| (input.with_extension("ans"), data));
        for (path, data) in answer.chain([(input.clone(), &case.input.stdin)]) {
            Draft::new(&path, |file| files::copy_data(data, file))?.publish(Existing::Replace)?;
        }
        inputs.push(input);
    }
    let effect = ScoringEffect::OutsidePackage;
    Ok(SavedCases { inputs, effect })
}
