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
//! | `input` | Standard input |
//! | `interrupt` | Ctrl-C and other signals |

mod cluster;
mod commands;
mod console;
mod engine_setup;
mod help;
mod input;
mod interrupt;
mod log;
mod options;
mod output;
mod progress_bar;
mod session;

use crate::report::document::Status;
use crate::report::unfinished::Cause;
use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};
use commands::Command;
use options::SharedOptions;
use output::RequestedReports;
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
    let arguments = parse_arguments();
    console::set_colour(arguments.shared.color);

    let reports = arguments.command.requested_reports();
    let status = match perform(&arguments, reports.as_ref()) {
        Ok(status) => status,
        Err(error) => report_stop(&error, reports.as_ref()),
    };
    ExitCode::from(match status {
        Status::Passed => 0,
        Status::Failed => 1,
        Status::Broken => 2,
        Status::Interrupted => 130,
    })
}

/// This exits after printing the help or a usage error.
fn parse_arguments() -> Arguments {
    let parsed = definition()
        .try_get_matches()
        .and_then(|matches| Arguments::from_arg_matches(&matches));
    parsed.unwrap_or_else(|error| {
        if error.use_stderr() {
            let text = error.to_string();
            let message = text.trim().trim_start_matches("error: ");
            output::report_usage_error(std::env::args_os().skip(1), message.into());
        }
        error.exit()
    })
}

/// Says why the command stopped, on standard error and in its reports.
fn report_stop(error: &anyhow::Error, reports: Option<&RequestedReports<'_>>) -> Status {
    // After an interrupt, the error is only that of the step which was cut short.
    let (cause, status) = if interrupt::is_interrupted() {
        console::error("interrupted");
        (Cause::Interrupted, Status::Interrupted)
    } else {
        let message = format!("{error:#}");
        console::error(&message);
        (Cause::Error(message), Status::Broken)
    };
    if let Some(reports) = reports {
        reports.deliver_unless_finished(&cause);
    }
    status
}

/// Clap's description of all the commands and their options.
fn definition() -> clap::Command {
    help::arrange(Arguments::command())
}

fn perform(arguments: &Arguments, reports: Option<&RequestedReports<'_>>) -> Result<Status> {
    if let Some(reports) = reports {
        reports.write_placeholders()?;
    }
    log::start_if_requested()?;
    let shared = &arguments.shared;
    match &arguments.command {
        Command::Run(run) => run.perform(shared),
        Command::Try(try_once) => try_once.perform(shared),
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
