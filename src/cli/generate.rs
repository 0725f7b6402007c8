use super::add::Overwrite;
use super::session::Session;
use super::{Common, console};
use crate::load::Purpose;
use crate::report::document::Status;
use crate::workflow::authoring::generate::generate;
use anyhow::Result;

/// Write the [[generate]] cases of problem.toml
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge gen                   Write those that are missing\n  judge gen sum --overwrite   After changing the generator"
)]
pub struct Gen {
    /// Names, globs or paths [default: all, or the one you stand in]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Gen {
    pub fn execute(&self, common: &Common) -> Result<Status> {
        let session = Session::load(common, &self.problems, Purpose::Author)?;
        let written = generate(
            &session.engine(&[])?,
            &session.loaded.problems,
            self.overwrite.existing(),
        )?;
        console::print_written(&written)?;
        Ok(if written.kept.is_empty() {
            Status::Passed
        } else {
            Status::Failed
        })
    }
}
