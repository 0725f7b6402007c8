//! `judge mutate`: measures how well a problem's cases catch small bugs.

use crate::cli::options::{ProblemSelectors, SearchFlags, SharedOptions, parse_percent};
use crate::cli::output::{OutputOptions, RequestedReports};
use crate::cli::session::Session;
use crate::load::Purpose;
use crate::report::document::{Command, Status};
use crate::workflow::searching::mutate::{MutateRequest, mutate};
use crate::workflow::searching::{Budget, MAX_SIZE};
use anyhow::Result;

const EXAMPLES: &str = "\
Examples:
  judge mutate sum                Show the bugs that the cases would miss
  judge mutate sum --fix          Add cases that catch those bugs
  judge mutate --min-caught 100   Fail if any bug is missed, for example in CI";

/// The seed never changes, so that `--fix` adds the same cases for everyone.
const FIX_SEED: u32 = 1;

/// Measure how well a problem's cases catch small bugs
///
/// judge makes copies of the reference solution with one small change in each, such as < in place
/// of <=. Such a copy is called a mutant. A mutant is caught if it fails at least one case.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
#[command(mut_args(|arg| match arg.get_id().as_str() {
    "group" | "generator_args" => arg.requires("fix"),
    _ => arg,
}))]
pub struct Mutate {
    #[command(flatten)]
    problems: ProblemSelectors,

    /// Add cases that catch the missed bugs
    ///
    /// judge searches for them as `judge stress` does, and saves them in --group or under
    /// tests/mutants/.
    #[arg(long)]
    fix: bool,

    /// With --fix, try this many inputs on each mutant that was missed
    #[arg(long, value_name = "N", default_value_t = 400, requires = "fix")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..), hide_short_help = true)]
    count: u32,

    #[command(flatten)]
    search: SearchFlags,

    /// Fail unless each problem's cases catch at least this share of the bugs
    #[arg(long, value_name = "PERCENT", value_parser = parse_percent)]
    min_caught: Option<f64>,

    #[command(flatten)]
    output: OutputOptions,
}

impl Mutate {
    pub fn requested_reports(&self) -> RequestedReports<'_> {
        RequestedReports {
            command: Command::Mutate,
            output: &self.output,
            inputs: &[],
        }
    }

    pub fn perform(&self, shared: &SharedOptions) -> Result<Status> {
        let session = Session::load(shared, &self.problems.selectors, Purpose::Mutate)?;
        let engine = session.start_engine()?;
        let budget = Budget {
            seed: FIX_SEED,
            skip: 0,
            count: Some(self.count as usize),
            time: None,
            max_size: MAX_SIZE,
        };
        let request = MutateRequest {
            fix: self.fix.then_some(budget),
            options: self.search.options(),
            min_caught: self.min_caught,
        };
        let report = mutate(session.context(&engine)?, &request)?;
        self.output.deliver(&report, shared.verbosity())
    }
}
