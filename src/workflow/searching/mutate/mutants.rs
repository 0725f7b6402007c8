//! Makes the mutants of a reference, builds each, and runs it until a case catches it.

use super::changes::{self, Change};
use super::subject::Subject;
use crate::build::{BuildError, Grammar, Recipe, Role, TemporaryBuild};
use crate::engine::{Checkers, Engine, Worker, judge_case};
use crate::files;
use crate::model::{Award, Case, CasePoints, Judgement, Limits, Problem, Verdict};
use crate::report::document::Survivor;
use crate::text::visible;
use anyhow::{Context, Result, bail};
use blake3::Hash;
use std::path::PathBuf;
use std::time::Duration;

/// On a case, a mutant may take this many times as long as the reference, plus [`EXTRA_TIME`].
/// Many mutants loop for ever, so the problem's whole limit would make the command slow.
const SLOWDOWN_FACTOR: u32 = 10;
const EXTRA_TIME: Duration = Duration::from_millis(200);

pub struct TestedMutant {
    pub description: Survivor,
    pub fate: Fate,
    /// Mutants with equal hashes are the same program. `None` if there is no executable.
    pub executable_hash: Option<Hash>,
}

pub enum Fate {
    Unviable,
    Caught,
    /// The build is kept, so that new cases can be tried on it.
    Survived(Box<TemporaryBuild>),
}

struct Mutant {
    /// The changed file's name within the build.
    file: PathBuf,
    change: Change,
    description: Survivor,
}

/// What every mutant of one reference is tested with.
struct Tester<'a> {
    problem: &'a Problem,
    limits: Limits,
    recipe: Recipe,
    reference_hash: Option<Hash>,
    checkers: Checkers<'a>,
    /// The fastest first, so that most mutants are caught cheaply.
    cases: Vec<TimedCase<'a>>,
}

struct TimedCase<'a> {
    case: &'a Case,
    points: CasePoints,
    /// A package's reference need not earn all of them.
    reference_award: Option<Award>,
    reference_time: Duration,
}

pub fn test_all(engine: &Engine, subject: &Subject<'_>) -> Result<Vec<TestedMutant>> {
    let Subject {
        problem,
        limits,
        reference,
        reference_judgement,
    } = *subject;
    let settings = &problem.build_settings;
    let recipe = engine.builder.recipe(reference, Role::Solution, settings)?;
    let mutants = mutants_of(&recipe)?;
    let tester = engine.with_worker(|worker| {
        let (recipe, build) = build_reference(worker, problem, &recipe)?;
        Ok(Tester {
            problem,
            limits,
            recipe,
            reference_hash: build.executable_hash,
            checkers: Checkers::build(worker, problem)?,
            cases: fastest_cases_first(problem, reference_judgement),
        })
    })?;
    let label = format!("mutants of {}", visible(&problem.name));
    engine.map_with_progress(&label, &mutants, |worker, mutant| {
        let line = mutant.description.line;
        let tested = tester.test(worker, mutant);
        tested.with_context(|| format!("with the mutant at line {line}"))
    })
}

fn mutants_of(recipe: &Recipe) -> Result<Vec<Mutant>> {
    let sources = &recipe.sources;
    let has_rules = |grammar: &Grammar| !matches!(grammar, Grammar::Java | Grammar::Go);
    let Some(grammar) = sources.language.grammar.filter(has_rules) else {
        bail!(
            "its reference is in {}, and only Rust, C, C++ and Python can be mutated",
            sources.language.name
        );
    };
    let mut mutants = Vec::new();
    for file in &sources.authored {
        let text = sources.text(&file.name);
        for change in changes::changes(grammar, text) {
            let changed_line = change.describe(text);
            mutants.push(Mutant {
                file: file.name.clone(),
                change,
                description: Survivor {
                    path: files::shown(&file.original_path),
                    line: changed_line.line,
                    column: changed_line.column,
                    from: changed_line.original,
                    to: changed_line.changed,
                },
            });
        }
    }
    Ok(mutants)
}

/// A language may have a second compile command, but a mutant gets only one attempt. So this also
/// returns the recipe with the command that builds the reference.
fn build_reference(
    worker: &mut Worker<'_>,
    problem: &Problem,
    recipe: &Recipe,
) -> Result<(Recipe, TemporaryBuild)> {
    let mut retried = recipe.clone();
    retried.sources.language = recipe.sources.language.retried().into();
    for recipe in [recipe.clone(), retried] {
        worker.precompile(&recipe)?;
        match worker.build_temporary(&recipe, &problem.limits.compiler) {
            Ok(build) => return Ok((recipe, build)),
            Err(BuildError::Unbuildable(_)) => {}
            Err(BuildError::Run(error)) => return Err(error.into()),
        }
    }
    bail!("its reference no longer builds")
}

fn fastest_cases_first<'a>(problem: &'a Problem, reference: &Judgement) -> Vec<TimedCase<'a>> {
    let suite = &problem.suite;
    let points = suite.scoring.points_by_case(suite.cases.len());
    let mut cases = Vec::new();
    // A case that only repeats another has no outcome of its own, and so is left out.
    for (index, outcome) in reference.outcomes.iter().enumerate() {
        if let Some(outcome) = outcome {
            cases.push(TimedCase {
                case: &suite.cases[index],
                points: points[index],
                reference_award: outcome.award,
                reference_time: outcome.usage.cpu,
            });
        }
    }
    cases.sort_by_key(|timed| timed.reference_time);
    cases
}

impl Tester<'_> {
    fn test(&self, worker: &mut Worker<'_>, mutant: &Mutant) -> Result<TestedMutant> {
        let tested = |fate, executable_hash| TestedMutant {
            description: mutant.description.clone(),
            fate,
            executable_hash,
        };
        let mut recipe = self.recipe.clone();
        let changed_text = mutant.change.apply(recipe.sources.text(&mutant.file));
        recipe.sources.set_text(&mutant.file, changed_text);
        let build = match worker.build_temporary(&recipe, &self.problem.limits.compiler) {
            Ok(build) => build,
            Err(BuildError::Unbuildable(_)) => return Ok(tested(Fate::Unviable, None)),
            Err(BuildError::Run(error)) => return Err(error.into()),
        };
        let hash = build.executable_hash;
        let fate = if hash.is_some() && hash == self.reference_hash {
            Fate::Unviable
        } else if self.is_caught(worker, &build)? {
            Fate::Caught
        } else {
            Fate::Survived(Box::new(build))
        };
        Ok(tested(fate, hash))
    }

    fn is_caught(&self, worker: &mut Worker<'_>, mutant: &TemporaryBuild) -> Result<bool> {
        let problem_limits = self.limits;
        for timed in &self.cases {
            let time = timed.reference_time * SLOWDOWN_FACTOR + EXTRA_TIME;
            let limits = problem_limits.with_time(time.min(problem_limits.time));
            let outcome = judge_case(worker, &self.checkers, &mutant.program, timed.case, limits)?;
            // A checker's own failure must not count as catching the mutant.
            if let Some(reason) = &outcome.reason
                && reason.verdict() == Verdict::Je
            {
                bail!(
                    "on {}, {reason}\n{}",
                    timed.case.name,
                    outcome.checker_message
                );
            }
            let is_like_reference =
                outcome.reason.is_none() && outcome.award == timed.reference_award;
            if !is_like_reference && !outcome.earns_in_full(timed.points) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
