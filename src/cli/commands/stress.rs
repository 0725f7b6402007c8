//! `judge stress`: searches for an input on which a solution fails.

use crate::cli::options::{DebugOption, SearchFlags, SharedOptions};
use crate::cli::output::{OutputOptions, RequestedReports};
use crate::cli::session::Session;
use crate::load::{Arguments, Purpose, Seconds, Workspace, is_program_selector};
use crate::report::document::{Command, Status};
use crate::workflow::programs::program_beside;
use crate::workflow::searching::Budget;
use crate::workflow::searching::stress::{StressRequest, stress};
use anyhow::{Result, bail};
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  judge stress sum --solution mine.cpp
  judge stress sum --solution mine.cpp --budget 60 --save
  judge stress . --solution fast.cpp --reference brute.py --generator gen.py";

const DEFAULT_SEARCH_TIME: Duration = Duration::from_secs(10);

/// Find a small input on which a solution fails
///
/// judge runs the solution and the reference on new inputs until the solution fails, and then
/// shrinks that input. The inputs come from the generator and, if there is a validator, from
/// changes to the problem's cases.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Stress {
    /// Select the problem by name or path [default: the problem in the current folder]
    problem: Option<String>,

    /// Test this file or folder
    #[arg(long, short, value_name = "FILE")]
    solution: PathBuf,

    /// Use this generator in place of the problem's own
    ///
    /// It is run with two arguments, SEED and SIZE, and must print one input.
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,

    /// Use this reference in place of the problem's own
    ///
    /// A slow but simple solution, such as a brute force, is enough.
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,

    /// Search for this long [default: 10 seconds]
    ///
    /// With --count and no --budget, the search has no time limit.
    #[arg(long, value_name = "TIME")]
    budget: Option<Seconds>,

    /// Try at most this many inputs
    #[arg(long, value_name = "N", hide_short_help = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,

    /// Pass the generator no SIZE larger than this
    #[arg(long, value_name = "SIZE", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=100), hide_short_help = true)]
    max_size: u8,

    /// Repeat the search that had this seed [default: a random seed]
    #[arg(long, hide_short_help = true)]
    seed: Option<u32>,

    /// Leave out the first N inputs of the search that --seed names
    #[arg(long, value_name = "N", default_value_t = 0, requires = "seed")]
    #[arg(hide_short_help = true)]
    skip: u32,

    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    debug: DebugOption,

    /// Add the failing input as a case, in --group or under tests/stress/
    #[arg(long)]
    save: bool,

    #[command(flatten)]
    output: OutputOptions,
}

impl Stress {
    pub fn requested_reports(&self) -> RequestedReports<'_> {
        RequestedReports {
            command: Command::Stress,
            output: &self.output,
            inputs: &[],
        }
    }

    pub fn perform(&self, shared: &SharedOptions) -> Result<Status> {
        let workspace = Workspace::find(self.problem.as_slice())?;
        let selectors = self.selectors(&workspace)?;
        let mut session = Session::load_from(workspace, shared, &selectors, Purpose::Stress)?;
        session.debug = self.debug.is_on;
        let engine = session.engine_setup(&self.named_programs()).start()?;
        let request = StressRequest {
            solution: &self.solution,
            generator: self.generator.as_deref(),
            reference: self.reference.as_deref(),
            options: &self.search.options(),
            budget: Budget {
                seed: self.seed.unwrap_or_else(random_seed),
                skip: self.skip as usize,
                count: self.count.map(|count| count as usize),
                time: self.search_time(),
                max_size: self.max_size.into(),
            },
            save: self.save,
        };
        let report = stress(session.context(&engine)?, session.only_problem()?, &request)?;
        self.output.deliver(&report, shared.verbosity())
    }

    /// A solution that has cases of its own is its own problem, so that a new case becomes its too.
    /// It must never be its own reference.
    fn selectors(&self, workspace: &Workspace) -> Result<Vec<String>> {
        if let Some(text) = &self.problem
            && is_program_selector(text, &workspace.languages)
        {
            bail!("{text} is a file, not a problem; to test it, write `--solution {text}`");
        }
        if self.reference.is_none()
            && program_beside(&self.solution, "brute", &workspace.languages)?.is_none()
        {
            return Ok(Vec::from_iter(self.problem.clone()));
        }
        let solutions = std::slice::from_ref(&self.solution);
        Ok(Arguments::sort_out(workspace, self.problem.as_slice(), solutions)?.selectors)
    }

    fn named_programs(&self) -> Vec<PathBuf> {
        let mut paths = vec![self.solution.clone()];
        paths.extend_from_slice(self.generator.as_slice());
        paths.extend_from_slice(self.reference.as_slice());
        paths
    }

    fn search_time(&self) -> Option<Duration> {
        match self.budget {
            Some(Seconds(time)) => Some(time),
            None if self.count.is_some() => None,
            None => Some(DEFAULT_SEARCH_TIME),
        }
    }
}

/// A new `RandomState` has random keys, so what it hashes comes out random. The seed has at most
/// nine digits, so that it fits a generator's `int`.
fn random_seed() -> u32 {
    (RandomState::new().hash_one(0) % 1_000_000_000) as u32
}
