//! `judge init` and `judge new`, which both write an example problem for the user to change.

use crate::cli::console;
use crate::files;
use crate::load::Workspace;
use crate::report::document::Status;
use crate::report::written_files;
use crate::workflow::authoring::scaffold;
use anyhow::Result;
use std::path::Path;

const INIT_EXAMPLES: &str = "\
Examples:
  judge init
  judge init --language python";

const NEW_EXAMPLES: &str = "\
Examples:
  judge new two-sum
  judge new week1/a --language cpp --full";

/// Create a workspace in this folder, with one example problem
#[derive(clap::Args)]
#[command(before_help = INIT_EXAMPLES)]
pub struct Init {
    #[command(flatten)]
    template: Template,
}

/// Create a problem from a working example
#[derive(clap::Args)]
#[command(before_help = NEW_EXAMPLES)]
pub struct New {
    /// Name the new problem, such as two-sum or week1/a
    name: String,

    /// Also write a validator, a generator and a checker
    #[arg(long)]
    full: bool,

    #[command(flatten)]
    template: Template,
}

#[derive(clap::Args)]
struct Template {
    /// Write the example's solution in this language
    #[arg(long, short, default_value = "rust", value_parser = scaffold::languages())]
    language: String,
}

impl Init {
    pub fn perform(&self) -> Result<Status> {
        let current_dir = files::normalized(Path::new("."));
        let paths = scaffold::init(&current_dir, &self.template.language)?;
        console::print(&written_files::render_new_problem(&paths))?;
        Ok(Status::Passed)
    }
}

impl New {
    pub fn perform(&self) -> Result<Status> {
        let workspace = Workspace::find(&[])?;
        let paths = scaffold::new(&workspace, &self.name, &self.template.language, self.full)?;
        console::print(&written_files::render_new_problem(&paths))?;
        Ok(Status::Passed)
    }
}
