//! The launchers that one thread keeps from run to run, because starting one is slow.

use super::command::{Command, Confinement};
use super::covers::{Covers, Revealed};
use super::input_files::InputFiles;
use super::launcher::Launcher;
use super::machine;
use anyhow::Result;
use std::path::PathBuf;
use tracing::debug;

/// Few threads need more than one launcher for each kind of confinement, and one for an interactor.
const MAX_IDLE: usize = 8;

pub struct Launchers {
    sandboxed: bool,
    /// `None` without a sandbox, and where the system allows no mount namespace.
    covers: Option<Covers>,
    idle: Vec<Launcher>,
    pub(super) input_files: InputFiles,
}

impl Launchers {
    pub fn new(sandboxed: bool) -> Self {
        machine::survive_file_size_limit();
        machine::start_counting_kills();
        Self {
            sandboxed,
            covers: None,
            idle: Vec::new(),
            input_files: InputFiles::default(),
        }
    }

    /// Launchers for another thread, which confine programs as these do.
    pub fn another(&self) -> Self {
        Self {
            covers: self.covers.clone(),
            ..Self::new(self.sandboxed)
        }
    }

    /// Starts a launcher now, which shows whether this system has a sandbox, and whether it can
    /// cover `secret_folders`. Returns the names of the mechanisms that are in force.
    pub fn try_sandbox(&mut self, secret_folders: &[PathBuf]) -> Result<String> {
        let covers = Covers::new(secret_folders);
        let launcher =
            match Launcher::start(Confinement::OneProcess, Some(&covers), Revealed::new()) {
                Ok(launcher) => {
                    self.covers = Some(covers);
                    launcher
                }
                // Some systems allow a namespace but no mount in it, and there is no way back out.
                Err(error) => {
                    debug!(error = format!("{error:#}"), "no mount namespace");
                    Launcher::start(Confinement::OneProcess, None, Revealed::new())?
                }
            };
        let mechanisms = launcher.mechanisms().to_owned();
        self.put_back(launcher);
        Ok(mechanisms)
    }

    /// Starts the kind of launcher that most solutions need, unless there is one already.
    pub(super) fn warm_up(&mut self) {
        if !self.idle.is_empty() {
            return;
        }
        let confinement = if self.sandboxed {
            Confinement::OneProcess
        } else {
            Confinement::None
        };
        match Launcher::start(confinement, self.covers.as_ref(), Revealed::new()) {
            Ok(launcher) => self.put_back(launcher),
            // The run that needs a launcher tries again, and reports the error.
            Err(error) => debug!(%error, "cannot start a launcher ahead of need"),
        }
    }

    /// A launcher for `command`, with an empty working folder. If a run ends in an error, its
    /// launcher is simply not put back: dropping it kills whatever it had started.
    pub(super) fn take(&mut self, wanted: Confinement, command: &Command) -> Result<Launcher> {
        let confinement = if self.sandboxed {
            wanted
        } else {
            Confinement::None
        };
        let revealed = match &mut self.covers {
            Some(covers) => covers.revealed_for(command),
            None => Revealed::new(),
        };
        let fits = |launcher: &Launcher| {
            launcher.confinement() == confinement && *launcher.revealed() == revealed
        };
        if let Some(index) = self.idle.iter().position(fits) {
            let mut launcher = self.idle.remove(index);
            match launcher.empty_folder() {
                Ok(()) => return Ok(launcher),
                Err(error) => debug!(%error, "cannot empty a working folder; making a new one"),
            }
        }
        Launcher::start(confinement, self.covers.as_ref(), revealed)
    }

    pub(super) fn put_back(&mut self, launcher: Launcher) {
        if self.idle.len() == MAX_IDLE {
            self.idle.remove(0);
        }
        self.idle.push(launcher);
    }
}
