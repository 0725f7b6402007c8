//! Where a report goes.

use super::{Common, console};
use crate::model::{Outcome, Report};
use crate::report::terminal;
use anyhow::Result;
use clap::{Args, ValueEnum};

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    #[default]
    Human,
    Json,
}

#[derive(Args)]
#[command(next_help_heading = "Reports")]
pub struct Output {
    /// What goes to standard output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Output {
    pub fn deliver(&self, report: &Report, common: &Common) -> Result<Outcome> {
        match self.format {
            Format::Human => console::print(&terminal::render(report, common.verbosity()))?,
            Format::Json => print_json(report)?,
        }
        Ok(report.outcome())
    }
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    console::print_with(|out| {
        serde_json::to_writer_pretty(&mut *out, value)?;
        writeln!(out)
    })
}
