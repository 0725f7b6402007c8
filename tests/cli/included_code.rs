//! The code that a problem or a library adds to a solution.

use crate::support::*;

#[test]
fn only_code_can_be_imported_from_the_include_paths() {
    let workspace = course();
    workspace
        .write("judge.toml", "include_paths = ['.']")
        .write("notes/answers.txt", "hidden_answer 1 2")
        .write("notes/answers", "# include these\nhidden_answer 1 2")
        .link("notes/link.h", "notes/answers.txt");
    for name in ["answers.txt", "answers", "link.h"] {
        workspace
            .write("../ann/p.c", format!("#include \"notes/{name}\""))
            .judge("run --solution ../ann/p.c")
            .exits(1)
            .stdout_has(" CE ")
            .output_lacks("hidden_answer");
    }
}

#[test]
fn the_reference_cannot_be_imported_when_its_folder_is_an_include_path() {
    let workspace = Workspace::new();
    workspace
        .write("judge.toml", "include_paths = ['.']")
        .write("solution.c", sum_program())
        .write("tests/1.in", "1 2")
        .write("tests/1.out", "3")
        .write("../ann/mine.c", "#include <solution.c>")
        .judge("run --solution ../ann/mine.c")
        .exits(1)
        .stdout_has(" CE ");
}

#[test]
fn a_solution_that_is_named_like_an_included_file_is_the_one_that_runs() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1");
    workspace.write("util.sh", "echo 2");
    for included in ["util.sh", "solution.sh"] {
        workspace.write(format!("problems/p/include/shell/{included}"), "echo 1");
        let report = workspace.report("run --solution util.sh");
        assert_eq!(report["results"][0]["verdict"], "WA", "{report:#}");
    }
}

#[test]
fn an_included_template_is_not_judged_in_place_of_the_solution() {
    let workspace = Workspace::with_problem(&echo_program(), "1", "1");
    workspace
        .write(
            "problems/p/include/shell/main.sh",
            r#". "${0%/*}/solution.sh""#,
        )
        .write("problems/p/include/shell/solution.sh", "echo 1")
        .write("mine.sh", "echo 2")
        .write("folder/solution.sh", "echo 2")
        .write("folder/util.sh", "echo 1");
    let report = workspace.report("run --solution mine.sh --solution folder");
    assert_eq!(join_field(&report["results"], "verdict"), "WA WA");
}
