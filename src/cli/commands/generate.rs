//! `judge gen`: runs the problems' generators to write cases.

use crate::cli::console;
use crate::cli::options::{Overwrite, ProblemSelectors, SharedOptions};
use crate::cli::session::Session;
use crate::load::Purpose;
use crate::report::document::Status;
use crate::report::written_files;
use crate::workflow::authoring::generate::generate;
use anyhow::Result;

const EXAMPLES: &str = "\
Examples:
  judge gen                   Write the generated cases that are missing
  judge gen sum --overwrite   Update the cases after changing sum's generator";

/// Generate the cases that problem.toml lists under [[generate]]
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Gen {
    #[command(flatten)]
    problems: ProblemSelectors,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Gen {
    pub fn perform(&self, shared: &SharedOptions) -> Result<Status> {
        let session = Session::load(shared, &self.problems.selectors, Purpose::Author)?;
        let engine = session.start_engine()?;
        let written = generate(&engine, &session.loaded, self.overwrite.existing())?;
        console::print(&written_files::render(&written))?;
        // A file that was kept differs from what the generator makes, so the suite is out of date.
        if written.kept.is_empty() {
            Ok(Status::Passed)
        } else {
            Ok(Status::Failed)
        }
    }
}
