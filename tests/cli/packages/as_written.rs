//! A package means what its authors wrote, and what the format's own tools take it to mean.

use super::fixtures::*;
use crate::support::*;

#[test]
fn arguments_and_constants_arrive_as_written() {
    let constants = "constants: {word: NO, eps: 1e-6, id: {value: 010}}";
    let workspace = package(&format!("{MODERN}{constants}"), &[("secret/1", "1")]);
    let print_words = r#"
        for (int i = 1; i < argc; i++) puts(argv[i]);
        puts("{{word}} {{eps}} {{id}}");
    "#;
    workspace
        .write("submissions/accepted/a.c", c_main(print_words))
        .write(
            "data/secret/test_group.yaml",
            "args: [y, n, on, 1.0, 1.50, 007, 1e3, 0x1F, True, !!int 0x2, ~]",
        )
        .write(
            "data/secret/1.ans",
            "y n on 1.0 1.50 007 1e3 0x1F True 2 ~ NO 1e-6 010",
        )
        .write(
            "data/secret/1.yaml",
            "output_validator_args: [case_sensitive]\nfull_feedback: yes",
        );
    let result = &workspace.report("run --time-limit 5")["results"][0];
    assert_eq!(result["verdict"], "AC", "{result}");
    assert_eq!(result["cases"][0]["public"], true);
}

#[test]
fn a_language_with_a_library_allows_the_language() {
    for (codes, exit_code) in [("python3numpy, cgmp", 0), ("python3numpy, cppgmp", 1)] {
        package(
            &format!("{MODERN}languages: [{codes}]"),
            &[("secret/1", "1")],
        )
        .judge("run --solution w.c --time-limit 5")
        .exits(exit_code);
    }
}

#[test]
#[ignore = "needs Python and a C++ compiler"]
fn python_and_cpp_are_allowed_by_their_library_codes() {
    package(
        &format!("{MODERN}languages: [python3numpy, cppgmp]"),
        &[("secret/1", "1")],
    )
    .write("a.py", "print(1)")
    .write("a.cpp", "#include <cstdio>\nint main() { puts(\"1\"); }")
    .judge("run --solution a.py --solution a.cpp --time-limit 5")
    .exits(0);
}

#[test]
fn a_later_verdict_is_only_a_note_in_a_legacy_package() {
    let wrong_then_slow = flawed_solution('w', r#"puts("no")"#)
        .replace("puts(word);", "if (*flaws == 't') for (;;); puts(word);");
    let check = |version: &str, first: &str, second: &str| {
        package(
            &format!("{version}{SHORT_TIME_LIMIT}"),
            &[("secret/1", first), ("secret/2", second)],
        )
        .write("submissions/wrong_answer/a.c", &wrong_then_slow)
        .judge("check")
    };
    check("", "1 w", "1 t")
        .exits(0)
        .stdout_has("note: pkg: submissions/wrong_answer/a.c");
    check("", "1 t", "1 w").exits(1);
    check(MODERN, "1 w", "1 t").exits(1);
}
