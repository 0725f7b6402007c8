//! `judge try`: runs a program once, and shows all that it prints.

use crate::cli::console;
use crate::cli::engine_setup::EngineSetup;
use crate::cli::input::{STDIN, read_data};
use crate::cli::options::{DebugOption, SharedOptions};
use crate::cli::session::Session;
use crate::files;
use crate::load::{self, Arguments, Purpose, Workspace};
use crate::model::{Case, FileContent, Problem, UnbuildablePolicy, Verdict};
use crate::report::document::Status;
use crate::report::tried;
use crate::workflow::running::try_once::{Trial, case_to_try, case_with_input, source_to_try};
use anyhow::{Result, bail};
use rustix::fs::FileType;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  judge try a.cpp                      Type an input, and watch what it prints
  judge try a.cpp --input big.txt      Run it on a file
  judge try sum --case sample/1        Run a problem's reference on one case
  judge try a.cpp --case a1 --debug    Find the line of a crash";

/// Run a program once, and show all that it prints
///
/// The program runs in the sandbox, under the problem's limits. Its output is not judged. judge
/// exits with 0 if the program ends well, and with 1 if it does not.
#[derive(clap::Args)]
#[command(before_help = EXAMPLES)]
pub struct Try {
    /// Select the problem by name, path or source file [default: the one here]
    problem: Option<String>,

    /// Run this file or folder in place of the reference
    #[arg(long, short, value_name = "FILE")]
    solution: Option<PathBuf>,

    /// Run it on this case, with the case's arguments and files
    #[arg(long, short, conflicts_with = "input")]
    case: Option<String>,

    /// Run it on this file [default: standard input]
    #[arg(long, short, value_name = "FILE")]
    input: Option<PathBuf>,

    #[command(flatten)]
    debug: DebugOption,
}

impl Try {
    pub fn perform(&self, shared: &SharedOptions) -> Result<Status> {
        let workspace = Workspace::find(self.problem.as_slice())?;
        let arguments = self.arguments(&workspace)?;
        // With --case, a mistake in the cases matters as it does to an author.
        let purpose = if self.case.is_some() {
            Purpose::Author
        } else {
            Purpose::Try
        };
        let mut session = Session::load_from(workspace, shared, &arguments.selectors, purpose)?;
        session.debug = self.debug.is_on;
        let problem = session.only_problem()?;
        let (case, reads_own_stdin) = self.case_to_run(problem)?;

        // A second thread would only start a second launcher.
        let setup = EngineSetup {
            jobs: Some(1),
            ..session.engine_setup(&arguments.solutions)
        };
        let engine = setup.start()?;
        let context = session.context(&engine)?;
        let source = source_to_try(
            context,
            problem,
            arguments.solutions.first().map(PathBuf::as_path),
        )?;
        let trial = match Trial::build(context, problem, &source)? {
            Ok(trial) => trial,
            Err(cause) if cause.verdict(UnbuildablePolicy::JudgeError) == Verdict::Ce => {
                console::print_to_stderr(&tried::unbuildable(&cause));
                return Ok(Status::Failed);
            }
            Err(cause) => bail!("cannot build {}: {cause}", source.name),
        };
        console::print_to_stderr(&tried::warnings(
            &files::shown(&source.path),
            &trial.program.warnings,
        ));

        let result = trial.run(&case, reads_own_stdin)?;
        for (name, content) in &result.files {
            if let FileContent::File(output) = content {
                console::print_to_stderr(&tried::file_heading(name));
                let mut bytes = Vec::new();
                files::copy_data(&output.data(), &mut bytes)?;
                console::print_data(|stdout| stdout.write_all(&bytes))?;
            }
        }
        let failure = result.failure.as_ref();
        console::print_to_stderr(&tried::ending(
            failure,
            result.usage,
            trial.program.has_debug_build,
        ));
        Ok(if failure.is_none() {
            Status::Passed
        } else {
            Status::Failed
        })
    }

    /// A program needs no problem to be tried. It is its own if no single one is selected.
    fn arguments(&self, workspace: &Workspace) -> Result<Arguments> {
        let arguments =
            Arguments::sort_out(workspace, self.problem.as_slice(), self.solution.as_slice())?;
        match &arguments.solutions[..] {
            [_, _, ..] => bail!("`judge try` runs one program; name only one"),
            [solution]
                if arguments.selectors.is_empty()
                    && solution.is_file()
                    && !load::find(workspace, &[]).is_ok_and(|found| found.len() == 1) =>
            {
                let path = files::normalized(solution).to_string_lossy().into();
                Arguments::sort_out(workspace, &[path], &[])
            }
            _ => Ok(arguments),
        }
    }

    /// Also returns whether the program is to read `judge`'s standard input as it comes.
    fn case_to_run(&self, problem: &Problem) -> Result<(Case, bool)> {
        if let Some(pattern) = &self.case {
            return Ok((case_to_try(problem, pattern)?, false));
        }
        let path = self.input.as_deref().unwrap_or(Path::new(STDIN));
        let without_input = case_with_input(problem, b"");
        // A file is read first, so that it is cleaned as a case's would be.
        let stdin_type = FileType::from_raw_mode(rustix::fs::fstat(std::io::stdin())?.st_mode);
        if path == STDIN
            && stdin_type != FileType::RegularFile
            && without_input.input.input_file.is_none()
        {
            return Ok((without_input, true));
        }
        Ok((case_with_input(problem, &read_data(path)?), false))
    }
}
