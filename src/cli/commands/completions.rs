//! `judge completions`: prints a script that lets a shell complete commands and options.

use crate::cli::console;
use crate::report::document::Status;
use anyhow::Result;
use clap::Command;
use clap::builder::Resettable;

const EXAMPLES: &str = "\
Examples:
  source <(judge completions bash)
  judge completions fish > ~/.config/fish/completions/judge.fish";

/// Print the tab completion script for a shell
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Completions {
    /// Name the shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn perform(&self, judge: &Command) -> Result<Status> {
        let mut offered = without_hidden_options(judge).version(env!("CARGO_PKG_VERSION"));
        // The generator panics on a closed pipe, so it writes into memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut offered, "judge", &mut script);
        console::print_data(|out| out.write_all(&script))?;
        Ok(Status::Passed)
    }
}

/// The generator offers even hidden options, and clap cannot remove an option from a command. So
/// this makes a copy that has only the others.
fn without_hidden_options(command: &Command) -> Command {
    let mut copy = Command::new(command.get_name().to_owned());
    if let Some(about) = command.get_about() {
        copy = copy.about(about.clone());
    }
    for option in command.get_arguments() {
        if option.is_hide_set() {
            continue;
        }
        let mut option = option.clone();
        if option.is_global_set() {
            // Clap would add a global option to every command again. Its conflicts are cleared
            // because they may name an option that the copy lacks.
            option = option.global(false).conflicts_with(Resettable::Reset);
        }
        copy = copy.arg(option);
    }
    copy.subcommands(command.get_subcommands().map(without_hidden_options))
}
