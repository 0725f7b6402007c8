//! One task while it is being judged. Several threads work on it at once.

use super::case::CaseRun;
use super::checkers::Checkers;
use super::saved_runs::RunLog;
use super::task::{Task, TaskSolution};
use super::worker::Worker;
use super::{Engine, lock};
use crate::build::{BuildError, Role};
use crate::exec::Program;
use crate::model::{
    BuildStatus, CasePoints, FailureReason, Judgement, KEPT_FAILURES, NotJudged, Outcome, RunError,
};
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock};

pub struct TaskState<'a> {
    engine: &'a Engine,
    pub task: &'a Task<'a>,
    checkers: &'a Result<Checkers<'a>, NotJudged>,
    case_points: Vec<CasePoints>,
    can_skip_cases: bool,
    keeps_checker_messages: bool,
    /// Set when the build is over, to `None` if there is nothing to run.
    program: OnceLock<Option<Program>>,
    results: Mutex<Results>,
    /// It is open from the first run until the judgement is taken.
    log: Mutex<Option<Arc<RunLog<'a>>>>,
}

#[derive(Default)]
struct Results {
    judgement: Judgement,
    /// By case, whether some thread has started its run.
    started: Vec<bool>,
    /// By case, whether it need not run because of an earlier rejection.
    ruled_out: Vec<bool>,
    /// The cases that keep their evidence.
    public_failures: BTreeSet<usize>,
    private_failures: BTreeSet<usize>,
}

/// How a build or a case ended.
#[derive(Clone, Copy, PartialEq)]
pub enum JobEnd {
    /// It succeeded, or there was nothing to do.
    Done,
    Failed,
    Cancelled,
}

impl<'a> TaskState<'a> {
    pub fn new(
        engine: &'a Engine,
        task: &'a Task<'a>,
        checkers: &'a Result<Checkers<'a>, NotJudged>,
    ) -> Self {
        let suite = &task.problem.suite;
        let case_count = suite.cases.len();
        let mut submissions = task.problem.submissions.iter();
        Self {
            engine,
            log: Mutex::new(None),
            task,
            checkers,
            case_points: suite.scoring.points_by_case(case_count),
            can_skip_cases: suite.scoring.can_skip(),
            keeps_checker_messages: submissions
                .any(|submission| submission.expectation.needs_checker_messages()),
            program: OnceLock::new(),
            results: Mutex::new(Results {
                judgement: Judgement {
                    build: BuildStatus::NotReached,
                    outcomes: vec![None; case_count],
                },
                started: vec![false; case_count],
                ruled_out: vec![false; case_count],
                ..Results::default()
            }),
        }
    }

    pub fn build(&self, worker: &mut Worker<'_>) -> JobEnd {
        let (program, status) = match self.try_build(worker) {
            Ok(program) => {
                let status = BuildStatus::Built(program.build_facts());
                (Some(program), status)
            }
            Err(status) => (None, status),
        };
        // Ctrl-C also reaches the programs that locate a toolchain, so a failure may mean nothing.
        let end = match program {
            _ if worker.is_cancelled() => JobEnd::Cancelled,
            Some(_) => JobEnd::Done,
            None => JobEnd::Failed,
        };
        if end != JobEnd::Cancelled {
            lock(&self.results).judgement.build = status;
        }
        self.program.get_or_init(|| program);
        end
    }

    fn try_build(&self, worker: &mut Worker<'_>) -> Result<Program, BuildStatus> {
        let source = match (&self.task.solution, self.checkers) {
            (TaskSolution::NotJudged(why), _) | (_, Err(why)) => {
                return Err(BuildStatus::NotJudged(why.clone()));
            }
            (TaskSolution::Source(source), Ok(_)) => source,
        };
        let built = worker.build(self.task.problem, source, Role::Solution);
        built.map_err(|error| match error {
            BuildError::Unbuildable(cause) => BuildStatus::NotJudged(NotJudged::Unbuildable(cause)),
            BuildError::Run(RunError::Machine(fault)) => {
                BuildStatus::NotJudged(NotJudged::Machine(fault))
            }
            BuildError::Run(RunError::Cancelled) => BuildStatus::NotReached,
        })
    }

    pub fn run_case(&self, worker: &mut Worker<'_>, case: usize) -> JobEnd {
        // The build was handed out before this job, so some thread is working on it.
        if self.program.get().is_none() {
            worker.warm_up();
        }
        let (Some(program), Ok(checkers)) = (self.program.wait(), self.checkers) else {
            return JobEnd::Done;
        };
        let suite = &self.task.problem.suite;
        let case_to_run = suite.case_to_run(case);
        if !self.claim_run(case, case_to_run) {
            return JobEnd::Done;
        }
        let judged = match self.task.reusable.get(case_to_run) {
            Some(Some(outcome)) => Ok(outcome.clone()),
            _ => CaseRun {
                checkers,
                solution: program,
                case: &suite.cases[case],
                limits: self.task.limits,
                explains_failure: !self.task.is_failure_expected
                    && !self.has_failure_before(case_to_run),
            }
            .reuse_or_judge(worker, &self.log(checkers, program)),
        };
        let outcome = match judged {
            Ok(outcome) => outcome,
            Err(RunError::Machine(fault)) => Outcome::failed(FailureReason::Machine(fault)),
            Err(RunError::Cancelled) => return JobEnd::Cancelled,
        };
        let end = if outcome.earns_in_full(self.case_points[case]) {
            JobEnd::Done
        } else {
            JobEnd::Failed
        };
        self.record(case_to_run, outcome);
        end
    }

    /// Returns false if the case need not run, or if another thread already runs an equal one.
    fn claim_run(&self, case: usize, case_to_run: usize) -> bool {
        let mut results = lock(&self.results);
        if results.ruled_out[case] || results.started[case_to_run] {
            return false;
        }
        results.started[case_to_run] = true;
        true
    }

    fn log(&self, checkers: &Checkers<'_>, program: &Program) -> Arc<RunLog<'a>> {
        let open = || Arc::new(checkers.open_log(self.engine, Some(program)));
        lock(&self.log).get_or_insert_with(open).clone()
    }

    fn has_failure_before(&self, case: usize) -> bool {
        let results = lock(&self.results);
        let firsts = [&results.public_failures, &results.private_failures].map(BTreeSet::first);
        firsts.into_iter().flatten().any(|&first| first < case)
    }

    fn record(&self, case: usize, mut outcome: Outcome) {
        let suite = &self.task.problem.suite;
        if !self.keeps_checker_messages {
            outcome.checker_message = String::new();
        }
        // A case with an award of all its points has evidence too, but does not count as a failure.
        let is_failure_with_evidence =
            outcome.evidence.is_some() && !outcome.earns_in_full(self.case_points[case]);
        let is_rejected = outcome.reason.is_some();

        let mut results = lock(&self.results);
        results.judgement.outcomes[case] = Some(outcome);
        if is_failure_with_evidence {
            results.limit_evidence(case, suite.cases[case].public);
        }
        if self.can_skip_cases && is_rejected {
            let states = results.judgement.case_states(suite, self.task.selection);
            let scored = suite.scoring.score(&states);
            results.ruled_out = scored.cases.iter().map(|case| case.ruled_out).collect();
        }
    }

    pub fn forget_build(&self) {
        lock(&self.results).judgement.build = BuildStatus::NotReached;
    }

    pub fn forget_outcome(&self, case: usize) {
        lock(&self.results).judgement.outcomes[case] = None;
    }

    /// Also saves the task's runs, and frees what was kept to make them.
    pub fn take_judgement(&self) -> Judgement {
        if let Some(log) = lock(&self.log).take() {
            log.count_as_solutions_runs();
        }
        std::mem::take(&mut *lock(&self.results)).judgement
    }
}

impl Results {
    /// Counts a new failure. If there are then too many, the one that is last in the suite loses
    /// its evidence, so the order in which the runs happened to end does not matter.
    fn limit_evidence(&mut self, case: usize, is_public: bool) {
        let failures = if is_public {
            &mut self.public_failures
        } else {
            &mut self.private_failures
        };
        failures.insert(case);
        if failures.len() > KEPT_FAILURES
            && let Some(last) = failures.pop_last()
            && let Some(outcome) = &mut self.judgement.outcomes[last]
        {
            outcome.evidence = None;
        }
    }
}
