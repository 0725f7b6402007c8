//! The two ways in which a build can fail, kept apart because only one can be the author's fault.

use crate::model::{CompileError, MachineFault, RunError, SourceRefusal, Unbuildable};

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// Something is wrong with the source, or its language is not available.
    #[error(transparent)]
    Unbuildable(#[from] Unbuildable),
    /// The machine failed, or the build was cancelled. This says nothing about the source.
    #[error(transparent)]
    Run(#[from] RunError),
}

impl From<SourceRefusal> for BuildError {
    fn from(refusal: SourceRefusal) -> Self {
        Self::Unbuildable(Unbuildable::Refused(refusal))
    }
}

impl From<CompileError> for BuildError {
    fn from(error: CompileError) -> Self {
        Self::Unbuildable(Unbuildable::DoesNotCompile(error))
    }
}

impl From<MachineFault> for BuildError {
    fn from(fault: MachineFault) -> Self {
        Self::Run(fault.into())
    }
}

// An error that `?` passes up unexamined is always the machine's, never the author's.

impl From<anyhow::Error> for BuildError {
    fn from(error: anyhow::Error) -> Self {
        Self::Run(error.into())
    }
}

impl From<std::io::Error> for BuildError {
    fn from(error: std::io::Error) -> Self {
        Self::Run(error.into())
    }
}
