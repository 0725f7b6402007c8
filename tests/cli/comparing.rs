use crate::support::*;

/// Each row is what is printed, what is expected, and the verdict.
#[track_caller]
fn verdicts(settings: &str, rows: &[(&str, &str, &str)]) {
    let space = Space::new();
    space
        .write("problems/p/solution.c", unhex())
        .settings(settings);
    for (number, (printed, expected, _)) in rows.iter().enumerate() {
        space.case(&number.to_string(), hex(printed), expected);
    }
    let result = space.result();
    for (number, row) in rows.iter().enumerate() {
        assert_eq!(
            result["cases"][number]["verdict"], row.2,
            "{row:?} under {settings:?}"
        );
    }
}

#[test]
fn lines_ignores_line_ends_and_nothing_else() {
    verdicts(
        "",
        &[
            ("3\r\n", "3\n", "AC"),
            ("3\n", "3\r\n", "AC"),
            ("1 2 \n", "1 2", "AC"),
            ("1\t\r\n\n \n", "1\n", "AC"),
            ("1", "1\n\n\n", "AC"),
            ("", "", "AC"),
            ("\n", "", "AC"),
            ("1\n2\n", "1 2\n", "WA"),
            ("\n5\n", "5\n", "WA"),
            (" 5\n", "5\n", "WA"),
            ("1  2\n", "1 2\n", "WA"),
            ("1\n\n2\n", "1\n", "WA"),
            ("1\n", "1\n\n2\n", "WA"),
            ("", "0\n", "WA"),
            ("1\r2\n", "1\n2\n", "WA"),
            ("yes\n", "YES\n", "WA"),
            ("1\u{a0}\n", "1\n", "WA"),
            ("\u{feff}1\n", "1\n", "WA"),
            ("1\0\n", "1\n", "WA"),
        ],
    );
}

#[test]
fn tokens_ignores_all_white_space() {
    verdicts(
        "compare = 'tokens'",
        &[
            ("1\n2\n", "1 2\n", "AC"),
            ("\n5\n", "5\n", "AC"),
            ("1\x0b2\x0c", "1 2\n", "AC"),
            ("12\n", "1 2\n", "WA"),
            ("1 2 3\n", "1 2\n", "WA"),
            ("1\n", "1 2\n", "WA"),
            ("2.0\n", "2\n", "WA"),
        ],
    );
}

#[test]
fn exact_takes_the_output_byte_for_byte() {
    verdicts(
        "compare = 'exact'",
        &[
            ("1 2\n", "1 2", "AC"),
            ("3\n", "3\r\n", "AC"),
            ("1 2 \n", "1 2", "WA"),
            ("3\r\n", "3\n", "WA"),
            ("3", "3\n", "WA"),
            ("3\n\n", "3\n", "WA"),
        ],
    );
    verdicts(
        "compare = 'exact'\nbinary = true",
        &[("3", "3", "AC"), ("3\n", "3", "WA"), ("3\n", "3\r\n", "WA")],
    );
}

#[test]
fn case_can_be_ignored() {
    verdicts(
        "ignore_case = true",
        &[
            ("yes École\n", "YES école\n", "AC"),
            ("yes\n", "NO\n", "WA"),
        ],
    );
}

#[test]
fn tolerance_is_absolute_or_relative_and_spares_integers() {
    let (long, other) = ("7".repeat(170), "7".repeat(169) + "8");
    verdicts(
        "float_tolerance = 1e-6",
        &[
            ("0.100001", "0.1", "AC"),
            ("2.0", "2", "AC"),
            ("inf", "inf", "AC"),
            (&long, &long, "AC"),
            ("1000000500.0", "1000000000.0", "AC"),
            ("-0.0000001", "0", "AC"),
            ("1e-1\nok", "0.1 ok", "AC"),
            ("-0", "0", "AC"),
            ("0.100002", "0.1", "WA"),
            ("1000000001", "1000000000", "WA"),
            ("0", "inf", "WA"),
            ("nan", "1.0", "WA"),
            ("0x10", "16", "WA"),
            (&other, &long, "WA"),
            ("2e999", "1e999", "WA"),
            ("infinity", "inf", "WA"),
            ("1.0x", "1.0", "WA"),
        ],
    );
}

#[test]
fn two_different_invalid_bytes_differ() {
    let space = Space::with(&unhex(), "ff0a", b"\xfe\n");
    space
        .case("2", "fe0a", b"\xef\xbb\xbf\xfe\n")
        .case("3", "ff0a", b"\xef\xbb\xbf\xfe\n");
    assert_eq!(each(&space.result()["cases"], "verdict"), "WA AC WA");
    space
        .judge("run")
        .exits(1)
        .stdout_has(r"- \xfe")
        .stdout_has(r"+ \xff");
}

#[test]
fn files_behave_as_their_clean_twins() {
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
    let space = Space::new();
    space
        .write("problems/p/solution.c", echo())
        .settings("compare = 'exact'");
    for (number, bytes) in saved.iter().enumerate() {
        space.case(&format!("in{number}"), bytes, "a\né\n").case(
            &format!("out{number}"),
            "a\né\n",
            bytes,
        );
    }
    // Some CR falls at the end of a buffer.
    space.case(
        "long",
        "ab\r\n\r\n".repeat(100_000),
        "ab\n\n".repeat(100_000),
    );
    space.assert_verdict("AC");
}

#[test]
fn binary_inputs_arrive_unchanged() {
    let space = Space::with(
        &c(r#"int ch; while ((ch = getchar()) != EOF) printf("%02x", ch);"#),
        b"\xff\xfe\r\n\0",
        "fffe0d0a00",
    );
    space.settings("binary = true").assert_verdict("AC");
}

#[test]
fn a_linked_case_gets_the_verdict_of_each_group() {
    let space = Space::new();
    space
        .write("problems/p/solution.c", echo())
        .case("loose/1", "1\n2\n", "1 2\n");
    space
        .link("problems/p/tests/strict", "problems/p/tests/loose")
        .settings("[groups.loose]\ncompare = 'tokens'");
    let result = space.assert_verdict("WA");
    assert_eq!(
        (
            each(&result["cases"], "verdict").as_str(),
            result["score"].as_f64()
        ),
        ("AC WA", Some(50.0))
    );
}
