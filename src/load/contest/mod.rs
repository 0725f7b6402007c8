//! Folders in which a competitor keeps programs and cases, with no `solution.EXT`.
//!
//! There, a program and its cases are a problem, and the program is that problem's reference. The
//! folder is the program's *home*. Which cases are its own depends on their names:
//!
//! - If the home has several programs, and some cases are named after this one, it takes those.
//! - Otherwise it takes all the cases that are not named after another program.
//!
//! | Module | Job |
//! |---|---|
//! | `home` | What one folder holds: its programs, and which files are named after which |
//! | `program` | One program, and which files it takes |
//! | `arguments` | What a source file means on the command line |

mod arguments;
mod home;
mod program;

pub use arguments::Arguments;
pub use home::{has_saved_cases, is_program};
pub use program::OwnProgram;

use super::discover::{Nesting, ProblemFolder, is_nested_problem};
use super::workspace::Workspace;
use crate::files;
use anyhow::Result;
use home::Home;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// The problem of the program in `file`. `None` if the file lies in a problem that has a reference.
pub fn problem_of(file: &Path, workspace: &Workspace) -> Result<Option<ProblemFolder>> {
    if arguments::problem_around(file, workspace).is_some() {
        return Ok(None);
    }
    let mut home = Home::read(
        file.parent().unwrap_or(file),
        Some(file),
        &workspace.languages,
    )?;
    // The cases of `src/bin/a.rs` usually lie beside its `Cargo.toml`.
    if let Some(package) = cargo_package_of(file)
        && !home.has_cases_for(file)
    {
        home = Home::read(package, Some(file), &workspace.languages)?;
    }
    Ok((!home.has_reference).then(|| named_by_program(&home, file, workspace)))
}

/// Replaces each folder that has no reference with the problems of its programs, where that is
/// clear. A folder in which it is not stays as it is, and is reported to have no reference.
pub fn split(folders: Vec<ProblemFolder>, workspace: &Workspace) -> Result<Vec<ProblemFolder>> {
    let mut homes_above = HashMap::<PathBuf, Home<'_>>::new();
    let mut problems = Vec::new();
    for folder in folders {
        let home = folder
            .program
            .is_none()
            .then(|| Home::read(&folder.dir, None, &workspace.languages));
        let home = match home {
            Some(Ok(home)) if !home.has_reference => home,
            // Loading the folder reports any error, as that of this problem alone.
            _ => {
                problems.push(folder);
                continue;
            }
        };
        let mut found = programs_in(&home, &folder, workspace);
        if home.programs.is_empty()
            && let Some(above) = folder.dir.parent()
            && has_program_beside(&folder.dir, workspace)
        {
            if !homes_above.contains_key(above) {
                homes_above.insert(above.into(), Home::read(above, None, &workspace.languages)?);
            }
            let above = &homes_above[above];
            let beside = above
                .programs
                .iter()
                .filter(|path| path.with_extension("") == folder.dir);
            found.extend(beside.map(|path| named_by_program(above, path, workspace)));
        }
        if found.is_empty() {
            found.push(folder);
        }
        problems.append(&mut found);
    }
    // `a/test/` is found both on its own and as a part of the folder of `a.cpp`.
    let mut seen = HashSet::new();
    problems.retain(|problem| seen.insert(problem.selector().to_owned()));
    Ok(problems)
}

/// A command that brings its own solutions has no use for the programs in a problem's subfolders,
/// and those must not add to a student's total.
pub fn drop_nested_programs(folders: &mut Vec<ProblemFolder>, workspace: &Workspace) {
    let dirs: HashSet<_> = folders.iter().map(|folder| folder.dir.clone()).collect();
    folders.retain(|folder| {
        let is_nested = folder
            .dir
            .ancestors()
            .skip(1)
            .any(|above| dirs.contains(above));
        !is_nested
            || is_nested_problem(
                &folder.dir,
                &workspace.languages,
                Nesting::InProblemWithSolution,
            )
    });
}

fn programs_in(
    home: &Home<'_>,
    folder: &ProblemFolder,
    workspace: &Workspace,
) -> Vec<ProblemFolder> {
    let mut with_cases: Vec<_> = home.programs.iter().collect();
    with_cases.retain(|path| home.programs.len() > 1 && home.has_cases_named_after(path));
    if !with_cases.is_empty() {
        let problems = with_cases
            .into_iter()
            .map(|path| named_by_program(home, path, workspace));
        return problems.collect();
    }
    let problem = home.main_program().map(|path| {
        let (dir, mut program) = home.own_program(path);
        program.is_among_others = false;
        program.is_selected_by_folder = true;
        ProblemFolder {
            name: folder.name.clone(),
            dir,
            program: Some(program),
        }
    });
    Vec::from_iter(problem)
}

fn named_by_program(home: &Home<'_>, path: &Path, workspace: &Workspace) -> ProblemFolder {
    let (dir, program) = home.own_program(path);
    let name = match path.strip_prefix(&workspace.root) {
        Ok(name) => name.to_string_lossy().into(),
        Err(_lies_outside) => files::shown(path),
    };
    ProblemFolder {
        name,
        dir,
        program: Some(program),
    }
}

/// Whether there is an `a.cpp` for the folder `a`.
fn has_program_beside(dir: &Path, workspace: &Workspace) -> bool {
    let mut extensions = workspace
        .languages
        .iter()
        .flat_map(|language| &language.extensions);
    extensions.any(|extension| dir.with_added_extension(extension).is_file())
}

fn cargo_package_of(file: &Path) -> Option<&Path> {
    let source_folder = file.ancestors().find(|dir| dir.ends_with("src"))?;
    source_folder
        .parent()
        .filter(|package| package.join("Cargo.toml").is_file())
}
