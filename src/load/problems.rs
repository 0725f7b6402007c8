//! Loads the problems that a command selects, whichever layout each one has.

use super::discover::{self, Discovery, ProblemFolder, Selection};
use super::errors::{Mistakes, Unsupported};
use super::names::{PACKAGE_FILE, TEST_DIRS, is_polygon_package};
use super::purpose::Purpose;
use super::settings::locate_among;
use super::units::{Seconds, Size};
use super::workspace::Workspace;
use super::{contest, icpc, links, native, polygon};
use crate::files;
use crate::model::{Problem, Refusal, SUBMISSION_FOLDERS};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

const MAX_CASES: usize = 100_000;

/// Limits from the command line, which take the place of those in any settings file.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    pub time: Option<Seconds>,
    pub memory: Option<Size>,
}

#[derive(Clone)]
pub struct Loaded {
    pub problems: Vec<Problem>,
    /// The selected problems that cannot be judged.
    pub refused: Vec<Refusal>,
    /// What the sandbox must hide from solutions: the folders of problems and of cases, and the
    /// files that cases link to. Some may not exist.
    pub private_paths: Vec<PathBuf>,
    /// The workspace's problems, selected or not. It is empty if the workspace was not scanned.
    pub discovered: Vec<ProblemFolder>,
}

/// This fails if no problem is sound, or if `purpose` needs all of them to be. The one error then
/// lists the mistakes of all the selected problems.
pub fn load(
    workspace: &Workspace,
    selectors: &[String],
    overrides: Overrides,
    purpose: Purpose,
) -> Result<Loaded> {
    let mut selection = select_folders(workspace, selectors, purpose)?;
    if purpose.looks_for_programs() {
        selection.selected = contest::split(selection.selected, workspace)?;
    } else {
        contest::drop_nested_programs(&mut selection.selected, workspace);
    }
    let mut loaded = Loaded {
        problems: Vec::new(),
        refused: Vec::new(),
        private_paths: Vec::new(),
        discovered: selection.discovered,
    };
    for folder in loaded.discovered.iter().chain(&selection.selected) {
        loaded.private_paths.push(folder.dir.clone());
    }

    if workspace.marked && loaded.discovered.is_empty() {
        loaded
            .private_paths
            .extend_from_slice(&workspace.problem_dirs);
    }
    for folder in &selection.selected {
        loaded
            .private_paths
            .extend(folder.program.as_ref().map(|program| program.home.clone()));
        // A folder of cases can be a link to a place outside the problem's folder.
        for name in TEST_DIRS.into_iter().chain([icpc::DATA_DIR]) {
            loaded.private_paths.push(folder.dir.join(name));
        }
    }

    // The programs of one contest all have the same folder.
    loaded.private_paths.sort();
    loaded.private_paths.dedup();

    let mut all_mistakes = Mistakes::default();
    for folder in &selection.selected {
        let mut mistakes = Mistakes::default();
        let result = load_problem(workspace, folder, purpose, &mut mistakes);
        let mut unsupported = None;
        match result {
            // A program can be tried whatever is wrong with the cases.
            Ok(mut problem) if mistakes.is_empty() || purpose == Purpose::Try => {
                overrides.apply_to(&mut problem);
                loaded.add_problem(problem);
                continue;
            }
            // The sound problems' solutions must not read this one's cases either.
            Ok(mut problem) => loaded.hide_linked_files(&mut problem),
            Err(error) if error.is::<Unsupported>() => unsupported = Some(format!("{error:#}")),
            Err(error) => mistakes.add_error(&error),
        }
        let mut causes = mistakes.listed();
        causes.extend(unsupported);
        loaded.refused.push(Refusal {
            problem: folder.name.clone(),
            causes,
        });
        all_mistakes.append(mistakes);
    }
    if loaded.problems.is_empty() || !purpose.reports_broken_problems() {
        all_mistakes.into_result()?;
    }
    Ok(loaded)
}

/// The selected problems, without loading them.
pub fn find(workspace: &Workspace, selectors: &[String]) -> Result<Vec<ProblemFolder>> {
    match discover::select(workspace, selectors)? {
        Discovery::Problems(selection) => Ok(selection.selected),
        Discovery::NoProblem(no_problem) => Err(no_problem.into()),
    }
}

fn select_folders(
    workspace: &Workspace,
    selectors: &[String],
    purpose: Purpose,
) -> Result<Selection> {
    let no_problem = match discover::select(workspace, selectors)? {
        Discovery::Problems(selection) => return Ok(selection),
        Discovery::NoProblem(no_problem) => no_problem,
    };
    let selector = selectors.first().map_or(".", String::as_str);
    let dir = files::normalized(Path::new(selector));
    if !purpose.accepts_plain_folder() || !dir.is_dir() {
        return Err(no_problem.into());
    }
    let name = files::file_name(&dir);
    Ok(Selection {
        selected: vec![ProblemFolder {
            name,
            dir,
            program: None,
        }],
        discovered: Vec::new(),
    })
}

fn load_problem(
    workspace: &Workspace,
    folder: &ProblemFolder,
    purpose: Purpose,
    mistakes: &mut Mistakes,
) -> Result<Problem> {
    if let Err(cause) = folder.dir.metadata() {
        return Err(files::unreadable(&folder.dir, &cause));
    }
    let children = folder.children()?;
    let problem = match locate_among(&children, PACKAGE_FILE)? {
        Some(package_file) => icpc::load(folder, &package_file, mistakes)?,
        None if is_polygon_package(&folder.dir) => polygon::load(folder)?,
        None => native::load(workspace, folder, &children, purpose, mistakes)?,
    };
    ensure!(
        problem.suite.cases.len() <= MAX_CASES,
        "{} has more than the limit of {MAX_CASES} cases; split it up",
        files::shown(&folder.dir)
    );
    if purpose.needs_reference() {
        problem.references.required()?;
    }
    if purpose == Purpose::Check {
        require_expectations(&problem)?;
    }
    Ok(problem)
}

fn require_expectations(problem: &Problem) -> Result<()> {
    for submission in &problem.submissions {
        ensure!(
            !submission.expectation.rules.is_empty(),
            "the folder of {} names no verdict; use one of {}",
            files::shown(&submission.source.path),
            SUBMISSION_FOLDERS.join(", ")
        );
    }
    Ok(())
}

impl Overrides {
    fn apply_to(self, problem: &mut Problem) {
        if let Some(Seconds(time)) = self.time {
            problem.limits.solution.time = time;
            problem.time_rules.derived = false;
        }
        if let Some(Size(memory)) = self.memory {
            problem.limits.solution.memory = memory;
        }
    }
}

impl Loaded {
    /// How many problems were selected, sound or not.
    pub fn selected_count(&self) -> usize {
        self.problems.len() + self.refused.len()
    }

    /// The names of the problems that were selected, sound or not.
    pub fn selected_names(&self) -> Vec<&str> {
        let sound = self.problems.iter().map(|problem| problem.name.as_str());
        let refused = self.refused.iter().map(|refusal| refusal.problem.as_str());
        sound.chain(refused).collect()
    }

    /// For a problem that turns out to be broken after it was loaded.
    pub fn refuse(&mut self, problem: &Problem, error: &anyhow::Error) {
        self.problems.retain(|other| other.name != problem.name);
        self.refused.push(Refusal {
            problem: problem.name.clone(),
            causes: vec![format!("{error:#}")],
        });
    }

    fn add_problem(&mut self, mut problem: Problem) {
        self.hide_linked_files(&mut problem);
        self.problems.push(problem);
    }

    fn hide_linked_files(&mut self, problem: &mut Problem) {
        let linked_files = links::resolve(&problem.dir, &mut problem.suite.cases);
        self.private_paths.extend(linked_files);
    }
}
