//! `judge run --watch`: decides what to judge again when files change.
//!
//! A *save* is a change to a source file, a case, a settings file or a folder. A problem is *stale*
//! if it has not been judged since the last save that affects it. A *round* judges the stale
//! problems, and is cancelled by the next save.
//!
//! | Module | Job |
//! |---|---|
//! | `saves` | Notices saves |
//! | `stale` | Which problems a save affects |
//! | `round` | The order in which a round judges, and how it can end |

mod round;
mod saves;
mod stale;

pub use round::{Round, ShowFailure};

use super::run::RunRequest;
use crate::files;
use crate::load::{self, ProblemFolder, Workspace};
use crate::workflow::Context;
use anyhow::Result;
use round::Rounds;
use saves::{SaveWatcher, Saves};
use stale::StaleProblems;
use std::collections::BTreeMap;
use std::path::PathBuf;

pub struct Watch<'a> {
    selectors: &'a [String],
    request: RunRequest<'a>,
    watcher: SaveWatcher,
    selected: Vec<ProblemFolder>,
    stale: StaleProblems,
    rounds: Rounds,
}

impl<'a> Watch<'a> {
    /// Starts with all the selected problems stale. `judge` itself writes the `report_paths`, so a
    /// change to them is not a save.
    pub fn start(
        selectors: &'a [String],
        request: RunRequest<'a>,
        report_paths: Vec<PathBuf>,
    ) -> Result<Self> {
        let mut watch = Self {
            selectors,
            request,
            watcher: SaveWatcher::new(report_paths)?,
            selected: Vec::new(),
            stale: StaleProblems::default(),
            rounds: Rounds::default(),
        };
        watch.find_stale_problems(&Saves::default())?;
        Ok(watch)
    }

    pub fn has_stale_problems(&self) -> bool {
        !self.stale.dirs().is_empty()
    }

    /// The selectors that load the problems for the next round.
    pub fn stale_selectors(&self) -> Vec<String> {
        let stale = self
            .selected
            .iter()
            .filter(|problem| self.stale.dirs().contains(&problem.dir));
        stale
            .map(|problem| problem.selector().to_string_lossy().into())
            .collect()
    }

    pub fn mark_all_judged(&mut self) {
        self.stale.mark_all_judged();
    }

    /// A function that tells whether there has been a save since the last `wait_for_saves`.
    pub fn new_save_check(&self) -> impl Fn() -> bool + Send + Sync + use<> {
        self.watcher.new_save_check()
    }

    /// Judges the problems that `context` has loaded.
    pub fn judge_round(
        &mut self,
        context: Context<'_>,
        show_failure: Option<ShowFailure<'_>>,
    ) -> Result<Round> {
        let mut files_by_dir = BTreeMap::<&PathBuf, Vec<PathBuf>>::new();
        // What a program includes or imports may have changed with the save.
        for problem in &context.loaded.problems {
            let sources = stale::source_files(context.engine, problem, self.request.solutions);
            // The programs of one contest share their folder.
            files_by_dir
                .entry(&problem.dir)
                .or_default()
                .extend(sources);
        }
        for (dir, paths) in files_by_dir {
            for path in &paths {
                self.watcher.watch_file(path)?;
            }
            self.stale.set_source_files(dir, paths);
        }
        self.rounds.judge(context, &self.request, show_failure)
    }

    /// Waits for saves, and marks the problems that they affect as stale. Returns early if
    /// `is_cancelled`. After an error, it can be called again.
    pub fn wait_for_saves(&mut self, is_cancelled: impl Fn() -> bool) -> Result<()> {
        let Some(saves) = self.watcher.wait(is_cancelled)? else {
            return Ok(());
        };
        let result = self.find_stale_problems(&saves);
        if result.is_err() {
            // It is not known what these saves affect. After the next save, every problem will
            // count as new and be judged.
            self.stale = StaleProblems::default();
        }
        result
    }

    /// Looks for the problems again, because a save may have added or removed some.
    fn find_stale_problems(&mut self, saves: &Saves) -> Result<()> {
        let workspace = Workspace::find(self.selectors)?;
        self.watcher.set_languages(workspace.languages.clone());
        self.selected = load::find(&workspace, self.selectors)?;
        let problem_dirs: Vec<_> = self
            .selected
            .iter()
            .map(|problem| problem.dir.clone())
            .collect();
        let shared_paths = self.paths_that_affect_every_problem(&workspace);

        if self.selectors.is_empty() {
            // New problems will appear in these folders.
            for dir in &workspace.problem_dirs {
                self.watcher.watch(dir)?;
            }
        }
        for path in problem_dirs.iter().chain(&shared_paths) {
            self.watcher.watch(path)?;
        }
        self.stale.update(&problem_dirs, &shared_paths, saves);
        Ok(())
    }

    fn paths_that_affect_every_problem(&self, workspace: &Workspace) -> Vec<PathBuf> {
        let mut paths = workspace.include_paths.clone();
        for solution in self.request.solutions {
            paths.push(files::normalized(solution));
        }
        paths.push(workspace.settings_path.clone());
        paths
    }
}
