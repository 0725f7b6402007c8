//! `judge check --resume`.

use crate::support::*;
use proptest::collection::vec;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use proptest::{prop_assert_eq, proptest};
use serde_json::Value;

const READS_TWO: &str = r#"long a, b; if (scanf("%ld %ld", &a, &b) != 2 || b > 8) return 1;"#;
const CHECKER: &str = r#"long got, wanted;
    if (fscanf(fopen(argv[2], "r"), "%ld", &got) != 1) return 1;
    fscanf(fopen(argv[3], "r"), "%ld", &wanted);"#;

fn sum_problem() -> Workspace {
    let workspace = Workspace::new();
    workspace
        .write("problems/p/solution.c", sum_program())
        .write("problems/p/validator.c", c_main(READS_TWO))
        .write(
            "problems/p/submissions/wrong_answer/w.c",
            c_main(r#"puts("3");"#),
        )
        .write_case("1", "1 2", "3")
        .write_case("2", "2 2", "4");
    workspace
}

/// Each sets one file of the problem, or with `None` removes it.
fn edits() -> Vec<(&'static str, Option<String>)> {
    let text = |text: &str| Some(text.to_owned());
    let program = |start: &str, end: &str| Some(c_main(&format!("{start}{end}")));
    let wrong = "submissions/wrong_answer/w.c";
    vec![
        ("tests/1.in", text("1 2")),
        ("tests/1.in", text("1 3")),
        ("tests/1.in", text("1 9")),
        ("tests/1.out", text("4")),
        ("tests/2.out", text("4.0")),
        ("tests/2.toml", text("exit_code = 1")),
        ("tests/2.toml", text("args = ['x']")),
        ("tests/2.toml", None),
        ("problem.toml", text("compare = 'numbers'")),
        ("problem.toml", text("compare = 'exact'")),
        ("problem.toml", text("public = ['*']")),
        ("problem.toml", text("output_file = 'o.txt'")),
        ("problem.toml", text("protocol = 'icpc'")),
        ("problem.toml", None),
        (wrong, program("", r#"puts("4");"#)),
        (wrong, program("", r#"puts(argc > 1 ? "4" : "3");"#)),
        (wrong, program("", "return 1;")),
        (wrong, text("does not compile")),
        ("validator.c", program(READS_TWO, "return b > 2;")),
        ("validator.c", None),
        ("checker.c", program(CHECKER, "return got != wanted;")),
        ("checker.c", program(CHECKER, "return got < wanted;")),
        ("checker.c", None),
    ]
}

fn without_measurements(mut report: Value) -> Value {
    let is_measurement =
        |key: &str| key.ends_with("_ms") || key.contains("memory") || key == "reused_runs";
    match &mut report {
        Value::Object(fields) => {
            fields.retain(|key, _| !is_measurement(key));
            fields
                .values_mut()
                .for_each(|field| *field = without_measurements(field.take()));
        }
        Value::Array(items) => {
            items
                .iter_mut()
                .for_each(|item| *item = without_measurements(item.take()));
        }
        _ => {}
    }
    report
}

proptest! {
    #![proptest_config(Config {
        cases: 6,
        max_shrink_iters: 20,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn after_any_edits_resuming_gives_what_a_fresh_check_gives(edits in vec(select(edits()), 8)) {
        // Each has its own cache, so that a fresh check does not correct what the other saved.
        let [resumed, fresh] = [(); 2].map(|()| sum_problem().with_private_cache());
        resumed.judge("check").exits(0);
        for (name, content) in edits {
            let path = format!("problems/p/{name}");
            for workspace in [&resumed, &fresh] {
                workspace.write(&path, content.as_deref().unwrap_or_default());
                if content.is_none() {
                    workspace.remove(&path);
                }
            }
            prop_assert_eq!(
                without_measurements(resumed.report("check --resume")),
                without_measurements(fresh.report("check"))
            );
        }
    }
}

#[test]
fn only_the_new_runs_are_made() {
    let workspace = sum_problem()
        .with_private_cache()
        .with_env("JUDGE_LOG", "debug");
    workspace.write(
        "problems/p/checker.c",
        c_main(&format!("{CHECKER}return got != wanted;")),
    );
    let resume = |summary: &str| {
        let output = workspace.judge("check --resume").exits(0);
        let output = output.stdout_has(summary);
        output.stderr.matches("judge-program\"").count()
    };
    resume(", 0 runs reused");
    assert_eq!(resume(", 4 runs reused"), 0);

    workspace.write_case("3", "5 5", "10");
    // Two solutions and the checker on each, the validator, and the checker on an empty output.
    // The log names a program when it starts, and when it ends.
    assert_eq!(resume(", 4 runs reused"), 2 * 6);

    workspace.write(
        "problems/p/submissions/wrong_answer/w.c",
        c_main(r#"puts("4");"#),
    );
    resume(", 3 runs reused");
}

#[test]
fn a_saved_run_counts_under_another_time_limit_only_if_it_keeps_to_that() {
    let slow = c_main(r#"while (clock() < CLOCKS_PER_SEC / 4) {} puts("3");"#);
    let workspace = Workspace::new().with_private_cache();
    workspace
        .write("problems/p/solution.c", slow)
        .write_case("1", "", "3");
    for (limit, verdict, reused) in [
        (2.0, "AC", 0),
        (5.0, "AC", 1),
        (0.1, "TLE", 0),
        (0.1, "TLE", 1),
        (2.0, "AC", 0),
    ] {
        let report = workspace.report(&format!("check --resume --time-limit {limit}"));
        assert_eq!(report["results"][0]["verdict"], verdict, "{limit}");
        assert_eq!(report["reused_runs"], reused, "{limit}");
    }
}
