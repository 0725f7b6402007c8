//! What a checker's or interactor's exit and feedback mean, under each protocol.

use super::parse_float;
use crate::model::{Award, AwardError, Protocol};
use bstr::ByteSlice;
use std::path::Path;

/// Names within a checker's working folder.
pub const INPUT: &str = "input";
pub const OUTPUT: &str = "output";
pub const ANSWER: &str = "answer";
pub const FEEDBACK: &str = "feedback";
pub const NEXT_PASS: &str = "feedback/nextpass.in";

#[derive(Clone, Debug, PartialEq)]
pub enum Decision {
    Accept(Option<Award>),
    Reject(Option<Award>),
    /// The checker's fault, in words that follow its name.
    Broken(String),
}

impl Protocol {
    pub fn arguments(self, folder: &Path) -> Vec<std::ffi::OsString> {
        let names = match self {
            Self::Testlib => [INPUT, OUTPUT, ANSWER].map(String::from),
            Self::Icpc => [INPUT.into(), ANSWER.into(), format!("{FEEDBACK}/")],
        };
        names.iter().map(|name| folder.join(name).into()).collect()
    }

    /// Whether the solution may still be accepted after this exit code.
    pub fn may_accept(self, code: i32) -> bool {
        matches!((self, code), (Self::Testlib, 0 | 7) | (Self::Icpc, 42))
    }

    /// `feedback` reads a file of the feedback folder.
    pub fn decide(
        self,
        code: i32,
        stderr: &[u8],
        feedback: impl Fn(&str) -> Option<Vec<u8>>,
    ) -> Decision {
        match (self, code) {
            (Self::Testlib, 0) => Decision::Accept(None),
            // Wrong answer, bad format, extra output, and an early end of the output.
            (Self::Testlib, 1 | 2 | 4 | 8) => Decision::Reject(None),
            (Self::Testlib, 3) => {
                Decision::Broken("reported a fault in the test or in itself".into())
            }
            (Self::Testlib, 7) => testlib_points(stderr),
            (Self::Testlib, 42 | 43) => Decision::Broken(format!(
                "exited with {code}; if it follows the ICPC protocol, set protocol = \"icpc\" in problem.toml"
            )),
            (Self::Testlib, _) => Decision::Broken(format!(
                "exited with {code}, which means nothing in the testlib protocol"
            )),
            (Self::Icpc, 42) => Decision::Accept(icpc_award(feedback)),
            (Self::Icpc, 43) => Decision::Reject(icpc_award(feedback)),
            (Self::Icpc, _) => Decision::Broken(format!(
                "exited with {code}, but must exit with 42 to accept or 43 to reject"
            )),
        }
    }
}

fn testlib_points(stderr: &[u8]) -> Decision {
    // The first: what follows may quote the solution.
    let stated = stderr
        .lines()
        .find_map(|line| line.strip_prefix(b"points "));
    match stated.and_then(|rest| parse_float(rest.fields().next()?)) {
        Some(0.0) => Decision::Reject(None),
        Some(share @ 0.0..=1.0) => Decision::Accept(Some(Award::Fraction(share))),
        Some(points) => Decision::Broken(format!(
            "gave {points} points, but points are the share of the case, from 0 to 1"
        )),
        None => Decision::Broken(
            "exited with 7, but its message does not start with `points` and a number".into(),
        ),
    }
}

fn icpc_award(feedback: impl Fn(&str) -> Option<Vec<u8>>) -> Option<Award> {
    let number = |name| feedback(name).map(|text| parse_float(text.trim_ascii()));
    Some(
        match (number("score.txt"), number("score_multiplier.txt")) {
            (None, None) => return None,
            (Some(Some(points)), None) => Award::Points(points),
            (None, Some(Some(share @ 0.0..=1.0))) => Award::Fraction(share),
            (Some(_), Some(_)) => Award::Invalid(AwardError::BothPointsAndFraction),
            (Some(_), None) => Award::Invalid(AwardError::UnreadablePoints),
            (None, Some(_)) => Award::Invalid(AwardError::UnreadableFraction),
        },
    )
}
