use super::output::{Format, print_json};
use super::session::Session;
use super::{Common, console};
use crate::load::Purpose;
use crate::report::document::Status;
use crate::report::listing;
use anyhow::Result;

/// Show the problems that were found; with -v, every case
#[derive(clap::Args)]
pub struct List {
    /// Names, globs or paths [default: all, or the one you stand in]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// What goes to standard output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl List {
    pub fn execute(&self, common: &Common) -> Result<Status> {
        let loaded = Session::load(common, &self.problems, Purpose::JudgeOthers)?.loaded;
        match self.format {
            Format::Human => console::print(&listing::text(&loaded.problems, common.verbose))?,
            Format::Json => print_json(&listing::json(&loaded.problems))?,
        }
        loaded
            .refused
            .iter()
            .for_each(|refusal| console::error(&refusal.to_string()));
        Ok(if loaded.refused.is_empty() {
            Status::Passed
        } else {
            Status::Broken
        })
    }
}
