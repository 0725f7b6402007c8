//! `judge mutate`: how many small faults in the reference would the suite notice?

mod changes;
mod cover;

use crate::build::{Keep, Program, Recipe, Role};
use crate::engine::{Checkers, Engine, Judgement, Worker, conclude};
use crate::exec::Abandoned;
use crate::files;
use crate::model::{
    Case, CasePoints, Command, Finding, Limits, Mutants, Problem, ProblemMutants, Report, Severity,
    Source, Survivor, Verdict,
};
use crate::text::count;
use crate::text::format_score;
use crate::workflow::Context;
use crate::workflow::authoring::case_writer::{free_names, save_finds};
use crate::workflow::searching::search::{Budget, Counterexample, Hunter};
use anyhow::{Context as _, Result, bail};
use changes::Change;
use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

const GROUP: &str = "mutants";
/// A mutant may take this many times the reference's time on a case, and this much more.
const SLOWDOWN: u32 = 10;
const LEEWAY: Duration = Duration::from_millis(200);

pub struct Request {
    /// How hard to hunt for each survivor, if at all.
    pub fix: Option<Budget>,
    pub min_caught: Option<f64>,
}

struct Mutant {
    file: PathBuf,
    change: Change,
    description: Survivor,
}

enum Fate {
    Unviable,
    Caught,
    Survived(Box<Program>),
}

pub fn mutate(context: Context<'_>, request: &Request) -> Result<Report> {
    let mut report = context.report(Command::Mutate);
    let tasks = context
        .loaded
        .problems
        .iter()
        .map(|problem| Ok(context.task(problem, context.reference(problem)?.source.clone())))
        .collect::<Result<Vec<_>>>()?;
    let baselines = context.engine.judge(&tasks, false, |task, judgement| {
        (conclude(&tasks[task], &judgement), judgement)
    });
    let mut all = Mutants::default();
    for (task, (baseline, judgement)) in tasks.iter().zip(baselines) {
        let problem = task.problem;
        let lab = Lab {
            engine: context.engine,
            problem,
            source: &task.source,
        };
        let tested = if baseline.passed {
            lab.test(&judgement, request, &mut report.findings)
        } else {
            Err(anyhow::anyhow!(
                "its reference must pass before it can be mutated"
            ))
        };
        report.results.push(baseline);
        match tested {
            Ok(mutants) => {
                report.findings.extend(
                    request
                        .min_caught
                        .and_then(|wanted| shortfall(&mutants, wanted)),
                );
                all.add(mutants);
            }
            Err(error) if error.is::<Abandoned>() || context.engine.is_cancelled() => {}
            Err(error) => report
                .findings
                .push(Severity::Error.of(&problem.name, format!("{error:#}"))),
        }
    }
    report.mutants = Some(all);
    Ok(context.conclude(report))
}

fn shortfall(mutants: &ProblemMutants, wanted: f64) -> Option<Finding> {
    let message = match mutants.percent_caught() {
        Some(percent) if percent >= wanted => return None,
        Some(percent) => format!(
            "{}% of its mutants were caught, and --min-caught asks for {wanted}%",
            format_score(percent, Some(wanted))
        ),
        None => {
            "its reference has no mutants, so there is no share to hold against --min-caught".into()
        }
    };
    Some(Severity::Failure.of(&mutants.problem, message))
}

struct Lab<'a> {
    engine: &'a Engine,
    problem: &'a Problem,
    source: &'a Source,
}

impl Lab<'_> {
    fn test(
        &self,
        baseline: &Judgement,
        request: &Request,
        findings: &mut Vec<Finding>,
    ) -> Result<ProblemMutants> {
        let Self {
            engine,
            problem,
            source,
        } = *self;
        let mut recipe = engine
            .builder
            .recipe(source, Role::Solution, &problem.build_settings)?;
        let mutants = mutants_of(&recipe)?;
        // A mutant gets one attempt to build, so it must be the one that builds the reference.
        let build = |recipe: &Recipe| {
            engine.once(|worker| {
                worker
                    .precompile(recipe)
                    .and_then(|()| worker.build(recipe, Keep::WhileUsed, &problem.limits.compiler))
            })
        };
        let mut original = build(&recipe)?;
        if original.is_err() {
            recipe.sources.language = recipe.sources.language.retried().into();
            original = build(&recipe)?;
        }
        let original = original
            .ok()
            .context("its reference no longer builds")?
            .executable_hash();
        let referee = engine.once(|worker| Checkers::new(worker, problem))?;
        let mut suite: Vec<_> = problem
            .suite
            .cases
            .iter()
            .zip(
                problem
                    .suite
                    .scoring
                    .points_by_case(problem.suite.cases.len()),
            )
            .zip(&baseline.runs)
            .filter_map(|((case, worth), run)| Some((case, worth, run.as_ref()?.cpu)))
            .collect();
        suite.sort_by_key(|(.., cost)| *cost);
        let fates = engine.map_shown(
            &format!("mutants of {}", crate::text::visible(&problem.name)),
            &mutants,
            |worker, mutant| {
                let place = || format!("with the mutant at line {}", mutant.description.line);
                self.fate(worker, &recipe, mutant, &referee, &suite, original)
                    .with_context(place)
            },
        )?;

        let mut tally = ProblemMutants {
            problem: problem.name.clone(),
            ..ProblemMutants::default()
        };
        let (mut seen, mut survivors, mut used_marks) =
            (HashSet::new(), Vec::new(), HashSet::new());
        for (mutant, (fate, hash)) in mutants.into_iter().zip(fates) {
            let same = |a: &str, b: &str| a.split_whitespace().eq(b.split_whitespace());
            let mark = problem
                .authoring
                .as_ref()
                .expect("only writable problems get new cases")
                .equivalents
                .iter()
                .position(|mark| {
                    same(&mark.from, &mutant.description.from)
                        && same(&mark.to, &mutant.description.to)
                });
            // Another compiler may not see through the same mutant, so its mark is still of use.
            used_marks.extend(mark.filter(|_| !matches!(fate, Fate::Caught)));
            match fate {
                _ if hash.is_some_and(|hash| !seen.insert(hash)) => tally.unviable += 1,
                Fate::Unviable => tally.unviable += 1,
                Fate::Caught => tally.caught += 1,
                Fate::Survived(_) if mark.is_some() => tally.equivalent += 1,
                Fate::Survived(program) => survivors.push((mutant.description, *program)),
            }
        }
        let stale = problem
            .authoring
            .as_ref()
            .expect("only writable problems get new cases")
            .equivalents
            .iter()
            .enumerate()
            .filter(|(mark, _)| !used_marks.contains(mark));
        findings.extend(stale.map(|(_, mark)| {
            Severity::Note.of(
                &problem.name,
                format!(
                    "no surviving mutant is `{}`; remove its [[equivalent]] entry (\"{}\")",
                    mark.to, mark.reason
                ),
            )
        }));
        if let Some(budget) = request.fix.filter(|_| !survivors.is_empty()) {
            match self.fix(&mut survivors, &mut tally, budget) {
                Ok(notes) => findings.extend(
                    notes
                        .into_iter()
                        .map(|note| Severity::Note.of(&problem.name, note)),
                ),
                Err(error) if error.is::<Abandoned>() => return Err(error),
                Err(error) => {
                    findings.push(Severity::Error.of(&problem.name, format!("{error:#}")))
                }
            }
        }
        tally.survivors = survivors
            .into_iter()
            .map(|(description, _)| description)
            .collect();
        Ok(tally)
    }

    /// Also the hash of its executable, by which equal mutants are counted once.
    fn fate(
        &self,
        worker: &mut Worker<'_>,
        recipe: &Recipe,
        mutant: &Mutant,
        referee: &Checkers<'_>,
        suite: &[(&Case, CasePoints, Duration)],
        original: Option<blake3::Hash>,
    ) -> Result<(Fate, Option<blake3::Hash>)> {
        let mut recipe = recipe.clone();
        recipe.sources.set_text(
            &mutant.file,
            mutant.change.apply(recipe.sources.text(&mutant.file)),
        );
        let Ok(program) = worker.build(&recipe, Keep::WhileUsed, &self.problem.limits.compiler)?
        else {
            return Ok((Fate::Unviable, None));
        };
        let hash = program.executable_hash();
        if hash.is_some() && hash == original {
            return Ok((Fate::Unviable, hash));
        }
        for (case, worth, cost) in suite {
            let limits = Limits {
                time: (*cost * SLOWDOWN + LEEWAY).min(self.problem.limits.solution.time),
                ..self.problem.limits.solution
            };
            let run = worker.judge(referee, &program, case, &limits)?;
            if run.verdict == Verdict::Je {
                bail!(
                    "on {}, {}\n{}",
                    case.name,
                    run.reason.unwrap_or_default(),
                    run.message
                );
            } else if !run.is_right(*worth) {
                return Ok((Fate::Caught, hash));
            }
        }
        Ok((Fate::Survived(Box::new(program)), hash))
    }

    /// Adds cases, takes the mutants that they kill out of `survivors`, and says what it did.
    fn fix(
        &self,
        survivors: &mut Vec<(Survivor, Program)>,
        tally: &mut ProblemMutants,
        budget: Budget,
    ) -> Result<Vec<String>> {
        let name = free_names(self.problem, GROUP).next().unwrap_or_default();
        let hunter = Hunter::new(self.engine, self.problem, name, None, None)?;
        let (mut finds, mut kills): (Vec<Counterexample>, Vec<Vec<bool>>) = Default::default();
        for (index, (_, program)) in survivors.iter().enumerate() {
            if !kills.iter().any(|killed| killed[index])
                && let (_, Some(find)) = hunter.search(program, budget)?
            {
                let find = hunter.shrink(program, find, budget)?;
                kills.push(self.engine.map(survivors, |worker, (_, other)| {
                    Ok(!hunter
                        .judge(worker, other, &find.case)?
                        .is_right(CasePoints::UpTo(find.points)))
                })?);
                finds.push(find);
            }
        }
        let chosen = cover::fewest(&kills);
        let mut notes = Vec::from_iter((!hunter.can_edit()).then(|| {
            "there is no validator, so only the generator's own inputs were tried".into()
        }));
        if chosen.is_empty() {
            notes.push("no input was found that kills a survivor, so no case was added".into());
            return Ok(notes);
        }
        let (paths, scoring) = save_finds(
            self.problem,
            GROUP,
            &chosen.iter().map(|&find| &finds[find]).collect::<Vec<_>>(),
        )?;
        let before = survivors.len();
        let mut killed = (0..before).map(|index| chosen.iter().any(|&find| kills[find][index]));
        survivors.retain(|_| killed.next() == Some(false));
        tally.caught += before - survivors.len();
        tally.added = paths.iter().map(|path| files::shown(path)).collect();
        notes.push(format!(
            "added {} to kill {}; {scoring}",
            count(paths.len(), "case"),
            count(before - survivors.len(), "survivor")
        ));
        Ok(notes)
    }
}

fn mutants_of(recipe: &Recipe) -> Result<Vec<Mutant>> {
    let sources = &recipe.sources;
    let grammar = sources.language.grammar.with_context(|| {
        format!(
            "its reference is in {}, and only Rust, C, C++ and Python can be mutated",
            sources.language.name
        )
    })?;
    let mut mutants = Vec::new();
    for (file, path) in &sources.own {
        let text = sources.text(file);
        for change in changes::changes(grammar, text) {
            let (line, column, from, to) = change.describe(text);
            mutants.push(Mutant {
                file: file.clone(),
                change,
                description: Survivor {
                    path: files::shown(path),
                    line,
                    column,
                    from,
                    to,
                },
            });
        }
    }
    Ok(mutants)
}
