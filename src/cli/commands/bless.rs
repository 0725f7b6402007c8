//! `judge bless`: saves the reference's output as the expected output of cases.

use crate::cli::console;
use crate::cli::options::{Overwrite, ProblemSelectors, SharedOptions};
use crate::cli::session::Session;
use crate::load::Purpose;
use crate::report::document::Status;
use crate::report::written_files;
use crate::workflow::authoring::bless::bless;
use anyhow::Result;

const EXAMPLES: &str = "\
Examples:
  judge bless                   Write the expected output of new .in files
  judge bless sum --overwrite   Update the expected output of every case of sum";

/// Write missing expected outputs with the reference solution
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Bless {
    #[command(flatten)]
    problems: ProblemSelectors,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Bless {
    pub fn perform(&self, shared: &SharedOptions) -> Result<Status> {
        let session = Session::load(shared, &self.problems.selectors, Purpose::Author)?;
        let engine = session.start_engine()?;
        let written = bless(&engine, &session.loaded, self.overwrite.existing())?;
        console::print(&written_files::render(&written))?;
        Ok(Status::Passed)
    }
}
