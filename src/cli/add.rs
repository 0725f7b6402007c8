use super::session::Session;
use super::{Common, console};
use crate::files::{self, Existing, MAX_DATA_BYTES};
use crate::load::Purpose;
use crate::report::document::Status;
use crate::workflow::authoring::add;
use crate::workflow::programs::WritableProblem;
use anyhow::{Context, Result, ensure};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  echo 4 5 | judge add sum small/nine
  judge add sum large/max --input big.txt --expected big-answer.txt";

/// Save a new case, with the reference's output as its expected file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Add {
    /// A name or path
    problem: String,
    /// Such as 7, or GROUP/NAME
    case: String,
    /// Read the input from here [default: standard input]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Save this as the expected file, and do not run the reference
    #[arg(long, value_name = "FILE")]
    expected: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

#[derive(clap::Args)]
pub struct Overwrite {
    /// Replace files that exist and differ, showing the difference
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

impl Add {
    pub fn execute(&self, common: &Common) -> Result<Status> {
        let session = Session::load(common, std::slice::from_ref(&self.problem), Purpose::Author)?;
        let (problem, existing) = (session.only_problem()?, self.overwrite.existing());
        let problem = WritableProblem::require(problem, "add")?;
        let name = add::check_name(problem, &self.case, existing)?;
        let expected = self.expected.as_deref().map(read).transpose()?;
        let input = read(self.input.as_deref().unwrap_or("-".as_ref()))?;
        console::print_written(&add::add(
            &session.engine(&[])?,
            problem,
            &add::NewCase {
                name,
                input: &input,
                expected: expected.as_deref(),
            },
            existing,
        )?)?;
        Ok(Status::Passed)
    }
}

/// `-` is standard input. A pipe is fine here, as from `<(generator)`.
fn read(path: &Path) -> Result<Vec<u8>> {
    let source: Box<dyn Read> = if path == "-" {
        if io::stdin().is_terminal() {
            console::aside("Type the input, then press Ctrl-D on a line of its own.\n");
        }
        Box::new(io::stdin())
    } else {
        Box::new(std::fs::File::open(path).with_context(|| files::cannot_read(path))?)
    };
    let mut bytes = Vec::new();
    source
        .take(MAX_DATA_BYTES + 1)
        .read_to_end(&mut bytes)
        .with_context(|| files::cannot_read(path))?;
    ensure!(
        bytes.len() as u64 <= MAX_DATA_BYTES,
        "a case's file may hold at most {}",
        crate::text::size(MAX_DATA_BYTES)
    );
    Ok(bytes)
}
