//! Holds the pattern matcher against a slow one that tries every way to match.

use super::diff::diff;
use super::matching::first_mismatch;
use crate::model::{Comparison, Layout};
use proptest::prelude::*;

fn comparison() -> Comparison {
    Comparison {
        layout: Layout::Pattern,
        ..Comparison::default()
    }
}

fn line_matches(pattern: &str, line: &str) -> bool {
    match pattern.split_once("[..]") {
        None => pattern == line,
        Some((literal, rest)) => line
            .strip_prefix(literal)
            .is_some_and(|line| (0..=line.len()).any(|skip| line_matches(rest, &line[skip..]))),
    }
}

fn lines_match(pattern: &[String], lines: &[String]) -> bool {
    match (pattern, lines) {
        ([], _) => lines.is_empty(),
        ([first, rest @ ..], _) if first == "..." => {
            (0..=lines.len()).any(|skip| lines_match(rest, &lines[skip..]))
        }
        ([first, rest @ ..], [line, others @ ..]) => {
            line_matches(first, line) && lines_match(rest, others)
        }
        (_, []) => false,
    }
}

proptest! {
    #![proptest_config(crate::proptest_config::seeded(4000))]

    #[test]
    fn a_pattern_matches_exactly_when_some_way_of_matching_does(
        pattern in prop::collection::vec(r"\.\.\.|(a|b|\[\.\.\]){1,3}", 0..6),
        lines in prop::collection::vec("[ab]{1,3}", 0..6),
    ) {
        let (expected, output) = (pattern.join("\n") + "\n", lines.join("\n"));
        let (expected, output) = (expected.as_bytes(), output.as_bytes());
        let mismatch = first_mismatch(&comparison(), expected, output);
        // An empty list of lines is joined into an empty output, which has no blank line.
        prop_assert_eq!(mismatch.is_none(), lines_match(&pattern, &lines));
        if let Some(mismatch) = mismatch {
            let diff = diff(&comparison(), expected, output, mismatch);
            prop_assert!(diff.first_changed_line().is_some());
        }
    }

    #[test]
    fn a_block_of_any_length_is_found_only_if_it_fits(wanted in 1..200_usize, printed in 0..200_usize) {
        let pattern = format!("...\n{}b\n...\n", "[..]a\n".repeat(wanted));
        let output = format!("a\nc\n{}b\nc\n", "a\n".repeat(printed));
        let mismatch = first_mismatch(&comparison(), pattern.as_bytes(), output.as_bytes());
        prop_assert_eq!(mismatch.is_none(), printed >= wanted);
    }
}
