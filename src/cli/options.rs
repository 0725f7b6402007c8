//! Options and arguments that several commands have. Their doc comments are the text of the help.

use crate::engine::SavedRuns;
use crate::files::Existing;
use crate::load::{Overrides, Seconds, Size};
use crate::report::rerun::RerunFlags;
use crate::report::terminal::Verbosity;
use crate::text::parse_number;
use crate::workflow::searching::{ArgsTemplate, SearchOptions};
use clap::{Args, ColorChoice, value_parser};

/// The options that may come before or after the name of any command.
#[derive(Args)]
#[command(next_help_heading = "Shared options")]
pub struct SharedOptions {
    /// Run this many programs at once [default: one for each core]
    #[arg(short, long, global = true, value_name = "N", hide_short_help = true)]
    #[arg(value_parser = value_parser!(u16).range(1..=256))]
    pub jobs: Option<u16>,

    /// Set the CPU time for each case, such as 2 or 500ms
    #[arg(long, global = true, value_name = "TIME")]
    #[arg(allow_negative_numbers = true)]
    time_limit: Option<Seconds>,

    /// Set the memory for each case, such as 256 (MiB) or 1GiB
    #[arg(long, global = true, value_name = "SIZE", hide_short_help = true)]
    #[arg(allow_negative_numbers = true)]
    memory_limit: Option<Size>,

    /// Turn off the sandbox, so that programs can do whatever you can
    #[arg(long, global = true, hide_short_help = true)]
    pub no_sandbox: bool,

    /// Choose when to use colour
    #[arg(long, global = true, value_name = "WHEN", hide_short_help = true)]
    #[arg(default_value = "auto")]
    pub color: ColorChoice,

    /// Print less, and show no progress bar
    #[arg(short, long, global = true, conflicts_with = "verbose")]
    quiet: bool,

    /// Print more about the cases
    #[arg(short, long, global = true)]
    verbose: bool,
}

impl SharedOptions {
    pub fn verbosity(&self) -> Verbosity {
        if self.quiet {
            Verbosity::Quiet
        } else if self.verbose {
            Verbosity::Verbose
        } else {
            Verbosity::Normal
        }
    }

    pub fn overrides(&self) -> Overrides {
        Overrides {
            time: self.time_limit,
            memory: self.memory_limit,
        }
    }

    pub fn rerun_flags(&self, debug: bool) -> RerunFlags {
        RerunFlags {
            time_limit: self.time_limit.map(|limit| limit.0),
            memory_limit: self.memory_limit.map(|limit| limit.0),
            no_sandbox: self.no_sandbox,
            debug,
        }
    }
}

#[derive(Args)]
pub struct ProblemSelectors {
    /// Select problems by name, glob, path or source file [default: the one here, or all]
    #[arg(value_name = "PROBLEM")]
    pub selectors: Vec<String>,
}

#[derive(Args)]
pub struct DebugOption {
    /// Build with warnings and run-time checks, so that a crash names its file and line
    ///
    /// This is for C, C++ and Rust, and defines LOCAL. The time limit becomes ten times as long,
    /// and the memory limit three times as large plus 512 MiB.
    #[arg(long = "debug", id = "debug")]
    pub is_on: bool,
}

#[derive(Args)]
pub struct Overwrite {
    /// Replace files that differ, and show what changed
    #[arg(long)]
    overwrite: bool,
}

impl Overwrite {
    pub fn existing(&self) -> Existing {
        if self.overwrite {
            Existing::Replace
        } else {
            Existing::Keep
        }
    }
}

pub fn parse_percent(text: &str) -> Result<f64, &'static str> {
    match parse_number(text.trim_end_matches('%')) {
        Some(percent) if (0.0..=100.0).contains(&percent) => Ok(percent),
        _ => Err("expected a percentage from 0 to 100"),
    }
}

#[derive(clap::Args)]
pub struct ResumeOption {
    /// Reuse earlier runs, and make only those that are new or changed
    #[arg(long)]
    resume: bool,
}

impl ResumeOption {
    pub fn saved_runs(&self) -> SavedRuns {
        match self.resume {
            true => SavedRuns::SaveAndReuse,
            false => SavedRuns::Save,
        }
    }
}

#[derive(clap::Args)]
pub struct SearchFlags {
    /// Make the new cases for this group, within its limits
    #[arg(long, value_name = "GROUP")]
    group: Option<String>,

    /// Run the generator with these arguments [default: "{seed} {size}"]
    #[arg(
        long,
        value_name = "ARGS",
        allow_hyphen_values = true,
        hide_short_help = true
    )]
    generator_args: Option<ArgsTemplate>,
}

impl SearchFlags {
    pub fn options(&self) -> SearchOptions {
        SearchOptions {
            group: self.group.clone(),
            generator_args: self.generator_args.clone(),
        }
    }
}
