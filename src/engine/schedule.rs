//! Judges many tasks. Their builds and their cases become one list of jobs, in a fixed order, and
//! the threads work through that list.

use super::checkers::Checkers;
use super::parallel::StoppingPoint;
use super::prebuild::{ProgramToBuild, precompile_ahead};
use super::task::{OnFailure, Task, TaskSolution};
use super::task_state::{JobEnd, TaskState};
use super::worker::RequiredBuildError;
use super::{Engine, lock};
use crate::build::{Recipe, Role};
use crate::model::{Judgement, NotJudged, RunError};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

/// For each thread, this many solutions are built ahead of the one whose cases are running, so
/// that no thread has to wait for a build.
const BUILDS_AHEAD_PER_THREAD: usize = 8;

/// `task` is an index into the tasks, and `case` into that task's suite.
enum Job {
    Precompile(Box<Recipe>),
    Build { task: usize },
    Case { task: usize, case: usize },
}

/// By the name of the problem: its checkers, or why none of its solutions can be judged.
type CheckersByProblem<'a> = BTreeMap<&'a str, Result<Checkers<'a>, NotJudged>>;

impl Engine {
    /// Judges every task, and returns what `finish` makes of each judgement, in order.
    ///
    /// `finish` gets the task's index. It is called as soon as a task is done, so that its outcomes
    /// need not stay in memory. Under `OnFailure::Stop` and after Ctrl-C, it is called at the end,
    /// with what is known by then.
    pub fn judge<R: Send>(
        &self,
        tasks: &[Task<'_>],
        on_failure: OnFailure,
        finish: impl Fn(usize, Judgement) -> R + Sync,
    ) -> Vec<R> {
        let Some(checkers) = self.build_checkers(tasks) else {
            let not_reached = |task| finish(task, Judgement::default());
            return (0..tasks.len()).map(not_reached).collect();
        };
        let mut states = Vec::new();
        let mut jobs_left = Vec::new();
        for task in tasks {
            states.push(TaskState::new(
                self,
                task,
                &checkers[task.problem.name.as_str()],
            ));
            let cases = task.selection.cases(&task.problem.suite).count();
            // One job for each case, and one for the build.
            jobs_left.push(AtomicUsize::new(cases + 1));
        }
        let jobs = self.list_jobs(tasks, on_failure);
        let finished: Vec<_> = tasks.iter().map(|_| Mutex::new(None)).collect();
        let stopping_point = StoppingPoint::none();

        self.progress.begin("judging", jobs.len());
        self.run_jobs(jobs.len(), &stopping_point, |worker, index| {
            let (task, end) = match jobs[index] {
                Job::Build { task } => (task, states[task].build(worker)),
                Job::Case { task, case } => (task, states[task].run_case(worker, case)),
                Job::Precompile(ref recipe) => {
                    precompile_ahead(worker, recipe);
                    return self.progress.step();
                }
            };
            if end == JobEnd::Cancelled {
                return;
            }
            self.progress.step();
            let was_last_job = jobs_left[task].fetch_sub(1, Ordering::SeqCst) == 1;
            match on_failure {
                // No task is finished early here, since an earlier one may yet fail.
                OnFailure::Stop if end == JobEnd::Failed => drop(stopping_point.stop_after(index)),
                OnFailure::Continue if was_last_job => {
                    *lock(&finished[task]) = Some(finish(task, states[task].take_judgement()));
                }
                _ => {}
            }
        });
        self.progress.end();

        forget_jobs_beyond(&stopping_point, &jobs, &states);
        let mut results = Vec::new();
        for (task, state) in states.iter().enumerate() {
            let early_result = lock(&finished[task]).take();
            results.push(early_result.unwrap_or_else(|| finish(task, state.take_judgement())));
        }
        results
    }

    /// `None` if the command was cancelled.
    fn build_checkers<'a>(&self, tasks: &[Task<'a>]) -> Option<CheckersByProblem<'a>> {
        let mut problems: Vec<_> = tasks.iter().map(|task| task.problem).collect();
        problems.sort_by_key(|problem| &problem.name);
        problems.dedup_by_key(|problem| &problem.name);
        let built = self.map(&problems, |worker, &problem| {
            let checkers = match Checkers::build(worker, problem) {
                Ok(checkers) => Ok(checkers),
                Err(RequiredBuildError::Unbuildable(helper)) => {
                    Err(NotJudged::UnbuildableHelper(helper))
                }
                Err(RequiredBuildError::Run(RunError::Machine(fault))) => {
                    Err(NotJudged::Machine(fault))
                }
                Err(cancelled) => return Err(cancelled.into()),
            };
            Ok((problem.name.as_str(), checkers))
        });
        match built {
            Ok(checkers) => Some(checkers.into_iter().collect()),
            Err(_cancelled) => None,
        }
    }

    fn list_jobs(&self, tasks: &[Task<'_>], on_failure: OnFailure) -> Vec<Job> {
        let mut programs = Vec::new();
        for task in tasks {
            if let TaskSolution::Source(source) = task.solution {
                programs.push(ProgramToBuild {
                    problem: task.problem,
                    source,
                    role: Role::Solution,
                });
            }
        }
        let mut jobs = Vec::new();
        for precompilation in self.worth_precompiling(&programs) {
            jobs.push(Job::Precompile(Box::new(precompilation.recipe)));
        }

        let builds_ahead = match on_failure {
            OnFailure::Continue => BUILDS_AHEAD_PER_THREAD * self.threads(),
            // A later solution's compile error must not come before an earlier one's wrong answer.
            OnFailure::Stop => 0,
        };
        let mut builds = (0..tasks.len()).map(|task| Job::Build { task });
        jobs.extend(builds.by_ref().take(builds_ahead));
        for (index, task) in tasks.iter().enumerate() {
            jobs.extend(builds.next());
            for case in task.selection.cases(&task.problem.suite) {
                jobs.push(Job::Case { task: index, case });
            }
        }
        jobs
    }
}

/// Drops the results of the jobs beyond the stopping point. Which of them ran is a matter of luck.
fn forget_jobs_beyond(stopping_point: &StoppingPoint, jobs: &[Job], states: &[TaskState<'_>]) {
    let Some(first_dropped) = (0..jobs.len()).find(|&job| stopping_point.excludes(job)) else {
        return;
    };
    let (kept, dropped) = jobs.split_at(first_dropped);
    let case_to_run = |task: usize, case| states[task].task.problem.suite.case_to_run(case);

    // A dropped case may share its run with one that is kept.
    let mut needed_runs = BTreeSet::new();
    for job in kept {
        if let Job::Case { task, case } = *job {
            needed_runs.insert((task, case_to_run(task, case)));
        }
    }
    for job in dropped {
        match *job {
            Job::Precompile(_) => {}
            Job::Build { task } => states[task].forget_build(),
            Job::Case { task, case } => {
                let case = case_to_run(task, case);
                if !needed_runs.contains(&(task, case)) {
                    states[task].forget_outcome(case);
                }
            }
        }
    }
}
