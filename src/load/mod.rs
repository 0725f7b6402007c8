//! From settings and folders to problems.

mod cases;
mod discover;
mod groups;
mod icpc;
mod links;
mod native;
mod settings;
mod units;
mod workspace;

pub use cases::{TEST_DIRS, expected_path};
pub use discover::{ProblemFolder, name_matcher};
pub use settings::{ProblemSettings, WorkspaceSettings};
pub use units::{Seconds, Size};
pub use workspace::{PROBLEMS_DIR, SETTINGS_FILE, Workspace};

use crate::files;
use crate::model::Problem;
use anyhow::{Result, bail};
use std::path::PathBuf;

const LISTED_ERRORS: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The problem must be whole.
    JudgeReference,
    /// It must be whole, but for its reference.
    JudgeOthers,
    /// Cases and expected files are about to be written, so they may be missing.
    Author,
    /// Like `Author`, and a folder with nothing of a problem in it yet will do.
    Stress,
}

/// What flags say, over every settings file.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    pub time: Option<Seconds>,
    pub memory: Option<Size>,
}

pub struct Loaded {
    pub problems: Vec<Problem>,
    /// Problems that use a feature which `judge` lacks. The others can still be judged.
    pub refused: Vec<Refusal>,
    /// Every folder of problems or cases that was come across.
    pub private_paths: Vec<PathBuf>,
    /// The workspace's problems, selected or not.
    pub discovered: Vec<ProblemFolder>,
}

/// A problem that is not judged, and why.
#[derive(Debug, thiserror::Error)]
#[error("{problem}: {message}")]
pub struct Refusal {
    pub problem: String,
    pub message: String,
}

/// A feature that would change a verdict or a score.
#[derive(Debug)]
struct Unsupported(String);

impl std::fmt::Display for Unsupported {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "not judged, because judge does not support {}", self.0)
    }
}

impl std::error::Error for Unsupported {}

/// Every fault of every selected problem is in the one error.
pub fn load(
    workspace: &Workspace,
    selectors: &[String],
    overrides: Overrides,
    purpose: Purpose,
) -> Result<Loaded> {
    let (selected, all) = match discover::select(workspace, selectors) {
        Err(error) if purpose == Purpose::Stress => {
            let dir = files::normalized(selectors.first().map_or(".", String::as_str).as_ref());
            (
                vec![
                    Some(ProblemFolder {
                        name: files::file_name(&dir),
                        dir,
                    })
                    .filter(|found| found.dir.is_dir())
                    .ok_or(error)?,
                ],
                Vec::new(),
            )
        }
        selected => selected?,
    };
    let mut loaded = Loaded {
        problems: Vec::new(),
        refused: Vec::new(),
        private_paths: all
            .iter()
            .chain(&selected)
            .map(|found| found.dir.clone())
            .collect(),
        discovered: all,
    };
    let mut errors = Vec::new();
    for found in &selected {
        let is_package = found.dir.join("problem.yaml").exists();
        match if is_package {
            icpc::load(found, &mut errors)
        } else {
            native::load(workspace, found, purpose, &mut errors)
        } {
            Ok(problem) if problem.suite.cases.len() > cases::MAX_CASES => errors.push(format!(
                "{} has more than the limit of {} cases; split it up",
                files::shown(&found.dir),
                cases::MAX_CASES
            )),
            Ok(mut problem) => {
                if let Some(Seconds(time)) = overrides.time {
                    (problem.limits.solution.time, problem.time_rules.derived) = (time, false);
                }
                problem.limits.solution.memory = overrides
                    .memory
                    .map_or(problem.limits.solution.memory, |memory| memory.0);
                if purpose == Purpose::JudgeReference
                    && let Err(missing) = problem.references.required()
                {
                    errors.push(missing.to_string());
                }
                loaded.private_paths.extend(
                    TEST_DIRS
                        .iter()
                        .chain(&["data"])
                        .map(|name| problem.dir.join(name)),
                );
                loaded
                    .private_paths
                    .extend(links::resolve(&problem.dir, &mut problem.suite.cases));
                loaded.problems.push(problem);
            }
            Err(error) if error.is::<Unsupported>() => loaded.refused.push(Refusal {
                problem: found.name.clone(),
                message: format!("{error:#}"),
            }),
            Err(error) => errors.push(format!("{error:#}")),
        }
    }
    match errors.len() {
        0 => Ok(loaded),
        1 => bail!("{}", errors[0]),
        count => {
            let more =
                (count > LISTED_ERRORS).then(|| format!("and {} more", count - LISTED_ERRORS));
            let listed: Vec<_> = errors.into_iter().take(LISTED_ERRORS).chain(more).collect();
            bail!("{count} things to put right first:\n{}", listed.join("\n"))
        }
    }
}

/// Whether this can name a case or a problem: a path that stays below its folder, and that
/// discovery would not pass over.
pub fn is_case_name(name: &str) -> bool {
    name.split('/').all(|part| {
        !part.is_empty() && !files::is_clutter(part.as_ref()) && !part.contains(char::is_control)
    })
}

/// The selected problems, without loading them.
pub fn find(workspace: &Workspace, selectors: &[String]) -> Result<Vec<ProblemFolder>> {
    Ok(discover::select(workspace, selectors)?.0)
}

/// Whether a file of this name could be a case, a program or settings.
pub fn is_problem_file(path: &std::path::Path, languages: &crate::build::Languages) -> bool {
    cases::role_of(&files::file_name(path)).is_some()
        || path
            .extension()
            .is_some_and(|own| own == "toml" || own == "yaml")
        || languages.iter().any(|language| language.is_code(path))
}
