//! Decides which of a student's programs could be meant for a problem.
//!
//! A program is *named after* a problem if its start is, or a folder above that, or a file that it
//! needs. It is *claimed* by another problem if its start has that one's very name, and is not
//! named after this one as closely.

use super::program::Program;
use super::starts::StartKind;
use crate::class::ProblemNames;
use crate::class::problem_names::{Likeness, PathParts, ProblemName};
use std::cmp::Reverse;
use std::collections::HashSet;

/// At most this many of a student's programs are judged for one problem.
const MAX_PROGRAMS: usize = 5;

/// A program, and what its names say.
pub struct Candidate<'a> {
    pub program: &'a Program,
    pub is_named: bool,
    /// The names of the problems that claim it.
    pub claimed_by: Vec<&'a str>,
    likeness: Likeness,
}

pub struct Meant<'a> {
    /// The likeliest comes first.
    pub to_judge: Vec<Candidate<'a>>,
    /// These are as likely as the last of `to_judge`, but there is no room for them.
    pub surplus: Vec<Candidate<'a>>,
    /// These are unlikely: tests, and the rest of a large collection of programs.
    pub passed_over: Vec<&'a Program>,
    /// The names of the starts of all that could be meant, even of copies, which are judged once.
    pub starts: Vec<String>,
}

/// `graded` are the names of the problems that are being graded.
pub fn could_be_meant<'a>(
    programs: &[&'a Program],
    problem: &str,
    graded: &[&str],
    problem_names: &'a ProblemNames,
) -> Meant<'a> {
    let problem = ProblemName::new(problem);
    let candidate = |program: &&'a Program| Candidate::new(program, &problem, problem_names);
    let mut candidates: Vec<_> = programs.iter().map(candidate).collect();
    // Of two that nothing else tells apart, the smaller is likelier to be an IDE's template.
    candidates.sort_by_key(|one| {
        let is_claimed = !one.claimed_by.is_empty();
        (
            is_claimed,
            Reverse((one.likeness, one.is_named)),
            one.program.kind,
            Reverse(one.program.bytes),
        )
    });

    let may_be_meant = |one: &&Candidate<'_>| {
        one.claimed_by.is_empty() && one.program.kind < StartKind::OtherSource
    };
    let plausible = candidates
        .iter()
        .filter(may_be_meant)
        .map(|one| one.program);
    let mut passed_over: Vec<_> = plausible.collect();

    let mut to_judge = pick(candidates, graded);
    let starts = to_judge.iter().filter_map(|one| one.program.files.first());
    let starts = starts.cloned().collect();
    let mut contents = HashSet::new();
    to_judge.retain(|one| contents.insert(one.program.content));
    passed_over.retain(|program| contents.insert(program.content));
    let surplus = to_judge.split_off(to_judge.len().min(MAX_PROGRAMS));
    Meant {
        to_judge,
        surplus,
        passed_over,
        starts,
    }
}

fn pick<'a>(candidates: Vec<Candidate<'a>>, graded: &[&str]) -> Vec<Candidate<'a>> {
    let best_kind = |list: &[Candidate<'_>]| list.iter().map(|one| one.program.kind).min();
    let best_kind_of_all = best_kind(&candidates);
    let is_own = |one: &Candidate<'_>| one.is_named && one.claimed_by.is_empty();
    let (mut named, mut others): (Vec<_>, Vec<_>) = candidates.into_iter().partition(is_own);

    if named.is_empty() {
        // A problem that is not being graded takes nothing away, whatever its name is.
        others.retain(|one| {
            let is_taken = one.claimed_by.iter().any(|name| graded.contains(name));
            Some(one.program.kind) == best_kind_of_all && !is_taken
        });
        return others;
    }
    let best_named_kind = best_kind(&named);
    named.retain(|one| Some(one.program.kind) == best_named_kind);
    // The named file may be an untouched template, beside the real program. But among many
    // programs the others are other exercises, and one of them could earn points by chance.
    others.retain(|one| one.program.kind == StartKind::EntryPoint && one.claimed_by.is_empty());
    if named.len() + others.len() <= MAX_PROGRAMS {
        named.extend(others);
    }
    named
}

impl<'a> Candidate<'a> {
    fn new(program: &'a Program, problem: &ProblemName, all: &'a ProblemNames) -> Self {
        let paths: Vec<_> = program.names.iter().map(|n| PathParts::of(n)).collect();
        let likeness_to = |problem: &ProblemName| {
            let start = paths.first();
            start.map_or(Likeness::None, |start| problem.likeness(start))
        };
        let likeness = likeness_to(problem);
        let claims = |other: &&ProblemName| likeness_to(other) > likeness.max(Likeness::AmongWords);
        // `test_sum.py` has the problem's name among its words, and may need `sum.py`.
        let is_named = match program.kind {
            StartKind::EntryPoint => {
                let mut needed = paths.iter().map(|path| problem.likeness(path));
                likeness > Likeness::None || needed.any(|one| one >= Likeness::LastPart)
            }
            _ => likeness >= Likeness::LastPart,
        };
        Self {
            program,
            is_named,
            claimed_by: all
                .all
                .iter()
                .filter(claims)
                .map(|o| o.name.as_str())
                .collect(),
            likeness,
        }
    }
}
