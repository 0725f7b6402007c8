//! `judge mutate`.
//!
//! A *mutant* is the reference solution with one small change. It is *caught* if it fails a case,
//! and is a *survivor* if it passes them all.

use crate::support::*;
use serde_json::Value;

const LOW_OR_HIGH: &str = r#"#include <stdio.h>
int main(void) {
    int n;
    scanf("%d", &n);
    puts(n < 10 ? "low" : "high");
}
"#;

/// A problem whose cases miss the boundary at 10.
fn problem_with_weak_tests() -> Workspace {
    let workspace = Workspace::with_problem(LOW_OR_HIGH, "2", "low").with_private_cache();
    workspace
        .write_case("2", "50", "high")
        .write("problems/p/generator.c", c_main("puts(argv[2]);"));
    workspace.write(
        "problems/p/validator.c",
        c_main(r#"int n; return scanf("%d", &n) != 1 || n < 1 || n > 100;"#),
    );
    workspace
}

/// The changed line of each mutant that survived.
fn survivors(report: &Value) -> String {
    join_field(&report["mutants"]["problems"][0]["survivors"], "to")
}

#[test]
fn survivors_are_shown_and_nothing_is_left_behind() {
    let workspace = problem_with_weak_tests();
    workspace.assert_verdict("AC");
    let cached = || std::fs::read_dir(workspace.cache_dir()).unwrap().count();
    let before = (workspace.snapshot(), cached());
    let report = workspace.report("mutate");
    assert_eq!(
        survivors(&report),
        r#"puts(n <= 10 ? "low" : "high"); puts(n < 9 ? "low" : "high");"#
    );
    assert_eq!(report["mutants"]["survived"], 2);
    assert!(report["mutants"]["caught"].as_u64().unwrap() > 2);
    workspace
        .judge("mutate")
        .exits(0)
        .stdout_has("problems/p/solution.c:5:12  puts(n [-<-]{+<=+} 10");
    workspace.judge("mutate --min-caught 50").exits(0);
    workspace
        .judge("mutate --min-caught 100")
        .exits(1)
        .stdout_has("say why in problem.toml:\n  [[equivalent]]")
        .stdout_has("--min-caught asks for 100%");
    assert_eq!((workspace.snapshot(), cached()), before);
}

#[test]
fn fix_adds_cases_that_catch_the_survivors() {
    let workspace = problem_with_weak_tests();
    workspace
        .write_case("main/1", "3", "low")
        .write_settings("groups.main.points = 100");
    workspace
        .judge("mutate --fix --min-caught 100")
        .exits(0)
        .stdout_has("added 2 cases")
        .stdout_has("the scoring is unchanged");
    assert_eq!(
        [1, 2].map(|number| workspace.read(format!("problems/p/tests/mutants/{number}.in"))),
        ["10\n", "9\n"]
    );
    workspace.judge("mutate --min-caught 100").exits(0);
}

#[test]
fn a_survivor_marked_equivalent_with_a_reason_does_not_count() {
    let workspace = problem_with_weak_tests();
    let mark = |comparison: &str| {
        format!(
            r#"
            [[equivalent]]
            from = 'puts(n < 10 ? "low" : "high");'
            to = 'puts(n {comparison} ? "low" : "high");'
            "#
        )
    };
    workspace
        .write_settings(&mark("<= 10"))
        .judge("mutate")
        .exits(2)
        .stderr_has("reason");

    let marks = format!(
        "{}reason = 'r'\n{}reason = 'stale'",
        mark("<= 10"),
        mark("> 10")
    );
    let report = workspace.write_settings(&marks).report("mutate");
    assert_eq!(report["mutants"]["survived"], 1);
    assert_eq!(report["mutants"]["equivalent"], 1);
    let findings = join_field(&report["findings"], "message");
    assert!(findings.contains("remove its [[equivalent]] entry (\"stale\")"));
}

#[test]
fn the_reference_must_pass_before_it_is_mutated() {
    problem_with_weak_tests()
        .write_case("2", "50", "low")
        .judge("mutate")
        .exits(2)
        .stdout_has("must pass before")
        .stdout_has("- low");
}

#[test]
fn endless_mutants_are_caught_and_unchanged_ones_do_not_count() {
    let count_to_three = r#"
        #include <stdio.h>
        int main(void) {
            int unused = 5;
            volatile int i = 0;
            while (i != 3)
                i++;
            printf("%d", i);
        }
    "#;
    let workspace = Workspace::with_problem(count_to_three, "", "3");
    let mutants = &workspace
        .write_settings("time_limit = 600")
        .report("mutate")["mutants"];
    assert!(mutants["unviable"].as_u64().unwrap() >= 2, "{mutants}");
    assert!(mutants["caught"].as_u64().unwrap() >= 6, "{mutants}");
    assert!(!mutants.to_string().contains("unused"));
}

/// With a checker that accepts anything, every mutant that runs survives, and so is listed.
#[track_caller]
fn assert_mutants(file: &str, source: &str, wanted: &[&str]) {
    let workspace = Workspace::new();
    workspace
        .write(format!("problems/p/{file}"), source)
        .write("problems/p/checker.c", c_main(""))
        .write_case("1", "abc", "");
    let listed = survivors(&workspace.report("mutate"));
    for line in wanted {
        assert!(listed.contains(line), "{line} is not among {listed}");
    }
    assert!(
        !listed.contains("1 > 2") && !listed.contains("1 <= 2"),
        "a string or comment was changed: {listed}"
    );
}

#[test]
fn rust_gets_every_kind_of_mutation() {
    let source = r#"
        pub fn solve(input: &str) -> String {
            // 1 < 2
            let mut v: Vec<_> = input.bytes().map(i64::from).collect();
            v.sort_by(|a, b| a.cmp(b));
            if v[0] < 50 && v.is_empty() == input.is_ascii() {
                return "1 < 2".into();
            }
            let n = v[0].max(v[v.len() / 2] + 70);
            n.to_string()
        }
    "#;
    assert_mutants(
        "solution.rs",
        source,
        &[
            "v[0] <= 50",
            "50 || v",
            "] - 70",
            "+ 71",
            "if !(v[0]",
            "a.cmp(b).reverse()",
            "v[0].min(",
            " ; ",
        ],
    );
}

#[test]
#[ignore = "needs a C++ compiler and Python"]
fn cpp_and_python_get_every_kind_of_mutation() {
    let cpp = r#"
        #include <algorithm>
        #include <cstdio>
        int main() {
            int a = getchar(), b = getchar(); // 1 < 2
            if (a < b && b % 2)
                a += 3;
            printf("1 < 2 %d", std::max(a, b));
        }
    "#;
    assert_mutants(
        "solution.cpp",
        cpp,
        &[
            "a <= b",
            "b || b",
            "(!(a < b",
            "a -= 3",
            "a += 4",
            "std::min(",
        ],
    );
    let python = "'''1 < 2'''
v = sorted(input(), reverse=True)
if len(v) < 9 and not v:
    print(len(v) + 7)
print(max(v))
";
    assert_mutants(
        "solution.py",
        python,
        &[
            "<= 9",
            "9 or not",
            "if not (len",
            "- 7",
            "+ 6",
            "reverse=False",
            "min(v)",
            "pass",
        ],
    );
}

#[test]
fn a_reference_of_the_older_rust_edition_is_mutated_too() {
    assert_mutants(
        "solution.rs",
        "fn main() { let gen = 7; println!(\"{gen}\") }",
        &["gen = 8"],
    );
}

#[test]
fn a_larger_array_and_a_missing_last_line_end_are_not_faults() {
    let reference = r#"#include <stdio.h>
#include <stdlib.h>
const int MAX = 100 + 5;
int main(void) {
    int n, sum[2], *room = malloc(64), numbers[MAX];
    int *volatile kept[] = {sum, room, numbers};
    scanf("%d", &n);
    printf("%d", n + 7);
    puts("");
}
"#;
    let report = Workspace::with_problem(reference, "1", "8").report("mutate");
    let survivors = survivors(&report);
    for harmless in ["101", "+ 6", "100 * 5", "sum[3]", "malloc(65)"] {
        assert!(!survivors.contains(harmless), "{survivors}");
    }
    let lines = join_field(&report["mutants"]["problems"][0]["survivors"], "from");
    assert!(!lines.contains("puts"), "{lines}");
    // A smaller array is a fault that a case at the bound would catch.
    assert!(survivors.contains("100 - 5"), "{survivors}");
}
