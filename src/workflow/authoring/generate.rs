//! `judge gen`.

use crate::build::{Program, Role};
use crate::engine::{Engine, Worker};
use crate::files::{self, Existing};
use crate::model::{Case, Data, Problem, Source};
use crate::text::shell_word;
use crate::workflow::authoring::author::NOTHING_WRITTEN;
use crate::workflow::authoring::case_writer::{Written, changes, new_case};
use crate::workflow::programs::reference::Reference;
use crate::workflow::programs::validators::Validators;
use anyhow::{Context, Result, anyhow, ensure};
use std::sync::Arc;

pub struct Generator<'p> {
    problem: &'p Problem,
    program: Program,
    path: String,
}

impl<'p> Generator<'p> {
    pub fn new(
        worker: &mut Worker<'_>,
        problem: &'p Problem,
        source: Option<&Source>,
    ) -> Result<Self> {
        let missing = || {
            anyhow!(
                "{} has no generator; add generator.EXT, which prints one input for the arguments SEED SIZE",
                files::shown(&problem.dir)
            )
        };
        let source = source.or(problem.generator()).ok_or_else(missing)?;
        Ok(Self {
            problem,
            program: worker.require(problem, source, Role::Helper)?,
            path: files::shown(&source.path),
        })
    }

    /// The input as solutions would read it.
    pub fn input(&self, worker: &mut Worker<'_>, args: &[String]) -> Result<Arc<[u8]>> {
        let nothing = Case::new(String::new(), Data::Bytes([].into()), None);
        let printed = worker
            .capture(&self.program, &self.problem.limits.helper, args, &nothing)?
            .output(|| self.call(args))?;
        Ok(files::as_if_read(
            &printed,
            self.problem
                .authoring
                .as_ref()
                .expect("only writable problems get new cases")
                .data_kind,
        ))
    }

    pub fn call(&self, args: &[String]) -> String {
        format!(
            "`{} {}`",
            self.path,
            args.iter()
                .map(|arg| shell_word(arg))
                .collect::<Vec<_>>()
                .join(" ")
        )
    }
}

pub fn generate(engine: &Engine, problems: &[Problem], existing: Existing) -> Result<Written> {
    let problems: Vec<_> = problems
        .iter()
        .filter(|problem| !problem.generated_cases().is_empty())
        .collect();
    ensure!(
        !problems.is_empty(),
        "there is nothing to generate; list cases in problem.toml, each as [[generate]] with `case` and `args`"
    );
    let tools = engine.map(&problems, |worker, problem| {
        Ok((
            Generator::new(worker, problem, None)?,
            Validators::new(worker, problem)?,
            Reference::new(worker, problem, None)?,
        ))
    });
    let tools = tools.context(NOTHING_WRITTEN)?;
    let entries: Vec<_> = tools
        .iter()
        .flat_map(|tools| {
            tools
                .0
                .problem
                .generated_cases()
                .iter()
                .map(move |entry| (tools, entry))
        })
        .collect();
    let cases = engine.map_shown(
        "generating",
        &entries,
        |worker, ((generator, validators, oracle), entry)| {
            let input = generator.input(worker, &entry.args)?;
            ensure!(
                input == generator.input(worker, &entry.args)?,
                "{} printed two different inputs; seed its random numbers from the arguments alone",
                generator.call(&entry.args)
            );
            let case = new_case(generator.problem, &entry.name, input);
            validators.require_valid(worker, &case)?;
            changes(
                generator.problem,
                &case,
                oracle.answer(worker, &case)?.expected,
            )
        },
    );
    Written::apply(cases.context(NOTHING_WRITTEN)?, existing)
}
