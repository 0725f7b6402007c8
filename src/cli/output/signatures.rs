//! Recognises a report in any format by the start of its text.

use bstr::ByteSlice;

/// A *signature* is what the start of every report in one format has.
struct Signature {
    starts_with: &'static str,
    contains: &'static [&'static str],
}

const SIGNATURES: [Signature; 8] = [
    Signature {
        starts_with: "{",
        contains: &["\"command\"", "\"interrupted\"", "\"isolation\""],
    },
    Signature {
        starts_with: "<",
        contains: &["<testsuites name=\"judge\""],
    },
    Signature {
        starts_with: "<",
        contains: &["default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"],
    },
    Signature {
        starts_with: "## judge: ",
        contains: &[],
    },
    Signature {
        starts_with: "problem,solution,verdict,",
        contains: &[],
    },
    Signature {
        starts_with: "student,",
        contains: &[",total,notes"],
    },
    // Gradescope's results, with a score and without.
    Signature {
        starts_with: "{",
        contains: &["\"score\"", "\"stdout_visibility\""],
    },
    Signature {
        starts_with: "{",
        contains: &["\"output\"", "\"output_format\""],
    },
];

pub fn starts_like_report(start: &[u8]) -> bool {
    SIGNATURES.iter().any(|signature| {
        let mut marks = signature.contains.iter();
        start.starts_with(signature.starts_with.as_bytes())
            && marks.all(|mark| start.contains_str(mark))
    })
}
