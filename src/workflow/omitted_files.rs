//! Makes the inputs and answers that a package leaves out. They are kept in the cache, and made
//! again only when something that they come from has changed.

use super::programs::Generator;
use crate::assess::{protocol, require_success, written_to};
use crate::build::Role;
use crate::engine::{CaseRun, Checkers, Engine, ProgramToBuild};
use crate::files;
use crate::model::{
    Case, Data, FileContent, Observation, OmittedFiles, OmittedInput, Output, Problem,
};
use crate::text::parse_number;
use anyhow::{Context, Result, anyhow};
use indexmap::IndexMap;
use std::fs::File;
use std::path::{Path, PathBuf};

struct Maker<'a> {
    engine: &'a Engine,
    problem: &'a Problem,
    /// It becomes the entry of the cache once all files are in it.
    draft: &'a Path,
}

pub fn make_omitted_files(engine: &Engine, problem: &Problem) -> Result<()> {
    let cache = &engine.builder.cache;
    let Some(omitted) = &problem.omitted_files else {
        return Ok(());
    };
    if cache.get(&omitted.cache_key).is_some() {
        return Ok(());
    }
    let draft = cache.draft()?;
    let maker = Maker {
        engine,
        problem,
        draft: draft.path(),
    };
    let made = maker.make(omitted);
    made.with_context(|| format!("cannot make the tests that {} leaves out", problem.name))?;
    cache.publish(draft, &omitted.cache_key)?;
    Ok(())
}

impl Maker<'_> {
    fn make(&self, omitted: &OmittedFiles) -> Result<()> {
        // One run of a generator may write the inputs of many cases.
        let mut by_command = IndexMap::<_, Vec<_>>::new();
        for input in &omitted.inputs {
            let command = (&input.generator.path, &input.args);
            by_command.entry(command).or_default().push(input);
        }
        let commands: Vec<_> = by_command.into_values().collect();
        self.prebuild(omitted)?;
        self.make_inputs(&commands)?;

        let mut cases = self.problem.suite.cases.clone();
        for input in &omitted.inputs {
            let stdin = &mut cases[input.case].input.stdin;
            *stdin = self.problem.data_kind().file(self.in_draft(stdin));
        }
        self.make_answers(&Vec::from_iter(
            omitted.answers.iter().map(|&case| &cases[case]),
        ))
    }

    fn prebuild(&self, omitted: &OmittedFiles) -> Result<()> {
        let problem = self.problem;
        let generators = omitted.inputs.iter().map(|input| &input.generator);
        let helpers = generators.chain(problem.deciders.programs());
        let by_path: IndexMap<_, _> = helpers.map(|source| (&source.path, source)).collect();
        let to_build = |source, role| ProgramToBuild {
            problem,
            source,
            role,
        };
        let mut programs = Vec::from_iter(by_path.values().map(|&one| to_build(one, Role::Helper)));
        programs.push(to_build(
            &problem.references.required()?[0].source,
            Role::Solution,
        ));
        self.engine.prebuild(&programs);
        Ok(())
    }

    fn make_inputs(&self, commands: &[Vec<&OmittedInput>]) -> Result<()> {
        self.engine
            .map_with_progress("generating", commands, |worker, inputs| {
                let (first, cases) = (inputs[0], &self.problem.suite.cases);
                let generator = Generator::build(worker, self.problem, &first.generator)?;
                let observation = generator.run_and_read_files(worker, &first.args)?;
                for input in inputs {
                    let output = match &input.from_file {
                        None => &observation.stdout,
                        Some(name) => file_named(&observation, name).with_context(|| {
                            format!("{} wrote no file {name}", generator.call(&first.args))
                        })?,
                    };
                    self.save(output, &cases[input.case].input.stdin)?;
                }
                Ok(())
            })?;
        Ok(())
    }

    fn make_answers(&self, cases: &[&Case]) -> Result<()> {
        let problem = self.problem;
        let source = &problem.references.required()?[0].source;
        let (checkers, reference) = self.engine.with_worker(|worker| {
            let reference = worker.build_required(problem, source, Role::Solution)?;
            Ok((Checkers::build(worker, problem)?, reference))
        })?;
        // Whether it keeps to the time limit is for judging to show.
        let time = problem.limits.solution.time.max(problem.limits.helper.time);
        self.engine
            .map_with_progress("answering", cases, |worker, &case| {
                let mut unanswered = case.clone();
                let Some(answer) = unanswered.expected.stdout.take() else {
                    return Ok(());
                };
                let run = CaseRun {
                    checkers: &checkers,
                    solution: &reference,
                    case: &unanswered,
                    limits: problem.limits.solution.with_time(time),
                    explains_failure: false,
                };
                let observation = run.observe(worker)?;
                let output = answer_in(&observation, case)
                    .with_context(|| format!("{} fails on {}", source.name, case.name))?;
                self.save(output, &answer)
            })?;
        Ok(())
    }

    fn save(&self, output: &Output, place: &Data) -> Result<()> {
        files::copy_data(&output.data(), &mut File::create(self.in_draft(place))?)
    }

    fn in_draft(&self, place: &Data) -> PathBuf {
        let name = place.path().and_then(Path::file_name);
        self.draft.join(name.unwrap_or_default())
    }
}

/// The file for test `2` may be called `02`.
fn file_named<'a>(observation: &'a Observation, name: &str) -> Option<&'a Output> {
    let number = |text: &[u8]| parse_number::<u32>(text);
    observation.files.iter().find_map(|(path, content)| {
        let written = path.as_os_str().as_encoded_bytes();
        let has_number = number(written).is_some() && number(written) == number(name.as_bytes());
        match content {
            FileContent::File(output) if written == name.as_bytes() || has_number => Some(output),
            _ => None,
        }
    })
}

/// In an interactive problem, the answer is what the interactor wrote for the checker.
fn answer_in<'a>(observation: &'a Observation, case: &Case) -> Result<&'a Output> {
    require_success(observation).map_err(|failed| anyhow!("it {failed}"))?;
    let written = match &observation.interaction {
        Some(interaction) => written_to(&interaction.interactor, Some(protocol::OUTPUT.as_ref())),
        None => written_to(observation, case.expected.output_file.as_deref()),
    };
    written.map_err(|reason| anyhow!("{reason}"))
}
