//! A problem's checkers and its interactor, built, and the invocations that run them.

use super::worker::{RequiredBuildError, Worker};
use super::{Engine, RunLog};
use crate::assess::RunCheckers;
use crate::assess::protocol::{
    self, ANSWER, ARGUMENTS, FEEDBACK, GIVEN_FILES, INPUT, OUTPUT, OUTPUT_NAME,
};
use crate::build::Role;
use crate::exec::{
    Argument, Executor, InitialFile, Interactor, Invocation, Program, ReadBack, Stdin,
};
use crate::model::{
    Case, Data, Deciders, FileContent, FileSet, NamedFile, Observation, Output, Problem, RunError,
    Source,
};
use std::path::Path;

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
    case: &'a Case,
    /// The case's input, or that of a later pass.
    input: &'a Data,
    /// Which of the case's outputs is being judged.
    output_index: usize,
    arguments: String,
    /// What earlier checkers and passes of this case left. It includes the feedback folder.
    carried_over: FileSet,
}

/// Runs the checkers of one case, one after another, as `assess` asks for them.
pub(super) struct CheckerRuns<'a, 'e> {
    executor: &'a mut Executor<'e>,
    problem: &'a Problem,
    all: &'a [Checker],
    remaining: std::slice::Iter<'a, Checker>,
    files: CheckerFiles<'a>,
}

impl<'p> Checkers<'p> {
    pub fn build(
        worker: &mut Worker<'_>,
        problem: &'p Problem,
    ) -> Result<Self, RequiredBuildError> {
        let mut checkers = Vec::new();
        for source in &problem.deciders.checkers {
            checkers.push(Checker {
                name: source.stem(),
                program: build_decider(worker, problem, source)?,
            });
        }
        let interactor = match &problem.deciders.interactor {
            Some(source) => Some(build_decider(worker, problem, source)?),
            None => None,
        };
        Ok(Self {
            problem,
            checkers,
            interactor,
        })
    }

    /// The log of the runs that these programs decide: those of `solution`, or else of given outputs.
    pub fn open_log<'e>(&self, engine: &'e Engine, solution: Option<&Program>) -> RunLog<'e> {
        let checkers = self.checkers.iter().map(|checker| &checker.program);
        let programs = solution.into_iter().chain(checkers).chain(&self.interactor);
        let names: Vec<_> = self.checkers.iter().map(|checker| &checker.name).collect();
        let Deciders {
            protocol,
            max_passes,
            // These are the programs above.
            checkers: _,
            interactor: _,
        } = self.problem.deciders;
        let roles = (solution.is_some(), names, self.interactor.is_some());
        engine.open_log(
            programs,
            &(roles, protocol, max_passes, self.problem.limits.helper),
        )
    }

    /// `None` if the problem is not interactive.
    pub(super) fn interactor<'a>(
        &'a self,
        files: &'a CheckerFiles<'_>,
        records_failure: bool,
    ) -> Option<Interactor<'a>> {
        let in_force = self.problem.deciders.protocol;
        Some(Interactor {
            program: self.interactor.as_ref()?,
            // The output file starts empty. The interactor may write into it for a checker.
            invocation: invocation(self.problem, files, None),
            is_acceptance: Box::new(move |code, stderr| {
                protocol::is_acceptance(in_force, code, stderr)
            }),
            records_failure,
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
            all: &self.checkers,
            remaining: self.checkers.iter(),
            files,
        }
    }
}

/// The working folder of a checker or an interactor holds only the protocol's files. Its own data
/// files are kept out, since a stray `feedback/score.txt` among them would count as its award.
fn build_decider(
    worker: &mut Worker<'_>,
    problem: &Problem,
    source: &Source,
) -> Result<Program, RequiredBuildError> {
    let mut program = worker.build_required(problem, source, Role::Helper)?;
    program.data_files.clear();
    Ok(program)
}

impl<'a> CheckerFiles<'a> {
    pub fn new(case: &'a Case, input: &'a Data, mut carried_over: FileSet) -> Self {
        carried_over.insert(FEEDBACK.into(), FileContent::Folder);
        Self {
            case,
            input,
            output_index: 0,
            arguments: case
                .input
                .args
                .iter()
                .map(|word| format!("{word}\n"))
                .collect(),
            carried_over,
        }
    }

    /// Keeps what a checker or the interactor left, for the next run on this case.
    pub fn carry_over_from(&mut self, run: &Observation) {
        self.carried_over = FileSet::from([(FEEDBACK.into(), FileContent::Folder)]);
        for (name, content) in &run.files {
            // Each run is given its output file afresh.
            if name != OUTPUT {
                self.carried_over.insert(name.clone(), content.clone());
            }
        }
    }
}

impl CheckerRuns<'_, '_> {
    pub fn into_files_left(self) -> FileSet {
        self.files.carried_over
    }
}

impl RunCheckers for CheckerRuns<'_, '_> {
    fn turn_to(&mut self, output_index: usize) {
        self.remaining = self.all.iter();
        // What was said of one output must not be read as the response to the next.
        if output_index != self.files.output_index {
            self.files = CheckerFiles::new(self.files.case, self.files.input, FileSet::new());
        }
        self.files.output_index = output_index;
    }

    fn run_next(&mut self, output: &Output) -> Result<Option<Observation>, RunError> {
        let only_checker = self.files.case.expected.checker_name.as_ref();
        let applies = |checker: &&Checker| only_checker.is_none_or(|name| *name == checker.name);
        let Some(checker) = self.remaining.find(applies) else {
            return Ok(None);
        };
        let output = output.data();
        let invocation = invocation(self.problem, &self.files, Some(&output));
        let observation = self.executor.execute(&checker.program, &invocation)?;
        self.files.carry_over_from(&observation);
        Ok(Some(observation))
    }
}

fn invocation<'a>(
    problem: &Problem,
    files: &'a CheckerFiles<'_>,
    output: Option<&'a Data>,
) -> Invocation<'a> {
    let expected = &files.case.expected;
    let paths = protocol::path_arguments(problem.deciders.protocol);
    let mut args = Vec::from(paths.map(Argument::PathInFolder));
    args.extend(Argument::words(&expected.checker_args));
    let judged = expected.outputs().swap_remove(files.output_index);
    let bytes = |name, bytes| InitialFile::Bytes { name, bytes };
    let data_or_empty = |name, data: Option<&'a Data>| match data {
        Some(data) => InitialFile::data(name, data),
        None => bytes(name, b""),
    };
    let mut initial_files = vec![
        InitialFile::Set(&files.carried_over),
        InitialFile::data(INPUT, files.input),
        data_or_empty(ANSWER, judged.answer),
        data_or_empty(OUTPUT, output),
    ];
    if let Some(name) = judged.file {
        initial_files.push(bytes(OUTPUT_NAME, name.as_os_str().as_encoded_bytes()));
    }
    if !files.arguments.is_empty() {
        initial_files.push(bytes(ARGUMENTS, files.arguments.as_bytes()));
    }
    for NamedFile { name, data } in &files.case.input.files {
        let name = Path::new(GIVEN_FILES).join(name).into();
        initial_files.push(InitialFile::Data { name, data });
    }
    Invocation {
        args,
        stdin: Stdin::FileInFolder(OUTPUT),
        files: initial_files,
        read_back: files_to_read_back(&problem.deciders),
        ..Invocation::new(problem.limits.helper)
    }
}

/// The feedback folder holds the response. The rest could be large, so it is read only if another
/// run on the same case may need it.
fn files_to_read_back(deciders: &Deciders) -> ReadBack {
    let is_only_run = deciders.programs().count() == 1 && deciders.max_passes.is_none();
    if is_only_run {
        ReadBack::Only(&[FEEDBACK])
    } else if deciders.interactor.is_some() {
        ReadBack::AllExcept(&[INPUT, ANSWER, GIVEN_FILES])
    } else {
        ReadBack::AllExcept(&[INPUT, ANSWER, GIVEN_FILES, OUTPUT])
    }
}
