//! `judge gen`: writes the cases that `problem.toml` lists under `[[generate]]`.

use super::case_writer::{self, NOTHING_WRITTEN};
use super::pending::PendingFile;
use crate::engine::{Engine, Worker};
use crate::files::{self, Existing};
use crate::load::Loaded;
use crate::model::{GeneratedCase, Written};
use crate::workflow::programs::{Generators, Reference, Validators, WritableProblem};
use anyhow::{Context, Result, ensure};

/// A problem, with the programs that generating its cases needs.
struct CaseMaker<'a> {
    writable: WritableProblem<'a>,
    generators: Generators<'a>,
    validators: Validators<'a>,
    reference: Reference<'a>,
}

pub fn generate(engine: &Engine, loaded: &Loaded, existing: Existing) -> Result<Written> {
    let mut problems = WritableProblem::all_of(&loaded.problems, "gen")?;
    problems.retain(|writable| !writable.authoring.generated.is_empty());
    ensure!(
        !problems.is_empty(),
        "there is nothing to generate; list cases in problem.toml, each as [[generate]] with \
         `case` and `args`"
    );
    for writable in &problems {
        files::remove_abandoned_drafts_below(&writable.problem.dir);
    }
    let makers = problems
        .iter()
        .map(|&writable| CaseMaker::build(engine, writable));
    let makers = makers
        .collect::<Result<Vec<_>>>()
        .context(NOTHING_WRITTEN)?;

    let mut jobs = Vec::new();
    for maker in &makers {
        for wanted in &maker.writable.authoring.generated {
            jobs.push((maker, wanted));
        }
    }
    let pending = engine.map_with_progress("generating", &jobs, |worker, (maker, wanted)| {
        maker.make(worker, wanted)
    });
    case_writer::write(loaded, pending.context(NOTHING_WRITTEN)?, existing)
}

impl<'a> CaseMaker<'a> {
    fn build(engine: &Engine, writable: WritableProblem<'a>) -> Result<Self> {
        let problem = writable.problem;
        let generators = Generators::build(engine, problem)?;
        let (validators, reference) = engine.with_worker(|worker| {
            let validators = Validators::build(worker, problem)?;
            Ok((validators, Reference::build(worker, problem)?))
        })?;
        Ok(Self {
            writable,
            generators,
            validators,
            reference,
        })
    }

    fn make(
        &self,
        worker: &mut Worker<'_>,
        wanted: &GeneratedCase,
    ) -> Result<Vec<PendingFile<'a>>> {
        let generator = self.generators.of(wanted)?;
        let input = generator.generate(worker, &wanted.args)?;
        let second_input = generator.generate(worker, &wanted.args)?;
        ensure!(
            input == second_input,
            "{} printed two different inputs; seed its random numbers from the arguments alone",
            generator.call(&wanted.args)
        );
        let case = self.writable.case_with_input(&wanted.name, &input);
        self.validators.require_valid(worker, &case)?;
        let answered = self.reference.answer(worker, &case)?;
        case_writer::prepare_case(self.writable, &answered.case)
    }
}
