//! A *candidate* is a program together with what its names say about one problem.
//!
//! A program is *named after* a problem if its start is, or a folder above that, or a file that it
//! needs. It is *claimed* by another problem if its start has that one's very name, and is not
//! named after this one as closely.

use super::program::Program;
use super::starts::StartKind;
use crate::class::ProblemNames;
use crate::class::problem_names::{Likeness, PathParts, ProblemName};
use std::cmp::Reverse;

pub struct Candidate<'a> {
    pub program: &'a Program,
    pub is_named: bool,
    /// The names of the problems that claim it.
    pub claimed_by: Vec<&'a str>,
    /// The names of the problems that its start is named after at all.
    pub hinted_at: Vec<&'a str>,
    likeness: Likeness,
}

impl<'a> Candidate<'a> {
    pub fn new(program: &'a Program, problem: &ProblemName, all: &'a ProblemNames) -> Self {
        let start_name = program.names.first().cloned().unwrap_or_default();
        let start = PathParts::of(&start_name);
        let file_name = PathParts::of_file_name(&start_name);
        let has_file_name = |one: &ProblemName| one.likeness(&file_name) >= Likeness::LastPart;
        let likeness = problem.likeness(&start);

        let (mut claimed_by, mut hinted_at) = (Vec::new(), Vec::new());
        for other in &all.all {
            let others_likeness = other.likeness(&start);
            // `sum.zip/Max.py` is for the problem `max`, however the zip is called.
            let is_only_folders_name = has_file_name(problem) && !has_file_name(other);
            if others_likeness > likeness.max(Likeness::AmongWords) && !is_only_folders_name {
                claimed_by.push(other.name.as_str());
            }
            if others_likeness > Likeness::None {
                hinted_at.push(other.name.as_str());
            }
        }
        // `test_sum.py` has the problem's name among its words, and may need `sum.py`.
        let is_named = match program.kind {
            StartKind::EntryPoint => {
                likeness > Likeness::None || needs_named_file(program, problem)
            }
            _ => likeness >= Likeness::LastPart,
        };
        Self {
            program,
            is_named,
            claimed_by,
            hinted_at,
            likeness,
        }
    }

    pub fn is_claimed(&self) -> bool {
        !self.claimed_by.is_empty()
    }

    /// Lower is likelier. Of two that nothing else tells apart, the smaller may well be an IDE's
    /// template.
    pub fn rank(&self) -> impl Ord + use<> {
        (
            self.is_claimed(),
            Reverse((self.likeness, self.is_named)),
            self.program.kind,
            self.program.is_alternative,
            Reverse(self.program.bytes),
        )
    }
}

fn needs_named_file(program: &Program, problem: &ProblemName) -> bool {
    let mut paths = program.names.iter().map(|name| PathParts::of(name));
    paths.any(|path| problem.likeness(&path) >= Likeness::LastPart)
}
