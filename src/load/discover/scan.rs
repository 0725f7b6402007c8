//! Walks a tree of folders and decides which of them are problems.
//!
//! The walk goes from the top down and collects *candidates*: folders that hold proof or a hint of
//! a problem (see `Contents`). A candidate with proof is a problem. One with only a hint is a
//! problem unless there is another candidate below it.

use super::contents::{Contents, Nesting};
use crate::files;
use crate::load::contest::OwnProgram;
use crate::load::names::{TEST_DIRS, is_case_folder_name};
use crate::load::workspace::{PROBLEMS_DIR, Workspace};
use anyhow::{Result, bail};
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use tracing::debug;
use walkdir::WalkDir;

/// Directly inside a problem, a folder with one of these names is a part of that problem.
const PROBLEM_PARTS: [&str; 9] = [
    "input",
    "output",
    "solution",
    "submissions",
    "include",
    "validator",
    "generator",
    "checker",
    "interactor",
];
const INHERITED_STEMS: [&str; 5] = ["problem", "checker", "interactor", "validator", "generator"];
/// The files that mark a cache, a Python environment and a CMake build.
const TOOL_MARKERS: [&str; 3] = ["CACHEDIR.TAG", "pyvenv.cfg", "CMakeCache.txt"];
const MAX_FOLDERS: usize = 100_000;

/// A problem that has been found, but not yet loaded.
#[derive(Clone, Debug)]
pub struct ProblemFolder {
    pub name: String,
    pub dir: PathBuf,
    /// Set if the problem is a program that is not called `solution`, with its cases.
    pub program: Option<OwnProgram>,
}

impl ProblemFolder {
    /// The path that selects this problem in a command.
    pub fn selector(&self) -> &Path {
        match &self.program {
            Some(program) if !program.is_selected_by_folder => &program.path,
            _ => &self.dir,
        }
    }

    /// What lies directly in its folder, without what belongs to other programs.
    pub fn children(&self) -> Result<Vec<PathBuf>> {
        match &self.program {
            Some(program) if program.home == self.dir => Ok(program.children_of_home.clone()),
            _ => files::children(&self.dir),
        }
    }

    /// `children`, and the settings and helpers of the program's home that they do not replace.
    pub fn with_inherited(&self, children: &[PathBuf]) -> Vec<PathBuf> {
        let mut paths = children.to_vec();
        if let Some(program) = self
            .program
            .as_ref()
            .filter(|program| program.home != self.dir)
        {
            let stem_of = |path: &Path| path.file_stem().unwrap_or_default().to_ascii_lowercase();
            for path in &program.children_of_home {
                let stem = stem_of(path);
                if INHERITED_STEMS.iter().any(|name| stem == *name)
                    && !children.iter().any(|own| stem_of(own) == stem)
                {
                    paths.push(path.clone());
                }
            }
        }
        paths
    }

    /// Whichever of the usual names it has. It may not exist yet.
    pub fn tests_folder(&self) -> PathBuf {
        let candidates = TEST_DIRS.map(|name| self.dir.join(name));
        candidates
            .iter()
            .find(|dir| dir.is_dir())
            .unwrap_or(&candidates[0])
            .clone()
    }

    /// What the name of a new case starts with, so that no other program in the folder takes it.
    pub fn prefix_of_new_cases(&self) -> String {
        match &self.program {
            Some(program) if program.home == self.dir && program.needs_own_cases() => {
                format!("{}/", program.name)
            }
            _ => String::new(),
        }
    }
}

/// The problems at or below `top`, each named by its path from `name_base`.
pub fn find_problems(
    top: &Path,
    name_base: &Path,
    workspace: &Workspace,
) -> Result<Vec<ProblemFolder>> {
    let mut scan = Scan {
        workspace,
        candidates: BTreeMap::new(),
    };
    scan.collect_candidates(top)?;

    let mut problems = Vec::new();
    for (dir, contents) in &scan.candidates {
        if !contents.proves_problem() && scan.has_candidate_below(dir) {
            log_rejected(dir, "it has only a hint of one, and holds other problems");
            continue;
        }
        let name = problem_name(name_base, dir);
        debug!("{} is the problem {name}: {contents:?}", dir.display());
        problems.push(ProblemFolder {
            name,
            dir: dir.clone(),
            program: None,
        });
    }
    Ok(problems)
}

struct Scan<'a> {
    workspace: &'a Workspace,
    candidates: BTreeMap<PathBuf, Contents>,
}

impl Scan<'_> {
    fn collect_candidates(&mut self, top: &Path) -> Result<()> {
        let mut folder_count = 0;
        let mut walk = WalkDir::new(top).follow_links(true).into_iter();
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) if entry.file_type().is_dir() => entry,
                Ok(_) => continue,
                Err(error) if error.depth() > 0 && is_about_clutter(&error) => continue,
                // Loading that problem reports the error, unless its settings ignore the path.
                Err(error) if error.path().is_some_and(|path| self.is_in_problem(path)) => continue,
                Err(error) => match error.path() {
                    // It may be a link to a problem. Loading it reports the error.
                    Some(path) if error.depth() > 0 && !path.exists() => {
                        self.candidates
                            .insert(path.to_owned(), Contents::only_hint());
                        continue;
                    }
                    _ => return Err(files::walk_error(&error, top)),
                },
            };
            let dir = entry.path();
            if entry.depth() > 0
                && let Some(reason) = self.reason_to_skip(dir)
            {
                debug!("{} is not searched for problems: {reason}", dir.display());
                walk.skip_current_dir();
                continue;
            }
            if entry.depth() > files::MAX_DEPTH {
                return Err(files::too_deep(dir));
            }
            folder_count += 1;
            if folder_count > MAX_FOLDERS {
                bail!(
                    "{} holds more than {MAX_FOLDERS} folders; run judge nearer to the problems, \
                     or list their folders in judge.toml",
                    top.display()
                );
            }

            let contents = match self.contents_of(dir) {
                Ok(contents) => contents,
                Err(error) if entry.depth() == 0 => return Err(error),
                Err(error) => {
                    // It may be a problem. Loading it, or the problem that it lies in, meets the
                    // error again, and then the other problems can still be judged.
                    debug!("while looking for problems: {error:#}");
                    walk.skip_current_dir();
                    Contents::only_hint()
                }
            };
            if contents.has_package_file {
                // Everything in a package belongs to that package.
                walk.skip_current_dir();
            }
            match self.reason_to_reject(dir, &contents) {
                Some(reason) => log_rejected(dir, reason),
                None => {
                    self.candidates.insert(dir.to_owned(), contents);
                }
            }
        }
        Ok(())
    }

    /// Why neither `dir` nor anything below it can be a problem, for the log.
    fn reason_to_skip(&self, dir: &Path) -> Option<&'static str> {
        let name = dir.file_name()?;
        if is_problem_part(name) && dir.parent().is_some_and(|parent| self.is_proven(parent)) {
            Some("it is a part of the problem that holds it")
        } else if self.workspace.excluded_dir.as_deref() == Some(dir) {
            Some("it holds other people's files")
        } else if files::is_clutter(name) {
            Some("it is hidden, a backup, or left behind by a tool")
        } else if is_tool_folder(dir) {
            Some("it holds a tool's cache or dependencies")
        } else {
            None
        }
    }

    /// Why `dir` is not a candidate, for the log. Folders below it may still be.
    fn reason_to_reject(&self, dir: &Path, contents: &Contents) -> Option<&'static str> {
        if !contents.proves_problem() && !contents.has_hint {
            return Some("it has no solution, cases or settings");
        }
        let mut outer = dir
            .ancestors()
            .skip(1)
            .filter_map(|above| self.candidates.get(above));
        let nesting = if outer.any(|outer| outer.has_solution) {
            Nesting::InProblemWithSolution
        } else {
            Nesting::InPlainFolder
        };
        if self.is_in_problem(dir) && !contents.proves_nested_problem(nesting) {
            return Some(
                "it is inside a problem, and has neither settings nor both a solution and cases",
            );
        }
        None
    }

    /// What `dir` holds, with two rules that apply only in the workspace's `problems/` folder.
    fn contents_of(&self, dir: &Path) -> Result<Contents> {
        let mut contents = Contents::of(dir, &self.workspace.languages)?;
        let problems_dir = self.workspace.root.join(PROBLEMS_DIR);
        // Here even `task.yaml`, or a tests folder with no case in it, suggests a problem.
        // Elsewhere they could belong to any software project.
        if dir.starts_with(&problems_dir)
            && (contents.has_foreign_settings || dir.join(TEST_DIRS[0]).is_dir())
        {
            contents.has_hint = true;
        }
        // `problems/solution/` is a problem named "solution", not the solution of `problems/`.
        if dir == problems_dir && dir.join("solution").is_dir() {
            contents.has_solution = false;
        }
        Ok(contents)
    }

    /// Whether the walk has already found proof that `dir` is a problem.
    fn is_proven(&self, dir: &Path) -> bool {
        self.candidates
            .get(dir)
            .is_some_and(Contents::proves_problem)
    }

    fn is_in_problem(&self, path: &Path) -> bool {
        path.ancestors().skip(1).any(|above| self.is_proven(above))
    }

    fn has_candidate_below(&self, dir: &Path) -> bool {
        self.candidates
            .keys()
            .any(|other| other != dir && other.starts_with(dir))
    }
}

/// Whether a folder with this name, directly inside a problem, is a part of that problem.
pub fn is_problem_part(name: &OsStr) -> bool {
    let mut parts = PROBLEM_PARTS.iter().chain(&TEST_DIRS);
    parts.any(|part| name.eq_ignore_ascii_case(part)) || is_case_folder_name(name)
}

pub fn is_tool_folder(dir: &Path) -> bool {
    dir.ends_with("node_modules") || TOOL_MARKERS.iter().any(|name| dir.join(name).exists())
}

/// An editor's lock file, for example, is a link that leads nowhere, and is no reason to stop.
fn is_about_clutter(error: &walkdir::Error) -> bool {
    let name = error.path().and_then(Path::file_name);
    name.is_some_and(files::is_clutter)
}

fn problem_name(name_base: &Path, dir: &Path) -> String {
    let relative = files::name_within(name_base, dir);
    if relative.is_empty() {
        files::file_name(dir)
    } else {
        relative
    }
}

fn log_rejected(dir: &Path, reason: &str) {
    debug!("{} is not a problem: {reason}", dir.display());
}
