//! `judge list`: shows the problems and cases that were found, without running anything.

use crate::cli::console;
use crate::cli::options::{ProblemSelectors, SharedOptions};
use crate::cli::output::{Format, print_json};
use crate::cli::session::Session;
use crate::load::Purpose;
use crate::report::document::Status;
use crate::report::listing;
use anyhow::Result;

const EXAMPLES: &str = "\
Examples:
  judge list          Show every problem
  judge list sum -v   Show one problem with all its cases";

/// Show the problems and cases that judge finds
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct List {
    #[command(flatten)]
    problems: ProblemSelectors,

    /// Choose the format of standard output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl List {
    pub fn perform(&self, shared: &SharedOptions) -> Result<Status> {
        let loaded = Session::load(shared, &self.problems.selectors, Purpose::List)?.loaded;
        match self.format {
            Format::Human => console::print(&listing::text(
                &loaded.problems,
                &loaded.refused,
                shared.verbosity(),
            ))?,
            Format::Json => print_json(&listing::json(&loaded.problems, &loaded.refused))?,
        }
        for refusal in &loaded.refused {
            console::error(&refusal.to_string());
        }
        if loaded.refused.is_empty() {
            Ok(Status::Passed)
        } else {
            Ok(Status::Broken)
        }
    }
}
