use crate::support::*;
use serde_json::Value;

const CLAMP: &str = "#include <stdio.h>\nint main(void) {\n    int n;\n    scanf(\"%d\", &n);\n    puts(n < 10 ? \"low\" : \"high\");\n}\n";

/// A suite that misses the boundary at 10.
fn weak() -> Space {
    let space = Space::with(CLAMP, "2", "low").own_cache();
    space
        .case("2", "50", "high")
        .write("problems/p/generator.c", c("puts(argv[2]);"));
    space.write(
        "problems/p/validator.c",
        c(r#"int n; return scanf("%d", &n) != 1 || n < 1 || n > 100;"#),
    );
    space
}

fn survivors(report: &Value) -> String {
    each(&report["mutants"]["problems"][0]["survivors"], "to")
}

#[test]
fn survivors_are_shown_and_nothing_is_left_behind() {
    let space = weak();
    space.assert_verdict("AC");
    let cached = || {
        std::fs::read_dir(space.beside("cache (é)"))
            .unwrap()
            .count()
    };
    let before = (space.snapshot(), cached());
    let report = space.report("mutate");
    assert_eq!(
        survivors(&report),
        r#"puts(n <= 10 ? "low" : "high"); puts(n < 9 ? "low" : "high");"#
    );
    assert_eq!(
        (
            report["mutants"]["survived"].as_u64(),
            report["mutants"]["caught"].as_u64() > Some(2)
        ),
        (Some(2), true)
    );
    space
        .judge("mutate")
        .exits(0)
        .stdout_has("problems/p/solution.c:5:12  puts(n [-<-]{+<=+} 10");
    space.judge("mutate --min-caught 50").exits(0);
    space
        .judge("mutate --min-caught 100")
        .exits(1)
        .stdout_has("--min-caught asks for 100%");
    assert_eq!((space.snapshot(), cached()), before);
}

#[test]
fn fix_adds_the_cases_that_kill_the_survivors() {
    let space = weak();
    space
        .case("main/1", "3", "low")
        .settings("groups.main.points = 100");
    space
        .judge("mutate --fix --min-caught 100")
        .exits(0)
        .stdout_has("added 2 cases")
        .stdout_has("the scoring is unchanged");
    assert_eq!(
        [1, 2].map(|number| space.read(format!("problems/p/tests/mutants/{number}.in"))),
        ["10\n", "9\n"]
    );
    space.judge("mutate --min-caught 100").exits(0);
}

#[test]
fn a_mark_with_a_reason_excuses_a_survivor() {
    let space = weak();
    let mark = |to: &str| {
        format!(
            "[[equivalent]]\nfrom = 'puts(n < 10 ? \"low\" : \"high\");'\nto = 'puts(n {to} ? \"low\" : \"high\");'\n"
        )
    };
    space
        .settings(&mark("<= 10"))
        .judge("mutate")
        .exits(2)
        .stderr_has("reason");
    let report = space
        .settings(&format!(
            "{}reason = 'r'\n{}reason = 'stale'",
            mark("<= 10"),
            mark("> 10")
        ))
        .report("mutate");
    assert_eq!(
        (
            report["mutants"]["survived"].as_u64(),
            report["mutants"]["equivalent"].as_u64()
        ),
        (Some(1), Some(1))
    );
    assert!(
        each(&report["findings"], "message")
            .contains("remove its [[equivalent]] entry (\"stale\")")
    );
}

#[test]
fn the_baseline_must_pass() {
    weak()
        .case("2", "50", "low")
        .judge("mutate")
        .exits(2)
        .stdout_has("must pass before")
        .stdout_has("- low");
}

#[test]
fn endless_mutants_are_caught_and_unchanged_ones_do_not_count() {
    let space = Space::with(
        "#include <stdio.h>\nint main(void) {\n int unused = 5;\n volatile int i = 0;\n while (i != 3)\n  i++;\n printf(\"%d\", i);\n}\n",
        "",
        "3",
    );
    let mutants = &space.settings("time_limit = 600").report("mutate")["mutants"];
    assert!(
        mutants["unviable"].as_u64() >= Some(2) && mutants["caught"].as_u64() >= Some(6),
        "{mutants}"
    );
    assert!(!mutants.to_string().contains("unused"));
}

/// With a checker that accepts anything, every mutant that runs survives, and so is listed.
#[track_caller]
fn assert_mutants(file: &str, source: &str, wanted: &[&str]) {
    let space = Space::new();
    space
        .write(format!("problems/p/{file}"), source)
        .write("problems/p/checker.c", c(""))
        .case("1", "abc", "");
    let listed = survivors(&space.report("mutate"));
    for line in wanted {
        assert!(listed.contains(line), "{line} is not among {listed}");
    }
    assert!(
        !listed.contains("1 > 2") && !listed.contains("1 <= 2"),
        "a string or comment was changed: {listed}"
    );
}

#[test]
fn rust_gets_every_kind_of_fault() {
    let source = "pub fn solve(input: &str) -> String {\n // 1 < 2\n let mut v: Vec<_> = input.bytes().map(i64::from).collect();\n v.sort_by(|a, b| a.cmp(b));\n\
        if v[0] < 50 && v.is_empty() == input.is_ascii() {\n return \"1 < 2\".into();\n }\n let n = v[0].max(v[v.len() / 2] + 70);\n n.to_string()\n}\n";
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
fn cpp_and_python_get_them_too() {
    let cpp = "#include <algorithm>\n#include <cstdio>\nint main() {\n int a = getchar(), b = getchar(); // 1 < 2\n if (a < b && b % 2)\n  a += 3;\n printf(\"1 < 2 %d\", std::max(a, b));\n}\n";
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
    let python = "'''1 < 2'''\nv = sorted(input(), reverse=True)\nif len(v) < 9 and not v:\n    print(len(v) + 7)\nprint(max(v))\n";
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
