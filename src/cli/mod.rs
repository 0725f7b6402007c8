//! The command line: one thin file for each command. The only user of clap and of standard output.

mod add;
mod bless;
mod check;
mod clean;
mod cluster;
mod console;
mod doctor;
mod generate;
mod grade;
mod list;
mod merge;
mod mutate;
mod output;
mod run;
mod scaffold;
mod schema;
mod session;
mod stress;
mod watch;

use crate::load::{Seconds, Size};
use crate::report::document::Status;
use crate::report::terminal::Verbosity;
use clap::{Args, ColorChoice, CommandFactory, Parser, Subcommand};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  judge init                          Start a workspace with one working problem
  judge run                           Judge every problem's reference solution
  judge run sum --solution mine.cpp   Judge your own solution
  echo 4 5 | judge add sum small/9    Add a case, with the reference's output

Exit codes: 0 the gate holds, 1 a solution failed, 2 the job could not be done, 130 interrupted.";

/// A fast, sandboxed grader in the style of an online judge.
#[derive(Parser)]
#[command(name = "judge", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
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
    /// Try the sandbox and every language on this machine
    Doctor,
    /// Empty the build cache
    Clean,
    /// Print the completion script for a shell
    #[command(after_help = "Example:\n  source <(judge completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
    Schema(schema::Schema),
}

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
struct Common {
    /// How many programs to run at once [default: one for each core]
    #[arg(short, long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// CPU time for each case, such as 2 or 500ms
    #[arg(
        long,
        global = true,
        value_name = "TIME",
        allow_negative_numbers = true
    )]
    time_limit: Option<Seconds>,
    /// Memory for each case, such as 256 (MiB) or 1GiB
    #[arg(
        long,
        global = true,
        value_name = "SIZE",
        allow_negative_numbers = true
    )]
    memory_limit: Option<Size>,
    /// Run programs with all of your own rights
    #[arg(long, global = true)]
    no_sandbox: bool,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// Print only what failed, and the result
    #[arg(short, long, global = true, conflicts_with = "verbose")]
    quiet: bool,
    /// Print every case, and more failures
    #[arg(short, long, global = true)]
    verbose: bool,
}

impl Common {
    fn verbosity(&self) -> Verbosity {
        match (self.quiet, self.verbose) {
            (true, _) => Verbosity::Quiet,
            (_, true) => Verbosity::Verbose,
            _ => Verbosity::Normal,
        }
    }
}

pub fn main() -> ExitCode {
    let Cli { command, common } = Cli::parse();
    console::set_colour(common.color);
    let done = match command {
        Command::Run(run) => run.execute(&common),
        Command::List(list) => list.execute(&common),
        Command::Init(init) => init.execute(),
        Command::New(new) => new.execute(),
        Command::Add(add) => add.execute(&common),
        Command::Bless(bless) => bless.execute(&common),
        Command::Gen(generate) => generate.execute(&common),
        Command::Check(check) => check.execute(&common),
        Command::Grade(grade) => grade.execute(&common),
        Command::Merge(merge) => merge.execute(&common),
        Command::Schema(schema) => schema.execute(),
        Command::Stress(stress) => stress.execute(&common),
        Command::Mutate(mutate) => mutate.execute(&common),
        Command::Completions { shell } => completions(shell),
        Command::Doctor => doctor::execute(&common),
        Command::Clean => clean::execute(),
    };
    let outcome = done.unwrap_or_else(|error| {
        if session::is_interrupted() {
            console::error("interrupted");
            return Status::Interrupted;
        }
        console::error(&format!("{error:#}"));
        Status::Broken
    });
    ExitCode::from(match outcome {
        Status::Passed => 0,
        Status::Failed => 1,
        Status::Broken => 2,
        Status::Interrupted => 130,
    })
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<Status> {
    // Into memory first, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "judge", &mut script);
    console::print_with(|out| out.write_all(&script)).map(|()| Status::Passed)
}

fn percent(text: &str) -> Result<f64, String> {
    let number = text.trim_end_matches('%').parse().ok();
    number
        .filter(|number| (0.0..=100.0).contains(number))
        .ok_or_else(|| "expected a percentage from 0 to 100".into())
}
