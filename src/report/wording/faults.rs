//! The words for a fault of the machine.

use crate::model::{InheritedLimit, MachineFault, Resource, RunError};
use crate::text::{size, visible};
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
                 check it, and [languages.{language}] in judge.toml, where `read` lists the files \
                 that the sandbox must not hide from it:\n{error}"
            ),
            Self::StarvedToolchain { language, line } => write!(
                f,
                "the {language} toolchain lacks a file that the sandbox may be hiding; list its \
                 folders under `read`, and the programs that it starts under `needs`, in \
                 [languages.{language}] in judge.toml:\n{line:.300}"
            ),
            Self::NoDependencies(message) => {
                write!(f, "Cargo cannot get the dependencies:\n{message:.2000}")
            }
            Self::NoExecutable { language } => write!(
                f,
                "the compile command of {language} made no {{exe}}; \
                 check [languages.{language}] in judge.toml"
            ),
            Self::InheritedLimit(limit) => write!(
                f,
                "a program may have failed only because judge was started with {limit}; \
                 raise that hard limit"
            ),
            Self::NoSpace { folder } => write!(
                f,
                "too little space is left in {}; free some",
                visible(folder.as_os_str().as_encoded_bytes())
            ),
            Self::Damaged(path) => write!(
                f,
                "{} was removed or changed while judge was using it; run the command again",
                visible(path.as_os_str().as_encoded_bytes())
            ),
            Self::OutOfMemory => f.write_str(
                "the system ran out of memory and killed a program; give it more, or lower -j",
            ),
            Self::Suspended => f.write_str(
                "judge was suspended, or starved of CPU time, each time that it ran the program",
            ),
        }
    }
}

impl Display for InheritedLimit {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let count = self.value;
        let bytes = size(self.value);
        match self.resource {
            Resource::Stack => write!(f, "a stack limit of {bytes} (ulimit -s)"),
            Resource::CpuTime => write!(f, "a CPU time limit of {count} s (ulimit -t)"),
            Resource::FileSize => write!(f, "a file size limit of {bytes} (ulimit -f)"),
            Resource::AddressSpace => write!(f, "an address space limit of {bytes} (ulimit -v)"),
            Resource::DataSize => write!(f, "a data size limit of {bytes} (ulimit -d)"),
            Resource::Processes => write!(f, "a limit of {count} processes (ulimit -u)"),
            Resource::GroupProcesses => {
                write!(
                    f,
                    "a limit of {count} processes (its control group's pids.max)"
                )
            }
            Resource::OpenFiles => write!(f, "a limit of {count} open files (ulimit -n)"),
        }
    }
}
