//! `judge try`: runs one program on one input, and judges nothing.

use super::run::matching_cases;
use crate::assess::failure_to_end_well;
use crate::build::BuildError;
use crate::build::Role;
use crate::exec::{Invocation, Program, RunKind, Stdin};
use crate::model::{
    Case, CaseParts, CaseSettings, Data, FailureReason, FileSet, Problem, Source, Unbuildable,
    Usage,
};
use crate::workflow::Context;
use crate::workflow::programs::{WritableProblem, named_source};
use anyhow::{Result, bail, ensure};
use std::path::Path;

/// A program that is built, and the problem whose limits it runs under.
pub struct Trial<'a> {
    context: Context<'a>,
    problem: &'a Problem,
    pub program: Program,
}

pub struct Tried {
    /// `None` if the program ended well.
    pub failure: Option<FailureReason>,
    pub usage: Usage,
    /// Those that the case would have judged.
    pub files: FileSet,
}

/// The reference, unless the user names a solution.
pub fn source_to_try(
    context: Context<'_>,
    problem: &Problem,
    solution: Option<&Path>,
) -> Result<Source> {
    let source = match solution {
        Some(path) => named_source(path, problem)?,
        None => context.reference(problem)?.source.clone(),
    };
    Ok(Source {
        debug: context.rerun_flags.debug,
        ..source
    })
}

/// The one case that `pattern` means.
pub fn case_to_try(problem: &Problem, pattern: &str) -> Result<Case> {
    ensure!(
        problem.deciders.interactor.is_none(),
        "the problem is interactive, so its cases are not the solution's input; leave out --case \
         and type the replies yourself, or use `judge run --case`"
    );
    let cases = &problem.suite.cases;
    match matching_cases(problem, pattern)[..] {
        [only] => Ok(cases[only].clone()),
        [] => bail!("no case matches \"{pattern}\"; `judge list -v` shows them all"),
        [first, ..] => bail!(
            "several cases match \"{pattern}\"; name one, such as {}",
            cases[first].name
        ),
    }
}

/// A case with this input, and with the files that the problem gives to every case.
pub fn case_with_input(problem: &Problem, input: &[u8]) -> Case {
    match WritableProblem::new(problem) {
        Some(writable) => writable.new_case("", input),
        None => CaseSettings::default()
            .make_case(CaseParts::new(String::new(), Data::Bytes(input.into()))),
    }
}

impl<'a> Trial<'a> {
    pub fn build(
        context: Context<'a>,
        problem: &'a Problem,
        source: &Source,
    ) -> Result<Result<Self, Unbuildable>> {
        context.engine.with_worker(
            |worker| match worker.build(problem, source, Role::Solution) {
                Ok(program) => Ok(Ok(Self {
                    context,
                    problem,
                    program,
                })),
                Err(BuildError::Unbuildable(cause)) => Ok(Err(cause)),
                Err(BuildError::Run(error)) => Err(error.into()),
            },
        )
    }

    /// With `reads_own_stdin`, the program reads `judge`'s standard input in place of the case's.
    pub fn run(&self, case: &Case, reads_own_stdin: bool) -> Result<Tried> {
        self.context.engine.with_worker(|worker| {
            let mut invocation = Invocation::for_solution(case, self.problem.limits.solution);
            invocation.kind = RunKind::Attached;
            if reads_own_stdin {
                invocation.stdin = Stdin::Inherited;
            }
            let observation = worker.execute(&self.program, &invocation)?;
            Ok(Tried {
                failure: failure_to_end_well(&observation, case.expected.exit_code),
                usage: Usage::from(&observation.termination),
                files: observation.files,
            })
        })
    }
}
