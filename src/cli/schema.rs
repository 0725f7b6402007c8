use super::output::print_json;
use crate::load::{ProblemSettings, WorkspaceSettings};
use crate::report::document::{Report, Status};
use anyhow::Result;
use schemars::generate::SchemaSettings;

/// Print the JSON Schema of the report, of judge.toml or of problem.toml
#[derive(clap::Args)]
pub struct Schema {
    of: Subject,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    Report,
    Judge,
    Problem,
}

impl Schema {
    pub fn execute(&self) -> Result<Status> {
        // The draft that editors' TOML plug-ins read.
        let generator = SchemaSettings::draft07().into_generator();
        print_json(&match self.of {
            Subject::Report => generator.into_root_schema_for::<Report>(),
            Subject::Judge => generator.into_root_schema_for::<WorkspaceSettings>(),
            Subject::Problem => generator.into_root_schema_for::<ProblemSettings>(),
        })?;
        Ok(Status::Passed)
    }
}
