//! Finds the folders that are problems, and those among them that the user means.

use super::cases::{TEST_DIRS, role_of};
use super::workspace::{PROBLEMS_DIR, Workspace};
use crate::build::Languages;
use crate::files;
use anyhow::{Result, bail};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Parts of a problem, which are never problems themselves.
#[rustfmt::skip]
const PARTS: [&str; 11] = [
    "tests", "test", "input", "output", "solution", "submissions", "include", "validator", "generator", "checker", "interactor",
];
const MAX_FOLDERS: usize = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub name: String,
    pub dir: PathBuf,
}

/// What a folder holds that belongs to a problem.
#[derive(Default)]
struct Signs {
    package: bool,
    settings: bool,
    solution: bool,
    /// In a folder of their own, or as both inputs and expected files.
    cases: bool,
    /// Such as a lone input, which could as well be `MANIFEST.in`.
    trace: bool,
}

/// The problems meant by `selectors`, and all that the workspace was found to have.
pub fn select(workspace: &Workspace, selectors: &[String]) -> Result<(Vec<Found>, Vec<Found>)> {
    let paths: Vec<_> = selectors
        .iter()
        .map(|selector| Some(files::normalized(Path::new(selector))).filter(|path| path.exists()))
        .collect();
    for (selector, path) in selectors.iter().zip(&paths).filter_map(|(selector, path)| {
        Some((selector, path.as_ref().filter(|path| path.is_file())?))
    }) {
        // Judging the reference in place of the file that was meant would be a false pass.
        let flag = if role_of(&files::file_name(path)).is_some() {
            "--case"
        } else {
            "--solution"
        };
        let stands_for_problem = path.file_stem().is_some_and(|stem| stem == "problem")
            || is_program_named(path, "solution", &workspace.languages);
        // An executable is often named for its problem.
        if !stands_for_problem && path.extension().is_some() {
            bail!("{selector} is a file, not a problem; to judge it, write `{flag} {selector}`");
        }
    }
    // An unmarked folder may be a whole home, which is not to be searched without need.
    let by_path_alone = !workspace.marked && !paths.is_empty() && paths.iter().all(Option::is_some);
    let mut all = Vec::new();
    for dir in workspace.problem_dirs.iter().filter(|_| !by_path_alone) {
        all.extend(search(dir, dir, workspace)?);
    }
    let mut chosen = Vec::new();
    let mut unmatched = Vec::new();
    if selectors.is_empty() {
        let current = files::normalized(Path::new("."));
        let here = if current == workspace.root {
            Vec::new()
        } else {
            at_path(&all, &current)
        };
        chosen = if here.is_empty() { all.clone() } else { here };
        if chosen.is_empty() {
            let places: Vec<_> = workspace
                .problem_dirs
                .iter()
                .map(|dir| dir.display().to_string())
                .collect();
            bail!(
                "found no problems in {}; a problem is a folder with a solution and a pair of files such as 1.in and 1.out, and `judge init` makes an example",
                places.join(" or ")
            );
        }
    }
    for (selector, path) in selectors.iter().zip(paths) {
        let mut found = by_name(&all, selector);
        if let Some(path) = path
            .as_ref()
            .filter(|path| found.is_empty() && (path.is_dir() || path.extension().is_some()))
        {
            found = at_path(&all, path);
            if found.is_empty() {
                let dir = if path.is_dir() {
                    path
                } else {
                    path.parent().unwrap_or(path)
                };
                let base = if dir.starts_with(&workspace.root) {
                    &workspace.root
                } else {
                    dir
                };
                found = search(dir, base, workspace)?;
            }
        }
        unmatched.extend(found.is_empty().then(|| no_match(selector, &all)));
        chosen.extend(found);
    }
    if !unmatched.is_empty() {
        bail!("{}", unmatched.join("\n"));
    }
    chosen.sort_by(|a, b| files::natural(&a.name, &b.name).then_with(|| a.dir.cmp(&b.dir)));
    chosen.dedup_by(|a, b| a.dir == b.dir);
    if let Some([a, b]) = chosen.array_windows().find(|[a, b]| a.name == b.name) {
        bail!(
            "{} and {} are both the problem \"{}\"; rename one",
            files::shown(&a.dir),
            files::shown(&b.dir),
            a.name
        );
    }
    Ok((chosen, all))
}

fn by_name(all: &[Found], selector: &str) -> Vec<Found> {
    let selector = selector.trim_end_matches('/');
    if let Some(exact) = all.iter().find(|found| found.name == selector) {
        return vec![exact.clone()];
    }
    let matches = name_matcher(selector);
    all.iter()
        .filter(|found| matches(&found.name))
        .cloned()
        .collect()
}

/// Whether a name such as `week1/a` is `pattern`, matches it as a glob, or lies below it.
pub fn name_matcher(pattern: &str) -> impl Fn(&str) -> bool {
    let glob = globset::Glob::new(pattern)
        .ok()
        .map(|glob| glob.compile_matcher());
    move |name| {
        Path::new(name).starts_with(pattern) && !pattern.is_empty()
            || glob.as_ref().is_some_and(|glob| glob.is_match(name))
    }
}

/// The innermost problem that holds `path`, or else those that it holds.
fn at_path(all: &[Found], path: &Path) -> Vec<Found> {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let path = real(path);
    match all
        .iter()
        .filter(|found| path.starts_with(real(&found.dir)))
        .max_by_key(|found| found.dir.as_os_str().len())
    {
        Some(around) => vec![around.clone()],
        None => all
            .iter()
            .filter(|found| real(&found.dir).starts_with(&path))
            .cloned()
            .collect(),
    }
}

fn no_match(selector: &str, all: &[Found]) -> String {
    let names: Vec<_> = all.iter().map(|found| found.name.as_str()).collect();
    match similar::get_close_matches(selector, &names, 1, 0.6).first() {
        Some(close) => format!("no problem matches \"{selector}\"; did you mean \"{close}\"?"),
        None => {
            format!("no problem matches \"{selector}\"; `judge list` shows those that there are")
        }
    }
}

/// The problems at or below `top`, named by their path from `base`.
fn search(top: &Path, base: &Path, workspace: &Workspace) -> Result<Vec<Found>> {
    let mut candidates = BTreeMap::<PathBuf, Signs>::new();
    let mut folders = 0;
    let mut walk = WalkDir::new(top).follow_links(true).into_iter();
    while let Some(entry) = walk.next() {
        let entry = match entry {
            Ok(entry) if entry.file_type().is_dir() => entry,
            Ok(_) => continue,
            Err(error)
                if error.depth() > 0
                    && error
                        .path()
                        .and_then(Path::file_name)
                        .is_some_and(files::is_clutter) =>
            {
                continue;
            }
            Err(error) => return Err(files::walk_error(&error, top)),
        };
        let (dir, name) = (entry.path(), entry.file_name());
        let owner = dir
            .ancestors()
            .skip(1)
            .find_map(|above| candidates.get(above).filter(|signs| signs.is_certain()));
        let is_part = dir
            .parent()
            .and_then(|parent| candidates.get(parent))
            .is_some_and(Signs::is_certain)
            && PARTS.iter().any(|part| name.eq_ignore_ascii_case(part));
        if entry.depth() > 0
            && (is_part
                || workspace.foreign.as_deref() == Some(dir)
                || files::is_clutter(name)
                || name == "node_modules"
                || dir.join("CACHEDIR.TAG").exists())
        {
            walk.skip_current_dir();
            continue;
        }
        folders += 1;
        if entry.depth() > files::MAX_DEPTH {
            return Err(files::too_deep(dir));
        } else if folders > MAX_FOLDERS {
            bail!(
                "{} holds more than {MAX_FOLDERS} folders; run judge nearer to the problems, or list their folders in judge.toml",
                top.display()
            );
        }
        let mut signs = Signs::of(dir, &workspace.languages)?;
        // Below problems/, a tests folder can mean nothing else; and problems/solution is a problem's name.
        signs.trace |=
            dir.starts_with(workspace.root.join(PROBLEMS_DIR)) && dir.join(TEST_DIRS[0]).is_dir();
        signs.solution &=
            dir != workspace.root.join(PROBLEMS_DIR) || !dir.join("solution").is_dir();
        if signs.package {
            walk.skip_current_dir();
        }
        // Inside a problem, a folder of scratch files or of other solutions is no second problem.
        let whole = signs.package || signs.settings || (signs.solution && signs.cases);
        if if owner.is_some() {
            whole
        } else {
            signs.is_certain() || signs.trace
        } {
            candidates.insert(dir.to_owned(), signs);
        }
    }
    let holds_others = |dir: &Path| {
        candidates
            .keys()
            .any(|other| other != dir && other.starts_with(dir))
    };
    let problems = candidates
        .iter()
        .filter(|(dir, signs)| signs.is_certain() || !holds_others(dir));
    let name = |dir: &Path| {
        Some(files::name_within(base, dir))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| files::file_name(dir))
    };
    Ok(problems
        .map(|(dir, _)| Found {
            name: name(dir),
            dir: dir.clone(),
        })
        .collect())
}

impl Signs {
    fn of(dir: &Path, languages: &Languages) -> Result<Self> {
        let mut signs = Self::default();
        let mut roles = Vec::new();
        for path in files::children(dir)? {
            let name = files::file_name(&path).to_lowercase();
            signs.trace |= name == "statement.md"
                || (name.starts_with("solution.")
                    && ![".md", ".txt", ".pdf", ".tex"]
                        .iter()
                        .any(|prose| name.ends_with(prose)));
            signs.package |= name == "problem.yaml";
            signs.settings |= name == "problem.toml";
            signs.solution |= is_program_named(&path, "solution", languages);
            if (TEST_DIRS.contains(&name.as_str()) || name == "input") && path.is_dir() {
                // Unless it is a problem that happens to be called so.
                let is_problem = path.join("problem.toml").exists()
                    || files::children(&path)?
                        .iter()
                        .any(|inner| is_program_named(inner, "solution", languages));
                signs.cases |= !is_problem
                    && files::walk(&path, true)
                        .flatten()
                        .any(|entry| role_of(&entry.file_name().to_string_lossy()).is_some());
            } else if name != "a.out" {
                roles.extend(role_of(&name).map(|(role, _)| role));
            }
        }
        signs.trace |= !roles.is_empty();
        signs.cases |= roles.iter().any(|role| *role != roles[0]);
        Ok(signs)
    }

    fn is_certain(&self) -> bool {
        self.package || self.settings || self.solution || self.cases
    }
}

/// `STEM.ext` in a known language, or a folder `STEM`.
pub fn is_program_named(path: &Path, stem: &str, languages: &Languages) -> bool {
    let named =
        |name: Option<&std::ffi::OsStr>| name.is_some_and(|name| name.eq_ignore_ascii_case(stem));
    (named(path.file_stem()) && languages.of_file(path).is_some())
        || (named(path.file_name()) && path.is_dir())
}
