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
  judge add sum large/max --input big.txt --expected big-answer.txt";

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

    /// Use this file as the expected output, and do not run the reference
    #[arg(long, value_name = "FILE")]
    expected: Option<PathBuf>,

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
        let input = read_data(self.input.as_deref().unwrap_or(Path::new(STDIN)))?;
        let new_case = NewCase {
            name,
            input: &input,
            expected: expected.as_deref(),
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
