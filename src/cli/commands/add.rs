//! `judge add`: reads an input, and saves it as a new case.

use crate::cli::console;
use crate::cli::options::{Overwrite, SharedOptions};
use crate::cli::session::Session;
use crate::files::{self, MAX_DATA_BYTES};
use crate::load::Purpose;
use crate::report::document::Status;
use crate::report::written_files;
use crate::text::size;
use crate::workflow::authoring::add::{self, NewCase};
use crate::workflow::programs::WritableProblem;
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  echo 4 5 | judge add sum small/nine
  judge add sum large/max --input big.txt --expected big-answer.txt
  judge add copy usage --arg --help --exit-code 2";

/// In place of a file's name, this stands for standard input.
const STDIN: &str = "-";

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
            name,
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

/// The path need not be a regular file. It may be a pipe, such as the shell's `<(generator)`.
fn read_data(path: &Path) -> Result<Vec<u8>> {
    let source: Box<dyn Read> = if path == STDIN {
        if io::stdin().is_terminal() {
            console::print_to_stderr("Type the input, then press Ctrl-D on a line of its own.\n");
        }
        // The shell's `<` makes a file standard input. A pipe or a terminal has the size 0.
        let stdin_size = rustix::fs::fstat(io::stdin())?.st_size;
        check_size(stdin_size as u64)?;
        Box::new(io::stdin())
    } else if path.is_file() {
        // Its size is known, so one that is too large is refused without being read.
        return files::read(path, MAX_DATA_BYTES);
    } else {
        Box::new(File::open(path).with_context(|| files::cannot_read(path))?)
    };
    let mut bytes = Vec::new();
    source
        .take(MAX_DATA_BYTES + 1)
        .read_to_end(&mut bytes)
        .with_context(|| files::cannot_read(path))?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

fn check_size(bytes: u64) -> Result<()> {
    ensure!(
        bytes <= MAX_DATA_BYTES,
        "a case's file may hold at most {}",
        size(MAX_DATA_BYTES)
    );
    Ok(())
}
