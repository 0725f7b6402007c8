//! `compare = "numbers"` and `compare = "pattern"`, which leave the wording of an output free.

use crate::support::*;
use serde_json::Value;

/// Each row is an expected file, an output, and whether they match.
#[track_caller]
fn assert_rows(settings: &str, rows: &[(&str, &str, bool)]) -> Value {
    let workspace = Workspace::new();
    workspace
        .write("problems/p/solution.c", unhex_program())
        .write_settings(settings);
    for (number, (expected, output, _)) in rows.iter().enumerate() {
        workspace.write_case(&number.to_string(), hex(output), expected);
    }
    let cases = workspace.first_result()["cases"].clone();
    for (number, row) in rows.iter().enumerate() {
        assert_eq!(
            cases[number]["verdict"],
            if row.2 { "AC" } else { "WA" },
            "{row:?}"
        );
    }
    cases
}

/// The marked words of a case's diff, the expected one first.
fn marks(case: &Value) -> Vec<&str> {
    let lines = case["failure"]["diff"]["lines"].as_array().unwrap();
    let changed = lines
        .iter()
        .filter(|line| line["expected"].is_null() || line["output"].is_null());
    changed
        .map(|line| line["text"][1].as_str().unwrap())
        .collect()
}

#[test]
fn only_the_numbers_count_and_only_the_wrong_one_is_marked() {
    let cases = assert_rows(
        "compare = 'numbers'",
        &[
            ("Sum: 3, mean 1.5", "Enter numbers\nsum=3\nmean=1.6.", false),
            ("1 2 3", "a 1 b 2", false),
            (
                "Sum: 3, mean 1.5",
                "Enter numbers\nsum=3.00\nmean is 1.50.",
                true,
            ),
            ("0.5 -2 1000", ".5,-2;1e3", true),
            ("3 5", "range 3-5", true),
            ("5", "it is-5", false),
            ("5", "5 5", false),
            ("5", "-$5", false),
            ("-5 -3", "-$5, \u{2212}3", true),
            ("Invalid", "Bad input", true),
            ("Invalid", "", false),
            ("5", "nan", false),
            ("9007199254740993", "9007199254740992.0", false),
        ],
    );
    assert_eq!(marks(&cases[0]), ["1.5", "1.6"]);
    assert_eq!(marks(&cases[1]), ["3"]);
    assert_rows(
        "compare = 'numbers'\nfloat_tolerance = 0.01",
        &[
            ("pi 3.1416", "pi=3.14", true),
            ("pi 3.1416", "pi=3.2", false),
            ("1000", "n=1001", false),
        ],
    );
}

#[test]
fn a_pattern_leaves_text_and_lines_free_and_marks_only_what_failed() {
    let cases = assert_rows(
        "compare = 'pattern'",
        &[
            (
                "[..]\n[..]sum is 3\nbye",
                "Two numbers?\nOK, the sum is 4\nbye\n",
                false,
            ),
            ("...\nTotal: 5\n...", "menu\nTotal: 6\nmore\n", false),
            ("...\nend", "a\nend\nextra\n", false),
            (
                "[..]\n[..]sum is 3\nbye",
                "Two numbers?  \r\nOK, the sum is 3\nbye\n\n",
                true,
            ),
            ("a\n...\nb", "a\nb", true),
            ("a\n...\na", "a", false),
            ("Name: [..]\nend", "Name: \nend", true),
            ("Name: [..]", "Name:x", false),
            ("a[..]b", "a\nb", false),
            ("[..]", "", false),
            ("a\n[..]", "a\n\n", true),
            ("wait...", "wait and see", false),
        ],
    );
    assert_eq!(marks(&cases[0]), ["3", "4"]);
    assert_eq!(marks(&cases[1]), ["5", "6"]);
    assert_eq!(cases[2]["failure"]["diff"]["lines"][2]["text"][0], "extra");
    assert_rows(
        "compare = 'pattern'\nignore_case = true",
        &[("[..]É yes", "aé YES", true)],
    );
}

/// A matcher that goes back and tries again would take hours on either of these.
#[test]
fn a_pattern_that_nearly_matches_everywhere_is_still_decided() {
    let many_lines = format!("...\n{}b\n...\n", "[..]a\n".repeat(2000));
    let one_line = format!("{}b[..]", "[..]a".repeat(2000));
    let workspace = Workspace::with_problem(&echo_program(), "a\n".repeat(200_000), many_lines);
    workspace
        .write_case("2", "a".repeat(1 << 20), one_line)
        .write_settings("compare = 'pattern'");
    assert_eq!(
        join_field(&workspace.first_result()["cases"], "verdict"),
        "WA WA"
    );
}

#[test]
fn bless_leaves_a_pattern_that_still_matches() {
    let workspace = Workspace::with_problem(&echo_program(), "Sum: 3", "[..] 3");
    workspace
        .write_case("2", "Sum: 4", "[..] 5")
        .write_settings("compare = 'pattern'")
        .judge("bless --overwrite")
        .exits(0)
        .stdout_has("exact words");
    assert_eq!(workspace.read("problems/p/tests/1.out"), "[..] 3");
    assert_eq!(workspace.read("problems/p/tests/2.out"), "Sum: 4\n");
}
