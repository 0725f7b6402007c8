//! Picks the problems that the command line asks for.
//!
//! A *selector* is one argument that names problems. It is tried first as a name (`week1/a`), the
//! folder part of names (`week1`) or a glob (`week*`), and then as a path. The path may also
//! be that of a program, as `contest` explains.

use super::contents::is_program_named;
use super::scan::{ProblemFolder, find_problems};
use crate::build::Languages;
use crate::files;
use crate::load::contest;
use crate::load::pairing::standard_role;
use crate::load::workspace::Workspace;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

/// How alike, from 0 to 1, a problem's name must be to a mistyped selector to be suggested.
const MIN_SIMILARITY: f32 = 0.6;

/// The answer of a search that met no error.
pub enum Discovery {
    Problems(Selection),
    NoProblem(NoProblem),
}

pub struct Selection {
    /// In order of name.
    pub selected: Vec<ProblemFolder>,
    /// All the workspace's problems. It is empty if the workspace did not have to be scanned.
    pub discovered: Vec<ProblemFolder>,
}

/// There is no problem where one was asked for. To most commands, that is an error.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct NoProblem {
    message: String,
}

pub fn select(workspace: &Workspace, selectors: &[String]) -> Result<Discovery> {
    let selectors = selectors.iter().map(|text| Selector::new(text, workspace));
    let selectors = selectors.collect::<Result<Vec<_>>>()?;
    for selector in &selectors {
        selector.refuse_other_file(workspace)?;
    }

    let mut all = Vec::new();
    if needs_workspace_scan(workspace, &selectors) {
        for dir in &workspace.problem_dirs {
            all.extend(find_problems(dir, dir, workspace)?);
        }
    }

    let mut selected = Vec::new();
    if selectors.is_empty() {
        if all.is_empty() {
            let message = empty_workspace_message(workspace);
            return Ok(Discovery::NoProblem(NoProblem { message }));
        }
        selected = default_selection(workspace, &all);
    }
    // Every selector must match something. One message lists all those that do not.
    let mut unmatched = Vec::new();
    for selector in &selectors {
        let matched = selector.matching(workspace, &all)?;
        if matched.is_empty() {
            unmatched.push(no_match_message(selector.text, &all));
        }
        selected.extend(matched);
    }
    if !unmatched.is_empty() {
        let message = unmatched.join("\n");
        return Ok(Discovery::NoProblem(NoProblem { message }));
    }

    selected.sort_by(|left, right| {
        files::natural(&left.name, &right.name).then_with(|| left.dir.cmp(&right.dir))
    });
    selected.dedup_by(|left, right| left.selector() == right.selector());
    refuse_duplicate_names(&selected)?;
    Ok(Discovery::Problems(Selection {
        selected,
        discovered: all,
    }))
}

/// A test of whether a name such as `week1/a` equals `pattern`, lies below it, or matches it as a
/// glob.
pub fn name_matcher(pattern: &str) -> impl Fn(&str) -> bool {
    let glob = match globset::Glob::new(pattern) {
        Ok(glob) => Some(glob.compile_matcher()),
        // Text such as `a[1` is not a valid glob, but it can still be a name.
        Err(_) => None,
    };
    move |name| {
        let is_at_or_below = !pattern.is_empty() && Path::new(name).starts_with(pattern);
        is_at_or_below || glob.as_ref().is_some_and(|glob| glob.is_match(name))
    }
}

struct Selector<'a> {
    text: &'a str,
    /// The text as an absolute path, if such a file or folder exists.
    path: Option<PathBuf>,
    /// Set if the path is that of a program which is a problem of its own.
    program: Option<ProblemFolder>,
}

impl<'a> Selector<'a> {
    fn new(text: &'a str, workspace: &Workspace) -> Result<Self> {
        let path = files::normalized(Path::new(text));
        let mut program = None;
        if is_program_selector(text, &workspace.languages) {
            program = contest::problem_of(&path, workspace)?;
        }
        let path = path.exists().then_some(path);
        Ok(Self {
            text,
            path,
            program,
        })
    }

    /// Fails on a file such as `attempt.cpp` or `1.in`. The user wants that file to be judged, and
    /// judging its problem's reference solution instead could give a false pass.
    fn refuse_other_file(&self, workspace: &Workspace) -> Result<()> {
        let Some(path) = &self.path else {
            return Ok(());
        };
        if self.program.is_some() || !path.is_file() || may_be_executable(path) {
            return Ok(());
        }
        let stands_for_problem = path.file_stem().is_some_and(|stem| stem == "problem")
            || is_program_named(path, "solution", &workspace.languages);
        if stands_for_problem {
            return Ok(());
        }
        let flag = match standard_role(&files::file_name(path)) {
            Some(_) => "--case",
            None => "--solution",
        };
        let text = self.text;
        bail!("{text} is a file, not a problem; to judge it, write `{flag} {text}`");
    }

    fn matching(&self, workspace: &Workspace, all: &[ProblemFolder]) -> Result<Vec<ProblemFolder>> {
        if let Some(problem) = &self.program {
            return Ok(vec![problem.clone()]);
        }
        let named = by_name(all, self.text);
        if !named.is_empty() {
            return Ok(named);
        }
        let path = match &self.path {
            Some(path) if !may_be_executable(path) => path,
            _ => return Ok(Vec::new()),
        };
        let known = by_path(all, path);
        if !known.is_empty() {
            return Ok(known);
        }

        // The path may lie outside the folders that were scanned.
        let dir = if path.is_dir() {
            path
        } else {
            path.parent().unwrap_or(path)
        };
        let name_base = if dir.starts_with(&workspace.root) {
            &workspace.root
        } else {
            dir
        };
        find_problems(dir, name_base, workspace)
    }
}

/// Whether the text names a source file other than a reference, or is a path to an executable.
pub fn is_program_selector(text: &str, languages: &Languages) -> bool {
    let path = Path::new(text);
    let is_source =
        languages.of_file(path).is_some() && !is_program_named(path, "solution", languages);
    (is_source && path.is_file())
        || (text.contains(['/', '.'])
            && languages.of_file(path).is_none()
            && files::is_executable(path))
}

/// An executable is often named after its problem. So a selector that is also the name of a file
/// with no extension is read as a name only.
fn may_be_executable(path: &Path) -> bool {
    path.extension().is_none() && !path.is_dir()
}

/// The root of an unmarked workspace may be a whole home folder, which is slow to scan. If every
/// selector is a path, scanning those paths is enough.
fn needs_workspace_scan(workspace: &Workspace, selectors: &[Selector<'_>]) -> bool {
    let names_a_folder = selectors.iter().any(|selector| selector.program.is_none());
    (workspace.marked && names_a_folder)
        || selectors.is_empty()
        || selectors.iter().any(|selector| selector.path.is_none())
}

/// With no selector, the current folder selects. At the workspace's root, or in a folder that has
/// nothing to do with any problem, every problem is selected.
fn default_selection(workspace: &Workspace, all: &[ProblemFolder]) -> Vec<ProblemFolder> {
    let current_dir = files::normalized(Path::new("."));
    if current_dir != workspace.root {
        let here = by_path(all, &current_dir);
        if !here.is_empty() {
            return here;
        }
    }
    all.to_vec()
}

/// An exact name selects that problem alone, even if there are others below it.
fn by_name(all: &[ProblemFolder], selector: &str) -> Vec<ProblemFolder> {
    let selector = selector.trim_end_matches('/');
    if let Some(exact) = all.iter().find(|problem| problem.name == selector) {
        return vec![exact.clone()];
    }
    let matches = name_matcher(selector);
    all.iter()
        .filter(|problem| matches(&problem.name))
        .cloned()
        .collect()
}

/// The innermost problem that contains `path`. If there is none, the problems below `path`.
fn by_path(all: &[ProblemFolder], path: &Path) -> Vec<ProblemFolder> {
    let path = resolve_links(path);
    let innermost = all
        .iter()
        .filter(|problem| path.starts_with(resolve_links(&problem.dir)))
        .max_by_key(|problem| problem.dir.as_os_str().len());
    if let Some(problem) = innermost {
        return vec![problem.clone()];
    }
    all.iter()
        .filter(|problem| resolve_links(&problem.dir).starts_with(&path))
        .cloned()
        .collect()
}

/// A path that cannot be resolved is compared as it was written.
fn resolve_links(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

fn empty_workspace_message(workspace: &Workspace) -> String {
    let dirs: Vec<_> = workspace
        .problem_dirs
        .iter()
        .map(|dir| dir.display().to_string())
        .collect();
    format!(
        "found no problems in {}; a problem is a folder with a solution and a pair of files \
         such as 1.in and 1.out, and `judge init` makes an example",
        dirs.join(" or ")
    )
}

fn no_match_message(selector: &str, all: &[ProblemFolder]) -> String {
    let names: Vec<_> = all.iter().map(|problem| problem.name.as_str()).collect();
    let advice = match similar::get_close_matches(selector, &names, 1, MIN_SIMILARITY).first() {
        Some(closest) => format!("did you mean \"{closest}\"?"),
        None => "`judge list` shows those that there are".to_owned(),
    };
    format!("no problem matches \"{selector}\"; {advice}")
}

/// Reports tell problems apart by name. `problems` must be sorted by name.
fn refuse_duplicate_names(problems: &[ProblemFolder]) -> Result<()> {
    for [first, second] in problems.array_windows() {
        if first.name == second.name {
            bail!(
                "{} and {} are both the problem \"{}\"; rename one",
                files::shown(&first.dir),
                files::shown(&second.dir),
                first.name
            );
        }
    }
    Ok(())
}
