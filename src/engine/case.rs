//! Judges one solution on one case: it makes an `Invocation` and an `Expected` from the case, and
//! calls `execute` and then `assess`.
//!
//! A *pass* is one run of the solution. Nearly every case has just one. In a multi-pass problem,
//! the checker can ask for more, each with a new input.

use super::checkers::{CheckerFiles, Checkers};
use super::saved_runs::RunLog;
use super::worker::Worker;
use crate::assess::{
    Expected, ExpectedOutput, JudgedBy, RunCheckers, assess, assess_output, protocol,
};
use crate::exec::{Executor, Invocation, Program, Stdin};
use crate::files;
use crate::model::{
    Case, CaseExpected, Data, Deciders, Excerpt, FailureReason, FileContent, FileSet, Limits,
    Observation, Outcome, Output, RunError, Verdict, WHOLE_INPUT_BYTES,
};
use crate::text::excerpt;
use anyhow::anyhow;
use std::path::Path;
use std::time::Duration;

/// A solution may run to this multiple of its time limit, to tell a near miss from a clear one.
pub const OVERRUN_FACTOR: f64 = 1.2;

/// How many of the files that a solution was given are named in the evidence.
const NAMED_FILES: usize = 12;

/// One solution on one case.
pub struct CaseRun<'a> {
    pub checkers: &'a Checkers<'a>,
    pub solution: &'a Program,
    pub case: &'a Case,
    pub limits: Limits,
    /// True if a failure is worth a second run that only gathers evidence.
    pub explains_failure: bool,
}

/// What a pass came to.
struct PassResult {
    outcome: Outcome,
    /// What the checkers or the interactor left in their working folder.
    checker_files: FileSet,
}

/// An `Err` means that the machine failed, or that the run was cancelled.
pub fn judge_case(
    worker: &mut Worker<'_>,
    checkers: &Checkers<'_>,
    solution: &Program,
    case: &Case,
    limits: Limits,
) -> Result<Outcome, RunError> {
    let run = CaseRun {
        checkers,
        solution,
        case,
        limits,
        explains_failure: true,
    };
    run.judge(worker)
}

/// The outcome that a solution would get for printing `output`.
pub fn judge_output(
    worker: &mut Worker<'_>,
    checkers: &Checkers<'_>,
    case: &Case,
    output: &Output,
) -> Result<Outcome, RunError> {
    with_expected(worker, checkers, case, |expected| {
        assess_output(output, expected)
    })
}

/// The outcome of a run that has already been made, in a problem that is not interactive.
pub fn judge_observation(
    worker: &mut Worker<'_>,
    checkers: &Checkers<'_>,
    case: &Case,
    observation: &Observation,
) -> Result<Outcome, RunError> {
    with_expected(worker, checkers, case, |expected| {
        assess(observation, expected)
    })
}

fn with_expected(
    worker: &mut Worker<'_>,
    checkers: &Checkers<'_>,
    case: &Case,
    decide: impl FnOnce(Expected<'_>) -> Result<Outcome, RunError>,
) -> Result<Outcome, RunError> {
    let checker_files = CheckerFiles::new(case, &case.input.stdin, FileSet::new());
    worker.beside_others(|executor| {
        let mut checker_runs = checkers.runs(executor, checker_files);
        decide(expected_of(
            case,
            &checkers.problem.deciders,
            &mut checker_runs,
        ))
    })
}

impl CaseRun<'_> {
    /// The outcome in `log`, if that still holds. A derived time limit changes with any new case,
    /// so it is saved beside the outcome, and is no part of the key.
    pub fn reuse_or_judge(
        &self,
        worker: &mut Worker<'_>,
        log: &RunLog<'_>,
    ) -> Result<Outcome, RunError> {
        let allowed = self.solution.allowances.added_to(&self.limits);
        let is_reusable = |(time_limit, outcome): &(Duration, Outcome)| {
            let is_within_limit = *time_limit == self.limits.time || outcome.holds_under(&allowed);
            is_within_limit && !outcome.may_depend_on_machine()
        };
        let other_limits = self.limits.with_time(Duration::ZERO);
        let judge = || {
            self.judge(worker)
                .map(|outcome| (self.limits.time, outcome))
        };
        let (_, outcome) = log.reuse_or_run(self.case, &other_limits, is_reusable, judge)?;
        Ok(outcome)
    }

    pub fn judge(&self, worker: &mut Worker<'_>) -> Result<Outcome, RunError> {
        let mut outcome = worker.beside_others(|executor| self.run_all_passes(executor))?;
        // Programs that share a processor's caches slow each other down, even in CPU time. The
        // second run happens with one thread too, so that no verdict depends on their number.
        if outcome.is_borderline_timeout() {
            outcome = worker.alone(|executor| self.run_all_passes(executor))?;
        }
        with_input_excerpt(outcome, self.case)
    }

    /// Runs the solution once, and judges nothing.
    pub fn observe(&self, worker: &mut Worker<'_>) -> Result<Observation, RunError> {
        let input = &self.case.input.stdin;
        let files = CheckerFiles::new(self.case, input, FileSet::new());
        worker.beside_others(|executor| self.execute_solution(executor, input, &files))
    }

    fn run_all_passes(&self, executor: &mut Executor<'_>) -> Result<Outcome, RunError> {
        let mut pass = self.run_pass(executor, &self.case.input.stdin, FileSet::new())?;
        let Some(max_passes) = self.checkers.problem.deciders.max_passes else {
            return Ok(pass.outcome);
        };
        let mut passes = 1;
        loop {
            let PassResult {
                mut outcome,
                mut checker_files,
            } = pass;
            let next_input = checker_files.remove(Path::new(protocol::NEXT_PASS));
            let next_input = match (next_input, outcome.verdict()) {
                (Some(next_input), Verdict::Ac) if passes < max_passes => next_input,
                (Some(_), verdict @ (Verdict::Ac | Verdict::Wa)) => {
                    outcome.award = None;
                    outcome.reason = Some(match verdict {
                        Verdict::Ac => FailureReason::TooManyPasses { max: max_passes },
                        _ => FailureReason::PassAfterRejection,
                    });
                    return Ok(outcome);
                }
                _ => return Ok(outcome),
            };
            let FileContent::File(input) = next_input else {
                return Err(anyhow!("cannot read the checker's {}", protocol::NEXT_PASS).into());
            };
            pass = self.run_pass(executor, &input.data(), checker_files)?;
            pass.outcome = combine_passes(outcome, pass.outcome);
            passes += 1;
        }
    }

    /// `earlier_files` are what the checkers left in the pass before.
    fn run_pass(
        &self,
        executor: &mut Executor<'_>,
        input: &Data,
        earlier_files: FileSet,
    ) -> Result<PassResult, RunError> {
        let mut checker_files = CheckerFiles::new(self.case, input, earlier_files);
        let observation = self.execute_solution(executor, input, &checker_files)?;
        if let Some(interaction) = &observation.interaction {
            checker_files.carry_over_from(&interaction.interactor);
        }

        let mut checker_runs = self.checkers.runs(executor, checker_files);
        let expected = expected_of(
            self.case,
            &self.checkers.problem.deciders,
            &mut checker_runs,
        );
        let outcome = assess(&observation, expected)?;
        Ok(PassResult {
            outcome,
            checker_files: checker_runs.into_files_left(),
        })
    }

    fn execute_solution(
        &self,
        executor: &mut Executor<'_>,
        input: &Data,
        checker_files: &CheckerFiles<'_>,
    ) -> Result<Observation, RunError> {
        let invocation = Invocation {
            stdin: match self
                .checkers
                .interactor(checker_files, self.explains_failure)
            {
                Some(interactor) => Stdin::Interactor(Box::new(interactor)),
                None if self.case.input.is_only_in_file => Stdin::Empty,
                None => Stdin::Data(input),
            },
            overrun_factor: OVERRUN_FACTOR,
            ..Invocation::for_solution(self.case, self.limits)
        };
        executor.execute(self.solution, &invocation)
    }
}

/// Every command gets the `Expected` of a case through this.
fn expected_of<'a>(
    case: &'a Case,
    deciders: &Deciders,
    checkers: &'a mut dyn RunCheckers,
) -> Expected<'a> {
    // Every field is named, so that the compiler points here when one is added.
    let CaseExpected {
        exit_code,
        // `outputs` is made from these.
        stdout: _,
        output_file: _,
        files: _,
        comparison: _,
        // The checkers get these, and the expected files, when they are run.
        checker_name: _,
        checker_args: _,
    } = &case.expected;
    let mut outputs = Vec::new();
    for output in case.expected.outputs() {
        outputs.push(ExpectedOutput {
            file: output.file,
            text: output.answer.filter(|_| deciders.is_built_in()),
            comparison: output.comparison,
        });
    }
    let protocol = deciders.protocol;
    Expected {
        exit_code: *exit_code,
        outputs,
        judged_by: if deciders.is_built_in() {
            JudgedBy::Comparison
        } else {
            JudgedBy::Programs { protocol, checkers }
        },
        has_input_file: case.input.input_file.is_some(),
    }
}

/// The later pass decides. The usage is the highest of the two, and an award or a message is kept
/// until there is a newer one.
fn combine_passes(earlier: Outcome, mut later: Outcome) -> Outcome {
    later.usage.cpu = later.usage.cpu.max(earlier.usage.cpu);
    later.usage.wall = later.usage.wall.max(earlier.usage.wall);
    later.usage.memory = later.usage.memory.max(earlier.usage.memory);
    if later.reason.is_none() {
        later.award = later.award.or(earlier.award);
    }
    if later.checker_message.is_empty() {
        later.checker_message = earlier.checker_message;
    }
    if let Some(older) = earlier.evidence {
        let newer = later.evidence.get_or_insert_default();
        let keep_if_empty = |newer: &mut Excerpt, older: Excerpt| {
            if newer.lines.is_empty() {
                *newer = older;
            }
        };
        keep_if_empty(&mut newer.stderr, older.stderr);
        keep_if_empty(&mut newer.message, older.message);
        keep_if_empty(&mut newer.team_message, older.team_message);
    }
    later
}

/// Adds the start of the input to the evidence. An accepted case keeps no evidence at all, unless
/// it has an award, which scoring may find to be only part of the points.
fn with_input_excerpt(mut outcome: Outcome, case: &Case) -> Result<Outcome, RunError> {
    if outcome.reason.is_none() && outcome.award.is_none() {
        outcome.evidence = None;
        return Ok(outcome);
    }
    let input = files::read_data_start(&case.input.stdin, WHOLE_INPUT_BYTES)?;
    let evidence = outcome.evidence.get_or_insert_default();
    evidence.input = excerpt::data_start(&input.bytes, input.total_bytes, excerpt::DATA_LINES);
    if case.public {
        evidence.whole_input = excerpt::whole_text(&input.bytes, input.total_bytes);
    }
    evidence.args.clone_from(&case.input.args);
    for file in case.input.files.iter().take(NAMED_FILES) {
        evidence
            .given_files
            .push(file.name.to_string_lossy().into());
    }
    Ok(outcome)
}
