//! The command line. Only this module reads arguments, prints, and chooses the exit code.
//!
//! [`main`] parses the arguments and calls the command's `perform` method. That method loads the
//! problems, has `workflow` do the work, and prints the text that `report` makes of the result.
//!
//! | Module | Job |
//! |---|---|
//! | `commands` | One file for each command, with its options and its `perform` |
//! | `options`, `cluster` | Options that several commands have |
//! | `help` | Which options each command's help shows |
//! | `session`, `engine_setup` | Loads the problems, and starts an engine for them |
//! | `output` | Prints a finished report, and writes it to files |
//! | `console`, `progress_bar`, `log` | Standard output and standard error |
//! | `interrupt` | Ctrl-C and other signals |

mod cluster;
mod commands;
mod console;
mod engine_setup;
mod help;
mod interrupt;
mod log;
mod options;
mod output;
mod progress_bar;
mod session;

use crate::report::document::Status;
use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};
use commands::Command;
use options::SharedOptions;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  judge init                          Create a workspace with one problem
  judge run                           Judge every problem's reference solution
  judge run sum --solution mine.cpp   Judge your own solution
  echo 4 5 | judge add sum small/9    Add a case to the problem sum
  judge run --help                    Show all the options of a command";

const EXIT_CODES: &str = "\
Exit codes:
  0     The command succeeded.
  1     A solution or a check failed.
  2     judge could not do its work, for example because of a bad setting.
  130   The command was interrupted.";

const ENVIRONMENT: &str = "\
Set JUDGE_LOG=debug to write a log to standard error. It shows the commands that
judge runs, its use of the build cache, and which files it takes as cases.";

/// A fast, sandboxed grader in the style of an online judge
#[derive(Parser)]
#[command(name = "judge", version, max_term_width = 100, before_help = EXAMPLES)]
#[command(after_help = EXIT_CODES, after_long_help = format!("{EXIT_CODES}\n\n{ENVIRONMENT}"))]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    shared: SharedOptions,
}

pub fn main() -> ExitCode {
    // Clap itself prints the help or a usage error, and exits.
    let matches = definition().get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    console::set_colour(arguments.shared.color);

    let status = match perform(&arguments) {
        Ok(status) => status,
        // After an interrupt, the error is only that of the step which was cut short.
        Err(_) if interrupt::is_interrupted() => {
            console::error("interrupted");
            Status::Interrupted
        }
        Err(error) => {
            console::error(&format!("{error:#}"));
            Status::Broken
        }
    };
    ExitCode::from(match status {
        Status::Passed => 0,
        Status::Failed => 1,
        Status::Broken => 2,
        Status::Interrupted => 130,
    })
}

/// Clap's description of all the commands and their options.
fn definition() -> clap::Command {
    help::arrange(Arguments::command())
}

fn perform(arguments: &Arguments) -> Result<Status> {
    log::start_if_requested()?;
    let shared = &arguments.shared;
    match &arguments.command {
        Command::Run(run) => run.perform(shared),
        Command::List(list) => list.perform(shared),
        Command::Init(init) => init.perform(),
        Command::New(new) => new.perform(),
        Command::Add(add) => add.perform(shared),
        Command::Bless(bless) => bless.perform(shared),
        Command::Gen(generate) => generate.perform(shared),
        Command::Check(check) => check.perform(shared),
        Command::Grade(grade) => grade.perform(shared),
        Command::Stress(stress) => stress.perform(shared),
        Command::Mutate(mutate) => mutate.perform(shared),
        Command::Merge(merge) => merge.perform(shared),
        Command::Doctor(doctor) => doctor.perform(shared),
        Command::Clean(clean) => clean.perform(),
        Command::Completions(completions) => completions.perform(&definition()),
        Command::Schema(schema) => schema.perform(),
    }
}
