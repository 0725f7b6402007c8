//! `judge schema`: prints the JSON Schema of a file that `judge` reads or writes.

use crate::cli::output::print_json;
use crate::load::{CaseFileSettings, ProblemSettings, WorkspaceSettings};
use crate::report::document::{Report, Status};
use anyhow::Result;
use schemars::generate::SchemaSettings;

const EXAMPLES: &str = "\
Examples:
  judge schema report    Describe the JSON report
  judge schema judge     Describe judge.toml
  judge schema problem   Describe problem.toml
  judge schema case      Describe the .toml file of a case";

/// Print the JSON Schema of the report or of a settings file
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Schema {
    /// Choose the file to describe
    subject: Subject,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    Report,
    Judge,
    Problem,
    Case,
}

impl Schema {
    pub fn perform(&self) -> Result<Status> {
        // Draft 7 is the version of JSON Schema that editors' TOML plug-ins read.
        let generator = SchemaSettings::draft07().into_generator();
        let schema = match self.subject {
            Subject::Report => generator.into_root_schema_for::<Report>(),
            Subject::Judge => generator.into_root_schema_for::<WorkspaceSettings>(),
            Subject::Problem => generator.into_root_schema_for::<ProblemSettings>(),
            Subject::Case => generator.into_root_schema_for::<CaseFileSettings>(),
        };
        print_json(&schema)?;
        Ok(Status::Passed)
    }
}
