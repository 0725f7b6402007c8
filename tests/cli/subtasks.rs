//! Groups with limits of their own, and submissions whose results are stated group by group.

use crate::support::*;

/// The first number may be at most the first argument, or 999 if there is none.
const VALIDATOR: &str = r#"
    long a, b, limit = argc > 1 ? atol(argv[1]) : 999;
    if (scanf("%ld %ld", &a, &b) == 2 && a >= 0 && a <= limit && b == 1) return scanf(" %*c") != EOF;
    return fprintf(stderr, "A is beyond %ld\n", limit), 1;
"#;

const GROUPS: &str = "
    groups.small = { points = 40, validator_args = [10] }
    groups.large = { points = 60 }
";

/// A solution that runs this C statement before it prints the sum.
fn solution_with(statement: &str) -> String {
    c_main(&format!(
        r#"long a, b; scanf("%ld %ld", &a, &b); {statement}; printf("%ld\n", a + b);"#
    ))
}

fn problem_with_subtasks() -> Workspace {
    let workspace = Workspace::new();
    workspace
        .write("problems/p/solution.c", sum_program())
        .write("problems/p/validator.c", c_main(VALIDATOR))
        .write_case("small/1", "2 1\n", "3")
        .write_case("large/1", "500 1\n", "501")
        .write_settings(GROUPS);
    workspace
}

#[test]
fn every_command_gives_the_validator_the_limits_of_the_group() {
    let workspace = problem_with_subtasks();
    workspace.judge("check").exits(0);
    workspace.judge_with_input("add p large/2", "11 1").exits(0);
    workspace
        .judge_with_input("add p small/2", "11 1")
        .exits(2)
        .stderr_has("A is beyond 10");
    workspace
        .write("problems/p/generator.c", c_main(r#"puts("12 1");"#))
        .write_settings(&format!(
            "{GROUPS}generate = [{{ case = 'small/3', args = [] }}]"
        ))
        .judge("gen")
        .exits(2)
        .stderr_has("A is beyond 10");

    // A result that was kept for the same input must not hide the change of limits.
    workspace
        .write_settings(GROUPS)
        .judge("check --resume")
        .exits(0);
    workspace
        .write_settings(&GROUPS.replace("[10]", "[1]"))
        .judge("check --resume")
        .exits(1)
        .stdout_has("A is beyond 1");
}

#[test]
fn a_validator_that_includes_testlib_hears_of_the_group() {
    let workspace = problem_with_subtasks();
    let validator = c_program(
        "#include \"testlib.h\"",
        r#"
        int is_small = argc == 3 && !strcmp(argv[1], "--group") && !strcmp(argv[2], "small"), n;
        return scanf("%d", &n) != 1 || n > (is_small ? 10 : 999);
        "#,
    );
    workspace
        .write("problems/p/testlib.h", "")
        .write("problems/p/validator.c", validator)
        .write_settings("")
        .judge("check")
        .exits(0);
    workspace
        .write_case("small/2", "600 1\n", "601")
        .judge("check")
        .exits(1)
        .stdout_has("small/2");
}

#[test]
fn a_search_keeps_to_its_group_and_saves_there() {
    let workspace = problem_with_subtasks();
    workspace
        .write(
            "problems/p/generator.c",
            c_main(r#"printf("%s 1\n", argv[2]);"#),
        )
        .write("w.c", solution_with("a += a > 10"))
        .judge("stress p --solution w.c --seed 1 --count 11 --group small")
        .exits(0);
    workspace
        .judge("stress p --solution w.c --seed 1 --count 200 --group large --save")
        .exits(1)
        .stdout_has("--group large");
    assert_eq!(workspace.read("problems/p/tests/large/2.in"), "11 1\n");

    workspace.write("w.c", solution_with("a += a == 10"));
    let score = || workspace.report("run --solution w.c")["results"][0]["score"].clone();
    assert_eq!(score(), 100.0);
    workspace
        .judge("stress p --solution w.c --seed 1 --count 200 --group small --save")
        .exits(1);
    assert_eq!(score(), 60.0);
}

#[test]
fn a_search_starts_from_any_case_that_its_group_allows() {
    let workspace = problem_with_subtasks();
    let only_large = r#"long a; return scanf("%ld 1 ", &a) != 1 || getchar() != EOF || a > 999 || (argc == 1 && a < 100);"#;
    for number in 2..50 {
        workspace.write_case(&format!("small/{number}"), "3 1\n", "4");
    }
    workspace
        .write("problems/p/validator.c", c_main(only_large))
        .write("w.c", solution_with("a += a == 999"));
    let search = |group| {
        workspace.judge(&format!(
            "stress p --solution w.c --seed 1 --count 500 --group {group}"
        ))
    };
    search("large").exits(1);
    search("lagre")
        .exits(2)
        .stderr_has("its settings list large, small");
    workspace.write_case("large/1", "5 1\n", "6");
    search("large")
        .exits(2)
        .stderr_has("none of its cases would be valid")
        .stderr_has("validator.c");
}

#[test]
fn a_submission_must_get_its_stated_score_and_verdicts() {
    let workspace = problem_with_subtasks();
    workspace.write(
        "problems/p/submissions/partially_accepted/s.c",
        solution_with("a += a > 10"),
    );
    let check = |stated: &str| {
        let table = format!("{GROUPS}[submissions.'partially_accepted/s.c']\n{stated}");
        workspace.write_settings(&table).judge("check")
    };
    check("score = 40\ngroups = { small = 'AC', large = 'WA' }").exits(0);
    check("score = [30, 50]\ngroups = { small = ['TLE', 'AC'], large = ['RE', 'WA'] }").exits(0);
    check("score = 60").exits(1).stdout_has("60");
    check("score = [41, 50]").exits(1);
    check("groups.small = 'WA'").exits(1).stdout_has("small");
    check("groups.large = ['TLE', 'AC']")
        .exits(1)
        .stdout_has("large/1 is WA");
    check("groups.huge = 'AC'")
        .exits(2)
        .stderr_has("no group of this name");
    check("groups.small = 'OK'")
        .exits(2)
        .stderr_has("expected one of AC");
    check("groups.small = []").exits(2).stderr_has("no verdict");
    check("score = [50, 30]")
        .exits(2)
        .stderr_has("lowest first");
    workspace
        .write_settings("[submissions.'accepted/gone.c']\nscore = 100")
        .judge("check")
        .exits(2)
        .stderr_has("no such submission");
}

#[test]
fn a_rejected_submission_may_fail_in_any_way_but_must_fail() {
    let workspace = problem_with_subtasks();
    let path = "problems/p/submissions/rejected/r.c";
    workspace
        .write(path, solution_with("if (a > 10) abort(); a++"))
        .judge("check")
        .exits(0);
    workspace.write(path, sum_program()).judge("check").exits(1);
    workspace.write(path, "oops").judge("check").exits(1);
}

#[test]
fn each_generated_case_may_name_its_generator() {
    let workspace = problem_with_subtasks();
    let generator = |first: u8| c_main(&format!(r#"printf("{first}%s 1\n", argv[1]);"#));
    let cases = "generate = [
        { case = 'large/a', args = [0] },
        { case = 'large/b', generator = 'twenties', args = [5] },
    ]";
    workspace
        .write("problems/p/generator.c", generator(1))
        .write("problems/p/generators/twenties.c", generator(2))
        .write_settings(cases)
        .judge("gen")
        .exits(0);
    let inputs = ["a", "b"].map(|case| workspace.read(format!("problems/p/tests/large/{case}.in")));
    assert_eq!(inputs, ["10 1\n", "25 1\n"]);
    workspace
        .write("problems/p/generators/twenties.c", generator(3))
        .judge("check")
        .exits(0)
        .stdout_has("large/b has drifted")
        .output_lacks("large/a has drifted");
    workspace
        .remove("problems/p/generators")
        .judge("gen")
        .exits(2)
        .stderr_has("generators/twenties.EXT");
}
