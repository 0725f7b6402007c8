//! Decides which case a `.toml`, `.files` or `.outfiles` belongs to.

use super::case_files::Location;
use super::pair::Pair;
use super::part_paths::by_base;
use crate::files;
use crate::load::errors::Mistakes;
use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

/// Gives each part to the case that it is named after. One that has no such case is a case itself.
pub fn attach(location: &Location, pairs: &mut Vec<Pair>, mistakes: &mut Mistakes) {
    if location.parts.is_empty() {
        return;
    }
    // `1.toml` goes with the case `1`, and may lie beside either of its files or where its name says.
    let mut by_case_name = HashMap::<PathBuf, BTreeSet<usize>>::new();
    // `input1.toml` goes with `input1.txt`.
    let mut by_stem = by_case_name.clone();
    for (index, pair) in pairs.iter().enumerate() {
        let last_part = pair.name.rsplit('/').next().unwrap_or(&pair.name);
        by_case_name
            .entry(location.dir.join(&pair.name))
            .or_default()
            .insert(index);
        for file in pair.expected.iter().chain(&pair.input) {
            by_case_name
                .entry(file.with_file_name(last_part))
                .or_default()
                .insert(index);
            by_stem
                .entry(file.with_extension(""))
                .or_default()
                .insert(index);
        }
    }
    for (base, parts) in by_base(&location.parts) {
        let owners = by_case_name.get(&base).or(by_stem.get(&base));
        if owners.is_some_and(|owners| owners.len() > 1) {
            mistakes.add(format!(
                "{}.* could belong to several cases; give it the name of one",
                files::shown(&base)
            ));
            continue;
        }
        match owners
            .and_then(BTreeSet::first)
            .map(|&index| &mut pairs[index])
        {
            Some(pair) => match &pair.parts.base {
                None => pair.parts = parts,
                Some(other) => mistakes.add(format!(
                    "{}.* and {}.* both belong to the case \"{}\"; give them one name",
                    files::shown(other),
                    files::shown(&base),
                    pair.name
                )),
            },
            // Many tools keep their settings beside a solution.
            None if !location.is_tests_folder && !parts.is_meant_for_a_case() => {}
            None => pairs.push(Pair {
                name: location.relative(&base).to_string_lossy().into(),
                parts,
                ..Pair::default()
            }),
        }
    }
}
