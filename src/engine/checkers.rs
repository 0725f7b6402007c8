//! A problem's checkers and its interactor, built, and the invocations that run them.

use super::worker::{RequiredBuildError, Worker};
use crate::assess::RunCheckers;
use crate::assess::protocol::{self, ANSWER, FEEDBACK, INPUT, OUTPUT};
use crate::build::Role;
use crate::exec::{
    Argument, Executor, InitialFile, Interactor, Invocation, Program, ReadBack, Stdin,
};
use crate::model::{Case, Data, FileContent, FileSet, Observation, Problem, RunError};

/// For a problem that uses the built-in comparison, this holds no programs.
pub struct Checkers<'p> {
    pub problem: &'p Problem,
    checkers: Vec<Checker>,
    interactor: Option<Program>,
}

struct Checker {
    name: String,
    program: Program,
}

/// What lies in the working folder of a checker or an interactor, besides the solution's output.
pub(super) struct CheckerFiles<'a> {
    pub case: &'a Case,
    /// The case's input, or that of a later pass.
    input: &'a Data,
    /// What earlier checkers and passes of this case left. It includes the feedback folder.
    carried_over: FileSet,
}

/// Runs the checkers of one case, one after another, as `assess` asks for them.
pub(super) struct CheckerRuns<'a, 'e> {
    executor: &'a mut Executor<'e>,
    problem: &'a Problem,
    remaining: std::slice::Iter<'a, Checker>,
    files: CheckerFiles<'a>,
}

impl<'p> Checkers<'p> {
    pub fn build(
        worker: &mut Worker<'_>,
        problem: &'p Problem,
    ) -> Result<Self, RequiredBuildError> {
        let mut checkers = Vec::new();
        for source in &problem.judging.checkers {
            checkers.push(Checker {
                name: source.stem(),
                program: worker.build_required(problem, source, Role::Helper)?,
            });
        }
        let interactor = match &problem.judging.interactor {
            Some(source) => Some(worker.build_required(problem, source, Role::Helper)?),
            None => None,
        };
        Ok(Self {
            problem,
            checkers,
            interactor,
        })
    }

    /// `None` if the problem is not interactive.
    pub(super) fn interactor<'a>(&'a self, files: &'a CheckerFiles<'_>) -> Option<Interactor<'a>> {
        Some(Interactor {
            program: self.interactor.as_ref()?,
            // The output file starts empty. The interactor may write into it for a checker.
            invocation: Invocation {
                read_back: ReadBack::AllExcept(&[INPUT, ANSWER]),
                ..invocation(self.problem, files, b"")
            },
            accepting_exit_codes: protocol::accepting_exit_codes(self.problem.judging.protocol),
        })
    }

    pub(super) fn runs<'a, 'e>(
        &'a self,
        executor: &'a mut Executor<'e>,
        files: CheckerFiles<'a>,
    ) -> CheckerRuns<'a, 'e> {
        CheckerRuns {
            executor,
            problem: self.problem,
            remaining: self.checkers.iter(),
            files,
        }
    }
}

impl<'a> CheckerFiles<'a> {
    pub fn new(case: &'a Case, input: &'a Data, mut carried_over: FileSet) -> Self {
        carried_over.insert(FEEDBACK.into(), FileContent::Folder);
        Self {
            case,
            input,
            carried_over,
        }
    }
}

impl CheckerRuns<'_, '_> {
    pub fn into_files_left(self) -> FileSet {
        self.files.carried_over
    }
}

impl RunCheckers for CheckerRuns<'_, '_> {
    fn run_next(&mut self, output: &[u8]) -> Result<Option<Observation>, RunError> {
        let only_checker = self.files.case.expected.checker_name.as_ref();
        let applies = |checker: &&Checker| only_checker.is_none_or(|name| *name == checker.name);
        let Some(checker) = self.remaining.find(applies) else {
            return Ok(None);
        };
        let invocation = invocation(self.problem, &self.files, output);
        let observation = self.executor.execute(&checker.program, &invocation)?;
        self.files.carried_over.clone_from(&observation.files);
        Ok(Some(observation))
    }
}

fn invocation<'a>(
    problem: &Problem,
    files: &'a CheckerFiles<'_>,
    output: &'a [u8],
) -> Invocation<'a> {
    let expected = &files.case.expected;
    let paths = protocol::path_arguments(problem.judging.protocol);
    let mut args = Vec::from(paths.map(Argument::PathInFolder));
    args.extend(Argument::words(&expected.checker_args));
    let answer = match &expected.stdout {
        Some(data) => InitialFile::Data { name: ANSWER, data },
        None => InitialFile::Bytes {
            name: ANSWER,
            bytes: b"",
        },
    };
    Invocation {
        args,
        stdin: Stdin::FileInFolder(OUTPUT),
        files: vec![
            InitialFile::Set(&files.carried_over),
            InitialFile::Data {
                name: INPUT,
                data: files.input,
            },
            answer,
            InitialFile::Bytes {
                name: OUTPUT,
                bytes: output,
            },
        ],
        read_back: ReadBack::AllExcept(&[INPUT, ANSWER, OUTPUT]),
        ..Invocation::new(problem.limits.helper)
    }
}
