//! `judge run --watch`: which problems a save concerns, and the rounds that follow.

use super::run::Run;
use super::session::{Session, catch_interrupts, is_interrupted};
use super::{Common, console};
use crate::build::Role;
use crate::files;
use crate::load::{self, SETTINGS_FILE, Workspace};
use crate::report::document::{Report, Status};
use crate::report::style::{DIM, paint};
use crate::report::terminal;
use crate::workflow::running::run::{self, RunRequest};
use crate::workflow::running::watch::Saves;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

struct Watch<'a> {
    run: &'a Run,
    common: &'a Common,
    saves: Saves,
    /// By problem folder: the files beyond it that its programs are made of.
    needs: BTreeMap<PathBuf, Vec<PathBuf>>,
    /// The folders of the problems whose last result is out of date.
    stale: BTreeSet<PathBuf>,
    /// A problem and a case.
    last_failure: Option<(String, String)>,
}

pub fn watch(run: &Run, common: &Common) -> Result<Status> {
    catch_interrupts()?;
    let saves = Saves::new(
        run.output
            .paths()
            .map(|path| files::normalized(path))
            .collect(),
    )?;
    let mut watch = Watch {
        run,
        common,
        saves,
        needs: BTreeMap::new(),
        stale: BTreeSet::new(),
        last_failure: None,
    };
    // With nothing to watch, no save could put things right.
    watch.survey(&BTreeSet::new())?;
    loop {
        if !watch.stale.is_empty() {
            let saved_again = watch.saves.probe();
            let round = watch.round();
            if !saved_again() && !is_interrupted() {
                round.unwrap_or_else(|error| console::error(&format!("{error:#}")));
                watch.stale.clear();
                console::aside(&(paint(DIM, "watching for changes; Ctrl-C ends") + "\n\n"));
            }
        }
        let Some(saved) = watch.saves.wait(is_interrupted) else {
            return Ok(Status::Interrupted);
        };
        if let Err(error) = watch.survey(&saved) {
            console::error(&format!("{error:#}"));
            // Whatever is saved next, everything is judged again.
            watch.needs.clear();
            watch.stale.clear();
        }
    }
}

impl Watch<'_> {
    /// Finds the problems afresh, and marks those that are new or that `saved` concerns.
    fn survey(&mut self, saved: &BTreeSet<PathBuf>) -> Result<()> {
        let workspace = Workspace::find(&self.run.problems)?;
        self.saves.know(&workspace.languages);
        let solutions = self
            .run
            .solutions
            .iter()
            .map(|path| files::normalized(path));
        let shared: Vec<_> = workspace
            .include_paths
            .iter()
            .cloned()
            .chain(solutions)
            .chain([workspace.root.join(SETTINGS_FILE)])
            .collect();
        let found = load::find(&workspace, &self.run.problems)?;
        let homes = workspace
            .problem_dirs
            .iter()
            .filter(|_| self.run.problems.is_empty());
        homes
            .chain(found.iter().map(|found| &found.dir))
            .chain(&shared)
            .try_for_each(|path| self.saves.watch(path))?;

        self.stale
            .retain(|dir| found.iter().any(|found| found.dir == *dir));
        let owner = |path: &PathBuf| {
            found
                .iter()
                .map(|found| &found.dir)
                .filter(|dir| path.starts_with(dir))
                .max()
        };
        for dir in found.iter().map(|found| &found.dir) {
            let concerns = |needs: &Vec<PathBuf>| {
                saved.iter().any(|path| {
                    owner(path) == Some(dir)
                        || needs
                            .iter()
                            .chain(&shared)
                            .any(|need| path.starts_with(need))
                })
            };
            if self.needs.get(dir).is_none_or(concerns) {
                self.needs.entry(dir.clone()).or_default();
                self.stale.insert(dir.clone());
            }
        }
        Ok(())
    }

    /// Judges the stale problems, and prints nothing if a save cuts it short.
    fn round(&mut self) -> Result<()> {
        let selectors: Vec<String> = self
            .stale
            .iter()
            .map(|dir| dir.to_string_lossy().into())
            .collect();
        let session = Session::load(self.common, &selectors, self.run.purpose())?;
        let saved_again = self.saves.probe();
        let engine = session.engine_until(
            &self.run.solutions,
            Arc::new(move || is_interrupted() || saved_again()),
        )?;
        let context = session.context(&engine);
        for problem in &session.loaded.problems {
            let outside = self
                .run
                .solutions
                .iter()
                .filter_map(|path| crate::workflow::programs::named_source(path, problem).ok());
            let own = problem
                .references
                .candidates()
                .iter()
                .map(|reference| reference.source.clone())
                .chain(problem.judging.programs().cloned());
            let programs = own.chain(outside).filter_map(|source| {
                engine
                    .builder
                    .sources(&source, Role::Helper, &problem.build_settings)
                    .ok()
            });
            let needs: Vec<_> = programs
                .flat_map(|sources| sources.files.into_keys())
                .collect();
            needs.iter().try_for_each(|path| self.saves.watch(path))?;
            self.needs.insert(problem.dir.clone(), needs);
        }

        // The case that failed last time goes first, and is shown at once if it still fails.
        let mut shown = false;
        let is_there = |(problem, case): &&(String, String)| {
            session.loaded.problems.iter().any(|known| {
                known.name == *problem && known.suite.cases.iter().any(|known| known.name == *case)
            })
        };
        if let Some((problem, case)) = self
            .last_failure
            .as_ref()
            .filter(is_there)
            .filter(|_| self.run.output.is_for_people() && !self.common.quiet)
        {
            let first = run::run(
                context,
                &RunRequest {
                    only_problem: Some(problem),
                    case_patterns: std::slice::from_ref(case),
                    ..self.run.request()
                },
            )?;
            shown = !first.interrupted && first_failure(&first).is_some();
            if shown {
                console::print(&terminal::failures(&first, self.common.verbosity()))?;
            }
        }
        let report = run::run(context, &self.run.request())?;
        if !report.interrupted {
            self.last_failure = if shown {
                self.last_failure.take()
            } else {
                first_failure(&report).or(self.last_failure.take())
            };
            self.run.output.deliver_as(&report, || {
                if shown {
                    terminal::conclusion(&report, self.common.verbosity())
                } else {
                    terminal::render(&report, self.common.verbosity())
                }
            })?;
        }
        Ok(())
    }
}

fn first_failure(report: &Report) -> Option<(String, String)> {
    report.results.iter().find_map(|result| {
        Some((
            result.problem.clone(),
            result.failures().next()?.name.clone(),
        ))
    })
}
