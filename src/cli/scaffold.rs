use super::console;
use crate::files;
use crate::load::Workspace;
use crate::model::{FileChange, Written};
use crate::report::document::Status;
use crate::workflow::authoring::scaffold;
use anyhow::Result;
use std::path::PathBuf;

/// Start a workspace here, with one working problem
#[derive(clap::Args)]
pub struct Init {
    #[command(flatten)]
    template: Template,
}

/// Start a problem from a working example
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge new two-sum\n  judge new week1/a --language cpp")]
pub struct New {
    /// Such as two-sum, or week1/a
    name: String,
    #[command(flatten)]
    template: Template,
}

#[derive(clap::Args)]
struct Template {
    /// Of the example's solution
    #[arg(long, short, default_value = "rust", value_parser = scaffold::languages())]
    language: String,
}

impl Init {
    pub fn execute(&self) -> Result<Status> {
        announce(scaffold::init(
            &files::normalized(".".as_ref()),
            &self.template.language,
        )?)
    }
}

impl New {
    pub fn execute(&self) -> Result<Status> {
        announce(scaffold::new(
            &Workspace::find(&[])?,
            &self.name,
            &self.template.language,
        )?)
    }
}

fn announce(paths: Vec<PathBuf>) -> Result<Status> {
    console::print_written(&Written {
        files: paths
            .into_iter()
            .map(|path| FileChange { path, diff: None })
            .collect(),
        ..Written::default()
    })?;
    console::print("\nNext: `judge run` judges it, and `judge add` gives it more cases.\n")?;
    Ok(Status::Passed)
}
