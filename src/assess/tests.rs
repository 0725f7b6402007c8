//! Tables of observations, and the outcome that each must get. No process is started.

use super::{Expected, ExpectedOutput, JudgedBy, RunCheckers, assess};
use crate::model::{
    Award, AwardError, Comparison, Data, Decider, DeciderFailure, Exit, FailureReason, FileContent,
    FileSet, Hint, Interaction, Limits, MIB, MachineFault, Observation, Outcome, Output, Protocol,
    RunError, RunFailure, RuntimeMessages, Stall, Stderr, Stop, Tail, Termination, Transcript,
    Verdict,
};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

const LIMITS: Limits = Limits::SOLUTION;
const ANSWER: &str = "1\n2\n";
const SEGFAULT: Exit = Exit::Signal(libc::SIGSEGV);

/// A run that printed the right answer, well within its limits, and exited with 0.
fn run() -> Observation {
    Observation {
        termination: Termination {
            exit: Exit::Code(0),
            stop: None,
            cpu: Duration::from_millis(10),
            wall: Duration::from_millis(10),
            memory: MIB,
            sampled: true,
        },
        limits: LIMITS,
        stdout: ANSWER.into(),
        stderr: Stderr::default(),
        files: FileSet::new(),
        interaction: None,
        clues: Default::default(),
        runtime_messages: Arc::new(RuntimeMessages {
            out_of_memory: vec!["bad_alloc".into()],
            crashed: vec!["Traceback".into()],
        }),
    }
}

fn exits(code: i32) -> Observation {
    run().ending(Exit::Code(code))
}

fn stopped_for(stop: Stop) -> Observation {
    let mut observation = run().ending(Exit::Signal(libc::SIGKILL));
    observation.termination.stop = Some(stop);
    observation
}

impl Observation {
    fn ending(mut self, exit: Exit) -> Self {
        self.termination.exit = exit;
        self
    }

    fn taking(mut self, cpu: Duration) -> Self {
        self.termination.cpu = cpu;
        self
    }

    fn using(mut self, memory: u64) -> Self {
        self.termination.memory = memory;
        self
    }

    fn printing(mut self, stdout: &str) -> Self {
        self.stdout = stdout.into();
        self
    }

    fn saying(mut self, stderr: &str) -> Self {
        self.stderr.start = stderr.into();
        self.stderr.end.bytes = stderr.into();
        self
    }

    fn leaving(mut self, name: &str, content: FileContent) -> Self {
        self.files.insert(name.into(), content);
        self
    }

    fn talking_to(mut self, interactor: Observation) -> Self {
        self.interaction = Some(Box::new(Interaction {
            interactor,
            interactor_ended_first: false,
            stall: None,
            transcript: Transcript::End(Tail::default()),
        }));
        self
    }

    fn which_ended_first(mut self) -> Self {
        self.interaction.as_mut().unwrap().interactor_ended_first = true;
        self
    }

    fn stalled(mut self, stall: Stall) -> Self {
        self.interaction.as_mut().unwrap().stall = Some(stall);
        self
    }
}

fn text(content: &str) -> FileContent {
    FileContent::File(content.into())
}

/// Checkers whose runs are made up beforehand.
#[derive(Default)]
struct ScriptedCheckers {
    runs: VecDeque<Result<Observation, RunError>>,
    outputs_seen: Vec<Vec<u8>>,
}

impl ScriptedCheckers {
    fn new(runs: impl IntoIterator<Item = Observation>) -> Self {
        Self {
            runs: runs.into_iter().map(Ok).collect(),
            outputs_seen: Vec::new(),
        }
    }

    fn assess(&mut self, solution: &Observation, protocol: Protocol) -> Result<Outcome, RunError> {
        let checkers = self;
        assess(
            solution,
            expected(None, JudgedBy::Programs { protocol, checkers }),
        )
    }
}

impl RunCheckers for ScriptedCheckers {
    fn turn_to(&mut self, output_index: usize) {
        assert_eq!(output_index, 0, "these cases have one output");
    }

    fn run_next(&mut self, output: &Output) -> Result<Option<Observation>, RunError> {
        let next = self.runs.pop_front().transpose()?;
        if next.is_some() {
            self.outputs_seen.push(output.bytes.clone());
        }
        Ok(next)
    }
}

fn compared(solution: &Observation) -> Outcome {
    let answer = Data::Bytes(ANSWER.as_bytes().into());
    assess(solution, expected(Some(&answer), JudgedBy::Comparison)).unwrap()
}

fn expected<'a>(text: Option<&'a Data>, judged_by: JudgedBy<'a>) -> Expected<'a> {
    Expected {
        exit_code: 0,
        outputs: vec![ExpectedOutput {
            file: None,
            text,
            comparison: Comparison::default(),
        }],
        judged_by,
        has_input_file: false,
    }
}

fn checked(protocol: Protocol, checker: Observation) -> Outcome {
    ScriptedCheckers::new([checker])
        .assess(&run(), protocol)
        .unwrap()
}

fn checker_failed(failure: DeciderFailure) -> Option<FailureReason> {
    Some(FailureReason::DeciderFailed(Decider::Checker, failure))
}

#[test]
fn limits_rank_before_the_exit_and_the_exit_before_the_output() {
    let just_too_long = LIMITS.time + Duration::from_millis(1);
    let table = [
        (run(), Verdict::Ac),
        (run().taking(LIMITS.time).using(LIMITS.memory), Verdict::Ac),
        (run().saying("bad_alloc"), Verdict::Ac),
        (run().printing("1\n3\n"), Verdict::Wa),
        (run().taking(just_too_long), Verdict::Tle),
        (run().using(LIMITS.memory + 1), Verdict::Mle),
        (exits(3), Verdict::Re),
        (exits(3).printing("wrong"), Verdict::Re),
        (exits(1).saying("std::bad_alloc"), Verdict::Mle),
        (run().ending(SEGFAULT), Verdict::Re),
        (
            run().ending(SEGFAULT).using(LIMITS.memory + 1),
            Verdict::Mle,
        ),
        (run().ending(SEGFAULT).taking(just_too_long), Verdict::Tle),
        (run().ending(Exit::Signal(libc::SIGXFSZ)), Verdict::Ole),
        (run().ending(Exit::Signal(libc::SIGXCPU)), Verdict::Tle),
        (stopped_for(Stop::Cpu), Verdict::Tle),
        (stopped_for(Stop::Wall), Verdict::Tle),
        (
            stopped_for(Stop::Memory).taking(just_too_long),
            Verdict::Mle,
        ),
        (
            stopped_for(Stop::Output).using(LIMITS.memory + 1),
            Verdict::Ole,
        ),
        (stopped_for(Stop::Files), Verdict::Ole),
        (stopped_for(Stop::Threads).saying("bad_alloc"), Verdict::Re),
    ];
    for (observation, verdict) in table {
        assert_eq!(compared(&observation).verdict(), verdict, "{observation:?}");
    }
}

#[test]
fn a_wrong_answer_names_its_line_and_has_a_diff() {
    let table = [
        ("1\n3\n", 2, None),
        ("1\n", 2, None),
        ("", 1, Some(Hint::PrintedNothing)),
        ("1 2\n", 1, Some(Hint::OnlyWhiteSpaceDiffers)),
    ];
    for (output, line, hint) in table {
        let outcome = compared(&run().printing(output));
        assert_eq!(
            outcome.reason,
            Some(FailureReason::OutputDiffers { line }),
            "{output:?}"
        );
        let evidence = outcome.evidence.unwrap();
        assert_eq!(evidence.diff.unwrap().first_changed_line(), Some(line));
        assert_eq!(evidence.hint, hint, "{output:?}");
    }
}

#[test]
fn only_a_timeout_that_load_could_explain_is_borderline() {
    let mut asleep_and_unsampled = stopped_for(Stop::Wall);
    asleep_and_unsampled.termination.sampled = false;
    let table = [
        (run(), false),
        (run().taking(LIMITS.time.mul_f64(1.1)), true),
        (stopped_for(Stop::Cpu), false),
        (stopped_for(Stop::Wall), false),
        (asleep_and_unsampled, true),
    ];
    for (observation, is_borderline) in table {
        let outcome = compared(&observation);
        assert_eq!(
            outcome.is_borderline_timeout(),
            is_borderline,
            "{observation:?}"
        );
    }
}

#[test]
fn a_testlib_checker_answers_with_its_exit_code() {
    let rejected = Some(FailureReason::Rejected(Decider::Checker));
    let segfault = DeciderFailure::Run(RunFailure::BadExit(SEGFAULT));
    let table = [
        (exits(0), None),
        (exits(0).saying("Traceback"), None),
        (exits(1), rejected.clone()),
        (exits(2), rejected.clone()),
        (exits(4), rejected.clone()),
        (exits(8), rejected.clone()),
        (exits(7).saying("points 0"), rejected),
        (exits(3), checker_failed(DeciderFailure::ReportedFault)),
        (
            exits(5),
            checker_failed(DeciderFailure::UnknownTestlibCode(5)),
        ),
        (
            exits(42),
            checker_failed(DeciderFailure::IcpcCodeUnderTestlib(42)),
        ),
        (exits(7), checker_failed(DeciderFailure::PointsMissing)),
        (
            exits(7).saying("points 2"),
            checker_failed(DeciderFailure::PointsOutOfRange(2.0)),
        ),
        (
            exits(1).saying("Traceback"),
            checker_failed(DeciderFailure::Crashed),
        ),
        (run().ending(SEGFAULT), checker_failed(segfault)),
    ];
    for (checker, reason) in table {
        let outcome = checked(Protocol::Testlib, checker.clone());
        assert_eq!(outcome.reason, reason, "{checker:?}");
    }
    let partly = checked(
        Protocol::Testlib,
        exits(7).saying("points 0.5 ok\npoints 1"),
    );
    assert_eq!(
        (partly.reason, partly.award),
        (None, Some(Award::Fraction(0.5)))
    );
}

#[test]
fn an_icpc_checker_answers_with_42_or_43() {
    let table = [
        (exits(42), None),
        (exits(43), Some(FailureReason::Rejected(Decider::Checker))),
        (exits(0), checker_failed(DeciderFailure::UnknownIcpcCode(0))),
    ];
    for (checker, reason) in table {
        let outcome = checked(Protocol::Icpc, checker.clone());
        assert_eq!(outcome.reason, reason, "{checker:?}");
    }
    let too_slow = exits(42).taking(LIMITS.time * 2);
    assert_eq!(checked(Protocol::Icpc, too_slow).verdict(), Verdict::Je);
}

#[test]
fn an_icpc_award_that_cannot_be_read_is_never_taken_for_no_award() {
    let points = |content| exits(42).leaving("feedback/score.txt", content);
    let fraction = |content| exits(42).leaving("feedback/score_multiplier.txt", content);
    let invalid = |error| Some(Award::Invalid(error));
    let both = points(text("1")).leaving("feedback/score_multiplier.txt", text("1"));
    let table = [
        (exits(42), None),
        (points(text(" 7.5\n")), Some(Award::Points(7.5))),
        (fraction(text("0.25")), Some(Award::Fraction(0.25))),
        (points(text("seven")), invalid(AwardError::UnreadablePoints)),
        (
            points(FileContent::Folder),
            invalid(AwardError::UnreadablePoints),
        ),
        (
            points(FileContent::Unreadable),
            invalid(AwardError::UnreadablePoints),
        ),
        (
            fraction(text("1.5")),
            invalid(AwardError::UnreadableFraction),
        ),
        (both, invalid(AwardError::BothPointsAndFraction)),
    ];
    for (checker, award) in table {
        assert_eq!(
            checked(Protocol::Icpc, checker.clone()).award,
            award,
            "{checker:?}"
        );
    }
}

#[test]
fn a_checker_that_quotes_the_solutions_stack_trace_has_not_crashed() {
    let mut checkers = ScriptedCheckers::new([exits(1).saying("found Traceback")]);
    let outcome = checkers.assess(&run().printing("Traceback"), Protocol::Testlib);
    assert_eq!(outcome.unwrap().verdict(), Verdict::Wa);
}

#[test]
fn checkers_are_asked_in_order_until_one_does_not_accept() {
    let mut checkers = ScriptedCheckers::new([exits(42), exits(43), exits(42)]);
    let outcome = checkers.assess(&run(), Protocol::Icpc).unwrap();
    assert_eq!(outcome.verdict(), Verdict::Wa);
    assert_eq!(checkers.outputs_seen, [ANSWER.as_bytes(); 2]);
}

#[test]
fn no_checker_is_asked_about_a_run_that_failed() {
    let mut checkers = ScriptedCheckers::new([exits(0)]);
    let outcome = checkers.assess(&exits(1), Protocol::Testlib).unwrap();
    assert_eq!(outcome.verdict(), Verdict::Re);
    assert!(checkers.outputs_seen.is_empty());
}

#[test]
fn an_output_that_no_checker_saw_is_not_accepted() {
    let outcome = ScriptedCheckers::default().assess(&run(), Protocol::Testlib);
    assert_eq!(outcome.unwrap().reason, Some(FailureReason::NoSuchChecker));
}

#[test]
fn a_fault_of_the_machine_gives_no_outcome() {
    let mut checkers = ScriptedCheckers::default();
    let fault = MachineFault::System("the disk is full".into());
    checkers.runs.push_back(Err(fault.into()));
    let result = checkers.assess(&run(), Protocol::Testlib);
    assert!(matches!(result, Err(RunError::Machine(_))), "{result:?}");
}

#[test]
fn in_a_conversation_whoever_failed_first_decides() {
    let crashed = || run().ending(SEGFAULT);
    let traceback = || exits(1).saying("Traceback");
    let table = [
        (run().talking_to(exits(0)), Verdict::Ac),
        (run().talking_to(exits(1)), Verdict::Wa),
        (crashed().talking_to(exits(0)), Verdict::Re),
        (crashed().talking_to(exits(1)), Verdict::Re),
        (
            crashed().talking_to(exits(1)).which_ended_first(),
            Verdict::Wa,
        ),
        (stopped_for(Stop::Cpu).talking_to(exits(1)), Verdict::Tle),
        (run().talking_to(traceback()), Verdict::Je),
        (crashed().talking_to(traceback()), Verdict::Re),
        (
            crashed().talking_to(traceback()).which_ended_first(),
            Verdict::Je,
        ),
        (crashed().talking_to(crashed()), Verdict::Je),
    ];
    for (observation, verdict) in table {
        let outcome = ScriptedCheckers::default().assess(&observation, Protocol::Testlib);
        assert_eq!(outcome.unwrap().verdict(), verdict, "{observation:?}");
    }
}

#[test]
fn two_programs_that_both_read_are_a_standstill() {
    let waiting = stopped_for(Stop::Wall)
        .talking_to(exits(1))
        .stalled(Stall::BothReading);
    let outcome = ScriptedCheckers::default()
        .assess(&waiting, Protocol::Testlib)
        .unwrap();
    assert_eq!(outcome.reason, Some(FailureReason::Standstill));
    assert_eq!(outcome.evidence.unwrap().hint, Some(Hint::FlushOutput));
}

#[test]
fn a_checker_reads_what_the_interactor_wrote_and_keeps_its_award() {
    let interactor = exits(7)
        .saying("points 0.5")
        .leaving("output", text("9 queries"));
    let mut checkers = ScriptedCheckers::new([exits(0)]);
    let outcome = checkers
        .assess(&run().talking_to(interactor), Protocol::Testlib)
        .unwrap();
    assert_eq!(checkers.outputs_seen, [b"9 queries"]);
    assert_eq!(
        (outcome.reason, outcome.award),
        (None, Some(Award::Fraction(0.5)))
    );
}
