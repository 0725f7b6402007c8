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

/// Grades the class, and returns the body of ann's page. A saved report must give the same page.
#[track_caller]
fn anns_page(workspace: &Workspace) -> String {
    workspace
        .judge("grade class --feedback direct --report saved.json")
        .exits(0);
    workspace
        .judge("merge saved.json --feedback merged")
        .exits(0);
    assert_eq!(
        workspace.read("direct/ann.html"),
        workspace.read("merged/ann.html")
    );
    workspace.page_body("direct/ann.html")
}

#[test]
fn a_page_says_in_words_why_each_group_lost_its_points() {
    let workspace = problem();
    workspace
        .write_case("sample/1", "1", "1")
        .write_case("small/1", "2", "2")
        .write_case("small/2", "SECRET", "3")
        .write_case("extra/1", "4", "4")
        .write_case("shared/1", "5", "5")
        .write_case("shared/2", "SECRET too", "6")
        .write_settings(
            "groups.small.points = 40\n\
             groups.extra = { points = 50, requires = ['small'] }\n\
             groups.shared = { points = 10, scoring = 'each' }",
        )
        .write("class/ann/p.c", echo_program());
    let page = anns_page(&workspace);
    assert_in_order(
        &page,
        &[
            "wrong answer, 5/100",
            "<code>p.c</code>",
            "5/10 points, 1 of 2 cases passed",
            "1 hidden case",
            "its answer was not the right one",
            "Your teacher keeps the input",
            "0/40 points, 1 of 2 cases passed",
            "all or nothing",
            "0/50 points, 1 of 1 case passed",
            "until every case of the group “small” passes",
            "<details class=\"passed\">",
            "4 cases passed",
        ],
    );
    assert_eq!(page.matches("all or nothing").count(), 1, "{page}");
    assert!(!page.contains("SECRET"), "{page}");
    let tags = regex::Regex::new("<[^>]*>").unwrap();
    assert!(!tags.replace_all(&page, " ").contains("WA"), "{page}");
}

#[test]
fn a_page_starts_with_a_problem_to_fix_and_names_its_files() {
    let workspace = problem();
    workspace
        .write("problems/a/tests/1.in", "1")
        .write("problems/a/tests/1.out", "1")
        .write("class/ann/a.c", echo_program())
        .write("class/ann/p.c", echo_program());
    let mut report = workspace.report("grade class");
    report["results"][1]["files"] = serde_json::json!(["main.c", "<b>.h"]);
    workspace
        .write("saved.json", report.to_string())
        .judge("merge saved.json --feedback pages")
        .exits(0);
    let page = workspace.page_body("pages/ann.html");
    assert_in_order(
        &page,
        &[
            "<h2>p\n",
            "main.c",
            "&#60;b&#62;.h",
            "<h2>a\n",
            "nothing to fix",
        ],
    );
}

#[test]
fn a_public_input_is_whole_up_to_4_kib_on_the_page_and_short_in_the_terminal() {
    let long_line = "x".repeat(4096 - "\n".len() * 22 - "a\tb end".len());
    let at_the_bound = format!("{}{long_line}\na\tb end\n", "\n".repeat(20));
    let workspace = problem();
    workspace
        .write_case("sample/1", &at_the_bound, "10")
        .write("class/ann/p.c", c_main(""));
    let page = anns_page(&workspace);
    assert!(page.contains(&format!(">\n{at_the_bound}</pre>")), "{page}");
    workspace
        .judge("grade class -v")
        .exits(0)
        .output_lacks("b end");

    workspace.write_case("sample/1", format!("y{at_the_bound}"), "10");
    let page = anns_page(&workspace);
    assert!(
        page.contains("up to 4 KiB is shown whole") && !page.contains("b end"),
        "{page}"
    );
}

#[test]
fn cases_in_no_group_can_be_made_public() {
    let workspace = Workspace::new();
    workspace
        .write_case("1", "first input", "")
        .write_case("2", "second input", "")
        .write("class/ann/p.c", echo_program());
    for (settings, shown) in [
        ("", [false, false]),
        ("public = ['1']", [true, false]),
        ("public = ['*']", [true, true]),
    ] {
        let page = anns_page(workspace.write_settings(settings));
        let inputs = ["first input", "second input"];
        assert_eq!(
            inputs.map(|input| page.contains(input)),
            shown,
            "{settings}"
        );
    }
}
