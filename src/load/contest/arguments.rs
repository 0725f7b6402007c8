//! Lets `judge run a.cpp` and `judge run --solution a.cpp` mean the same.
//!
//! A program that has cases of its own is a problem, and so belongs among the selectors. Any other
//! is a solution of the problem that it lies in, or of the one that is selected.

use super::{has_program_beside, problem_of};
use crate::files;
use crate::load::discover::{self, Discovery, is_program_selector};
use crate::load::names::{PACKAGE_FILE, is_polygon_package};
use crate::load::workspace::Workspace;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// The folders of a problem that hold solutions, at any depth.
const SOLUTION_FOLDERS: [&str; 2] = ["submissions", "solution"];

pub struct Arguments {
    pub selectors: Vec<String>,
    pub solutions: Vec<PathBuf>,
}

impl Arguments {
    pub fn sort_out(
        workspace: &Workspace,
        selectors: &[String],
        solutions: &[PathBuf],
    ) -> Result<Self> {
        let is_program = |text: &String| is_program_selector(text, &workspace.languages);
        let (programs, problems): (Vec<_>, Vec<_>) =
            selectors.iter().cloned().partition(is_program);
        let mut arguments = Self {
            selectors: selectors.to_vec(),
            solutions: solutions.to_vec(),
        };
        if programs.is_empty() {
            if arguments.has_solution_with_own_cases(workspace)? {
                // The folder in front keeps an executable's name from being read as a problem's.
                let as_selector = |path: &PathBuf| files::normalized(path).to_string_lossy().into();
                arguments.selectors = solutions.iter().map(as_selector).collect();
                arguments.solutions.clear();
            }
        } else if !problems.is_empty() {
            arguments.selectors = problems;
            arguments
                .solutions
                .extend(programs.into_iter().map(PathBuf::from));
        } else if let Some(problem) = problem_around_all(&programs, workspace) {
            arguments.selectors = vec![problem.to_string_lossy().into()];
            arguments
                .solutions
                .extend(programs.into_iter().map(PathBuf::from));
        }
        Ok(arguments)
    }

    /// Those cases count only if their folder is selected. Otherwise another problem is meant.
    fn has_solution_with_own_cases(&self, workspace: &Workspace) -> Result<bool> {
        let mut folders = Vec::new();
        for solution in &self.solutions {
            let path = files::normalized(solution);
            if !is_program_selector(&path.to_string_lossy(), &workspace.languages) {
                return Ok(false);
            }
            if let Some(problem) = problem_of(&path, workspace)?
                && problem.program.is_some_and(|program| {
                    program.takes_only_named || !program.saved_cases.is_empty()
                })
            {
                folders.push(problem.dir);
            }
        }
        if folders.is_empty() {
            return Ok(false);
        }
        Ok(match discover::select(workspace, &self.selectors)? {
            Discovery::Problems(selection) => selection
                .selected
                .iter()
                .any(|problem| folders.contains(&problem.dir)),
            Discovery::NoProblem(_) => self.selectors.is_empty(),
        })
    }
}

fn problem_around_all(programs: &[String], workspace: &Workspace) -> Option<PathBuf> {
    let mut problems = Vec::new();
    for program in programs {
        let path = files::normalized(Path::new(program));
        problems.push(problem_around(&path, workspace)?.to_owned());
    }
    problems.dedup();
    problems.pop().filter(|_| problems.is_empty())
}

/// The folder of the problem that `file` lies in, if that problem has a reference.
pub(super) fn problem_around<'a>(file: &'a Path, workspace: &Workspace) -> Option<&'a Path> {
    let is_for_solutions = |dir: &&Path| SOLUTION_FOLDERS.iter().any(|name| dir.ends_with(name));
    let above_solutions = file
        .ancestors()
        .find(is_for_solutions)
        .and_then(Path::parent);
    let mut folders = file.parent().into_iter().chain(above_solutions);
    folders.find(|dir| has_reference(dir, workspace))
}

/// The usual spellings are tried, because listing a folder of thousands of files is slow.
fn has_reference(dir: &Path, workspace: &Workspace) -> bool {
    let has_program = |stem: &&str| {
        let path = dir.join(stem);
        path.is_dir() || has_program_beside(&path, workspace)
    };
    dir.join(PACKAGE_FILE).exists()
        || is_polygon_package(dir)
        || ["solution", "Solution"].iter().any(has_program)
}
