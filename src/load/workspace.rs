//! Finds the *workspace*: the folder that holds the problems, and `judge.toml` if there is one.
//!
//! `judge` can be started anywhere inside a workspace, so the workspace's root is searched for
//! upwards from the current folder.

use super::names::{PACKAGE_FILE, PROBLEM_FILE, is_polygon_package};
use super::settings::{SettingsFile, WorkspaceSettings, locate};
use crate::build::Languages;
use crate::files;
use crate::model::{Comparison, MIB};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use toml::Spanned;

pub const SETTINGS_FILE: &str = "judge.toml";
pub const PROBLEMS_DIR: &str = "problems";
const DEFAULT_CACHE_LIMIT: u64 = 1024 * MIB;

/// The folders of a problem from which a user is likely to run `judge`.
const PROBLEM_SUBFOLDERS: [&str; 4] = ["tests", "test", "submissions", "solution"];

pub struct Workspace {
    pub root: PathBuf,
    /// The folders that are searched for problems.
    pub problem_dirs: Vec<PathBuf>,
    /// Whether something, such as `judge.toml`, marks `root` as a workspace. If nothing does,
    /// `root` is just the folder where `judge` was started.
    pub marked: bool,
    /// A folder of other people's files, such as students' submissions, which is never searched
    /// for problems.
    pub excluded_dir: Option<PathBuf>,
    /// Where the settings are, or would be if there were any.
    pub settings_path: PathBuf,
    pub settings: WorkspaceSettings,
    /// The comparison that every problem inherits.
    pub comparison: Comparison,
    pub languages: Arc<Languages>,
    pub include_paths: Vec<PathBuf>,
}

impl Workspace {
    /// The workspace that contains the current folder. If there is none, the one that contains the
    /// first of `selectors` that is a path. If there is none either, the current folder itself.
    pub fn find(selectors: &[String]) -> Result<Self> {
        let current_dir = std::env::current_dir()
            .context("cannot tell which folder this is; change to one that exists")?;
        let marked_root = find_root(&current_dir).or_else(|| find_root(&first_path(selectors)?));
        let marked = marked_root.is_some();
        let root = marked_root.unwrap_or(current_dir);

        let settings_path = locate(&root, SETTINGS_FILE)?;
        let (settings, file) = SettingsFile::read::<WorkspaceSettings>(settings_path.as_deref())?;
        let settings_path = settings_path.unwrap_or_else(|| root.join(SETTINGS_FILE));
        let problem_dirs = match &settings.problems {
            Some(names) => existing_folders(&root, names, &file)?,
            None if root.join(PROBLEMS_DIR).is_dir() => vec![root.join(PROBLEMS_DIR)],
            None => vec![root.clone()],
        };
        let comparison = settings.comparison(Comparison::default(), &file)?;
        let languages = Languages::new(settings.languages.clone())
            .with_context(|| files::shown(&settings_path))?;
        let include_paths = existing_folders(&root, &settings.include_paths, &file)?;
        Ok(Self {
            root,
            problem_dirs,
            marked,
            excluded_dir: None,
            settings_path,
            settings,
            comparison,
            languages: Arc::new(languages),
            include_paths,
        })
    }

    /// The most that the build cache may keep, in bytes.
    pub fn cache_limit(&self) -> u64 {
        let limit = self.settings.cache_limit;
        limit.map_or(DEFAULT_CACHE_LIMIT, |size| size.0)
    }
}

fn first_path(selectors: &[String]) -> Option<PathBuf> {
    selectors
        .iter()
        .map(|selector| files::normalized(Path::new(selector)))
        .find(|path| path.exists())
}

/// The absolute paths of the folders that a setting lists. Each must exist.
fn existing_folders(
    root: &Path,
    names: &[Spanned<String>],
    file: &SettingsFile,
) -> Result<Vec<PathBuf>> {
    let mut dirs = Vec::new();
    for name in names {
        let dir = files::normalized(&root.join(name.get_ref()));
        if !dir.is_dir() {
            let message = format!("there is no folder {}", files::shown(&dir));
            return Err(file.error(name.span(), &message));
        }
        dirs.push(dir);
    }
    Ok(dirs)
}

/// The root of the workspace that contains `start`. The strongest evidence is tried first.
fn find_root(start: &Path) -> Option<PathBuf> {
    if let Some(dir) = start.ancestors().find(|dir| has_file(dir, SETTINGS_FILE)) {
        return Some(dir.to_owned());
    }
    if start.join(PROBLEMS_DIR).is_dir() {
        return Some(start.to_owned());
    }
    if let Some(problems_dir) = start.ancestors().find(|dir| dir.ends_with(PROBLEMS_DIR))
        && let Some(parent) = problems_dir.parent()
    {
        return Some(parent.to_owned());
    }
    // A problem that stands alone is its own workspace.
    let problem_dir = start.ancestors().find(|dir| is_problem_above(dir, start))?;
    Some(problem_dir.to_owned())
}

/// Tries the usual spellings of a lower-case name, because a folder far above the workspace may be
/// slow to list. A broken link counts, so that reading it reports the mistake.
fn has_file(dir: &Path, name: &str) -> bool {
    let capitalized = name[..1].to_uppercase() + &name[1..];
    [name, &capitalized, &name.to_uppercase()]
        .iter()
        .any(|spelling| dir.join(spelling).symlink_metadata().is_ok())
}

/// Whether `dir` is a problem and `start` lies in one of its subfolders.
fn is_problem_above(dir: &Path, start: &Path) -> bool {
    if dir != start && (has_file(dir, PACKAGE_FILE) || is_polygon_package(dir)) {
        return true;
    }
    let is_in_subfolder = PROBLEM_SUBFOLDERS
        .iter()
        .any(|name| start.starts_with(dir.join(name)));
    is_in_subfolder && has_solution_or_settings(dir)
}

/// Any `solution.*` counts, because the languages are not known until the root has been found.
fn has_solution_or_settings(dir: &Path) -> bool {
    match files::children(dir) {
        Ok(paths) => paths.iter().any(|path| {
            path.file_stem().is_some_and(|stem| stem == "solution")
                || files::file_name(path).eq_ignore_ascii_case(PROBLEM_FILE)
        }),
        Err(error) => {
            // Users often may not list the folders above their own, and those are not problems.
            tracing::debug!("while looking for the workspace's root: {error:#}");
            false
        }
    }
}
