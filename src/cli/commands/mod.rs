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
mod watch;

#[derive(clap::Subcommand)]
pub enum Command {
    Run(run::Run),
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
