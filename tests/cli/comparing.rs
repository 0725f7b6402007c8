//! How an output is compared with the expected file when a problem has no checker.

use crate::support::*;

/// The output of a solution, the expected output, and the verdict that they should get.
#[derive(Debug)]
struct Comparison<'a> {
    printed: &'a str,
    expected: &'a str,
    verdict: &'a str,
}

fn accepted<'a>(printed: &'a str, expected: &'a str) -> Comparison<'a> {
    Comparison {
        printed,
        expected,
        verdict: "AC",
    }
}

fn rejected<'a>(printed: &'a str, expected: &'a str) -> Comparison<'a> {
    Comparison {
        printed,
        expected,
        verdict: "WA",
    }
}

#[track_caller]
fn assert_comparisons(settings: &str, comparisons: &[Comparison<'_>]) {
    let workspace = Workspace::new();
    workspace
        .write("problems/p/solution.c", unhex_program())
        .write_settings(settings);
    for (number, comparison) in comparisons.iter().enumerate() {
        workspace.write_case(
            &number.to_string(),
            hex(comparison.printed),
            comparison.expected,
        );
    }
    let result = workspace.first_result();
    for (number, comparison) in comparisons.iter().enumerate() {
        assert_eq!(
            result["cases"][number]["verdict"], comparison.verdict,
            "{comparison:?} under {settings:?}"
        );
    }
}

#[test]
fn lines_ignores_line_ends_and_nothing_else() {
    assert_comparisons(
        "",
        &[
            accepted("3\r\n", "3\n"),
            accepted("3\n", "3\r\n"),
            accepted("1 2 \n", "1 2"),
            accepted("1\t\r\n\n \n", "1\n"),
            accepted("1", "1\n\n\n"),
            accepted("", ""),
            accepted("\n", ""),
            rejected("1\n2\n", "1 2\n"),
            rejected("\n5\n", "5\n"),
            rejected(" 5\n", "5\n"),
            rejected("1  2\n", "1 2\n"),
            rejected("1\n\n2\n", "1\n"),
            rejected("1\n", "1\n\n2\n"),
            rejected("", "0\n"),
            rejected("1\r2\n", "1\n2\n"),
            rejected("yes\n", "YES\n"),
            rejected("1\u{a0}\n", "1\n"),
            rejected("\u{feff}1\n", "1\n"),
            rejected("1\0\n", "1\n"),
        ],
    );
}

#[test]
fn tokens_ignores_all_white_space() {
    assert_comparisons(
        "compare = 'tokens'",
        &[
            accepted("1\n2\n", "1 2\n"),
            accepted("\n5\n", "5\n"),
            accepted("1\x0b2\x0c", "1 2\n"),
            rejected("12\n", "1 2\n"),
            rejected("1 2 3\n", "1 2\n"),
            rejected("1\n", "1 2\n"),
            rejected("2.0\n", "2\n"),
        ],
    );
}

#[test]
fn exact_takes_the_output_byte_for_byte() {
    assert_comparisons(
        "compare = 'exact'",
        &[
            accepted("1 2\n", "1 2"),
            accepted("3\n", "3\r\n"),
            rejected("1 2 \n", "1 2"),
            rejected("3\r\n", "3\n"),
            rejected("3", "3\n"),
            rejected("3\n\n", "3\n"),
        ],
    );
    assert_comparisons(
        "compare = 'exact'\nbinary = true",
        &[
            accepted("3", "3"),
            rejected("3\n", "3"),
            rejected("3\n", "3\r\n"),
        ],
    );
}

#[test]
fn case_can_be_ignored() {
    assert_comparisons(
        "ignore_case = true",
        &[
            accepted("yes École\n", "YES école\n"),
            rejected("yes\n", "NO\n"),
        ],
    );
}

#[test]
fn tolerance_is_absolute_or_relative_and_does_not_apply_to_integers() {
    let (long, other) = ("7".repeat(170), "7".repeat(169) + "8");
    assert_comparisons(
        "float_tolerance = 1e-6",
        &[
            accepted("0.100001", "0.1"),
            accepted("2.0", "2"),
            accepted("inf", "inf"),
            accepted(&long, &long),
            accepted("1000000500.0", "1000000000.0"),
            accepted("-0.0000001", "0"),
            accepted("1e-1\nok", "0.1 ok"),
            accepted("-0", "0"),
            rejected("0.100002", "0.1"),
            rejected("1000000001", "1000000000"),
            rejected("0", "inf"),
            rejected("nan", "1.0"),
            rejected("0x10", "16"),
            rejected(&other, &long),
            rejected("2e999", "1e999"),
            rejected("infinity", "inf"),
            rejected("1.0x", "1.0"),
        ],
    );
}

#[test]
fn two_different_invalid_bytes_differ() {
    let workspace = Workspace::with_problem(&unhex_program(), "ff0a", b"\xfe\n");
    workspace
        .write_case("2", "fe0a", b"\xef\xbb\xbf\xfe\n")
        .write_case("3", "ff0a", b"\xef\xbb\xbf\xfe\n");
    assert_eq!(
        join_field(&workspace.first_result()["cases"], "verdict"),
        "WA AC WA"
    );
    workspace
        .judge("run")
        .exits(1)
        .stdout_has(r"- \xfe")
        .stdout_has(r"+ \xff");
}

#[test]
fn encodings_and_line_ends_of_case_files_make_no_difference() {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    let saved = [
        b"\xef\xbb\xbfa\n\xc3\xa9\n".to_vec(),
        b"a\r\n\xc3\xa9\r\n".to_vec(),
        b"a\n\xc3\xa9".to_vec(),
        utf16("\u{feff}a\r\né", u16::to_le_bytes),
        utf16("\u{feff}a\né\n", u16::to_be_bytes),
    ];
    let workspace = Workspace::new();
    workspace
        .write("problems/p/solution.c", echo_program())
        .write_settings("compare = 'exact'");
    for (number, bytes) in saved.iter().enumerate() {
        workspace
            .write_case(&format!("in{number}"), bytes, "a\né\n")
            .write_case(&format!("out{number}"), "a\né\n", bytes);
    }
    // The file is long enough that a buffer ends between a CR and its LF.
    workspace.write_case(
        "long",
        "ab\r\n\r\n".repeat(100_000),
        "ab\n\n".repeat(100_000),
    );
    workspace.assert_verdict("AC");
}

#[test]
fn binary_inputs_arrive_unchanged() {
    let workspace = Workspace::with_problem(
        &c_main(r#"int ch; while ((ch = getchar()) != EOF) printf("%02x", ch);"#),
        b"\xff\xfe\r\n\0",
        "fffe0d0a00",
    );
    workspace
        .write_settings("binary = true")
        .assert_verdict("AC");
}

#[test]
fn a_linked_case_gets_the_verdict_of_each_group() {
    let workspace = Workspace::new();
    workspace
        .write("problems/p/solution.c", echo_program())
        .write_case("loose/1", "1\n2\n", "1 2\n");
    workspace
        .link("problems/p/tests/strict", "problems/p/tests/loose")
        .write_settings("[groups.loose]\ncompare = 'tokens'");
    let result = workspace.assert_verdict("WA");
    assert_eq!(join_field(&result["cases"], "verdict"), "AC WA");
    assert_eq!(result["score"], 50.0);
}
