//! `judge init` and `judge new`: a small problem that already passes.

use crate::files::{self, Draft, Existing};
use crate::load::{PROBLEMS_DIR, SETTINGS_FILE, Workspace, is_case_name};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};

const SOLUTIONS: [(&str, &str, &str); 4] = [
    ("rust", "solution.rs", include_str!("templates/solution.rs")),
    ("c", "solution.c", include_str!("templates/solution.c")),
    (
        "cpp",
        "solution.cpp",
        include_str!("templates/solution.cpp"),
    ),
    (
        "python",
        "solution.py",
        include_str!("templates/solution.py"),
    ),
];

pub fn languages() -> [&'static str; 4] {
    SOLUTIONS.map(|(language, ..)| language)
}

/// Returns the files written.
pub fn init(root: &Path, language: &str) -> Result<Vec<PathBuf>> {
    let settings = root.join(SETTINGS_FILE);
    ensure!(
        !settings.exists(),
        "{} already exists; `judge new NAME` adds a problem to this workspace",
        files::shown(&settings)
    );
    let mut contents = vec![(settings, include_str!("templates/judge.toml"))];
    contents.extend(problem(&root.join(PROBLEMS_DIR).join("sum"), language)?);
    write(contents)
}

pub fn new(workspace: &Workspace, name: &str, language: &str) -> Result<Vec<PathBuf>> {
    let name = name.trim_end_matches('/');
    ensure!(
        is_case_name(name),
        "\"{name}\" cannot name a problem; use a name such as two-sum or week1/a"
    );
    let Some(home) = workspace.problem_dirs.first() else {
        bail!("`problems` in {SETTINGS_FILE} is empty; list a folder there")
    };
    // Making problems/ beside existing problems would hide them from discovery.
    let is_empty = files::children(home)?.iter().all(|path| !path.is_dir());
    let home = if *home == workspace.root && workspace.settings.problems.is_none() && is_empty {
        home.join(PROBLEMS_DIR)
    } else {
        home.clone()
    };
    write(problem(&home.join(name), language)?)
}

fn problem(dir: &Path, language: &str) -> Result<Vec<(PathBuf, &'static str)>> {
    ensure!(
        files::children(dir)?.is_empty() && !dir.is_file(),
        "{} already exists; choose another name",
        files::shown(dir)
    );
    let Some(&(_, file, solution)) = SOLUTIONS.iter().find(|(name, ..)| *name == language) else {
        bail!("there is no template for {language}")
    };
    let contents = [
        (file, solution),
        ("statement.md", include_str!("templates/statement.md")),
        ("problem.toml", include_str!("templates/problem.toml")),
        ("tests/sample/1.in", "1 2\n"),
        ("tests/sample/1.out", "3\n"),
    ];
    Ok(contents.map(|(name, text)| (dir.join(name), text)).into())
}

fn write(contents: Vec<(PathBuf, &str)>) -> Result<Vec<PathBuf>> {
    let drafts = contents
        .iter()
        .map(|(path, text)| Draft::of(path, text.as_bytes()))
        .collect::<Result<Vec<_>>>()?;
    drafts
        .into_iter()
        .try_for_each(|draft| draft.publish(Existing::Keep))?;
    Ok(contents.into_iter().map(|(path, _)| path).collect())
}
