//! What `judge doctor` finds out about a language on this machine.

use super::Unbuildable;
use std::path::PathBuf;

pub struct LanguageHealth {
    pub language: String,
    pub health: Health,
}

/// The paths are those of the language's compiler and interpreter.
pub enum Health {
    Works(Vec<PathBuf>),
    /// It is installed, but the language has no hello program to try it with.
    Untried(Vec<PathBuf>),
    Missing(Unbuildable),
    Broken(anyhow::Error),
}
