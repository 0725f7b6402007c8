//! What is said of a solution that crashes.

use crate::support::*;

#[test]
fn a_bad_exit_after_the_right_output_says_so() {
    let workspace = Workspace::with_problem(&c_main(r#"puts("3"); return 2;"#), "", "3");
    workspace
        .judge("run")
        .exits(1)
        .stdout_has("run-time error: exited with code 2")
        .stdout_has("the output was right");
    workspace
        .write_case("1", "", "4")
        .judge("run")
        .exits(1)
        .stdout_has("  output\n    │ 3\n")
        .output_lacks("the output was right");
}

#[test]
fn both_ends_of_standard_error_are_shown() {
    let solution = r#"
        int count;
        scanf("%d", &count);
        for (int line = 1; line <= count; line++) fprintf(stderr, "line %d.\n", line);
        return 1;
    "#;
    for count in [1, 10, 11, 20, 21, 2000, 50_000] {
        let result =
            Workspace::with_problem(&c_main(solution), count.to_string(), "").assert_verdict("RE");
        let mut shown = result["cases"][0]["failure"]["stderr"]["lines"]
            .as_array()
            .unwrap()
            .clone();
        if count > 20 {
            assert!(shown.remove(10).as_str().unwrap().contains("left out"));
        }
        let wanted: Vec<_> = (1..=count)
            .filter(|&line| line <= 10 || line > count - 10)
            .map(|line| format!("line {line}."))
            .collect();
        assert_eq!(shown, wanted);
    }
}

fn verdicts_of(file_name: &str, solution: &str) -> String {
    let workspace = Workspace::new();
    workspace
        .write(format!("problems/p/{file_name}"), solution)
        .write_settings("time_limit = 20")
        .write_case("1", "", "an answer")
        .write_case("2", "", "");
    join_field(&workspace.first_result()["cases"], "verdict")
}

#[test]
#[ignore = "needs Python"]
fn a_python_thread_that_dies_makes_a_wrong_answer_a_runtime_error() {
    let dies = "import threading\nthreading.Thread(target=lambda: 1 // 0).start()\n";
    assert_eq!(verdicts_of("solution.py", dies), "RE AC");
    let catches = "import traceback\ntry: 1 // 0\nexcept Exception: traceback.print_exc()\n";
    assert_eq!(verdicts_of("solution.py", catches), "WA AC");
}

#[test]
#[ignore = "needs Java"]
fn a_java_thread_that_dies_makes_a_wrong_answer_a_runtime_error() {
    let dies = "class Deep { public static void main(String[] args) {
        new Thread(null, () -> main(0), \"deep\", 1 << 20).start(); }
        static void main(int depth) { main(depth + 1); } }";
    assert_eq!(verdicts_of("solution.java", dies), "RE AC");
}
