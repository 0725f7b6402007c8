//! `judge add`: reads an input, and saves it as a new case.

use crate::cli::console;
use crate::cli::input::{STDIN, read_data};
use crate::cli::options::{Overwrite, SharedOptions};
use crate::cli::session::Session;
use crate::load::Purpose;
use crate::report::document::Status;
use crate::report::written_files;
use crate::workflow::authoring::add::{self, NewCase};
use crate::workflow::programs::WritableProblem;
use anyhow::Result;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  echo 4 5 | judge add sum small/nine
  judge add sum large/max --input big.txt --expected big-answer.txt
  judge add copy usage --arg --help --exit-code 2";

/// Add a case to a problem
///
/// judge runs the problem's reference solution on the input, and saves what it prints as the
/// expected output.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Add {
    /// Select the problem by name or path
    problem: String,

    /// Name the new case, such as 7 or GROUP/NAME
    case: String,

    /// Read the input from this file [default: standard input]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// Use this file as the expected output, in place of what the reference prints
    #[arg(long, value_name = "FILE")]
    expected: Option<PathBuf>,

    /// Run the solution with this argument
    ///
    /// Repeat this option for each argument. With no --input, a terminal is then not read.
    #[arg(long = "arg", value_name = "WORD", allow_hyphen_values = true)]
    args: Vec<String>,

    /// Save this file, which the reference writes, as an expected file too
    ///
    /// You can repeat this option.
    #[arg(long = "outfile", value_name = "NAME")]
    outfiles: Vec<PathBuf>,

    /// Expect this exit code [default: 0]
    #[arg(long, value_name = "N")]
    exit_code: Option<u8>,

    #[command(flatten)]
    overwrite: Overwrite,
}

impl Add {
    pub fn perform(&self, shared: &SharedOptions) -> Result<Status> {
        let selectors = std::slice::from_ref(&self.problem);
        let session = Session::load(shared, selectors, Purpose::Author)?;
        let problem = WritableProblem::require(session.only_problem()?, "add")?;
        let existing = self.overwrite.existing();
        let name = add::check_name(problem, &self.case, existing)?;

        let expected = self.expected.as_deref().map(read_data).transpose()?;
        let input = match &self.input {
            Some(path) => read_data(path)?,
            None if !self.args.is_empty() && io::stdin().is_terminal() => Vec::new(),
            None => read_data(Path::new(STDIN))?,
        };
        let new_case = NewCase {
            name: &name,
            input: &input,
            expected: expected.as_deref(),
            args: &self.args,
            exit_code: self.exit_code,
            outfiles: &self.outfiles,
        };
        let engine = session.start_engine()?;
        let written = add::add(&engine, &session.loaded, problem, &new_case, existing)?;
        console::print(&written_files::render(&written))?;
        Ok(Status::Passed)
    }
}
