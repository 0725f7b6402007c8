//! Outputs that are too long to be held in memory.

use crate::support::*;

const LINES: usize = 400_000;

/// The solution prints the numbers below `LINES` with this statement, and the case expects them
/// one on each line.
fn counting_problem(statement: &str) -> Workspace {
    let expected: String = (0..LINES).map(|number| format!("{number}\r\n")).collect();
    let solution = c_main(&format!("for (int i = 0; i < {LINES}; i++) {statement}"));
    let workspace = Workspace::new();
    workspace
        .write("problems/p/solution.c", solution)
        .write("problems/p/tests/1.in", "")
        .write("problems/p/tests/1.out", expected);
    workspace
}

#[test]
fn a_long_output_is_compared_like_a_short_one() {
    let rows = [
        (r#"printf("%d\n", i);"#, ""),
        (r#"printf("%d \n", i);"#, ""),
        (r#"printf(i < 399999 ? "%d\n" : "%d", i);"#, ""),
        (r#"printf("%d\n", i + (i == 300000));"#, "line 300001"),
        (r#"printf("%d \n", i + (i == 399999));"#, "line 400000"),
        (r#"if (i < 399999) printf("%d\n", i);"#, "line 400000"),
        (
            r#"printf(i < 399999 ? "%d\n" : "%d\n7\n", i);"#,
            "line 400001",
        ),
        (r#"printf("%d ", i);"#, "line 1"),
    ];
    for (statement, difference) in rows {
        let output = counting_problem(statement).judge("run");
        let output = output.exits(if difference.is_empty() { 0 } else { 1 });
        output.stdout_has(difference);
    }
}

#[test]
fn a_diff_counts_the_lines_and_the_bytes_that_were_not_kept() {
    counting_problem(r#"printf("%d\n", i + (i == 200000));"#)
        .judge("run")
        .exits(1)
        .stdout_has("199996 more lines expected, 199996 printed");

    let line: String = (0..LINES).map(|number| format!("{number:09} ")).collect();
    counting_problem(r#"printf("%09d ", i + (i == 200000));"#)
        .write("problems/p/tests/1.out", line)
        .judge("run")
        .exits(1)
        .stdout_has("000199999 000200001 000200001")
        .stdout_has("[1999840 bytes…]000199984")
        .stdout_has("000200016[…1999831 bytes]");
}

#[test]
fn a_checker_gets_all_of_a_long_output() {
    let checker = c_main(
        r#"FILE *output = fopen(argv[2], "r");
        int number, count = 0;
        while (fscanf(output, "%d", &number) == 1) if (number != count++) return 1;
        return count != 400000;"#,
    );
    for (statement, verdict) in [
        (r#"printf("%d\n", i);"#, "AC"),
        (r#"printf(i < 300000 ? "%d\n" : "%d ", i);"#, "AC"),
        (r#"if (i < 399999) printf("%d\n", i);"#, "WA"),
    ] {
        let result = counting_problem(statement)
            .write("problems/p/checker.c", &checker)
            .first_result();
        assert_eq!(result["verdict"], verdict, "{statement}");
    }
}

#[test]
fn a_long_output_is_blessed_from_standard_output_and_from_a_file() {
    let to_file = r#"{ if (!i) freopen("o.txt", "w", stdout); printf("%d\r\n", i + 1); }"#;
    let expected: String = (1..=LINES).map(|number| format!("{number}\n")).collect();
    for (statement, settings) in [
        (r#"printf("%d\r\n", i + 1);"#, ""),
        (to_file, "output_file = 'o.txt'"),
    ] {
        let workspace = counting_problem(statement);
        workspace.write_settings(settings).judge("run").exits(1);
        workspace.judge("bless --overwrite").exits(0);
        assert!(workspace.read("problems/p/tests/1.out") == expected);
        workspace.judge("run").exits(0);
    }
}

#[test]
fn a_large_input_shows_nothing_of_an_earlier_one() {
    let count_and_scribble = c_main(
        r#"long count = 0;
        FILE *again = fopen("/dev/stdin", "r");
        while (getc(again) != EOF) count++;
        printf("%ld %d\n", count, write(0, "x", 1) > 0);
        if ((again = fopen("/dev/stdin", "a"))) fputs("scribble", again);"#,
    );
    let workspace = Workspace::new();
    workspace.write("problems/p/solution.c", count_and_scribble);
    for (name, lines) in [("1", 400_000), ("2", 200_000), ("3", 300_000)] {
        workspace.write_case(name, "7\n".repeat(lines), format!("{} 0", 2 * lines));
    }
    workspace.judge("run -j1").exits(0);
}
