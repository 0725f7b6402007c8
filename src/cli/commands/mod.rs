//! The commands. Each is a struct of its options, with a `perform` method that carries it out.
//!
//! Clap makes the help from the doc comments of those structs and their fields. `-h` shows the
//! first paragraph of a comment, and `--help` shows all of it. The lines of the examples are at
//! most 80 columns wide, so that a terminal does not wrap them.

mod add;
mod bless;
mod check;
mod clean;
mod completions;
mod doctor;
mod generate;
mod grade;
mod list;
mod merge;
mod mutate;
mod run;
mod scaffold;
mod schema;
mod stress;
mod try_once;
mod watch;

use super::output::RequestedReports;

#[derive(clap::Subcommand)]
pub enum Command {
    Run(run::Run),
    Try(try_once::Try),
    List(list::List),
    Init(scaffold::Init),
    New(scaffold::New),
    Add(add::Add),
    Bless(bless::Bless),
    Gen(generate::Gen),
    Check(check::Check),
    Grade(grade::Grade),
    Stress(stress::Stress),
    Mutate(mutate::Mutate),
    Merge(merge::Merge),
    Doctor(doctor::Doctor),
    Clean(clean::Clean),
    Completions(completions::Completions),
    Schema(schema::Schema),
}

impl Command {
    /// `None` for a command that makes no report. A task of a Slurm array has none either: its
    /// command line names the files of the process that submitted it.
    pub fn requested_reports(&self) -> Option<RequestedReports<'_>> {
        match self {
            Self::Run(run) if !run.cluster.is_task() => Some(run.requested_reports()),
            Self::Check(check) if !check.cluster.is_task() => Some(check.requested_reports()),
            Self::Grade(grade) if !grade.cluster.is_task() => Some(grade.requested_reports()),
            Self::Stress(stress) => Some(stress.requested_reports()),
            Self::Mutate(mutate) => Some(mutate.requested_reports()),
            Self::Merge(merge) => Some(merge.requested_reports()),
            _ => None,
        }
    }
}
