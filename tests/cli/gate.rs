use crate::support::*;
use std::process::Stdio;

/// The echo solution fails the cases whose names end in `!`.
fn graded(settings: &str, cases: &[&str]) -> Space {
    let space = Space::new();
    space
        .write("problems/p/solution.c", echo())
        .settings(settings);
    for name in cases {
        space.case(name, "1", if name.ends_with('!') { "2" } else { "1" });
    }
    space
}

#[test]
fn groups_score_by_their_rules() {
    let settings = "groups.all.points = 10\ngroups.each = { points = 30, scoring = 'each' }\ngroups.fine.points = 20\n\
        groups.after = { points = 15, requires = ['fine'] }\ngroups.barred = { points = 20, requires = ['each'] }\n\
        groups.chained = { points = 5, requires = ['barred'] }";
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
    let result = graded(settings, &cases).assert_verdict("WA");
    assert_eq!(
        each(&result["groups"], "name"),
        "after all barred chained each fine unlisted"
    );
    assert_eq!(
        each(&result["groups"], "score"),
        "15.0 0.0 0.0 0.0 20.0 20.0 0.0"
    );
    assert_eq!(
        (result["score"].as_f64(), result["max_score"].as_f64()),
        (Some(55.0), Some(100.0))
    );
}

#[test]
fn a_failure_in_a_group_worth_nothing_still_fails_the_gate() {
    graded("groups.a.points = 100", &["a/1", "sample/1!"])
        .judge("run")
        .exits(1);
}

#[test]
fn min_score_moves_the_gate() {
    let space = graded("", &["1", "2", "3", "4", "5", "6", "7!", "8!", "9!", "10!"]);
    space.judge("run").exits(1).stdout_has("60/100");
    space.judge("run --min-score 60").exits(0);
    space.judge("run --min-score 60.1").exits(1);
    space.judge("run --min-score 101").exits(2);
}

#[test]
fn a_score_that_is_not_full_never_prints_as_full() {
    graded(
        "groups.a.points = 99.999\ngroups.b.points = 0.001",
        &["a/1", "b/1!"],
    )
    .judge("run")
    .exits(1)
    .stdout_has(" 99.99/100");
    graded("", &["1", "2", "3", "4", "5", "6", "7"])
        .judge("run")
        .exits(0)
        .stdout_has(" 100/100");
}

#[test]
fn part_of_a_group_earns_none_of_its_points() {
    let space = graded(
        "groups.a.points = 60\ngroups.b.points = 40",
        &["a/1", "a/2!", "b/1"],
    );
    space
        .judge("run --case 'a/2!' --case b --min-score 100")
        .exits(1);
    let result = &space.report("run --case a/1 --case b")["results"][0];
    assert_eq!(
        (
            result["score"].as_f64(),
            result["max_score"].as_f64(),
            result["passed"].as_bool()
        ),
        (Some(40.0), Some(40.0), Some(true))
    );
}

#[test]
fn the_first_failure_in_order_decides_at_any_number_of_jobs() {
    let space = Space::with(
        &c(
            r#"int n; scanf("%d", &n); if (n == 2) usleep(200000); if (n == 3) return 1; puts(n == 2 ? "no" : "ok");"#,
        ),
        "1",
        "ok",
    );
    for number in 2..=6 {
        space.case(&number.to_string(), number.to_string(), "ok");
    }
    space.link("problems/q", "problems/p");
    for (flag, verdicts, later) in [
        ("", "AC WA RE AC AC AC", "WA"),
        ("--fail-fast", "AC WA SKIP SKIP SKIP SKIP", "SKIP"),
    ] {
        let [one, many] =
            [1, 8].map(|jobs| untimed(space.report(&format!("run -j {jobs} {flag}"))));
        assert_eq!(one, many);
        assert_eq!(each(&one["results"][0]["cases"], "verdict"), verdicts);
        assert_eq!(each(&one["results"], "verdict"), format!("WA {later}"));
    }
}

#[test]
fn stderr_is_no_failure_but_a_bad_exit_is() {
    Space::with(&c(r#"puts("1"); fputs("note\n", stderr);"#), "", "1").assert_verdict("AC");
    let dying = |how: &str| {
        Space::with(
            &c(&format!(
                r#"puts("1"); fflush(stdout); fputs("last words\n", stderr); {how};"#
            )),
            "",
            "1",
        )
    };
    dying("raise(SIGSEGV)")
        .judge("run")
        .exits(1)
        .stdout_has(" RE ")
        .stdout_has("SIGSEGV")
        .stdout_has("last words");
    dying("exit(3)")
        .judge("run")
        .exits(1)
        .stdout_has(" RE ")
        .stdout_has("exited with code 3")
        .stdout_has("last words");
    dying("exit(127)").assert_verdict("RE");
}

#[test]
fn a_closed_pipe_changes_nothing_about_the_exit_code() {
    for (cases, code) in [(["1!"], 1), (["1"], 0)] {
        let space = graded("", &cases);
        for args in ["run -v", "run --format json"] {
            let (reader, writer) = std::io::pipe().unwrap();
            drop(reader);
            let output = space
                .command(args)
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

#[test]
fn the_json_report_has_the_promised_fields() {
    let space = graded("", &["sample/1!"]);
    space.write("a.c", echo()).write("b.c", c(r#"puts("2");"#));
    let report = space.report("run --solution a.c --solution b.c");
    assert_eq!(
        (report["version"].as_u64(), report["passed"].as_bool()),
        (Some(1), Some(false))
    );
    for (field, values) in [
        ("problem", "p p"),
        ("solution", "a.c b.c"),
        ("verdict", "WA AC"),
        ("score", "0.0 100.0"),
        ("max_score", "100.0 100.0"),
    ] {
        assert_eq!(each(&report["results"], field), values);
    }
    let case = &report["results"][0]["cases"][0];
    assert_eq!(
        (case["name"].as_str(), case["verdict"].as_str()),
        (Some("sample/1!"), Some("WA"))
    );
    assert!(
        case["cpu_ms"].is_f64()
            && case["wall_ms"].as_f64() > Some(0.0)
            && case["memory_kib"].as_u64() > Some(100)
    );
}
