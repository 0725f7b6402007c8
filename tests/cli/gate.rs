//! Scores and the *gate*: the rule that decides whether a run passes, and so its exit code.

use crate::support::*;
use std::process::Stdio;

/// A problem whose solution fails exactly the cases whose names end in `!`.
fn problem_with_cases(settings: &str, cases: &[&str]) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .write("problems/p/solution.c", echo_program())
        .write_settings(settings);
    for name in cases {
        workspace.write_case(name, "1", if name.ends_with('!') { "2" } else { "1" });
    }
    workspace
}

#[test]
fn groups_score_by_their_rules() {
    let settings = "
        groups.all.points = 10
        groups.each = { points = 30, scoring = 'each' }
        groups.fine.points = 20
        groups.after = { points = 15, requires = ['fine'] }
        groups.barred = { points = 20, requires = ['each'] }
        groups.chained = { points = 5, requires = ['barred'] }
    ";
    let cases = [
        "all/1",
        "all/2!",
        "each/1",
        "each/2",
        "each/3!",
        "fine/1",
        "after/1",
        "barred/1",
        "chained/1",
        "unlisted/1",
    ];
    let result = problem_with_cases(settings, &cases).assert_verdict("WA");
    assert_eq!(
        join_field(&result["groups"], "name"),
        "after all barred chained each fine unlisted"
    );
    assert_eq!(
        join_field(&result["groups"], "score"),
        "15.0 0.0 0.0 0.0 20.0 20.0 0.0"
    );
    assert_eq!(result["score"], 55.0);
    assert_eq!(result["max_score"], 100.0);
}

#[test]
fn a_failure_in_a_group_worth_nothing_still_fails_the_run() {
    problem_with_cases("groups.a.points = 100", &["a/1", "sample/1!"])
        .judge("run")
        .exits(1);
}

#[test]
fn min_score_sets_the_score_that_passes() {
    let workspace =
        problem_with_cases("", &["1", "2", "3", "4", "5", "6", "7!", "8!", "9!", "10!"]);
    workspace.judge("run").exits(1).stdout_has("60/100");
    workspace.judge("run --min-score 60").exits(0);
    workspace.judge("run --min-score 60.1").exits(1);
    workspace.judge("run --min-score 101").exits(2);
}

#[test]
fn a_score_that_is_not_full_never_prints_as_full() {
    problem_with_cases(
        "groups.a.points = 99.999\ngroups.b.points = 0.001",
        &["a/1", "b/1!"],
    )
    .judge("run")
    .exits(1)
    .stdout_has(" 99.99/100");
    problem_with_cases("", &["1", "2", "3", "4", "5", "6", "7"])
        .judge("run")
        .exits(0)
        .stdout_has(" 100/100");
}

#[test]
fn part_of_a_group_earns_none_of_its_points() {
    let workspace = problem_with_cases(
        "groups.a.points = 60\ngroups.b.points = 40",
        &["a/1", "a/2!", "b/1"],
    );
    workspace
        .judge("run --case 'a/2!' --case b --min-score 100")
        .exits(1);
    let result = &workspace.report("run --case a/1 --case b")["results"][0];
    assert_eq!(result["score"], 40.0);
    assert_eq!(result["max_score"], 40.0);
    assert_eq!(result["passed"], true);
}

#[test]
fn the_first_failure_in_order_decides_at_any_number_of_jobs() {
    // Case 2 is slow, so that with many jobs case 3 fails before it does.
    let solution = r#"
        int number;
        scanf("%d", &number);
        if (number == 2) usleep(200000);
        if (number == 3) return 1;
        puts(number == 2 ? "no" : "ok");
    "#;
    let workspace = Workspace::with_problem(&c_main(solution), "1", "ok");
    for number in 2..=6 {
        workspace.write_case(&number.to_string(), number.to_string(), "ok");
    }
    workspace.link("problems/q", "problems/p");
    let results_of = |args: &str| {
        let one_job = without_measurements(workspace.report(&format!("{args} -j 1")));
        let many_jobs = without_measurements(workspace.report(&format!("{args} -j 8")));
        assert_eq!(one_job, many_jobs);
        one_job["results"].clone()
    };

    let results = results_of("run");
    assert_eq!(
        join_field(&results[0]["cases"], "verdict"),
        "AC WA RE AC AC AC"
    );
    assert_eq!(join_field(&results, "verdict"), "WA WA");

    let results = results_of("run --fail-fast");
    assert_eq!(
        join_field(&results[0]["cases"], "verdict"),
        "AC WA SKIP SKIP SKIP SKIP"
    );
    assert_eq!(join_field(&results, "verdict"), "WA SKIP");
}

#[test]
fn a_closed_pipe_changes_nothing_about_the_exit_code() {
    for (cases, code) in [(["1!"], 1), (["1"], 0)] {
        let workspace = problem_with_cases("", &cases);
        for args in ["run -v", "run --format json"] {
            let (reader, writer) = std::io::pipe().unwrap();
            drop(reader);
            let output = workspace
                .judge_command(args)
                .stdout(writer)
                .stderr(Stdio::piped())
                .output()
                .unwrap();
            FinishedCommand::new(args, output)
                .exits(code)
                .output_lacks("panic");
        }
    }
}
