//! Gates and measures that must not be met while something goes untested.

use crate::support::*;

/// The course, with a failing case in the group `extra`, which has no points.
fn course_with_unscored_failure() -> Workspace {
    let workspace = course();
    workspace.write_case("extra/1", "2 2", "5");
    workspace
}

#[test]
fn min_score_100_fails_on_a_case_that_is_worth_no_points() {
    let workspace = course_with_unscored_failure();
    workspace
        .judge("run --min-score 100")
        .exits(1)
        .stdout_has("extra/1");
    workspace.judge("run --min-score 99").exits(0);
}

#[test]
fn check_and_grade_name_a_group_that_earns_nothing() {
    let note = r#"the group "extra" earns no points"#;
    let workspace = course();
    workspace
        .write_case("extra/1", "2 2", "4")
        .write("class/ann.c", sum_program());
    for command in ["check", "grade class"] {
        workspace.judge(command).exits(0).stdout_has(note);
    }

    // The sample needs no points, and a group that another requires does count.
    workspace.write_settings("groups.secret = { points = 100, requires = ['extra'] }");
    for command in ["check", "grade class"] {
        workspace
            .judge(command)
            .exits(0)
            .output_lacks("earns no points");
    }
}

#[test]
fn check_fails_if_the_checker_accepts_anything() {
    let failure = "accepts both empty output and nonsense on every case";
    let workspace = course();
    workspace
        .write("problems/p/checker.c", c_main("return 0;"))
        .judge("check")
        .exits(1)
        .stdout_has(failure);

    // This one reads a number if there is one, so it accepts empty output but not nonsense.
    let lenient = r#"long answer; return fscanf(fopen(argv[2], "r"), "%ld", &answer) == 0;"#;
    workspace
        .write("problems/p/checker.c", c_main(lenient))
        .judge("check")
        .exits(0)
        .stdout_has("the checker accepts empty output");
}

#[test]
fn mutate_changes_what_the_reference_imports_but_not_a_library() {
    let main = c_program(
        "#include \"logic.h\"\n#include \"library.h\"",
        r#"int number; scanf("%d", &number); printf("%d", twice(is_large(number)));"#,
    );
    // No case is at the bound, so the mutants that move it survive.
    let logic = "static int is_large(int number) { return number > 10; }";
    let library = "static int twice(int number) { return number > 50 ? 0 : 2 * number; }";
    for folder in ["problems/p", "problems/p/solution"] {
        let workspace = Workspace::new();
        workspace
            .write("judge.toml", "include_paths = ['lib']")
            .write("lib/library.h", library)
            .write(format!("{folder}/solution.c"), &main)
            .write(format!("{folder}/logic.h"), logic)
            .write_case("1", "20", "2")
            .write_case("2", "5", "0");
        workspace
            .judge("mutate --min-caught 100")
            .exits(1)
            .stdout_has(&format!("{folder}/logic.h:1:"))
            .output_lacks("library.h");
    }
}
