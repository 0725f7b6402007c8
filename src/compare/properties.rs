//! Seeded property tests of comparing and diffing.
//!
//! A *plain definition* is a slow but obvious way to get the answer that the real code must give.

use super::diff::diff;
use super::matching::first_mismatch;
use crate::model::{Comparison, DiffLine, Layout, Tolerance};
use crate::proptest_config::seeded;
use crate::text::{clean, visible};
use proptest::collection::vec;
use proptest::sample::select;
use proptest::strategy::Strategy;
use proptest::{prop_assert, prop_assert_eq, proptest};

const MILLION: i64 = 1_000_000;
const CONFUSABLE_GROUPS: usize = 11;
const LAYOUTS: &[Layout] = &[
    Layout::Lines,
    Layout::Tokens,
    Layout::Exact,
    Layout::SpacedTokens,
];

/// Texts are made of few distinct pieces, so that two of them often almost match.
fn text() -> impl Strategy<Value = Vec<u8>> {
    const PIECES: &[&[u8]] = &[
        b"a",
        b"A",
        b"1",
        b" ",
        b"\t",
        b"\n",
        b"\n",
        b"\r\n",
        b"\r",
        b"\xfd",
        b"\xc3\xa9",
        b"\x80",
        b"\x1b",
    ];
    vec(select(PIECES), 0..8).prop_map(|pieces| pieces.concat())
}

#[derive(Debug)]
struct Texts {
    expected: Vec<u8>,
    output: Vec<u8>,
}

fn texts_with_common_start() -> impl Strategy<Value = Texts> {
    [text(), text(), text()].prop_map(|[start, expected_end, output_end]| Texts {
        expected: [start.clone(), expected_end].concat(),
        output: [start, output_end].concat(),
    })
}

/// The output is the expected text and up to two more bytes.
fn texts_with_longer_output() -> impl Strategy<Value = Texts> {
    [text(), text()].prop_map(|[expected, mut extra]| {
        extra.truncate(2);
        let output = [expected.clone(), extra].concat();
        Texts { expected, output }
    })
}

/// A line of pieces that can be mistaken for one another. Two lines that are made from the same
/// `groups` look alike, whatever the `choices`.
fn confusable_line(groups: &[usize], choices: &[bool]) -> Vec<u8> {
    const GROUPS: [[&[u8]; 2]; CONFUSABLE_GROUPS] = [
        ["\u{e9}".as_bytes(), "e\u{301}".as_bytes()],
        ["\u{d55c}".as_bytes(), "\u{1112}\u{1161}\u{11ab}".as_bytes()],
        ["\u{323}\u{302}".as_bytes(), "\u{302}\u{323}".as_bytes()],
        [b"a", "\u{430}".as_bytes()],
        ["\u{2764}".as_bytes(), "\u{2764}\u{fe0f}".as_bytes()],
        [b"\t", br"\t"],
        [b"\xfd", br"\xfd"],
        ["\u{a0}".as_bytes(), br"\u{a0}"],
        [b" ", "·".as_bytes()],
        [b"x", b"x"],
        [br"\", br"\"],
    ];
    let mut line = Vec::new();
    for (&group, &choice) in groups.iter().zip(choices) {
        line.extend(GROUPS[group][usize::from(choice)]);
    }
    line.extend(b".\n");
    line
}

/// What a reader sees of a line that has a marked word.
fn appearance(line: &DiffLine) -> String {
    let marked = line.text.marked.as_ref().unwrap();
    let shown = format!("{}{}{}", marked.before, marked.word, line.text.rest);
    unicode_security::skeleton(&shown.replace('\u{fe0f}', "")).collect()
}

fn by_layout(layout: Layout) -> Comparison {
    Comparison {
        layout,
        ..Comparison::default()
    }
}

fn accepts(layout: Layout, expected: &[u8], output: &[u8]) -> bool {
    first_mismatch(&by_layout(layout), expected, output).is_none()
}

/// The plain definition of what `Layout::Lines` compares.
fn plain_lines(bytes: &[u8]) -> Vec<String> {
    let text: String = bytes.iter().copied().map(char::from).collect();
    let mut lines = Vec::new();
    for line in text.split('\n') {
        let trimmed = line.trim_end_matches('\r').trim_end_matches([' ', '\t']);
        lines.push(trimmed.to_owned());
    }
    while lines.last().is_some_and(String::is_empty) {
        lines.pop();
    }
    lines
}

/// The plain definition of what `Layout::Tokens` compares.
fn plain_tokens(bytes: &[u8]) -> Vec<&[u8]> {
    bytes
        .split(|byte| b" \t\r\n".contains(byte))
        .filter(|token| !token.is_empty())
        .collect()
}

fn decimal(millionths: i64) -> Vec<u8> {
    let sign = if millionths < 0 { "-" } else { "" };
    let whole = millionths.abs() / MILLION;
    let fraction = millionths.abs() % MILLION;
    format!("{sign}{whole}.{fraction:06}").into_bytes()
}

fn is_change(line: &DiffLine) -> bool {
    line.expected.is_none() || line.output.is_none()
}

fn is_safe_to_print(line: &DiffLine) -> bool {
    let mut parts = vec![&line.text.rest];
    if let Some(marked) = &line.text.marked {
        parts.extend([&marked.before, &marked.word]);
    }
    parts.into_iter().all(|part| visible(part) == *part)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn comparisons_agree_with_their_plain_definitions(
        diverging in texts_with_common_start(),
        longer in texts_with_longer_output(),
    ) {
        for Texts { expected, output } in [diverging, longer] {
            let same_lines = plain_lines(&expected) == plain_lines(&output);
            let same_tokens = plain_tokens(&expected) == plain_tokens(&output);
            prop_assert_eq!(accepts(Layout::Exact, &expected, &output), expected == output);
            prop_assert_eq!(accepts(Layout::Lines, &expected, &output), same_lines);
            prop_assert_eq!(accepts(Layout::Tokens, &expected, &output), same_tokens);
        }
    }

    #[test]
    fn an_output_matches_its_own_cleaned_copy(output in text()) {
        let cleaned = clean(&output);
        prop_assert!(accepts(Layout::Lines, &cleaned, &output));
        prop_assert_eq!(clean(&cleaned), cleaned);
    }

    /// The numbers are in millionths, so that the right answer needs no floats.
    #[test]
    fn a_tolerance_accepts_up_to_its_edge_and_no_further(
        expected in -2 * MILLION..2 * MILLION,
        error in -3i64..=3,
    ) {
        let comparison = Comparison {
            tolerance: Some(Tolerance {
                absolute: 1e-6,
                relative: 1e-6,
                exact_integers: true,
            }),
            ..by_layout(Layout::Tokens)
        };
        let mismatch = first_mismatch(&comparison, &decimal(expected), &decimal(expected + error));
        let is_within_absolute = error.abs() <= 1;
        let is_within_relative = error.abs() * MILLION <= expected.abs();
        prop_assert_eq!(mismatch.is_none(), is_within_absolute || is_within_relative);
    }

    #[test]
    fn two_lines_that_differ_never_look_the_same(
        groups in vec(0..CONFUSABLE_GROUPS, 1..6),
        choices in [vec(proptest::bool::ANY, 6), vec(proptest::bool::ANY, 6)],
        layout in select(LAYOUTS),
    ) {
        let [expected, output] = choices.map(|choices| confusable_line(&groups, &choices));
        let comparison = by_layout(layout);
        if let Some(mismatch) = first_mismatch(&comparison, &expected, &output) {
            let lines = diff(&comparison, &expected, &output, mismatch).lines;
            prop_assert!(appearance(&lines[0]) != appearance(&lines[1]), "{lines:?}");
        }
    }

    #[test]
    fn every_mismatch_gets_a_diff_that_shows_a_change(
        texts in texts_with_common_start(),
        layout in select(LAYOUTS),
    ) {
        let Texts { expected, output } = texts;
        let comparison = by_layout(layout);
        if let Some(mismatch) = first_mismatch(&comparison, &expected, &output) {
            let lines = diff(&comparison, &expected, &output, mismatch).lines;
            prop_assert!(lines.iter().any(is_change), "{lines:?}");
            prop_assert!(lines.iter().all(is_safe_to_print), "{lines:?}");
        }
    }
}
