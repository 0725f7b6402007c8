use super::add::Overwrite;
use super::session::Session;
use super::{Common, console};
use crate::load::Purpose;
use crate::report::document::Status;
use crate::workflow::authoring::bless;
use anyhow::Result;

/// Write missing expected files from the reference
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge bless                   After adding .in files\n  judge bless sum --overwrite   After changing the rules"
)]
pub struct Bless {
    /// Names, globs or paths [default: all, or the one you stand in]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Bless {
    pub fn execute(&self, common: &Common) -> Result<Status> {
        let session = Session::load(common, &self.problems, Purpose::Author)?;
        console::print_written(&bless::bless(
            &session.engine(&[])?,
            &session.loaded.problems,
            self.overwrite.existing(),
        )?)?;
        Ok(Status::Passed)
    }
}
