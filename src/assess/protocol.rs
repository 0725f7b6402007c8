//! How a checker or an interactor is called, and what its exit and its files mean.
//!
//! Under the *testlib* protocol it answers with its exit code and on standard error. Under the
//! *ICPC* protocol it exits with 42 or 43, and writes any more into the feedback folder.

use crate::compare::parse_float;
use crate::model::{
    Award, AwardError, DeciderFailure, Exit, FileContent, FileSet, Observation, Protocol,
    RunFailure,
};
use bstr::ByteSlice;
use std::path::Path;

// The names in a checker's working folder.
pub const INPUT: &str = "input";
pub const OUTPUT: &str = "output";
pub const ANSWER: &str = "answer";
pub const FEEDBACK: &str = "feedback/";
/// In a multi-pass problem, the checker writes the input of the next pass here.
pub const NEXT_PASS: &str = "feedback/nextpass.in";
const POINTS_FILE: &str = "feedback/score.txt";
const FRACTION_FILE: &str = "feedback/score_multiplier.txt";
const MESSAGE_FILES: [&str; 3] = [
    "feedback/judgemessage.txt",
    "feedback/teammessage.txt",
    "feedback/judgeerror.txt",
];

const TESTLIB_OK: i32 = 0;
const TESTLIB_WRONG_ANSWER: i32 = 1;
const TESTLIB_BAD_FORMAT: i32 = 2;
const TESTLIB_FAIL: i32 = 3;
const TESTLIB_EXTRA_OUTPUT: i32 = 4;
const TESTLIB_POINTS: i32 = 7;
const TESTLIB_EARLY_END: i32 = 8;
const ICPC_ACCEPT: i32 = 42;
const ICPC_REJECT: i32 = 43;

/// What a checker or an interactor answered.
pub(super) struct Response {
    pub decision: Decision,
    pub message: Vec<u8>,
}

pub(super) enum Decision {
    Accept(Option<Award>),
    Reject(Option<Award>),
    Failed(DeciderFailure),
}

/// The names whose paths are the first arguments.
pub fn path_arguments(protocol: Protocol) -> [&'static str; 3] {
    match protocol {
        Protocol::Testlib => [INPUT, OUTPUT, ANSWER],
        Protocol::Icpc => [INPUT, ANSWER, FEEDBACK],
    }
}

/// The exit codes after which the solution may be accepted.
pub fn accepting_exit_codes(protocol: Protocol) -> &'static [i32] {
    match protocol {
        Protocol::Testlib => &[TESTLIB_OK, TESTLIB_POINTS],
        Protocol::Icpc => &[ICPC_ACCEPT],
    }
}

pub(super) fn read_response(protocol: Protocol, run: &Observation) -> Response {
    let mut response = read_response_ignoring_crash(protocol, run);
    // An uncaught exception exits with 1, which under testlib would read as a wrong answer.
    let exited_with_error = matches!(
        run.termination.failure(&run.limits),
        Some(RunFailure::BadExit(Exit::Code(_)))
    );
    if protocol == Protocol::Testlib
        && exited_with_error
        && run.runtime_messages.shows_crash(&run.stderr.end.bytes)
    {
        response.decision = Decision::Failed(DeciderFailure::Crashed);
    }
    response
}

/// For when a stack trace on standard error may be the solution's doing.
pub(super) fn read_response_ignoring_crash(protocol: Protocol, run: &Observation) -> Response {
    let decide = |code| match protocol {
        Protocol::Testlib => testlib_decision(code, &run.stderr.start),
        Protocol::Icpc => icpc_decision(code, &run.files),
    };
    let decision = match run.termination.failure(&run.limits) {
        None => decide(0),
        Some(RunFailure::BadExit(Exit::Code(code))) => decide(code),
        Some(failure) => Decision::Failed(DeciderFailure::Run(failure)),
    };
    Response {
        decision,
        message: message(run),
    }
}

fn testlib_decision(code: i32, stderr: &[u8]) -> Decision {
    match code {
        TESTLIB_OK => Decision::Accept(None),
        TESTLIB_WRONG_ANSWER | TESTLIB_BAD_FORMAT | TESTLIB_EXTRA_OUTPUT | TESTLIB_EARLY_END => {
            Decision::Reject(None)
        }
        TESTLIB_POINTS => testlib_points(stderr),
        TESTLIB_FAIL => Decision::Failed(DeciderFailure::ReportedFault),
        ICPC_ACCEPT | ICPC_REJECT => Decision::Failed(DeciderFailure::IcpcCodeUnderTestlib(code)),
        _ => Decision::Failed(DeciderFailure::UnknownTestlibCode(code)),
    }
}

fn testlib_points(stderr: &[u8]) -> Decision {
    // Only the first such line counts, because a later one may quote the solution.
    let after_word = stderr
        .lines()
        .find_map(|line| line.strip_prefix(b"points "));
    let number = after_word.and_then(|rest| rest.fields().next());
    match number.and_then(parse_float) {
        Some(0.0) => Decision::Reject(None),
        Some(share @ 0.0..=1.0) => Decision::Accept(Some(Award::Fraction(share))),
        Some(points) => Decision::Failed(DeciderFailure::PointsOutOfRange(points)),
        None => Decision::Failed(DeciderFailure::PointsMissing),
    }
}

fn icpc_decision(code: i32, files: &FileSet) -> Decision {
    match code {
        ICPC_ACCEPT => Decision::Accept(icpc_award(files)),
        ICPC_REJECT => Decision::Reject(icpc_award(files)),
        _ => Decision::Failed(DeciderFailure::UnknownIcpcCode(code)),
    }
}

fn icpc_award(files: &FileSet) -> Option<Award> {
    let points_file = files.get(Path::new(POINTS_FILE));
    let fraction_file = files.get(Path::new(FRACTION_FILE));
    let award = match (points_file, fraction_file) {
        (None, None) => return None,
        (Some(_), Some(_)) => Award::Invalid(AwardError::BothPointsAndFraction),
        (Some(file), None) => match number_in(file) {
            Some(points) => Award::Points(points),
            None => Award::Invalid(AwardError::UnreadablePoints),
        },
        (None, Some(file)) => match number_in(file) {
            Some(share @ 0.0..=1.0) => Award::Fraction(share),
            _ => Award::Invalid(AwardError::UnreadableFraction),
        },
    };
    Some(award)
}

fn number_in(file: &FileContent) -> Option<f64> {
    match file {
        FileContent::Bytes(text) => parse_float(text.trim_ascii()),
        FileContent::Folder | FileContent::Unreadable => None,
    }
}

/// The files of messages and then standard error, one after another.
fn message(run: &Observation) -> Vec<u8> {
    let mut parts = Vec::new();
    for name in MESSAGE_FILES {
        if let Some(FileContent::Bytes(text)) = run.files.get(Path::new(name)) {
            parts.push(text.trim_ascii_end());
        }
    }
    parts.push(run.stderr.end.bytes.trim_ascii_end());
    parts.retain(|part| !part.is_empty());
    bstr::join("\n", parts)
}
