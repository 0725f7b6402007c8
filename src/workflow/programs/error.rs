//! Why one of a problem's own programs gave no answer for an input.

use crate::model::RunError;

#[derive(Debug, thiserror::Error)]
pub enum ProgramError {
    /// The program failed on this input, and may work on others.
    #[error(transparent)]
    Failed(anyhow::Error),
    /// The machine failed, or the run was cancelled. This says nothing about the input.
    #[error(transparent)]
    Run(#[from] RunError),
}
