//! What `judge check` expects of a package's example submissions, and the time limit that it
//! derives from them.

use super::fixtures::*;
use crate::support::*;

#[test]
fn each_version_has_its_own_expectations() {
    let cases = [("secret/1", "1 w"), ("secret/2", "1 t")];
    let wrong_then = |second: &str| {
        flawed_solution('w', r#"puts("no")"#).replace(
            "puts(word);",
            &format!("if (*flaws == 't') {second}; puts(word);"),
        )
    };
    for (metadata, passed) in [
        (SHORT_TIME_LIMIT.to_owned(), "true true true true"),
        (
            format!("{MODERN}{SHORT_TIME_LIMIT}"),
            "true false false false true true",
        ),
    ] {
        let workspace = package(&metadata, &cases);
        for (folder, second) in [
            ("wrong_answer", "abort()"),
            ("time_limit_exceeded", "for (;;)"),
            ("run_time_error", "abort()"),
            ("rejected", ""),
        ] {
            workspace.write(format!("submissions/{folder}/a.c"), wrong_then(second));
        }
        workspace.write(
            "submissions/brute_force/a.c",
            flawed_solution('t', "abort()"),
        );
        assert_eq!(
            join_field(&workspace.report("check")["results"], "passed"),
            passed
        );
    }
}

#[test]
fn submissions_yaml_adds_and_changes_expectations() {
    let workspace = package(
        &format!("{MODERN}{SHORT_TIME_LIMIT}type: scoring"),
        &[("secret/easy/1", "1"), ("secret/hard/1", "2 w")],
    );
    workspace
        .write("data/secret/easy/test_group.yaml", "max_score: 40")
        .write("data/secret/hard/test_group.yaml", "max_score: 60");
    workspace
        .write(
            "output_validator/v.c",
            scoring_validator("judgemessage.txt"),
        )
        .write("submissions/partial/w.c", workspace.read("w.c"));
    let rows = [
        ("partial: {score: 40, authors: {name: A}}", 0),
        ("partial/*: {score: [50, 60]}", 1),
        ("'*/{v,w}.c': {permitted: [AC]}", 1),
        (
            "partial: {secret/easy: {permitted: [AC], score: 40}, 'secret/h*/1': {required: [WA]}}",
            0,
        ),
        ("partial: {secret/easy: {required: [WA]}}", 1),
        ("partial: {message: '1'}", 0),
        ("partial: {message: '2'}", 1),
        ("partial: {secret/typo: {permitted: [AC]}}", 2),
        ("accepted: {permitted: [WA]}", 1),
        ("partial/w.c: {language: cobol, permitted: [AC]}", 0),
    ];
    for (expectations, code) in rows {
        println!("submissions.yaml: {expectations}");
        workspace
            .write("submissions/submissions.yaml", expectations)
            .judge("check")
            .exits(code);
    }
}

#[test]
fn a_missing_time_limit_is_derived_as_the_version_says() {
    let burn = |seconds| {
        flawed_solution(
            'b',
            &format!("while (clock() < {seconds} * CLOCKS_PER_SEC)"),
        )
    };
    let rows = [
        // The slowest submission takes 0.61 s. Each limit below holds up to 0.7 s, which leaves
        // room for the time that a busy machine adds.
        ("", 4000.0),
        ("limits: {time_multiplier: 10}", 7000.0),
        (MODERN, 2000.0),
        (
            &format!("{MODERN}limits: {{time_resolution: 0.75}}"),
            1500.0,
        ),
    ];
    for (metadata, limit) in rows {
        let workspace = package(metadata, &[("secret/1", "1"), ("secret/2", "1 b")]);
        workspace.write("submissions/accepted/slow.c", burn("0.61"));
        assert_eq!(
            workspace.report("run --case secret/1")["results"][0]["time_limit_ms"],
            limit,
            "{metadata}"
        );
    }
    // Too slow, but by less than the margin that 2025-09 requires.
    let workspace = package(
        &format!("{MODERN}limits: {{time_limit: 0.6, time_resolution: 0.1}}"),
        &[("secret/1", "1 b")],
    );
    workspace
        .write("submissions/time_limit_exceeded/near.c", burn("0.8"))
        .judge("check")
        .exits(1)
        .stdout_has("at least 1.5 times the limit");
}
