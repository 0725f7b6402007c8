//! How the verdicts and scores of a package's cases add up, in each version of the format.

use super::fixtures::*;

#[test]
fn legacy_groups_are_graded_by_inherited_settings() {
    let cases = [
        ("sample/1", "1 w"),
        ("secret/a/1", "1"),
        ("secret/a/2", "1"),
        ("secret/b/1", "1"),
        ("secret/b/2", "1 w"),
        ("secret/b/3", "1"),
        ("secret/c/1", "1"),
    ];
    let workspace = package("type: scoring", &cases);
    assert_eq!(
        summary(&workspace.first_result()),
        "AC 7.0/7.0: AC AC AC AC AC AC AC"
    );
    assert_eq!(
        summary(&judge_wrong_solution(&workspace)),
        "WA 0.0/7.0: WA SKIP SKIP SKIP SKIP SKIP SKIP"
    );

    workspace.write(
        "data/testdata.yaml",
        "on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 100\naccept_score: 30",
    );
    workspace.write(
        "data/secret/testdata.yaml",
        "grader_flags: first_error accept_if_any_accepted",
    );
    workspace
        .write("data/secret/a/testdata.yaml", "grader_flags: avg")
        .write(
            "data/secret/b/testdata.yaml",
            "on_reject: break\ngrader_flags: min",
        );
    workspace.write(
        "data/secret/c/testdata.yaml",
        "grader_flags: max\naccept_score: 40",
    );
    assert_eq!(
        summary(&judge_wrong_solution(&workspace)),
        "AC 70.0/100.0: WA AC AC AC WA SKIP AC"
    );
    workspace.judge("run --solution w.c").exits(1);
    workspace
        .write("submissions/partially_accepted/w.c", workspace.read("w.c"))
        .judge("check")
        .exits(0);
    workspace
        .write(
            "submissions/partially_accepted/w.c",
            flawed_solution('?', ""),
        )
        .judge("check")
        .exits(1)
        .stdout_has("scores 100");

    workspace.write(
        "data/secret/b/testdata.yaml",
        "grader_flags: always_accept\naccept_score: 10\nreject_score: 1",
    );
    assert_eq!(
        summary(&judge_wrong_solution(&workspace)),
        "AC 91.0/100.0: WA AC AC AC WA AC AC"
    );
    workspace
        .write("data/secret/b/testdata.yaml", "")
        .judge("run")
        .exits(2)
        .stdout_has("outside its range");
}

#[test]
fn legacy_verdicts_are_the_worst_or_the_first() {
    let workspace = package("", &[("secret/1", "1 w"), ("secret/2", "1 r")]);
    workspace.write(
        "w.c",
        flawed_solution('w', r#"puts("no")"#).replace("puts(word);", "return *flaws == 'r';"),
    );
    for (settings, verdict) in [
        ("", "WA"),
        ("on_reject: continue", "RE"),
        ("on_reject: continue\ngrader_flags: first_error", "WA"),
    ] {
        assert_eq!(
            summary(&judge_wrong_solution(
                workspace.write("data/testdata.yaml", settings)
            )),
            format!("{verdict} 0.0/100.0: WA RE")
        );
    }
}

#[test]
fn modern_groups_aggregate_and_depend() {
    let cases = [
        ("sample/1", "1"),
        ("secret/a/1", "1 w"),
        ("secret/a/2", "1"),
        ("secret/b/1", "1 w"),
        ("secret/b/more/2", "1"),
        ("secret/c/1", "1"),
        ("secret/d/1", "1"),
    ];
    let workspace = package(&format!("{MODERN}type: scoring"), &cases);
    assert_eq!(
        summary(&judge_wrong_solution(&workspace)),
        "WA 66.66666666666667/100.0: AC WA AC WA AC AC AC"
    );
    let groups = [
        ("a", "max_score: 10"),
        ("b", "max_score: 20\nscore_aggregation: sum"),
        ("c", "max_score: 30\nrequire_pass: secret/a"),
        (
            "d",
            "max_score: 40\nscore_aggregation: min\nrequire_pass: [sample]",
        ),
    ];
    for (name, settings) in groups {
        workspace.write(format!("data/secret/{name}/test_group.yaml"), settings);
    }
    assert_eq!(
        summary(&judge_wrong_solution(&workspace)),
        "WA 50.0/100.0: AC WA AC WA AC SKIP AC"
    );
    assert_eq!(workspace.assert_verdict("AC")["score"], 100.0);
    workspace
        .write("data/secret/test_group.yaml", "max_score: 90")
        .judge("run")
        .exits(2)
        .stdout_has("outside its range");
    workspace
        .remove("data/secret/test_group.yaml")
        .write("data/secret/a/test_group.yaml", "")
        .judge("run")
        .exits(2)
        .stderr_has("needs a max_score");
    // Drafts of the format, and its own example, use this spelling.
    workspace.remove("data/secret/a/test_group.yaml").write(
        "data/secret/a/testdata.yaml",
        "scoring: {score: 10, aggregation: min}",
    );
    assert_eq!(workspace.assert_verdict("AC")["score"], 100.0);
}

#[test]
fn modern_validator_scores_obey_the_groups_bounds() {
    let workspace = package(
        &format!("{MODERN}{SHORT_TIME_LIMIT}type: [scoring]"),
        &[
            ("sample/1", "junk"),
            ("secret/1", "0.5"),
            ("secret/2", "0.25"),
        ],
    );
    let judge_with = |feedback_file: &str, group_settings: &str| {
        workspace
            .write("output_validator/v.c", scoring_validator(feedback_file))
            .write("data/secret/test_group.yaml", group_settings);
        summary(&workspace.first_result())
    };
    assert_eq!(
        judge_with("score_multiplier.txt", ""),
        "PC 37.5/100.0: AC PC PC"
    );
    assert_eq!(judge_with("score.txt", ""), "PC 0.75/100.0: AC PC PC");
    assert_eq!(
        judge_with("score_multiplier.txt", "score_aggregation: min"),
        "PC 25.0/100.0: AC PC PC"
    );
    assert_eq!(
        judge_with("score.txt", "max_score: unbounded"),
        "AC 0.75/null: AC AC AC"
    );
    assert_eq!(
        judge_with("score_multiplier.txt", "max_score: unbounded"),
        "JE 0.0/null: AC JE JE"
    );
    assert_eq!(
        judge_with("judgemessage.txt", "max_score: unbounded"),
        "JE 0.0/null: AC JE JE"
    );
    assert_eq!(
        judge_with("score.txt", "score_aggregation: pass-fail"),
        "JE 0.0/100.0: AC JE JE"
    );
    assert_eq!(
        judge_with("score.txt", "max_score: 0.5"),
        "JE 0.25/0.5: AC JE AC"
    );
}
