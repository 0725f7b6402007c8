//! The folder that `judge` works in, and its settings.

use super::settings::{SettingsFile, WorkspaceSettings};
use crate::build::Languages;
use crate::files;
use crate::model::{Comparison, MIB};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use toml::Spanned;

pub const SETTINGS_FILE: &str = "judge.toml";
pub const PROBLEMS_DIR: &str = "problems";

pub struct Workspace {
    pub root: PathBuf,
    /// Where problems are looked for.
    pub problem_dirs: Vec<PathBuf>,
    /// False when nothing marks `root` as a workspace, and it is just where `judge` was started.
    pub marked: bool,
    /// A folder of other people's files, which discovery stays out of.
    pub foreign: Option<PathBuf>,
    pub settings: WorkspaceSettings,
    pub comparison: Comparison,
    pub languages: Arc<Languages>,
    pub include_paths: Vec<PathBuf>,
}

impl Workspace {
    /// The workspace around the current folder, or failing that, around the first path among
    /// `selectors`.
    pub fn find(selectors: &[String]) -> Result<Self> {
        let current = std::env::current_dir()
            .context("cannot tell which folder this is; change to one that exists")?;
        let named = selectors
            .iter()
            .map(|selector| files::normalized(Path::new(selector)))
            .find(|path| path.exists());
        let marked = root_around(&current).or_else(|| root_around(&named?));
        let root = marked.clone().unwrap_or(current);
        let path = root.join(SETTINGS_FILE);
        let (settings, file): (WorkspaceSettings, _) = SettingsFile::read(&path)?;
        let folder = |name: &Spanned<String>| {
            let dir = files::normalized(&root.join(name.get_ref()));
            if dir.is_dir() {
                Ok(dir)
            } else {
                Err(file.error(
                    name.span(),
                    &format!("there is no folder {}", files::shown(&dir)),
                ))
            }
        };
        let problem_dirs = match &settings.problems {
            Some(names) => names.iter().map(folder).collect::<Result<_>>()?,
            None => vec![
                Some(root.join(PROBLEMS_DIR))
                    .filter(|dir| dir.is_dir())
                    .unwrap_or(root.clone()),
            ],
        };
        Ok(Self {
            marked: marked.is_some(),
            foreign: None,
            comparison: settings.comparison(Comparison::default(), &file)?,
            languages: Arc::new(
                Languages::new(settings.languages.clone()).with_context(|| files::shown(&path))?,
            ),
            include_paths: settings
                .include_paths
                .iter()
                .map(folder)
                .collect::<Result<_>>()?,
            problem_dirs,
            settings,
            root,
        })
    }

    pub fn cache_limit(&self) -> u64 {
        self.settings
            .cache_limit
            .map_or(1024 * MIB, |limit| limit.0)
    }
}

fn root_around(start: &Path) -> Option<PathBuf> {
    let with_settings = start
        .ancestors()
        .find(|dir| dir.join(SETTINGS_FILE).symlink_metadata().is_ok());
    let with_problems = || start.join(PROBLEMS_DIR).is_dir().then_some(start);
    let above_problems = || {
        start
            .ancestors()
            .find(|dir| dir.ends_with(PROBLEMS_DIR))?
            .parent()
    };
    let has_solution = |dir: &Path| {
        files::children(dir).is_ok_and(|all| {
            all.iter().any(|path| {
                path.file_stem().is_some_and(|stem| stem == "solution")
                    || path.ends_with("problem.toml")
            })
        })
    };
    let owns_start = |dir: &&Path| {
        let within = |part: &str| start.starts_with(dir.join(part));
        (*dir != start && dir.join("problem.yaml").exists())
            || (["tests", "test", "submissions", "solution"]
                .into_iter()
                .any(within)
                && has_solution(dir))
    };
    let problem_above = || start.ancestors().find(owns_start);
    with_settings
        .or_else(with_problems)
        .or_else(above_problems)
        .or_else(problem_above)
        .map(Path::to_owned)
}
