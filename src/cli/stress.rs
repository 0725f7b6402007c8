use super::Common;
use super::output::Output;
use super::session::Session;
use crate::load::{Purpose, Seconds};
use crate::report::document::Status;
use crate::workflow::searching::Budget;
use crate::workflow::searching::stress::{StressRequest, stress};
use anyhow::Result;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  judge stress sum --solution mine.cpp
  judge stress sum --solution mine.cpp --budget 60 --save
  judge stress . --solution fast.cpp --reference brute.py --generator gen.py --max-size 10";

const DEFAULT_BUDGET: Duration = Duration::from_secs(10);

/// Find an input on which a solution fails, and shrink it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Stress {
    /// A name or path [default: the one you stand in]
    problem: Option<String>,
    /// The file or folder to test
    #[arg(long, short, value_name = "FILE")]
    solution: PathBuf,
    /// In place of the problem's own; run as `generator SEED SIZE`
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// In place of the problem's own, such as a brute force
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// How long to search [default: 10 seconds, unless --count is given]
    #[arg(long, value_name = "TIME")]
    budget: Option<Seconds>,
    /// How many inputs to try
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// The largest SIZE to ask the generator for
    #[arg(long, value_name = "SIZE", default_value_t = 100, value_parser = clap::value_parser!(u8).range(1..=100))]
    max_size: u8,
    /// Repeat an earlier search [default: a new one]
    #[arg(long)]
    seed: Option<u32>,
    /// Add the failing input under tests/stress/
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    output: Output,
}

impl Stress {
    pub fn execute(&self, common: &Common) -> Result<Status> {
        let session = Session::load(common, self.problem.as_slice(), Purpose::Stress)?;
        self.output.check_writable()?;
        let outside: Vec<_> = [&self.solution]
            .into_iter()
            .chain(&self.generator)
            .chain(&self.reference)
            .cloned()
            .collect();
        let engine = session.engine(&outside)?;
        let request = StressRequest {
            solution: &self.solution,
            generator: self.generator.as_deref(),
            reference: self.reference.as_deref(),
            budget: Budget {
                seed: self
                    .seed
                    .unwrap_or_else(|| (RandomState::new().hash_one(0) % 1_000_000_000) as u32),
                count: self.count.map(|count| count as usize),
                time: self
                    .budget
                    .map(|budget| budget.0)
                    .or(self.count.is_none().then_some(DEFAULT_BUDGET)),
                max_size: self.max_size.into(),
            },
            save: self.save,
        };
        self.output.deliver(
            &stress(session.context(&engine), session.only_problem()?, &request)?,
            common,
        )
    }
}
