//! What reaches a student through `--feedback` and `--gradescope`.
//!
//! Everything that a student must not see has the word `SECRET` in it.

use crate::support::*;

/// Written by version 0.1.0, and never to be regenerated.
const OLD_REPORT: &str = include_str!("../fixtures/grade-report-v1.json");

fn problem() -> Workspace {
    let workspace = Workspace::new();
    workspace
        .write_case("sample/1", "5", "10")
        .write_settings("time_limit = 20");
    workspace
}

/// Grades the one student, `ann`, and checks each way in which text reaches her.
#[track_caller]
fn assert_ann_sees(workspace: &Workspace, wanted: &[&str]) {
    workspace
        .judge("grade class --feedback direct --gradescope results.json --report saved.json")
        .exits(0);
    workspace
        .judge("merge saved.json --feedback merged")
        .exits(0);
    let saved = workspace.read("saved.json");
    assert!(saved.contains("SECRET"), "the teacher sees all:\n{saved}");
    for name in ["results.json", "direct/ann.html", "merged/ann.html"] {
        let text = workspace.read(name);
        assert!(!text.contains("SECRET"), "{name}:\n{text}");
        for part in wanted {
            assert!(text.contains(part), "{name} lacks {part}:\n{text}\n{saved}");
        }
    }
}

/// Each attempt is a hand-in, and what its author must be told.
#[track_caller]
fn assert_driver_is_hidden(driver_path: &str, driver: &str, attempts: &[(&str, &[&str])]) {
    let workspace = problem();
    workspace.write(format!("problems/p/include/{driver_path}"), driver);
    let (_, extension) = driver_path.rsplit_once('.').unwrap();
    for (hand_in, wanted) in attempts {
        workspace.write(format!("class/ann/p.{extension}"), hand_in);
        assert_ann_sees(&workspace, wanted);
    }
}

#[test]
fn a_c_driver_is_left_out() {
    let driver = r#"
        #include <assert.h>
        #include "p.c"
        int main(void) {
            int SECRET = 21;
            assert(twice(SECRET) == 42); // see p.c:1
        }
    "#;
    let workspace = problem();
    workspace
        .write("problems/p/include/c/main.c", driver)
        .write("class/ann/p.c", "static int twice(void) { return oops; }");
    assert_ann_sees(&workspace, &["p.c:1:", "return oops;", "left out"]);
    workspace.write("class/ann/p.c", "static int twice(int n) { return n; }");
    assert_ann_sees(&workspace, &["SIGABRT", "left out"]);

    let driver = "int twice(int); int SECRET(void) { return twice(1); } int main(void) {}";
    let misnamed = "int doubled(int n) { return 2 * n; }";
    assert_driver_is_hidden("c/main.c", driver, &[(misnamed, &["reference to twice"])]);
}

#[test]
fn a_rust_driver_is_left_out() {
    let driver = "mod solution;\nfn main() {\n    let n = \"SECRET\".len();\n    \
                  assert_eq!(solution::twice(n), 12, \"SECRET\");\n}\n";
    assert_driver_is_hidden(
        "rust/main.rs",
        driver,
        &[
            (
                "pub fn twice() -> usize { oops }",
                &["cannot find value", "{ oops }"],
            ),
            ("pub fn twice(n: usize) -> usize { n }", &["left out"]),
        ],
    );
}

#[test]
#[ignore = "needs Python"]
fn a_python_driver_is_left_out() {
    assert_driver_is_hidden(
        "python/main.py",
        "import solution  # SECRET\nassert solution.twice(21) == 42, 'SECRET'\n",
        &[
            (
                "def twice(n):\n    return n // 0\n",
                &["return n // 0", "by zero"],
            ),
            ("def twice(n):\n    return n\n", &["AssertionError"]),
            ("def twice(n:\n", &["SyntaxError", "def twice(n:"]),
            ("def doubled(n): pass\n", &["has no attribute", "twice"]),
        ],
    );
}

#[test]
#[ignore = "needs Java"]
fn a_java_driver_is_left_out() {
    let driver = "public class Main { public static void main(String[] args) {\n\
                  if (Lab.twice(21) != 42) throw new AssertionError(\"SECRET\");\n} }";
    assert_driver_is_hidden(
        "java/Main.java",
        driver,
        &[
            ("class Lab {}", &["cannot find symbol", "method twice"]),
            ("class Lab { int n = oops; }", &["int n = oops;"]),
            (
                "public class Lab { static int twice(int n) { return n; } }",
                &["AssertionError"],
            ),
        ],
    );
}

#[test]
#[ignore = "needs Node"]
fn a_javascript_driver_is_left_out() {
    assert_driver_is_hidden(
        "javascript/main.js",
        "require('assert').deepStrictEqual(require('./solution').twice(1), ['SECRET']);\n",
        &[("exports.twice = n => [n];", &["AssertionError"])],
    );
}

#[test]
fn only_the_team_message_of_an_icpc_checker_is_shown() {
    let checker = r#"
        fputs("SECRET", fopen("feedback/judgemessage.txt", "w"));
        fputs("SECRET", fopen("feedback/judgeerror.txt", "w"));
        fputs("try again", fopen("feedback/teammessage.txt", "w"));
        fputs("SECRET", stderr);
        return 43;
    "#;
    let workspace = problem();
    workspace
        .write_settings("protocol = 'icpc'")
        .write_case("sample/1", "the input", "")
        .write("problems/p/checker.c", c_main(checker))
        .write("class/ann/p.c", c_main(r#"fputs("my note", stderr);"#));
    assert_ann_sees(&workspace, &["try again", "the input", "my note"]);
}

#[test]
fn a_testlib_checkers_comment_is_shown_for_a_public_case() {
    let checker = r#"fputs("too small", stderr); return 1;"#;
    let workspace = problem();
    workspace
        .write_case("hidden/1", "SECRET", "")
        .write("problems/p/checker.c", c_main(checker))
        .write("class/ann/p.c", echo_program());
    assert_ann_sees(&workspace, &["too small"]);
}

#[test]
fn an_interactive_sample_shows_the_conversation_and_not_the_input() {
    let interactor = r#"getchar(); fputs("it was SECRET", stderr); return 1;"#;
    let workspace = problem();
    workspace
        .write_case("sample/1", "SECRET", "")
        .write("problems/p/interactor.c", c_main(interactor))
        .write("class/ann/p.c", c_main(r#"puts("my guess");"#));
    assert_ann_sees(&workspace, &["my guess"]);
}

#[test]
fn an_old_report_gives_feedback_without_the_texts_that_may_be_secret() {
    let workspace = Workspace::new();
    workspace
        .write("saved.json", OLD_REPORT)
        .judge("merge saved.json --feedback pages -v")
        .exits(0)
        .stdout_has("SECRET");
    let page = workspace.read("pages/ann.html");
    assert!(page.contains("my guess"), "{page}");
    assert!(!page.contains("SECRET"), "{page}");
}
