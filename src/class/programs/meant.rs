//! Decides which of a student's programs could be meant for a problem.

use super::candidate::Candidate;
use super::program::Program;
use super::starts::StartKind;
use crate::class::ProblemNames;
use crate::class::problem_names::ProblemName;
use std::collections::HashSet;

/// At most this many of a student's programs are judged for one problem.
const MAX_PROGRAMS: usize = 5;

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
    candidates.sort_by_key(Candidate::rank);

    let may_be_meant = |one: &&Candidate<'_>| {
        (one.is_named || !one.is_claimed()) && one.program.kind < StartKind::OtherSource
    };
    let plausible = candidates
        .iter()
        .filter(may_be_meant)
        .map(|one| one.program);
    let mut passed_over: Vec<_> = plausible.collect();

    let mut to_judge = pick(candidates, graded);
    let starts = to_judge
        .iter()
        .filter_map(|one| one.program.shown_names.first());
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
    // A problem that is not being graded takes nothing away, whatever its name is.
    let any_is_graded = |problems: &[&str]| problems.iter().any(|name| graded.contains(name));
    let is_own = |one: &Candidate<'_>| one.is_named && !one.is_claimed();
    let (named, others): (Vec<_>, Vec<_>) = candidates.into_iter().partition(is_own);
    if named.is_empty() {
        let mut others = of_best_kind(others);
        others.retain(|one| !any_is_graded(&one.claimed_by));
        return others;
    }

    // The named file may be an untouched template, beside the real program. But among many
    // programs the others are other exercises, and one of them could earn points by chance.
    let is_unnamed_program = |one: &Candidate<'_>| {
        let is_for_another = one.is_claimed() || any_is_graded(&one.hinted_at);
        one.program.kind == StartKind::EntryPoint && !is_for_another
    };
    let unnamed: Vec<_> = others.into_iter().filter(is_unnamed_program).collect();
    let mut picked = of_best_kind(named);
    if picked.len() + unnamed.len() <= MAX_PROGRAMS {
        picked.extend(unnamed);
    }
    picked
}

fn of_best_kind(mut candidates: Vec<Candidate<'_>>) -> Vec<Candidate<'_>> {
    let best_kind = candidates.iter().map(|one| one.program.kind).min();
    candidates.retain(|one| Some(one.program.kind) == best_kind);
    candidates
}
