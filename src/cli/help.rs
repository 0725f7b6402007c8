//! The layout of the help, and which options each command's help shows.
//!
//! Every command accepts all the shared options, so that they can also come before the command's
//! name. An option that has no effect on a command is hidden from that command's help. An option
//! that few people need is marked `hide_short_help` where it is declared: `--help` shows it, and
//! `-h` does not.

use clap::{Arg, Command};

/// Each command gives its examples as `before_help`, and they follow its one-line summary.
const TEMPLATE: &str = "\
{about-with-newline}
{before-help}{usage-heading} {usage}

{all-args}{after-help}";

pub fn arrange(judge: Command) -> Command {
    let shared_options: Vec<Arg> = judge
        .get_arguments()
        .filter(|option| option.is_global_set())
        .cloned()
        .collect();
    judge.help_template(TEMPLATE).mut_subcommands(|command| {
        // Clap would copy the shared options into the command later, when they could not be hidden.
        hide_unused_options(command.args(&shared_options)).help_template(TEMPLATE)
    })
}

fn hide_unused_options(command: Command) -> Command {
    let name = command.get_name().to_owned();
    command.mut_args(|option| {
        if has_effect(option.get_id().as_str(), &name) {
            option
        } else {
            option.hide(true)
        }
    })
}

/// `option` is the name of the option's field.
fn has_effect(option: &str, command: &str) -> bool {
    let judges = matches!(command, "run" | "check" | "grade" | "stress" | "mutate");
    let runs_many_programs = judges || matches!(command, "bless" | "gen" | "doctor");
    match option {
        "jobs" => runs_many_programs,
        "no_sandbox" => runs_many_programs || matches!(command, "add" | "try"),
        // These run a solution under the limits, and `list` shows the limits.
        "time_limit" | "memory_limit" => {
            judges || matches!(command, "add" | "bless" | "gen" | "try" | "list")
        }
        // It shortens a report, and turns off the progress bar.
        "quiet" => runs_many_programs || command == "merge",
        // `stress` has only one case to show.
        "verbose" => (judges && command != "stress") || matches!(command, "list" | "merge"),
        "color" => !matches!(command, "clean" | "completions" | "schema"),
        "gradescope" => matches!(command, "run" | "grade" | "merge"),
        _ => true,
    }
}
