//! A package's validators. An *output validator* is what a native problem calls a checker, and the
//! *default validator* compares outputs in a package that has none.

use super::fixtures::*;
use crate::support::*;

/// An answer file and an output, and the verdict that they get under some flags.
struct Comparison {
    flags: &'static str,
    answer: &'static str,
    output: &'static str,
    verdict: &'static str,
}

fn accepted(flags: &'static str, answer: &'static str, output: &'static str) -> Comparison {
    Comparison {
        flags,
        answer,
        output,
        verdict: "AC",
    }
}

fn rejected(flags: &'static str, answer: &'static str, output: &'static str) -> Comparison {
    Comparison {
        flags,
        answer,
        output,
        verdict: "WA",
    }
}

#[test]
fn the_default_validator_follows_its_flags() {
    let both_tolerances = "float_relative_tolerance, 0.5, float_absolute_tolerance, 0.2";
    let comparisons = [
        accepted("", "Yes  1\n", "\x0byES\r\n1\x0c"),
        rejected("", "é", "É"),
        rejected("", "1.0", "1"),
        rejected("", "1", "1 2"),
        accepted("", "", " "),
        rejected("case_sensitive", "Yes", "yes"),
        accepted("space_change_sensitive", "a b\n", "A b\n"),
        rejected("space_change_sensitive", "a b\n", "a\tb\n"),
        rejected("space_change_sensitive", "a\n", "a"),
        accepted("float_tolerance, 1e-3", "1000", "1001"),
        accepted("float_tolerance, 1e-3", "+.5 5.", "5E-1 5"),
        rejected("float_tolerance, 1e-3", "16", "0x10"),
        accepted("float_tolerance, 1e-3", "inf", "INF"),
        rejected("float_tolerance, 1e-3", "inf", "infinity"),
        rejected("float_tolerance, 1e-3", "1", "nan"),
        accepted("float_absolute_tolerance, 0.5", "100", "100.5"),
        rejected("float_absolute_tolerance, 0.5", "100", "101"),
        accepted("float_relative_tolerance, 0.5", "100", "150"),
        rejected("float_relative_tolerance, 0.5", "0", "0.1"),
        accepted(both_tolerances, "0 100", "0.1 120"),
    ];
    let workspace = package(&format!("{MODERN}{SHORT_TIME_LIMIT}"), &[]);
    for (number, comparison) in comparisons.iter().enumerate() {
        let file = |extension| format!("data/secret/{number:02}.{extension}");
        workspace
            .write(file("in"), hex(comparison.output))
            .write(file("ans"), comparison.answer)
            .write(
                file("yaml"),
                format!("output_validator_args: [{}]", comparison.flags),
            );
    }
    workspace.write("submissions/accepted/a.c", unhex_program());
    assert_eq!(
        join_field(&workspace.first_result()["cases"], "verdict"),
        comparisons.map(|comparison| comparison.verdict).join(" ")
    );
    for invalid_flags in [
        "float_tolerance",
        "float_tolerance, 1, float_absolute_tolerance, 1",
        "fuzzy",
    ] {
        workspace
            .write(
                "data/secret/00.yaml",
                format!("output_validator_args: [{invalid_flags}]"),
            )
            .judge("run")
            .exits(2)
            .stderr_has("data/secret/00.in");
    }
}

#[test]
fn legacy_validators_give_scores_and_all_must_accept() {
    let workspace = package(
        "type: scoring\nvalidation: custom score\nvalidator_flags: one",
        &[("secret/1", "2.5"), ("secret/2", "4")],
    );
    workspace
        .write("data/testdata.yaml", "output_validator_flags: two")
        .write(
            "output_validators/score/main.c",
            scoring_validator("score.txt"),
        );
    workspace.write(
        "output_validators/flags.c",
        c_main(
            r#"return argc == 6 && !strcmp(argv[4], "one") && !strcmp(argv[5], "two") ? 42 : 43;"#,
        ),
    );
    assert_eq!(summary(&workspace.first_result()), "AC 6.5/null: AC AC");
    assert_eq!(
        summary(&workspace.write("data/testdata.yaml", "").first_result()),
        "WA 0.0/null: WA SKIP"
    );
}

#[test]
fn validators_may_be_scripts_and_take_arguments() {
    let workspace = package(
        &format!("{MODERN}{SHORT_TIME_LIMIT}"),
        &[
            ("secret/1", "5"),
            ("invalid_input/big", "7"),
            ("invalid_output/no", "5"),
        ],
    );
    workspace
        .write(
            "output_validator/build",
            "set -e\ncc -w -o run v.c\nchmod +x run",
        )
        .write("output_validator/v.c", scoring_validator("x"));
    workspace
        .write_script(
            "input_validators/small/run",
            "read n; test \"$n\" -le \"$1\" && exit 42; exit 43",
        )
        .write("data/invalid_output/no.out", "no");
    workspace
        .write(
            "data/test_group.yaml",
            "input_validator_args: {small: ['6']}",
        )
        .judge("check")
        .exits(0);
    workspace
        .write("data/invalid_output/no.out", "yes")
        .write("data/invalid_input/big.in", "6\n")
        .judge("check")
        .exits(1)
        .stdout_has("should be WA")
        .stdout_has("no validator rejects");
    workspace
        .write("input_validators/zero.c", c_main(""))
        .write("input_validators/grammar.ctd", "")
        .judge("check")
        .exits(1)
        .stdout_has("zero.c exited with code 0")
        .stdout_has("grammar.ctd was not run");
}

#[test]
fn multi_pass_runs_again_on_the_validators_input() {
    // The validator asks for another pass, with an input one less, until the solution prints 0.
    let countdown = r#"
        int number;
        char path[999];
        int is_interactive = argc > 4;
        if (is_interactive) {
            fscanf(fopen(argv[1], "r"), "%d", &number);
            printf("%d -\n", number);
            fflush(stdout);
        }
        if (scanf("%d", &number) != 1) return 43;
        sprintf(path, "%sjudgemessage.txt", argv[3]);
        fprintf(fopen(path, "a"), "%d;", number);
        sprintf(path, "%snextpass.in", argv[3]);
        if (number) fprintf(fopen(path, "w"), "%d\n", number - 1);
        return 42;
    "#;
    for (kind, args) in [("multi-pass", ""), ("[multi-pass, interactive]", "talk")] {
        let workspace = package(
            &format!("{MODERN}type: {kind}\nlimits: {{time_limit: 1, validation_passes: 3}}"),
            &[("secret/1", "2"), ("secret/2", "3")],
        );
        workspace
            .write("output_validator/v.c", c_main(countdown))
            .write(
                "data/secret/test_group.yaml",
                format!("output_validator_args: [{args}]"),
            );
        assert_eq!(summary(&workspace.first_result()), "JE 0.0/100.0: AC JE");
        workspace
            .judge("run")
            .exits(2)
            .stdout_has("more than 3 passes")
            .stdout_has("3;2;1;");
    }
}

/// A package of one case that is worth 100 points, with this `main` for its output validator.
fn scored_by(kinds: &str, validator_main: &str) -> Workspace {
    let workspace = package(
        &format!("{MODERN}type: {kinds}\nlimits: {{time_limit: 1}}"),
        &[("secret/1", "1")],
    );
    workspace.write("output_validator/v.c", c_main(validator_main));
    workspace
}

#[test]
fn a_score_file_among_the_validators_sources_is_not_its_award() {
    let workspace = scored_by("scoring", "return 42;");
    workspace.write("output_validator/feedback/score.txt", "7");
    assert_eq!(summary(&workspace.first_result()), "AC 100.0/100.0: AC");
}

#[test]
fn a_score_file_that_cannot_be_read_is_a_judge_error() {
    let makes_a_pipe = r#"chdir(argv[3]); mkfifo("score.txt", 0600); return 42;"#;
    let workspace = scored_by("scoring", makes_a_pipe);
    assert_eq!(summary(&workspace.first_result()), "JE 0.0/100.0: JE");
}

#[test]
fn an_award_from_an_earlier_pass_stands_until_there_is_a_newer_one() {
    let awards_in_first_pass_only = r#"
        chdir(argv[3]);
        int is_first_pass = unlink("score_multiplier.txt") != 0;
        if (is_first_pass) {
            fputs("0.5", fopen("score_multiplier.txt", "w"));
            fputs("1", fopen("nextpass.in", "w"));
        }
        return 42;
    "#;
    let workspace = scored_by("[scoring, multi-pass]", awards_in_first_pass_only);
    assert_eq!(summary(&workspace.first_result()), "PC 50.0/100.0: PC");
}
