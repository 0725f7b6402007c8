//! The launchers that one thread keeps from run to run, because starting one is slow.

use super::command::Confinement;
use super::launcher::Launcher;
use super::machine;
use anyhow::Result;
use tracing::debug;

pub struct Launchers {
    sandboxed: bool,
    idle: Vec<Launcher>,
}

impl Launchers {
    pub fn new(sandboxed: bool) -> Self {
        machine::survive_file_size_limit();
        Self {
            sandboxed,
            idle: Vec::new(),
        }
    }

    /// Starts a launcher now, which shows whether this system has a sandbox. Returns the names of
    /// the mechanisms that are in force.
    pub fn try_sandbox(&mut self) -> Result<String> {
        let launcher = self.take(Confinement::OneProcess)?;
        let mechanisms = launcher.mechanisms().to_owned();
        self.put_back(launcher);
        Ok(mechanisms)
    }

    /// A launcher with an empty working folder. If a run ends in an error, its launcher is simply
    /// not put back: dropping it kills whatever it had started.
    pub(super) fn take(&mut self, wanted: Confinement) -> Result<Launcher> {
        let confinement = if self.sandboxed {
            wanted
        } else {
            Confinement::None
        };
        let fits = |launcher: &Launcher| launcher.confinement() == confinement;
        if let Some(index) = self.idle.iter().position(fits) {
            let mut launcher = self.idle.swap_remove(index);
            match launcher.empty_folder() {
                Ok(()) => return Ok(launcher),
                Err(error) => debug!(%error, "cannot empty a working folder; making a new one"),
            }
        }
        Launcher::start(confinement)
    }

    pub(super) fn put_back(&mut self, launcher: Launcher) {
        self.idle.push(launcher);
    }
}
