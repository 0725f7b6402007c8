//! Small packages, and the programs that go in them.
//!
//! Each input is a word, which is also the answer, and then optionally some letters. The letters
//! are *flaws*: each makes one solution misbehave on that case. The solution `w.c` gives a wrong
//! answer on the flaw `w`, so it passes the input `1` and fails the input `1 w`.

use crate::support::*;
use serde_json::Value;

/// Lines for `problem.yaml`.
pub const MODERN: &str = "problem_format_version: 2025-09\n";
pub const SHORT_TIME_LIMIT: &str = "limits: {time_limit: 0.3, time_resolution: 0.1}\n";

/// A solution that prints the answer, but first runs a C statement if the input has this flaw.
pub fn flawed_solution(flaw: char, statement: &str) -> String {
    c_main(&format!(
        r#"
        char word[99], flaws[99] = "";
        scanf("%s %s", word, flaws);
        if (strchr(flaws, '{flaw}')) {{ {statement}; }}
        puts(word);
        "#
    ))
}

/// An output validator that rejects empty output and the word `no`. It accepts any other word, and
/// writes it to this feedback file.
pub fn scoring_validator(feedback_file: &str) -> String {
    c_main(&format!(
        r#"
        char word[99], path[999];
        if (scanf("%s", word) != 1 || !strcmp(word, "no")) return 43;
        sprintf(path, "%s{feedback_file}", argv[3]);
        fputs(word, fopen(path, "w"));
        return 42;
        "#
    ))
}

/// A package with this `problem.yaml`, an accepted submission and `w.c`. Each case is given as
/// its name and its input.
pub fn package(metadata: &str, cases: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::named("pkg");
    workspace
        .write("problem.yaml", metadata)
        .write("submissions/accepted/a.c", flawed_solution('?', ""))
        .write("w.c", flawed_solution('w', r#"puts("no")"#));
    for (name, input) in cases {
        let answer = input.split(' ').next().unwrap();
        workspace
            .write(format!("data/{name}.in"), format!("{input}\n"))
            .write(format!("data/{name}.ans"), format!("{answer}\n"));
    }
    workspace
}

/// The result of `w.c`, which must be the same with one job as with many.
#[track_caller]
pub fn judge_wrong_solution(workspace: &Workspace) -> Value {
    let one_job = without_measurements(workspace.report("run --solution w.c --time-limit 1 -j 1"));
    let many_jobs =
        without_measurements(workspace.report("run --solution w.c --time-limit 1 -j 6"));
    assert_eq!(one_job, many_jobs);
    one_job["results"][0].clone()
}

/// A result's verdict, its score, and the verdict of each case, as in `WA 50.0/100.0: AC WA`.
pub fn summary(result: &Value) -> String {
    format!(
        "{} {}/{}: {}",
        result["verdict"].as_str().unwrap(),
        result["score"],
        result["max_score"],
        join_field(&result["cases"], "verdict")
    )
}
