//! Keeps the starts that have a chance to be judged. A hand-in may have thousands, and assembling
//! each would take minutes.

use super::code::CodeFile;
use super::starts::{Start, StartKind};
use crate::class::ProblemNames;
use crate::class::problem_names::{Likeness, PathParts};
use std::cmp::Reverse;
use std::collections::HashSet;

/// For each problem and language. It is well above the number that is judged, since some of the
/// programs turn out to be copies, or to be another problem's.
const MAX_STARTS: usize = 20;

/// Also returns the names of the entry points that were dropped.
pub fn shortlist<'a>(
    starts: Vec<Start<'a>>,
    files: &[CodeFile],
    problem_names: &ProblemNames,
) -> (Vec<Start<'a>>, Vec<String>) {
    let has_entry_point = starts.iter().any(|s| s.kind < StartKind::OtherSource);
    let paths: Vec<_> = starts.iter().map(|s| PathParts::of(&s.file.name)).collect();
    let file_names: Vec<_> = files
        .iter()
        .map(|f| PathParts::of_file_name(&f.name))
        .collect();

    let mut kept = HashSet::new();
    for problem in &problem_names.all {
        // A `main.c` is likely to need the `sum.c` beside it.
        let mut folders_with_name = HashSet::new();
        for (file, name) in files.iter().zip(&file_names) {
            if problem.likeness(name) >= Likeness::LastPart {
                folders_with_name.insert(file.folder());
            }
        }
        let mut ranks = Vec::new();
        for (position, (start, path)) in starts.iter().zip(&paths).enumerate() {
            let likeness = problem.likeness(path);
            let is_beside_name = folders_with_name.contains(start.file.folder());
            let is_entry_point = start.kind < StartKind::OtherSource;
            if is_entry_point || !has_entry_point || likeness >= Likeness::LastPart {
                let signs = (is_entry_point, likeness, is_beside_name);
                ranks.push((Reverse(signs), start.kind, position));
            }
        }
        ranks.sort_unstable();
        kept.extend(ranks.iter().take(MAX_STARTS).map(|rank| rank.2));
    }

    let (mut shortlisted, mut dropped) = (Vec::new(), Vec::new());
    for (position, start) in starts.into_iter().enumerate() {
        if kept.contains(&position) {
            shortlisted.push(start);
        } else if start.kind == StartKind::EntryPoint {
            dropped.push(start.file.name.display().to_string());
        }
    }
    (shortlisted, dropped)
}
