use super::output::Output;
use super::session::Session;
use super::{Common, percent};
use crate::load::Purpose;
use crate::report::document::Status;
use crate::workflow::searching::Budget;
use crate::workflow::searching::mutate::{MutateRequest, mutate};
use anyhow::Result;

const EXAMPLES: &str = "\
Examples:
  judge mutate sum                Show the faults that the suite would miss
  judge mutate sum --fix          Add cases that catch them
  judge mutate --min-caught 100   Gate CI";

/// Measure the suite: how many small faults in the reference does it catch?
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Mutate {
    /// Names, globs or paths [default: all, or the one you stand in]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Hunt for inputs that kill the survivors, and add them under tests/mutants/
    #[arg(long)]
    fix: bool,
    /// How many generated inputs --fix tries on each survivor
    #[arg(long, value_name = "N", default_value_t = 400, requires = "fix", value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// Fail unless each problem's suite catches at least this share
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    min_caught: Option<f64>,
    #[command(flatten)]
    output: Output,
}

impl Mutate {
    pub fn execute(&self, common: &Common) -> Result<Status> {
        let session = Session::load(common, &self.problems, Purpose::JudgeReference)?;
        self.output.check_writable()?;
        let engine = session.engine(&[])?;
        let budget = Budget {
            seed: 1,
            count: Some(self.count as usize),
            time: None,
            max_size: crate::workflow::searching::MAX_SIZE,
        };
        let request = MutateRequest {
            fix: self.fix.then_some(budget),
            min_caught: self.min_caught,
        };
        self.output
            .deliver(&mutate(session.context(&engine), &request)?, common)
    }
}
