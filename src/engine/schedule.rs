//! Turns tasks into one ordered list of jobs, builds and cases mixed, and works through it.

use super::{BuildStatus, Checkers, Engine, Judgement, Run, Task, Worker, lock};
use crate::build::{Keep, Program, Recipe, Role, Unbuildable};
use crate::exec::Abandoned;
use crate::model::{CasePoints, CaseState, Problem, Verdict};
use anyhow::Result;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};

/// Builds are started this many rounds before their cases, so that no core waits for one.
const BUILD_LEAD: usize = 8;
/// How many of a solution's public failures, and of its others, keep their evidence.
const KEPT_FAILURES: usize = 20;

enum Job {
    Precompile(Box<Recipe>),
    Build(usize),
    Case(usize, usize),
}

struct Entry<'t> {
    task: &'t Task<'t>,
    referee: &'t Result<Checkers<'t>, String>,
    can_skip: bool,
    worths: Vec<CasePoints>,
    /// `None` when there is nothing to run.
    program: OnceLock<Option<Program>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    judgement: Judgement,
    claimed: Vec<bool>,
    ruled_out: Vec<bool>,
    any_rejected: bool,
    /// The cases that keep their evidence: the others, then the public ones.
    evidenced: [BTreeSet<usize>; 2],
    jobs_left: usize,
}

impl Engine {
    /// Judges every task. `finish` is called once for each: when it is done, or else at the end.
    /// With `fail_fast`, nothing after the first failure in order counts, even if it has run.
    pub fn judge<R: Send>(
        &self,
        tasks: &[Task<'_>],
        fail_fast: bool,
        finish: impl Fn(usize, Judgement) -> R + Sync,
    ) -> Vec<R> {
        let mut problems: Vec<&Problem> = tasks.iter().map(|task| task.problem).collect();
        problems.sort_by_key(|problem| &problem.name);
        problems.dedup_by_key(|problem| &problem.name);
        let Ok(referees) = self.map(&problems, |worker, problem| {
            Ok(Checkers::new(worker, problem).map_err(|why| format!("{why:#}")))
        }) else {
            return (0..tasks.len())
                .map(|task| finish(task, Judgement::default()))
                .collect();
        };
        let entries: Vec<_> = tasks
            .iter()
            .map(|task| {
                Entry::new(
                    task,
                    &referees[problems.partition_point(|problem| problem.name < task.problem.name)],
                )
            })
            .collect();
        let jobs = self.jobs_for(&entries, fail_fast);
        let finished: Vec<_> = tasks.iter().map(|_| Mutex::new(None)).collect();
        let last = AtomicUsize::new(usize::MAX);

        self.progress.begin("judging", jobs.len());
        self.dispatch(jobs.len(), &last, |worker, index| {
            let (task, done) = match &jobs[index] {
                Job::Precompile(recipe) => {
                    let _ = worker.precompile(recipe);
                    return self.progress.step();
                }
                &Job::Build(task) => (task, entries[task].build(worker)),
                &Job::Case(task, case) => (task, entries[task].run(worker, case)),
            };
            let Ok(failed) = done else { return };
            self.progress.step();
            if failed && fail_fast {
                last.fetch_min(index, Ordering::SeqCst);
            }
            let mut state = lock(&entries[task].state);
            state.jobs_left -= 1;
            if state.jobs_left == 0 && !fail_fast {
                let judgement = std::mem::take(&mut *state).judgement;
                *lock(&finished[task]) = Some(finish(task, judgement));
            }
        });
        self.progress.end();

        forget_after(last.into_inner(), &jobs, &entries);
        let rest = |(task, entry): (usize, &Entry<'_>)| {
            lock(&finished[task])
                .take()
                .unwrap_or_else(|| finish(task, std::mem::take(&mut lock(&entry.state).judgement)))
        };
        entries.iter().enumerate().map(rest).collect()
    }

    fn jobs_for(&self, entries: &[Entry<'_>], fail_fast: bool) -> Vec<Job> {
        // To stop at the first failure in order, a later solution's build must come later.
        let lead = if fail_fast {
            0
        } else {
            BUILD_LEAD * self.jobs()
        };
        let present = entries
            .iter()
            .map(|entry| entry.task)
            .filter(|task| task.absent.is_none());
        let programs: Vec<_> = present
            .map(|task| (task.problem, &task.source, Role::Solution))
            .collect();
        let mut jobs: Vec<_> = self
            .worth_precompiling(&programs)
            .into_iter()
            .map(|recipe| Job::Precompile(Box::new(recipe)))
            .collect();
        jobs.extend((0..lead.min(entries.len())).map(Job::Build));
        for (index, entry) in entries.iter().enumerate() {
            jobs.extend((index + lead < entries.len()).then_some(Job::Build(index + lead)));
            let task = entry.task;
            let cases: Vec<_> = (0..task.problem.suite.cases.len())
                .filter(|&case| task.selects(case))
                .collect();

            lock(&entry.state).jobs_left = cases.len() + 1;
            jobs.extend(cases.into_iter().map(|case| Job::Case(index, case)));
        }
        jobs
    }
}

/// Drops the results of the jobs after `last`, which only a faster machine would have had.
fn forget_after(last: usize, jobs: &[Job], entries: &[Entry<'_>]) {
    let (kept, dropped) = jobs.split_at(last.saturating_add(1).min(jobs.len()));
    if dropped.is_empty() {
        return;
    }
    let runner = |job: &Job| match *job {
        Job::Case(task, case) => Some((task, entries[task].task.runner(case))),
        _ => None,
    };
    let needed: BTreeSet<_> = kept.iter().filter_map(runner).collect();
    for job in dropped {
        if let Job::Build(task) = *job {
            lock(&entries[task].state).judgement.standing = BuildStatus::Unbuilt;
        } else if let Some((task, case)) = runner(job).filter(|run| !needed.contains(run)) {
            lock(&entries[task].state).judgement.runs[case] = None;
        }
    }
}

impl<'t> Entry<'t> {
    fn new(task: &'t Task<'t>, referee: &'t Result<Checkers<'t>, String>) -> Self {
        let cases = task.problem.suite.cases.len();
        let mut state = State {
            claimed: vec![false; cases],
            ruled_out: vec![false; cases],
            ..State::default()
        };
        state.judgement.runs.resize(cases, None);
        Self {
            task,
            referee,
            can_skip: task.problem.suite.scoring.can_skip(),
            worths: task.problem.suite.scoring.points_by_case(cases),
            program: OnceLock::new(),
            state: Mutex::new(state),
        }
    }

    /// Returns whether it failed.
    fn build(&self, worker: &mut Worker<'_>) -> Result<bool, Abandoned> {
        let (program, standing) = match self.program_or_why_not(worker) {
            Ok(program) => {
                let standing = BuildStatus::Built(program.language.time_factor.0);
                (Some(program), standing)
            }
            Err(standing) => (None, standing),
        };
        let failed = !matches!(
            standing,
            BuildStatus::Built(_) | BuildStatus::NotJudged(Verdict::Skip, _)
        );
        // Ctrl-C also reaches the programs that locate a toolchain, whose failure then means nothing.
        let abandoned = (worker.abandon)();
        if !abandoned {
            lock(&self.state).judgement.standing = standing;
        }
        let _ = self.program.set(program);
        if abandoned {
            Err(Abandoned)
        } else {
            Ok(failed)
        }
    }

    fn program_or_why_not(&self, worker: &mut Worker<'_>) -> Result<Program, BuildStatus> {
        let Task {
            problem,
            source,
            lenience,
            absent,
            ..
        } = self.task;
        if let Some((verdict, why)) = absent {
            return Err(BuildStatus::NotJudged(*verdict, why.clone()));
        }
        self.referee
            .as_ref()
            .map_err(|why| BuildStatus::NotJudged(Verdict::Je, why.clone()))?;
        let recipe = worker
            .engine
            .builder
            .recipe(source, Role::Solution, &problem.build_settings)
            .map_err(|why| lenience.standing(why))?;
        let built = worker.build(&recipe, Keep::InCache, &problem.limits.compiler);
        built
            .map_err(|why| lenience.standing(Unbuildable::from(why)))?
            .map_err(BuildStatus::CompileError)
    }

    /// Returns whether it failed.
    fn run(&self, worker: &mut Worker<'_>, case: usize) -> Result<bool, Abandoned> {
        // The build was handed out before this job, so some thread is at it.
        let (Some(program), Ok(referee)) = (self.program.wait(), self.referee) else {
            return Ok(false);
        };
        let runner = self.task.runner(case);
        {
            let mut state = lock(&self.state);
            if state.ruled_out[case] || std::mem::replace(&mut state.claimed[runner], true) {
                return Ok(false);
            }
        }
        let known = self.task.known.get(runner).cloned().flatten();
        let run = match known.map_or_else(
            || {
                worker.judge(
                    referee,
                    program,
                    &self.task.problem.suite.cases[case],
                    &self.task.limits,
                )
            },
            Ok,
        ) {
            Ok(run) => run,
            Err(error) if error.is::<Abandoned>() => return Err(Abandoned),
            Err(error) => Run::judge_error(format!("{error:#}")),
        };
        let failed = !run.is_right(self.worths[case]);
        self.record(runner, run);
        Ok(failed)
    }

    fn record(&self, case: usize, mut run: Run) {
        let state = &mut *lock(&self.state);
        if !self.task.gate.needs_messages() {
            run.message = String::new();
        }
        state.any_rejected |= run.verdict != Verdict::Ac;
        let evidenced =
            &mut state.evidenced[usize::from(self.task.problem.suite.cases[case].public)];
        // A full award must not crowd out a real failure.
        evidenced
            .extend((run.failure.is_some() && !run.is_right(self.worths[case])).then_some(case));
        state.judgement.runs[case] = Some(run);
        if evidenced.len() > KEPT_FAILURES
            && let Some(Some(latest)) = evidenced
                .pop_last()
                .map(|latest| &mut state.judgement.runs[latest])
        {
            latest.failure = None;
        }
        if self.can_skip && state.any_rejected {
            let marks: Vec<CaseState> = self.task.marks(&state.judgement.runs);
            state.ruled_out = self
                .task
                .problem
                .suite
                .scoring
                .score(&marks)
                .cases
                .iter()
                .map(|case| case.ruled_out)
                .collect();
        }
    }
}
