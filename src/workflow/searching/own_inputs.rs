//! Chooses what deriving starts from: the smallest of the problem's own inputs that are valid for
//! the new case's group.

use super::derive::{Deriver, Hints, MAX_DERIVED_BYTES};
use super::searcher::Searcher;
use crate::build::Role;
use crate::files;
use crate::model::Data;
use anyhow::{Result, bail};
use std::sync::Arc;

const ENOUGH_INPUTS: usize = 40;
/// A larger one is taken only if there is no other.
const SMALL_INPUT_BYTES: u64 = 16 << 10;
const INPUTS_VALIDATED_AT_ONCE: usize = 8;

pub fn deriver_for(searcher: &Searcher<'_>) -> Result<Deriver> {
    let setup = &searcher.setup;
    let settings = &setup.problem.build_settings;
    let sources = searcher
        .engine
        .builder
        .sources(setup.reference, Role::Solution, settings)?;
    let texts = sources.authored.iter().map(|file| sources.text(&file.name));
    Ok(Deriver::new(
        valid_inputs(searcher)?,
        Hints::from_sources(texts),
    ))
}

fn valid_inputs(searcher: &Searcher<'_>) -> Result<Vec<Arc<[u8]>>> {
    let mut valid = Vec::new();
    let mut first_objection = None;
    for some in smallest_first(searcher)?.chunks(INPUTS_VALIDATED_AT_ONCE) {
        if valid.len() >= ENOUGH_INPUTS || (!valid.is_empty() && some[0].0 > SMALL_INPUT_BYTES) {
            break;
        }
        let validated = searcher.engine.map(some, |worker, &(_, data)| {
            let mut input = Vec::new();
            files::copy_data(data, &mut input)?;
            Ok((searcher.objection(worker, &input)?, input))
        })?;
        for (objection, input) in validated {
            let is_wanted = valid.is_empty() || input.len() as u64 <= SMALL_INPUT_BYTES;
            if objection.is_none() && is_wanted {
                valid.push(input.into());
            }
            first_objection = first_objection.or(objection);
        }
    }
    if valid.is_empty() && !searcher.has_generator() {
        let (dir, group) = (
            files::shown(&searcher.setup.problem.dir),
            searcher.setup.group(),
        );
        match first_objection {
            Some(objection) => bail!(
                "{dir} has no generator, and none of its cases would be valid in the group \
                 \"{group}\"; add one that is, or pass another --group\n{objection}"
            ),
            None => {
                bail!("{dir} has no generator, and no case of up to 4 MiB to start from; add one")
            }
        }
    }
    Ok(valid)
}

/// Each input comes with its size.
fn smallest_first<'a>(searcher: &Searcher<'a>) -> Result<Vec<(u64, &'a Data)>> {
    let mut inputs = Vec::new();
    for case in &searcher.setup.problem.suite.cases {
        let size = files::DataReader::open(&case.input.stdin)?.stored_length();
        if case.same_as.is_none() && size <= MAX_DERIVED_BYTES as u64 {
            inputs.push((size, &case.input.stdin));
        }
    }
    inputs.sort_by_key(|&(size, _)| size);
    Ok(inputs)
}
