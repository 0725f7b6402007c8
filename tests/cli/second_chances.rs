//! Results that may not be the solution's doing, and so are tried again.
//!
//! These solutions tell a first run from a later one by a marker file, which takes `--no-sandbox`.

use crate::support::*;

/// A correct solution that runs `statements` first, unless it has been run before.
fn misbehaving_once(workspace: &Workspace, marker: &str, statements: &str) -> String {
    let marker = workspace.outside_path(marker);
    c_main(&format!(
        r#"
        if (open({marker:?}, O_CREAT | O_EXCL, 0600) >= 0) {{ {statements} }}
        puts("ok");
        "#
    ))
}

#[test]
fn a_run_just_over_the_time_limit_is_repeated_at_any_number_of_jobs() {
    let just_too_slow = "while (clock() < 1.02 * CLOCKS_PER_SEC) {}";
    for jobs in [1, 2] {
        let workspace = Workspace::new();
        workspace
            .write(
                "problems/p/solution.c",
                misbehaving_once(&workspace, "ran", just_too_slow),
            )
            .write_case("1", "", "ok")
            .judge(&format!("run --no-sandbox --time-limit 1 -j {jobs}"))
            .exits(0);
    }
}

#[test]
fn resume_judges_a_crash_again_and_keeps_a_wrong_answer() {
    let workspace = Workspace::new().with_private_cache();
    workspace
        .write_case("1", "", "ok")
        .write(
            "class/crashes.c",
            misbehaving_once(&workspace, "crashed", "abort();"),
        )
        .write(
            "class/wrong.c",
            misbehaving_once(&workspace, "was-wrong", r#"puts("no");"#),
        );
    let verdicts = |args| join_field(&workspace.report(args)["results"], "verdict");
    assert_eq!(verdicts("grade class --no-sandbox"), "RE WA");
    assert_eq!(verdicts("grade class --no-sandbox --resume"), "AC WA");
}

#[test]
fn resume_judges_a_wall_clock_timeout_again() {
    let workspace = Workspace::new().with_private_cache();
    workspace
        .write_case("1", "", "ok")
        .write_settings("time_limit = 0.2")
        .write(
            "class/sleeps.c",
            misbehaving_once(&workspace, "slept", "sleep(60);"),
        );
    let verdicts = |args| join_field(&workspace.report(args)["results"], "verdict");
    assert_eq!(verdicts("grade class --no-sandbox"), "TLE");
    assert_eq!(verdicts("grade class --no-sandbox --resume"), "AC");
}

#[test]
fn resume_compiles_a_compile_error_again() {
    let workspace = Workspace::new().with_private_cache();
    let header = workspace.outside_path("installed-later.h");
    let source = c_program(&format!("#include {header:?}"), r#"puts("ok");"#);
    workspace
        .write_case("1", "", "ok")
        .write("class/ann.c", source);
    let verdicts = |args| join_field(&workspace.report(args)["results"], "verdict");
    assert_eq!(verdicts("grade class --no-sandbox"), "CE");
    workspace.write(&header, "");
    assert_eq!(verdicts("grade class --no-sandbox --resume"), "AC");
}
