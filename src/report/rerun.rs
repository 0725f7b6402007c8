//! The commands that a report offers for the user to paste into a shell.

use crate::files;
use crate::model::MIB;
use crate::text::shell_word;
use std::fmt::{self, Display, Formatter};
use std::path::Path;
use std::time::Duration;

/// How a command names a problem.
#[derive(Clone, Copy)]
pub enum ProblemArgument<'a> {
    Name(&'a str),
    Path(&'a Path),
}

/// The flags that another command must repeat in order to judge in the same way.
#[derive(Clone, Copy)]
pub struct RerunFlags {
    pub time_limit: Option<Duration>,
    /// In bytes.
    pub memory_limit: Option<u64>,
    pub no_sandbox: bool,
    pub debug: bool,
}

/// A `judge run` of one solution.
pub struct RunCommand<'a> {
    pub problem: ProblemArgument<'a>,
    /// `None` for the reference.
    pub solution: Option<&'a Path>,
    pub flags: RerunFlags,
}

/// A `judge stress`. An option that is `None` has its default.
pub struct StressCommand<'a> {
    pub problem: ProblemArgument<'a>,
    pub solution: &'a Path,
    pub generator: Option<&'a Path>,
    pub generator_args: Option<&'a str>,
    pub group: Option<&'a str>,
    pub reference: Option<&'a Path>,
    pub count: Option<usize>,
    pub time: Option<Duration>,
    pub skip: Option<usize>,
    pub max_size: Option<usize>,
    pub flags: RerunFlags,
    pub seed: u32,
}

impl Display for RunCommand<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "judge run {}", self.problem)?;
        option(f, "solution", self.solution.map(path_word))?;
        write!(f, "{}", self.flags)
    }
}

impl Display for StressCommand<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "judge stress {}", self.problem)?;
        option(f, "solution", Some(path_word(self.solution)))?;
        option(f, "generator", self.generator.map(path_word))?;
        option(f, "generator-args", self.generator_args.map(shell_word))?;
        option(f, "group", self.group.map(shell_word))?;
        option(f, "reference", self.reference.map(path_word))?;
        option(f, "count", self.count)?;
        option(f, "budget", self.time.map(|time| time.as_secs_f64()))?;
        option(f, "max-size", self.max_size)?;
        write!(f, "{} --seed {}", self.flags, self.seed)?;
        option(f, "skip", self.skip)
    }
}

/// Each flag comes with a space before it.
impl Display for RerunFlags {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let seconds = self.time_limit.map(|time| time.as_secs_f64());
        let mebibytes = self.memory_limit.map(|bytes| bytes as f64 / MIB as f64);
        option(f, "time-limit", seconds)?;
        option(f, "memory-limit", mebibytes)?;
        if self.debug {
            f.write_str(" --debug")?;
        }
        if self.no_sandbox {
            f.write_str(" --no-sandbox")?;
        }
        Ok(())
    }
}

impl Display for ProblemArgument<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Name(name) => shell_word(name),
            Self::Path(path) => path_word(path),
        })
    }
}

fn option(f: &mut Formatter<'_>, name: &str, value: Option<impl Display>) -> fmt::Result {
    match value {
        Some(value) => write!(f, " --{name} {value}"),
        None => Ok(()),
    }
}

/// A path that starts with `-` would be read as an option, so it gets `./` in front.
fn path_word(path: &Path) -> String {
    let shown = files::shown(&files::normalized(path));
    if shown.starts_with('-') {
        shell_word(&format!("./{shown}"))
    } else {
        shell_word(&shown)
    }
}
