//! Seeded property tests: comparing part by part gives what comparing the whole texts gives.

use super::diff::diff;
use super::matching::first_mismatch;
use super::stream::Streams;
use crate::model::{Comparison, Data, Diff, Layout, LetterCase, Tolerance};
use crate::proptest_config::seeded;
use proptest::collection::vec;
use proptest::sample::select;
use proptest::strategy::Strategy;
use proptest::{prop_assert_eq, prop_oneof, proptest};

/// Each has the expected file's piece and the output's, which some comparison takes for equal.
const ALIKE: &[[&str; 2]] = &[
    ["a", "A"],
    ["é", "É"],
    ["1", "1.0"],
    [" ", "  "],
    [" ", "\n"],
    ["\n", " \n"],
    ["\n", "\r\n"],
    ["", "\n"],
    ["\n", ""],
    ["a", "b"],
    ["2", ""],
];
const SAME: &[&str] = &["a", "é", "1", "-", ".", " ", " ", "\t", "\n", "\n"];

fn texts() -> impl Strategy<Value = [String; 2]> {
    let pair = prop_oneof![
        8 => select(SAME).prop_map(|piece| [piece; 2]),
        1 => select(ALIKE),
    ];
    vec(pair, 0..40).prop_map(|pairs| [0, 1].map(|side| pairs.iter().map(|p| p[side]).collect()))
}

fn comparisons() -> impl Strategy<Value = Comparison> {
    use {Layout::*, LetterCase::*};
    let tolerance = Tolerance {
        absolute: 0.5,
        relative: 0.0,
        exact_integers: false,
    };
    let layouts = select(&[Lines, Tokens, Exact, SpacedTokens, Numbers, Pattern][..]);
    let cases = select(&[Matters, IgnoreAscii, Ignore][..]);
    let tolerances = select(vec![None, Some(tolerance)]);
    (layouts, cases, tolerances).prop_map(|(layout, letter_case, tolerance)| Comparison {
        layout,
        letter_case,
        tolerance,
    })
}

/// The numbers of the last lines, as far as the diff knows them.
fn line_counts(diff: &Diff) -> [Option<usize>; 2] {
    let lines = || diff.lines.iter().rev();
    let changed = || lines().filter(|line| line.expected.xor(line.output).is_some());
    let expected = changed().find_map(|line| line.expected);
    let output = changed().find_map(|line| line.output);
    [
        expected.and(lines().find_map(|line| Some(line.expected? + diff.more_expected))),
        output.and(lines().find_map(|line| Some(line.output? + diff.more_output))),
    ]
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn the_size_of_the_steps_changes_no_verdict_and_no_count_of_lines(
        texts in texts(),
        comparison in comparisons(),
        step_bytes in 1..12usize,
    ) {
        let [expected, output] = texts.each_ref().map(|text| text.as_bytes());
        let [expected_data, output_data] = [expected, output].map(|text| Data::Bytes(text.into()));
        let in_steps = |step_bytes| {
            let streams = Streams::open(&comparison, &expected_data, &output_data, step_bytes);
            streams.unwrap().into_difference().unwrap()
        };
        let whole = first_mismatch(&comparison, expected, output)
            .map(|mismatch| diff(&comparison, expected, output, mismatch));
        prop_assert_eq!(format!("{:?}", in_steps(1000)), format!("{whole:?}"));

        let in_small_steps = in_steps(step_bytes);
        prop_assert_eq!(in_small_steps.is_some(), whole.is_some());
        let counts = in_small_steps.as_ref().map(line_counts).unwrap_or_default();
        for (count, text) in counts.into_iter().zip(&texts) {
            prop_assert_eq!(count, count.map(|_| text.lines().count()));
        }
    }
}
