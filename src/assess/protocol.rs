//! How a checker or an interactor is called, and what its exit and its files mean.
//!
//! Under the *testlib* protocol it answers with its exit code and on standard error. Under the
//! *ICPC* protocol it exits with 42 or 43, and writes any more into the feedback folder.

use crate::compare::parse_float;
use crate::model::{
    Award, AwardError, DeciderFailure, Exit, FileContent, FileSet, Observation, Protocol,
    RunFailure, Stderr,
};
use crate::text::parse_number;
use bstr::ByteSlice;
use std::path::Path;

// The names in a checker's working folder.
pub const INPUT: &str = "input";
pub const OUTPUT: &str = "output";
pub const ANSWER: &str = "answer";
/// The solution's arguments, one on each line.
pub const ARGUMENTS: &str = "arguments";
/// Holds the files that the solution was given.
pub const GIVEN_FILES: &str = "files";
/// Holds the name of the file that is being judged, unless that is standard output.
pub const OUTPUT_NAME: &str = "output-name";
pub const FEEDBACK: &str = "feedback/";
/// In a multi-pass problem, the checker writes the input of the next pass here.
pub const NEXT_PASS: &str = "feedback/nextpass.in";
const POINTS_FILE: &str = "feedback/score.txt";
const FRACTION_FILE: &str = "feedback/score_multiplier.txt";
const TEAM_MESSAGE_FILE: &str = "feedback/teammessage.txt";
const MESSAGE_FILES: [&str; 3] = [
    "feedback/judgemessage.txt",
    TEAM_MESSAGE_FILE,
    "feedback/judgeerror.txt",
];

const TESTLIB_OK: i32 = 0;
const TESTLIB_WRONG_ANSWER: i32 = 1;
const TESTLIB_BAD_FORMAT: i32 = 2;
const TESTLIB_FAIL: i32 = 3;
const TESTLIB_EXTRA_OUTPUT: i32 = 4;
const TESTLIB_POINTS: i32 = 7;
const TESTLIB_EARLY_END: i32 = 8;
/// testlib's `_pc(N)` exits with N, or with 50 more than that if it is built with `TESTSYS`.
const TESTLIB_PARTIAL_BASES: [u32; 2] = [0, 50];
/// How testlib starts the message of each result that is neither `_ok` nor `_pc`.
const TESTLIB_OTHER_RESULTS: [&str; 5] = [
    "wrong answer ",
    "wrong output format ",
    "unexpected eof ",
    "points ",
    "FAIL ",
];
const ICPC_ACCEPT: i32 = 42;
const ICPC_REJECT: i32 = 43;

/// What a checker or an interactor answered.
pub(super) struct Response {
    pub decision: Decision,
    /// All that it said.
    pub message: Vec<u8>,
    /// What it wrote for the solution's author.
    pub team_message: Vec<u8>,
    /// True if `message` holds nothing that is meant only for the problem's authors.
    pub is_message_public: bool,
}

pub(super) enum Decision {
    Accept(Option<Award>),
    Reject(Option<Award>),
    Failed(DeciderFailure),
}

/// The names whose paths are the first arguments.
pub fn path_arguments(protocol: Protocol) -> [&'static str; 3] {
    match protocol {
        Protocol::Icpc => [INPUT, ANSWER, FEEDBACK],
        _ => [INPUT, OUTPUT, ANSWER],
    }
}

/// Tells from an interactor's exit code and standard error whether it accepted the solution.
pub fn is_acceptance(protocol: Protocol, code: i32, stderr: &Stderr) -> bool {
    match protocol {
        Protocol::Icpc => code == ICPC_ACCEPT,
        _ => matches!(
            testlib_decision(protocol, code, stderr),
            Decision::Accept(_)
        ),
    }
}

pub(super) fn read_response(protocol: Protocol, run: &Observation) -> Response {
    let mut response = read_response_ignoring_crash(protocol, run);
    // An uncaught exception exits with 1, which under testlib would read as a wrong answer.
    let exited_with_error = matches!(
        run.termination.failure(&run.limits),
        Some(RunFailure::BadExit(Exit::Code(_)))
    );
    if protocol != Protocol::Icpc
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
        Protocol::Icpc => icpc_decision(code, &run.files),
        _ => testlib_decision(protocol, code, &run.stderr),
    };
    let decision = match run.termination.failure(&run.limits) {
        None => decide(0),
        Some(RunFailure::BadExit(Exit::Code(code))) => decide(code),
        Some(failure) => Decision::Failed(DeciderFailure::Run(failure)),
    };
    Response {
        decision,
        message: message(run),
        team_message: message_in(run, TEAM_MESSAGE_FILE).to_vec(),
        is_message_public: protocol != Protocol::Icpc && is_only_a_comment(run),
    }
}

/// A stack trace quotes the checker's source, and the other files are for judges.
fn is_only_a_comment(run: &Observation) -> bool {
    let wrote_for_judges = MESSAGE_FILES
        .into_iter()
        .any(|name| name != TEAM_MESSAGE_FILE && !message_in(run, name).is_empty());
    !wrote_for_judges && !run.runtime_messages.shows_crash(&run.stderr.end.bytes)
}

fn testlib_decision(protocol: Protocol, code: i32, stderr: &Stderr) -> Decision {
    // The exit codes of `_pc` overlap all the others, so only the message tells them apart.
    match testlib_percent(code, stderr) {
        Some(0) => return Decision::Reject(None),
        Some(percent @ 1..=100) => {
            return Decision::Accept(Some(Award::Fraction(f64::from(percent) / 100.0)));
        }
        Some(percent) => return Decision::Failed(DeciderFailure::PercentOutOfRange(percent)),
        None => {}
    }
    match code {
        TESTLIB_OK => Decision::Accept(None),
        TESTLIB_WRONG_ANSWER | TESTLIB_BAD_FORMAT | TESTLIB_EXTRA_OUTPUT | TESTLIB_EARLY_END => {
            Decision::Reject(None)
        }
        TESTLIB_POINTS => testlib_points(protocol, &stderr.start),
        TESTLIB_FAIL => Decision::Failed(DeciderFailure::ReportedFault),
        ICPC_ACCEPT | ICPC_REJECT => Decision::Failed(DeciderFailure::IcpcCodeUnderTestlib(code)),
        _ => Decision::Failed(DeciderFailure::UnknownTestlibCode(code)),
    }
}

/// The N of `_pc(N)`, if that is how the program ended.
fn testlib_percent(code: i32, stderr: &Stderr) -> Option<u32> {
    for line in stderr.start.lines().chain(stderr.end.bytes.lines()) {
        // What follows another result is its message, which may quote the solution.
        let starts_with = |result: &&str| line.starts_with_str(result);
        if TESTLIB_OTHER_RESULTS.iter().any(starts_with) {
            return None;
        }
        if let Some(rest) = line.strip_prefix(b"partially correct (")
            && let Some((digits, _)) = rest.split_once_str(")")
            && let Some(percent) = parse_number::<u32>(digits)
        {
            // An exit code keeps only its lowest byte.
            let gives_code = |base: u32| i32::from(base.wrapping_add(percent) as u8) == code;
            if TESTLIB_PARTIAL_BASES.into_iter().any(gives_code) {
                return Some(percent);
            }
        }
    }
    None
}

fn testlib_points(protocol: Protocol, stderr: &[u8]) -> Decision {
    // Only the first such line counts, because a later one may quote the solution.
    let after_word = stderr
        .lines()
        .find_map(|line| line.strip_prefix(b"points "));
    let number = after_word.and_then(|rest| rest.fields().next());
    let Some(points) = number.and_then(parse_float) else {
        return Decision::Failed(DeciderFailure::PointsMissing);
    };
    match (protocol, points) {
        (_, 0.0) => Decision::Reject(None),
        (Protocol::TestlibWithPoints, _) => Decision::Accept(Some(Award::Points(points))),
        (Protocol::TestlibWithPercent, 0.0..=100.0) => {
            Decision::Accept(Some(Award::Fraction(points / 100.0)))
        }
        (Protocol::Testlib, 0.0..=1.0) => Decision::Accept(Some(Award::Fraction(points))),
        (Protocol::TestlibWithPercent, _) => {
            Decision::Accept(Some(Award::Invalid(AwardError::OutOfRange)))
        }
        _ => Decision::Failed(DeciderFailure::PointsOutOfRange(points)),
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
        FileContent::File(text) => parse_float(text.bytes.trim_ascii()),
        FileContent::Folder | FileContent::Unreadable => None,
    }
}

/// The files of messages and then standard error, one after another.
fn message(run: &Observation) -> Vec<u8> {
    let mut parts = Vec::new();
    for name in MESSAGE_FILES {
        parts.push(message_in(run, name));
    }
    parts.push(run.stderr.end.bytes.trim_ascii_end());
    parts.retain(|part| !part.is_empty());
    bstr::join("\n", parts)
}

fn message_in<'a>(run: &'a Observation, file_name: &str) -> &'a [u8] {
    match run.files.get(Path::new(file_name)) {
        Some(FileContent::File(text)) => text.bytes.trim_ascii_end(),
        _ => &[],
    }
}
