//! Seeded property tests of the pure parts: cleaning, comparing, diffing and scoring.

use crate::compare::{diff, first_mismatch};
use crate::model::*;
use crate::text::{clean, format_points, format_score, visible};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// Few distinct pieces, so that near misses are common.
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

fn accepts(layout: Layout, expected: &[u8], output: &[u8]) -> bool {
    first_mismatch(
        &Comparison {
            layout,
            ..Comparison::default()
        },
        expected,
        output,
    )
    .is_none()
}

fn plain_lines(text: &[u8]) -> Vec<String> {
    let text: String = text.iter().map(|&byte| char::from(byte)).collect();
    let lines: Vec<_> = text
        .split('\n')
        .map(|line| line.trim_end_matches('\r').trim_end_matches([' ', '\t']))
        .collect();
    lines
        .join("\n")
        .trim_end_matches('\n')
        .split('\n')
        .map(String::from)
        .collect()
}

fn plain_tokens(text: &[u8]) -> Vec<&[u8]> {
    text.split(|byte| b" \t\r\n".contains(byte))
        .filter(|token| !token.is_empty())
        .collect()
}

/// Groups as (points, whether each case scores alone, whether it stops, which cases pass).
fn suites() -> impl Strategy<Value = Vec<(u32, bool, bool, Vec<bool>)>> {
    vec(
        (
            0..100u32,
            any::<bool>(),
            any::<bool>(),
            vec(prop::bool::weighted(0.8), 1..8),
        ),
        1..5,
    )
}

fn tree(suite: &[(u32, bool, bool, Vec<bool>)], stops: bool) -> (Group, Vec<CaseState>) {
    let (mut root, mut marks) = (Group::default(), Vec::new());
    for (points, each, stop, passes) in suite {
        let points = f64::from(*points);
        root.members.push(Member::Group(Group {
            members: (marks.len()..marks.len() + passes.len())
                .map(Member::Case)
                .collect(),
            aggregation: if *each {
                Aggregation::Sum
            } else {
                Aggregation::Min
            },
            case_points: CasePoints::UpTo(if *each {
                points / passes.len() as f64
            } else {
                points
            }),
            after_rejection: if stops && *stop {
                AfterRejection::SkipRest
            } else {
                AfterRejection::Continue
            },
            ..Group::default()
        }));
        marks.extend(passes.iter().map(|&passes| {
            CaseState::Judged(if passes { Verdict::Ac } else { Verdict::Wa }, None)
        }));
    }
    root.max = Some(suite.iter().map(|group| f64::from(group.0)).sum());
    if stops && suite[0].2 {
        root.after_rejection = AfterRejection::SkipRest;
    }
    (root, marks)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn comparisons_agree_with_their_plain_definitions(start in text(), a in text(), b in text()) {
        for (a, b) in [([&start[..], &a].concat(), [&start[..], &b].concat()), (start.clone(), [&start[..], &b[..b.len().min(2)]].concat())] {
            prop_assert_eq!(accepts(Layout::Exact, &a, &b), a == b);
            prop_assert_eq!(accepts(Layout::Lines, &a, &b), plain_lines(&a) == plain_lines(&b));
            prop_assert_eq!(accepts(Layout::Tokens, &a, &b), plain_tokens(&a) == plain_tokens(&b));
        }
    }

    #[test]
    fn an_output_matches_its_own_cleaned_copy(output in text()) {
        let cleaned = clean(&output);
        prop_assert!(accepts(Layout::Lines, &cleaned, &output));
        prop_assert_eq!(clean(&cleaned), cleaned);
    }

    #[test]
    fn a_tolerance_accepts_up_to_its_edge_and_no_further(expected in -2_000_000i64..2_000_000, error in -3i64..=3) {
        // In millionths, so that the true answer needs no floats.
        let decimal = |millionths: i64| format!("{}{}.{:06}", if millionths < 0 { "-" } else { "" }, millionths.abs() / 1_000_000, millionths.abs() % 1_000_000);
        let tolerance = Some(Tolerance { absolute: 1e-6, relative: 1e-6, exact_integers: true });
        let comparison = Comparison { layout: Layout::Tokens, tolerance, ..Comparison::default() };
        let accepted = first_mismatch(&comparison, decimal(expected).as_bytes(), decimal(expected + error).as_bytes()).is_none();
        prop_assert_eq!(accepted, error.abs() * 1_000_000 <= expected.abs().max(1_000_000));
    }

    #[test]
    fn every_mismatch_gets_a_diff_that_shows_a_change(start in text(), a in text(), b in text(), layout in select(&[Layout::Lines, Layout::Tokens, Layout::Exact, Layout::SpacedTokens][..])) {
        let (a, b, comparison) = ([&start[..], &a].concat(), [&start[..], &b].concat(), Comparison { layout, ..Comparison::default() });
        if let Some(mismatch) = first_mismatch(&comparison, &a, &b) {
            let lines = diff(&comparison, &a, &b, mismatch).lines;
            prop_assert!(lines.iter().any(|line| line.expected.is_none() || line.output.is_none()), "{lines:?}");
            prop_assert!(lines.iter().flat_map(|line| line.text.marked.iter().flat_map(|marked| [&marked.before, &marked.word]).chain([&line.text.rest])).all(|text| visible(text) == *text));
        }
    }

    #[test]
    fn a_score_is_the_sum_of_its_groups_and_full_only_when_earned(suite in suites()) {
        let (root, marks) = tree(&suite, false);
        let scored = root.score(&marks);
        let share = |each: bool, passes: &[bool]| passes.iter().filter(|&&passes| passes).count() as f64 / passes.len() as f64 * f64::from(u8::from(each || !passes.contains(&false)));
        let plain: f64 = suite.iter().map(|(points, each, _, passes)| f64::from(*points) * share(*each, passes)).sum();
        prop_assert!((scored.points - plain).abs() < 1e-9);
        let earned = suite.iter().all(|(points, _, _, passes)| *points == 0 || !passes.contains(&false));
        prop_assert_eq!(Some(scored.points) == root.max, earned);
        prop_assert_eq!(format_score(scored.points, root.max) == format_points(root.max.unwrap()), earned);
        prop_assert_eq!(scored.verdict == Verdict::Ac, suite.iter().all(|group| !group.3.contains(&false)));
    }

    #[test]
    fn skipping_what_is_ruled_out_early_changes_no_result(suite in suites(), known in vec(any::<bool>(), 32)) {
        let (root, marks) = tree(&suite, true);
        let partial: Vec<_> = marks.iter().zip(&known).map(|(mark, known)| if *known { *mark } else { CaseState::Pending }).collect();
        let early = root.score(&partial);
        let skipped: Vec<_> = marks.iter().zip(&early.cases).map(|(mark, case)| if case.ruled_out { CaseState::Pending } else { *mark }).collect();
        prop_assert_eq!(format!("{:?}", root.score(&skipped)), format!("{:?}", root.score(&marks)));
    }
}
