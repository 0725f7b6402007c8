//! The words for a fault of the machine.

use crate::model::{MachineFault, RunError};
use std::fmt::{Display, Formatter, Result};

impl Display for RunError {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Cancelled => f.write_str("interrupted"),
            Self::Machine(fault) => fault.fmt(f),
        }
    }
}

impl Display for MachineFault {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::System(message) => f.write_str(message),
            Self::BrokenToolchain { language, error } => write!(
                f,
                "the {language} toolchain cannot build even a program that prints hello; \
                 check it, and [languages.{language}] in judge.toml:\n{error}"
            ),
            Self::NoExecutable { language } => write!(
                f,
                "the compile command of {language} made no {{exe}}; \
                 check [languages.{language}] in judge.toml"
            ),
        }
    }
}
