//! A problem's reference, used to get the expected output of a new case.

use super::error::ProgramError;
use crate::assess::{failed_run, failure_to_end_well, written_to};
use crate::build::Role;
use crate::engine::{Checkers, Worker, judge_case, judge_observation};
use crate::exec::{Invocation, Program, ReadBack};
use crate::files;
use crate::model::{
    Award, Case, CasePoints, Data, DataKind, FailureReason, FileContent, Limits, NamedFile,
    Observation, Outcome, Output, Problem, Source,
};
use crate::report::wording::shortcoming;
use anyhow::{Result, anyhow};
use std::collections::BTreeSet;
use std::path::Path;

pub struct Reference<'a> {
    problem: &'a Problem,
    pub checkers: Checkers<'a>,
    pub program: Program,
    /// As the user would type it.
    path: String,
    limits: Limits,
    /// The names of the files that any of the problem's cases expects.
    outfile_names: BTreeSet<&'a Path>,
}

pub struct AnsweredCase {
    /// With the reference's output as its expected output. An interactive case has none.
    pub case: Case,
    /// The case is in no group yet, so it is worth whatever the reference earns on it.
    pub points: f64,
}

impl<'a> Reference<'a> {
    pub fn build(worker: &mut Worker<'_>, problem: &'a Problem) -> Result<Self> {
        let source = &problem.references.required()?[0].source;
        Self::from_source(worker, problem, source, problem.limits.solution)
    }

    /// Any solution can stand in for the problem's own reference.
    pub fn from_source(
        worker: &mut Worker<'_>,
        problem: &'a Problem,
        source: &Source,
        limits: Limits,
    ) -> Result<Self> {
        let expected_files = problem
            .suite
            .cases
            .iter()
            .flat_map(|case| &case.expected.files);
        Ok(Self {
            problem,
            checkers: Checkers::build(worker, problem)?,
            program: worker.build_required(problem, source, Role::Solution)?,
            path: files::shown(&source.path),
            limits,
            outfile_names: expected_files.map(|file| file.name.as_path()).collect(),
        })
    }

    /// Runs the reference on the case, and makes sure that its own output would be accepted.
    pub fn answer(
        &self,
        worker: &mut Worker<'_>,
        case: &Case,
    ) -> Result<AnsweredCase, ProgramError> {
        let problem = self.problem;
        let mut case = case.clone();
        let outcome =
            if problem.deciders.interactor.is_some() || problem.deciders.max_passes.is_some() {
                judge_case(worker, &self.checkers, &self.program, &case, self.limits)?
            } else {
                let observation = self.run(worker, &mut case)?;
                self.require_good_end(&case, &observation)?;
                self.take_answers(worker, &mut case, &observation)?;
                judge_observation(worker, &self.checkers, &case, &observation)?
            };
        let points = match outcome.award {
            Some(Award::Points(points)) => points,
            _ => problem.suite.scoring.max.unwrap_or_default(),
        };
        if outcome.earns_in_full(CasePoints::UpTo(points)) {
            Ok(AnsweredCase { case, points })
        } else {
            Err(self.not_accepted(&case, &outcome))
        }
    }

    /// A case that expects nothing yet comes to expect those files of the other cases that the
    /// reference writes on it. Otherwise a solution that writes none would pass.
    fn run(&self, worker: &mut Worker<'_>, case: &mut Case) -> Result<Observation, ProgramError> {
        let is_new = case.expected.stdout.is_none() && case.expected.files.is_empty();
        if is_new && !self.outfile_names.is_empty() {
            case.expected.stdout = Some(Data::empty());
            let unanswered = |name: &&Path| NamedFile {
                name: name.into(),
                data: Data::empty(),
            };
            case.expected.files = self.outfile_names.iter().map(unanswered).collect();
        }
        let observation =
            worker.execute(&self.program, &Invocation::for_solution(case, self.limits))?;
        if is_new {
            case.expected
                .files
                .retain(|file| observation.files.contains_key(&file.name));
        }
        Ok(observation)
    }

    fn require_good_end(&self, case: &Case, observation: &Observation) -> Result<(), ProgramError> {
        match failure_to_end_well(observation, case.expected.exit_code) {
            None => Ok(()),
            Some(FailureReason::Run(failure)) => {
                Err(self.failure(case, failed_run(failure, observation)))
            }
            Some(reason) => Err(self.failure(case, reason)),
        }
    }

    /// Makes what the reference wrote the case's expected files.
    fn take_answers(
        &self,
        worker: &mut Worker<'_>,
        case: &mut Case,
        observation: &Observation,
    ) -> Result<(), ProgramError> {
        let mut expected = case.expected.clone();
        let written = |file: Option<&Path>| {
            written_to(observation, file).map_err(|_| {
                let name = file.unwrap_or(Path::new("")).display();
                self.failure(case, format!("does not write the file {name}"))
            })
        };
        if expected.judges_stdout() {
            let output = written(expected.output_file.as_deref())?;
            let judges_nothing_else = expected.output_file.is_none() && expected.files.is_empty();
            if judges_nothing_else && expected.exit_code == 0 && is_blank(&output.data())? {
                self.refuse_answer_in_file(worker, case)?;
            }
            expected.stdout = Some(as_if_saved(output, self.problem.data_kind()));
        }
        for file in &mut expected.files {
            // A file need not be text, even if the problem's other files are.
            let output = written(Some(&file.name))?;
            let kind = files::kind_of_content(&output.bytes, self.problem.data_kind());
            file.data = as_if_saved(output, kind);
        }
        case.expected = expected;
        Ok(())
    }

    /// An empty answer may be right. But if the reference writes a file instead of printing, its
    /// answer is in that file, and an empty one would give full marks to a program that is silent.
    fn refuse_answer_in_file(
        &self,
        worker: &mut Worker<'_>,
        case: &Case,
    ) -> Result<(), ProgramError> {
        if let Some(expected) = &case.expected.stdout
            && is_blank(expected)?
        {
            // The case's own expected file says that the answer is empty.
            return Ok(());
        }
        // This is a second run, so that the usual one need not read back any files.
        let invocation = Invocation {
            read_back: ReadBack::AllExcept(&[]),
            ..Invocation::for_case(&case.input, self.limits)
        };
        for (name, content) in worker.execute(&self.program, &invocation)?.files {
            // The working folder is also the home folder, where runtimes keep hidden files.
            let is_answer = !matches!(content, FileContent::Folder)
                && !name.iter().any(files::is_clutter)
                && !self.program.data_files.contains(&name)
                && case.input.input_file.as_deref() != Some(&name)
                && !case.input.files.iter().any(|given| given.name == name);
            if is_answer {
                let what_it_did = format!(
                    "prints nothing, and writes the file {}; to have that judged, set \
                     output_file in problem.toml, or pass --outfile to `judge add`",
                    name.display()
                );
                return Err(self.failure(case, what_it_did));
            }
        }
        Ok(())
    }

    fn not_accepted(&self, case: &Case, outcome: &Outcome) -> ProgramError {
        if self.problem.deciders.is_built_in() {
            // The output was compared with its own cleaned copy, so cleaning is the only cause.
            return self.failure(
                case,
                "prints what no text file can match, such as CRLF or no final newline under \
                 compare = \"exact\"; change that, or set binary = true",
            );
        }
        let (why, message) = (shortcoming(outcome), &outcome.checker_message);
        self.failure(case, format!("is not accepted in full: {why}\n{message}"))
    }

    fn failure(&self, case: &Case, what_it_did: impl std::fmt::Display) -> ProgramError {
        let (name, path) = (&case.name, &self.path);
        ProgramError::Failed(anyhow!("on {name}, the reference {path} {what_it_did}"))
    }
}

fn is_blank(data: &Data) -> Result<bool, ProgramError> {
    files::is_blank(data).map_err(ProgramError::Failed)
}

/// The output as programs would get it from a file of this kind.
fn as_if_saved(output: &Output, kind: DataKind) -> Data {
    match output.data() {
        Data::Bytes(bytes) => Data::Bytes(files::as_if_read(&bytes, kind)),
        Data::Temporary { file, .. } => Data::Temporary { file, kind },
        // The output was the same as this expected file.
        saved @ Data::File { .. } => saved,
    }
}
