//! A *session* is a workspace together with the problems that a command selected from it. A
//! *selector* is a problem's name, a glob or a path, as typed on the command line.

use super::engine_setup::EngineSetup;
use super::options::SharedOptions;
use crate::engine::{Engine, SavedRuns};
use crate::files;
use crate::load::{self, Loaded, Purpose, Workspace};
use crate::model::Problem;
use crate::report::document::Report;
use crate::workflow::cluster::shard::ShardId;
use crate::workflow::{Context, make_omitted_files};
use anyhow::{Result, bail};
use std::borrow::Cow;
use std::path::{Path, PathBuf};

pub struct Session<'a> {
    pub shared: &'a SharedOptions,
    pub workspace: Workspace,
    pub loaded: Loaded,
    /// Whether Cargo may fetch dependencies.
    pub may_download: bool,
    /// Whether the solutions that are judged are built for debugging.
    pub debug: bool,
    pub saved_runs: SavedRuns,
}

impl<'a> Session<'a> {
    pub fn load(shared: &'a SharedOptions, selectors: &[String], purpose: Purpose) -> Result<Self> {
        Self::load_from(Workspace::find(selectors)?, shared, selectors, purpose)
    }

    pub fn load_from(
        workspace: Workspace,
        shared: &'a SharedOptions,
        selectors: &[String],
        purpose: Purpose,
    ) -> Result<Self> {
        let loaded = load::load(&workspace, selectors, shared.overrides(), purpose)?;
        Ok(Self {
            shared,
            workspace,
            loaded,
            may_download: true,
            debug: false,
            saved_runs: SavedRuns::Off,
        })
    }

    /// Starts an engine, and has `workflow` make a report with it. A problem whose omitted files
    /// cannot be made is reported as broken, and the others are judged.
    pub fn with_engine(
        &self,
        untrusted_paths: &[PathBuf],
        shard: Option<ShardId>,
        workflow: impl FnOnce(Context<'_>) -> Result<Report>,
    ) -> Result<Report> {
        let engine = self.engine_setup(untrusted_paths).start()?;
        let mut loaded = Cow::Borrowed(&self.loaded);
        for problem in &self.loaded.problems {
            match make_omitted_files(&engine, problem) {
                Err(error) if !engine.is_cancelled() => loaded.to_mut().refuse(problem, &error),
                result => result?,
            }
        }
        workflow(Context {
            shard,
            ..self.context_with(&engine, &loaded)
        })
    }

    /// Starts an engine that will run only the workspace's own programs.
    pub fn start_engine(&self) -> Result<Engine> {
        self.engine_setup(&[]).start()
    }

    pub fn engine_setup(&'a self, untrusted_paths: &'a [PathBuf]) -> EngineSetup<'a> {
        EngineSetup {
            shared: self.shared,
            workspace: &self.workspace,
            private_paths: &self.loaded.private_paths,
            untrusted_paths,
            jobs: self.shared.jobs,
            may_download: self.may_download,
            saved_runs: self.saved_runs,
        }
    }

    /// This also makes the files that the problems leave out, so that all their cases can be read.
    pub fn context(&'a self, engine: &'a Engine) -> Result<Context<'a>> {
        for problem in &self.loaded.problems {
            make_omitted_files(engine, problem)?;
        }
        Ok(self.context_with(engine, &self.loaded))
    }

    fn context_with(&'a self, engine: &'a Engine, loaded: &'a Loaded) -> Context<'a> {
        let current_dir = files::normalized(Path::new("."));
        Context {
            engine,
            loaded,
            rerun_flags: self.shared.rerun_flags(self.debug),
            shard: None,
            is_in_workspace: current_dir.starts_with(&self.workspace.root),
        }
    }

    /// The selected problem, for a command that works on exactly one.
    pub fn only_problem(&self) -> Result<&Problem> {
        if let Some(refusal) = self.loaded.refused.first() {
            bail!("{refusal}");
        }
        match self.loaded.problems.as_slice() {
            [problem] => Ok(problem),
            problems => bail!(
                "this command needs one problem, but {} are selected; name one, such as {}",
                problems.len(),
                problems[0].name
            ),
        }
    }
}
