//! Two files are *rivals* if a program could take either, and nothing says which: they are equally
//! near its start, and define the same thing, as `util.c` and `util - Copy.c` do.

use super::linking::preference;
use super::{Assembly, AssemblyInput};
use crate::class::programs::code::CodeFile;
use std::collections::HashSet;
use std::path::PathBuf;

const MAX_ASSEMBLIES: usize = 5;

/// After the first assembly, each one takes a rival in place of every file that has one left.
pub fn assemble_with_each(
    input: AssemblyInput<'_>,
    assemble: fn(AssemblyInput<'_>) -> Assembly,
) -> Vec<Assembly> {
    let mut files = input.files.to_vec();
    let mut assemblies = Vec::<Assembly>::new();
    while assemblies.len() < MAX_ASSEMBLIES {
        let input = AssemblyInput {
            files: &files,
            ..input
        };
        let mut assembly = assemble(input);
        let (taken, left) = taken_and_left(&assembly, &files);
        if let Some(first) = assemblies.first() {
            let (_, new_files) = taken_and_left(first, &taken);
            assembly.alternatives = new_files.iter().map(|file| file.name.clone()).collect();
            if new_files.is_empty() {
                break;
            }
        }
        assemblies.push(assembly);
        let contested = files_with_rivals(&taken, &left, input);
        if contested.is_empty() {
            break;
        }
        files.retain(|file| !contested.contains(&file.path));
    }
    assemblies
}

fn taken_and_left<'a>(
    assembly: &Assembly,
    files: &[&'a CodeFile],
) -> (Vec<&'a CodeFile>, Vec<&'a CodeFile>) {
    let paths: HashSet<_> = assembly.chosen.iter().map(|file| &file.path).collect();
    files.iter().partition(|file| paths.contains(&file.path))
}

fn files_with_rivals(
    taken: &[&CodeFile],
    left: &[&CodeFile],
    input: AssemblyInput<'_>,
) -> HashSet<PathBuf> {
    let users = taken.iter().copied().chain(&input.included.files);
    let wanted: HashSet<_> = users.flat_map(|file| &file.outline().wanted).collect();
    let offers_the_same = |file: &CodeFile, other: &CodeFile| {
        if !input.is_source(file) {
            return file.name.file_name() == other.name.file_name();
        }
        let (one, other) = (file.outline(), other.outline());
        let mut shared = one.defined.intersection(&other.defined);
        one.is_entry_point == other.is_entry_point
            && one.package_name() == other.package_name()
            && shared.any(|name| wanted.contains(name))
    };
    let mut contested = HashSet::new();
    for file in taken.iter().filter(|file| !file.is(input.start)) {
        let is_rival = |other: &&CodeFile| {
            offers_the_same(file, other) && preference(file, input) == preference(other, input)
        };
        if left.iter().any(is_rival) {
            contested.insert(file.path.clone());
        }
    }
    contested
}
